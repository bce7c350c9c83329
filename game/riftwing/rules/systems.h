/* The parts of a tick, in the order in which world_step runs them, and what they share. */
#ifndef RIFTWING_SYSTEMS_H
#define RIFTWING_SYSTEMS_H

#include "world.h"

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

/* ---- enemies.c and minds.c ---- */

typedef enum posture { ARRIVING, PATROLLING, FORMING_UP, ATTACKING, BREAKING_OFF, FLEEING } posture;

void enemies_step(tick_context *tick);
/* Writes only to the mind and the wishes of this one ship, so that all can think at once. */
void mind_think(world *state, int index);
/* From a squad's leader to one of its wingmen. */
ivec3 wedge_station(int station, int32_t heading);

/* ---- weapons.c ---- */

enum { LASER_SPEED = METRES_A_SECOND(480), SIGHT_RANGE = METRES(520) };

/* Where to aim at `speed` so as to meet the target. */
ivec3 lead_point(ivec3 from, const ship *target, int32_t speed);
void pilot_use_weapons(tick_context *tick, int index, uint8_t buttons);
void enemy_fire(tick_context *tick, int index);
void shots_step(tick_context *tick);

/* ---- combat.c ---- */

void combat_step(tick_context *tick);
/* `attacker` is a ship's index, or NOBODY for the landscape. */
void ship_damage(tick_context *tick, int index, int damage, int attacker);
void ship_destroy(tick_context *tick, int index);

/* ---- pickups.c ---- */

void pickup_drop(world *state, ivec3 position);
void pickups_step(tick_context *tick);

/* ---- waves.c ---- */

void director_step(tick_context *tick);

#endif
