#include "engine/files/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/files/paths.h"

typedef struct embedded_file {
    char *name;
    const void *bytes;
    size_t size;
} embedded_file;

static bool put(embedded_files *files, embedded_file file) {
    size_t known = names_find(&files->names, file.name, false);
    size_t item = known == NO_ITEM ? files->count : known;
    if (!array_reserve(&files->items, &files->capacity, item + 1, sizeof file) ||
        !names_set(&files->names, file.name, item))
        return false;
    if (known == NO_ITEM)
        files->count++;
    else
        free(files->items[item].name);
    files->items[item] = file;
    return true;
}

bool embedded_add(embedded_files *files, const char *name, const void *bytes, size_t size) {
    char *simple = strdup(name);
    if (!simple)
        return false;
    path_simplify(simple);
    pthread_mutex_lock(&files->lock);
    bool is_added = put(files, (embedded_file){simple, bytes, size});
    pthread_mutex_unlock(&files->lock);
    if (!is_added)
        free(simple);
    return is_added;
}

const void *embedded_find(const embedded_files *files, const char *name, bool any_case,
                          size_t *size) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&files->lock;
    pthread_mutex_lock(lock);
    size_t item = names_find(&files->names, name, any_case);
    embedded_file file = item == NO_ITEM ? (embedded_file){0} : files->items[item];
    pthread_mutex_unlock(lock);
    *size = file.size;
    return file.bytes;
}

void embedded_spell(const embedded_files *files, char name[PATH_MAX]) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&files->lock;
    pthread_mutex_lock(lock);
    size_t item = names_find(&files->names, name, true);
    if (item != NO_ITEM)
        snprintf(name, PATH_MAX, "%s", files->items[item].name);
    pthread_mutex_unlock(lock);
}

void embedded_free(embedded_files *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].name);
    free(files->items);
    names_free(&files->names);
}
