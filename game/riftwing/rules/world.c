/* Beginning a match, and the order of work in a tick. */
#include "landscape.h"
#include "systems.h"

#include <scanout/engine.h>
#include <stdlib.h>

enum {
    MISSILE_WARNING_RANGE = METRES(260),
    FIRST_CLEAR_RUN = METRES(280) /* short, so that a match begins low in the landscape */
};

// clang-format off
const ship_traits traits_of[SHIP_KINDS] = {
    /*                 radius      hull speed                turn rate             reload points */
    [SHIP_RIFTWING] = {METRES(4),  100, METRES_A_SECOND(76), DEGREES_A_SECOND(96), 8,     1000},
    [SHIP_MITE] =     {METRES(4),  5,   METRES_A_SECOND(58), DEGREES_A_SECOND(110), 70,   10},
    [SHIP_RAIDER] =   {METRES(8),  45,  METRES_A_SECOND(56), DEGREES_A_SECOND(52), 34,    100},
    [SHIP_LANCER] =   {METRES(7),  60,  METRES_A_SECOND(74), DEGREES_A_SECOND(66), 150,   250},
    [SHIP_GUNSHIP] =  {METRES(15), 380, METRES_A_SECOND(34), DEGREES_A_SECOND(26), 26,    800},
    [SHIP_HIVE] =     {METRES(28), 700, METRES_A_SECOND(16), DEGREES_A_SECOND(12), 80,    2500},
    [SHIP_TURRET] =   {METRES(11), 200, METRES_A_SECOND(24), 0,                    60,    500},
    [SHIP_REACTOR] =  {METRES(13), 400, METRES_A_SECOND(24), 0,                    200,   1000},
    [SHIP_BOSS] =     {METRES(22), 2600, METRES_A_SECOND(24), DEGREES_A_SECOND(11), 60,   5000},
};
// clang-format on

workspace *workspace_create(sc_engine *engine, sc_error *error) {
    workspace *work = calloc(1, sizeof *work);
    if (!work) {
        sc_fail(error, "there is not enough memory for a match");
        return NULL;
    }
    work->engine = engine;
    work->collider = sc_create_collider(engine, 3, error);
    if (work->collider)
        return work;
    free(work);
    return NULL;
}

void workspace_destroy(workspace *work) {
    if (work)
        sc_destroy_collider(work->collider);
    free(work);
}

void announce(tick_context *tick, int subject, event_kind kind) {
    event_list *events = &tick->work->events;
    if (events->count == MAX_EVENTS)
        return;
    events->items[events->count].subject = (uint32_t)subject;
    events->items[events->count++].kind = kind;
}

/* Allies start side by side in a canyon, and rivals in a ring above it, facing in. */
static void line_up(world *state) {
    int32_t heading;
    ivec3 start = landscape_find_start(state->setup.landscape, &state->dice, &heading);
    for (int i = 0; i < state->pilot_count; i++) {
        state->pilots[i].lives = 3;
        if (state->setup.mode == MODE_DUEL) {
            int32_t facing = heading + FULL_TURN * i / state->pilot_count;
            pilot_enter(state, i, vector_add(start, vector_from_angles(facing, 0, METRES(-380))),
                        facing);
        } else {
            int32_t aside = METRES(11) * (2 * i + 1 - state->pilot_count);
            ivec3 offset = vector_from_angles(heading + QUARTER_TURN, 0, aside);
            pilot_enter(state, i, vector_add(start, offset), heading);
        }
        ship *craft = &state->ships[i];
        if (tuning_of(state)->clear_run)
            craft->position = landscape_clear_start(state->setup.landscape, craft->position,
                                                    craft->heading, FIRST_CLEAR_RUN);
    }
}

bool world_begin(world *state, uint32_t version, const match_setup *setup, int players,
                 sc_error *error) {
    if (version < OLDEST_RULES_VERSION || version > RULES_VERSION)
        return sc_fail(error, "Riftwing does not have version %u of the rules", version);
    if (players < 1 || players > MAX_PILOTS || setup->mode >= MODE_COUNT ||
        setup->difficulty >= DIFFICULTY_COUNT || setup->swarm > MAX_ENEMIES)
        return sc_fail(error, "the match asks for a mode or a size that Riftwing does not have");
    state->version = (int32_t)version;
    state->setup = state->setup_as_given = *setup;
    if (!tuning_of(state)->has_landscapes)
        state->setup.landscape = LANDSCAPE_CANYONS;
    if (state->setup.landscape >= LANDSCAPE_COUNT)
        return sc_fail(error, "the match is on a landscape that this Riftwing does not have: "
                              "try a later release");
    state->players = players;
    state->pilot_count = setup->mode == MODE_DUEL ? greater(players, 2) : players;
    state->dice = sc_seeded_random(setup->seed);
    state->ship_count = MAX_PILOTS;
    line_up(state);
    return true;
}

/* What ended in the last tick kept its slot so that the events' observers could see it. */
static void clear_wreckage(world *state) {
    for (int i = 0; i < state->ship_count; i++)
        if (state->ships[i].hull <= 0)
            state->ships[i].kind = SHIP_NONE;
    while (state->ship_count > MAX_PILOTS && !is_flying(&state->ships[state->ship_count - 1]))
        state->ship_count--;
    for (int i = 0; i < MAX_SHOTS; i++)
        if (state->shots[i].life == 0)
            state->shots[i].kind = SHOT_NONE;
}

static pilot_input victory_lap(const world *state, int index) {
    pilot_input input = autopilot(state, index);
    input.buttons = 0;
    return input;
}

const event_list *world_step(world *state, const pilot_input *inputs, uint32_t present,
                             workspace *work) {
    tick_context tick = {state, work};
    work->events.count = 0;
    clear_wreckage(state);
    for (int i = 0; i < state->pilot_count; i++) {
        if (i >= state->players)
            pilot_step(&tick, i,
                       bot_fly(state, i, tuning_of(state)->duellists[state->setup.difficulty]));
        else if (present >> i & 1)
            pilot_step(&tick, i, is_finale(state) ? victory_lap(state, i) : inputs[i]);
        else
            pilot_leave(&tick, i);
    }
    boss_step(&tick);
    enemies_step(&tick);
    volleys_step(&tick);
    shots_step(&tick);
    combat_step(&tick);
    pickups_step(&tick);
    director_step(&tick);
    state->tick++;
    return &work->events;
}

size_t world_used_size(const world *state) {
    return offsetof(world, ships) + (size_t)state->ship_count * sizeof(ship);
}

uint64_t world_hash(const world *state) {
    size_t start = state->version == 1 ? offsetof(world, setup_as_given) : 0;
    return sc_hash((const char *)state + start, world_used_size(state) - start, 0);
}

const ship *world_boss(const world *state, int *full_hull) {
    bool flies = state->boss.stage != BOSS_ABSENT && state->boss.stage != BOSS_WRECKED;
    const ship *boss = flies ? &state->ships[BOSS_SHIP] : NULL;
    if (full_hull)
        *full_hull = boss ? full_hull_of(state, boss) : 0;
    return boss;
}

const shot *world_missile_threat(const world *state, int index) {
    const shot *nearest = NULL;
    int32_t range = MISSILE_WARNING_RANGE;
    for (const shot *each = state->shots; each < state->shots + MAX_SHOTS; each++) {
        if (each->kind == SHOT_MISSILE && each->target == index &&
            within(each->position, state->ships[index].position, range)) {
            nearest = each;
            range = vector_length(vector_between(each->position, state->ships[index].position));
        }
    }
    return nearest;
}

pilot_warning world_warning(const world *state, int index) {
    const boss_fight *boss = &state->boss;
    if (!is_flying(&state->ships[index]) || state->phase >= PHASE_ENDING || is_finale(state))
        return WARNING_NONE;
    if (boss->lance >= LANCE_LOCKED && boss->quarry == index)
        return WARNING_LANCE_LOCKED;
    if (world_missile_threat(state, index))
        return WARNING_MISSILE;
    if (boss->lance == LANCE_CHARGING && boss->quarry == index)
        return WARNING_LANCE_CHARGING;
    if (state->perils[index].ground_time > 0)
        return WARNING_GROUND;
    return is_ranged(state, index) ? WARNING_STEADY : WARNING_NONE;
}
