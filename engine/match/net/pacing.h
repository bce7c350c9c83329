/* Keeps the peers' clocks in step. A peer that runs ahead does all the guessing and rolling back,
 * and in the end stalls; so it leaves out a tick now and then until the other has caught up. */
#ifndef ENGINE_MATCH_NET_PACING_H
#define ENGINE_MATCH_NET_PACING_H

#include "engine/match/net/packet.h"

/* What the packets of one peer say about time. Zeroed, it knows nothing. */
typedef struct peer_clock {
    uint32_t stamp; /* the latest from the peer, in its microseconds; 0 is none */
    int64_t stamp_arrived;
    bool measured;
    float round_trip; /* in nanoseconds, smoothed */
    float lead;       /* the ticks by which we are ahead of it, smoothed */
} peer_clock;

typedef struct pacer {
    uint32_t next_tick; /* at which to leave one out, or to look again */
    int to_leave_out;
} pacer;

/* Each packet has a stamp, and echoes the peer's last one plus the time that it was held here. */
void peer_clock_stamp(const peer_clock *clock, net_inputs *outgoing, int64_t now);
void peer_clock_observe(peer_clock *clock, const net_inputs *incoming, uint32_t own_tick,
                        int64_t tick_period, int64_t now);

/* Asked before each tick, with the greatest lead over any peer. */
bool pacer_leaves_out(pacer *pace, uint32_t tick, float lead);

#endif
