/* Runs a game's rules. There are two states: one that has seen only confirmed inputs, and one that
 * has gone on from it with guesses. Rolling back is copying the first over the second, so memory
 * does not grow with latency. Local play and replays never guess. */
#ifndef ENGINE_MATCH_SIMULATION_H
#define ENGINE_MATCH_SIMULATION_H

#include "engine/match/replay/recorder.h"
#include "engine/match/terms/terms.h"

typedef struct simulation {
    /* The owner sets these before simulation_begin. */
    sc_rules rules;
    uint32_t version; /* of the rules to play by */
    uint32_t tick_limit;
    bool sync_test, will_guess;
    recorder *recorder; /* may be NULL */

    int players;
    void *confirmed, *predicted, *test_copy;
    uint32_t confirmed_tick, tick;
    uint32_t ticks_seen; /* every tick below this has run at least once */
    uint32_t present;    /* as of the confirmed tick */
    bool finished;
    match_checkpoint checkpoint;          /* the latest; the last tick is one too */
    match_row guesses[MATCH_MAX_GUESSES]; /* what `predicted` has run, by tick */
    uint64_t rollbacks;
} simulation;

bool simulation_begin(simulation *sim, const match_start *start, sc_error *error);
void simulation_free(simulation *sim);

/* `rows` starts at the confirmed tick: first those that are now confirmed, then guesses up to the
 * tick to show. Fails if the sync test does. */
bool simulation_run(simulation *sim, const match_row *rows, int confirmed, int guessed,
                    sc_error *error);

const void *simulation_shown_state(const simulation *sim);
uint64_t simulation_confirmed_hash(const simulation *sim);

#endif
