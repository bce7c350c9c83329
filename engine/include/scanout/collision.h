/* Collision in 2D and 3D, between circles, spheres and boxes, in whole numbers.
 *
 * Each tick the game hands over all its bodies as an array, and a body's index is its name. Every
 * result depends on that array alone: not on earlier ticks, the thread count or the processor. So a
 * collider need not be saved or restored with the game's state. It is fastest when most bodies keep
 * their index from tick to tick. Pick units so fine that one more or less does not matter. */
#ifndef SCANOUT_COLLISION_H
#define SCANOUT_COLLISION_H

#include <scanout/base.h>

enum {
    SC_MAX_COORDINATE = 1 << 30, /* and its negative */
    SC_MAX_BODY_SIZE = 1 << 28,  /* for a radius or a half size */
    SC_MAX_BODIES = 1 << 22,
    SC_MAX_CONTACTS = 1 << 22, /* pairs in one tick */
    SC_NORMAL_LENGTH = 1 << 16
};

/* In 2D, z is ignored. */
typedef struct sc_point {
    int32_t x, y, z;
} sc_point;

/* A body with a radius is a circle or a sphere. Any other is a box along the axes. One with no size
 * at all is absent, which suits the unused slots of an array. */
typedef struct sc_body {
    sc_point center;
    int32_t radius;
    sc_point half_size;
    uint16_t groups;  /* bits of the game's choosing, such as SHIP or SHOT */
    uint16_t ignores; /* two bodies pass through each other if either ignores the other's group */
} sc_body;

/* Two bodies that overlap. Moving `b` by `depth` along `normal` would part them. */
typedef struct sc_contact {
    int32_t a, b;
    int32_t depth;   /* at least 1: bodies that only touch have no contact */
    sc_point normal; /* SC_NORMAL_LENGTH long, but for rounding */
} sc_contact;

/* Valid until the next sc_collide. */
typedef struct sc_contacts {
    const sc_contact *items;
    int count;
} sc_contacts;

typedef struct sc_collider sc_collider;

/* `dimensions` is 2 or 3. The engine may be NULL: the work then stays on the caller, and no
 * sc_close will destroy the collider for you. */
SC_API sc_collider *sc_create_collider(sc_engine *engine, int dimensions, sc_error *error);
SC_API void sc_destroy_collider(sc_collider *collider);

/* Copies this tick's bodies and finds their contacts, on all cores. It fails past one of the limits
 * above, and the collider is then empty. */
SC_API bool sc_collide(sc_collider *collider, const sc_body *bodies, int count, sc_error *error);

/* Every pair once, with a < b, sorted by a and then by b. */
SC_API sc_contacts sc_all_contacts(sc_collider *collider);

/* ---- Questions about the last sc_collide, which many jobs may ask at once ---- */

/* One body's contacts, with itself as `a`, sorted by b. */
SC_API sc_contacts sc_contacts_of(const sc_collider *collider, int body);

/* Counts the bodies that would have a contact with `probe`, and writes the lowest `capacity` of
 * their indices to `found`, in order. A probe past the limits finds none. */
SC_API int sc_find_bodies(const sc_collider *collider, const sc_body *probe, int32_t *found,
                          int capacity);

typedef struct sc_ray {
    sc_point from, to;
    uint16_t ignores;  /* groups that the ray passes through */
    bool leaves_start; /* it also passes through any body that it starts in, such as the gunner */
    SC_RESERVED(4);
} sc_ray;

typedef struct sc_ray_hit {
    int32_t body;
    uint32_t distance; /* from the ray's start; 0 if it starts inside the body */
    sc_point point;
    sc_point normal; /* out of the body; zero if the ray starts inside it */
    SC_RESERVED(4);
} sc_ray_hit;

/* Finds the first body on the ray, to within a few units; of two at one distance, the lower index.
 * Returns false if there is none, or if an end is past the limits. `hit` may be NULL, to test a
 * line of sight. */
SC_API bool sc_cast_ray(const sc_collider *collider, const sc_ray *ray, sc_ray_hit *hit);

#endif
