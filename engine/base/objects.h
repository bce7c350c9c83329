/* The table of objects. An engine has one, with all that the game has made and not destroyed, so
 * that a handle can be checked and sc_close can free the rest. An id is a slot's number under a
 * count of that slot's uses; 0 never names anything. A slot retires when its count is spent, so no
 * id comes round before all four billion have been given out.
 *
 * Any thread may add and remove objects that are named by a pointer. Those named by a handle
 * belong to one thread, which looks them up without a lock. A zeroed table is empty. */
#ifndef ENGINE_BASE_OBJECTS_H
#define ENGINE_BASE_OBJECTS_H

#include <pthread.h>
#include <stdatomic.h>

#include <scanout/base.h>

enum {
    OBJECT_INDEX_BITS = 20,
    MAX_OBJECTS = 1 << OBJECT_INDEX_BITS,
    USES_OF_A_SLOT = (1 << (32 - OBJECT_INDEX_BITS)) - 1,
    SLOTS_PER_PAGE = 4096,
    OBJECT_PAGES = MAX_OBJECTS / SLOTS_PER_PAGE
};

typedef struct object_type {
    void (*destroy)(void *object);
    bool needs_engine; /* it is destroyed while the engine still runs, and not after it */
} object_type;

typedef struct object_slot {
    _Atomic uint32_t id;
    uint32_t next_free : 31, is_in_service : 1;
    const object_type *_Atomic type; /* NULL while free */
    void *object;
} object_slot;

typedef struct object_table {
    uint32_t in_service, free_count; /* slots: the first counts the second */
    uint32_t first_free, next_recruit;
    pthread_mutex_t lock;
    object_slot *_Atomic pages[OBJECT_PAGES]; /* none moves; one goes when all its slots retire */
    uint16_t in_service_on_page[OBJECT_PAGES];
} object_table;

/* Has an empty table give other ids than the last few did, so that it knows none of their handles.
 */
void objects_stand_apart(object_table *table);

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

/* Has a handle that is not stale name another object. The old one is now the caller's. */
static inline void objects_replace(object_table *table, uint32_t id, void *object) {
    table->pages[id % MAX_OBJECTS / SLOTS_PER_PAGE][id % SLOTS_PER_PAGE].object = object;
}

/* Returns the object, which is now the caller's, or NULL. */
void *objects_remove(object_table *table, const object_type *type, uint32_t id);

/* The two steps of the end: those that need the engine; then, with no thread left, the rest. */
void objects_end_early(object_table *table);
void objects_free(object_table *table);

/* ---- Objects that the game names by a pointer, and that may have no engine ----
 *
 * The game may keep such a pointer too long, even past sc_close. So its memory never goes back to
 * the heap: it is marked as ended, and rests until it serves another object of the same size. */

/* Their first member. */
typedef struct object_header {
    const object_type *_Atomic type;
    object_table *table; /* or NULL */
    uint32_t id, size;
    struct object_header *next_resting;
} object_header;

extern const object_type ended_object_type;

/* Zeroed but for the header, or NULL. The type's `destroy` must end with object_free. */
void *object_create(sc_engine *engine, const object_type *type, size_t size, sc_error *error);
void object_free(void *ended);

/* False for NULL, and for an object that has ended. */
static inline bool object_is(const void *object, const object_type *type) {
    const object_header *header = object;
    return header && atomic_load_explicit(&header->type, memory_order_relaxed) == type;
}

/* The first only takes it out of the table. */
void object_forget(object_header *object);
void object_destroy(object_header *object);

#endif
