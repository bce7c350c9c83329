/* What a task group allocates over many frames. tools/mk/test.mk sends malloc here. */
#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

static atomic_size_t allocated;

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_malloc(size_t size) {
    allocated += size;
    return __real_malloc(size);
}

static void wait_for_frames_end(void *semaphore) {
    await_post(semaphore);
}

TEST(a_group_that_is_never_waited_for_stops_growing) {
    enum { TASKS_A_FRAME = 13, FRAMES = 400 };
    sc_engine *engine = open_bare_engine(0, 1);
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    sem_t ended;
    sem_init(&ended, 0, 0);
    allocated = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < TASKS_A_FRAME; i++)
            sc_run_task(group, wait_for_frames_end, &ended);
        for (int i = 0; i < TASKS_A_FRAME; i++)
            sem_post(&ended);
        assert_true(pool_finish_work(engine->pool, kif_now() + PATIENCE));
    }
    assert_in_range(allocated, 1, 1000 * 2 * sizeof(void *));
    close_bare_engine(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_that_is_never_waited_for_stops_growing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
