/* Pick-ups: they hang where they were dropped, and fly to a pilot who comes near. */
#include "landscape.h"
#include "systems.h"

enum {
    PICKUP_LIFE = SECONDS(30),
    MAGNET_RANGE = METRES(85),
    MAGNET_SPEED = METRES_A_SECOND(165),
    REACH = METRES(8),
    MISSILES_A_PICKUP = 4
};

void pickup_drop(world *state, ivec3 position) {
    static const int16_t rotation[] = {PICKUP_LASER, PICKUP_MISSILES, PICKUP_REPAIR,
                                       PICKUP_MISSILES, PICKUP_REPAIR};
    position.y = greater(
        position.y, landscape_surface(state->setup.landscape, position.x, position.z) + METRES(20));
    pickup *oldest = &state->pickups[0];
    for (int i = 1; i < MAX_PICKUPS; i++)
        if (state->pickups[i].life < oldest->life)
            oldest = &state->pickups[i];
    *oldest = (pickup){.position = position,
                       .kind = rotation[state->drops++ % COUNT_OF(rotation)],
                       .life = PICKUP_LIFE};
}

static void collect(tick_context *tick, int index, pickup_kind kind) {
    pilot *flyer = &tick->state->pilots[index];
    ship *craft = &tick->state->ships[index];
    if (kind == PICKUP_LASER && flyer->laser == BEST_LASER)
        kind = PICKUP_MISSILES;
    if (kind == PICKUP_LASER) {
        flyer->laser++;
    } else if (kind == PICKUP_MISSILES) {
        flyer->missiles = (int16_t)lesser(flyer->missiles + MISSILES_A_PICKUP, MOST_MISSILES);
    } else {
        flyer->shield = FULL_SHIELD;
        craft->hull = (int16_t)lesser(craft->hull + tuning_of(tick->state)->repair,
                                      traits_of[SHIP_RIFTWING].hull);
    }
    flyer->last_pickup = (uint8_t)kind;
    announce(tick, index, EVENT_COLLECTED);
}

void pickups_step(tick_context *tick) {
    world *state = tick->state;
    for (int i = 0; i < MAX_PICKUPS; i++) {
        pickup *item = &state->pickups[i];
        if (item->kind == PICKUP_NONE)
            continue;
        int nearest = nearest_pilot(state, item->position, NOBODY);
        item->velocity = (ivec3){0};
        item->life--;
        if (nearest != NOBODY) {
            ivec3 craft = state->ships[nearest].position;
            if (within(item->position, craft, REACH)) {
                collect(tick, nearest, item->kind);
                item->life = 0;
            } else if (within(item->position, craft, MAGNET_RANGE)) {
                item->velocity = vector_resize(vector_between(item->position, craft), MAGNET_SPEED);
                item->position = vector_add(item->position, item->velocity);
            }
        }
        if (item->life == 0)
            item->kind = PICKUP_NONE;
    }
}
