/* Sorting the packets that arrive, and everything that happens by the clock. */
#include "engine/match/net/link.h"
#include "kernel_if/base/clock.h"

#define LOBBY_RESEND (100 * KIF_MILLISECOND)
#define LEAVE_RESEND (30 * KIF_MILLISECOND)
#define TIME_TO_DELIVER (1500 * KIF_MILLISECOND)
#define TIME_TO_LEAVE (2 * KIF_SECOND)

/* In time-outs. A joiner gives the host time to deal with a stuck player first. */
enum { PATIENCE_TO_CONNECT = 2, HOSTS_PATIENCE_WHEN_STUCK = 2, JOINERS_PATIENCE_WHEN_STUCK = 3 };

void net_init(net_peer *peer, const net_config *config, int64_t now) {
    *peer = (net_peer){.config = *config, .joined = config->is_host};
    if (config->is_host) {
        for (int i = 0; i < 2; i++)
            peer->key.words[i] = config->transport.random_token(config->transport.context);
        return;
    }
    peer->config.terms.start.players = 0;
    peer->links[NET_HOST] =
        (net_link){.state = LINK_GREETING,
                   .token = config->transport.random_token(config->transport.context),
                   .last_heard = now,
                   .next_send = now};
}

/* ---- Receiving ---- */

static void send_leave(net_peer *peer, int other, net_parting reason) {
    link_send(peer, other,
              &(net_packet){.type = PACKET_LEAVE, .leave = {reason, peer->latest_checkpoint}});
}

static void receive_leave(net_peer *peer, int other, const net_packet *packet, int64_t now) {
    net_parting reason = packet->leave.reason;
    if (reason == PARTING_DESYNC && peer->running)
        desync_declare(peer, packet->leave.checkpoint, now);
    else
        desync_note_remote(peer, other, packet->leave.checkpoint, now);
    link_close(peer, other, PARTING_LEFT, now);
    if (peer->config.is_host || peer->leaving)
        return;

    if (reason == PARTING_TIMED_OUT) {
        sc_error why;
        sc_fail(&why, "the host at %s has dropped this player for not answering; check the network",
                peer->config.host_name);
        net_fail(peer, now, &why);
    } else if (!peer->running) {
        net_fail_for_host_leaving(peer, now);
    }
}

static net_verdict receive_on_link(net_peer *peer, int other, const net_packet *packet,
                                   int64_t now) {
    net_link *link = &peer->links[other];
    if (packet->type == PACKET_LEAVE) {
        link_send_bare(peer, other, PACKET_BYE);
        if (link_is_open(link))
            receive_leave(peer, other, packet, now);
        return VERDICT_TAKEN;
    }
    if (!link_is_open(link)) {
        if (peer->config.is_host && link->parting == PARTING_TIMED_OUT &&
            packet->type != PACKET_BYE)
            send_leave(peer, other, PARTING_TIMED_OUT);
        return VERDICT_STALE;
    }
    if (packet->type == PACKET_BYE && peer->leaving) {
        link_close(peer, other, PARTING_LEFT, now);
        return VERDICT_TAKEN;
    }
    net_verdict verdict = packet->type == PACKET_INPUTS
                              ? exchange_receive(peer, other, &packet->inputs, now)
                              : lobby_receive(peer, other, packet, now);
    if (verdict == VERDICT_TAKEN)
        link->last_heard = now;
    return verdict;
}

static net_verdict route(net_peer *peer, const kif_address *from, const net_packet *packet,
                         size_t size, int64_t now) {
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++) {
        const net_link *link = &peer->links[other];
        if (link->state != LINK_UNUSED && link->token == packet->token &&
            (!peer->config.is_host || kif_same_address(&link->address, from)))
            return receive_on_link(peer, other, packet, now);
    }
    if (peer->config.is_host)
        return lobby_answer_stranger(peer, from, packet, size, now);
    /* A second answer to HELLO still has the token from before the offer. */
    return packet->type == PACKET_OFFER ? VERDICT_STALE : VERDICT_FOREIGN;
}

void net_receive(net_peer *peer, const kif_address *from, const uint8_t *bytes, size_t size,
                 int64_t now) {
    net_packet packet;
    net_verdict verdict = packet_decode(&packet, bytes, size)
                              ? route(peer, from, &packet, size, now)
                              : VERDICT_MALFORMED;
    peer->counters.received++;
    peer->counters.malformed += verdict == VERDICT_MALFORMED;
    peer->counters.stale += verdict == VERDICT_STALE;
    peer->counters.foreign += verdict == VERDICT_FOREIGN;
}

/* ---- Timers ---- */

static int64_t earlier(int64_t one, int64_t other) {
    return one < other ? one : other;
}

/* A game that hangs is as good as gone, although its network thread still answers. */
static int64_t stuck_deadline(const net_peer *peer, int other) {
    if (peer->links[other].state != LINK_PLAYING)
        return KIF_NEVER;
    bool is_ahead = peer->streams[peer->player].count > peer->complete_ticks;
    if (!peer->config.is_host && (is_ahead || !peer->running))
        return peer->last_progress + JOINERS_PATIENCE_WHEN_STUCK * peer->config.timeout;
    if (is_ahead && peer->streams[other].count == peer->complete_ticks)
        return peer->last_progress + HOSTS_PATIENCE_WHEN_STUCK * peer->config.timeout;
    return KIF_NEVER;
}

static int64_t link_deadline(const net_peer *peer, int other) {
    const net_link *link = &peer->links[other];
    if (peer->leaving)
        return peer->leaving_since + earlier(TIME_TO_LEAVE, peer->config.timeout);
    int patience = link->state == LINK_GREETING ? PATIENCE_TO_CONNECT : 1;
    return earlier(link->last_heard + patience * peer->config.timeout, stuck_deadline(peer, other));
}

static void time_out(net_peer *peer, int other, int64_t now) {
    bool was_reached = peer->links[other].state != LINK_GREETING;
    link_close(peer, other, peer->leaving ? PARTING_LEFT : PARTING_TIMED_OUT, now);
    if (peer->config.is_host || peer->leaving || peer->has_finished)
        return;
    sc_error why;
    if (was_reached)
        sc_fail(&why, "the host at %s has stopped answering; check it and the network",
                peer->config.host_name);
    else
        sc_fail(&why,
                "no answer from %s; check that a game is hosting there, and that no firewall "
                "blocks that UDP port",
                peer->config.host_name);
    net_fail(peer, now, &why);
}

/* The others may need our last inputs to finish, so those go first. */
static bool is_time_to_say_goodbye(const net_peer *peer, int other, int64_t now) {
    return peer->leaving &&
           (peer->links[other].state != LINK_PLAYING || peer->desynced ||
            exchange_is_delivered(peer, other) || now >= peer->leaving_since + TIME_TO_DELIVER);
}

static void resend(net_peer *peer, int other, int64_t now) {
    net_link *link = &peer->links[other];
    if (is_time_to_say_goodbye(peer, other, now)) {
        send_leave(peer, other, peer->desynced ? PARTING_DESYNC : PARTING_LEFT);
        link->next_send = now + LEAVE_RESEND;
    } else if (link->state == LINK_PLAYING) {
        exchange_send(peer, other, now);
    } else {
        lobby_send_ping(peer, other);
        link->next_send = link->state == LINK_SEATED ? KIF_NEVER : now + LOBBY_RESEND;
    }
}

void net_update(net_peer *peer, int64_t now) {
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++)
        if (link_is_open(&peer->links[other]) && now >= link_deadline(peer, other))
            time_out(peer, other, now);

    bool all_ready = peer->agreed;
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++) {
        const net_link *link = &peer->links[other];
        if (!link_is_open(link))
            continue;
        if (now >= link->next_send)
            resend(peer, other, now);
        all_ready &= link->state == LINK_PLAYING;
    }
    peer->running |= peer->config.is_host && all_ready;
}

int64_t net_next_deadline(const net_peer *peer) {
    int64_t next = KIF_NEVER;
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++)
        if (link_is_open(&peer->links[other]))
            next = earlier(next, earlier(peer->links[other].next_send, link_deadline(peer, other)));
    return next;
}
