#include "engine/files/embedded.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/files/paths.h"

enum { FIRST_BUCKETS = 16 };

typedef struct embedded_file {
    struct embedded_file *next;
    uint64_t hash, number;
    const void *bytes;
    size_t size;
    char name[];
} embedded_file;

/* Blind to case. */
static uint64_t hash_of(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        uint8_t letter = (uint8_t)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        hash = (hash ^ hash >> 29 ^ letter) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash >> 32;
}

static embedded_file **bucket_of(const embedded_files *files, uint64_t hash) {
    return &files->buckets[hash & (files->bucket_count - 1)];
}

static void link_file(embedded_files *files, embedded_file *file) {
    file->next = *bucket_of(files, file->hash);
    *bucket_of(files, file->hash) = file;
}

static bool make_room(embedded_files *files) {
    size_t old_count = files->bucket_count, count = old_count ? 2 * old_count : FIRST_BUCKETS;
    if (files->count < old_count)
        return true;
    embedded_file **old = files->buckets, **buckets = calloc(count, sizeof(embedded_file *));
    if (!buckets)
        return false;
    files->buckets = buckets;
    files->bucket_count = count;
    for (size_t i = 0; i < old_count; i++)
        for (embedded_file *file = old[i], *next; file; file = next) {
            next = file->next;
            link_file(files, file);
        }
    free(old);
    return true;
}

static embedded_file *find(const embedded_files *files, const char *name, bool any_case) {
    uint64_t hash = hash_of(name);
    embedded_file *newest = NULL;
    for (embedded_file *file = files->count ? *bucket_of(files, hash) : NULL; file;
         file = file->next)
        if ((any_case ? text_same(file->name, name) : strcmp(file->name, name) == 0) &&
            (!newest || file->number > newest->number))
            newest = file;
    return newest;
}

bool embedded_add(embedded_files *files, const char *name, const void *bytes, size_t size) {
    size_t name_size = strlen(name) + 1;
    embedded_file *fresh = malloc(sizeof *fresh + name_size);
    if (!fresh)
        return false;
    path_simplify(memcpy(fresh->name, name, name_size));
    fresh->hash = hash_of(fresh->name);

    pthread_mutex_lock(&files->lock);
    embedded_file *file = find(files, fresh->name, false);
    if (!file && make_room(files)) {
        link_file(files, file = fresh);
        files->count++;
    } else {
        free(fresh);
    }
    if (file) {
        file->bytes = bytes;
        file->size = size;
        file->number = files->additions++;
    }
    pthread_mutex_unlock(&files->lock);
    return file != NULL;
}

const void *embedded_find(const embedded_files *files, const char *name, bool any_case,
                          size_t *size) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&files->lock;
    pthread_mutex_lock(lock);
    const embedded_file *file = find(files, name, any_case);
    const void *bytes = file ? file->bytes : NULL;
    *size = file ? file->size : 0;
    pthread_mutex_unlock(lock);
    return bytes;
}

void embedded_free(embedded_files *files) {
    for (size_t i = 0; i < files->bucket_count; i++)
        for (embedded_file *file = files->buckets[i], *next; file; file = next) {
            next = file->next;
            free(file);
        }
    free(files->buckets);
}
