/* Batches: offering items, claiming them, and waiting for the last. */
#include "engine/base/util.h"
#include "engine/jobs/threads.h"
#include "kernel_if/base/clock.h"

bool batch_has_unclaimed_items(pool_batch *batch) {
    return atomic_load(&batch->claimed) < atomic_load(&batch->offered);
}

/* A helper that follows right behind an owner who is still offering would pull the count's cache
 * line from under it for every item. Falling back for a moment lets items gather. */
static void fall_back(void) {
    enum { NANOSECONDS = 5000 };
    for (int64_t until = kif_now() + NANOSECONDS; kif_now() < until;) {
    }
}

void batch_run_items(pool_batch *batch, atomic_bool *called_away) {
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

static void lock(thread_pool *pool) {
    if (pool)
        pthread_mutex_lock(&pool->lock);
}

static void unlock(thread_pool *pool) {
    if (pool)
        pthread_mutex_unlock(&pool->lock);
}

/* The link in the pool's list that points to `batch`, or, for NULL, the list's end. */
static pool_batch **link_to(thread_pool *pool, const pool_batch *batch) {
    pool_batch **link = &pool->batches;
    while (*link != batch)
        link = &(*link)->later;
    return link;
}

void pool_open_batch(pool_batch *batch) {
    lock(batch->pool);
    if (batch->pool)
        *link_to(batch->pool, NULL) = batch;
    unlock(batch->pool);
}

void pool_close_batch(pool_batch *batch) {
    lock(batch->pool);
    if (batch->pool)
        *link_to(batch->pool, batch) = batch->later;
    unlock(batch->pool);
}

static void offer(pool_batch *batch, uint32_t count, uint32_t helpers_wanted) {
    thread_pool *pool = batch->pool;
    atomic_fetch_add(&batch->offered, count);
    if (pool && helpers_wanted > 0 && atomic_load(&pool->idle[batch->job_class]) > 0) {
        pthread_mutex_lock(&pool->lock);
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
