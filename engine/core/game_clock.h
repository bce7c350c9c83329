/* The game's clock, in nanoseconds: real time less the time spent away, or virtual time. */
#ifndef ENGINE_CORE_GAME_CLOCK_H
#define ENGINE_CORE_GAME_CLOCK_H

#include "engine/pipeline/pipeline.h"

typedef struct game_clock {
    pipeline *pipe;
    int tick_rate;

    bool runs_while_away;
    int64_t offset; /* keeps the time from jumping when that is switched */

    bool is_virtual;
    int64_t frames_passed, time_slept; /* apart, so that rounding never adds up */
    bool has_slept;                    /* since the last frame */
} game_clock;

int64_t game_clock_now(const game_clock *clock);
void game_clock_run_while_away(game_clock *clock, bool runs);

/* These two move virtual time. */
void game_clock_pass_frame(game_clock *clock);
void game_clock_pass_sleep(game_clock *clock, int64_t duration);

/* NaN and negative numbers give 0, and huge ones a century. */
int64_t seconds_to_duration(double seconds);

#endif
