/* Judges a run of page flips that were asked for as fast as the display takes them. */
#ifndef PROBE_SELFTEST_PACING_H
#define PROBE_SELFTEST_PACING_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_FLIPS = 4096 };

typedef struct pacing {
    double refresh_hz; /* as measured */
    int refreshes, missed;
    bool is_never_steady; /* no second of it was nearly free of misses */
} pacing;

/* `times` are when each flip was seen, in nanoseconds: at least two. */
pacing pacing_judge(const int64_t *times, int count, double nominal_hz);

#endif
