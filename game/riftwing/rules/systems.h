/* The parts of a tick, in the order in which world_step runs them, and what they share. */
#ifndef RIFTWING_SYSTEMS_H
#define RIFTWING_SYSTEMS_H

#include "tuning.h"

typedef struct tick_context {
    world *state;
    workspace *work;
} tick_context;

void announce(tick_context *tick, int subject, event_kind kind);

/* ---- pilots.c ---- */

void pilot_enter(world *state, int index, ivec3 position, int32_t heading);
void pilot_step(tick_context *tick, int index, pilot_input input);
void pilot_leave(tick_context *tick, int index);
void pilot_add_points(pilot *flyer, int32_t points);
/* The nearest pilot in the air other than `except`, or NOBODY. */
int nearest_pilot(const world *state, ivec3 point, int except);

/* ---- flight.c ---- */

enum { CEILING = METRES(330) };

/* Moves any ship on by its speed and its rates of turn. */
void ship_advance(ship *craft);
void fly_by_hand(tick_context *tick, int index, pilot_input input);

/* Where a ship will be, if it keeps its speed and its rate of turn. */
ivec3 ship_foreseen(const ship *craft, int32_t ticks);

/* ---- enemies.c and minds.c ---- */

typedef enum posture { ARRIVING, PATROLLING, FORMING_UP, ATTACKING, BREAKING_OFF, FLEEING } posture;

/* The height of the rock, the water or a structure within `radius`, whichever is highest. */
int32_t top_of_landscape(landscape_kind land, ivec3 point, int32_t radius);
void enemies_step(tick_context *tick);
/* Writes only to the mind and the wishes of this one ship, so that all can think at once. */
void mind_think(world *state, int index);
/* From a squad's leader to one of its wingmen. */
ivec3 wedge_station(int station, int32_t heading);

/* ---- weapons.c ---- */

enum { LASER_SPEED = METRES_A_SECOND(480), SIGHT_RANGE = METRES(520) };

/* Where to aim at `speed` so as to meet the target. */
ivec3 lead_point(ivec3 from, const ship *target, int32_t speed);
/* The same, for a target that goes on turning as it does. */
ivec3 lead_along_turn(ivec3 from, const ship *target, int32_t speed);
void pilot_use_weapons(tick_context *tick, int index, uint8_t buttons);
void enemy_launch_missile(tick_context *tick, int index, int quarry);
void enemy_fire_plasma(tick_context *tick, int index, ivec3 aim, int32_t speed, int damage);
void shots_step(tick_context *tick);

/* ---- gunnery.c ---- */

enum { RANGE_FOUND_TICKS = SECONDS(6) };

static inline bool is_ranged(const world *state, int index) {
    return index < MAX_PILOTS && state->perils[index].steady_ticks >= RANGE_FOUND_TICKS;
}

void watch_stick(world *state, int index, pilot_input input);
/* How many percent more a hit costs a pilot who has long been steady. */
int32_t harm_for_idling(const peril *danger);
/* For an enemy that is loaded and has its quarry in its sights. */
void enemy_open_fire(tick_context *tick, int index);
void volleys_step(tick_context *tick);

/* ---- boss.c and lance.c ---- */

void boss_arrive(tick_context *tick, const ship *anchor);
void boss_step(tick_context *tick);
/* Takes what a part has lost off the whole, and gives the damage that the part is to take. */
int boss_absorb(tick_context *tick, int index, int damage);
void lance_step(tick_context *tick);

/* ---- combat.c ---- */

void combat_step(tick_context *tick);
/* `attacker` is a ship's index, or NOBODY for the landscape. */
void ship_damage(tick_context *tick, int index, int damage, int attacker);
void ship_destroy(tick_context *tick, int index);
/* Pushes a pilot out of an enemy. True if that is to hurt, which it does only now and then. */
bool pilot_bump(tick_context *tick, int index, ivec3 push);
void light_fuse(ship *craft, int32_t ticks, int attacker);

/* ---- pickups.c ---- */

void pickup_drop(world *state, ivec3 position);
void pickups_step(tick_context *tick);

/* ---- waves.c ---- */

int add_enemy(tick_context *tick, ship_kind kind, ivec3 position, int32_t heading);
/* A squad of fighters joins a wave that has begun, if there is room. */
void add_reinforcements(tick_context *tick, ship_kind kind, ivec3 position, int32_t heading);
void director_step(tick_context *tick);

#endif
