/* A deterministic game for tests. Its state depends on every input of every tick, and the part of
 * it that is in use grows and shrinks. */
#ifndef TESTS_TOY_GAME_H
#define TESTS_TOY_GAME_H

#include <scanout/match.h>

enum { TOY_TRAIL = 64, TOY_INPUT_BYTES = 4 };

typedef struct toy_state {
    uint64_t mix;
    uint32_t ticks;
    uint32_t last_tick; /* from the set-up; 0 for no end */
    uint32_t ticks_present[SC_MAX_MATCH_PLAYERS];
    uint32_t trail_length;
    uint32_t trail[TOY_TRAIL];
} toy_state;

/* The rules' `user`: what to get wrong, and what has happened. */
typedef struct toy_game {
    size_t input_size;
    uint32_t stray_at; /* if not 0, the tick at which the state goes its own way */
    uint32_t first_runs, repeats, confirmations;
    uint32_t version_seen;
} toy_game;

/* The set-up is nothing, or `last_tick` as four bytes. */
sc_rules toy_rules(toy_game *game);

/* What a player does at a tick: the same for a few ticks at a time, as people do. */
void toy_input(int player, uint32_t tick, uint8_t input[SC_MAX_INPUT_BYTES]);

#endif
