/* The engine's one pool of threads: the renderers, and job-only workers that start on demand. */
#ifndef ENGINE_JOBS_POOL_H
#define ENGINE_JOBS_POOL_H

#include <stdatomic.h>

#include <scanout/jobs.h>

#include "engine/base/prefetch.h"

enum {
    POOL_AUTO_WORKERS = -1,
    POOL_MAX_RENDERERS = 16,
    POOL_MAX_WORKERS = 64,
    POOL_MAX_BACKGROUND_WORKERS = 4,
    POOL_MAX_THREADS = POOL_MAX_RENDERERS + POOL_MAX_WORKERS + POOL_MAX_BACKGROUND_WORKERS
};

typedef struct thread_pool thread_pool;

typedef struct pool_config {
    int renderers;
    /* The most job-only workers for frame jobs. POOL_AUTO_WORKERS fills the cores that the
     * renderers and the caller leave, and means none if there is no renderer. A pool with neither
     * renderers nor workers starts no thread at all, not even for background jobs. */
    int workers;
} pool_config;

thread_pool *pool_create(const pool_config *config, sc_error *error);

/* Renderer `index` calls `draw` after every pool_wake_renderers, before it takes another job. That
 * returns when there is nothing left to draw. Set it once, before the first wake-up. */
void pool_set_drawing(thread_pool *pool, void (*draw)(void *context, int index), void *context);

/* Any thread. */
void pool_wake_renderers(thread_pool *pool);

/* Waits while the pool's threads run all that is queued, and all that this queues in turn. The
 * caller runs none of it. False if, at `deadline`, work is left or a job has not returned. */
bool pool_finish_work(thread_pool *pool, int64_t deadline);

/* Returns false if a job hangs: its thread is left behind, so nothing it can reach may be freed. */
bool pool_destroy(thread_pool *pool);

typedef struct pool_thread_load {
    char name[16];
    int64_t drawing_ns, job_ns; /* since the start */
} pool_thread_load;

/* Describes up to `capacity` running threads, renderers first, and returns how many. Any thread. */
int pool_thread_loads(thread_pool *pool, pool_thread_load *loads, int capacity);

/* ---- Batches: what every kind of job is made of ---- */

/* Numbered items that any thread may claim. A batch starts as zeros but for its first four fields.
 * Only its owner makes the calls below. With a NULL pool, the owner runs every item itself. */
typedef struct pool_batch pool_batch;
struct pool_batch {
    void (*run)(pool_batch *batch, uint32_t item);
    sc_job_class job_class;
    thread_pool *pool;
    sc_engine *engine; /* that no item may close; or NULL */

    pool_batch *earlier, *later; /* these five change only under the pool's lock */
    atomic_bool is_queued;
    int helpers;
    bool awaited;

    /* The owner writes `offered` for every item while the helpers claim them and read the fields
     * above, so it has a cache line to itself. */
    char before_offered[CACHE_LINE_BYTES];
    atomic_uint offered;
    char after_offered[CACHE_LINE_BYTES];
    atomic_uint claimed;
};

void pool_offer_items(pool_batch *batch, uint32_t count);
/* The same, for an owner that calls pool_finish_batch next and so takes a share itself. */
void pool_share_items(pool_batch *batch, uint32_t count);
/* True if all that was offered has run, in which case the numbering starts again from 0. */
bool pool_poll_batch(pool_batch *batch);
/* Helps and waits until that is so. */
void pool_finish_batch(pool_batch *batch);
/* The batch must be finished. */
void pool_close_batch(pool_batch *batch);
/* Any thread: true inside one of the batch's items, which would wait for itself. */
bool pool_is_inside(const pool_batch *batch);

/* The calling thread: 1 to POOL_MAX_THREADS for one of a pool's, and 0 for any other. */
int pool_thread_number(void);
/* The class of the jobs that the calling thread runs. */
sc_job_class pool_thread_class(void);

/* NULL for no engine, or a closed one. */
thread_pool *pool_of(const sc_engine *engine);

#endif
