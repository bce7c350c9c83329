/* The pool's threads: how they start, find work, sleep and end. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/jobs/threads.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/cpu.h"
#include "kernel_if/base/thread.h"

#define HUNG_AFTER KIF_SECOND
enum { BACKGROUND_NICENESS = 10 };

static _Thread_local const pool_thread *this_thread;

int pool_thread_number(void) {
    return this_thread ? (int)(this_thread - this_thread->pool->threads) + 1 : 0;
}

sc_job_class pool_thread_class(void) {
    return this_thread ? this_thread->job_class : SC_JOB_FRAME;
}

thread_pool *pool_of(const sc_engine *engine) {
    return engine_is_open(engine) ? engine->pool : NULL;
}

/* ---- A thread's life. Each step begins and ends with the lock held. ---- */

static void run_drawing(thread_pool *pool, pool_thread *thread) {
    atomic_store(&thread->called_away, false);
    pthread_mutex_unlock(&pool->lock);
    int64_t start = kif_now();
    pool->draw(pool->draw_context, (int)(thread - pool->threads));
    int64_t spent = kif_now() - start;
    pthread_mutex_lock(&pool->lock);
    thread->load.drawing_ns += spent;
}

static void help(thread_pool *pool, pool_thread *thread, pool_batch *batch) {
    batch->helpers++;
    pool->helping++;
    pthread_mutex_unlock(&pool->lock);
    int64_t start = kif_now();
    batch_run_items(batch, &thread->called_away);
    int64_t spent = kif_now() - start;
    pthread_mutex_lock(&pool->lock);
    thread->load.job_ns += spent;
    pool->helping--;
    if ((--batch->helpers == 0 && batch->awaited) || pool->is_awaited)
        pthread_cond_broadcast(&pool->progress);
}

static void sleep_until_woken(thread_pool *pool, pool_thread *thread) {
    /* An owner offers and then reads `idle`; this raises `idle` and then reads the offers. One of
     * the two must see the other, so no wake-up is lost. */
    atomic_fetch_add(&pool->idle[thread->job_class], 1);
    if (pool_find_batch(pool, thread->job_class)) {
        atomic_fetch_sub(&pool->idle[thread->job_class], 1);
        return;
    }
    thread->state = ASLEEP;
    while (thread->state == ASLEEP)
        pthread_cond_wait(&thread->woken, &pool->lock);
}

static void *run_thread(void *argument) {
    pool_thread *thread = argument;
    thread_pool *pool = thread->pool;
    this_thread = thread;
    if (thread->job_class == SC_JOB_BACKGROUND)
        kif_set_niceness(pool->background_niceness);

    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        pool_batch *batch = pool_find_batch(pool, thread->job_class);
        if (atomic_load(&thread->called_away))
            run_drawing(pool, thread);
        else if (batch)
            help(pool, thread, batch);
        else
            sleep_until_woken(pool, thread);
    }
    pool->running--;
    pthread_cond_broadcast(&pool->progress);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* ---- Waking and starting, with the lock held ---- */

static bool start_thread(thread_pool *pool, pool_thread *thread, sc_error *error) {
    int index = (int)(thread - pool->threads);
    bool renders = index < pool->config.renderers;
    snprintf(thread->load.name, sizeof thread->load.name, "sc-%s-%u", renders ? "render" : "worker",
             (uint8_t)(renders ? index : pool->workers_started++));

    bool started = kif_thread_start(&thread->id, thread->load.name, run_thread, thread, error);
    thread->state = started ? AWAKE : BROKEN;
    pool->running += started;
    atomic_fetch_sub(&pool->idle[thread->job_class], 1);
    atomic_fetch_sub(&pool->usable[thread->job_class], !started);
    return started;
}

static bool has_started(const pool_thread *thread) {
    return thread->state == AWAKE || thread->state == ASLEEP;
}

static void wake_thread(thread_pool *pool, pool_thread *thread) {
    thread->state = AWAKE;
    atomic_fetch_sub(&pool->idle[thread->job_class], 1);
    pthread_cond_signal(&thread->woken);
}

static void call_away(thread_pool *pool, int thread_count) {
    for (pool_thread *thread = pool->threads; thread < pool->threads + thread_count; thread++) {
        atomic_store(&thread->called_away, true);
        if (thread->state == ASLEEP)
            wake_thread(pool, thread);
    }
}

void pool_wake_helpers(thread_pool *pool, sc_job_class job_class, int wanted) {
    /* Workers first, since a renderer may be called away at any moment. */
    for (int i = pool->thread_count - 1; i >= 0 && wanted > 0; i--) {
        pool_thread *thread = &pool->threads[i];
        if (thread->job_class == job_class && thread->state == ASLEEP) {
            wake_thread(pool, thread);
            wanted--;
        }
    }
    for (int i = 0; i < pool->thread_count && wanted > 0 && !pool->stopping; i++) {
        pool_thread *thread = &pool->threads[i];
        if (thread->job_class == job_class && thread->state == UNSTARTED)
            wanted -= start_thread(pool, thread, IGNORE_ERROR);
    }
}

void pool_set_drawing(thread_pool *pool, void (*draw)(void *context, int index), void *context) {
    pool->draw = draw;
    pool->draw_context = context;
}

void pool_wake_renderers(thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    call_away(pool, pool->config.renderers);
    pthread_mutex_unlock(&pool->lock);
}

int pool_thread_loads(thread_pool *pool, pool_thread_load *loads, int capacity) {
    int count = 0;
    pthread_mutex_lock(&pool->lock);
    for (int i = 0; i < pool->thread_count && count < capacity; i++)
        if (has_started(&pool->threads[i]))
            loads[count++] = pool->threads[i].load;
    pthread_mutex_unlock(&pool->lock);
    return count;
}

/* ---- Creating and destroying ---- */

static int frame_workers_for(const pool_config *config, int cores) {
    int spare_cores = config->renderers > 0 ? cores - 1 - config->renderers : 0;
    return clamp_int(config->workers < 0 ? spare_cores : config->workers, 0, POOL_MAX_WORKERS);
}

static thread_pool *allocate_pool(const pool_config *config) {
    int cores = kif_core_count();
    int frame_threads = config->renderers + frame_workers_for(config, cores);
    int background_threads =
        frame_threads > 0 ? clamp_int(cores / 2, 1, POOL_MAX_BACKGROUND_WORKERS) : 0;
    int thread_count = frame_threads + background_threads;
    thread_pool *pool = calloc(1, sizeof *pool + thread_count * sizeof(pool_thread));
    if (!pool)
        return NULL;

    pool->config = *config;
    pool->most_woken = config->workers < 0 ? max_int(cores - 1, 1) : thread_count;
    pool->background_niceness = kif_niceness() + BACKGROUND_NICENESS;
    pool->thread_count = thread_count;
    pthread_mutex_init(&pool->lock, NULL);
    kif_cond_init(&pool->progress);
    for (int i = 0; i < thread_count; i++) {
        pool_thread *thread = &pool->threads[i];
        thread->pool = pool;
        thread->job_class = i < frame_threads ? SC_JOB_FRAME : SC_JOB_BACKGROUND;
        kif_cond_init(&thread->woken);
        atomic_fetch_add(&pool->idle[thread->job_class], 1);
        atomic_fetch_add(&pool->usable[thread->job_class], 1);
    }
    return pool;
}

thread_pool *pool_create(const pool_config *config, sc_error *error) {
    if (config->renderers < 0 || config->renderers > POOL_MAX_RENDERERS) {
        fail_invalid(error, "cannot run %d renderers; ask for 0 to %d", config->renderers,
                     POOL_MAX_RENDERERS);
        return NULL;
    }
    thread_pool *pool = allocate_pool(config);
    if (!pool) {
        fail_no_memory(error);
        return NULL;
    }
    bool started = true;
    pthread_mutex_lock(&pool->lock);
    for (int i = 0; i < config->renderers && started; i++)
        started = start_thread(pool, &pool->threads[i], error);
    pthread_mutex_unlock(&pool->lock);
    if (started)
        return pool;
    pool_destroy(pool);
    return NULL;
}

static bool has_work(thread_pool *pool) {
    int callers_own = this_thread && this_thread->pool == pool;
    return pool->helping > callers_own || pool_find_batch(pool, SC_JOB_FRAME) ||
           pool_find_batch(pool, SC_JOB_BACKGROUND);
}

bool pool_finish_work(thread_pool *pool, int64_t deadline) {
    if (!pool)
        return true;
    pthread_mutex_lock(&pool->lock);
    pool->is_awaited = true;
    while (has_work(pool) && kif_cond_wait_until(&pool->progress, &pool->lock, deadline)) {
    }
    pool->is_awaited = false;
    bool is_done = !has_work(pool);
    pthread_mutex_unlock(&pool->lock);
    return is_done;
}

static bool stop_threads(thread_pool *pool) {
    int64_t deadline = kif_now() + HUNG_AFTER;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    call_away(pool, pool->thread_count);
    /* Only a job can hang. A thread that is merely slow to be scheduled is waited for. */
    while (pool->running > 0 && kif_cond_wait_until(&pool->progress, &pool->lock,
                                                    pool->helping > 0 ? deadline : KIF_NEVER)) {
    }
    bool all_ended = pool->running == 0;
    pthread_mutex_unlock(&pool->lock);

    for (pool_thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++)
        if (has_started(thread) && all_ended)
            pthread_join(thread->id, NULL);
        else if (has_started(thread))
            pthread_detach(thread->id);
    return all_ended;
}

bool pool_destroy(thread_pool *pool) {
    if (!pool)
        return true;
    if (!stop_threads(pool))
        return false;
    for (int i = 0; i < pool->thread_count; i++)
        pthread_cond_destroy(&pool->threads[i].woken);
    pthread_cond_destroy(&pool->progress);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
    return true;
}
