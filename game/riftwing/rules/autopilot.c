/* The bot: chase what is nearest, shoot what is in the sights, and keep off the rock. */
#include "autopilot.h"

#include "landscape.h"
#include "systems.h"

enum { NEAR = METRES(60), FAR = METRES(380), PICKUP_DETOUR = METRES(280) };

/* Each pilot prefers its own share of the enemies, so that allies spread out. */
static const ship *choose_prey(const world *state, int index) {
    ivec3 here = state->ships[index].position;
    if (state->setup.mode == MODE_DUEL) {
        int rival = nearest_pilot(state, here, index);
        return rival == NOBODY ? NULL : &state->ships[rival];
    }
    const ship *prey = NULL;
    int64_t least = INT64_MAX;
    ivec3 ahead = vector_add(here, vector_times(state->ships[index].velocity, SECONDS(2)));
    for (int i = MAX_PILOTS; i < state->ship_count; i++) {
        const ship *foe = &state->ships[i];
        if (!is_flying(foe) || foe->kind == SHIP_MITE)
            continue;
        ivec3 gap = vector_between(ahead, foe->position);
        int64_t cost = vector_dot(gap, gap) * (i % state->pilot_count == index ? 1 : 2);
        if (cost < least) {
            least = cost;
            prey = foe;
        }
    }
    return prey;
}

static const pickup *pickup_in_reach(const world *state, ivec3 here) {
    for (int i = 0; i < MAX_PICKUPS; i++)
        if (state->pickups[i].kind != PICKUP_NONE &&
            within(here, state->pickups[i].position, PICKUP_DETOUR))
            return &state->pickups[i];
    return NULL;
}

static int32_t ground_towards(landscape_kind land, const ship *craft, int32_t swerve,
                              int32_t distance) {
    ivec3 point =
        vector_add(craft->position, vector_from_angles(craft->heading + swerve, 0, distance));
    return greater(landscape_height(land, point.x, point.z), WATER_LEVEL);
}

/* With nothing to do it follows the lowest ground, which is to say the canyons. */
static ivec3 sightseeing_course(landscape_kind land, const ship *craft) {
    int32_t tilt = 0;
    for (int32_t distance = METRES(70); distance <= METRES(210); distance += METRES(70))
        tilt += ground_towards(land, craft, -DEGREES(28), distance) -
                ground_towards(land, craft, DEGREES(28), distance);
    int32_t swerve = clamp(tilt / 14, -DEGREES(25), DEGREES(25));
    ivec3 course = vector_from_angles(craft->heading + swerve, 0, METRES(160));
    course.y = ground_towards(land, craft, swerve, METRES(120)) + METRES(38) - craft->position.y;
    return course;
}

static int8_t stick_for(int32_t error) {
    return (int8_t)clamp(error * STICK_TRAVEL / DEGREES(16), -STICK_TRAVEL, STICK_TRAVEL);
}

static pilot_input steer_along(landscape_kind land, const ship *craft, ivec3 course) {
    int32_t pitch = vector_pitch(course);
    for (int32_t distance = METRES(40); distance <= METRES(120); distance += METRES(40)) {
        int32_t rise = ground_towards(land, craft, 0, distance) + METRES(14) - craft->position.y;
        pitch = greater(pitch, sc_fixed_atan2(rise, distance));
    }
    return (pilot_input){.turn = stick_for(wrap_angle(vector_heading(course) - craft->heading)),
                         .climb = stick_for(pitch - craft->pitch)};
}

static bool missile_is_close(const world *state, int index) {
    const shot *threat = world_missile_threat(state, index);
    return threat && within(threat->position, state->ships[index].position, NEAR);
}

/* Its attention comes and goes, as a player's does; on an easy setting it goes more often. */
static bool is_alert(const world *state, int index) {
    uint32_t mood = sc_scramble((uint32_t)(state->tick / 40), state->setup.seed + (uint32_t)index);
    return mood % 8 < 3u + 2u * state->setup.difficulty;
}

static uint8_t choose_buttons(const world *state, int index, ivec3 course, int32_t turn) {
    const pilot *flyer = &state->pilots[index];
    bool far = !within((ivec3){0}, course, FAR), turning = magnitude(turn) == STICK_TRAVEL;
    uint8_t buttons = far && !turning ? HOLD_BOOST : 0;
    if (!is_alert(state, index))
        return buttons;
    if (turning && !far)
        buttons |= HOLD_BRAKE;
    if (missile_is_close(state, index))
        buttons |= HOLD_ROLL;
    if (flyer->target != NOBODY) {
        buttons |= HOLD_LASER;
        if (state->ships[flyer->target].kind != SHIP_MITE &&
            (state->tick + 40 * index) % SECONDS(3) == 0)
            buttons |= HOLD_MISSILE;
    }
    return buttons;
}

pilot_input autopilot(const world *state, int index) {
    const ship *craft = &state->ships[index];
    if (!is_flying(craft))
        return (pilot_input){0};
    const ship *prey = choose_prey(state, index);
    const pickup *prize = pickup_in_reach(state, craft->position);
    ivec3 course;
    if (prize)
        course = vector_between(craft->position, prize->position);
    else if (!prey)
        return steer_along(state->setup.landscape, craft,
                           sightseeing_course(state->setup.landscape, craft));
    else if (within(craft->position, prey->position, 3 * traits_of[prey->kind].radius) ||
             (state->tick + SECONDS(5) * index) % SECONDS(12) >= SECONDS(10))
        course = sightseeing_course(state->setup.landscape,
                                    craft); /* breaks off, so that no circling lasts for ever */
    else
        course = vector_between(craft->position, lead_point(craft->position, prey, LASER_SPEED));
    pilot_input input = steer_along(state->setup.landscape, craft, course);
    input.buttons = choose_buttons(state, index, course, input.turn);
    return input;
}
