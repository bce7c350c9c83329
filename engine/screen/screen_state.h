/* The one answer to "is the screen here?", and what the game has been told of it.
 *
 *   LENT <-> AWAY <-> PROBING -> OFFERED -> ACTIVE          the first three may go to CLOSED
 *                        ^          |          |
 *                        '------ DRAINING <----'
 *
 * The console thread makes every move but OFFERED to ACTIVE, which the controller makes by telling
 * the game. The game hears only between frames, so its view lags, and has states of its own:
 *
 *   LOADING -> AWAY -> HEARING_TRUE -> PRESENT -> HEARING_FALSE -> AWAY
 *
 * Any thread may read both without the lock. */
#ifndef ENGINE_SCREEN_SCREEN_STATE_H
#define ENGINE_SCREEN_SCREEN_STATE_H

#include <scanout/display.h>
#include <scanout/engine.h>

#include "engine/screen/game_clock.h"
#include "kernel_if/display/display.h"
#include "kernel_if/display/surface.h"

typedef enum screen_state {
    SCREEN_LENT,     /* the console is not ours: at the start, or for another program */
    SCREEN_AWAY,     /* another VT is in front, and we hold no device */
    SCREEN_PROBING,  /* in front, with input open for the hotkeys, but with no display */
    SCREEN_OFFERED,  /* there is a display, and the game has yet to hear of it */
    SCREEN_ACTIVE,   /* the only state in which a frame can begin */
    SCREEN_DRAINING, /* the buffers are being called in */
    SCREEN_CLOSED,   /* the console has been given back for good */
    SCREEN_STATE_COUNT
} screen_state;

typedef enum game_view {
    VIEW_LOADING, /* it has not asked for a frame yet, and hears nothing */
    VIEW_AWAY,
    VIEW_HEARING_TRUE, /* inside screen_connected */
    VIEW_PRESENT,
    VIEW_HEARING_FALSE,
    VIEW_COUNT
} game_view;

typedef struct screen_description {
    sc_screen screen;
    int output_count;
    sc_output outputs[KIF_MAX_OUTPUTS];
    bool plane_scales;
    int mode_count;
    sc_mode modes[KIF_MAX_MODES];
    kif_mode wishes[KIF_MAX_MODES]; /* that lead to them */
} screen_description;

typedef struct screen_machine {
    _Atomic screen_state state;
    _Atomic game_view view;

    /* Set without the lock, so that a signal handler may. Neither is ever cleared. */
    atomic_bool is_quitting;
    atomic_bool controller_is_gone; /* then nothing waits for it */

    int controller_wake_fd; /* signalled at every move */
    game_clock *clock;      /* is told when to stand still */
    pthread_mutex_t lock;
    pthread_cond_t changed; /* only the console thread waits for it */
    screen_description offered;
} screen_machine;

void screen_machine_init(screen_machine *screen, game_clock *clock, int controller_wake_fd);
void screen_machine_free(screen_machine *screen);

bool screen_may_move(screen_state from, screen_state to);

static inline bool screen_is_in_front(const screen_machine *screen) {
    screen_state state = screen->state;
    return state >= SCREEN_PROBING && state <= SCREEN_DRAINING;
}

static inline bool screen_has_display(const screen_machine *screen) {
    screen_state state = screen->state;
    return state >= SCREEN_OFFERED && state <= SCREEN_DRAINING;
}

static inline bool screen_takes_frames(const screen_machine *screen) {
    return screen->state == SCREEN_ACTIVE && screen->view == VIEW_PRESENT;
}

/* ---- The console thread ---- */

/* Returns the state that it left. */
screen_state screen_move(screen_machine *screen, screen_state to);
void screen_offer(screen_machine *screen, const screen_description *description);

/* After a drain: gives the game until `deadline` to hear that the screen has gone. */
void screen_wait_until_heard(screen_machine *screen, int64_t deadline);

/* ---- The controller ---- */

/* The game has loaded, and may be told of the screen from now on. Safe to repeat. */
void screen_start_telling(screen_machine *screen);

/* True if the game is owed a call of screen_connected, or will be when a drain has ended. */
bool screen_has_news(const screen_machine *screen);

/* Moves to a HEARING view if a call is owed, waiting out a drain that is under way, and gives the
 * screen for a `true`. A game that slept through several switches hears one false and one true. */
bool screen_begin_telling(screen_machine *screen, screen_description *description);
void screen_end_telling(screen_machine *screen);

/* Whether or not the game has been told. All zero if there is no display. */
screen_description screen_on_offer(screen_machine *screen);

#endif
