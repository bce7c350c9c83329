/* Peers playing the toy game over a simulated network, on a simulated clock. */
#ifndef TESTS_MODEL_NETWORK_H
#define TESTS_MODEL_NETWORK_H

#include "engine/match/net/protocol.h"
#include "engine/match/simulation.h"
#include "kernel_if/base/clock.h"
#include "tests/unit/support/testing.h"
#include "tests/unit/support/toy_game.h"

#define MODEL_TIMEOUT (2 * KIF_SECOND)

enum { MODEL_MAX_PEERS = 6, MODEL_TICK_RATE = 60, MODEL_MAX_FLYING = 1024 };

typedef struct model_weather {
    int loss_percent, duplicate_percent;
    int delay_ms, jitter_ms; /* each way; jitter reorders */
} model_weather;

/* The conditions that network play is meant to ride out. */
#define FOUL_WEATHER ((model_weather){25, 10, 50, 20})

typedef struct model_packet {
    int64_t arrives;
    int from, to;
    size_t size;
    uint8_t bytes[NET_MAX_PACKET];
} model_packet;

typedef struct model_peer {
    struct model_network *network;
    net_peer net;
    simulation sim;
    toy_game game;
    int64_t tick_period, next_turn, deadline;
    bool is_bot;    /* its inputs depend on the state that it is shown */
    bool unplugged; /* no packet gets in or out */
    bool hung;      /* packets flow, but the game takes no turns */
} model_peer;

typedef struct model_network {
    model_weather weather;
    random_source random;
    int64_t now;
    int peer_count;
    model_peer peers[MODEL_MAX_PEERS]; /* the first is the host */

    /* Packets to an address that no peer has are not delivered: they end up here. */
    model_packet last_stray;
    size_t stray_bytes;

    int flying_count;
    model_packet *flying[MODEL_MAX_FLYING];
} model_network;

model_network *model_create(model_weather weather, uint64_t seed);
void model_destroy(model_network *network);

/* A peer's usual configuration, for a test to adjust and then add. */
net_config model_config(int players, uint32_t tick_limit);
model_peer *model_add_peer(model_network *network, net_config config);
/* A network with all its players, none of whom has sent anything yet. */
model_network *model_create_match(model_weather weather, uint64_t seed, net_config config);

void model_run_for(model_network *network, int64_t duration);
/* Fails the test unless every peer that is plugged in and not hung is done within ten minutes. */
void model_run_to_end(model_network *network);

kif_address model_address(int index);
/* Hands a peer a packet at once, as if from that address. Returns its size. */
size_t model_inject(model_network *network, int from, int to, const net_packet *packet);

void assert_same_ending(const model_peer *one, const model_peer *other);

#endif
