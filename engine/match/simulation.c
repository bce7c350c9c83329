#include "engine/match/simulation.h"

#include <scanout/engine.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

enum { STATE_ALIGNMENT = 64 };

/* ---- States ---- */

static void *new_state(const simulation *sim) {
    void *state;
    if (posix_memalign(&state, STATE_ALIGNMENT, sim->rules.state_size) != 0)
        return NULL;
    return memset(state, 0, sim->rules.state_size);
}

static size_t used_size(const simulation *sim, const void *state) {
    const sc_rules *rules = &sim->rules;
    size_t used = rules->used_size ? rules->used_size(state, rules->user) : rules->state_size;
    return used < rules->state_size ? used : rules->state_size;
}

static uint64_t hash_of(const simulation *sim, const void *state) {
    return sim->rules.hash ? sim->rules.hash(state, sim->rules.user)
                           : sc_hash(state, used_size(sim, state), 0);
}

static bool is_over(const simulation *sim, const void *state) {
    return sim->rules.is_over && sim->rules.is_over(state, sim->rules.user);
}

static void step(simulation *sim, void *state, uint32_t number, const match_row *row) {
    sc_tick tick = {.number = number,
                    .rules_version = sim->version,
                    .players = sim->players,
                    .inputs = row->inputs,
                    .present = row->present,
                    .repeated = number < sim->ticks_seen,
                    .confirmed = state == sim->confirmed};
    if (!tick.repeated)
        sim->ticks_seen = number + 1;
    sim->rules.step(state, &tick, sim->rules.user);
}

/* ---- The sync test ---- */

/* The unused bytes all differ from the original's, to expose a step that relies on them. */
static void step_test_copy(simulation *sim, const match_row *row) {
    const uint8_t *original = sim->confirmed;
    uint8_t *copy = sim->test_copy;
    size_t used = used_size(sim, original);
    memcpy(copy, original, used);
    for (size_t i = used; i < sim->rules.state_size; i++)
        copy[i] = (uint8_t)~original[i];
    step(sim, copy, sim->confirmed_tick, row);
}

static bool check_test_copy(const simulation *sim, sc_error *error) {
    if (hash_of(sim, sim->test_copy) == hash_of(sim, sim->confirmed))
        return true;
    const uint8_t *first = sim->test_copy, *second = sim->confirmed;
    size_t offset = 0;
    while (offset + 1 < sim->rules.state_size && first[offset] == second[offset])
        offset++;
    return sc_fail(error,
                   "sync test: tick %" PRIu32 " gave two different states, first at byte %zu "
                   "(0x%02x, then 0x%02x); look for something that `step` keeps outside the state, "
                   "a pointer, or bytes that it never sets",
                   sim->confirmed_tick - 1, offset, first[offset], second[offset]);
}

/* ---- Running ---- */

static bool confirm(simulation *sim, const match_row *row, sc_error *error) {
    /* Written first, so that the recording of a crash holds the tick that causes it. */
    if (sim->recorder)
        recorder_add(sim->recorder, row, simulation_confirmed_hash(sim));
    if (sim->sync_test)
        step_test_copy(sim, row);
    step(sim, sim->confirmed, sim->confirmed_tick++, row);

    sim->present = row->present;
    sim->finished = sim->confirmed_tick == sim->tick_limit || is_over(sim, sim->confirmed);
    if (sim->finished || sim->confirmed_tick % MATCH_CHECKPOINT_INTERVAL == 0)
        sim->checkpoint = (match_checkpoint){sim->confirmed_tick, simulation_confirmed_hash(sim)};
    return !sim->sync_test || check_test_copy(sim, error);
}

static bool guesses_still_hold(const simulation *sim, const match_row *rows) {
    for (uint32_t tick = sim->confirmed_tick; tick < sim->tick; tick++, rows++) {
        const match_row *guess = &sim->guesses[tick % MATCH_MAX_GUESSES];
        if (guess->present != rows->present ||
            memcmp(guess->inputs, rows->inputs, sizeof guess->inputs) != 0)
            return false;
    }
    return true;
}

static void predict(simulation *sim, const match_row *rows, int count) {
    if (sim->tick == sim->confirmed_tick)
        memcpy(sim->predicted, sim->confirmed, used_size(sim, sim->confirmed));
    for (; sim->tick < sim->confirmed_tick + (uint32_t)count; sim->tick++) {
        const match_row *row = &rows[sim->tick - sim->confirmed_tick];
        sim->guesses[sim->tick % MATCH_MAX_GUESSES] = *row;
        if (!is_over(sim, sim->predicted))
            step(sim, sim->predicted, sim->tick, row);
    }
}

bool simulation_run(simulation *sim, const match_row *rows, int confirmed, int guessed,
                    sc_error *error) {
    bool guessed_right = guesses_still_hold(sim, rows);
    sim->rollbacks += !guessed_right;

    bool sound = true;
    for (int i = 0; i < confirmed && sound && !sim->finished; i++)
        sound = confirm(sim, &rows[i], error);

    bool goes_on = sound && !sim->finished;
    if (!guessed_right || !goes_on || sim->tick < sim->confirmed_tick)
        sim->tick = sim->confirmed_tick;
    if (goes_on && guessed > 0)
        predict(sim, rows + confirmed, guessed);
    return sound;
}

bool simulation_begin(simulation *sim, const match_start *start, sc_error *error) {
    sim->players = start->players;
    sim->present = all_players(start->players);
    sim->confirmed = new_state(sim);
    sim->predicted = sim->will_guess ? new_state(sim) : NULL;
    sim->test_copy = sim->sync_test ? new_state(sim) : NULL;
    if (!sim->confirmed || (sim->will_guess && !sim->predicted) ||
        (sim->sync_test && !sim->test_copy)) {
        simulation_free(sim);
        return fail_no_memory(error);
    }

    sc_match_setup setup = {.rules_version = sim->version,
                            .players = start->players,
                            .bytes = start->setup,
                            .size = start->setup_size};
    sc_error reason = {"the game refuses the match's set-up"};
    if (sim->rules.begin && !sim->rules.begin(sim->confirmed, &setup, sim->rules.user, &reason)) {
        simulation_free(sim);
        return fail_because(error, &reason);
    }
    sim->finished = is_over(sim, sim->confirmed);
    return true;
}

void simulation_free(simulation *sim) {
    free(sim->confirmed);
    free(sim->predicted);
    free(sim->test_copy);
    sim->confirmed = sim->predicted = sim->test_copy = NULL;
}

const void *simulation_shown_state(const simulation *sim) {
    return sim->tick > sim->confirmed_tick ? sim->predicted : sim->confirmed;
}

uint64_t simulation_confirmed_hash(const simulation *sim) {
    return sim->confirmed ? hash_of(sim, sim->confirmed) : 0;
}
