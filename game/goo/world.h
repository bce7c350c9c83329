/* Goo's simulation: a few liquids, each made of many blobs, that try to envelop each other.
 *
 * Lengths are in the distance between two blobs at rest, and times in ticks. The dish grows with
 * the number of blobs, so their density is always the same. */
#ifndef GOO_WORLD_H
#define GOO_WORLD_H

#include "arena.h"

enum {
    MAX_GOOS = CORNERS,
    MAX_PLAYERS = 2, /* theirs are the first goos */
    WILD = MAX_GOOS, /* the owner of blobs that belong to no goo yet */
    OWNERS,
    MIN_BLOBS = 64,
    DEFAULT_BLOBS = 2048,
    MAX_BLOBS = 200000,
    TICKS_PER_SECOND = 60,
    ROUND_TICKS = 90 * TICKS_PER_SECOND
};

#define ENVELOPED 0.5f /* a goo that is more covered than this is being digested */

/* What the change controller says about a goo, whose index is the subject. */
enum {
    GOO_GRAZED = 1 << 0, /* it took a wild blob */
    GOO_ATE = 1 << 1,    /* it took another goo's */
    GOO_SHRANK = 1 << 2,
    GOO_CLENCHED = 1 << 3,
    GOO_SPREAD = 1 << 4,
    GOO_ENVELOPED = 1 << 5,
    GOO_DIED = 1 << 6
};

typedef enum stance { RELAXED, CLENCHED, SPREAD, STANCES } stance;

typedef struct steering {
    sc_vec2 direction; /* at most 1 long */
    stance wanted;
} steering;

typedef struct blob {
    sc_vec2 position, velocity;
    float size;     /* how far it keeps from its like */
    float quirk;    /* a factor on that: blobs of one size would lock into a crystal */
    float crowding; /* from 0, alone, to 1, deep in the liquid */
    float doubt;    /* at 1 it changes sides */
    int32_t owner;
} blob;

/* Like a blob, it has no padding, so it can be hashed. */
typedef struct goo {
    steering steer;
    stance stance;
    float breath;   /* from 1 down to 0; clenching uses it up */
    int32_t winded; /* it ran out of breath, and cannot clench for a while */
    sc_vec2 drive;  /* the steering, eased */

    int32_t blobs, eaten;
    sc_vec2 center;
    float radius;
    sc_vec2 brow;     /* where its face would like to be */
    sc_vec2 face;     /* the nearest place to that in the liquid, eased */
    sc_vec2 food;     /* the nearest wild blob, if there is one */
    float covered;    /* the share of directions in which another goo lies over it */
    sc_machine brain; /* for bots */
} goo;

typedef struct world_rules {
    int blobs, goos;
    uint64_t seed;
    arena_kind arena;
    float shape;
} world_rules;

typedef struct world {
    sc_engine *engine;
    sc_collider *collider;
    sc_changes *changes; /* delivered at the end of each tick */
    sc_task_group *lookouts;

    arena ground;
    float pace; /* speeds are multiplied by this, so that a large dish is not slow to cross */
    int tick, blob_count, wild_count, goo_count;
    goo goos[MAX_GOOS];
    blob *blobs, *earlier; /* now, and a tick ago */
    sc_body *bodies;
} world;

/* The engine may be NULL. `dish` must be zeroed or hold an earlier round, whose observers stay. */
bool start_round(world *dish, sc_engine *engine, const world_rules *rules, sc_error *error);
void free_world(world *dish);

/* Set each goo's `steer` first. */
bool step_world(world *dish, sc_error *error);

float share_of(const world *dish, const goo *one); /* of all the blobs */
int goos_alive(const world *dish);
int largest_goo(const world *dish);
int seconds_left(const world *dish);
bool round_is_over(const world *dish);
uint64_t hash_world(const world *dish);

#endif
