/* What the engine and oneTBB are both asked to do, on two threads. */
#ifndef BENCH_SIM_TASKS_H
#define BENCH_SIM_TASKS_H

#include <stdio.h>

#include "tools/bench/timing.h"

enum { TASKS_IN_A_RUN = 10000 };

static inline double nanoseconds_for_each(bool (*run_tasks)(void *context), void *context) {
    return bench_time(run_tasks, context, 0.25).best_ms * 1e6 / TASKS_IN_A_RUN;
}

static inline void report_tasks(bool (*run_group)(void *), bool (*run_loop)(void *),
                                void *context) {
    double task = nanoseconds_for_each(run_group, context);
    double chunk = nanoseconds_for_each(run_loop, context);
    printf("{\"task_ns\": %.2f, \"chunk_ns\": %.2f}\n", task, chunk);
}

#endif
