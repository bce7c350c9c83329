/* The boss: two hulls with a core between them. Its turrets shield its reactors, and its reactors
 * the core. The parts are ships of their own, which ride on it. */
#include "landscape.h"
#include "systems.h"

enum {
    ARRIVAL_DISTANCE = METRES(560),
    ARRIVING_TICKS = SECONDS(3),
    GUN_RANGE = METRES(460),
    STAND_OFF = METRES(240),
    LEFT_BEHIND = METRES(520),
    CHASING_SPEED = METRES_A_SECOND(100),
    SPAN = METRES(100),
    HEADROOM = METRES(60),
    HIGHEST = CEILING - METRES(45),
    RISING_SPEED = METRES_A_SECOND(14),
    SINKING_SPEED = METRES_A_SECOND(11),
    SCRAPE_DAMAGE = 12
};

/* Places on the boss are in metres, as on its model: x to the right, and z to the stern. */
static const struct {
    ship_kind kind;
    ivec3 place;
} parts[BOSS_PARTS] = {{SHIP_TURRET, {-40, 15, -48}}, {SHIP_TURRET, {40, 15, -48}},
                       {SHIP_TURRET, {-96, 4, 14}},   {SHIP_TURRET, {96, 4, 14}},
                       {SHIP_REACTOR, {-40, 17, 56}}, {SHIP_REACTOR, {40, 17, 56}}};

static ivec3 place_on(const ship *boss, ivec3 place) {
    ivec3 aside = vector_from_angles(boss->heading + QUARTER_TURN, 0, METRES(place.x));
    ivec3 ahead = vector_from_angles(boss->heading, 0, METRES(-place.z));
    ahead.y = METRES(place.y);
    return vector_add(boss->position, vector_add(aside, ahead));
}

static int32_t cruising_height(const world *state, ivec3 position) {
    int32_t top = top_of_landscape(state->setup.landscape, position, 0);
    for (int32_t angle = 0; angle < FULL_TURN; angle += FULL_TURN / 8) {
        ivec3 edge = vector_add(position, vector_from_angles(angle, 0, SPAN));
        top = greater(top, top_of_landscape(state->setup.landscape, edge, 0));
    }
    int32_t spires = landscape_tallest_spire(state->setup.landscape, position, 5 * SPAN / 2);
    return lesser(greater(top + HEADROOM, spires + HEADROOM / 2), HIGHEST);
}

static void enter_stage(tick_context *tick, boss_stage stage) {
    tick->state->boss.stage = stage;
    tick->state->boss.stage_ticks = 0;
    announce(tick, BOSS_SHIP, EVENT_BOSS_STAGE);
}

/* Tougher for each further pilot, and each time that it comes back. */
static int32_t toughness(const world *state) {
    static const int32_t percent[DIFFICULTY_COUNT] = {[EASY] = 80, [NORMAL] = 100, [HARD] = 115};
    int32_t team = 40, visits = lesser(state->wave / 5, 5);
    for (int i = 0; i < state->pilot_count; i++)
        team += state->pilots[i].lives > 0 ? 60 : 0;
    return team * percent[state->setup.difficulty] * (3 + visits) / 400;
}

void boss_arrive(tick_context *tick, const ship *anchor) {
    world *state = tick->state;
    ivec3 position =
        vector_add(anchor->position, vector_from_angles(anchor->heading, 0, ARRIVAL_DISTANCE));
    int32_t heading = anchor->heading + DEGREES(155);
    state->boss = (boss_fight){.toughness = toughness(state), .quarry = NOBODY};
    ship *boss = &state->ships[add_enemy(tick, SHIP_BOSS, position, heading)];
    boss->position.y = boss->goal.y = cruising_height(state, position);
    for (int i = 0; i < BOSS_PARTS; i++) {
        ship *part = &state->ships[add_enemy(tick, parts[i].kind, position, heading)];
        part->position = place_on(boss, parts[i].place);
    }
    for (ship *each = boss; each <= boss + BOSS_PARTS; each++)
        each->hull = (int16_t)full_hull_of(state, each);
    enter_stage(tick, BOSS_ARRIVING);
}

/* ---- Stages ---- */

int boss_absorb(tick_context *tick, int index, int damage) {
    ship *boss = &tick->state->ships[BOSS_SHIP];
    if (index != BOSS_SHIP)
        boss->hull -= lesser(damage, tick->state->ships[index].hull);
    else if (damage >= boss->hull) /* it keeps a last point while it sinks */
        enter_stage(tick, BOSS_SINKING);
    return index == BOSS_SHIP ? lesser(damage, boss->hull - 1) : damage;
}

/* Escorts may take the slots of parts that are gone. */
static bool is_aboard(const world *state, int part) {
    int index = BOSS_SHIP + 1 + part;
    return index < state->ship_count && is_flying(&state->ships[index]) &&
           state->ships[index].kind == parts[part].kind;
}

bool world_boss_part(const world *state, int part, ivec3 *place) {
    *place = parts[part].place;
    return is_aboard(state, part);
}

static bool has_parts(const world *state, ship_kind kind) {
    for (int i = 0; i < BOSS_PARTS; i++)
        if (parts[i].kind == kind && is_aboard(state, i))
            return true;
    return false;
}

static void launch_escorts(tick_context *tick, ship_kind kind) {
    const ship *boss = &tick->state->ships[BOSS_SHIP];
    for (int i = 0; i < (tick->state->pilot_count + 1) / 2; i++)
        add_reinforcements(tick, kind, place_on(boss, (ivec3){0, -30, 110 + 60 * i}),
                           boss->heading + HALF_TURN);
}

/* Its escorts go down with it. */
static void sink(tick_context *tick) {
    world *state = tick->state;
    for (int i = BOSS_SHIP + 1; i < state->ship_count; i++)
        light_fuse(&state->ships[i], 15 + i * 23 % SECONDS(2), state->ships[BOSS_SHIP].attacker);
    if (state->boss.stage_ticks >= BOSS_SINKING_TICKS) {
        ship_destroy(tick, BOSS_SHIP);
        state->boss =
            (boss_fight){.stage = BOSS_WRECKED, .wreck = state->ships[BOSS_SHIP].position};
    }
}

static void advance_stage(tick_context *tick) {
    const world *state = tick->state;
    boss_stage stage = state->boss.stage;
    if (stage == BOSS_ARRIVING && state->boss.stage_ticks >= ARRIVING_TICKS) {
        enter_stage(tick, BOSS_TURRETS);
    } else if (stage == BOSS_TURRETS && !has_parts(state, SHIP_TURRET)) {
        enter_stage(tick, BOSS_REACTORS);
        launch_escorts(tick, SHIP_RAIDER);
    } else if (stage == BOSS_REACTORS && !has_parts(state, SHIP_REACTOR)) {
        enter_stage(tick, BOSS_CORE);
        launch_escorts(tick, SHIP_RAIDER);
    } else if (stage == BOSS_SINKING) {
        sink(tick);
    }
}

/* ---- Flying ---- */

/* It bears down on the nearest pilot, and sails on past one who is close. */
static void sail(world *state, ship *boss) {
    const ship_traits *traits = &traits_of[SHIP_BOSS];
    bool sinking = state->boss.stage == BOSS_SINKING;
    int nearest = nearest_pilot(state, boss->position, NOBODY);
    int32_t turn = 0, speed = traits->speed;
    if (nearest != NOBODY && !sinking) {
        ivec3 quarry = state->ships[nearest].position;
        int32_t bearing = vector_heading(vector_between(boss->position, quarry));
        int32_t off_course = wrap_angle(bearing - boss->heading);
        if (!within(boss->position, quarry, STAND_OFF))
            turn = clamp(off_course / 60, -traits->turn_rate, traits->turn_rate);
        if (!within(boss->position, quarry, LEFT_BEHIND) && magnitude(off_course) < DEGREES(45) &&
            state->boss.stage != BOSS_ARRIVING)
            speed = CHASING_SPEED;
    }
    if (state->tick % 16 == 0)
        boss->goal.y = cruising_height(
            state, vector_add(boss->position, vector_from_angles(boss->heading, 0, SPAN / 2)));
    boss->turn_rate = (int16_t)approach(boss->turn_rate, turn, 1);
    boss->heading = (int16_t)wrap_angle(boss->heading + boss->turn_rate);
    boss->speed = (int16_t)approach(boss->speed, speed, 2);
    int32_t rise = sinking ? -SINKING_SPEED
                           : clamp((boss->goal.y - boss->position.y) / 90, -RISING_SPEED / 3,
                                   RISING_SPEED * boss->speed / traits->speed);
    rise = approach(boss->velocity.y, rise, 2);
    boss->velocity = vector_from_angles(boss->heading, 0, boss->speed);
    boss->velocity.y = rise;
    boss->position = vector_add(boss->position, boss->velocity);
    if (sinking) { /* it heels over by the bows; no part is left to follow that */
        boss->bank += DEGREES_A_SECOND(7);
        boss->pitch -= DEGREES_A_SECOND(4);
    }
}

/* Only what can be hurt can fire. */
static void work_gun(const world *state, ship *gun) {
    gun->quarry = (int8_t)nearest_pilot(state, gun->position, NOBODY);
    gun->trigger = gun->quarry != NOBODY && !is_shielded(state, gun) &&
                   within(gun->position, state->ships[gun->quarry].position, GUN_RANGE);
    gun->reload -= gun->reload > 0;
    gun->flash -= gun->flash > 0;
}

static void carry(const world *state, const ship *boss, ship *part, ivec3 place) {
    ivec3 position = place_on(boss, place);
    part->velocity = vector_between(part->position, position);
    part->position = position;
    work_gun(state, part);
    int32_t facing = boss->heading;
    if (part->kind == SHIP_TURRET && part->trigger)
        facing = vector_heading(vector_between(position, state->ships[part->quarry].position));
    part->turn_rate = (int16_t)(wrap_angle(facing - part->heading) / 8);
    part->heading = (int16_t)wrap_angle(part->heading + part->turn_rate);
}

/* To a pilot, each side is a row of balls. Shots go through, so that no weak point is hidden. */
static void fend_off(tick_context *tick, const ship *boss, int index) {
    enum { REACH = METRES(15) };
    static const ivec3 balls[] = {{40, 0, -80}, {40, 0, -60}, {40, 0, -40}, {40, 0, -20},
                                  {40, 0, 0},   {40, 0, 20},  {40, 0, 40},  {40, 0, 60},
                                  {60, -2, 8},  {80, -4, 12}, {98, -6, 8}};
    const ship *craft = &tick->state->ships[index];
    if (!is_flying(craft) || !within(craft->position, boss->position, SPAN + REACH))
        return;
    for (int i = 0; i < 2 * COUNT_OF(balls); i++) {
        ivec3 ball = balls[i / 2];
        ball.x *= i % 2 ? -1 : 1;
        ivec3 out = vector_between(place_on(boss, ball), craft->position);
        int32_t depth = REACH - vector_length(out);
        if (depth > 0 && pilot_bump(tick, index, vector_resize(out, depth))) {
            announce(tick, index, EVENT_SCRAPED);
            ship_damage(tick, index, SCRAPE_DAMAGE, NOBODY);
        }
    }
}

void boss_step(tick_context *tick) {
    world *state = tick->state;
    ship *boss = &state->ships[BOSS_SHIP];
    if (state->boss.stage == BOSS_ABSENT)
        return;
    state->boss.stage_ticks++;
    if (state->boss.stage == BOSS_WRECKED) {
        if (state->boss.stage_ticks >= BOSS_WRECKED_TICKS)
            state->boss = (boss_fight){0};
        return;
    }
    sail(state, boss);
    work_gun(state, boss);
    for (int i = 0; i < BOSS_PARTS; i++)
        if (is_aboard(state, i))
            carry(state, boss, boss + 1 + i, parts[i].place);
    for (int i = 0; i < state->pilot_count; i++)
        fend_off(tick, boss, i);
    lance_step(tick);
    advance_stage(tick);
}
