/* Setting up and running matches. */
#include "arena.h"

#include "game/riftwing/rules/autopilot.h"

#include <stdlib.h>

arena *arena_open(match_setup setup, int players) {
    arena *match = calloc(1, sizeof *match);
    assert_non_null(match);
    match->work = workspace_create(NULL, NULL);
    match->present = (1u << players) - 1;
    assert_true(world_begin(&match->state, RULES_VERSION, &setup, players, NULL));
    return match;
}

void arena_close(arena *match) {
    workspace_destroy(match->work);
    free(match);
}

static void step(arena *match, const pilot_input *inputs) {
    const event_list *events = world_step(&match->state, inputs, match->present, match->work);
    for (int i = 0; i < events->count; i++)
        match->seen |= events->items[i].kind;
}

void arena_run(arena *match, int ticks, pilot_input input) {
    while (ticks--)
        step(match, (pilot_input[MAX_PILOTS]){input});
}

void arena_run_bots(arena *match, int ticks) {
    while (ticks--) {
        pilot_input inputs[MAX_PILOTS];
        for (int i = 0; i < match->state.players; i++)
            inputs[i] = autopilot(&match->state, i);
        step(match, inputs);
    }
}

arena *arena_open_with(ship_kind enemy, int ahead) {
    arena *match = arena_open((match_setup){.difficulty = NORMAL}, 1);
    world *state = &match->state;
    ship *own = &state->ships[0];
    own->position.y = CEILING - METRES(20);
    state->pilots[0].safe_time = 0;
    state->phase = PHASE_BATTLE;
    state->enemies = 2; /* one more than there is, so that the wave never ends */
    state->mites = enemy == SHIP_MITE;
    state->ships[state->ship_count++] = (ship){
        .kind = (uint8_t)enemy,
        .position = vector_add(own->position, vector_from_angles(own->heading, 0, METRES(ahead))),
        .heading = own->heading,
        .speed = traits_of[enemy].speed,
        .hull = traits_of[enemy].hull,
        .attacker = NOBODY,
        .leader = NOBODY};
    return match;
}

arena *arena_open_at_boss(match_setup setup, int players, int wave) {
    arena *match = arena_open(setup, players);
    match->state.wave = wave - 1;
    match->state.phase_ticks = SECONDS(10);
    arena_run(match, 1, (pilot_input){0});
    assert_non_null(world_boss(&match->state, NULL));
    return match;
}

uint64_t arena_hash(const arena *match) {
    return world_hash(&match->state);
}
