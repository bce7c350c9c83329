/* The loader thread's queue. */
#include <semaphore.h>

#include "engine/files/loader.h"
#include "tests/unit/support/testing.h"

typedef struct lettered_request {
    load_request request;
    char letter;
} lettered_request;

static char order[8];
static sem_t has_started, may_finish;

static void note_letter(load_request *request) {
    order[strlen(order)] = ((lettered_request *)request)->letter;
}

static void hold_up(load_request *request) {
    (void)request;
    sem_post(&has_started);
    sem_wait(&may_finish);
}

TEST(requests_run_by_priority_and_then_in_order) {
    sem_init(&has_started, 0, 0);
    sem_init(&may_finish, 0, 0);
    loader *loads = loader_create(NULL);
    load_request first = {.run = hold_up};
    assert_true(loader_submit(loads, &first, NULL));
    sem_wait(&has_started);
    assert_int_equal(loader_state(loads, &first), LOAD_RUNNING);
    assert_false(loader_cancel(loads, &first));

    static const int priorities[] = {0, 5, 0, -1, 5, 0};
    lettered_request requests[6];
    for (int i = 0; i < 6; i++) {
        requests[i] = (lettered_request){{note_letter, .priority = priorities[i]}, (char)('a' + i)};
        assert_true(loader_submit(loads, &requests[i].request, NULL));
    }
    assert_true(loader_cancel(loads, &requests[2].request));
    loader_set_priority(loads, &requests[3].request, 9);
    load_request last = {hold_up, .priority = -9};
    assert_true(loader_submit(loads, &last, NULL));
    sem_post(&may_finish);
    sem_wait(&has_started);
    sem_post(&may_finish);
    assert_string_equal(order, "dbeaf");
    assert_int_equal(loader_state(loads, &requests[2].request), LOAD_IDLE);

    assert_true(loader_submit(loads, &requests[2].request, NULL));
    loader_wait(loads, &requests[2].request);
    assert_string_equal(order, "dbeafc");
    loader_destroy(loads);
}

enum { CROWD = 3000 };
static load_request crowd[CROWD];
static const load_request *ran[CROWD];
static int ran_count;

static void note_request(load_request *request) {
    ran[ran_count++] = request;
}

TEST(a_long_queue_keeps_its_order_through_cancels_and_new_priorities) {
    sem_init(&has_started, 0, 0);
    sem_init(&may_finish, 0, 0);
    loader *loads = loader_create(NULL);
    load_request first = {.run = hold_up}, last = {hold_up, .priority = -1};
    assert_true(loader_submit(loads, &first, NULL));
    sem_wait(&has_started);
    assert_true(loader_submit(loads, &last, NULL));
    random_source random = {7};
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = (load_request){note_request, .priority = 2 * random_int(&random, 0, 50)};
        assert_true(loader_submit(loads, &crowd[i], NULL));
    }
    for (int i = 0; i < CROWD; i += 3) {
        assert_true(loader_cancel(loads, &crowd[i]));
        loader_set_priority(loads, &crowd[i + 1], 2 * random_int(&random, 0, 50) + 1);
    }
    sem_post(&may_finish);
    sem_wait(&has_started);
    sem_post(&may_finish);
    loader_destroy(loads);
    assert_int_equal(ran_count, CROWD / 3 * 2);
    for (int i = 1; i < ran_count; i++)
        assert_true(ran[i - 1]->priority > ran[i]->priority ||
                    (ran[i - 1]->priority == ran[i]->priority && ran[i - 1] < ran[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_queue_keeps_its_order_through_cancels_and_new_priorities),
        cmocka_unit_test(requests_run_by_priority_and_then_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
