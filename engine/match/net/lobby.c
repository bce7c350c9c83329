/* Joining. A caller gets a seat only by sending back a token that went to its address, and until
 * then no answer is longer than its question, so a forged address cannot amplify an attack. */
#include <inttypes.h>
#include <string.h>

#include "engine/match/net/link.h"

static bool same_identity(const match_identity *one, const match_identity *other) {
    return strcmp(one->name, other->name) == 0 && one->version == other->version &&
           one->input_size == other->input_size && one->tick_rate == other->tick_rate;
}

/* ---- The host ---- */

static bool has_room(const net_peer *peer) {
    return !peer->agreed && !peer->leaving;
}

static bool is_spent(const net_peer *peer, uint64_t token) {
    for (int i = 0; i < NET_KEPT_TOKENS; i++)
        if (peer->spent_tokens[i] == token)
            return true;
    return false;
}

static void spend(net_peer *peer, uint64_t token) {
    if (!is_spent(peer, token))
        peer->spent_tokens[peer->spent_count++ % NET_KEPT_TOKENS] = token;
}

static net_packet refusal(const net_peer *peer, net_refusal reason) {
    return (net_packet){.type = PACKET_REFUSE, .refuse = {reason, peer->config.identity}};
}

static net_packet answer_to_hello(net_peer *peer, const kif_address *from,
                                  const net_packet *hello) {
    if (hello->protocol != NET_PROTOCOL || !same_identity(&hello->hello, &peer->config.identity))
        return refusal(peer, REFUSED_MISMATCH);
    uint64_t token = token_for(&peer->key, from, hello->token);
    if (!has_room(peer) && !is_spent(peer, token))
        return refusal(peer, REFUSED_FULL);
    return (net_packet){.type = PACKET_OFFER, .offered_token = token};
}

static void send_welcome(net_peer *peer, int other) {
    link_send(peer, other,
              &(net_packet){.type = PACKET_WELCOME,
                            .welcome = {peer->joined, peer->config.terms.start.players}});
}

static void seat(net_peer *peer, const kif_address *from, uint64_t token, int64_t now) {
    int other = NET_HOST + 1;
    while (link_is_open(&peer->links[other]))
        other++;
    peer->links[other] =
        (net_link){.state = LINK_SEATED, .address = *from, .token = token, .last_heard = now};
    spend(peer, token);
    peer->joined++;
    send_welcome(peer, other);

    if (peer->joined < peer->config.terms.start.players)
        return;
    for (other = NET_HOST + 1; other < peer->joined; other++) {
        peer->links[other].state = LINK_STARTING;
        peer->links[other].next_send = now;
    }
    exchange_begin(peer, now);
}

net_verdict lobby_answer_stranger(net_peer *peer, const kif_address *from, const net_packet *packet,
                                  size_t size, int64_t now) {
    if (packet->type == PACKET_HELLO) {
        net_packet answer = answer_to_hello(peer, from, packet);
        answer.token = packet->token;
        net_send_to(peer, from, &answer, size);
        return VERDICT_TAKEN;
    }
    if (!token_is_for(&peer->key, from, packet->token))
        return VERDICT_FOREIGN;

    net_packet answer = {.type = PACKET_BYE};
    if (packet->type == PACKET_LEAVE) {
        spend(peer, packet->token); /* a JOIN that this has overtaken must not get a seat */
    } else if (packet->type != PACKET_JOIN || is_spent(peer, packet->token)) {
        return VERDICT_STALE;
    } else if (has_room(peer)) {
        seat(peer, from, packet->token, now);
        return VERDICT_TAKEN;
    } else {
        answer = refusal(peer, REFUSED_FULL);
    }
    answer.token = packet->token;
    net_send_to(peer, from, &answer, NET_MAX_PACKET);
    return VERDICT_TAKEN;
}

static net_verdict host_receives(net_peer *peer, int other, const net_packet *packet, int64_t now) {
    net_link *link = &peer->links[other];
    if (packet->type == PACKET_JOIN) {
        send_welcome(peer, other);
        /* Once the match is starting, only READY keeps the seat. */
        return link->state == LINK_SEATED ? VERDICT_TAKEN : VERDICT_STALE;
    }
    if (packet->type != PACKET_READY)
        return VERDICT_MALFORMED;
    if (link->state != LINK_STARTING)
        return VERDICT_STALE;
    link->state = LINK_PLAYING;
    link->next_send = now;
    return VERDICT_TAKEN;
}

/* ---- A joiner ---- */

static void explain_refusal(const net_peer *peer, const net_packet *packet, sc_error *why) {
    const char *where = peer->config.host_name;
    const match_identity *own = &peer->config.identity, *host = &packet->refuse.host;
    if (packet->protocol != NET_PROTOCOL)
        fail_unsupported(why,
                         "the host at %s speaks version %" PRIu32
                         " of the network protocol, and this "
                         "program %d; both need the same release",
                         where, packet->protocol, NET_PROTOCOL);
    else if (packet->refuse.reason == REFUSED_FULL)
        sc_fail(why, "the match at %s is full or has begun; ask the host to start another", where);
    else if (strcmp(host->name, own->name) != 0)
        fail_unsupported(why, "the host at %s plays %s, not %s; check the address", where,
                         host->name, own->name);
    else if (host->version != own->version)
        fail_unsupported(why,
                         "the host at %s has version %" PRIu32
                         " of the rules, and this program %" PRIu32 "; both need the same release",
                         where, host->version, own->version);
    else
        fail_unsupported(why,
                         "the host at %s has %" PRIu32 " ticks a second and inputs of %" PRIu32
                         " bytes, "
                         "and this program %" PRIu32 " and %" PRIu32 "; both need the same release",
                         where, host->tick_rate, host->input_size, own->tick_rate, own->input_size);
}

static void accept_start(net_peer *peer, const net_packet *packet, int64_t now) {
    net_terms *terms = &peer->config.terms;
    uint32_t own_limit = terms->tick_limit;
    *terms = packet->start.terms;
    peer->has_own_limit = own_limit && (!terms->tick_limit || own_limit < terms->tick_limit);
    if (peer->has_own_limit)
        terms->tick_limit = own_limit;
    peer->player = packet->start.player;
    peer->joined = terms->start.players;
    peer->links[NET_HOST].state = LINK_PLAYING;
    peer->links[NET_HOST].next_send = now;
    exchange_begin(peer, now);
}

static net_verdict joiner_receives(net_peer *peer, const net_packet *packet, int64_t now) {
    net_link *link = &peer->links[NET_HOST];
    if (packet->type == PACKET_START && link->state != LINK_GREETING) {
        if (link->state == LINK_JOINING)
            accept_start(peer, packet, now);
        link_send_bare(peer, NET_HOST, PACKET_READY);
    } else if (packet->type == PACKET_REFUSE && link->state != LINK_PLAYING) {
        sc_error why;
        explain_refusal(peer, packet, &why);
        link_close(peer, NET_HOST, PARTING_LEFT, now);
        net_fail(peer, now, &why);
    } else if (packet->type == PACKET_OFFER && link->state == LINK_GREETING) {
        link->token = packet->offered_token;
        link->state = LINK_JOINING;
        link->next_send = now;
    } else if (packet->type == PACKET_WELCOME && link->state == LINK_JOINING) {
        peer->joined = packet->welcome.joined;
        peer->config.terms.start.players = packet->welcome.players;
    } else {
        return VERDICT_STALE;
    }
    return VERDICT_TAKEN;
}

/* ---- Either ---- */

net_verdict lobby_receive(net_peer *peer, int other, const net_packet *packet, int64_t now) {
    return peer->config.is_host ? host_receives(peer, other, packet, now)
                                : joiner_receives(peer, packet, now);
}

void lobby_send_ping(net_peer *peer, int other) {
    link_state state = peer->links[other].state;
    if (state == LINK_GREETING)
        link_send(peer, other, &(net_packet){.type = PACKET_HELLO, .hello = peer->config.identity});
    if (state == LINK_JOINING)
        link_send_bare(peer, other, PACKET_JOIN);
    if (state == LINK_STARTING)
        link_send(peer, other,
                  &(net_packet){.type = PACKET_START, .start = {other, peer->config.terms}});
}
