/* The flow of inputs. Every packet repeats all that its receiver has not acknowledged, so a loss
 * costs the time until the next packet, not a round trip. */
#include <string.h>

#include "engine/base/util.h"
#include "engine/match/net/link.h"

_Static_assert(NET_KEPT_INPUTS > 2 * NET_MAX_LEAD, "no input that is still needed is overwritten");

static int players_of(const net_peer *peer) {
    return peer->config.terms.start.players;
}

/* Whether this player's inputs go out over the link to `other`, as opposed to coming in. */
static bool goes_out(const net_peer *peer, int other, int player) {
    return peer->config.is_host ? player != other : player == peer->player;
}

void exchange_begin(net_peer *peer, int64_t now) {
    /* Everyone's input is zero until the delay has passed. */
    uint32_t delay = peer->config.terms.input_delay;
    for (int player = 0; player < players_of(peer); player++) {
        peer->streams[player].count = delay;
        for (int other = 0; other < players_of(peer); other++)
            peer->links[other].acknowledged[player] = delay;
    }
    peer->complete_ticks = delay;
    peer->last_progress = now;
    peer->agreed = true;
}

/* ---- Sending ---- */

/* The oldest come first, if there are more than `most`. */
static net_run unacknowledged_run(const input_stream *stream, uint32_t acknowledged, uint32_t most,
                                  size_t input_size, uint8_t *buffer) {
    net_run run = {.first = acknowledged, .count = stream->count - acknowledged, .inputs = buffer};
    if (run.count > most)
        run.count = most;
    else
        run.parting = stream->parting;
    for (uint32_t i = 0; i < run.count; i++)
        memcpy(buffer + i * input_size, stream->inputs[(run.first + i) % NET_KEPT_INPUTS],
               input_size);
    return run;
}

void exchange_send(net_peer *peer, int other, int64_t now) {
    net_link *link = &peer->links[other];
    uint32_t input_size = peer->config.identity.input_size;
    net_packet packet = {.type = PACKET_INPUTS,
                         .inputs = {.sequence = ++link->sent_sequence,
                                    .tick = peer->tick,
                                    .checkpoint = peer->latest_checkpoint,
                                    .input_size = input_size,
                                    .players = players_of(peer)}};
    peer_clock_stamp(&link->clock, &packet.inputs, now);

    int outgoing = peer->config.is_host ? players_of(peer) - 1 : 1;
    uint32_t most = (uint32_t)min_int(NET_INPUT_BUDGET / outgoing / (int)input_size, UINT8_MAX);
    uint8_t buffer[NET_INPUT_BUDGET];
    size_t used = 0;
    for (int player = 0; player < players_of(peer); player++) {
        const input_stream *stream = &peer->streams[player];
        net_run *run = &packet.inputs.runs[player];
        if (goes_out(peer, other, player))
            *run = unacknowledged_run(stream, link->acknowledged[player], most, input_size,
                                      buffer + used);
        else
            *run = (net_run){.first = stream->count, .parting = stream->parting};
        used += run->count * input_size;
    }
    link_send(peer, other, &packet);
    /* Each tick sends one anyway; the timer is for when ticks have stopped. */
    link->next_send = now + net_tick_period(peer) * 5 / 4;
}

void exchange_spread(net_peer *peer, int source, int64_t now) {
    uint32_t complete = UINT32_MAX;
    for (int player = 0; player < players_of(peer); player++)
        if (!peer->streams[player].parting && peer->streams[player].count < complete)
            complete = peer->streams[player].count;
    if (complete > peer->complete_ticks)
        peer->last_progress = now;
    peer->complete_ticks = complete;

    for (int other = 0; other < players_of(peer); other++)
        if (other != source && peer->links[other].state == LINK_PLAYING)
            exchange_send(peer, other, now);
}

bool exchange_is_delivered(const net_peer *peer, int other) {
    const net_link *link = &peer->links[other];
    for (int player = 0; player < players_of(peer); player++) {
        const input_stream *stream = &peer->streams[player];
        if (goes_out(peer, other, player) && (link->acknowledged[player] < stream->count ||
                                              (stream->parting && !link->knows_parting[player])))
            return false;
    }
    return true;
}

/* ---- Receiving ---- */

static bool is_possible_acknowledgement(const input_stream *stream, const net_run *run,
                                        uint32_t senders_count) {
    return run->count == 0 && run->first <= stream->count && (stream->parting || !run->parting) &&
           (stream->parting || senders_count <= run->first + NET_MAX_LEAD);
}

static bool is_possible_run(const input_stream *stream, const net_run *run, uint32_t own_count) {
    uint32_t end = run->first + run->count;
    return run->first <= stream->count && end <= own_count + NET_MAX_LEAD &&
           (!stream->parting || end <= stream->count) && (!run->parting || end >= stream->count);
}

/* Whether an honest peer could have sent this. The rings of inputs are safe only if so. */
static bool is_possible(const net_peer *peer, int other, const net_inputs *inputs) {
    const net_run *senders = &inputs->runs[other];
    if (inputs->players != players_of(peer) ||
        inputs->input_size != peer->config.identity.input_size || senders->parting)
        return false;
    for (int player = 0; player < inputs->players; player++) {
        const input_stream *stream = &peer->streams[player];
        const net_run *run = &inputs->runs[player];
        if (goes_out(peer, other, player)
                ? !is_possible_acknowledgement(stream, run, senders->first + senders->count)
                : !is_possible_run(stream, run, peer->streams[peer->player].count))
            return false;
    }
    return true;
}

/* Returns true if there was anything new. */
static bool take_run(input_stream *stream, const net_run *run, size_t input_size) {
    uint32_t end = run->first + run->count;
    bool is_news = end > stream->count || (run->parting && !stream->parting);
    for (; stream->count < end; stream->count++)
        memcpy(stream->inputs[stream->count % NET_KEPT_INPUTS],
               run->inputs + (stream->count - run->first) * input_size, input_size);
    if (!stream->parting)
        stream->parting = run->parting;
    return is_news;
}

net_verdict exchange_receive(net_peer *peer, int other, const net_inputs *inputs, int64_t now) {
    net_link *link = &peer->links[other];
    if ((link->state != LINK_PLAYING && link->state != LINK_STARTING) ||
        (int32_t)(inputs->sequence - link->heard_sequence) <= 0) /* it may wrap */
        return VERDICT_STALE;
    if (!is_possible(peer, other, inputs))
        return VERDICT_MALFORMED;
    link->state = LINK_PLAYING; /* this is as good as the READY that was lost */
    link->heard_sequence = inputs->sequence;
    peer->running |= !peer->config.is_host && inputs->tick > 0;
    peer_clock_observe(&link->clock, inputs, peer->tick, net_tick_period(peer), now);

    bool has_news = false;
    for (int player = 0; player < inputs->players; player++) {
        const net_run *run = &inputs->runs[player];
        if (!goes_out(peer, other, player)) {
            has_news |= take_run(&peer->streams[player], run, inputs->input_size);
        } else if (run->first >= link->acknowledged[player]) {
            link->acknowledged[player] = run->first;
            link->knows_parting[player] = run->parting != PARTING_NONE;
        }
    }
    if (has_news)
        exchange_spread(peer, other, now);
    desync_note_remote(peer, other, inputs->checkpoint, now);
    return VERDICT_TAKEN;
}
