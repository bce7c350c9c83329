#include "engine/base/histogram.h"

enum { STEPS = 1 << HISTOGRAM_STEP_BITS, UNIT = 1000 };

static int bucket_of(int64_t nanoseconds) {
    int64_t units = nanoseconds / UNIT;
    int doublings = 0;
    for (; units >= 2 * STEPS; units /= 2)
        doublings++;
    int bucket = doublings * STEPS + (int)units;
    return bucket < HISTOGRAM_BUCKETS ? bucket : HISTOGRAM_BUCKETS - 1;
}

static int64_t middle_of(int bucket) {
    int doublings = bucket < STEPS ? 0 : bucket / STEPS - 1;
    return (int64_t)((bucket - doublings * STEPS) * UNIT + UNIT / 2) << doublings;
}

void histogram_add(histogram *durations, int64_t nanoseconds) {
    if (nanoseconds < 0)
        nanoseconds = 0;
    durations->total.count++;
    durations->total.sum += nanoseconds;
    if (nanoseconds > durations->longest)
        durations->longest = nanoseconds;
    durations->buckets[bucket_of(nanoseconds)]++;
}

int64_t histogram_quantile(const histogram *durations, double share) {
    uint64_t seen = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS - 1; bucket++) {
        seen += durations->buckets[bucket];
        if (seen > 0 && (double)seen >= share * (double)durations->total.count)
            return middle_of(bucket) < durations->longest ? middle_of(bucket) : durations->longest;
    }
    return durations->longest;
}
