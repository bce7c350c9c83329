#include "tools/bench/timing.h"

#include <stdlib.h>

#include "kernel_if/base/clock.h"

enum { FEWEST_RUNS = 3, MOST_RUNS = 8192 };

static int compare(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

timing bench_time(bool (*run)(void *context), void *context, double seconds) {
    double milliseconds[MOST_RUNS] = {0};
    int runs = 0;
    bool goes_on = run(context);
    int64_t end = kif_now() + (int64_t)(seconds * KIF_SECOND);
    while (goes_on && runs < MOST_RUNS && (runs < FEWEST_RUNS || kif_now() < end)) {
        int64_t start = kif_now();
        goes_on = run(context);
        milliseconds[runs] = (double)(kif_now() - start) / KIF_MILLISECOND;
        runs += goes_on;
    }
    qsort(milliseconds, runs, sizeof *milliseconds, compare);
    return (timing){milliseconds[0], milliseconds[runs / 2], runs};
}
