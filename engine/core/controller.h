/* The controller's own state, shared by the files of this folder. */
#ifndef ENGINE_CORE_CONTROLLER_H
#define ENGINE_CORE_CONTROLLER_H

#include "engine/base/guards.h"
#include "engine/console/console.h"
#include "engine/core/core.h"
#include "engine/core/display_options.h"
#include "engine/core/log_hook.h"
#include "engine/core/options.h"
#include "engine/core/overlay.h"
#include "engine/core/stats.h"
#include "engine/core/ticker.h"

/* What the game wants of the display. The console thread is asked between frames. */
typedef struct display_wishes {
    sc_picture picture;
    bool has_interface;
    kif_mode mode; /* with no size: that of the start */
    bool is_picture_new, is_mode_new;
} display_wishes;

struct controller {
    sc_game game; /* with its defaults filled in */
    char *name;   /* a copy, as are the texts of the options */
    engine_options options;
    output_options outputs;
    int wake_fd, console_wake_fd;
    int64_t game_timeout, jobs_timeout;
    kif_back_end back_end;
    screen_machine screen;
    pipeline *pipe;
    console_thread *console;
    overlay *overlay;   /* NULL without --overlay */
    log_hook *log_hook; /* NULL without sc_game's `log` */

    /* Any thread sets these. */
    atomic_bool was_woken, has_failed;
    atomic_bool must_await_exit; /* another thread has called exit() */
    atomic_int quit_calls;       /* under way: the end that one causes must not overtake it */

    signs_of_life signs;

    display_wishes wishes;
    screen_description told;
    bool owes_screen_wake; /* neither sc_begin_frame nor sc_wait has returned since it was told */

    /* The frame. */
    bool is_in_frame;
    bool keeps_picture;                    /* this frame will not be drawn */
    bool needs_picture;                    /* nothing has been drawn for this screen yet */
    int64_t frame_began_at, input_read_at; /* on kif_now's clock, as is the next */
    int64_t next_frame_at;                 /* paces frames that no flip paces */
    frame_plan plan;
    bool plan_awaits_ticks; /* it has a vblank, and sc_next_tick has not been asked since */

    /* Time. */
    game_clock clock;
    ticker ticker;
    double frame_ended_at; /* on virtual time, as is the next */
    uint64_t frames_submitted;
    uint64_t ticks;
    uint64_t ticks_slept;    /* headless: a script's time passes in sc_wait too */
    int64_t part_tick_slept; /* in nanoseconds */

    uint64_t frames, dropped_frames, connects;
    game_stats stats;
    sc_engine *next_open; /* exit.c's list */
};

static inline const kif_log *engine_log(const sc_engine *engine) {
    return engine_is_open(engine) ? &engine->log : NULL;
}

/* What tests replace. Zero means the real thing. */
typedef struct engine_stand_ins {
    const kif_back_end *back_end;
    int64_t game_timeout;
} engine_stand_ins;

/* open.c */
sc_engine *engine_open(const sc_game *game, int argc, char **argv,
                       const engine_stand_ins *stand_ins, int *exit_status);

/* close.c */
void engine_free(sc_engine *engine);
/* Shows what was submitted, drains, and returns once the console has been given back. */
void engine_leave_console(sc_engine *engine);
/* That, and the files that the options asked for. Returns the exit status. */
int engine_finish(sc_engine *engine);

/* exit.c: an engine on this list is finished if the program calls exit(). */
void exit_list_add(sc_engine *engine);
void exit_list_remove(sc_engine *engine);
/* Holds the controller while another thread's exit() runs, or it would end the process first. */
void exit_await(sc_engine *engine);

/* frame.c */
/* Calls screen_connected as often as it is owed, if the game may hear of it now. */
void engine_tell_of_screen(sc_engine *engine);
void engine_drop_frame(sc_engine *engine);
/* For the self-test, in place of sc_end_frame. */
void engine_end_frame_undrawn(sc_engine *engine);

/* requests.c */
bool engine_ask_console(sc_engine *engine, console_request request, sc_error *error);

/* picture.c */
picture_request engine_picture_request(const struct controller *control);
int engine_first_frame_rate(const struct controller *control); /* on virtual time */

/* Has the console thread grant any new wish, unless a frame or a callback is under way. */
void engine_grant_wishes(sc_engine *engine);

/* queries.c: true while the game is away and its clock stands still. */
bool engine_is_paused(const sc_engine *engine);

/* wait.c */
/* Sleeps until `deadline`, or until the screen comes or goes or the game quits. */
void engine_sleep_until(sc_engine *engine, int64_t deadline);
/* Sleeps until the console thread has done something. The game may be told of the screen meanwhile.
 */
void engine_wait_for_console(sc_engine *engine, bool (*is_done)(const console_thread *console),
                             bool may_tell);

#endif
