/* A flip that is seen late is followed by one that is seen early, so misses are counted from the
 * time that a whole stretch takes, and never from one interval. */
#include "tools/probe/selftest/pacing.h"

#include <math.h>
#include <stdlib.h>

#include "kernel_if/base/clock.h"

#define PLAUSIBLE_RATE_ERROR 0.15 /* panels' clocks are often not what their modes say */
#define STEADY_MISS_SHARE 0.02

static int compare(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/* The mean of the intervals that are near the median. */
static double usual_interval(const int64_t *times, int count) {
    int64_t intervals[MAX_FLIPS];
    for (int i = 1; i < count; i++)
        intervals[i - 1] = times[i] - times[i - 1];
    qsort(intervals, (size_t)count - 1, sizeof *intervals, compare);
    int64_t median = intervals[(count - 1) / 2];
    double sum = 0, taken = 0;
    for (int i = 0; i < count - 1; i++) {
        if (llabs(intervals[i] - median) <= median / 3) {
            sum += (double)intervals[i];
            taken++;
        }
    }
    return sum / taken;
}

static int misses_between(const int64_t *times, int first, int last, double period) {
    long missed = lround((double)(times[last] - times[first]) / period) - (last - first);
    return missed > 0 ? (int)missed : 0;
}

pacing pacing_judge(const int64_t *times, int count, double nominal_hz) {
    pacing result = {.refresh_hz = KIF_SECOND / usual_interval(times, count),
                     .is_never_steady = true};
    bool is_plausible = result.refresh_hz > nominal_hz * (1 - PLAUSIBLE_RATE_ERROR);
    double period = KIF_SECOND / (is_plausible ? result.refresh_hz : nominal_hz);
    result.missed = misses_between(times, 0, count - 1, period);
    result.refreshes = count - 1 + result.missed;

    for (int first = 0, last = 1; last < count; last++) {
        if (times[last] - times[first] < KIF_SECOND)
            continue;
        int missed = misses_between(times, first, last, period);
        result.is_never_steady &= missed > STEADY_MISS_SHARE * (last - first);
        first = last;
    }
    return result;
}
