/* Which particles go with which event. */
#include "effects.h"

#include "../art/palette.h"

#include <math.h>

#define SMOKE_COLOR SC_RGBA(58, 50, 60, 190)
#define SPRAY_COLOR SC_RGBA(236, 250, 255, 210)

static void add_flash(effects *show, particle_kind kind, sc_vec3 at, float size, int life,
                      sc_color color) {
    particles_add(&show->pool, (particle){.kind = kind,
                                          .position = at,
                                          .size = size * 0.3f,
                                          .growth = size * 0.7f,
                                          .color = color,
                                          .life = life});
}

static void add_sparks(effects *show, sc_vec3 at, sc_vec3 drift, int count, float speed,
                       sc_color color) {
    particle spark = {PARTICLE_SPARK, at,        drift, .size = 0.6f + speed / 2,
                      .color = color, .life = 34};
    particles_scatter(&show->pool, spark, count, speed);
}

static void explode(effects *show, sc_vec3 at, sc_vec3 drift, float radius) {
    particle fire = {PARTICLE_FIRE, at, drift, radius, 1.3f * radius, .life = 36 + (int)radius};
    particles_scatter(&show->pool, fire, 7, 0.13f * radius);
    add_flash(show, PARTICLE_FLASH, at, 7 * radius, 24, SC_RGB(255, 236, 190));
    add_flash(show, PARTICLE_RING, at, 6 * radius, 16, SC_RGB(255, 190, 130));
    add_sparks(show, at, drift, 14, 0.9f + radius / 14, AMBER);
}

static void shake_cameras_near(effects *show, const world *state, sc_vec3 at, float reach) {
    for (int i = 0; i < state->pilot_count; i++) {
        float distance = distance_between(at, to_space(state->ships[i].position));
        show->shake[i] = fmaxf(show->shake[i], saturated(1 - distance / reach));
    }
}

/* ---- The boss ---- */

static sc_vec3 point_on_boss(const world *state, sc_vec3 place) {
    pose placed = ship_pose((moment){state, 0}, BOSS_SHIP);
    return pose_point(&placed, place);
}

/* Somewhere on one of its hulls or outriggers. */
static sc_vec3 any_point_on_boss(effects *show, const world *state) {
    sc_vec3 place = to_space(roll_offset(&show->pool.dice, METRES(85), METRES(12)));
    if (fabsf(place.z) > 25)
        place.x = copysignf(40, place.x);
    return point_on_boss(state, place);
}

/* The fireball is too large for particles, and blast.c draws it. */
static void blow_up_boss(effects *show, const world *state) {
    sc_vec3 at = to_space(state->ships[BOSS_SHIP].position);
    add_flash(show, PARTICLE_FLASH, at, 110, 90, SC_WHITE);
    particle ember = {PARTICLE_SPARK, at, .size = 5, .color = AMBER, .life = 150};
    particles_scatter(&show->pool, ember, 140, 8);
    shake_cameras_near(show, state, at, 4000);
}

static void observe_boss_stage(effects *show, const world *state) {
    sc_vec3 at = to_space(state->ships[BOSS_SHIP].position);
    bool arriving = state->boss.stage == BOSS_ARRIVING;
    add_flash(show, PARTICLE_RING, at, arriving ? 420 : 240, arriving ? 80 : 40,
              arriving ? VIOLET : CYAN);
    if (arriving)
        add_flash(show, PARTICLE_FLASH, at, 400, 70, SC_WHITE);
    shake_cameras_near(show, state, at, arriving ? 1800 : 600);
}

/* It burns where parts were, and all over as it sinks. Its lance scorches what it ends on. */
static void burn_boss(effects *show, const world *state) {
    const boss_fight *fight = &state->boss;
    sc_vec3 drift = to_space(state->ships[BOSS_SHIP].velocity);
    ivec3 place;
    if (!world_boss_part(state, state->tick % BOSS_PARTS, &place)) {
        sc_vec3 at = point_on_boss(state, sc_vec3_scale(to_space(place), METRE));
        particle flame = {PARTICLE_FIRE, moved(at, UP, -4), moved(drift, UP, 0.9f), 9, 11,
                          .life = 44};
        particles_scatter(&show->pool, flame, 1, 0.25f);
    }
    if (fight->stage == BOSS_SINKING &&
        fight->stage_ticks % (fight->stage_ticks < BOSS_SINKING_TICKS / 2 ? 16 : 9) == 0) {
        sc_vec3 at = any_point_on_boss(show, state);
        explode(show, at, drift, 13);
        shake_cameras_near(show, state, at, 500);
    }
    if (fight->lance == LANCE_FIRING && fight->lance_ticks % 8 == 0) {
        explode(show, to_space(fight->impact), (sc_vec3){0}, 14);
        shake_cameras_near(show, state, to_space(fight->mark), 200);
    }
}

/* ---- Events ---- */

static void observe_loss(effects *show, const world *state, const ship *craft) {
    sc_vec3 at = to_space(craft->position), drift = to_space(craft->velocity);
    if (craft->kind == SHIP_MITE) { /* hundreds may go at once, so each gets little */
        particles_add(&show->pool, (particle){PARTICLE_FIRE, at, drift, 5, 9, .life = 26});
        add_flash(show, PARTICLE_FLASH, at, 24, 9, exhaust_of[SHIP_MITE].color);
        return;
    }
    if (craft->kind == SHIP_BOSS) {
        blow_up_boss(show, state);
        return;
    }
    float radius = fmaxf(to_metres(traits_of[craft->kind].radius), 9);
    explode(show, at, drift, radius);
    shake_cameras_near(show, state, at, 14 * radius);
}

static void observe_ship(effects *show, const world *state, int index, uint32_t kinds) {
    const ship *craft = &state->ships[index];
    sc_vec3 at = to_space(craft->position), drift = to_space(craft->velocity);
    if (kinds & EVENT_ARRIVED) {
        float size = 9 * to_metres(traits_of[craft->kind].radius);
        add_flash(show, PARTICLE_FLASH, at, size, ARRIVAL_TICKS, SC_WHITE);
        add_flash(show, PARTICLE_RING, at, size, ARRIVAL_TICKS, VIOLET);
    }
    if (kinds & EVENT_DESTROYED)
        observe_loss(show, state, craft);
    if (kinds & EVENT_SCRAPED)
        add_sparks(show, at, drift, 12, 0.5f, AMBER);
    if (kinds & EVENT_CRASHED) {
        explode(show, at, drift, 3);
        show->shake[index] = 1;
    }
    if (kinds & EVENT_BOSS_STAGE)
        observe_boss_stage(show, state);
    if (kinds & EVENT_COLLECTED)
        add_sparks(show, at, sc_vec3_scale(drift, 1.3f), 16, 0.45f,
                   pickup_color(state->pilots[index].last_pickup));
    if ((kinds & EVENT_HIT) && index < MAX_PILOTS)
        show->shake[index] = fmaxf(show->shake[index], 0.7f);
}

static void observe_burst(effects *show, const shot *spent) {
    sc_vec3 at = moved(to_space(spent->position), to_space(spent->velocity), -0.5f), still = {0};
    if (spent->kind == SHOT_MISSILE) {
        explode(show, at, still, spent->owner < MAX_PILOTS ? 11 : 4);
    } else if (spent->position.y < WATER_LEVEL) {
        at.y = 1;
        particle spray = {PARTICLE_SMOKE, at, {0, 0.4f, 0}, 2, 5, .color = SPRAY_COLOR, .life = 30};
        particles_scatter(&show->pool, spray, 2, 0.15f);
    } else {
        add_flash(show, PARTICLE_FLASH, at, 13, 8, SC_RGB(255, 240, 200));
        add_sparks(show, at, still, 2, 0.7f, AMBER);
    }
}

void effects_observe(effects *show, const world *state, uint32_t subject, uint32_t kinds) {
    if (subject < FIRST_SHOT_SUBJECT)
        observe_ship(show, state, (int)subject, kinds);
    else
        observe_burst(show, &state->shots[subject - FIRST_SHOT_SUBJECT]);
}

static void add_smoke(effects *show, ivec3 position, float size, sc_color color) {
    particle puff = {PARTICLE_SMOKE,        to_space(position), .size = size,
                     .growth = 1.6f * size, .color = color,     .life = 40};
    particles_scatter(&show->pool, puff, 1, 0.06f);
}

/* Missiles and hurt ships smoke, and a pilot who skims the water throws up spray. */
static void emit_smoke(effects *show, const world *state) {
    for (int i = 0; i < MAX_SHOTS; i++)
        if (state->shots[i].kind == SHOT_MISSILE && (state->tick + i) % 2)
            add_smoke(show, state->shots[i].position, 2.6f, SC_RGBA(250, 244, 240, 170));
    for (int i = state->tick % 4; i < state->ship_count; i += 4) {
        const ship *craft = &state->ships[i];
        if (!is_flying(craft))
            continue;
        if (craft->hull < full_hull_of(state, craft) / 2 && craft->kind != SHIP_BOSS)
            add_smoke(show, craft->position, 0.55f * to_metres(traits_of[craft->kind].radius),
                      SMOKE_COLOR);
        ivec3 below = {craft->position.x, METRE, craft->position.z};
        if (i < MAX_PILOTS && craft->position.y < METRES(12))
            add_smoke(show, below, 4, SPRAY_COLOR);
    }
}

void effects_step(effects *show, const world *state) {
    particles_step(&show->pool);
    trails_step(&show->ribbons, state);
    emit_smoke(show, state);
    if (world_boss(state, NULL))
        burn_boss(show, state);
    for (int i = 0; i < MAX_PILOTS; i++)
        show->shake[i] = saturated(show->shake[i] - 0.035f);
}
