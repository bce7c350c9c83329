#include "engine/base/objects.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/base/engine.h"

/* Slots rest in a queue before reuse, so an id comes round only after a million removals. */
enum { RESTING_SLOTS = 256 };

static object_slot *slot_at(const object_table *table, uint32_t index) {
    return &table->pages[index / SLOTS_PER_PAGE][index % SLOTS_PER_PAGE];
}

static uint32_t next_generation(uint32_t id) {
    id += MAX_OBJECTS;
    return id < MAX_OBJECTS ? id + MAX_OBJECTS : id;
}

static object_slot *take_slot(object_table *table) {
    bool is_full = table->count == MAX_OBJECTS;
    if (table->free_count > (is_full ? 0 : RESTING_SLOTS)) {
        object_slot *slot = slot_at(table, table->oldest_free);
        table->oldest_free = slot->next_free;
        table->free_count--;
        return slot;
    }
    if (is_full)
        return NULL;
    uint32_t page = table->count / SLOTS_PER_PAGE;
    if (!table->pages[page])
        table->pages[page] = calloc(SLOTS_PER_PAGE, sizeof(object_slot));
    if (!table->pages[page])
        return NULL;
    slot_at(table, table->count)->id = table->count;
    return slot_at(table, table->count++);
}

static uint32_t add(object_table *table, const object_type *type, void *object, sc_error *error) {
    uint32_t id = 0;
    pthread_mutex_lock(&table->lock);
    object_slot *slot = take_slot(table);
    if (slot) {
        assert(!slot->type);
        slot->id = id = next_generation(slot->id);
        slot->object = object;
        slot->type = type;
    }
    bool is_full = table->count == MAX_OBJECTS;
    pthread_mutex_unlock(&table->lock);
    if (!id && is_full)
        fail_unsupported(error, "there are %d objects already; destroy those that are done with",
                         MAX_OBJECTS);
    else if (!id)
        fail_no_memory(error);
    return id;
}

uint32_t objects_add(object_table *table, const object_type *type, void *object, sc_error *error) {
    if (!object)
        return fail_no_memory(error);
    uint32_t id = add(table, type, object, error);
    if (!id)
        type->destroy(object);
    return id;
}

void *objects_remove(object_table *table, const object_type *type, uint32_t id) {
    pthread_mutex_lock(&table->lock);
    void *object = objects_get(table, type, id);
    if (object) {
        uint32_t index = id % MAX_OBJECTS;
        slot_at(table, index)->type = NULL;
        if (table->free_count++ == 0)
            table->oldest_free = index;
        else
            slot_at(table, table->newest_free)->next_free = index;
        table->newest_free = index;
    }
    pthread_mutex_unlock(&table->lock);
    return object;
}

/* Jobs may still be adding objects meanwhile, though none that needs the engine. */
static void destroy_each(object_table *table, bool only_early_ones) {
    pthread_mutex_lock(&table->lock);
    uint32_t index = table->count;
    pthread_mutex_unlock(&table->lock);
    while (index-- > 0) {
        const object_slot *slot = slot_at(table, index);
        const object_type *type = slot->type;
        if (type && (type->needs_engine || !only_early_ones))
            type->destroy(objects_remove(table, type, slot->id));
    }
}

void objects_end_early(object_table *table) {
    destroy_each(table, true);
}

void objects_free(object_table *table) {
    destroy_each(table, false);
    for (uint32_t page = 0; page < MAX_OBJECTS / SLOTS_PER_PAGE; page++)
        free(table->pages[page]);
    *table = (object_table){0};
}

void *object_create(sc_engine *engine, const object_type *type, size_t size, sc_error *error) {
    object_header *object = calloc(1, size);
    if (!object) {
        fail_no_memory(error);
        return NULL;
    }
    *object = (object_header){engine ? &engine->objects : NULL, type, 0};
    if (!engine || (object->id = add(object->table, type, object, error)))
        return object;
    free(object);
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
