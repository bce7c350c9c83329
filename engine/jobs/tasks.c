/* Task groups and futures: batches that stay open while their owner does something else. */
#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/jobs/pool.h"

typedef struct task {
    void (*run)(void *user);
    void *user;
} task;

/* Each block is twice the size of the last. None ever moves, as other threads are reading. */
enum { FIRST_BLOCK_BITS = 6, BLOCK_COUNT = 20 };
enum { POLL_INTERVAL = 61 }; /* tasks: a prime, so as not to keep in step with a game's frames */

struct sc_task_group {
    object_header header;
    task *blocks[BLOCK_COUNT];
    pool_batch batch;
    char after_claimed[CACHE_LINE_BYTES];
    atomic_bool is_adding; /* a second thread that adds meanwhile runs its task itself */
};

struct sc_future {
    object_header header;
    void *(*compute)(void *user);
    void *user, *result;
    pool_batch batch;
};

#define OWNER_OF(type, member_batch) ((type *)((char *)(member_batch)-offsetof(type, batch)))

static void open_owned_batch(sc_engine *engine, sc_job_class job_class, pool_batch *batch) {
    /* A frame worker that a background thread started would keep that thread's low priority. */
    batch->job_class = job_class == SC_JOB_BACKGROUND ? SC_JOB_BACKGROUND : pool_thread_class();
    batch->pool = pool_of(engine);
    batch->engine = engine;
}

static void close_owned_batch(pool_batch *batch) {
    pool_finish_batch(batch);
    pool_close_batch(batch);
}

/* ---- Task groups ---- */

static uint32_t block_size(int block) {
    return 1u << (FIRST_BLOCK_BITS + block);
}

static int block_of(uint32_t item) {
    return 31 - FIRST_BLOCK_BITS - __builtin_clz(item + block_size(0));
}

static task *task_at(const sc_task_group *group, uint32_t item) {
    int block = block_of(item);
    return &group->blocks[block][item + block_size(0) - block_size(block)];
}

static void run_task(pool_batch *batch, uint32_t item) {
    const task *claimed = task_at(OWNER_OF(sc_task_group, batch), item);
    claimed->run(claimed->user);
}

static void free_group(void *object) {
    sc_task_group *group = object;
    for (int block = 0; block < BLOCK_COUNT; block++)
        free(group->blocks[block]);
    object_free(group);
}

static const object_type group_type = {.destroy = free_group};

/* A task that waited for its own group would wait for ever. */
static bool may_use(const sc_task_group *group) {
    return object_is(group, &group_type) && !pool_is_inside(&group->batch);
}

sc_task_group *sc_create_task_group(sc_engine *engine, sc_job_class job_class, sc_error *error) {
    if (engine && !require_engine(engine, error))
        return NULL;
    sc_task_group *group = object_create(engine, &group_type, sizeof *group, error);
    if (!group)
        return NULL;
    group->batch.run = run_task;
    open_owned_batch(engine, job_class, &group->batch);
    return group;
}

/* The place for the next task, or NULL if there is no room. */
static task *next_task(sc_task_group *group) {
    uint32_t item = atomic_load_explicit(&group->batch.offered, memory_order_relaxed);
    /* A group that is never waited for starts again here, and so does not grow for ever. */
    if (item > 0 && item % POLL_INTERVAL == 0 && pool_poll_batch(&group->batch))
        return task_at(group, 0);
    int block = block_of(item);
    if (block < BLOCK_COUNT && group->blocks[block])
        return task_at(group, item);
    if (block > 0 && pool_poll_batch(&group->batch))
        return task_at(group, 0);
    if (block == BLOCK_COUNT)
        return NULL;
    group->blocks[block] = malloc(block_size(block) * sizeof(task));
    return group->blocks[block];
}

static bool add_task(sc_task_group *group, task added) {
    if (atomic_exchange_explicit(&group->is_adding, true, memory_order_acquire))
        return false;
    task *place = next_task(group);
    if (place) {
        prefetch_to_write(place, 8 * CACHE_LINE_BYTES); /* a helper's core may hold those places */
        *place = added;
        pool_offer_items(&group->batch, 1);
    }
    atomic_store_explicit(&group->is_adding, false, memory_order_release);
    return place != NULL;
}

void sc_run_task(sc_task_group *group, void (*run)(void *user), void *user) {
    if (run && !(may_use(group) && add_task(group, (task){.run = run, .user = user})))
        run(user);
}

bool sc_tasks_done(sc_task_group *group) {
    return !object_is(group, &group_type) || (may_use(group) && pool_poll_batch(&group->batch));
}

void sc_wait_for_tasks(sc_task_group *group) {
    if (may_use(group))
        pool_finish_batch(&group->batch);
}

void sc_destroy_task_group(sc_task_group *group) {
    if (!may_use(group))
        return;
    close_owned_batch(&group->batch);
    object_destroy(&group->header);
}

/* ---- Futures ---- */

static const object_type future_type = {.destroy = object_free};

static void compute_future(pool_batch *batch, uint32_t item) {
    (void)item;
    sc_future *future = OWNER_OF(sc_future, batch);
    future->result = future->compute(future->user);
}

sc_future *sc_start_future(sc_engine *engine, sc_job_class job_class, void *(*compute)(void *user),
                           void *user, sc_error *error) {
    if (!compute) {
        fail_invalid(error, "sc_start_future needs a function to run");
        return NULL;
    }
    if (engine && !require_engine(engine, error))
        return NULL;
    sc_future *future = object_create(engine, &future_type, sizeof *future, error);
    if (!future)
        return NULL;
    future->compute = compute;
    future->user = user;
    future->batch.run = compute_future;
    open_owned_batch(engine, job_class, &future->batch);
    pool_offer_items(&future->batch, 1);
    return future;
}

bool sc_future_ready(sc_future *future) {
    return !object_is(future, &future_type) ||
           (!pool_is_inside(&future->batch) && pool_poll_batch(&future->batch));
}

void *sc_finish_future(sc_future *future) {
    if (!object_is(future, &future_type) || pool_is_inside(&future->batch))
        return NULL;
    close_owned_batch(&future->batch);
    void *result = future->result;
    object_destroy(&future->header);
    return result;
}
