/* Which thread does what, and when it sleeps. */
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "engine/jobs/threads.h"
#include "kernel_if/base/clock.h"
#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

/* A task or a drawing that says when it has begun, and ends when it is let go. */
typedef struct gate {
    sem_t begun, let_go;
    char thread_name[16];
    int niceness;
} gate;

static gate *new_gate(gate *made) {
    sem_init(&made->begun, 0, 0);
    sem_init(&made->let_go, 0, 0);
    return made;
}

static void pass_gate(void *user) {
    gate *passed = user;
    sem_post(&passed->begun);
    await_post(&passed->let_go);
}

static void sign_gate(void *user) {
    gate *signed_gate = user;
    prctl(PR_GET_NAME, signed_gate->thread_name);
    signed_gate->niceness = getpriority(PRIO_PROCESS, 0);
    pass_gate(user);
}

static void draw_at_gate(void *context, int index) {
    sign_gate((gate *)context + index);
}

static sc_engine engine_drawing_at(gate *gates, int renderers) {
    for (int i = 0; i < renderers; i++)
        new_gate(&gates[i]);
    thread_pool *pool = pool_create(&(pool_config){.renderers = renderers}, NULL);
    pool_set_drawing(pool, draw_at_gate, gates);
    return (sc_engine){.pool = pool};
}

TEST(every_wake_reaches_every_renderer_even_one_that_is_drawing) {
    gate gates[2];
    sc_engine engine = engine_drawing_at(gates, 2);
    pool_wake_renderers(engine.pool);
    for (int round = 300; round >= 0; round--) {
        assert_true(await_post(&gates[0].begun) && await_post(&gates[1].begun));
        assert_string_equal(gates[0].thread_name, "sc-render-0");
        assert_string_equal(gates[1].thread_name, "sc-render-1");
        if (round % 2)
            pool_wake_renderers(engine.pool);
        sem_post(&gates[0].let_go);
        sem_post(&gates[1].let_go);
        if (round % 2 == 0 && round > 0)
            pool_wake_renderers(engine.pool);
    }
    pool_thread_load loads[3];
    assert_int_equal(pool_thread_loads(engine.pool, loads, 3), 2);
    assert_string_equal(loads[1].name, "sc-render-1");
    assert_true(loads[1].drawing_ns > 0 && loads[1].job_ns == 0);
    assert_true(pool_destroy(engine.pool));
}

TEST(a_renderer_draws_before_it_takes_another_task) {
    gate drawing, first, second;
    sc_engine engine = engine_drawing_at(&drawing, 1);
    sc_task_group *group = sc_create_task_group(&engine, SC_JOB_FRAME, NULL);
    sc_run_task(group, pass_gate, new_gate(&first));
    sc_run_task(group, pass_gate, new_gate(&second));
    assert_true(await_post(&first.begun));

    pool_wake_renderers(engine.pool);
    sem_post(&first.let_go);
    assert_true(await_post(&drawing.begun));
    assert_int_equal(sem_trywait(&second.begun), -1);
    sem_post(&drawing.let_go);
    assert_true(await_post(&second.begun));
    assert_false(sc_tasks_done(group));
    sem_post(&second.let_go);
    assert_true(pool_destroy(engine.pool));
    objects_free(&engine.objects);
}

static void post(void *semaphore) {
    sem_post(semaphore);
}

TEST(no_wake_up_is_lost_as_a_worker_falls_asleep) {
    sc_engine *engine = open_bare_engine(0, 1);
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    sem_t ran;
    sem_init(&ran, 0, 0);
    for (int round = 0; round < 3000; round++) {
        sc_run_task(group, post, &ran);
        assert_true(await_post(&ran));
    }
    close_bare_engine(engine);
}

static int thread_count(const sc_engine *engine) {
    pool_thread_load loads[POOL_MAX_THREADS];
    return pool_thread_loads(engine->pool, loads, POOL_MAX_THREADS);
}

/* The linker sends the pool's calls here. A thread inside one uses no processor, and has no timer.
 */
static atomic_int sleepers;
int __real_pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex);
int __wrap_pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex);
int __wrap_pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex) {
    sleepers++;
    int result = __real_pthread_cond_wait(cond, mutex);
    sleepers--;
    return result;
}

TEST(workers_start_on_demand_up_to_their_limit_and_then_sleep) {
    sc_engine *engine = open_bare_engine(0, 3);
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    gate shared;
    new_gate(&shared);
    for (int tasks = 0; tasks < 5; tasks++) {
        assert_int_equal(thread_count(engine), tasks < 3 ? tasks : 3);
        sc_run_task(group, pass_gate, &shared);
        assert_true(tasks >= 3 || await_post(&shared.begun));
    }
    for (int tasks = 0; tasks < 5; tasks++)
        sem_post(&shared.let_go);
    sc_wait_for_tasks(group);

    assert_eventually(sleepers == 3);
    assert_int_equal(thread_count(engine), 3);
    close_bare_engine(engine);
}

TEST(background_work_has_its_own_low_priority_threads_and_never_holds_up_frame_work) {
    sc_engine *engine = open_bare_engine(1, 0);
    gate slow, queued, quick;
    sc_task_group *background = sc_create_task_group(engine, SC_JOB_BACKGROUND, NULL);
    sc_run_task(background, sign_gate, new_gate(&slow));
    assert_true(await_post(&slow.begun));
    new_gate(&queued);
    for (int i = 0; i < POOL_MAX_BACKGROUND_WORKERS; i++)
        sc_run_task(background, pass_gate, &queued);

    sc_task_group *frame = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    sc_run_task(frame, sign_gate, new_gate(&quick));
    assert_true(await_post(&quick.begun));
    assert_string_equal(quick.thread_name, "sc-render-0");
    assert_string_equal(slow.thread_name, "sc-worker-0");
    assert_true(slow.niceness > quick.niceness || quick.niceness == PRIO_MAX - 1);

    sem_post(&quick.let_go);
    sem_post(&slow.let_go);
    for (int i = 0; i < POOL_MAX_BACKGROUND_WORKERS; i++)
        sem_post(&queued.let_go);
    close_bare_engine(engine);
}

TEST(a_hung_job_leaves_the_other_renderer_drawing_and_does_not_hang_the_shutdown) {
    static gate gates[2], hung; /* the hung thread outlives this test */
    static sc_engine engine;
    engine = engine_drawing_at(gates, 2);
    sc_run_task(sc_create_task_group(&engine, SC_JOB_FRAME, NULL), sign_gate, new_gate(&hung));
    assert_true(await_post(&hung.begun));

    gate *free_renderer = &gates[strcmp(hung.thread_name, "sc-render-0") == 0];
    pool_wake_renderers(engine.pool);
    assert_true(await_post(&free_renderer->begun));
    sem_post(&free_renderer->let_go);
    assert_false(pool_destroy(engine.pool));
}

typedef struct nesting {
    sc_engine *engine;
    gate outer, inner;
} nesting;

static void start_frame_task(void *user) {
    nesting *test = user;
    sc_task_group *group = sc_create_task_group(test->engine, SC_JOB_FRAME, NULL);
    sc_run_task(group, sign_gate, &test->inner);
    sign_gate(&test->outer);
    sc_destroy_task_group(group);
}

/* A thread inherits its starter's priority, and can never raise it again. */
TEST(what_a_background_job_starts_is_background_work_too) {
    nesting test = {.engine = open_bare_engine(0, 1)};
    new_gate(&test.outer);
    sem_post(&new_gate(&test.inner)->let_go);
    sc_task_group *background = sc_create_task_group(test.engine, SC_JOB_BACKGROUND, NULL);
    sc_run_task(background, start_frame_task, &test);
    assert_true(await_post(&test.outer.begun));
    sem_post(&test.outer.let_go);
    sc_wait_for_tasks(background);
    assert_int_equal(test.inner.niceness, test.outer.niceness);

    gate later;
    sc_run_task(sc_create_task_group(test.engine, SC_JOB_FRAME, NULL), sign_gate, new_gate(&later));
    assert_true(await_post(&later.begun));
    sem_post(&later.let_go);
    close_bare_engine(test.engine);
    assert_int_equal(later.niceness, getpriority(PRIO_PROCESS, 0));
}

static atomic_int tasks_run;

static void count_task(void *user) {
    (void)user;
    tasks_run++;
}

static void *count_future(void *user) {
    count_task(user);
    return user;
}

static void start_another(void *engine) {
    sc_start_future(engine, SC_JOB_FRAME, count_future, NULL, NULL);
}

TEST(finishing_runs_all_that_is_queued_or_says_that_it_could_not) {
    sc_engine *engine = open_bare_engine(0, 1);
    tasks_run = 0;
    gate slow;
    for (int job_class = SC_JOB_FRAME; job_class <= SC_JOB_BACKGROUND; job_class++) {
        sc_task_group *group = sc_create_task_group(engine, job_class, NULL);
        if (job_class == SC_JOB_FRAME)
            sc_run_task(group, pass_gate, new_gate(&slow));
        for (int i = 0; i < 100; i++)
            sc_run_task(group, i % 2 ? count_task : start_another, engine);
    }
    assert_false(pool_finish_work(engine->pool, kif_now() + KIF_MILLISECOND));
    sem_post(&slow.let_go);
    assert_true(pool_finish_work(engine->pool, kif_now() + PATIENCE));
    assert_int_equal(tasks_run, 200);
    close_bare_engine(engine);
}

/* What a thread that looks for work may have to step over. */
static int count_queued(thread_pool *pool) {
    int count = 0;
    pthread_mutex_lock(&pool->lock);
    for (const pool_batch *batch = pool->queues[SC_JOB_FRAME].first; batch; batch = batch->later)
        count++;
    pthread_mutex_unlock(&pool->lock);
    return count;
}

TEST(futures_that_are_ready_and_groups_that_are_idle_cost_others_nothing) {
    sc_engine *engine = open_bare_engine(0, 2);
    static sc_future *futures[2000];
    for (int i = 0; i < 2000; i++) {
        futures[i] = sc_start_future(engine, SC_JOB_FRAME, count_future, &futures[i], NULL);
        sc_run_task(sc_create_task_group(engine, SC_JOB_FRAME, NULL), count_task, NULL);
    }
    assert_true(pool_finish_work(engine->pool, kif_now() + PATIENCE));
    assert_int_equal(count_queued(engine->pool), 0);
    for (int i = 1999; i >= 0; i--)
        assert_ptr_equal(sc_finish_future(futures[i]), &futures[i]);
    assert_null(sc_finish_future(futures[0]));
    close_bare_engine(engine);
}

static void misuse_own_group(void *group) {
    sc_run_task(group, count_task, NULL);
    sc_wait_for_tasks(group);
    sc_destroy_task_group(group);
    tasks_run += !sc_tasks_done(group);
}

TEST(a_task_that_waits_for_its_own_group_or_destroys_it_does_no_harm) {
    for (int workers = 0; workers < 2; workers++) {
        sc_engine *engine = open_bare_engine(0, workers);
        sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
        tasks_run = 0;
        sc_run_task(group, misuse_own_group, group);
        sc_destroy_task_group(group);
        sc_destroy_task_group(group);
        assert_int_equal(tasks_run, 2);
        close_bare_engine(engine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wake_reaches_every_renderer_even_one_that_is_drawing),
        cmocka_unit_test(a_renderer_draws_before_it_takes_another_task),
        cmocka_unit_test(no_wake_up_is_lost_as_a_worker_falls_asleep),
        cmocka_unit_test(workers_start_on_demand_up_to_their_limit_and_then_sleep),
        cmocka_unit_test(
            background_work_has_its_own_low_priority_threads_and_never_holds_up_frame_work),
        cmocka_unit_test(
            a_hung_job_leaves_the_other_renderer_drawing_and_does_not_hang_the_shutdown),
        cmocka_unit_test(what_a_background_job_starts_is_background_work_too),
        cmocka_unit_test(finishing_runs_all_that_is_queued_or_says_that_it_could_not),
        cmocka_unit_test(futures_that_are_ready_and_groups_that_are_idle_cost_others_nothing),
        cmocka_unit_test(a_task_that_waits_for_its_own_group_or_destroys_it_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
