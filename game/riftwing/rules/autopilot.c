/* The bot: chase what is nearest, shoot what is in the sights, and keep off the rock. */
#include "autopilot.h"

#include "landscape.h"
#include "systems.h"

enum {
    NEAR = METRES(60),
    FAR = METRES(380),
    STRIDE = METRES(40),
    BERTH = METRES(80),
    RUN_UP = METRES(190)
};

// clang-format off
const bot_skill bot_skills[BOT_GRADES] = {
    /*              reaction aim         alert stick dodges rolls missiles    detour       foresight    clearance   wary */
    [BOT_NOVICE] = {30,      DEGREES(16), 4,   90,   0,     20,   SECONDS(9), 0,           METRES(80),  METRES(14), false},
    [BOT_FAIR] =   {22,      DEGREES(11), 5,   110,  20,    60,   SECONDS(5), METRES(160), METRES(120), METRES(18), false},
    [BOT_GOOD] =   {12,      DEGREES(5),  7,   127,  60,    90,   SECONDS(3), METRES(280), METRES(160), METRES(16), true},
    [BOT_ACE] =    {0,       0,           8,   127,  90,    100,  SECONDS(3), METRES(280), METRES(160), METRES(14), true},
};
// clang-format on

typedef struct bot {
    const world *state;
    int index;
    const ship *craft;
    const bot_skill *skill;
} bot;

/* ---- Where to go ---- */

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
        if (!is_flying(foe) || foe->kind == SHIP_MITE ||
            (is_shielded(state, foe) && state->boss.stage != BOSS_ARRIVING))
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

static const pickup *pickup_in_reach(const world *state, ivec3 here, int32_t reach) {
    for (int i = 0; i < MAX_PICKUPS; i++)
        if (state->pickups[i].kind != PICKUP_NONE &&
            within(here, state->pickups[i].position, reach))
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

/* The boss, and a rival who only circles: over it, out far enough to turn, and back. */
static bool calls_for_runs(const world *state, const ship *prey) {
    return prey->kind >= SHIP_TURRET || is_ranged(state, (int)(prey - state->ships));
}

static bool is_passing(const ship *craft, const ship *prey) {
    ivec3 course = vector_between(craft->position, prey->position);
    bool ahead = magnitude(wrap_angle(vector_heading(course) - craft->heading)) < DEGREES(50);
    return within(craft->position, prey->position, ahead ? BERTH : RUN_UP);
}

static ivec3 course_past(const ship *craft, const ship *prey) {
    ivec3 course = vector_from_angles(craft->heading, 0, METRES(70));
    course.y = prey->position.y + METRES(35) - craft->position.y;
    return course;
}

static int8_t stick_for(int32_t error) {
    return (int8_t)clamp(error * STICK_TRAVEL / DEGREES(16), -STICK_TRAVEL, STICK_TRAVEL);
}

static int32_t pitch_to_clear(const bot *me, int32_t swerve, int32_t distance) {
    const ship *craft = me->craft;
    ivec3 point =
        vector_add(craft->position, vector_from_angles(craft->heading + swerve, 0, distance));
    int32_t top = me->skill->wary
                      ? top_of_landscape(me->state->setup.landscape, point, METRES(20))
                      : ground_towards(me->state->setup.landscape, craft, swerve, distance);
    return sc_fixed_atan2(top + me->skill->clearance - craft->position.y, distance);
}

static pilot_input steer_along(const bot *me, ivec3 course) {
    const ship *craft = me->craft;
    course = landscape_detour(me->state->setup.landscape, craft->position,
                              traits_of[SHIP_RIFTWING].radius, course);
    int32_t pitch = vector_pitch(course);
    int32_t off_course = wrap_angle(vector_heading(course) - craft->heading);
    for (int32_t distance = STRIDE; distance <= me->skill->foresight; distance += STRIDE) {
        pitch = greater(pitch, pitch_to_clear(me, 0, distance));
        if (me->skill->wary) {
            int32_t swerve = clamp(off_course, -DEGREES(45), DEGREES(45));
            pitch = greater(pitch, pitch_to_clear(me, swerve, distance - STRIDE / 2));
        }
    }
    return (pilot_input){.turn = stick_for(off_course), .climb = stick_for(pitch - craft->pitch)};
}

/* ---- Being human ---- */

/* The same for all the ticks of a spell of `ticks`. */
static uint32_t whim(const bot *me, int32_t tick, int32_t ticks, uint32_t about) {
    return sc_scramble((uint32_t)(tick / ticks),
                       me->state->setup.seed + (uint32_t)me->index + (about << 8));
}

static bool is_alert(const bot *me) {
    return whim(me, me->state->tick, 40, 0) % 8 < (uint32_t)me->skill->alertness;
}

static bool notices(const bot *me, int32_t when, int percent) {
    return whim(me, when, TICK_RATE, 1) % 100 < (uint32_t)percent;
}

static ivec3 course_to_hit(const bot *me, const ship *prey) {
    ivec3 here = me->craft->position;
    if (is_ranged(me->state, (int)(prey - me->state->ships))) /* that takes no reflexes */
        return vector_between(here, lead_along_turn(here, prey, LASER_SPEED));
    ship seen = *prey;
    seen.position = vector_add(prey->position, vector_times(prey->velocity, -me->skill->reaction));
    ivec3 course = vector_between(here, lead_point(here, &seen, LASER_SPEED));
    if (me->skill->aim_error == 0)
        return course;
    int32_t phase = me->state->tick % FULL_TURN + 500 * me->index, error = me->skill->aim_error;
    int32_t aside = sc_fixed_multiply(error, sc_fixed_sin(phase * DEGREES_A_SECOND(130)));
    int32_t above = sc_fixed_multiply(error / 2, sc_fixed_sin(phase * DEGREES_A_SECOND(83)));
    return vector_from_angles(vector_heading(course) + aside, vector_pitch(course) + above,
                              vector_length(course));
}

/* ---- Defence ---- */

static bool sees_missile_close(const bot *me) {
    const shot *threat = world_missile_threat(me->state, me->index);
    return threat && within(threat->position, me->craft->position, NEAR) &&
           notices(me, me->state->tick + threat->life, me->skill->missile_rolls);
}

/* A shot may outlive its gunner's slot, and what lies past the last ship is not state. */
static bool is_from_a_mite(const world *state, const shot *flying) {
    return flying->owner < state->ship_count && state->ships[flying->owner].kind == SHIP_MITE;
}

static bool sees_volley_close(const bot *me) {
    const world *state = me->state;
    for (const shot *each = state->shots; me->skill->dodges && each < state->shots + MAX_SHOTS;
         each++) {
        if (each->kind != SHOT_PLASMA || is_from_a_mite(state, each))
            continue;
        ivec3 closing = vector_between(me->craft->velocity, each->velocity);
        if (within(vector_add(each->position, vector_times(closing, 8)), me->craft->position,
                   METRES(12)) &&
            notices(me, state->tick + each->life, me->skill->dodges))
            return true;
    }
    return false;
}

/* It pulls away from the lance's mark, and jinks when it is told that it is too steady. */
static void evade(const bot *me, pilot_input *input) {
    const world *state = me->state;
    const boss_fight *fight = &state->boss;
    if (fight->lance == LANCE_LOCKED && fight->quarry == me->index &&
        fight->lance_ticks >= me->skill->reaction &&
        notices(me, state->tick - fight->lance_ticks, me->skill->dodges + 25)) {
        int32_t bearing = vector_heading(vector_between(me->craft->position, fight->mark));
        input->turn = wrap_angle(bearing - me->craft->heading) > 0 ? -STICK_TRAVEL : STICK_TRAVEL;
    } else if (state->perils[me->index].steady_ticks > RANGE_FOUND_TICKS + me->skill->reaction) {
        input->turn = state->perils[me->index].turn > 0 ? -STICK_TRAVEL : STICK_TRAVEL;
    }
}

/* ---- The whole bot ---- */

static uint8_t choose_buttons(const bot *me, ivec3 course, int32_t turn) {
    const world *state = me->state;
    const pilot *flyer = &state->pilots[me->index];
    bool far = !within((ivec3){0}, course, FAR), turning = magnitude(turn) == STICK_TRAVEL;
    uint8_t buttons = far && !turning ? HOLD_BOOST : 0;
    if (!is_alert(me))
        return buttons;
    if (turning && !far)
        buttons |= HOLD_BRAKE;
    if (sees_missile_close(me) || sees_volley_close(me))
        buttons |= HOLD_ROLL;
    if (flyer->target != NOBODY) {
        buttons |= HOLD_LASER;
        if (state->ships[flyer->target].kind != SHIP_MITE &&
            (state->tick + 40 * me->index) % me->skill->missile_interval == 0)
            buttons |= HOLD_MISSILE;
    }
    return buttons;
}

static pilot_input fight(const bot *me) {
    const world *state = me->state;
    const ship *craft = me->craft, *prey = choose_prey(state, me->index);
    const pickup *prize = pickup_in_reach(state, craft->position, me->skill->detour);
    ivec3 course;
    if (prize)
        course = vector_between(craft->position, prize->position);
    else if (!prey)
        return steer_along(me, sightseeing_course(state->setup.landscape, craft));
    else if (calls_for_runs(state, prey) && is_passing(craft, prey))
        course = course_past(craft, prey);
    else if (within(craft->position, prey->position, 3 * traits_of[prey->kind].radius) ||
             (state->tick + SECONDS(5) * me->index) % SECONDS(12) >= SECONDS(10))
        course = sightseeing_course(state->setup.landscape,
                                    craft); /* so that no circling lasts for ever */
    else
        course = course_to_hit(me, prey);
    pilot_input input = steer_along(me, course);
    evade(me, &input);
    input.buttons = choose_buttons(me, course, input.turn);
    return input;
}

pilot_input bot_fly(const world *state, int index, const bot_skill *skill) {
    if (!is_flying(&state->ships[index]))
        return (pilot_input){0};
    pilot_input input = fight(&(bot){state, index, &state->ships[index], skill});
    input.turn = (int8_t)clamp(input.turn, -skill->stick_travel, skill->stick_travel);
    return input;
}

pilot_input autopilot(const world *state, int index) {
    return bot_fly(state, index, &bot_skills[BOT_ACE]);
}
