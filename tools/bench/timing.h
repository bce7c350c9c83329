/* Times something again and again. On a shared machine only the best run says much. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdbool.h>

typedef struct timing {
    double best_ms, median_ms;
    int runs;
} timing;

/* Warms up, then runs for `seconds`, but at least three times. It stops if `run` gives false. */
timing bench_time(bool (*run)(void *context), void *context, double seconds);

#endif
