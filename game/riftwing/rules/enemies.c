/* Enemies think, then move, each on all cores; what they do to others then happens in order. */
#include "landscape.h"
#include "systems.h"

#include <scanout/jobs.h>

enum {
    SHIPS_A_JOB = 128,
    LOOKOUT_INTERVAL = 8, /* ticks; the ground is costly to ask, and changes slowly */
    SAFE_HEIGHT = METRES(14),
    STEEPEST_DIVE = DEGREES(30),
    STEEPEST_CLIMB = DEGREES(50),
    ACCELERATION = 4
};

int32_t top_of_landscape(landscape_kind land, ivec3 point, int32_t radius) {
    structure building = landscape_obstacle(land, (ivec3){point.x, WATER_LEVEL, point.z}, radius);
    int32_t rock = greater(landscape_height(land, point.x, point.z), WATER_LEVEL);
    return greater(rock, building.base.y + building.height);
}

static void look_at_ground(landscape_kind land, ship *craft) {
    int32_t radius = traits_of[craft->kind].radius;
    ivec3 ahead = vector_from_angles(craft->heading, 0, METRES(60) + 2 * radius);
    int32_t floor = greater(top_of_landscape(land, craft->position, radius),
                            top_of_landscape(land, vector_add(craft->position, ahead), 2 * radius));
    craft->floor = (int16_t)(floor / METRE);
}

static void steer(landscape_kind land, ship *craft) {
    const ship_traits *traits = &traits_of[craft->kind];
    /* A hive keeps room beneath it for its swarm. */
    int32_t lowest =
        METRES(craft->floor) + SAFE_HEIGHT + traits->radius * (craft->kind == SHIP_HIVE ? 2 : 1);
    ivec3 goal = {craft->goal.x, clamp(craft->goal.y, lowest, CEILING), craft->goal.z};
    ivec3 course = landscape_detour(land, craft->position, traits->radius,
                                    vector_between(craft->position, goal));

    int32_t off_course = wrap_angle(vector_heading(course) - craft->heading);
    int32_t turn = clamp(off_course / 10, -traits->turn_rate, traits->turn_rate);
    craft->turn_rate = (int16_t)approach(craft->turn_rate, turn, traits->turn_rate / 6);

    /* Too low, it rises straight up as well, so that no cliff is too steep for it. */
    int32_t lift = clamp((lowest - craft->position.y) / 24, 0, craft->speed);
    int32_t pitch = lift ? STEEPEST_CLIMB * lift / craft->speed
                         : clamp(vector_pitch(course), -STEEPEST_DIVE, STEEPEST_CLIMB);
    if (craft->kind == SHIP_HIVE)
        pitch /= 5;
    craft->pitch_rate =
        (int16_t)clamp((pitch - craft->pitch) / 10, -traits->turn_rate, traits->turn_rate);
    craft->speed = (int16_t)approach(craft->speed, craft->throttle, ACCELERATION);
    ship_advance(craft);

    /* And if it has turned too late for a spire, it slides round. */
    ivec3 slip = landscape_way_out(land, craft->position, traits->radius);
    slip = (ivec3){clamp(slip.x, -craft->speed, craft->speed), lift,
                   clamp(slip.z, -craft->speed, craft->speed)};
    craft->position = vector_add(craft->position, slip);
    craft->velocity = vector_add(craft->velocity, slip);
}

/* boss.c works the boss and its parts. */
static bool has_a_mind(const ship *craft) {
    return is_flying(craft) && craft->kind < SHIP_TURRET;
}

static void think(void *user, sc_chunk chunk) {
    world *state = user;
    for (int i = MAX_PILOTS + chunk.begin; i < MAX_PILOTS + chunk.end; i++)
        if (has_a_mind(&state->ships[i]))
            mind_think(state, i);
}

static void move(void *user, sc_chunk chunk) {
    world *state = user;
    for (int i = MAX_PILOTS + chunk.begin; i < MAX_PILOTS + chunk.end; i++) {
        ship *craft = &state->ships[i];
        if (!has_a_mind(craft))
            continue;
        if ((state->tick + i) % LOOKOUT_INTERVAL == 0)
            look_at_ground(state->setup.landscape, craft);
        steer(state->setup.landscape, craft);
        craft->posture = craft->mind.state;
        craft->reload -= craft->reload > 0;
        craft->flash -= craft->flash > 0;
    }
}

void enemies_step(tick_context *tick) {
    world *state = tick->state;
    int count = state->ship_count - MAX_PILOTS;
    sc_parallel_for(tick->work->engine, count, SHIPS_A_JOB, think, state);
    sc_parallel_for(tick->work->engine, count, SHIPS_A_JOB, move, state);
    for (int i = MAX_PILOTS; i < state->ship_count; i++) {
        ship *craft = &state->ships[i];
        if (!is_flying(craft))
            continue;
        if (craft->fuse && --craft->fuse == 0)
            ship_destroy(tick, i);
        else if (craft->trigger && craft->reload == 0)
            enemy_open_fire(tick, i);
    }
}
