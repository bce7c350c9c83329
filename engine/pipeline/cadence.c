#include "engine/pipeline/cadence.h"

#include <math.h>

#include "kernel_if/base/clock.h"

void cadence_set_rate(cadence *beat, double nominal_hz) {
    if (nominal_hz != beat->nominal_hz)
        beat->steady_time = beat->steady_refreshes = 0;
    beat->nominal_hz = nominal_hz;
}

/* A late wake-up lengthens one interval and shortens the next, so their sum stays true. */
void cadence_note_frame(cadence *beat, int64_t now, int64_t interval) {
    int64_t refreshes = llround((double)interval * beat->nominal_hz / KIF_SECOND);
    beat->frames_shown++;
    beat->shown_at = now;
    if (refreshes > 1)
        beat->frames_missed += (uint64_t)refreshes - 1;
    if (refreshes == 1) {
        beat->steady_time += interval;
        beat->steady_refreshes++;
    }
}

double cadence_measured_hz(const cadence *beat) {
    return beat->steady_time < KIF_SECOND
               ? beat->nominal_hz
               : (double)beat->steady_refreshes * KIF_SECOND / (double)beat->steady_time;
}
