/* Turning the inputs that have arrived, and guesses at the rest, into ticks to simulate. */
#include <string.h>

#include "engine/base/util.h"
#include "engine/match/net/link.h"

enum { GUESSING_MILLISECONDS = 300, FEWEST_GUESSES = 4, UNPACED_GUESSES = 8 };

/* Any further ahead, corrections would be too large to pass for smooth play. */
static uint32_t most_guesses(const net_peer *peer) {
    if (peer->config.unpaced)
        return UNPACED_GUESSES;
    int ticks = (int)((uint64_t)peer->config.identity.tick_rate * GUESSING_MILLISECONDS / 1000);
    return (uint32_t)clamp_int(ticks, FEWEST_GUESSES, MATCH_MAX_GUESSES);
}

static float greatest_lead(const net_peer *peer) {
    float lead = 0;
    for (const net_link *link = peer->links; link < peer->links + SC_MAX_MATCH_PLAYERS; link++)
        if (link->state == LINK_PLAYING && link->clock.lead > lead)
            lead = link->clock.lead;
    return lead;
}

static bool may_tick(net_peer *peer) {
    uint32_t limit = peer->config.terms.tick_limit;
    if (limit && peer->tick == limit)
        return false;
    if (peer->tick >= peer->complete_ticks + most_guesses(peer)) {
        /* Unpaced, the same turn is tried again at every packet. */
        peer->counters.stalls += !peer->config.unpaced || peer->stalled_at != peer->tick;
        peer->stalled_at = peer->tick;
        return false;
    }
    if (!peer->config.unpaced && pacer_leaves_out(&peer->pace, peer->tick, greatest_lead(peer))) {
        peer->counters.pauses++;
        return false;
    }
    return true;
}

/* For how many ticks the others' inputs may be used. Unpaced, they count a fixed time late however
 * early they come, so that a bot is shown the same states in every run. */
static uint32_t horizon_of(const net_peer *peer) {
    if (!peer->config.unpaced || peer->tick == peer->config.terms.tick_limit)
        return UINT32_MAX;
    return peer->tick > UNPACED_GUESSES ? peer->tick - UNPACED_GUESSES : 0;
}

/* The guess is that a player goes on doing the same. */
static void fill_row(const net_peer *peer, uint32_t tick, uint32_t horizon, match_row *row) {
    size_t input_size = peer->config.identity.input_size;
    *row = (match_row){0};
    for (int player = 0; player < peer->config.terms.start.players; player++) {
        const input_stream *stream = &peer->streams[player];
        bool sees_all = player == peer->player || stream->count < horizon;
        uint32_t known = sees_all ? stream->count : horizon;
        if (tick >= known && stream->parting && sees_all)
            continue;
        row->present |= 1U << player;
        uint32_t latest = tick < known ? tick : known - 1;
        if (known > 0)
            memcpy(row->inputs + player * input_size, stream->inputs[latest % NET_KEPT_INPUTS],
                   input_size);
    }
}

/* After the host has said goodbye, the inputs that it delivered may yet finish the match. */
static bool has_run_dry(const net_peer *peer) {
    if (peer->config.is_host || link_is_open(&peer->links[NET_HOST]))
        return false;
    for (int player = 0; player < peer->config.terms.start.players; player++) {
        const input_stream *stream = &peer->streams[player];
        if (player != peer->player && !stream->parting && stream->count == peer->confirmed_tick)
            return true;
    }
    return false;
}

void net_take_turn(net_peer *peer, const void *input, int64_t now, net_turn *turn) {
    turn->confirmed = turn->guessed = 0;
    turn->ticked = false;
    if (has_run_dry(peer))
        net_fail_for_host_leaving(peer, now);
    if (peer->leaving)
        return;

    turn->ticked = may_tick(peer);
    if (turn->ticked) {
        input_stream *own = &peer->streams[peer->player];
        if (own->count == peer->complete_ticks) /* until now, nobody has kept this player waiting */
            peer->last_progress = now;
        memcpy(own->inputs[own->count++ % NET_KEPT_INPUTS], input,
               peer->config.identity.input_size);
        peer->tick++;
        exchange_spread(peer, peer->player, now);
    }

    uint32_t horizon = horizon_of(peer);
    for (uint32_t tick = peer->confirmed_tick; tick < peer->tick; tick++) {
        fill_row(peer, tick, horizon, &turn->rows[tick - peer->confirmed_tick]);
        bool is_confirmed = tick < peer->complete_ticks && tick < horizon;
        turn->confirmed += is_confirmed;
        turn->guessed += !is_confirmed;
    }
    peer->confirmed_tick += (uint32_t)turn->confirmed;
}
