/* When sc_next_tick's ticks are due. Times are seconds on the game's clock, which the caller reads.
 * A batch is the ticks that were due when it was first asked. */
#ifndef ENGINE_CORE_TICKER_H
#define ENGINE_CORE_TICKER_H

#include <stdbool.h>

typedef struct ticker {
    double next_at, batch_time;
    int begun_in_batch;
    bool has_idled; /* in sc_wait, since the last batch began */
    float fraction;
} ticker;

/* `tick` and `refresh` are periods. Unless `refresh` is 0, `now` is the time of a vblank, and the
 * ticks keep step with those if the rates allow it. */
void ticker_begin_batch(ticker *ticks, double now, double tick, double refresh);

/* Takes the batch's next tick, if it has one and `may_tick`. */
bool ticker_take(ticker *ticks, double tick, bool may_tick);

#endif
