/* Running a game's work on every core: parallel loops, task groups and futures.
 *
 * Jobs run on the renderers, on workers that start on demand, and on the thread that waits for
 * them. Any thread, a job included, may make these calls. With a NULL engine, or with
 * --renderers 0 and no --workers, every job runs at once on the caller.
 *
 * sc_close, and exit() on the thread that opened the engine, wait up to 10 seconds for the tasks
 * and futures that are left. If that is not enough they say so, and the exit status is 1. */
#ifndef SCANOUT_JOBS_H
#define SCANOUT_JOBS_H

#include <scanout/base.h>

/* ---- Parallel loops ---- */

/* The items from `begin` up to, but not including, `end`. Chunk `index` begins at index * grain,
 * however many threads there are. */
typedef struct sc_chunk {
    int index, begin, end;
} sc_chunk;

/* Cuts `count` items into chunks of `grain` (default 64), runs each chunk once, and returns when
 * all are done. A chunk should write only to its own items, and take 10 microseconds or more. */
SC_API void sc_parallel_for(sc_engine *engine, int count, int grain,
                            void (*run)(void *user, sc_chunk chunk), void *user);

/* A loop whose chunks each give a result, such as a sum or a list. */
typedef struct sc_reduction {
    int count, grain;
    size_t result_bytes;
    /* Runs in parallel, and fills a zeroed result. */
    void (*run)(void *user, sc_chunk chunk, void *result);
    /* Then runs on the caller, for each result in the order of the chunks. */
    void (*merge)(void *user, const void *result);
    void *user;
    SC_RESERVED(4);
} sc_reduction;

/* Fails, having run nothing, if there is no memory for the results. */
SC_API bool sc_parallel_reduce(sc_engine *engine, const sc_reduction *reduction, sc_error *error);

/* ---- Task groups ---- */

/* The loops, groups and futures that a background job starts are background work too. */
typedef enum sc_job_class {
    SC_JOB_FRAME,     /* needed for this tick or frame: physics, animation, graphics */
    SC_JOB_BACKGROUND /* may take many frames: has low-priority threads, and never a renderer */
} sc_job_class;

/* Tasks that run side by side. One thread at a time uses a group. Inside one of the group's own
 * tasks, sc_run_task runs the new one at once, and waiting and destroying do nothing. */
typedef struct sc_task_group sc_task_group;

/* The group starts empty, and can be kept for the whole game. */
SC_API sc_task_group *sc_create_task_group(sc_engine *engine, sc_job_class job_class,
                                           sc_error *error);

/* Starts run(user), and returns without waiting. Given a NULL group, it runs the task itself. */
SC_API void sc_run_task(sc_task_group *group, void (*run)(void *user), void *user);

/* True if every task has ended. It never waits. */
SC_API bool sc_tasks_done(sc_task_group *group);

/* Helps with the group's tasks until all have ended. The group can then be used again. */
SC_API void sc_wait_for_tasks(sc_task_group *group);

/* Waits likewise, and frees the group. */
SC_API void sc_destroy_task_group(sc_task_group *group);

/* ---- Futures ---- */

/* One task, and the pointer that it will return. */
typedef struct sc_future sc_future;

/* Starts compute(user), and returns without waiting. End every future with sc_finish_future. */
SC_API sc_future *sc_start_future(sc_engine *engine, sc_job_class job_class,
                                  void *(*compute)(void *user), void *user, sc_error *error);

/* True if sc_finish_future would not wait. A NULL future is ready, and its result is NULL. */
SC_API bool sc_future_ready(sc_future *future);

/* Waits for the result, or computes it if no thread has begun to, and frees the future. */
SC_API void *sc_finish_future(sc_future *future);

#endif
