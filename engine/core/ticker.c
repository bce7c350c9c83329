#include "engine/core/ticker.h"

#include <math.h>

#include "engine/base/util.h"

/* After a longer stall the game loses the time, instead of freezing to make it up. */
#define MOST_CATCH_UP_SECONDS 0.2

/* Ticks keep step with a display whose rate is this close: 60 a second with 59.94 Hz. */
#define STEP_TOLERANCE 0.005

/* Moves the ticks onto the display's beat, if one rate is a multiple of the other, so that none
 * slips from one frame into the next. A tick's time then ends just at `now`, and the frame shows
 * all that it did, at a fraction of 1. */
static void keep_step(ticker *ticks, double now, double tick, double refresh) {
    const double not_yet = 1e-7;
    double ratio = fmax(tick, refresh) / fmin(tick, refresh);
    if (fabs(ratio / round(ratio) - 1) > STEP_TOLERANCE)
        return;
    double step = tick > refresh ? tick / round(ratio) : tick;
    double ahead = ticks->has_idled ? -tick : round((ticks->next_at - now) / step) * step;
    ticks->next_at = now + ahead + not_yet;
}

void ticker_begin_batch(ticker *ticks, double now, double tick, double refresh) {
    /* A game that idles wakes to one tick: at once, and with the input that woke it. */
    if (ticks->has_idled)
        ticks->next_at = now;
    if (ticks->next_at < now - MOST_CATCH_UP_SECONDS)
        ticks->next_at = now - MOST_CATCH_UP_SECONDS;
    if (refresh > 0)
        keep_step(ticks, now, tick, refresh);
    ticks->has_idled = false;
    ticks->batch_time = now;
}

bool ticker_take(ticker *ticks, double tick, bool may_tick) {
    bool is_due = may_tick && ticks->next_at <= ticks->batch_time;
    if (is_due)
        ticks->next_at += tick;
    ticks->fraction = clamp_float((float)(1 - (ticks->next_at - ticks->batch_time) / tick), 0, 1);
    return is_due;
}
