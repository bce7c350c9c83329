/* A match for a test to play with. */
#ifndef TESTS_RIFTWING_ARENA_H
#define TESTS_RIFTWING_ARENA_H

#include "game/riftwing/rules/systems.h"
#include "tests/unit/support/testing.h"

typedef struct arena {
    world state;
    workspace *work;
    uint32_t present;
    uint32_t seen; /* every kind of event so far */
} arena;

arena *arena_open(match_setup setup, int players);
void arena_close(arena *match);

/* The first pilot gets `input`, and the others none. */
void arena_run(arena *match, int ticks, pilot_input input);
void arena_run_bots(arena *match, int ticks);

/* A match in open sky, with no wave to come and one enemy `ahead` metres in front of the first
 * pilot, facing the same way. The enemy is ships[MAX_PILOTS]. */
arena *arena_open_with(ship_kind enemy, int ahead);

/* A match whose boss has just arrived. */
arena *arena_open_at_boss(match_setup setup, int players, int wave);

uint64_t arena_hash(const arena *match);

#endif
