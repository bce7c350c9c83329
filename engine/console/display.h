/* The console thread's hold on the display: finding it, offering it to the game, showing frames,
 * and draining. These calls make the screen's moves from PROBING round to PROBING. */
#ifndef ENGINE_CONSOLE_DISPLAY_H
#define ENGINE_CONSOLE_DISPLAY_H

#include "engine/console/capture.h"
#include "engine/console/console.h"

typedef struct display_link {
    const console_config *config;
    kif_display *display;
    picture_request picture;
    kif_outputs probed;
    bool plane_scales; /* on any of them */
    bool has_shown;    /* a frame, ever */
    bool avoids_plane; /* whose new buffers would blank the screen at each change of size */
    bool has_games_mode;
    bool has_changed; /* since it was probed */
    pipeline_outputs outputs;
    frame_capture capture;
    atomic_bool is_powered_off; /* by the game's wish, which outlasts a connection */
    unsigned flipping;          /* a KIF_DISPLAY_SHOWN for each output that owes one */
    int failed_shows;           /* in a row */
} display_link;

/* Takes master, probes, makes surfaces and offers them to the game. */
kif_display_status display_connect(display_link *link, sc_error *error);

/* Drains the pipeline, collects the pending flips and tells the game. We stay master. */
void display_disconnect(display_link *link);

/* After that, for a new `picture`: offers the same surfaces again if they will do, and so spares a
 * modeset. */
bool display_reuse(display_link *link);

/* Starts to show the next drawn frame on each output that has one and no flip pending. */
kif_display_status display_show_next(display_link *link, sc_error *error);

/* Call when the display's descriptor is readable. Returns true if the output has changed. */
bool display_dispatch(display_link *link);

bool display_set_power(display_link *link, bool on, sc_error *error);

#endif
