#include "engine/core/game_clock.h"

#include <math.h>

#include "kernel_if/base/clock.h"

#define CENTURY_SECONDS 3.2e9

int64_t game_clock_now(const game_clock *clock) {
    if (clock->is_virtual)
        return clock->frames_passed * KIF_SECOND / clock->tick_rate + clock->time_slept;
    return clock->offset +
           (clock->runs_while_away ? kif_now() : pipeline_connected_time(clock->pipe));
}

void game_clock_run_while_away(game_clock *clock, bool runs) {
    int64_t before = game_clock_now(clock);
    clock->runs_while_away = runs;
    clock->offset += before - game_clock_now(clock);
}

void game_clock_pass_frame(game_clock *clock) {
    if (!clock->has_slept)
        clock->frames_passed++;
    clock->has_slept = false;
}

void game_clock_pass_sleep(game_clock *clock, int64_t duration) {
    if (clock->time_slept < seconds_to_duration(CENTURY_SECONDS))
        clock->time_slept += duration;
    clock->has_slept = true;
}

int64_t seconds_to_duration(double seconds) {
    return seconds > 0 ? llround(fmin(seconds, CENTURY_SECONDS) * KIF_SECOND) : 0;
}
