/* The shape of the planet, as pure functions of position. The rules ask them directly, and the
 * view streams meshes made from them, so the rules never wait for a mesh. Any thread. */
#ifndef RIFTWING_LANDSCAPE_H
#define RIFTWING_LANDSCAPE_H

#include "fixed.h"

enum {
    LATTICE_STEP = METRES(16), /* the ground is flat triangles between points this far apart */
    SECTOR_SHIFT = 16,
    SECTOR_SIZE = 1 << SECTOR_SHIFT, /* 256 m. A sector holds at most one structure. */
    WORLD_REACH = METRES(16000),     /* from the middle to where ships are turned back */
    WATER_LEVEL = 0,
    SKYLINE = METRES(290) /* nothing solid is higher */
};

/* Replays store these numbers. */
typedef enum landscape_kind {
    LANDSCAPE_CANYONS, /* rivers between high walls */
    LANDSCAPE_GLACIER, /* open sea and low ice, with spires to weave between */
    LANDSCAPE_COUNT
} landscape_kind;

/* For the menu, the settings file and the command line. NULL ends the list. */
extern const char *const landscape_names[];

typedef enum structure_kind {
    STRUCTURE_NONE,
    STRUCTURE_RIG,     /* in water */
    STRUCTURE_OBELISK, /* on a canyon's floor */
    STRUCTURE_DOME,    /* on a ledge */
    STRUCTURE_BEACON,  /* on a mesa */
    STRUCTURE_KINDS
} structure_kind;

/* To the rules, a structure is an upright cylinder. */
typedef struct structure {
    structure_kind kind;
    ivec3 base;
    int32_t radius, height;
} structure;

/* Smooth noise from -UNIT to UNIT, whose features are about 2^scale_shift wide. */
int32_t landscape_noise(int32_t x, int32_t z, int scale_shift, uint32_t layer);

/* The height of the rock, which is below WATER_LEVEL under rivers and lakes. */
int32_t landscape_height(landscape_kind land, int32_t x, int32_t z);

/* The height of the water or of the triangle that is drawn there. It costs three of the above. */
int32_t landscape_surface(landscape_kind land, int32_t x, int32_t z);

structure landscape_structure(landscape_kind land, int32_t sector_x, int32_t sector_z);

/* The structure that a ball touches, if any. */
structure landscape_obstacle(landscape_kind land, ivec3 centre, int32_t radius);

/* Spires are too steep to climb over, so minds go round them. This gives a course from a ball's
 * centre, bent past the spire that is in its way, if one is. */
ivec3 landscape_detour(landscape_kind land, ivec3 centre, int32_t radius, ivec3 course);

/* The shortest level move that takes a ball out of a spire. */
ivec3 landscape_way_out(landscape_kind land, ivec3 centre, int32_t radius);

/* The highest tip within `reach`, for what is too wide to pass between them; or 0. */
int32_t landscape_tallest_spire(landscape_kind land, ivec3 centre, int32_t reach);

/* The place, raised if need be until a ship can fly level for `length` from it. */
ivec3 landscape_clear_start(landscape_kind land, ivec3 place, int32_t heading, int32_t length);

/* A low place with a view, and a heading along which the way is open. */
ivec3 landscape_find_start(landscape_kind land, sc_random *dice, int32_t *heading);

#endif
