/* Finding every contact of a tick. */
#include "engine/sim/collider.h"

#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"

enum { SMALLEST_CHUNK = 128, RANK_SORT_LIMIT = 16, MAX_FOUND = 2 * SC_MAX_CONTACTS };

/* One chunk's work, on the stack of the thread that runs it. */
typedef struct finding {
    contact_list list;
    const shape *self;
    int32_t self_index;
    int dimensions;
    bool out_of_memory;
} finding;

static void test_pair(void *context, int32_t body, const shape *other) {
    finding *work = context;
    contact_list *list = &work->list;
    if (body == work->self_index)
        return;
    if (list->count == list->capacity &&
        !array_reserve(&list->items, &list->capacity, list->count + 1, sizeof(sc_contact))) {
        work->out_of_memory = true;
        return;
    }
    sc_contact *contact = &list->items[list->count];
    contact->a = work->self_index;
    contact->b = body;
    if (shape_contact(work->self, other, work->dimensions, contact))
        list->count++;
}

static int compare_contacts(const void *left, const void *right) {
    return ((const sc_contact *)left)->b - ((const sc_contact *)right)->b;
}

/* A few contacts go straight to their rank, which has no branch to mispredict. */
static void sort_contacts(sc_contact *contacts, int count) {
    if (count > RANK_SORT_LIMIT) {
        qsort(contacts, count, sizeof *contacts, compare_contacts);
        return;
    }
    sc_contact unsorted[RANK_SORT_LIMIT];
    int32_t bodies[RANK_SORT_LIMIT];
    for (int i = 0; i < RANK_SORT_LIMIT; i++)
        bodies[i] = INT32_MAX;
    for (int i = 0; i < count; i++) {
        unsorted[i] = contacts[i];
        bodies[i] = contacts[i].b;
    }
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int other = 0; other < RANK_SORT_LIMIT; other++)
            rank += bodies[other] < bodies[i];
        contacts[rank] = unsorted[i];
    }
}

/* Only now has the chunk's list stopped moving. */
static void point_bodies_at(sc_collider *collider, sc_chunk chunk, const contact_list *list) {
    size_t next = 0;
    for (int i = chunk.begin; i < chunk.end; i++) {
        int32_t body = collider->sorted.keys[i].body;
        size_t first = next;
        while (next < list->count && list->items[next].a == body)
            next++;
        int count = (int)(next - first);
        if (count > 1)
            sort_contacts(list->items + first, count);
        collider->of_body[body] = (sc_contacts){count ? list->items + first : NULL, count};
    }
}

static void find_in_chunk(void *user, sc_chunk chunk) {
    sc_collider *collider = user;
    const sweep *sorted = &collider->sorted;
    finding work = {.list = collider->found[chunk.index], .dimensions = sorted->dimensions};
    sweep_search search = {.sorted = sorted, .visit = test_pair, .context = &work};
    size_t found_before = atomic_load(&collider->found_count);

    work.list.count = 0;
    for (int i = chunk.begin; i < chunk.end && found_before + work.list.count <= MAX_FOUND; i++) {
        work.self = &sorted->shapes[i];
        work.self_index = sorted->keys[i].body;
        if (!shape_is_absent(work.self))
            sweep_find(&search, work.self);
    }
    collider->found[chunk.index] = work.list;
    if (work.out_of_memory)
        atomic_store(&collider->out_of_memory, true);
    if (atomic_fetch_add(&collider->found_count, work.list.count) + work.list.count <= MAX_FOUND)
        point_bodies_at(collider, chunk, &work.list);
}

static bool find_contacts(sc_collider *collider, sc_error *error) {
    int count = collider->sorted.count;
    if (!array_reserve(&collider->of_body, &collider->body_capacity, count, sizeof(sc_contacts)))
        return fail_no_memory(error);
    atomic_store(&collider->found_count, 0);
    atomic_store(&collider->out_of_memory, false);
    int grain = max_int(SMALLEST_CHUNK, count / COLLIDER_MAX_CHUNKS + 1);
    sc_parallel_for(collider->engine, count, grain, find_in_chunk, collider);

    size_t found = atomic_load(&collider->found_count);
    if (found > MAX_FOUND)
        return sc_fail(error,
                       "more than %d pairs of bodies overlap; spread them out, or have their "
                       "groups ignore each other",
                       SC_MAX_CONTACTS);
    contact_list *pairs = &collider->pairs;
    if (atomic_load(&collider->out_of_memory) ||
        !array_reserve(&pairs->items, &pairs->capacity, found / 2, sizeof(sc_contact)))
        return fail_no_memory(error);
    return true;
}

bool sc_collide(sc_collider *collider, const sc_body *bodies, int count, sc_error *error) {
    if (!require_object(collider, &collider_type, error))
        return false;
    collider->pairs.count = 0;
    if (sweep_update(&collider->sorted, collider->engine, bodies, count, error) &&
        find_contacts(collider, error))
        return true;
    sweep_clear(&collider->sorted);
    return false;
}

sc_contacts sc_contacts_of(const sc_collider *collider, int body) {
    bool known = object_is(collider, &collider_type) && body >= 0 && body < collider->sorted.count;
    return known ? collider->of_body[body] : (sc_contacts){0};
}

sc_contacts sc_all_contacts(sc_collider *collider) {
    if (!object_is(collider, &collider_type))
        return (sc_contacts){0};
    contact_list *pairs = &collider->pairs;
    int bodies_to_list = pairs->count == 0 ? collider->sorted.count : 0;
    for (int body = 0; body < bodies_to_list; body++) {
        sc_contacts own = collider->of_body[body];
        for (int i = 0; i < own.count; i++)
            if (own.items[i].b > body)
                pairs->items[pairs->count++] = own.items[i];
    }
    return (sc_contacts){pairs->items, (int)pairs->count};
}

static void free_collider(void *object) {
    sc_collider *collider = object;
    for (int i = 0; i < COLLIDER_MAX_CHUNKS; i++)
        free(collider->found[i].items);
    sweep_free(&collider->sorted);
    free(collider->of_body);
    free(collider->pairs.items);
    object_free(collider);
}

const object_type collider_type = {.destroy = free_collider};

sc_collider *sc_create_collider(sc_engine *engine, int dimensions, sc_error *error) {
    if (dimensions != 2 && dimensions != 3) {
        fail_invalid(error, "a collider cannot have %d dimensions; ask for 2 or 3", dimensions);
        return NULL;
    }
    if (engine && !require_engine(engine, error))
        return NULL;
    sc_collider *collider = object_create(engine, &collider_type, sizeof *collider, error);
    if (!collider)
        return NULL;
    collider->engine = engine;
    collider->sorted.dimensions = dimensions;
    return collider;
}

void sc_destroy_collider(sc_collider *collider) {
    if (!object_is(collider, &collider_type))
        return;
    object_destroy(&collider->header);
}
