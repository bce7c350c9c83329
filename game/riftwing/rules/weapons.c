/* Sights, lasers and missiles, from the trigger to the end of their flight. */
#include "landscape.h"
#include "systems.h"

enum {
    LASER_LIFE = 66,
    PLASMA_LIFE = SECONDS(2),
    MISSILE_SPEED = METRES_A_SECOND(230),
    ENEMY_MISSILE_SPEED = METRES_A_SECOND(125),
    MISSILE_LIFE = SECONDS(4),
    MISSILE_DAMAGE = 90,
    ENEMY_MISSILE_DAMAGE = 26,
    MISSILE_RELOAD = 32,
    /* Cones, as the square of the distance off the axis over that along it, in thousandths. */
    SIGHT_CONE = 170, /* 22 degrees */
    ASSIST_CONE = 28, /* 9.5 degrees */
    OUT_OF_SIGHT = INT32_MAX
};

ivec3 lead_point(ivec3 from, const ship *target, int32_t speed) {
    ivec3 point = target->position;
    for (int refinement = 0; refinement < 2; refinement++) {
        int32_t ticks = lesser(vector_length(vector_between(from, point)) / speed, SECONDS(2));
        point = vector_add(target->position, vector_times(target->velocity, ticks));
    }
    return point;
}

ivec3 lead_along_turn(ivec3 from, const ship *target, int32_t speed) {
    ivec3 point = target->position;
    for (int refinement = 0; refinement < 4; refinement++) {
        int32_t ticks = lesser(vector_length(vector_between(from, point)) / speed, SECONDS(2));
        point = ship_foreseen(target, ticks);
    }
    return point;
}

/* With every slot in flight, the shot is simply not fired. */
static void launch(world *state, shot fired) {
    for (int i = 0; i < MAX_SHOTS; i++) {
        if (state->shots[i].kind == SHOT_NONE) {
            state->shots[i] = fired;
            state->shot_has_hit[i] = false;
            if (fired.owner < MAX_PILOTS)
                state->tallies[fired.owner].shots_fired++;
            return;
        }
    }
}

/* ---- Pilots ---- */

static int32_t off_axis(ivec3 from, ivec3 forward, ivec3 point) {
    ivec3 gap = vector_between(from, point);
    int64_t along = vector_dot(gap, forward) / UNIT;
    if (along < METRE || !within(from, point, SIGHT_RANGE))
        return OUT_OF_SIGHT;
    return (int32_t)((vector_dot(gap, gap) - along * along) * 1000 / (along * along));
}

/* The foe nearest the nose. The present target and the larger ships get the benefit of a doubt. */
static int choose_target(const world *state, int index, ivec3 forward) {
    bool duel = state->setup.mode == MODE_DUEL;
    int best = NOBODY;
    int32_t least = OUT_OF_SIGHT;
    for (int i = duel ? 0 : MAX_PILOTS; i < state->ship_count; i++) {
        const ship *foe = &state->ships[i];
        if (i == index || !is_flying(foe))
            continue;
        int32_t off = off_axis(state->ships[index].position, forward, foe->position);
        if (off > SIGHT_CONE || is_shielded(state, foe))
            continue;
        off +=
            (foe->kind == SHIP_MITE ? ASSIST_CONE : 0) + (i == state->pilots[index].target ? 0 : 8);
        if (off < least) {
            least = off;
            best = i;
        }
    }
    return best;
}

/* Lasers bend towards a target that is nearly dead ahead, which makes a keyboard good enough. */
static ivec3 aim_point(const world *state, int index, ivec3 forward) {
    ivec3 from = state->ships[index].position;
    int target = state->pilots[index].target;
    if (target != NOBODY) {
        ivec3 lead = is_ranged(state, target)
                         ? lead_along_turn(from, &state->ships[target], LASER_SPEED)
                         : lead_point(from, &state->ships[target], LASER_SPEED);
        if (lesser(off_axis(from, forward, lead),
                   off_axis(from, forward, state->ships[target].position)) <= ASSIST_CONE)
            return lead;
    }
    return vector_add(from, vector_resize(forward, SIGHT_RANGE));
}

/* One bolt from each wing in turn, then both at once, then a third from the nose. */
static void fire_lasers(tick_context *tick, int index, ivec3 forward) {
    world *state = tick->state;
    ship *craft = &state->ships[index];
    static const uint8_t bolt_damage[BEST_LASER + 1] = {[1] = 10, [2] = 8, [3] = 7};
    int bolts = state->pilots[index].laser;
    int32_t reload = traits_of[SHIP_RIFTWING].reload;
    ivec3 aim = aim_point(state, index, forward);
    for (int bolt = 0; bolt < bolts; bolt++) {
        int32_t side = bolt == 2 ? 0 : (state->tick / reload + bolt) % 2 * 2 - 1;
        ivec3 wing =
            vector_from_angles(craft->heading + QUARTER_TURN, -craft->bank, side * METRES(3));
        ivec3 muzzle = vector_add(craft->position, wing);
        launch(state, (shot){.kind = SHOT_LASER,
                             .position = muzzle,
                             .velocity = vector_resize(vector_between(muzzle, aim), LASER_SPEED),
                             .life = LASER_LIFE,
                             .target = NOBODY,
                             .owner = (int16_t)index,
                             .damage = bolt_damage[bolts]});
    }
    craft->reload = (int16_t)reload;
    announce(tick, index, EVENT_FIRED);
}

static void launch_missile(tick_context *tick, int index, int target, uint8_t damage) {
    const ship *craft = &tick->state->ships[index];
    launch(tick->state, (shot){.kind = SHOT_MISSILE,
                               .position = vector_add(craft->position, (ivec3){0, -METRE, 0}),
                               .velocity = vector_from_angles(craft->heading, craft->pitch,
                                                              craft->speed * 5 / 4),
                               .life = MISSILE_LIFE,
                               .owner = (int16_t)index,
                               .target = (int16_t)target,
                               .damage = damage});
    announce(tick, index, EVENT_LAUNCHED);
}

void pilot_use_weapons(tick_context *tick, int index, uint8_t buttons) {
    world *state = tick->state;
    pilot *flyer = &state->pilots[index];
    const ship *craft = &state->ships[index];
    ivec3 forward = vector_from_angles(craft->heading, craft->pitch, UNIT);
    int target = choose_target(state, index, forward);
    if (flyer->target == NOBODY && target != NOBODY)
        announce(tick, index, EVENT_LOCKED);
    flyer->target = (int16_t)target;

    if ((buttons & HOLD_LASER) && craft->reload == 0)
        fire_lasers(tick, index, forward);
    if ((buttons & HOLD_MISSILE) && flyer->missile_reload == 0 && flyer->missiles > 0) {
        flyer->missiles--;
        flyer->missile_reload = MISSILE_RELOAD;
        launch_missile(tick, index, target, MISSILE_DAMAGE);
    }
}

/* ---- Enemies ---- */

void enemy_launch_missile(tick_context *tick, int index, int quarry) {
    launch_missile(tick, index, quarry, ENEMY_MISSILE_DAMAGE);
}

void enemy_fire_plasma(tick_context *tick, int index, ivec3 aim, int32_t speed, int damage) {
    ivec3 from = tick->state->ships[index].position;
    launch(tick->state, (shot){.kind = SHOT_PLASMA,
                               .position = from,
                               .velocity = vector_resize(vector_between(from, aim), speed),
                               .life = PLASMA_LIFE,
                               .target = NOBODY,
                               .owner = (int16_t)index,
                               .damage = (uint8_t)damage});
    announce(tick, index, EVENT_FIRED);
}

/* ---- In flight ---- */

/* A barrel roll shakes a missile off for good. */
static void guide_missile(const world *state, shot *missile) {
    int target = missile->target;
    bool is_pilot = target != NOBODY && target < MAX_PILOTS;
    if (target == NOBODY || target >= state->ship_count || !is_flying(&state->ships[target]) ||
        (is_pilot && state->pilots[target].roll_time > 0))
        missile->target = NOBODY;

    int32_t top_speed = missile->owner < MAX_PILOTS ? MISSILE_SPEED : ENEMY_MISSILE_SPEED;
    int32_t speed = approach(vector_length(missile->velocity), top_speed, 16);
    if (missile->target != NOBODY) {
        ivec3 lead = lead_point(missile->position, &state->ships[target], top_speed);
        ivec3 pull =
            vector_resize(vector_between(missile->position, lead), speed / (is_pilot ? 36 : 12));
        missile->velocity = vector_add(missile->velocity, pull);
    }
    missile->velocity = vector_resize(missile->velocity, speed);
}

static bool is_inside_landscape(landscape_kind land, ivec3 point) {
    return point.y < SKYLINE &&
           (point.y < greater(landscape_height(land, point.x, point.z), WATER_LEVEL) ||
            landscape_obstacle(land, point, 0).kind != STRUCTURE_NONE);
}

void shots_step(tick_context *tick) {
    for (int i = 0; i < MAX_SHOTS; i++) {
        shot *flying = &tick->state->shots[i];
        if (flying->kind == SHOT_NONE)
            continue;
        if (flying->kind == SHOT_MISSILE)
            guide_missile(tick->state, flying);
        flying->position = vector_add(flying->position, flying->velocity);
        flying->life--;
        if (is_inside_landscape(tick->state->setup.landscape, flying->position)) {
            flying->life = 0;
            announce(tick, FIRST_SHOT_SUBJECT + i, EVENT_BURST);
        }
    }
}
