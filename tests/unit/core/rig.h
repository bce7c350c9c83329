/* A headless engine whose session and display a test can steer and watch. One at a time. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"
#include "tests/unit/support/testing.h"

typedef struct test_rig {
    /* Set by the test. The hooks run on the console thread. */
    void (*on_event)(kif_session_event event);
    void (*on_show)(const kif_surface *surface);
    void (*on_acknowledge)(void);
    _Atomic int64_t flip_delay; /* KIF_NEVER: the event is lost */
    atomic_int width, height;   /* of the monitor; 0 while it is unplugged */
    atomic_int busy_acquires, failing_shows;
    int refresh_hz; /* of the monitor; 0 for the usual */
    int64_t game_timeout;
    kif_input *(*open_input)(const kif_input_config *config, sc_error *error); /* or none */

    /* Seen by the rig. */
    sc_engine *_Atomic engine;
    atomic_int configures, shows, acknowledgements, lends;
    atomic_bool is_master, is_powered_off, is_closed;
    int exit_status;
} test_rig;

extern test_rig rig;

/* Goes back to a 64x48 monitor, flips with no delay, and a time-out that never runs out. */
void rig_reset(void);

/* `options` are words with spaces between them. NULL if opening fails. */
sc_engine *rig_open(const sc_game *game, const char *options);
sc_engine *rig_open_with_path(const sc_game *game, const char *option, const char *path);

/* sc_run, on an engine that is open already. */
int rig_run(sc_engine *engine);

/* Has the open engine keep time as it does on a console. */
void rig_use_real_time(void);

/* Any thread. */
void rig_inject(kif_session_event event);
void rig_plug(int width, int height);
void rig_wait_for_count(const atomic_int *counter, int count);

/* Ends the program with a message: cmocka's own checks work only on its thread. */
#define REQUIRE(condition) ((condition) ? (void)0 : rig_abort(#condition, __FILE__, __LINE__))
_Noreturn void rig_abort(const char *condition, const char *file, int line);

/* Begins a frame, waiting for the screen if need be. */
void begin_frame(sc_engine *engine);
void draw_plain_frame(sc_engine *engine, sc_color color);

void assert_file_contains(const char *path, const char *part);

#endif
