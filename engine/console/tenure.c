/* The policy for the screen: the order of acquire and release, and what to do when the display
 * cannot be had. */
#include "engine/console/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

/* The last master may take a moment to let go after a switch, so try often at first. */
#define EAGER_SPELL (2 * KIF_SECOND)
#define EAGER_RETRY (20 * KIF_MILLISECOND)
#define PATIENT_RETRY KIF_SECOND

enum { MAX_FAILED_SHOWS = 3 };

static void finish_starting(console_thread *console) {
    if (!atomic_exchange(&console->has_started, true))
        kif_eventfd_signal(console->config.controller_wake_fd);
}

static void open_input(console_thread *console) {
    if (console->has_input)
        return;
    sc_error error;
    console->has_input = input_connect(console->config.input, console->session, &error);
    if (!console->has_input) {
        /* With the keyboard muted and none of our own, nobody could switch away. */
        kif_error cause;
        kif_fail(&cause, "%s", error.message);
        console_fail(console, &cause);
    }
}

static void lose_screen(console_thread *console) {
    if (!console->config.sound_while_away)
        sound_set_away(console->config.sound, true);
    screen_disconnect(&console->link);
    input_set_hotkeys_only(console->config.input, true);
}

static void plan_next_try(console_thread *console, kif_display_status status,
                          const kif_error *error) {
    int64_t now = kif_now();
    if (status == KIF_DISPLAY_BUSY && now - console->trying_since < EAGER_SPELL) {
        console->retry_at = now + EAGER_RETRY;
        return;
    }
    bool may_wait = status == KIF_DISPLAY_ABSENT || atomic_load(&console->has_started) ||
                    (status == KIF_DISPLAY_BUSY && console->config.display.may_be_late);
    if (!may_wait) {
        console_fail(console, error);
        return;
    }
    if (!console->has_complained)
        kif_say(console->config.log, "waiting for the display: %s", error->message);
    console->has_complained = true;
    console->retry_at = status == KIF_DISPLAY_ABSENT ? KIF_NEVER : now + PATIENT_RETRY;
    finish_starting(console);
}

void tenure_try_to_connect(console_thread *console) {
    /* Input comes first, so that Ctrl+Alt+Fn works with no monitor too. */
    open_input(console);
    if (!console->has_input)
        return;

    kif_error error;
    kif_display_status status = screen_connect(&console->link, &error);
    input_set_hotkeys_only(console->config.input, status != KIF_DISPLAY_OK);
    if (status != KIF_DISPLAY_OK) {
        plan_next_try(console, status, &error);
        return;
    }
    sound_set_away(console->config.sound, false);
    console->retry_at = KIF_NEVER;
    console->has_complained = false;
    finish_starting(console);
}

void tenure_reconnect(console_thread *console, int64_t delay) {
    if (!console->is_in_front)
        return;
    lose_screen(console);
    console->trying_since = kif_now();
    console->retry_at = console->trying_since + delay;
}

void tenure_enter(console_thread *console) {
    console->is_in_front = true;
    console->retry_at = console->trying_since = kif_now();
}

void tenure_leave(console_thread *console) {
    lose_screen(console);
    input_disconnect(console->config.input);
    console->link.display->ops->release(console->link.display);
    console->has_input = console->is_in_front = false;
    console->retry_at = KIF_NEVER;
}

void tenure_show_next(console_thread *console) {
    kif_error error;
    if (screen_show_next(&console->link, &error) == KIF_DISPLAY_OK)
        return;
    if (console->link.failed_shows >= MAX_FAILED_SHOWS) {
        console_fail(console, &error);
        return;
    }
    kif_trace(console->config.log, "a frame was not shown: %s", error.message);
    tenure_reconnect(console, EAGER_RETRY);
}
