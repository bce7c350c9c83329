/* The game's clock, in nanoseconds: real time less the time spent away, or virtual time. */
#ifndef ENGINE_SCREEN_GAME_CLOCK_H
#define ENGINE_SCREEN_GAME_CLOCK_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Zero but for the first three fields, it stands at 0. */
typedef struct game_clock {
    const atomic_bool *is_quitting; /* then it runs, or a game that watches it would hang */
    int frame_rate;                 /* in virtual time */
    bool is_virtual;

    /* Real time. */
    pthread_mutex_t lock;
    bool has_screen, runs;
    int reasons_to_run; /* while away; only the controller changes this */
    int64_t time, read_at;

    /* Virtual time, which is the controller's. */
    int64_t frames_passed, time_slept; /* apart, so that rounding never adds up */
    bool has_slept;                    /* since the last frame */
} game_clock;

int64_t game_clock_now(game_clock *clock);

void game_clock_set_screen(game_clock *clock, bool has_screen);
/* Each `true` lasts until a `false` of its own. */
void game_clock_run_while_away(game_clock *clock, bool runs);

/* For the frames that are still to pass. */
void game_clock_set_frame_rate(game_clock *clock, int frame_rate);

/* These two move virtual time. */
void game_clock_pass_frame(game_clock *clock);
void game_clock_pass_sleep(game_clock *clock, int64_t duration);

/* NaN and negative numbers give 0, and huge ones a century. */
int64_t seconds_to_duration(double seconds);

#endif
