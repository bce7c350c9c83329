#include "engine/match/net/link.h"

#include "kernel_if/base/clock.h"

bool link_is_open(const net_link *link) {
    return link->state != LINK_UNUSED && link->state != LINK_CLOSED;
}

int64_t net_tick_period(const net_peer *peer) {
    return KIF_SECOND / peer->config.identity.tick_rate;
}

void net_send_to(net_peer *peer, const kif_address *to, const net_packet *packet, size_t longest) {
    uint8_t bytes[NET_MAX_PACKET];
    size_t size = packet_encode(packet, bytes);
    if (size > longest)
        return;
    peer->counters.sent++;
    peer->config.transport.send(peer->config.transport.context, to, bytes, size);
}

void link_send(net_peer *peer, int other, net_packet *packet) {
    const net_link *link = &peer->links[other];
    packet->token = link->token;
    net_send_to(peer, peer->config.is_host ? &link->address : NULL, packet, NET_MAX_PACKET);
}

void link_send_bare(net_peer *peer, int other, net_packet_type type) {
    link_send(peer, other, &(net_packet){.type = type});
}

void link_close(net_peer *peer, int other, net_parting parting, int64_t now) {
    net_link *link = &peer->links[other];
    link->state = LINK_CLOSED;
    link->parting = parting;
    if (!peer->config.is_host)
        return;
    if (!peer->agreed) {
        peer->joined--;
        return;
    }
    /* Nobody else can have more of these inputs than the host, so all can end them here. */
    peer->streams[other].parting = parting;
    exchange_spread(peer, other, now);
}

void net_fail(net_peer *peer, int64_t now, const sc_error *failure) {
    if (!peer->failed)
        peer->failure = *failure;
    peer->failed = true;
    net_leave(peer, now);
}

void net_fail_for_host_leaving(net_peer *peer, int64_t now) {
    sc_error why;
    sc_fail(&why, "the host at %s has left the match", peer->config.host_name);
    net_fail(peer, now, &why);
}

void net_leave(net_peer *peer, int64_t now) {
    if (peer->leaving)
        return;
    peer->leaving = true;
    peer->leaving_since = now;
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++) {
        peer->links[other].next_send = now;
        if (peer->links[other].state == LINK_GREETING)
            link_close(peer, other, PARTING_LEFT, now);
    }
}

bool net_has_left(const net_peer *peer) {
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++)
        if (link_is_open(&peer->links[other]))
            return false;
    return peer->leaving;
}

float net_round_trip_ms(const net_peer *peer) {
    float worst = 0;
    for (const net_link *link = peer->links; link < peer->links + SC_MAX_MATCH_PLAYERS; link++)
        if (link_is_open(link) && link->clock.round_trip > worst)
            worst = link->clock.round_trip;
    return worst / KIF_MILLISECOND;
}
