/* How ships move, and how a pilot's answers the stick and the ground. */
#include "landscape.h"
#include "systems.h"

enum {
    STEEPEST_PITCH = DEGREES(55),
    PITCH_RATE = DEGREES_A_SECOND(72),
    LEVELLING_RATE = DEGREES_A_SECOND(16),
    /* Rates change by this much a tick, so that a tap on a key is a fine correction. */
    TURN_BUILD_UP = 26,
    TURN_FALL_OFF = 48,
    PITCH_BUILD_UP = 30,
    BANK_FOR_TURN_RATE = 30,
    BOOST_SPEED = METRES_A_SECOND(140),
    BRAKE_SPEED = METRES_A_SECOND(44),
    ACCELERATION = 7,
    BOOST_DRAIN = 2,
    ROLL_ENERGY = FULL_ENERGY / 4,
    ROLL_SIDESTEP = METRES_A_SECOND(60),
    CLEARANCE = METRES(3),
    DELIBERATE_DIVE = -STICK_TRAVEL / 2,
    CRASH_TICKS = 75,
    GROUND_WARNING_TICKS = 40
};

void ship_advance(ship *craft) {
    craft->heading = (int16_t)wrap_angle(craft->heading + craft->turn_rate);
    craft->pitch =
        (int16_t)clamp(craft->pitch + craft->pitch_rate, -STEEPEST_PITCH, STEEPEST_PITCH);
    craft->bank += (craft->turn_rate * BANK_FOR_TURN_RATE - craft->bank) / 9;
    craft->velocity = vector_from_angles(craft->heading, craft->pitch, craft->speed);
    craft->position = vector_add(craft->position, craft->velocity);
}

ivec3 ship_foreseen(const ship *craft, int32_t ticks) {
    enum { LEGS = 4 };
    ivec3 place = craft->position;
    for (int32_t leg = 0; leg < LEGS; leg++) {
        int32_t heading = craft->heading + craft->turn_rate * ticks * (2 * leg + 1) / (2 * LEGS);
        place = vector_add(place,
                           vector_from_angles(heading, craft->pitch, craft->speed * ticks / LEGS));
    }
    return place;
}

static void work_throttle(pilot *flyer, ship *craft, uint8_t buttons) {
    /* An empty tank must fill a little before it lights again, or the flame would stutter. */
    int32_t needed = flyer->boosting ? BOOST_DRAIN : FULL_ENERGY / 5;
    flyer->boosting = (buttons & HOLD_BOOST) && flyer->energy >= needed;
    flyer->energy =
        (int16_t)lesser(flyer->energy + (flyer->boosting ? -BOOST_DRAIN : 1), FULL_ENERGY);
    int32_t wanted = flyer->boosting        ? BOOST_SPEED
                     : buttons & HOLD_BRAKE ? BRAKE_SPEED
                                            : traits_of[SHIP_RIFTWING].speed;
    craft->speed = (int16_t)approach(craft->speed, wanted, ACCELERATION);
}

/* The ship helps: it levels off by itself, stays under the ceiling, and lifts over rising ground
 * unless it is pushed down. */
static int32_t wanted_pitch_rate(world *state, int index, int32_t climb) {
    const ship *craft = &state->ships[index];
    int32_t rate = climb ? climb * PITCH_RATE / STICK_TRAVEL
                         : clamp(-craft->pitch / 16, -LEVELLING_RATE, LEVELLING_RATE);
    ivec3 ahead = vector_add(craft->position, vector_times(craft->velocity, TICK_RATE / 2));
    if (ahead.y < landscape_surface(state->setup.landscape, ahead.x, ahead.z) + 2 * CLEARANCE) {
        if (climb > DELIBERATE_DIVE || tuning_of(state)->overrules_a_dive)
            return PITCH_RATE;
        state->perils[index].ground_time = GROUND_WARNING_TICKS;
    }
    if (ahead.y > CEILING)
        return lesser(rate, -(craft->pitch + DEGREES(4)) / 16);
    return rate;
}

static int32_t wanted_turn_rate(const ship *craft, int32_t turn) {
    /* Slower is tighter. */
    const ship_traits *traits = &traits_of[SHIP_RIFTWING];
    int32_t limit = traits->turn_rate * 2 * traits->speed / (traits->speed + craft->speed);
    if (greater(magnitude(craft->position.x), magnitude(craft->position.z)) < WORLD_REACH)
        return turn * limit / STICK_TRAVEL;
    int32_t homeward = vector_heading(vector_times(craft->position, -1));
    return clamp(wrap_angle(homeward - craft->heading) / 8, -limit, limit);
}

static void shove(ship *craft, ivec3 by) {
    craft->position = vector_add(craft->position, by);
    craft->velocity = vector_add(craft->velocity, by);
}

static void barrel_roll(tick_context *tick, int index, pilot_input input) {
    pilot *flyer = &tick->state->pilots[index];
    ship *craft = &tick->state->ships[index];
    bool asked = input.buttons & ~flyer->buttons & HOLD_ROLL;
    if (asked && flyer->roll_time == 0 && flyer->energy >= ROLL_ENERGY) {
        flyer->energy -= ROLL_ENERGY;
        flyer->roll_time = ROLL_TICKS;
        flyer->roll_direction = input.turn < 0 ? -1 : 1;
        announce(tick, index, EVENT_ROLLED);
    }
    int32_t sidestep =
        sc_fixed_multiply(ROLL_SIDESTEP, sc_fixed_sin(flyer->roll_time * HALF_TURN / ROLL_TICKS));
    shove(craft,
          vector_from_angles(craft->heading + QUARTER_TURN, 0, sidestep * flyer->roll_direction));
}

static void turn_away(ship *craft, bool to_the_right) {
    craft->turn_rate = (int16_t)(DEGREES_A_SECOND(150) * (to_the_right ? 1 : -1));
}

typedef struct touch {
    int32_t impact; /* how fast the ship closed on what it touched, or 0 */
    bool struck;    /* it was thrown aside, as opposed to skimming level ground or water */
} touch;

static int32_t depth_at(landscape_kind land, ivec3 at) {
    return landscape_surface(land, at.x, at.z) + CLEARANCE - at.y;
}

static touch glance_off_landscape(landscape_kind land, ship *craft) {
    ivec3 right = vector_from_angles(craft->heading + QUARTER_TURN, 0, METRES(8));
    structure building = landscape_obstacle(land, craft->position, CLEARANCE);
    if (building.kind != STRUCTURE_NONE) {
        ivec3 outward = vector_between(building.base, craft->position);
        outward.y = 0;
        shove(craft, vector_resize(outward, craft->speed));
        turn_away(craft, vector_dot(outward, right) > 0);
    }
    ivec3 at = craft->position;
    int32_t depth = depth_at(land, at);
    if (depth <= 0)
        return building.kind == STRUCTURE_NONE ? (touch){0} : (touch){craft->speed, true};
    int32_t closing = depth - depth_at(land, vector_between(craft->velocity, at));
    touch felt = {clamp(closing, 1, craft->speed), depth >= craft->speed / 2};
    shove(craft, (ivec3){0, depth, 0});
    craft->pitch = (int16_t)greater(craft->pitch, craft->pitch / 2);
    if (felt.struck)
        turn_away(craft, landscape_height(land, at.x + right.x, at.z + right.z) <
                             landscape_height(land, at.x - right.x, at.z - right.z));
    return felt;
}

static void feel_ground(tick_context *tick, int index, touch felt) {
    const tuning *tuned = tuning_of(tick->state);
    pilot *flyer = &tick->state->pilots[index];
    peril *danger = &tick->state->perils[index];
    if (felt.impact == 0)
        return;
    int damage = felt.struck ? tuned->scrape_damage : tuned->graze_damage;
    if (tuned->crash_damage && felt.impact >= tick->state->ships[index].speed / 2 &&
        danger->crash_time == 0) {
        int32_t cruise = traits_of[SHIP_RIFTWING].speed;
        damage = tuned->crash_damage * lesser(felt.impact, cruise * 5 / 4) / cruise;
        danger->crash_time = CRASH_TICKS;
        announce(tick, index, EVENT_CRASHED);
    } else if (damage == 0 || flyer->scrape_time > 0) {
        return;
    }
    flyer->scrape_time = (int16_t)tuned->scrape_ticks;
    danger->ground_time = GROUND_WARNING_TICKS;
    announce(tick, index, EVENT_SCRAPED);
    ship_damage(tick, index, damage, NOBODY);
}

void fly_by_hand(tick_context *tick, int index, pilot_input input) {
    pilot *flyer = &tick->state->pilots[index];
    ship *craft = &tick->state->ships[index];
    work_throttle(flyer, craft, input.buttons);
    craft->turn_rate = (int16_t)approach(craft->turn_rate, wanted_turn_rate(craft, input.turn),
                                         input.turn ? TURN_BUILD_UP : TURN_FALL_OFF);
    craft->pitch_rate = (int16_t)approach(
        craft->pitch_rate, wanted_pitch_rate(tick->state, index, input.climb), PITCH_BUILD_UP);
    ship_advance(craft);
    barrel_roll(tick, index, input);
    feel_ground(tick, index, glance_off_landscape(tick->state->setup.landscape, craft));
}
