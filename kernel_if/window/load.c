#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/window/window.h"

bool kif_is_in_desktop(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

/* Writes the path of `name` in the folder of `file`, plus `detour`, if there is such a file. */
static bool find_near(const char *file, const char *detour, const char *name, char path[PATH_MAX]) {
    char *real = file ? realpath(file, NULL) : NULL;
    if (!real)
        return false;
    int length =
        snprintf(path, PATH_MAX, "%.*s%s/%s", (int)(strrchr(real, '/') - real), real, detour, name);
    free(real);
    return length < PATH_MAX && access(path, F_OK) == 0;
}

/* The detours are for build/examples/NAME, and for PREFIX/bin/NAME. */
static const char *locate(const char *name, char path[PATH_MAX]) {
    static const char program[] = "/proc/self/exe";
    Dl_info library = {0};
    dladdr(program, &library);
    bool is_near = find_near(library.dli_fname, "", name, path) ||
                   find_near(program, "", name, path) || find_near(program, "/..", name, path) ||
                   find_near(program, "/../lib", name, path);
    return is_near ? path : name;
}

const kif_window_module *kif_window_load(const char *version, kif_error *error) {
    if (!kif_is_in_desktop()) {
        kif_fail(error, "--window needs a desktop, but neither DISPLAY nor WAYLAND_DISPLAY is set; "
                        "on a console, leave the option out");
        return NULL;
    }
    char name[64], path[PATH_MAX];
    snprintf(name, sizeof name, "libscanout-window.so.%s", version);
    void *handle = dlopen(locate(name, path), RTLD_NOW | RTLD_LOCAL);
    const kif_window_module *module = handle ? dlsym(handle, KIF_WINDOW_SYMBOL) : NULL;
    if (!module)
        kif_fail(error,
                 "--window cannot load its module: %s; install SDL2 (libsdl2-dev), and build "
                 "and install Scanout again",
                 dlerror());
    return module;
}
