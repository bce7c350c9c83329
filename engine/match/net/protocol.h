/* One peer's side of network play, as a pure state machine: it makes no system call, takes no lock
 * and reads no clock, so tests can run it on a simulated network. The host is player 0, has a link
 * to each joiner, and relays their inputs. Times are in nanoseconds. */
#ifndef ENGINE_MATCH_NET_PROTOCOL_H
#define ENGINE_MATCH_NET_PROTOCOL_H

#include "engine/match/net/pacing.h"
#include "engine/match/net/token.h"

enum {
    NET_HOST = 0,
    /* No honest peer has more inputs than this beyond those it has of any other. */
    NET_MAX_LEAD = MATCH_MAX_GUESSES + NET_MAX_INPUT_DELAY,
    NET_KEPT_INPUTS = 128,
    NET_KEPT_CHECKPOINTS = 8,
    NET_KEPT_TOKENS = 64,
};

typedef struct net_transport {
    void *context;
    /* `to` is NULL for a joiner, which speaks only to its host. */
    void (*send)(void *context, const kif_address *to, const uint8_t *bytes, size_t size);
    uint64_t (*random_token)(void *context);
} net_transport;

typedef struct net_config {
    net_transport transport;
    bool is_host;
    const char *host_name; /* for a joiner's messages; not copied */
    match_identity identity;
    net_terms terms; /* of a joiner's, only the tick limit counts */
    int64_t timeout;
    bool unpaced; /* ticks do not follow real time: no clocks to keep in step; see turn.c */
} net_config;

typedef struct net_counters {
    uint64_t sent, received;
    uint64_t malformed, stale, foreign; /* packets dropped */
    uint64_t stalls, pauses;            /* turns without a tick: for lack of inputs, or by pacing */
} net_counters;

typedef enum link_state {
    LINK_UNUSED,
    LINK_GREETING, /* joiner: sends HELLO */
    LINK_JOINING,  /* joiner: sends JOIN */
    LINK_SEATED,   /* host: waits for the other seats to fill */
    LINK_STARTING, /* host: sends START */
    LINK_PLAYING,
    LINK_CLOSED,
} link_state;

/* A virtual connection. */
typedef struct net_link {
    link_state state;
    net_parting parting; /* once closed */
    kif_address address;
    uint64_t token;
    int64_t last_heard, next_send;
    uint32_t sent_sequence, heard_sequence;
    uint32_t acknowledged[SC_MAX_MATCH_PLAYERS]; /* how many of each player's inputs it has */
    bool knows_parting[SC_MAX_MATCH_PLAYERS];
    match_checkpoint checkpoints[NET_KEPT_CHECKPOINTS];
    peer_clock clock;
} net_link;

/* The latest inputs of one player, by tick. */
typedef struct input_stream {
    uint8_t inputs[NET_KEPT_INPUTS][SC_MAX_INPUT_BYTES];
    uint32_t count;
    net_parting parting; /* if set, `count` is final. Only the host decides that */
} input_stream;

typedef struct net_peer {
    net_config config;
    net_counters counters;
    net_link links[SC_MAX_MATCH_PLAYERS]; /* by the player at the other end */
    token_key key;
    uint64_t spent_tokens[NET_KEPT_TOKENS]; /* the latest that took a seat, or left without one */
    unsigned spent_count;

    int player;   /* this one */
    int joined;   /* counting the host */
    bool agreed;  /* config.terms are the host's, and inputs flow */
    bool running; /* everyone is ready, and ticks may begin */
    bool leaving;
    int64_t leaving_since;
    bool has_own_limit; /* a joiner whose tick limit comes before the host's */
    bool has_finished;
    int64_t finished_since;

    input_stream streams[SC_MAX_MATCH_PLAYERS];
    uint32_t tick, confirmed_tick;
    uint32_t complete_ticks; /* those for which every input is here */
    int64_t last_progress;   /* when that last grew, or this player got ahead of it */
    uint32_t stalled_at;     /* the tick of the last stall */
    pacer pace;
    match_checkpoint checkpoints[NET_KEPT_CHECKPOINTS], latest_checkpoint;

    bool failed, desynced;
    sc_error failure;
} net_peer;

/* What to simulate now: see simulation_run. */
typedef struct net_turn {
    match_row rows[MATCH_MAX_GUESSES + 1];
    int confirmed, guessed;
    bool ticked;
} net_turn;

void net_init(net_peer *peer, const net_config *config, int64_t now);

void net_receive(net_peer *peer, const kif_address *from, const uint8_t *bytes, size_t size,
                 int64_t now);

/* Resends and times out. Call it after receiving, and at the deadline, which any call may move. */
void net_update(net_peer *peer, int64_t now);
int64_t net_next_deadline(const net_peer *peer);

/* Once `running`: goes one tick on with this player's input, unless that would be too far ahead. */
void net_take_turn(net_peer *peer, const void *input, int64_t now, net_turn *turn);

/* Offers the simulation's latest checkpoint for comparison with the peers'. */
void net_compare_checkpoint(net_peer *peer, match_checkpoint own, int64_t now);

/* In place of turns, once the last checkpoint has been offered. Returns true, and leaves, when the
 * peers' last states are known to agree or not, or have not come within a time-out. */
bool net_conclude(net_peer *peer, int64_t now);

/* Delivers the outstanding inputs and says goodbye, which is over when no link is open. */
void net_leave(net_peer *peer, int64_t now);
bool net_has_left(const net_peer *peer);

/* The worst over the open links. */
float net_round_trip_ms(const net_peer *peer);

#endif
