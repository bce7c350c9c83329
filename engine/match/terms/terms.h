/* What a match is made of, as the simulation, replays and packets all see it. */
#ifndef ENGINE_MATCH_TERMS_TERMS_H
#define ENGINE_MATCH_TERMS_TERMS_H

#include <scanout/match.h>

#include <stdalign.h>

#include "engine/base/wire.h"

enum {
    MATCH_NAME_BYTES = 32,
    MATCH_MAX_GUESSES = 32,         /* how many ticks may ever be run ahead of the confirmed one */
    MATCH_CHECKPOINT_INTERVAL = 30, /* in ticks */
};

/* Which game this is. */
typedef struct match_identity {
    char name[MATCH_NAME_BYTES];
    uint32_t version;
    uint32_t input_size;
    uint32_t tick_rate;
} match_identity;

typedef struct match_start {
    int players;
    size_t setup_size;
    alignas(max_align_t) uint8_t setup[SC_MAX_SETUP_BYTES];
} match_start;

/* One tick's inputs, back to back, and then zeros. */
typedef struct match_row {
    alignas(max_align_t) uint8_t inputs[SC_MAX_MATCH_PLAYERS * SC_MAX_INPUT_BYTES];
    uint32_t present;
} match_row;

/* The hash of the state after `tick` ticks. Tick 0 stands for none. */
typedef struct match_checkpoint {
    uint32_t tick;
    uint64_t hash;
} match_checkpoint;

static inline uint32_t all_players(int players) {
    return (1U << players) - 1;
}

void identity_put(wire_writer *writer, const match_identity *identity);
void identity_get(wire_reader *reader, match_identity *identity);
void start_put(wire_writer *writer, const match_start *start);
void start_get(wire_reader *reader, match_start *start);

#endif
