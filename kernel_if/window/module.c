/* The module behind --window: a display, input and sound back end on SDL2. */
#include "kernel_if/window/module.h"

#include <stdlib.h>

static void destroy(void *window) {
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(window);
}

__attribute__((visibility("default"))) bool
scanout_window_attach(kif_back_end *back_end, const kif_window_config *config, sc_error *error) {
    kif_window *window = calloc(1, sizeof *window);
    if (!window)
        return fail_no_memory(error);
    window->config = *config;

    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Left to itself, SDL would fall back on taking the console. */
    SDL_SetHint("SDL_VIDEODRIVER", "x11,wayland");
    /* Starting a subsystem is not thread-safe, so sound starts here. Opening reports a failure. */
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    back_end->open_display = window_open_display;
    back_end->open_input = window_open_input;
    back_end->open_audio = window_open_audio;
    back_end->context = window;
    back_end->close = destroy;
    return true;
}
