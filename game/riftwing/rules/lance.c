/* The boss's heavy beam. While it charges, it follows the place to which a pilot's turn leads.
 * Then it keeps to that place, for long enough that the pilot can choose to be elsewhere. */
#include "landscape.h"
#include "systems.h"

enum {
    LANCE_RANGE = METRES(900),
    LANCE_DAMAGE = 65,
    STRIDE = METRES(20),
    LEAD_TICKS = LANCE_LOCKED_TICKS + LANCE_FIRING_TICKS / 3
};

static void enter_lance_stage(tick_context *tick, lance_stage stage) {
    boss_fight *fight = &tick->state->boss;
    fight->lance = stage;
    fight->lance_ticks = 0;
    fight->burnt = 0;
    if (stage != LANCE_IDLE)
        announce(tick, BOSS_SHIP, EVENT_LANCE);
}

/* The pilots take turns. */
static int next_quarry(const world *state) {
    for (int step = 1; step <= state->pilot_count; step++) {
        int i = (state->boss.quarry + step) % state->pilot_count;
        if (is_flying(&state->ships[i]) && state->pilots[i].safe_time == 0 &&
            within(state->ships[i].position, state->ships[BOSS_SHIP].position, LANCE_RANGE * 3 / 4))
            return i;
    }
    return NOBODY;
}

static void wait_for_a_turn(tick_context *tick) {
    static const int32_t pause[] = {
        [BOSS_TURRETS] = SECONDS(9), [BOSS_REACTORS] = SECONDS(6), [BOSS_CORE] = SECONDS(3)};
    const world *state = tick->state;
    boss_fight *fight = &tick->state->boss;
    int quarry = next_quarry(state);
    if (quarry != NOBODY &&
        fight->lance_ticks >= pause[fight->stage] * 3 / (2 + state->pilot_count)) {
        fight->quarry = quarry;
        fight->mark = state->ships[quarry].position;
        enter_lance_stage(tick, LANCE_CHARGING);
    }
}

/* Rock stops it, so a canyon is cover. */
static ivec3 end_of_beam(const world *state, ivec3 from, ivec3 through) {
    ivec3 stride = vector_resize(vector_between(from, through), STRIDE), end = from;
    for (int32_t length = 0; length < LANCE_RANGE; length += STRIDE) {
        end = vector_add(end, stride);
        if (end.y < SKYLINE && end.y < top_of_landscape(state->setup.landscape, end, 0))
            break;
    }
    return end;
}

static bool is_in_beam(ivec3 from, ivec3 to, const ship *craft) {
    ivec3 beam = vector_between(from, to), direction = vector_resize(beam, UNIT);
    int32_t along = (int32_t)(vector_dot(vector_between(from, craft->position), direction) / UNIT);
    ivec3 nearest = vector_add(from, vector_resize(beam, clamp(along, 0, vector_length(beam))));
    return within(nearest, craft->position, LANCE_RADIUS + traits_of[craft->kind].radius);
}

static void burn(tick_context *tick) {
    world *state = tick->state;
    boss_fight *fight = &state->boss;
    for (int i = 0; i < state->pilot_count; i++) {
        if (fight->burnt >> i & 1 || !is_flying(&state->ships[i]) ||
            !is_in_beam(state->ships[BOSS_SHIP].position, fight->impact, &state->ships[i]))
            continue;
        fight->burnt |= 1u << i;
        if (state->pilots[i].roll_time == 0)
            ship_damage(tick, i, LANCE_DAMAGE, BOSS_SHIP);
    }
}

void lance_step(tick_context *tick) {
    static const int32_t lasts[] = {[LANCE_CHARGING] = LANCE_CHARGING_TICKS,
                                    [LANCE_LOCKED] = LANCE_LOCKED_TICKS,
                                    [LANCE_FIRING] = LANCE_FIRING_TICKS};
    world *state = tick->state;
    boss_fight *fight = &state->boss;
    fight->lance_ticks++;
    if (fight->stage == BOSS_ARRIVING || fight->stage == BOSS_SINKING ||
        (fight->lance == LANCE_CHARGING && !is_flying(&state->ships[fight->quarry])))
        enter_lance_stage(tick, LANCE_IDLE);
    else if (fight->lance == LANCE_IDLE)
        wait_for_a_turn(tick);
    else if (fight->lance_ticks >= lasts[fight->lance])
        enter_lance_stage(tick, fight->lance == LANCE_FIRING ? LANCE_IDLE : fight->lance + 1);
    if (fight->lance == LANCE_IDLE)
        return;

    if (fight->lance == LANCE_CHARGING) {
        ivec3 goal = ship_foreseen(&state->ships[fight->quarry], LEAD_TICKS);
        ivec3 step = vector_portion(vector_between(fight->mark, goal), UNIT / 3);
        fight->mark = vector_add(fight->mark, step);
    }
    fight->impact = end_of_beam(state, state->ships[BOSS_SHIP].position, fight->mark);
    if (fight->lance == LANCE_FIRING)
        burn(tick);
}
