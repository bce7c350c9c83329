#include "engine/match/net/pacing.h"

#include "engine/base/util.h"

enum {
    MICROSECOND = 1000,
    LONGEST_ROUND_TRIP = 10000000, /* in microseconds; anything more is a lie */
    SMOOTHING = 16,                /* packets */
    TICKS_BETWEEN_PAUSES = 4,
    TICKS_TO_SETTLE = 60, /* until the smoothed lead shows the effect of a pause */
};

static uint32_t microseconds(int64_t nanoseconds) {
    return (uint32_t)(nanoseconds / MICROSECOND);
}

void peer_clock_stamp(const peer_clock *clock, net_inputs *outgoing, int64_t now) {
    outgoing->stamp = microseconds(now);
    outgoing->echo = clock->stamp ? clock->stamp + microseconds(now - clock->stamp_arrived) : 0;
}

void peer_clock_observe(peer_clock *clock, const net_inputs *incoming, uint32_t own_tick,
                        int64_t tick_period, int64_t now) {
    clock->stamp = incoming->stamp;
    clock->stamp_arrived = now;
    uint32_t elapsed = microseconds(now) - incoming->echo;
    if (!incoming->echo || elapsed > LONGEST_ROUND_TRIP)
        return;

    float weight = clock->measured ? 1.F / SMOOTHING : 1;
    clock->measured = true;
    clock->round_trip += weight * ((float)elapsed * MICROSECOND - clock->round_trip);
    float ticks_in_flight = clock->round_trip / 2 / (float)tick_period;
    float lead = (float)((int64_t)own_tick - incoming->tick) - ticks_in_flight;
    clock->lead += weight * (lead - clock->lead);
}

bool pacer_leaves_out(pacer *pace, uint32_t tick, float lead) {
    if (tick < TICKS_TO_SETTLE || tick < pace->next_tick)
        return false;
    if (pace->to_leave_out == 0)
        pace->to_leave_out = (int)clamp_float(lead, 0, MATCH_MAX_GUESSES);
    if (pace->to_leave_out == 0)
        return false;
    pace->to_leave_out--;
    pace->next_tick = tick + (pace->to_leave_out ? TICKS_BETWEEN_PAUSES : TICKS_TO_SETTLE);
    return true;
}
