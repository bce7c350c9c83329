/* The desktop preview: a display, input and sound back end in a module that is loaded on request,
 * so that libscanout never links a window system. The module is in sdl/. It shares these internal
 * structs with the library, so its file name carries the exact version. */
#ifndef KIF_WINDOW_WINDOW_H
#define KIF_WINDOW_WINDOW_H

#include "kernel_if/audio/audio.h"
#include "kernel_if/display/display.h"
#include "kernel_if/input/input.h"

typedef struct kif_window kif_window;

typedef struct kif_window_config {
    const char *title;
    /* Closing the window, and the key that switches away and back, arrive as session events. */
    void (*inject)(kif_session *session, kif_session_event event);
} kif_window_config;

typedef struct kif_window_module {
    /* The controller's, before the other threads start and after they have ended. */
    kif_window *(*create)(const kif_window_config *config, kif_error *error);
    kif_input *(*open_input)(void *window, kif_input_sink *sink, kif_error *error);
    void (*destroy)(kif_window *window);

    /* The console thread's. The window is on the desktop for as long as the display is open. */
    kif_display *(*open_display)(kif_window *window, const kif_display_config *config,
                                 kif_error *error);
    kif_audio_opener *open_audio;
} kif_window_module;

#define KIF_WINDOW_SYMBOL "scanout_window_module"

/* Looks beside the library, beside the program and on the system's library path. The module stays
 * loaded: window systems do not survive being unloaded. */
const kif_window_module *kif_window_load(const char *version, kif_error *error);

/* True if the environment names an X11 or a Wayland display. */
bool kif_is_in_desktop(void);

#endif
