#include "engine/screen/game_clock.h"

#include <math.h>

#include "kernel_if/base/clock.h"

#define CENTURY_SECONDS 3.2e9

/* With the lock held. */
static void catch_up(game_clock *clock) {
    int64_t now = kif_now();
    if (clock->runs)
        clock->time += now - clock->read_at;
    clock->read_at = now;
    clock->runs = clock->has_screen || clock->reasons_to_run > 0 || *clock->is_quitting;
}

int64_t game_clock_now(game_clock *clock) {
    if (clock->is_virtual)
        return clock->frames_passed * KIF_SECOND / clock->frame_rate + clock->time_slept;
    pthread_mutex_lock(&clock->lock);
    catch_up(clock);
    int64_t time = clock->time;
    pthread_mutex_unlock(&clock->lock);
    return time;
}

void game_clock_set_screen(game_clock *clock, bool has_screen) {
    pthread_mutex_lock(&clock->lock);
    clock->has_screen = has_screen;
    catch_up(clock);
    pthread_mutex_unlock(&clock->lock);
}

void game_clock_run_while_away(game_clock *clock, bool runs) {
    pthread_mutex_lock(&clock->lock);
    clock->reasons_to_run += runs ? 1 : -1;
    catch_up(clock);
    pthread_mutex_unlock(&clock->lock);
}

void game_clock_set_frame_rate(game_clock *clock, int frame_rate) {
    clock->time_slept += clock->frames_passed * KIF_SECOND / clock->frame_rate;
    clock->frames_passed = 0;
    clock->frame_rate = frame_rate;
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
