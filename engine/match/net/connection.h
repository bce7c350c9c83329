/* Runs the protocol on a real socket and the real clock. The thread sc-network handles each packet
 * as it arrives, so relaying and answering go on while the game draws, loads or is away. */
#ifndef ENGINE_MATCH_NET_CONNECTION_H
#define ENGINE_MATCH_NET_CONNECTION_H

#include "engine/match/net/protocol.h"

typedef struct connection connection;

/* Supplies the transport and the host's name itself. */
connection *connection_open(const char *address, const net_config *config, sc_error *error);

/* Takes leave of the peers, which blocks for two seconds at most. */
void connection_close(connection *net, net_counters *final_counters);

/* The protocol may be touched only between these two. */
net_peer *connection_lock(connection *net);
void connection_unlock(connection *net);

/* An eventfd that the thread rings whenever something may have changed. */
int connection_news_wake_fd(const connection *net);

int connection_port(const connection *net);

/* A host's; the list does not change. */
const kif_address_names *connection_addresses(const connection *net);

#endif
