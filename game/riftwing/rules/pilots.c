/* A pilot's life: entering the match, timers, shields and coming back after a loss. */
#include "landscape.h"
#include "systems.h"

enum { STARTING_MISSILES = 4, TICKS_A_SHIELD_POINT = 4, POINTS_A_LIFE = 50000, MOST_LIVES = 5 };

void pilot_enter(world *state, int index, ivec3 position, int32_t heading) {
    const ship_traits *traits = &traits_of[SHIP_RIFTWING];
    position.y = greater(
        position.y, landscape_surface(state->setup.landscape, position.x, position.z) + METRES(35));
    state->ships[index] = (ship){.kind = SHIP_RIFTWING,
                                 .position = position,
                                 .heading = (int16_t)wrap_angle(heading),
                                 .speed = traits->speed,
                                 .hull = traits->hull,
                                 .attacker = NOBODY};
    pilot *flyer = &state->pilots[index];
    flyer->shield = FULL_SHIELD;
    flyer->energy = FULL_ENERGY;
    flyer->missiles = (int16_t)greater(flyer->missiles, STARTING_MISSILES);
    flyer->laser = (int16_t)greater(flyer->laser - 1, 1);
    flyer->combo = 1;
    flyer->target = NOBODY;
    flyer->safe_time = (int16_t)tuning_of(state)->safe_ticks;
    state->perils[index] = (peril){0};
}

void pilot_leave(tick_context *tick, int index) {
    if (is_flying(&tick->state->ships[index])) {
        tick->state->ships[index].attacker = NOBODY;
        ship_destroy(tick, index);
    }
    tick->state->pilots[index].lives = 0;
}

void pilot_add_points(pilot *flyer, int32_t points) {
    int32_t before = flyer->score;
    flyer->score = lesser(before + points, HIGHEST_SCORE);
    if (flyer->score / POINTS_A_LIFE > before / POINTS_A_LIFE && flyer->lives > 0)
        flyer->lives += flyer->lives < MOST_LIVES;
}

int nearest_pilot(const world *state, ivec3 point, int except) {
    int nearest = NOBODY;
    int64_t least = INT64_MAX;
    for (int i = 0; i < state->pilot_count; i++) {
        ivec3 gap = vector_between(point, state->ships[i].position);
        if (i != except && is_flying(&state->ships[i]) && vector_dot(gap, gap) < least) {
            least = vector_dot(gap, gap);
            nearest = i;
        }
    }
    return nearest;
}

/* A little way off, and facing the place where the last ship was lost. */
static void respawn(tick_context *tick, int index) {
    world *state = tick->state;
    int32_t heading = sc_random_int(&state->dice, -HALF_TURN, HALF_TURN - 1);
    ivec3 back = vector_from_angles(heading, 0, METRES(-420));
    ivec3 place = vector_add(state->ships[index].position, back);
    place =
        landscape_clear_start(state->setup.landscape, place, heading, tuning_of(state)->clear_run);
    pilot_enter(state, index, place, heading);
    announce(tick, index, EVENT_ARRIVED);
}

static void run_timers(pilot *flyer, peril *danger, ship *craft) {
    int16_t *timers[] = {&flyer->combo_time,     &flyer->respawn_time,   &flyer->safe_time,
                         &flyer->recharge_delay, &flyer->missile_reload, &flyer->scrape_time,
                         &flyer->roll_time,      &craft->reload,         &danger->volley_rest,
                         &danger->crash_time,    &danger->ground_time};
    for (int i = 0; i < COUNT_OF(timers); i++)
        *timers[i] -= *timers[i] > 0;
    craft->flash -= craft->flash > 0;
    if (flyer->combo_time == 0)
        flyer->combo = 1;
}

void pilot_step(tick_context *tick, int index, pilot_input input) {
    world *state = tick->state;
    pilot *flyer = &state->pilots[index];
    run_timers(flyer, &state->perils[index], &state->ships[index]);
    state->tallies[index].ticks_flown += flyer->lives > 0 && state->phase < PHASE_ENDING;
    if (!is_flying(&state->ships[index])) {
        if (flyer->lives > 0 && flyer->respawn_time == 0 && state->phase < PHASE_ENDING)
            respawn(tick, index);
        return;
    }
    if (flyer->recharge_delay == 0 && state->tick % TICKS_A_SHIELD_POINT == 0)
        flyer->shield += flyer->shield < FULL_SHIELD;
    watch_stick(state, index, input);
    fly_by_hand(tick, index, input);
    if (is_flying(&state->ships[index]))
        pilot_use_weapons(tick, index, input.buttons);
    flyer->buttons = input.buttons;
}
