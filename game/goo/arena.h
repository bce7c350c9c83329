/* What stands in the dish, and the way round it.
 *
 * An arena is the same when mirrored either way, so each of its four corners is as good a home.
 * Its obstacles are convex and stand well apart, so only the nearest ever matters to a blob, and
 * there is no dead end. */
#ifndef GOO_ARENA_H
#define GOO_ARENA_H

#include "numbers.h"

typedef enum arena_kind { OPEN, PILLARS, GATES, ISLAND, CROSSROADS, ARENAS } arena_kind;

enum { MAX_OBSTACLES = 12, LOOKUP_COLUMNS = 64, LOOKUP_ROWS = 32 };

/* A dish's length over its breadth. */
#define USUAL_SHAPE (16 / 9.f)
#define SQUAREST_SHAPE 1.f
#define LONGEST_SHAPE 3.75f

/* All that is within `radius` of a line: a wall, or a pillar if the line has no length. */
typedef struct obstacle {
    sc_vec2 start, along; /* the second is 1 long */
    float length, radius;
    bool meets_rim; /* at its far end, so there is no way round that */
} obstacle;

typedef struct arena {
    arena_kind kind;
    sc_vec2 size; /* x is the longer */
    float span;   /* the measure of all in it: the breadth of a usual dish of the same area */
    int count;
    obstacle obstacles[MAX_OBSTACLES];
    uint8_t nearest[LOOKUP_ROWS][LOOKUP_COLUMNS];
} arena;

void build_arena(arena *ground, arena_kind kind, float area, float shape);

/* From (-1, -1) in one corner to (1, 1) in the opposite one. */
sc_vec2 place_in_arena(const arena *ground, sc_vec2 share);

/* How far a place is from an obstacle, and which way leads out. It is negative inside. */
typedef struct clearance {
    float distance;
    sc_vec2 outwards;
} clearance;

static inline clearance clearance_of(const obstacle *solid, sc_vec2 place) {
    sc_vec2 offset = sc_vec2_sub(place, solid->start);
    offset = move_by(offset, solid->along,
                     -sc_clamp(sc_vec2_dot(offset, solid->along), 0, solid->length));
    float distance = sqrtf(sc_vec2_dot(offset, offset) + 1e-12f);
    return (clearance){distance - solid->radius, sc_vec2_scale(offset, 1 / distance)};
}

/* Exact close to an obstacle. NULL in the open dish. */
static inline const obstacle *obstacle_near(const arena *ground, sc_vec2 place) {
    if (ground->count == 0)
        return NULL;
    int column = (int)sc_clamp(place.x / ground->size.x * LOOKUP_COLUMNS, 0, LOOKUP_COLUMNS - 1);
    int row = (int)sc_clamp(place.y / ground->size.y * LOOKUP_ROWS, 0, LOOKUP_ROWS - 1);
    return &ground->obstacles[ground->nearest[row][column]];
}

/* The distance to the nearest obstacle. */
float room_at(const arena *ground, sc_vec2 place);

/* If a wall, made longer by `berth`, lies between two places: changes *to into a place beyond its
 * better end. Pillars are in nobody's way, since liquid parts round them. */
bool go_round(const obstacle *solid, sc_vec2 from, sc_vec2 *to, float berth);

/* Where to head first, of all the arena's walls. */
sc_vec2 next_waypoint(const arena *ground, sc_vec2 from, sc_vec2 to, float berth);
bool is_walled_off(const arena *ground, sc_vec2 from, sc_vec2 to);

#endif
