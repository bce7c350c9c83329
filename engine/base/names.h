/* A hash table from names to the items of somebody else's array. Zero is an empty one. */
#ifndef ENGINE_BASE_NAMES_H
#define ENGINE_BASE_NAMES_H

#include <scanout/base.h>

#define NO_ITEM SIZE_MAX

typedef struct name_index {
    struct name_slot *slots;
    size_t slot_count, count;
    uint64_t additions;
} name_index;

/* Adds a name, which is borrowed, or gives it another item. False if memory is short. */
bool names_set(name_index *names, const char *name, size_t item);

/* The item, or NO_ITEM. Of several names that match in any case, the last that was set wins. */
size_t names_find(const name_index *names, const char *name, bool any_case);

void names_free(name_index *names);

#endif
