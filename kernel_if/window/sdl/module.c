/* The module's one exported name. */
#include "kernel_if/window/sdl/module.h"

#include <stdlib.h>

static kif_window *create(const kif_window_config *config, kif_error *error) {
    kif_window *window = calloc(1, sizeof *window);
    if (!window) {
        kif_fail(error, "out of memory");
        return NULL;
    }
    window->config = *config;

    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Left to itself, SDL would fall back on taking the console. */
    SDL_SetHint("SDL_VIDEODRIVER", "x11,wayland");
    /* Starting a subsystem is not thread-safe, so sound starts here. Opening reports a failure. */
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    return window;
}

static void destroy(kif_window *window) {
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(window);
}

__attribute__((visibility("default"))) const kif_window_module scanout_window_module = {
    .create = create,
    .open_input = window_open_input,
    .destroy = destroy,
    .open_display = window_open_display,
    .open_audio = window_open_audio,
};
