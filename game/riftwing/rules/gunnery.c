/* When enemies fire, and how well.
 *
 * Gunners take turns at each pilot, and take aim for a moment first, so that every attack can be
 * seen coming. They count on the turn that the pilot had then: any other spoils their aim. */
#include "systems.h"

enum {
    PLASMA_SPEED = METRES_A_SECOND(210),
    PLASMA_DAMAGE = 9,
    VOLLEY_SPEED = METRES_A_SECOND(270),
    VOLLEY_DAMAGE = 12,
    SHOT_INTERVAL = 7,
    STICK_SLACK = STICK_TRAVEL / 3,
    RANGING_TICKS = SECONDS(3), /* steadiness begins to tell after this long */
    FRENZY_TICKS = SECONDS(18), /* volleys come ever faster until then, and hit harder after */
    SHORTEST_REST = 30
};

/* ---- Finding the range ---- */

void watch_stick(world *state, int index, pilot_input input) {
    peril *danger = &state->perils[index];
    bool moved = magnitude(input.turn - danger->turn) > STICK_SLACK ||
                 magnitude(input.climb - danger->climb) > STICK_SLACK;
    bool hunted = tuning_of(state)->finds_range && state->phase == PHASE_BATTLE;
    if (moved || state->pilots[index].roll_time > 0) {
        danger->steady_ticks = 0;
        danger->turn = input.turn;
        danger->climb = input.climb;
    } else if (hunted && state->pilots[index].safe_time == 0) {
        danger->steady_ticks++;
    }
}

/* `wild` for a pilot who jinks, `ranged` for one who has been steady for `ticks`, or in between. */
static int32_t by_steadiness(const peril *danger, int32_t ticks, int32_t wild, int32_t ranged) {
    int32_t span = ticks - RANGING_TICKS;
    return wild + (ranged - wild) * clamp(danger->steady_ticks - RANGING_TICKS, 0, span) / span;
}

int32_t harm_for_idling(const peril *danger) {
    enum { TICKS_A_PERCENT = 2, MOST = 400 };
    return clamp((danger->steady_ticks - FRENZY_TICKS) / TICKS_A_PERCENT, 0, MOST);
}

static int32_t scatter_in_wave(const world *state) {
    return greater(METRES(9) - METRE / 2 * state->wave, METRES(4));
}

/* ---- Single shots, at where a pilot who flies straight will be ---- */

static void fire_at_will(tick_context *tick, int index) {
    world *state = tick->state;
    const ship *craft = &state->ships[index];
    if (craft->kind == SHIP_LANCER) {
        enemy_launch_missile(tick, index, craft->quarry);
        return;
    }
    int32_t scatter = scatter_in_wave(state);
    ivec3 aim = vector_add(lead_point(craft->position, &state->ships[craft->quarry], PLASMA_SPEED),
                           roll_offset(&state->dice, scatter, scatter));
    enemy_fire_plasma(tick, index, aim, PLASMA_SPEED,
                      craft->kind == SHIP_MITE ? PLASMA_DAMAGE / 3 : PLASMA_DAMAGE);
}

/* ---- Volleys ---- */

static bool fires_missiles(const ship *gunner) {
    return gunner->kind == SHIP_LANCER || gunner->kind == SHIP_REACTOR;
}

/* The first waves leave long pauses, give long warnings and fire few shots. */
static bool begin_volley(tick_context *tick, int index) {
    static const uint8_t shots[SHIP_KINDS] = {
        [SHIP_RAIDER] = 3, [SHIP_LANCER] = 1,  [SHIP_GUNSHIP] = 5, [SHIP_HIVE] = 4,
        [SHIP_TURRET] = 4, [SHIP_REACTOR] = 2, [SHIP_BOSS] = 6};
    static const int32_t leisure[DIFFICULTY_COUNT] = {[EASY] = 130, [NORMAL] = 100, [HARD] = 80};
    world *state = tick->state;
    const ship *gunner = &state->ships[index];
    peril *danger = &state->perils[gunner->quarry];
    if (danger->volley_rest > 0 || state->pilots[gunner->quarry].safe_time > 0)
        return false;
    int32_t percent = leisure[state->setup.difficulty];
    int32_t rest = greater(150 - 14 * state->wave, 40);
    int32_t warned = greater(50 - 4 * state->wave, 30) * percent / 100;
    for (volley *salvo = state->volleys; salvo < state->volleys + MAX_VOLLEYS; salvo++) {
        if (is_under_way(salvo))
            continue;
        *salvo = (volley){.gunner = (int16_t)index,
                          .quarry = gunner->quarry,
                          .turn_rate = state->ships[gunner->quarry].turn_rate,
                          .shots = (uint8_t)lesser(shots[gunner->kind], state->wave + 1),
                          .aim_time = (int16_t)warned,
                          .warning = (uint8_t)warned};
        danger->volley_rest =
            (int16_t)(by_steadiness(danger, FRENZY_TICKS, rest, SHORTEST_REST) * percent / 100);
        state->ships[index].reload = (int16_t)(warned + SHOT_INTERVAL * salvo->shots);
        announce(tick, gunner->quarry, EVENT_TARGETED);
        return true;
    }
    return false;
}

void enemy_open_fire(tick_context *tick, int index) {
    ship *craft = &tick->state->ships[index];
    if (craft->kind == SHIP_MITE || !tuning_of(tick->state)->volleys)
        fire_at_will(tick, index);
    else if (!begin_volley(tick, index))
        return;
    craft->reload += traits_of[craft->kind].reload;
}

static void fire_in_volley(tick_context *tick, const volley *salvo) {
    world *state = tick->state;
    const ship *gunner = &state->ships[salvo->gunner];
    if (fires_missiles(gunner)) {
        enemy_launch_missile(tick, salvo->gunner, salvo->quarry);
        return;
    }
    int32_t scatter = by_steadiness(&state->perils[salvo->quarry], RANGE_FOUND_TICKS,
                                    scatter_in_wave(state), METRE);
    ship expected = state->ships[salvo->quarry];
    expected.turn_rate = salvo->turn_rate;
    ivec3 aim = vector_add(lead_along_turn(gunner->position, &expected, VOLLEY_SPEED),
                           roll_offset(&state->dice, scatter, scatter));
    enemy_fire_plasma(tick, salvo->gunner, aim, VOLLEY_SPEED, VOLLEY_DAMAGE);
}

/* A fighter that has turned away holds its fire, so there are no shots from point blank. */
static bool can_go_on(const world *state, const volley *salvo) {
    if (salvo->gunner >= state->ship_count || !is_flying(&state->ships[salvo->quarry]))
        return false;
    const ship *gunner = &state->ships[salvo->gunner];
    return is_flying(gunner) && !is_shielded(state, gunner) && gunner->posture < BREAKING_OFF;
}

void volleys_step(tick_context *tick) {
    world *state = tick->state;
    for (volley *salvo = state->volleys; salvo < state->volleys + MAX_VOLLEYS; salvo++) {
        if (!is_under_way(salvo))
            continue;
        if (!can_go_on(state, salvo)) {
            *salvo = (volley){0};
        } else if (--salvo->aim_time == 0) {
            fire_in_volley(tick, salvo);
            salvo->fired++;
            salvo->aim_time = SHOT_INTERVAL;
        }
    }
}
