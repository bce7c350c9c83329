/* The spread of a duration over a whole run, in constant memory. A zeroed one is empty. */
#ifndef ENGINE_BASE_HISTOGRAM_H
#define ENGINE_BASE_HISTOGRAM_H

#include <stdint.h>

/* Sixteen buckets to each doubling, from a microsecond to over a minute. */
enum { HISTOGRAM_STEP_BITS = 4, HISTOGRAM_BUCKETS = 24 << HISTOGRAM_STEP_BITS };

typedef struct duration_total {
    uint64_t count;
    int64_t sum; /* nanoseconds */
} duration_total;

typedef struct histogram {
    duration_total total;
    int64_t longest;
    uint32_t buckets[HISTOGRAM_BUCKETS];
} histogram;

void histogram_add(histogram *durations, int64_t nanoseconds);

/* The duration that `share` (0 to 1) of all do not exceed, to within 4% or a microsecond. */
int64_t histogram_quantile(const histogram *durations, double share);

#endif
