/* The files that a game has embedded. Any thread. Zero is none. */
#ifndef ENGINE_FILES_EMBEDDED_H
#define ENGINE_FILES_EMBEDDED_H

#include <limits.h>
#include <pthread.h>

#include "engine/base/names.h"

typedef struct embedded_files {
    pthread_mutex_t lock;
    struct embedded_file *items;
    size_t count, capacity;
    name_index names;
} embedded_files;

/* Replaces a file of the same name. False if memory is short. */
bool embedded_add(embedded_files *files, const char *name, const void *bytes, size_t size);

/* `name` has been simplified. Of several that match in any case, the newest wins. NULL for none. */
const void *embedded_find(const embedded_files *files, const char *name, bool any_case,
                          size_t *size);

/* Rewrites a name as the file that matches it in any case has it. */
void embedded_spell(const embedded_files *files, char name[PATH_MAX]);
void embedded_free(embedded_files *files);

#endif
