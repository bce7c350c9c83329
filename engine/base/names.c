/* Open addressing, at most half full. The hash is blind to case, so both searches share it. */
#include "engine/base/names.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"

enum { FIRST_SLOTS = 16 };

typedef struct name_slot {
    const char *name; /* NULL while free */
    size_t item;
    uint64_t addition;
    uint32_t hash;
} name_slot;

static uint32_t hash_of(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        uint8_t letter = (uint8_t)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        hash = (hash ^ hash >> 29 ^ letter) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(hash >> 32);
}

static name_slot *slot_at(const name_index *names, size_t place) {
    return &names->slots[place & (names->slot_count - 1)];
}

/* The slot that has exactly this name, or the free one where it belongs. */
static name_slot *slot_of(const name_index *names, const char *name, uint32_t hash) {
    for (size_t place = hash;; place++) {
        name_slot *slot = slot_at(names, place);
        if (!slot->name || (slot->hash == hash && strcmp(slot->name, name) == 0))
            return slot;
    }
}

static bool make_room(name_index *names) {
    if (2 * names->count < names->slot_count)
        return true;
    name_index grown = *names;
    grown.slot_count = names->slot_count ? 2 * names->slot_count : FIRST_SLOTS;
    grown.slots = calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < names->slot_count; i++)
        if (names->slots[i].name)
            *slot_of(&grown, names->slots[i].name, names->slots[i].hash) = names->slots[i];
    free(names->slots);
    *names = grown;
    return true;
}

bool names_set(name_index *names, const char *name, size_t item) {
    if (!make_room(names))
        return false;
    uint32_t hash = hash_of(name);
    name_slot *slot = slot_of(names, name, hash);
    names->count += !slot->name;
    *slot = (name_slot){name, item, names->additions++, hash};
    return true;
}

size_t names_find(const name_index *names, const char *name, bool any_case) {
    uint32_t hash = hash_of(name);
    const name_slot *newest = NULL;
    for (size_t place = hash; names->count && slot_at(names, place)->name; place++) {
        const name_slot *slot = slot_at(names, place);
        if (slot->hash == hash && (!newest || slot->addition > newest->addition) &&
            (any_case ? text_same(slot->name, name) : strcmp(slot->name, name) == 0))
            newest = slot;
    }
    return newest ? newest->item : NO_ITEM;
}

void names_free(name_index *names) {
    free(names->slots);
    *names = (name_index){0};
}
