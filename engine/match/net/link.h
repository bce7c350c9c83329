/* What the parts of the protocol share: lobby.c before a match, exchange.c during it, and link.c
 * for sending and parting. A link is named by the player at its other end. */
#ifndef ENGINE_MATCH_NET_LINK_H
#define ENGINE_MATCH_NET_LINK_H

#include "engine/match/net/protocol.h"

/* What became of a packet that decoded. */
typedef enum net_verdict {
    VERDICT_TAKEN,
    VERDICT_STALE,
    VERDICT_FOREIGN,
    VERDICT_MALFORMED
} net_verdict;

/* ---- link.c ---- */

bool link_is_open(const net_link *link);
int64_t net_tick_period(const net_peer *peer);

/* Sends nothing if the packet is longer than `longest`. */
void net_send_to(net_peer *peer, const kif_address *to, const net_packet *packet, size_t longest);
void link_send(net_peer *peer, int other, net_packet *packet);
void link_send_bare(net_peer *peer, int other, net_packet_type type);
void link_close(net_peer *peer, int other, net_parting parting, int64_t now);

/* Keeps the first failure, and starts to leave. */
void net_fail(net_peer *peer, int64_t now, const sc_error *failure);
void net_fail_for_host_leaving(net_peer *peer, int64_t now);

/* ---- lobby.c ---- */

/* For the host: a packet that belongs to no link. */
net_verdict lobby_answer_stranger(net_peer *peer, const kif_address *from, const net_packet *packet,
                                  size_t size, int64_t now);
net_verdict lobby_receive(net_peer *peer, int other, const net_packet *packet, int64_t now);
void lobby_send_ping(net_peer *peer, int other);

/* ---- exchange.c ---- */

void exchange_begin(net_peer *peer, int64_t now);
void exchange_send(net_peer *peer, int other, int64_t now);
net_verdict exchange_receive(net_peer *peer, int other, const net_inputs *inputs, int64_t now);
bool exchange_is_delivered(const net_peer *peer, int other);

/* Call it when a stream has grown or ended, to pass that on to everyone but `source`. */
void exchange_spread(net_peer *peer, int source, int64_t now);

/* ---- desync.c ---- */

void desync_note_remote(net_peer *peer, int other, match_checkpoint theirs, int64_t now);
void desync_declare(net_peer *peer, match_checkpoint where, int64_t now);

#endif
