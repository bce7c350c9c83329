/* Counts refreshes from the times at which frames come on screen, and so measures their rate. */
#ifndef ENGINE_PIPELINE_CADENCE_H
#define ENGINE_PIPELINE_CADENCE_H

#include <stdint.h>

typedef struct cadence {
    uint64_t frames_shown, frames_missed;
    int64_t shown_at;
    double nominal_hz;
    int64_t steady_time, steady_refreshes; /* between frames on refreshes in a row */
} cadence;

/* For each new connection. What was measured holds for as long as the rate is the same. */
void cadence_set_rate(cadence *beat, double nominal_hz);

/* `interval` is the time since the frame before, or 0 if the game has rested since. */
void cadence_note_frame(cadence *beat, int64_t now, int64_t interval);

double cadence_measured_hz(const cadence *beat);

#endif
