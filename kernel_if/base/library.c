#include "kernel_if/base/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

static void *open_first(const char *files) {
    void *handle = NULL;
    while (!handle && *files) {
        char file[NAME_MAX];
        int length = (int)strcspn(files, " ");
        snprintf(file, sizeof file, "%.*s", length, files);
        handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
        files += length + (files[length] == ' ');
    }
    return handle;
}

static bool fill_table(const kif_library *library) {
    void *handle = open_first(library->file);
    for (int i = 0; handle && library->names[i]; i++) {
        void *address = dlsym(handle, library->names[i]);
        if (!address)
            return false;
        memcpy((void **)library->table + i, &address, sizeof address);
    }
    return handle != NULL;
}

bool kif_library_open(kif_library *library, const char *user, sc_error *error) {
    pthread_mutex_lock(&opening);
    bool is_open = library->is_open = library->is_open || fill_table(library);
    pthread_mutex_unlock(&opening);
    return is_open ||
           fail_unsupported(error,
                            "%.200s needs a library that cannot be opened (%.200s); install %s",
                            user, dlerror(), library->package);
}

bool kif_fail_left_out(const char *user, const char *development_package, sc_error *error) {
    return fail_unsupported(error,
                            "%.300s needs a library that this build leaves out; install %s and "
                            "build Scanout again, without MINIMAL=1",
                            user, development_package);
}
