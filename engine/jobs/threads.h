/* The inside of the pool, shared by pool.c and batch.c.
 *
 * One lock guards the queues of batches and who is asleep. Items are offered and claimed without
 * it, so a thread takes the lock once for a run of items, not once for each. */
#ifndef ENGINE_JOBS_THREADS_H
#define ENGINE_JOBS_THREADS_H

#include <pthread.h>

#include "engine/jobs/pool.h"

enum { CLASS_COUNT = SC_JOB_BACKGROUND + 1 };

typedef enum thread_state { UNSTARTED, AWAKE, ASLEEP, BROKEN } thread_state;

typedef struct pool_thread {
    thread_pool *pool;
    pthread_t id;
    pthread_cond_t woken;
    sc_job_class job_class;
    thread_state state;
    atomic_bool called_away; /* to draw or to stop: take no further item */
    pool_thread_load load;
} pool_thread;

/* Oldest first. It holds every batch with unclaimed items; others leave when they reach the front.
 */
typedef struct batch_queue {
    pool_batch *first, *last;
} batch_queue;

struct thread_pool {
    pool_config config;
    void (*draw)(void *context, int index);
    void *draw_context;
    int background_niceness;
    int most_woken;                 /* for one offer: more would only take turns on the cores */
    atomic_int idle[CLASS_COUNT];   /* asleep or unstarted; changed only under the lock */
    atomic_int usable[CLASS_COUNT]; /* not broken */

    pthread_mutex_t lock;
    pthread_cond_t progress; /* what is awaited lost its last helper, or a thread ended */
    batch_queue queues[CLASS_COUNT];
    int helping; /* threads that are in a batch */
    bool is_awaited, stopping;
    int running, workers_started;

    int thread_count;
    pool_thread threads[]; /* renderers, frame workers, background workers */
};

/* Wakes or starts up to `wanted` idle threads. The lock must be held. */
void pool_wake_helpers(thread_pool *pool, sc_job_class job_class, int wanted);

/* The oldest with unclaimed items, or NULL. The lock must be held. */
pool_batch *pool_find_batch(thread_pool *pool, sc_job_class job_class);

/* Returns when no item is left, or when `called_away` (which may be NULL) is set. */
void batch_run_items(pool_batch *batch, atomic_bool *called_away);

#endif
