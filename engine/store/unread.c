#include "engine/store/unread.h"

#include <scanout/engine.h>

#include <stdatomic.h>
#include <string.h>

#include "engine/base/engine.h"
#include "engine/base/util.h"

enum { FREE = 0 };

static uint64_t key_of(const char *path) {
    return sc_hash(path, strlen(path), 0) | 1; /* never FREE */
}

/* Changes the first slot that holds `from`, if there is one. */
static bool replace(sc_engine *engine, uint64_t from, uint64_t to) {
    for (size_t i = 0; i < COUNT_OF(engine->unread_files); i++) {
        uint64_t expected = from;
        if (atomic_compare_exchange_strong(&engine->unread_files[i], &expected, to))
            return true;
    }
    return false;
}

bool unread_has(sc_engine *engine, const char *path) {
    uint64_t key = key_of(path);
    return replace(engine, key, key);
}

void unread_add(sc_engine *engine, const char *path) {
    if (!unread_has(engine, path))
        replace(engine, FREE, key_of(path));
}

void unread_remove(sc_engine *engine, const char *path) {
    replace(engine, key_of(path), FREE);
}
