/* Where a game's stored files live. */
#ifndef ENGINE_STORE_FOLDERS_H
#define ENGINE_STORE_FOLDERS_H

#include <scanout/store.h>

#include <limits.h>

typedef struct store_path {
    char folder[PATH_MAX], path[PATH_MAX];
} store_path;

/* False for a headless run without --data-dir, which must not depend on the user's files. */
bool store_is_enabled(const sc_engine *engine);

/* Touches nothing. */
bool store_find_path(const sc_engine *engine, const sc_store_desc *file, store_path *where,
                     sc_error *error);

#endif
