#include "engine/screen/screen_state.h"

#include <assert.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define TO(state) (1u << SCREEN_##state)

static const unsigned moves[SCREEN_STATE_COUNT] = {
    [SCREEN_LENT] = TO(AWAY) | TO(CLOSED),
    [SCREEN_AWAY] = TO(PROBING) | TO(LENT) | TO(CLOSED),
    [SCREEN_PROBING] = TO(OFFERED) | TO(AWAY) | TO(CLOSED),
    [SCREEN_OFFERED] = TO(ACTIVE) | TO(DRAINING),
    [SCREEN_ACTIVE] = TO(DRAINING),
    [SCREEN_DRAINING] = TO(PROBING),
};

/* A view has only one way on, so it cannot make a wrong move. */
static const game_view next_views[VIEW_COUNT] = {
    [VIEW_LOADING] = VIEW_AWAY,         [VIEW_AWAY] = VIEW_HEARING_TRUE,
    [VIEW_HEARING_TRUE] = VIEW_PRESENT, [VIEW_PRESENT] = VIEW_HEARING_FALSE,
    [VIEW_HEARING_FALSE] = VIEW_AWAY,
};

void screen_machine_init(screen_machine *screen, game_clock *clock, int controller_wake_fd) {
    *screen = (screen_machine){.controller_wake_fd = controller_wake_fd, .clock = clock};
    pthread_mutex_init(&screen->lock, NULL);
    kif_cond_init(&screen->changed);
}

void screen_machine_free(screen_machine *screen) {
    pthread_cond_destroy(&screen->changed);
    pthread_mutex_destroy(&screen->lock);
}

bool screen_may_move(screen_state from, screen_state to) {
    return moves[from] >> to & 1;
}

/* ---- Moves, with the lock held ---- */

/* The clock runs whenever there is a screen, unless the game believes that there is none. One that
 * watches the clock in a loop, as it loads or later, hears no news, and must still get out. */
static void after_move(screen_machine *screen) {
    bool is_here = screen->state == SCREEN_OFFERED || screen->state == SCREEN_ACTIVE;
    game_clock_set_screen(screen->clock, is_here && screen->view != VIEW_AWAY);
    pthread_cond_broadcast(&screen->changed);
}

static screen_state move(screen_machine *screen, screen_state to) {
    screen_state from = screen->state;
    assert(screen_may_move(from, to));
    screen->state = to;
    after_move(screen);
    kif_eventfd_signal(screen->controller_wake_fd);
    return from;
}

static void advance_view(screen_machine *screen) {
    screen->view = next_views[screen->view];
    after_move(screen);
}

/* ---- The console thread ---- */

screen_state screen_move(screen_machine *screen, screen_state to) {
    pthread_mutex_lock(&screen->lock);
    screen_state from = move(screen, to);
    pthread_mutex_unlock(&screen->lock);
    return from;
}

void screen_offer(screen_machine *screen, const screen_description *description) {
    pthread_mutex_lock(&screen->lock);
    screen->offered = *description;
    move(screen, SCREEN_OFFERED);
    pthread_mutex_unlock(&screen->lock);
}

void screen_wait_until_heard(screen_machine *screen, int64_t deadline) {
    pthread_mutex_lock(&screen->lock);
    while (screen->view != VIEW_AWAY && !screen->controller_is_gone &&
           kif_cond_wait_until(&screen->changed, &screen->lock, deadline)) {
    }
    pthread_mutex_unlock(&screen->lock);
}

/* ---- The controller ---- */

void screen_start_telling(screen_machine *screen) {
    if (screen->view == VIEW_LOADING)
        screen_end_telling(screen);
}

bool screen_has_news(const screen_machine *screen) {
    if (screen->view == VIEW_PRESENT)
        return screen->state != SCREEN_ACTIVE;
    return screen->view == VIEW_AWAY && screen->state == SCREEN_OFFERED && !screen->is_quitting;
}

bool screen_begin_telling(screen_machine *screen, screen_description *description) {
    if (!screen_has_news(screen))
        return false;
    pthread_mutex_lock(&screen->lock);
    while (screen->view == VIEW_PRESENT && screen->state == SCREEN_DRAINING)
        kif_eventfd_wait(screen->controller_wake_fd, &screen->lock, KIF_NEVER);
    bool is_owed = screen_has_news(screen);
    if (is_owed)
        advance_view(screen);
    if (screen->view == VIEW_HEARING_TRUE) {
        *description = screen->offered;
        move(screen, SCREEN_ACTIVE);
    }
    pthread_mutex_unlock(&screen->lock);
    return is_owed;
}

void screen_end_telling(screen_machine *screen) {
    assert(screen->view != VIEW_AWAY && screen->view != VIEW_PRESENT);
    pthread_mutex_lock(&screen->lock);
    advance_view(screen);
    pthread_mutex_unlock(&screen->lock);
}

screen_description screen_on_offer(screen_machine *screen) {
    pthread_mutex_lock(&screen->lock);
    screen_description offered =
        screen_has_display(screen) ? screen->offered : (screen_description){0};
    pthread_mutex_unlock(&screen->lock);
    return offered;
}
