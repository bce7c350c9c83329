#include "engine/base/handles.h"

#include <stdlib.h>

#include "engine/base/util.h"

/* Slots rest in a queue before reuse, so an id comes round only after a million removals. */
enum { RESTING_SLOTS = 256 };

static uint32_t next_generation(uint32_t id) {
    id += MAX_HANDLES;
    return id < MAX_HANDLES ? id + MAX_HANDLES : id;
}

uint32_t handles_add(handle_table *table, void *object) {
    handle_slot *slot;
    bool is_full = table->count == MAX_HANDLES;
    if (table->free_count > (is_full ? 0 : RESTING_SLOTS)) {
        slot = &table->slots[table->oldest_free];
        table->oldest_free = slot->next_free;
        table->free_count--;
    } else {
        if (is_full ||
            !array_reserve(&table->slots, &table->capacity, table->count + 1, sizeof *slot))
            return 0;
        slot = &table->slots[table->count];
        slot->id = (uint32_t)table->count++;
    }
    slot->id = next_generation(slot->id);
    slot->object = object;
    return slot->id;
}

void *handles_remove(handle_table *table, uint32_t id) {
    void *object = handles_get(table, id);
    if (!object)
        return NULL;
    uint32_t index = id & (MAX_HANDLES - 1);
    table->slots[index].object = NULL;
    if (table->free_count++ == 0)
        table->oldest_free = index;
    else
        table->slots[table->newest_free].next_free = index;
    table->newest_free = index;
    return object;
}

void handles_free(handle_table *table, void (*destroy)(void *object)) {
    for (size_t i = 0; destroy && i < table->count; i++)
        if (table->slots[i].object)
            destroy(table->slots[i].object);
    free(table->slots);
    *table = (handle_table){0};
}
