/* A collider: the sweep, and the contacts that were found with it. */
#ifndef ENGINE_SIM_COLLIDER_H
#define ENGINE_SIM_COLLIDER_H

#include "engine/base/objects.h"
#include "engine/jobs/pool.h"
#include "engine/sim/sweep.h"

enum { COLLIDER_MAX_CHUNKS = 256 };

typedef struct contact_list {
    sc_contact *items;
    size_t count, capacity;
} contact_list;

struct sc_collider {
    object_header header;
    sc_engine *engine;
    sweep sorted;

    /* Each body finds all its own contacts, so a pair is found twice, but no two chunks of the
     * sweep ever write to one list. */
    contact_list found[COLLIDER_MAX_CHUNKS];
    sc_contacts *of_body; /* pointing into `found` */
    size_t body_capacity;
    atomic_size_t found_count;
    atomic_bool out_of_memory;

    contact_list pairs; /* room is made by sc_collide, but it is filled only when asked for */
};

extern const object_type collider_type;

#endif
