/* A back end is where an engine's four kinds of device come from. */
#ifndef KIF_BACK_END_BACK_END_H
#define KIF_BACK_END_BACK_END_H

#include "kernel_if/audio/audio.h"

#include "kernel_if/display/display.h"
#include "kernel_if/input/input.h"
#include <limits.h>

typedef struct kif_back_end {
    /* The console thread calls the first two, and the controller the third. */
    kif_session *(*open_session)(const kif_session_config *config, sc_error *error);
    kif_display *(*open_display)(const kif_display_config *config, sc_error *error);
    kif_input *(*open_input)(const kif_input_config *config, sc_error *error);
    kif_audio_opener *open_audio; /* NULL: there is no card to keep time with */

    void *context;                /* for the display's and the input's config */
    void (*close)(void *context); /* after all devices; may be NULL */
} kif_back_end;

extern const kif_back_end kif_console_back_end, kif_headless_back_end;

/* ---- The desktop preview. It is a module, so that libscanout never links a window system. ---- */

typedef struct kif_window_config {
    const char *title;
    /* Closing the window, and the key that switches away and back, arrive as session events. */
    void (*inject)(kif_session *session, kif_session_event event);
} kif_window_config;

/* The module's one call: it puts its own display, input and sound into the headless back end. */
bool scanout_window_attach(kif_back_end *back_end, const kif_window_config *config,
                           sc_error *error);

/* The module shares these structs with the library, so its file's name has the exact version. */
bool kif_window_back_end(kif_back_end *back_end, const char *version, const char *title,
                         sc_error *error);

/* Finds a module beside the library; or beside the program, build/examples/NAME or PREFIX/bin/NAME.
 * Otherwise it gives the name, for the dynamic linker to look for. */
const char *kif_locate_module(const char *name, char path[PATH_MAX]);

/* True if the environment names an X11 or a Wayland display. */
bool kif_is_in_desktop(void);

#endif
