#include <stdlib.h>

#include "engine/base/engine.h"
#include "tests/unit/support/testing.h"

static void count_end(void *counter) {
    ++*(int *)counter;
}

static const object_type counted = {.destroy = count_end}, other = {.destroy = count_end};
static const object_type early = {.destroy = count_end, .needs_engine = true};

TEST(zero_made_up_ids_and_those_of_another_type_name_nothing) {
    object_table table = {0};
    int object = 0;
    assert_null(objects_get(&table, &counted, 0));
    uint32_t id = objects_add(&table, &counted, &object, NULL);
    assert_ptr_equal(objects_get(&table, &counted, id), &object);
    assert_null(objects_get(&table, &counted, 0));
    assert_null(objects_get(&table, &counted, id + 1));
    assert_null(objects_get(&table, &other, id));
    assert_null(objects_remove(&table, &other, id));
    assert_null(objects_remove(&table, &counted, UINT32_MAX));
    objects_free(&table);
}

TEST(what_is_left_is_destroyed_once_and_what_needs_the_engine_first) {
    object_table table = {0};
    int late_ends = 0, early_ends = 0, removed_ends = 0;
    objects_add(&table, &counted, &late_ends, NULL);
    objects_add(&table, &early, &early_ends, NULL);
    objects_remove(&table, &counted, objects_add(&table, &counted, &removed_ends, NULL));
    objects_end_early(&table);
    assert_true(early_ends == 1 && late_ends == 0);
    objects_free(&table);
    assert_true(early_ends == 1 && late_ends == 1 && removed_ends == 0);
}

TEST(a_full_table_says_so_and_takes_more_once_one_has_gone) {
    object_table table = {0};
    int ends = 0;
    uint32_t last = 0;
    for (int i = 0; i < MAX_OBJECTS; i++)
        last = objects_add(&table, &counted, &ends, NULL);
    sc_error error;
    assert_int_equal(objects_add(&table, &counted, &ends, &error), 0);
    assert_contains(error.message, "1048576 objects already");
    assert_int_equal(ends, 1);
    assert_non_null(objects_remove(&table, &counted, last));
    assert_int_not_equal(objects_add(&table, &counted, &ends, NULL), 0);
    objects_free(&table);
}

enum { OBJECTS = 64, STEPS = 20000, THREADS = 3 };

typedef struct churn {
    object_table *table;
    random_source random;
    int live[OBJECTS], mistakes, stale_count;
    uint32_t stale[STEPS];
} churn;

static void *add_and_remove(void *argument) {
    churn *work = argument;
    uint32_t ids[OBJECTS] = {0};
    for (int step = 0; step < STEPS; step++) {
        int i = random_int(&work->random, 0, OBJECTS - 1);
        if (!ids[i]) {
            ids[i] = objects_add(work->table, &counted, &work->live[i], NULL);
            continue;
        }
        work->mistakes += objects_get(work->table, &counted, ids[i]) != &work->live[i];
        work->mistakes += objects_remove(work->table, &counted, ids[i]) != &work->live[i];
        work->stale[work->stale_count++] = ids[i];
        ids[i] = 0;
    }
    for (int i = 0; i < work->stale_count; i++)
        work->mistakes += objects_get(work->table, &counted, work->stale[i]) != NULL;
    return NULL;
}

TEST(removed_ids_stay_stale_while_other_threads_use_their_slots_again) {
    static object_table table;
    static churn work[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        work[i].table = &table;
        work[i].random = (random_source){1 + i};
        assert_int_equal(pthread_create(&threads[i], NULL, add_and_remove, &work[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(work[i].mistakes, 0);
    }
    assert_in_range(table.in_service, 1, THREADS * OBJECTS);
    objects_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_made_up_ids_and_those_of_another_type_name_nothing),
        cmocka_unit_test(what_is_left_is_destroyed_once_and_what_needs_the_engine_first),
        cmocka_unit_test(a_full_table_says_so_and_takes_more_once_one_has_gone),
        cmocka_unit_test(removed_ids_stay_stale_while_other_threads_use_their_slots_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
