#include "engine/base/objects.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/engine.h"

static object_slot *slot_at(const object_table *table, uint32_t index) {
    return &table->pages[index / SLOTS_PER_PAGE][index % SLOTS_PER_PAGE];
}

void objects_stand_apart(object_table *table) {
    enum { STRIDE = 97 }; /* pages: odd, and near the golden section of them all */
    static atomic_uint tables;
    table->next_recruit = tables++ * STRIDE % OBJECT_PAGES * SLOTS_PER_PAGE;
}

/* Slots enter service in turn, so one that has retired comes back only after all others. */
static object_slot *recruit_slot(object_table *table) {
    while (table->in_service < MAX_OBJECTS) {
        uint32_t index = table->next_recruit, page = index / SLOTS_PER_PAGE;
        if (!table->pages[page])
            table->pages[page] = calloc(SLOTS_PER_PAGE, sizeof(object_slot));
        if (!table->pages[page])
            break;
        table->next_recruit = (index + 1) % MAX_OBJECTS;
        object_slot *slot = slot_at(table, index);
        if (slot->is_in_service)
            continue;
        slot->id = index;
        slot->is_in_service = true;
        table->in_service++;
        table->in_service_on_page[page]++;
        return slot;
    }
    return NULL;
}

static void retire_slot(object_table *table, uint32_t index) {
    uint32_t page = index / SLOTS_PER_PAGE;
    slot_at(table, index)->is_in_service = false;
    table->in_service--;
    if (--table->in_service_on_page[page] == 0)
        free(atomic_exchange(&table->pages[page], NULL));
}

static object_slot *take_slot(object_table *table) {
    if (table->free_count == 0)
        return recruit_slot(table);
    object_slot *slot = slot_at(table, table->first_free);
    table->first_free = slot->next_free;
    table->free_count--;
    return slot;
}

/* Only an id that the game sees counts as a use of its slot. Returns false if there is no room. */
static bool add(object_table *table, const object_type *type, void *object, bool is_handle,
                uint32_t *id, sc_error *error) {
    pthread_mutex_lock(&table->lock);
    object_slot *slot = take_slot(table);
    if (slot) {
        assert(!slot->type);
        slot->id = *id = slot->id + (is_handle ? MAX_OBJECTS : 0);
        slot->object = object;
        slot->type = type;
    }
    bool is_full = table->in_service == MAX_OBJECTS;
    pthread_mutex_unlock(&table->lock);
    if (!slot && is_full)
        return fail_unsupported(
            error, "there are %d objects already; destroy those that are done with", MAX_OBJECTS);
    return slot || fail_no_memory(error);
}

uint32_t objects_add(object_table *table, const object_type *type, void *object, sc_error *error) {
    uint32_t id = 0;
    if (!object)
        fail_no_memory(error);
    else if (!add(table, type, object, true, &id, error))
        type->destroy(object);
    return id;
}

void *objects_remove(object_table *table, const object_type *type, uint32_t id) {
    pthread_mutex_lock(&table->lock);
    void *object = objects_get(table, type, id);
    if (object) {
        uint32_t index = id % MAX_OBJECTS;
        slot_at(table, index)->type = NULL;
        if (id / MAX_OBJECTS == USES_OF_A_SLOT) {
            retire_slot(table, index);
        } else {
            slot_at(table, index)->next_free = table->first_free;
            table->first_free = index;
            table->free_count++;
        }
    }
    pthread_mutex_unlock(&table->lock);
    return object;
}

/* Jobs may still be adding objects meanwhile, though none that needs the engine. */
static void destroy_each(object_table *table, bool only_early_ones) {
    for (int page = OBJECT_PAGES - 1; page >= 0; page--) {
        for (int i = SLOTS_PER_PAGE - 1; i >= 0 && table->pages[page]; i--) {
            const object_slot *slot = &table->pages[page][i];
            const object_type *type = slot->type;
            if (type && (type->needs_engine || !only_early_ones))
                type->destroy(objects_remove(table, type, slot->id));
        }
    }
}

void objects_end_early(object_table *table) {
    destroy_each(table, true);
}

void objects_free(object_table *table) {
    destroy_each(table, false);
    for (int page = 0; page < OBJECT_PAGES; page++)
        free(table->pages[page]);
    *table = (object_table){0};
}

/* ---- Objects that are named by a pointer ---- */

/* A stale pointer names nothing until this many more of its size have ended. */
enum { LEAST_RESTING = 256, MOST_SIZES = 32 };

typedef struct resting_queue {
    size_t size, count;
    object_header *oldest, *newest;
} resting_queue;

/* Global, since it has to outlive every engine. */
static resting_queue resting[MOST_SIZES];
static pthread_mutex_t resting_lock = PTHREAD_MUTEX_INITIALIZER;

const object_type ended_object_type = {0};

static resting_queue *queue_for(size_t size) {
    resting_queue *queue = resting;
    while (queue->size && queue->size != size)
        queue++;
    assert(queue < resting + MOST_SIZES - 1); /* there is a size for each type, and no more */
    queue->size = size;
    return queue;
}

static object_header *allocate(size_t size) {
    pthread_mutex_lock(&resting_lock);
    resting_queue *queue = queue_for(size);
    object_header *object = queue->count > LEAST_RESTING ? queue->oldest : NULL;
    if (object) {
        queue->oldest = object->next_resting;
        queue->count--;
    }
    pthread_mutex_unlock(&resting_lock);
    return object ? object : calloc(1, size);
}

void object_free(void *ended) {
    object_header *object = ended;
    object->type = &ended_object_type;
    memset(object + 1, 0, object->size - sizeof *object);
    pthread_mutex_lock(&resting_lock);
    resting_queue *queue = queue_for(object->size);
    *(queue->count++ ? &queue->newest->next_resting : &queue->oldest) = object;
    queue->newest = object;
    pthread_mutex_unlock(&resting_lock);
}

void *object_create(sc_engine *engine, const object_type *type, size_t size, sc_error *error) {
    object_header *object = allocate(size);
    if (!object) {
        fail_no_memory(error);
        return NULL;
    }
    object->table = engine ? &engine->objects : NULL;
    object->size = (uint32_t)size;
    object->type = type;
    if (!engine || add(object->table, type, object, false, &object->id, error))
        return object;
    object_free(object);
    return NULL;
}

void object_forget(object_header *object) {
    if (object->table)
        objects_remove(object->table, object->type, object->id);
}

void object_destroy(object_header *object) {
    object_forget(object);
    object->type->destroy(object);
}
