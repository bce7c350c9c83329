/* The console thread. It owns the session, the display and the input devices, and runs no game
 * code, so that switching away works whatever the game is doing. */
#ifndef ENGINE_CONSOLE_CONSOLE_H
#define ENGINE_CONSOLE_CONSOLE_H

#include "engine/console/layout.h"
#include "engine/console/watchdog.h"
#include "engine/files/image_file.h"
#include "engine/input/input.h"
#include "engine/pipeline/pipeline.h"
#include "engine/sound/sound.h"
#include "kernel_if/back_end/back_end.h"

typedef struct console_thread console_thread;

enum { ROTATION_OF_PANEL = -1 };

typedef struct console_config {
    const kif_log *log;
    const kif_back_end *back_end;
    kif_session_config session;
    kif_display_config display; /* but for its session and context */

    picture_request picture;
    int rotations[KIF_MAX_OUTPUTS]; /* in the order of the display's connectors */
    bool spans;                     /* several outputs share the picture, and do not mirror it */
    input_panels panels;            /* with only their devices filled in */
    int frames_in_flight;
    bool keeps_last_frame;
    bool allows_vt_switch;
    bool sound_while_away;
    int64_t game_timeout; /* how long a drain waits for game code, at each of its two steps */

    screen_machine *screen;
    pipeline *pipe;
    input_system *input;
    sound_system *sound;
    signs_of_life *signs;
    int worker;  /* our number as a drawing thread, for the drain */
    int wake_fd; /* wakes this thread */
} console_config;

typedef enum console_request_kind {
    CONSOLE_POWER_OFF,
    CONSOLE_POWER_ON,
    CONSOLE_SET_BACKLIGHT,
    CONSOLE_SET_PICTURE,
    CONSOLE_SET_MODE, /* and the picture */
    CONSOLE_LEND,
    CONSOLE_TAKE_BACK
} console_request_kind;

typedef struct console_request {
    console_request_kind kind;
    float level;
    picture_request picture;
    const kif_mode *mode; /* NULL: that of the start */
    bool granted;         /* this and the error are the answer */
    sc_error error;
} console_request;

/* Returns when there is a screen, or a reason to wait for one. A failure leaves the console as it
 * was. */
console_thread *console_start(const console_config *config, sc_error *error);

/* The controller asks one thing at a time. The request is the console thread's until
 * console_has_answered, or until console_has_ended, which leaves it as it was. */
void console_ask(console_thread *console, console_request *request);
bool console_has_answered(const console_thread *console);

/* Any thread. Drains, and gives the console back. A quit signal does the same by itself. */
void console_stop(console_thread *console);
bool console_has_ended(const console_thread *console);

bool console_is_powered_off(const console_thread *console);

/* Nanoseconds of processor time, for the overlay. */
int64_t console_busy_time(const console_thread *console);

/* Once it has ended: why, if it failed; and the last frame, whose pixels may be NULL. */
const sc_error *console_failure(const console_thread *console);
image_view console_last_frame(const console_thread *console);

/* Stops the thread and waits for it. Safe to repeat. */
void console_join(console_thread *console);
void console_destroy(console_thread *console);

#endif
