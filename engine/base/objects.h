/* The table of objects. An engine has one, with all that the game has made and not destroyed, so
 * that a handle can be checked and sc_close can free the rest. An id is a slot's number under a
 * count of that slot's uses; 0 never names anything.
 *
 * Any thread may add and remove. Looking up takes no lock, and is for the object's own thread.
 * A zeroed table is empty. */
#ifndef ENGINE_BASE_OBJECTS_H
#define ENGINE_BASE_OBJECTS_H

#include <pthread.h>
#include <stdatomic.h>

#include <scanout/base.h>

enum { OBJECT_INDEX_BITS = 20, MAX_OBJECTS = 1 << OBJECT_INDEX_BITS, SLOTS_PER_PAGE = 4096 };

typedef struct object_type {
    void (*destroy)(void *object);
    bool needs_engine; /* it is destroyed while the engine still runs, and not after it */
} object_type;

typedef struct object_slot {
    _Atomic uint32_t id;
    uint32_t next_free;
    const object_type *_Atomic type; /* NULL while free */
    void *object;
} object_slot;

typedef struct object_table {
    uint32_t count, free_count, oldest_free, newest_free;
    pthread_mutex_t lock;
    object_slot *_Atomic pages[MAX_OBJECTS / SLOTS_PER_PAGE]; /* none ever moves */
} object_table;

/* Gives 0, having destroyed the object, if the table is full or memory is short; or for NULL. */
uint32_t objects_add(object_table *table, const object_type *type, void *object, sc_error *error);

/* NULL for an id that is stale, made up, or of another type. */
static inline void *objects_get(const object_table *table, const object_type *type, uint32_t id) {
    object_slot *page = table->pages[id % MAX_OBJECTS / SLOTS_PER_PAGE];
    object_slot *slot = page ? &page[id % SLOTS_PER_PAGE] : NULL;
    bool is_it = slot && atomic_load_explicit(&slot->id, memory_order_relaxed) == id &&
                 atomic_load_explicit(&slot->type, memory_order_relaxed) == type;
    return is_it ? slot->object : NULL;
}

/* Returns the object, which is now the caller's, or NULL. */
void *objects_remove(object_table *table, const object_type *type, uint32_t id);

/* The two steps of the end: those that need the engine; then, with no thread left, the rest. */
void objects_end_early(object_table *table);
void objects_free(object_table *table);

/* ---- Objects that the game names by a pointer, and that may have no engine ---- */

/* Their first member. */
typedef struct object_header {
    object_table *table; /* or NULL */
    const object_type *type;
    uint32_t id;
} object_header;

/* Zeroed but for the header, or NULL. */
void *object_create(sc_engine *engine, const object_type *type, size_t size, sc_error *error);
/* The first only takes it out of the table. */
void object_forget(object_header *object);
void object_destroy(object_header *object);

#endif
