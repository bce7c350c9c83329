/* The packets of network play, to and from bytes; docs/network.md spells them out. */
#ifndef ENGINE_MATCH_NET_PACKET_H
#define ENGINE_MATCH_NET_PACKET_H

#include "engine/match/terms/terms.h"

enum {
    NET_PROTOCOL = 1,
    NET_MAX_PACKET = 1200,   /* fits any IPv6 path unfragmented */
    NET_INPUT_BUDGET = 1120, /* of which this much is left for inputs */
    NET_MAX_INPUT_DELAY = 15,
};

/* A ping is sent again until its pong comes, and each copy of it gets the same pong. */
typedef enum net_packet_type {
    PACKET_HELLO = 1, /* joiner: answered by OFFER or REFUSE */
    PACKET_REFUSE,
    PACKET_OFFER,
    PACKET_JOIN, /* joiner: answered by WELCOME or REFUSE, and repeated until the start */
    PACKET_WELCOME,
    PACKET_START, /* host: answered by READY */
    PACKET_READY,
    PACKET_LEAVE, /* either: answered by BYE */
    PACKET_BYE,
    PACKET_INPUTS, /* either */
} net_packet_type;

typedef enum net_refusal { REFUSED_MISMATCH, REFUSED_FULL } net_refusal;

/* Why a player is no longer in the match. */
typedef enum net_parting {
    PARTING_NONE,
    PARTING_LEFT,
    PARTING_TIMED_OUT,
    PARTING_DESYNC,
} net_parting;

/* What the host decides for everyone. */
typedef struct net_terms {
    match_start start;
    uint32_t input_delay;
    uint32_t tick_limit; /* or 0 */
} net_terms;

/* One player's part of an INPUTS packet. Towards the peer that these inputs come from, it is an
 * acknowledgement: `count` is 0 and `first` is the next tick wanted. */
typedef struct net_run {
    uint32_t first, count;
    net_parting parting; /* if set, there are no inputs after these */
    const uint8_t *inputs;
} net_run;

typedef struct net_inputs {
    uint32_t sequence;
    uint32_t tick;
    uint32_t stamp, echo; /* see pacing.h */
    match_checkpoint checkpoint;
    uint32_t input_size;
    int players;
    net_run runs[SC_MAX_MATCH_PLAYERS];
} net_inputs;

typedef struct net_packet {
    net_packet_type type;
    uint32_t protocol; /* as received. Of another protocol's packet, only the header is read */
    uint64_t token;
    union {
        match_identity hello;
        struct {
            net_refusal reason;
            match_identity host;
        } refuse;
        uint64_t offered_token;
        struct {
            int joined, players;
        } welcome;
        struct {
            int player;
            net_terms terms;
        } start;
        struct {
            net_parting reason;
            match_checkpoint checkpoint;
        } leave;
        net_inputs inputs;
    };
} net_packet;

size_t packet_encode(const net_packet *packet, uint8_t bytes[NET_MAX_PACKET]);

/* False for anything malformed. The runs of the packet point into `bytes`. */
bool packet_decode(net_packet *packet, const uint8_t *bytes, size_t size);

#endif
