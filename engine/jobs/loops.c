/* Parallel loops: a batch on the caller's stack, with one item for each chunk. */
#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/jobs/pool.h"

enum { DEFAULT_GRAIN = 64 };

typedef struct loop {
    pool_batch batch;
    int count, grain;
    void (*run)(void *user, sc_chunk chunk);
    void *user;
} loop;

static int grain_or_default(int grain) {
    return grain > 0 ? grain : DEFAULT_GRAIN;
}

static int count_chunks(int count, int grain) {
    return count > 0 ? (count - 1) / grain_or_default(grain) + 1 : 0;
}

static void run_chunk(pool_batch *batch, uint32_t item) {
    const loop *whole = (const loop *)batch;
    int begin = (int)item * whole->grain;
    int end = begin + min_int(whole->grain, whole->count - begin);
    whole->run(whole->user, (sc_chunk){.index = (int)item, .begin = begin, .end = end});
}

void sc_parallel_for(sc_engine *engine, int count, int grain,
                     void (*run)(void *user, sc_chunk chunk), void *user) {
    int chunks = count_chunks(count, grain);
    if (chunks == 0 || !run)
        return;
    loop whole = {
        .batch = {.run = run_chunk,
                  .job_class = pool_thread_class(),
                  .pool = chunks > 1 ? pool_of(engine) : NULL,
                  .engine = engine_is_open(engine) ? engine : NULL},
        .count = count,
        .grain = grain_or_default(grain),
        .run = run,
        .user = user,
    };
    pool_share_items(&whole.batch, chunks);
    pool_finish_batch(&whole.batch);
    pool_close_batch(&whole.batch);
}

typedef struct reducing {
    const sc_reduction *reduction;
    char *results;
    size_t stride;
} reducing;

static void run_reducing_chunk(void *user, sc_chunk chunk) {
    const reducing *work = user;
    work->reduction->run(work->reduction->user, chunk, work->results + chunk.index * work->stride);
}

bool sc_parallel_reduce(sc_engine *engine, const sc_reduction *reduction, sc_error *error) {
    if (engine && !require_engine(engine, error))
        return false;
    if (!reduction || !reduction->run || !reduction->merge)
        return fail_invalid(error, "sc_parallel_reduce needs both `run` and `merge`");
    int chunks = count_chunks(reduction->count, reduction->grain);
    if (chunks == 0)
        return true;
    if (reduction->result_bytes > SIZE_MAX / 2)
        return fail_no_memory(error);

    /* A spare line between results keeps two threads from writing to the same one. */
    size_t stride = (reduction->result_bytes / CACHE_LINE_BYTES + 2) * CACHE_LINE_BYTES;
    reducing work = {.reduction = reduction, .results = calloc(chunks, stride), .stride = stride};
    if (!work.results)
        return fail_no_memory(error);
    sc_parallel_for(engine, reduction->count, reduction->grain, run_reducing_chunk, &work);
    engine_begin_callback(engine);
    for (int i = 0; i < chunks; i++)
        reduction->merge(reduction->user, work.results + i * stride);
    engine_end_callback(engine);
    free(work.results);
    return true;
}
