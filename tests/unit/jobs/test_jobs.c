/* Parallel loops, task groups and futures. */
#include <limits.h>
#include <pthread.h>

#include "engine/base/util.h"
#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

static const struct {
    int renderers, workers;
} POOLS[] = {{0, POOL_AUTO_WORKERS}, {0, 1}, {2, POOL_AUTO_WORKERS}, {3, 4}};

static void on_every_pool(void (*check)(sc_engine *engine)) {
    check(NULL);
    for (size_t i = 0; i < COUNT_OF(POOLS); i++) {
        sc_engine *engine = open_bare_engine(POOLS[i].renderers, POOLS[i].workers);
        check(engine);
        close_bare_engine(engine);
    }
}

enum { ITEMS = 1000 };

static void add_chunk_number(void *user, sc_chunk chunk) {
    for (int i = chunk.begin; i < chunk.end; i++)
        ((int *)user)[i] += chunk.index + 1;
}

static void check_chunks(sc_engine *engine) {
    random_source random = {1};
    for (int round = 0; round < 100; round++) {
        int marks[ITEMS] = {0};
        int count = random_int(&random, -1, ITEMS), grain = random_int(&random, 0, 90);
        sc_parallel_for(engine, count, grain, add_chunk_number, marks);
        for (int i = 0; i < ITEMS; i++)
            assert_int_equal(marks[i], i < count ? i / (grain ? grain : 64) + 1 : 0);
    }
}

TEST(each_item_runs_once_in_a_chunk_that_depends_on_the_grain_alone) {
    on_every_pool(check_chunks);
}

static void note_end(void *user, sc_chunk chunk) {
    ((int *)user)[chunk.index] = chunk.end;
}

TEST(the_largest_count_does_not_overflow) {
    int ends[2];
    sc_parallel_for(NULL, INT_MAX, INT_MAX - 1, note_end, ends);
    assert_int_equal(ends[0], INT_MAX - 1);
    assert_int_equal(ends[1], INT_MAX);
}

static void copy_chunk(void *user, sc_chunk chunk, void *result) {
    (void)user;
    sc_chunk *copy = result;
    copy->begin += chunk.begin;
    copy->end += chunk.end;
}

static void join_chunk(void *user, const void *result) {
    int *reached = user;
    const sc_chunk *chunk = result;
    assert_int_equal(chunk->begin, *reached);
    *reached = chunk->end;
}

static void check_merging(sc_engine *engine) {
    int reached = 0;
    sc_reduction joining = {ITEMS, 7, sizeof(sc_chunk), copy_chunk, join_chunk, &reached, {0}};
    assert_true(sc_parallel_reduce(engine, &joining, NULL));
    assert_int_equal(reached, ITEMS);
}

TEST(results_start_zeroed_and_are_merged_in_order) {
    on_every_pool(check_merging);
}

static void increment(void *user) {
    ++*(int *)user;
}

static void check_groups(sc_engine *engine) {
    for (sc_job_class job_class = SC_JOB_FRAME; job_class <= SC_JOB_BACKGROUND; job_class++) {
        int marks[ITEMS] = {0};
        sc_task_group *group = sc_create_task_group(engine, job_class, NULL);
        for (int round = 1; round <= 3; round++) {
            for (int i = 0; i < ITEMS; i++)
                sc_run_task(group, increment, &marks[i]);
            sc_wait_for_tasks(group);
            assert_true(sc_tasks_done(group));
            for (int i = 0; i < ITEMS; i++)
                assert_int_equal(marks[i], round);
        }
        sc_run_task(group, increment, &marks[0]);
        sc_destroy_task_group(group);
        assert_int_equal(marks[0], 4);
    }
}

TEST(a_group_runs_each_task_once_and_can_be_used_again) {
    on_every_pool(check_groups);
}

typedef struct nest {
    sc_engine *engine;
    int marks[8][ITEMS];
} nest;

static void run_inner_loop(void *user, sc_chunk chunk) {
    nest *work = user;
    sc_parallel_for(work->engine, ITEMS, 100, add_chunk_number, work->marks[chunk.index]);
}

static void *run_outer_loop(void *user) {
    nest *work = user;
    sc_parallel_for(work->engine, COUNT_OF(work->marks), 1, run_inner_loop, work);
    return work->marks;
}

static void check_nesting(sc_engine *engine) {
    for (sc_job_class job_class = SC_JOB_FRAME; job_class <= SC_JOB_BACKGROUND; job_class++) {
        nest work = {.engine = engine};
        sc_future *future = sc_start_future(engine, job_class, run_outer_loop, &work, NULL);
        assert_ptr_equal(sc_finish_future(future), work.marks);
        for (size_t i = 0; i < COUNT_OF(work.marks); i++)
            assert_int_equal(work.marks[i][ITEMS - 1], 10);
    }
}

TEST(loops_nest_inside_loops_and_futures) {
    on_every_pool(check_nesting);
}

static void *note_thread(void *user) {
    *(pthread_t *)user = pthread_self();
    return NULL;
}

TEST(without_renderers_no_thread_starts_and_futures_are_ready_at_once) {
    sc_engine *engine = open_bare_engine(0, POOL_AUTO_WORKERS);
    pthread_t ran_on;
    sc_future *future = sc_start_future(engine, SC_JOB_BACKGROUND, note_thread, &ran_on, NULL);
    assert_true(sc_future_ready(future));
    assert_true(pthread_equal(ran_on, pthread_self()));
    check_chunks(engine);
    assert_int_equal(pool_thread_loads(engine->pool, &(pool_thread_load){0}, 1), 0);
    close_bare_engine(engine); /* which frees the future, or LeakSanitizer says so */
}

TEST(bad_arguments_are_refused_or_harmless) {
    sc_error error;
    assert_false(sc_parallel_reduce(NULL, &(sc_reduction){.count = 1}, &error));
    assert_contains(error.message, "`merge`");
    sc_reduction vast = {1, 1, SIZE_MAX, copy_chunk, join_chunk, NULL, {0}};
    assert_false(sc_parallel_reduce(NULL, &vast, &error));
    assert_contains(error.message, "out of memory");
    assert_null(sc_start_future(NULL, SC_JOB_FRAME, NULL, NULL, &error));
    assert_null(sc_finish_future(NULL));

    int runs = 0;
    sc_run_task(NULL, increment, &runs);
    assert_int_equal(runs, 1);
    assert_true(sc_tasks_done(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once_in_a_chunk_that_depends_on_the_grain_alone),
        cmocka_unit_test(the_largest_count_does_not_overflow),
        cmocka_unit_test(results_start_zeroed_and_are_merged_in_order),
        cmocka_unit_test(a_group_runs_each_task_once_and_can_be_used_again),
        cmocka_unit_test(loops_nest_inside_loops_and_futures),
        cmocka_unit_test(without_renderers_no_thread_starts_and_futures_are_ready_at_once),
        cmocka_unit_test(bad_arguments_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
