#include "engine/console/console.h"

#include <stdlib.h>

#include "engine/console/display.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/stderr.h"
#include "kernel_if/base/thread.h"

/* The last master may take a moment to let go after a switch, so try often at first. */
#define QUICK_RETRIES_LAST (2 * KIF_SECOND)
#define QUICK_RETRY (20 * KIF_MILLISECOND)
#define SLOW_RETRY KIF_SECOND

enum { MAX_FAILED_SHOWS = 3 };

struct console_thread {
    console_config config;
    pthread_t thread;
    bool is_joined;

    /* Shared with the controller. */
    atomic_bool has_started, must_stop;
    console_request *_Atomic request;

    /* The thread's own, until it has ended. */
    kif_session *session;
    display_link link;
    watchdog dog;
    int64_t trying_since; /* to connect */
    int64_t retry_at;     /* KIF_NEVER: not until the display reports a change */
    bool has_complained;  /* since the last connection */
    unsigned modesets;    /* that sound has been told of */
    sc_error failure;     /* empty if there was none */
};

/* Ends the thread, and with it the game. */
static void fail(console_thread *console, const sc_error *cause) {
    console->failure = *cause;
    console->must_stop = true;
}

static void wake_controller(const console_thread *console) {
    kif_eventfd_signal(console->config.screen->controller_wake_fd);
}

/* ---- The order of taking and leaving, and what to do when the display cannot be had ---- */

static void finish_starting(console_thread *console) {
    if (!atomic_exchange(&console->has_started, true))
        wake_controller(console);
}

static void plan_next_try(console_thread *console, kif_display_status status,
                          const sc_error *error) {
    int64_t now = kif_now();
    if (status == KIF_DISPLAY_BUSY && now - console->trying_since < QUICK_RETRIES_LAST) {
        console->retry_at = now + QUICK_RETRY;
        return;
    }
    bool may_wait = status == KIF_DISPLAY_ABSENT || console->has_started ||
                    (status == KIF_DISPLAY_BUSY && console->config.display.may_be_late);
    if (!may_wait) {
        fail(console, error);
        return;
    }
    if (!console->has_complained)
        kif_say(console->config.log, "waiting for the display: %s", error->message);
    console->has_complained = true;
    console->retry_at = status == KIF_DISPLAY_ABSENT ? KIF_NEVER : now + SLOW_RETRY;
    finish_starting(console);
}

static void tell_sound_of_modesets(console_thread *console) {
    if (console->modesets == console->link.display->modesets)
        return;
    console->modesets = console->link.display->modesets;
    sc_screen screen = screen_on_offer(console->config.screen).screen;
    sound_follow_display(console->config.sound, console->link.is_powered_off ? NULL : screen.name);
}

static void wish_for_mode(console_thread *console, const kif_mode *mode) {
    kif_display *display = console->link.display;
    if (display->ops->wish_for_mode)
        display->ops->wish_for_mode(display, mode);
    console->link.has_games_mode = mode != NULL;
    console->link.failed_shows = 0;
}

/* The game's wish must not cost it the screen. False if it has none. */
static bool give_up_games_mode(console_thread *console, const sc_error *cause) {
    if (!console->link.has_games_mode)
        return false;
    kif_say(console->config.log, "going back to the first mode: %s", cause->message);
    wish_for_mode(console, NULL);
    return true;
}

static void try_to_connect(console_thread *console) {
    sc_error error;
    kif_display_status status = display_connect(&console->link, &error);
    if (status == KIF_DISPLAY_FAILED && give_up_games_mode(console, &error))
        status = display_connect(&console->link, &error);
    input_set_hotkeys_only(console->config.input, status != KIF_DISPLAY_OK);
    if (status != KIF_DISPLAY_OK) {
        plan_next_try(console, status, &error);
        return;
    }
    tell_sound_of_modesets(console);
    sound_set_away(console->config.sound, false);
    console->retry_at = KIF_NEVER;
    console->has_complained = false;
    console->has_started = true;
    wake_controller(console); /* it may have drawn and gone to sleep before it heard what is held */
}

static void lose_display(console_thread *console) {
    if (!console->config.sound_while_away)
        sound_set_away(console->config.sound, true);
    display_disconnect(&console->link);
    input_set_hotkeys_only(console->config.input, true);
}

static void reconnect(console_thread *console, int64_t delay) {
    if (!screen_is_in_front(console->config.screen))
        return;
    lose_display(console);
    console->trying_since = kif_now();
    console->retry_at = console->trying_since + delay;
}

/* Input comes first, so that Ctrl+Alt+Fn works with no monitor too. With the keyboard muted and
 * none of our own, nobody could switch away. */
static void come_to_front(console_thread *console) {
    screen_move(console->config.screen, SCREEN_PROBING);
    console->retry_at = console->trying_since = kif_now();
    sc_error error;
    if (!input_connect(console->config.input, console->session, &error))
        fail(console, &error);
}

static void go_away(console_thread *console) {
    if (!screen_is_in_front(console->config.screen))
        return;
    lose_display(console);
    input_disconnect(console->config.input);
    console->link.display->ops->release(console->link.display);
    console->retry_at = KIF_NEVER;
    screen_move(console->config.screen, SCREEN_AWAY);
}

/* For another program's sake: the sound card goes too, whatever the game prefers. */
static void leave_everything(console_thread *console) {
    sound_set_away(console->config.sound, true);
    go_away(console);
    sound_wait_until_away(console->config.sound);
}

static void suspend(console_thread *console) {
    bool was_in_front = screen_is_in_front(console->config.screen);
    leave_everything(console);
    sc_error error;
    if (!console->session->ops->suspend(console->session, was_in_front, &error))
        fail(console, &error);
}

static void lend(console_thread *console) {
    if (console->config.screen->state == SCREEN_LENT)
        return;
    leave_everything(console);
    console->session->ops->lend(console->session);
    screen_move(console->config.screen, SCREEN_LENT);
}

static bool take(console_thread *console, sc_error *error) {
    if (console->config.screen->state != SCREEN_LENT)
        return true;
    if (!console->session->ops->take(console->session, error))
        return false;
    screen_move(console->config.screen, SCREEN_AWAY);
    return true;
}

/* ---- Events ---- */

static void handle_session(console_thread *console) {
    kif_session *session = console->session;
    while (!console->must_stop) {
        switch (session->ops->next_event(session, screen_is_in_front(console->config.screen))) {
        case KIF_SESSION_IDLE:
            return;
        case KIF_SESSION_ACQUIRE:
            come_to_front(console);
            break;
        case KIF_SESSION_RELEASE:
            go_away(console);
            session->ops->acknowledge_release(session);
            break;
        case KIF_SESSION_SUSPEND:
            suspend(console);
            break;
        case KIF_SESSION_QUIT:
            console->must_stop = true;
            break;
        }
    }
}

static void handle_input(console_thread *console) {
    input_news news = input_dispatch(console->config.input);
    if (news.has_events)
        wake_controller(console);
    if (news.quit)
        console->must_stop = true;
    if (news.switch_to_vt && console->config.allows_vt_switch)
        console->session->ops->switch_to(console->session, news.switch_to_vt);
}

/* Sound and input go on, and the screen stays lit if it can. */
static void set_picture(console_thread *console, const picture_request *picture) {
    console->link.picture = *picture;
    if (!screen_has_display(console->config.screen))
        return;
    display_disconnect(&console->link);
    if (display_reuse(&console->link))
        return;
    console->trying_since = kif_now();
    try_to_connect(console);
}

static void set_mode(console_thread *console, const kif_mode *mode) {
    wish_for_mode(console, mode);
    reconnect(console, 0);
    if (screen_is_in_front(console->config.screen))
        try_to_connect(console);
}

static bool grant(console_thread *console, console_request *request) {
    kif_display *display = console->link.display;
    switch (request->kind) {
    case CONSOLE_POWER_OFF:
    case CONSOLE_POWER_ON:
        return display_set_power(&console->link, request->kind == CONSOLE_POWER_ON,
                                 &request->error);
    case CONSOLE_SET_BACKLIGHT:
        return display->ops->set_backlight(display, request->level, &request->error);
    case CONSOLE_SET_PICTURE:
        set_picture(console, &request->picture);
        return true;
    case CONSOLE_SET_MODE:
        console->link.picture = request->picture;
        set_mode(console, request->mode);
        return true;
    case CONSOLE_LEND:
        lend(console);
        return true;
    default:
        return take(console, &request->error);
    }
}

static void handle_request(console_thread *console) {
    console_request *request = console->request;
    if (!request)
        return;
    request->granted = grant(console, request);
    console->request = NULL;
    wake_controller(console);
}

static void show_next_frame(console_thread *console) {
    sc_error error;
    if (display_show_next(&console->link, &error) == KIF_DISPLAY_OK)
        return;
    if (console->link.failed_shows > 0)
        give_up_games_mode(console, &error);
    if (console->link.failed_shows >= MAX_FAILED_SHOWS) {
        fail(console, &error);
        return;
    }
    kif_trace(console->config.log, "a frame was not shown: %s", error.message);
    reconnect(console, QUICK_RETRY);
}

static void handle_events(console_thread *console) {
    enum { SESSION, DISPLAY, WAKE_UP, INPUT, SOURCES = INPUT + INPUT_FD_COUNT };
    int fds[SOURCES] = {console->session->fd, console->link.display->fd, console->config.wake_fd};
    input_fds(console->config.input, fds + INPUT);
    int64_t ping_at = console->dog.due_at;
    unsigned ready =
        kif_wait_readable(fds, SOURCES, ping_at < console->retry_at ? ping_at : console->retry_at);
    watchdog_feed_if_due(&console->dog, console->config.screen->state == SCREEN_LENT);

    /* The session comes first: after a stop, the console may no longer be ours. */
    if (ready & 1u << SESSION)
        handle_session(console);
    if ((ready & 1u << DISPLAY) && display_dispatch(&console->link))
        reconnect(console, 0);
    if (ready >> INPUT)
        handle_input(console);
    if ((ready & 1u << WAKE_UP) && kif_eventfd_clear(console->config.wake_fd))
        handle_request(console);

    if (console->must_stop)
        return;
    if (console->retry_at != KIF_NEVER && console->retry_at <= kif_now())
        try_to_connect(console);
    show_next_frame(console);
    tell_sound_of_modesets(console);
}

/* ---- The thread's life ---- */

/* The card is found before any terminal is touched, so most failures leave nothing to undo. */
static bool open_devices(console_thread *console, sc_error *error) {
    console_config *config = &console->config;
    console->session = config->back_end->open_session(&config->session, error);
    if (!console->session)
        return false;
    config->display.session = console->session;
    config->display.context = config->back_end->context;
    console->link.display = config->back_end->open_display(&config->display, error);
    return console->link.display && take(console, error);
}

static void close_devices(console_thread *console) {
    sound_set_away(console->config.sound, true);
    display_disconnect(&console->link);
    input_disconnect(console->config.input);
    if (console->link.display)
        console->link.display->ops->close(console->link.display);
    if (console->session)
        console->session->ops->close(console->session);
}

static void *run_console(void *argument) {
    console_thread *console = argument;
    kif_stderr_spares_thread = true;
    sc_error error;
    if (open_devices(console, &error)) {
        console->dog = watchdog_open(console->config.signs);
        while (!console->must_stop)
            handle_events(console);
        watchdog_close(&console->dog);
    } else {
        fail(console, &error);
    }
    console->config.screen->is_quitting = true;
    wake_controller(console);
    close_devices(console);
    screen_move(console->config.screen, SCREEN_CLOSED);
    return NULL;
}

/* ---- From the outside ---- */

console_thread *console_start(const console_config *config, sc_error *error) {
    console_thread *console = calloc(1, sizeof *console);
    if (!console) {
        fail_no_memory(error);
        return NULL;
    }
    console->config = *config;
    console->link.config = &console->config;
    console->link.picture = config->picture;
    console->retry_at = KIF_NEVER;
    if (!kif_thread_start(&console->thread, "sc-console", run_console, console, error)) {
        free(console);
        return NULL;
    }

    int wake_fd = config->screen->controller_wake_fd;
    while (!console->has_started && !console_has_ended(console))
        if (kif_wait_readable(&wake_fd, 1, KIF_NEVER))
            kif_eventfd_clear(wake_fd);
    if (console->has_started || !console_failure(console))
        return console;
    fail_because(error, &console->failure);
    console_destroy(console);
    return NULL;
}

void console_ask(console_thread *console, console_request *request) {
    atomic_store(&console->request, request);
    kif_eventfd_signal(console->config.wake_fd);
}

bool console_has_answered(const console_thread *console) {
    return atomic_load(&console->request) == NULL;
}

void console_stop(console_thread *console) {
    atomic_store(&console->must_stop, true);
    kif_eventfd_signal(console->config.wake_fd);
}

bool console_has_ended(const console_thread *console) {
    return console->config.screen->state == SCREEN_CLOSED;
}

bool console_is_powered_off(const console_thread *console) {
    return console->link.is_powered_off;
}

int64_t console_busy_time(const console_thread *console) {
    return kif_thread_time(console->thread);
}

const sc_error *console_failure(const console_thread *console) {
    return console->failure.message[0] ? &console->failure : NULL;
}

image_view console_last_frame(const console_thread *console) {
    return capture_image(&console->link.capture);
}

void console_join(console_thread *console) {
    console_stop(console);
    if (!console->is_joined)
        pthread_join(console->thread, NULL);
    console->is_joined = true;
}

void console_destroy(console_thread *console) {
    if (!console)
        return;
    console_join(console);
    capture_free(&console->link.capture);
    free(console);
}
