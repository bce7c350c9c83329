#include "kernel_if/back_end/back_end.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel_if/base/library.h"
#include "kernel_if/file/file.h"
#include "kernel_if/input/listing.h"

static kif_input *open_evdev(const kif_input_config *config, sc_error *error) {
    return kif_evdev_input_open(KIF_INPUT_FOLDER, config->sink, config->log, error);
}

const kif_back_end kif_console_back_end = {.open_session = kif_session_open,
                                           .open_display = kif_drm_display_open,
                                           .open_input = open_evdev,
                                           .open_audio = kif_audio_open_alsa};

const kif_back_end kif_headless_back_end = {.open_session = kif_headless_session_open,
                                            .open_display = kif_headless_display_open,
                                            .open_input = kif_headless_input_open};

/* ---- The window ---- */

bool kif_is_in_desktop(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static bool is_in(const char *folder, const char *detour, const char *name, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s%s/%s", folder, detour, name) < PATH_MAX &&
           kif_is_file(path);
}

const char *kif_locate_module(const char *name, char path[PATH_MAX]) {
    char folder[PATH_MAX];
    Dl_info library = {0};
    dladdr(&kif_console_back_end, &library);
    if (library.dli_fname && realpath(library.dli_fname, folder)) {
        *strrchr(folder, '/') = '\0';
        if (is_in(folder, "", name, path))
            return path;
    }
    bool is_near = kif_program_folder(folder) &&
                   (is_in(folder, "", name, path) || is_in(folder, "/..", name, path) ||
                    is_in(folder, "/../lib", name, path));
    return is_near ? path : name;
}

bool kif_window_back_end(kif_back_end *back_end, const char *version, const char *title,
                         sc_error *error) {
    if (!kif_is_in_desktop())
        return fail_missing(error, "--window needs a desktop, but neither DISPLAY nor "
                                   "WAYLAND_DISPLAY is set; on a console, leave the option out");
    char name[64], path[PATH_MAX];
    snprintf(name, sizeof name, "libscanout-window.so.%s", version);
    __typeof__(scanout_window_attach) *attach;
    kif_library module = {kif_locate_module(name, path),
                          "libsdl2-dev, and build and install Scanout again",
                          (const char *const[]){"scanout_window_attach", NULL}, &attach, false};
    *back_end = kif_headless_back_end;
    return kif_library_open(&module, "--window", error) &&
           attach(back_end, &(kif_window_config){title, kif_headless_session_inject}, error);
}
