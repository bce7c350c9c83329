/* Batches: offering items, claiming them, and waiting for the last. */
#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/jobs/threads.h"
#include "kernel_if/base/clock.h"

/* The batches whose items this thread is in, innermost first. */
typedef struct visit {
    const pool_batch *batch;
    const struct visit *outer;
} visit;

static _Thread_local const visit *visits;

bool pool_is_inside(const pool_batch *batch) {
    const visit *found = visits;
    while (found && found->batch != batch)
        found = found->outer;
    return found != NULL;
}

static bool batch_has_unclaimed_items(pool_batch *batch) {
    return atomic_load(&batch->claimed) < atomic_load(&batch->offered);
}

/* A helper that follows right behind an owner who is still offering would pull the count's cache
 * line from under it for every item. Falling back for a moment lets items gather. */
static void fall_back(void) {
    enum { NANOSECONDS = 5000 };
    for (int64_t until = kif_now() + NANOSECONDS; kif_now() < until;) {
    }
}

static void claim_and_run(pool_batch *batch, atomic_bool *called_away) {
    uint32_t offered = 0;
    bool is_following = false;
    while (!called_away || !atomic_load_explicit(called_away, memory_order_relaxed)) {
        uint32_t item = atomic_load_explicit(&batch->claimed, memory_order_relaxed);
        if (item >= offered) {
            if (is_following)
                fall_back();
            is_following = offered > 0;
            offered = atomic_load(&batch->offered);
        }
        if (item >= offered)
            return;
        if (atomic_compare_exchange_weak(&batch->claimed, &item, item + 1))
            batch->run(batch, item);
    }
}

void batch_run_items(pool_batch *batch, atomic_bool *called_away) {
    visit here = {batch, visits};
    visits = &here;
    engine_begin_callback(batch->engine);
    claim_and_run(batch, called_away);
    engine_end_callback(batch->engine);
    visits = here.outer;
}

static void lock(thread_pool *pool) {
    if (pool)
        pthread_mutex_lock(&pool->lock);
}

static void unlock(thread_pool *pool) {
    if (pool)
        pthread_mutex_unlock(&pool->lock);
}

static void join_queue(pool_batch *batch) {
    batch_queue *queue = &batch->pool->queues[batch->job_class];
    batch->earlier = queue->last;
    batch->later = NULL;
    *(queue->last ? &queue->last->later : &queue->first) = batch;
    queue->last = batch;
    atomic_store(&batch->is_queued, true);
}

static void leave_queue(pool_batch *batch) {
    batch_queue *queue = &batch->pool->queues[batch->job_class];
    *(batch->earlier ? &batch->earlier->later : &queue->first) = batch->later;
    *(batch->later ? &batch->later->earlier : &queue->last) = batch->earlier;
}

pool_batch *pool_find_batch(thread_pool *pool, sc_job_class job_class) {
    for (pool_batch *batch; (batch = pool->queues[job_class].first); leave_queue(batch)) {
        /* An owner offers and then reads `is_queued`; this clears it and then reads the offers. */
        atomic_store(&batch->is_queued, false);
        if (batch_has_unclaimed_items(batch)) {
            atomic_store(&batch->is_queued, true);
            return batch;
        }
    }
    return NULL;
}

void pool_close_batch(pool_batch *batch) {
    lock(batch->pool);
    if (atomic_load(&batch->is_queued))
        leave_queue(batch);
    unlock(batch->pool);
}

static void offer(pool_batch *batch, uint32_t count, uint32_t helpers_wanted) {
    thread_pool *pool = batch->pool;
    atomic_fetch_add(&batch->offered, count);
    if (pool && atomic_load(&pool->usable[batch->job_class]) > 0 &&
        (!atomic_load(&batch->is_queued) || atomic_load(&pool->idle[batch->job_class]) > 0)) {
        pthread_mutex_lock(&pool->lock);
        if (!atomic_load(&batch->is_queued))
            join_queue(batch);
        pool_wake_helpers(pool, batch->job_class, min_int((int)helpers_wanted, pool->most_woken));
        pthread_mutex_unlock(&pool->lock);
    }
    if (!pool || atomic_load(&pool->usable[batch->job_class]) == 0)
        batch_run_items(batch, NULL);
}

void pool_offer_items(pool_batch *batch, uint32_t count) {
    offer(batch, count, count);
}

void pool_share_items(pool_batch *batch, uint32_t count) {
    offer(batch, count, count - 1);
}

static bool rewind_if_finished(pool_batch *batch) {
    if (batch->helpers > 0 || batch_has_unclaimed_items(batch))
        return false;
    atomic_store(&batch->offered, 0);
    atomic_store(&batch->claimed, 0);
    return true;
}

bool pool_poll_batch(pool_batch *batch) {
    lock(batch->pool);
    bool finished = rewind_if_finished(batch);
    unlock(batch->pool);
    return finished;
}

void pool_finish_batch(pool_batch *batch) {
    batch_run_items(batch, NULL);
    lock(batch->pool);
    batch->awaited = true;
    while (!rewind_if_finished(batch))
        pthread_cond_wait(&batch->pool->progress, &batch->pool->lock);
    batch->awaited = false;
    unlock(batch->pool);
}
