/* The console thread's hold on the display: connecting it to the pipeline, showing frames, and
 * letting go. */
#ifndef ENGINE_CONSOLE_SCREEN_H
#define ENGINE_CONSOLE_SCREEN_H

#include "engine/console/capture.h"
#include "engine/console/console.h"

typedef struct screen_link {
    const console_config *config;
    kif_display *display;
    bool is_connected;
    bool is_flipping;
    bool is_powered_off; /* by the game's wish, which outlasts a connection */
    int failed_shows;    /* in a row */
    pipeline_screen screen;
    frame_capture capture;
} screen_link;

/* Takes master, probes, makes surfaces and offers them to the game. */
kif_display_status screen_connect(screen_link *link, kif_error *error);

/* Drains the pipeline, collects the pending flip and tells the game. We stay master. */
void screen_disconnect(screen_link *link);

/* Starts to show the next drawn frame, if there is one and no flip is pending. */
kif_display_status screen_show_next(screen_link *link, kif_error *error);

/* Call when the display's descriptor is readable. Returns true if the output has changed. */
bool screen_dispatch(screen_link *link);

#endif
