/* Generation-checked ids for objects that games name by handle. One thread owns a table.
 * A zeroed table is empty, and id 0 never names anything. */
#ifndef ENGINE_BASE_HANDLES_H
#define ENGINE_BASE_HANDLES_H

#include <stddef.h>
#include <stdint.h>

enum { HANDLE_INDEX_BITS = 20, MAX_HANDLES = 1 << HANDLE_INDEX_BITS };

typedef struct handle_slot {
    void *object; /* NULL while free */
    uint32_t id;
    uint32_t next_free;
} handle_slot;

typedef struct handle_table {
    handle_slot *slots;
    size_t count, capacity;
    uint32_t free_count, oldest_free, newest_free;
} handle_table;

/* Returns 0 if the table is full or memory is short. */
uint32_t handles_add(handle_table *table, void *object);

/* NULL for a stale or made-up id. */
static inline void *handles_get(const handle_table *table, uint32_t id) {
    size_t index = id & (MAX_HANDLES - 1);
    return index < table->count && table->slots[index].id == id ? table->slots[index].object : NULL;
}

/* Returns the object, which is now the caller's, or NULL. */
void *handles_remove(handle_table *table, uint32_t id);

/* Frees the table, and what is left in it with `destroy`, unless that is NULL. */
void handles_free(handle_table *table, void (*destroy)(void *object));

#endif
