/* Input, as the rest of the engine sees it. The console thread reads the devices and queues what
 * they say; the controller takes it in at the start of each tick. */
#ifndef ENGINE_INPUT_INPUT_H
#define ENGINE_INPUT_INPUT_H

#include <scanout/draw.h>

#include "engine/input/panels.h"
#include "kernel_if/back_end/back_end.h"

typedef struct input_system input_system;

typedef struct input_config {
    const kif_log *log;
    const kif_back_end *back_end;
    const char *script;            /* --input */
    const char *mappings;          /* --gamepad-mappings */
    const char *touch_calibration; /* --touch-calibration: six numbers, in libinput's form */
} input_config;

/* What the console thread must act on without waiting for the game. */
typedef struct input_news {
    bool has_events;
    int switch_to_vt; /* Ctrl+Alt+Fn, or 0 */
    bool quit;        /* the quit chord */
} input_news;

/* ---- The controller ---- */

/* Opens no device. */
input_system *input_create(const input_config *config, sc_error *error);
void input_destroy(input_system *input);

/* Takes in the queue, or the script's lines for this tick (the first is 0). `seconds` is the game's
 * clock now. Returns true if the script asks to quit. */
bool input_begin_tick(input_system *input, uint64_t tick, double seconds);
/* The first tick from `tick` on that has input waiting, or UINT64_MAX. */
uint64_t input_next_busy_tick(input_system *input, uint64_t tick);
/* Records the pointer, if one is wanted. */
void input_draw_pointer(input_system *input, sc_channel *view);
/* True if it would now look different from the last time. */
bool input_pointer_has_changed(const input_system *input);

/* ---- The console thread ---- */

/* Opens the devices and watches for more. Fails only if nobody could ever control the game. */
bool input_connect(input_system *input, kif_session *session, sc_error *error);
/* Closes every device, and queues a release of whatever was held. Safe to repeat. */
void input_disconnect(input_system *input);
/* On, the game hears that everything was let go and then nothing more, but Ctrl+Alt+Fn and the quit
 * chord still work. */
void input_set_hotkeys_only(input_system *input, bool on);
/* Where the picture lies on the display, for touch and the pointer. */
void input_set_placement(input_system *input, const placement *on_display);
/* With several outputs: where it lies on each, for the devices that belong to one. */
void input_set_panels(input_system *input, const input_panels *panels);
/* Call input_dispatch when one of these is readable. */
enum { INPUT_FD_COUNT = 3 };
void input_fds(const input_system *input, int fds[INPUT_FD_COUNT]);
input_news input_dispatch(input_system *input);

#endif
