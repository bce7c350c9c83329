/* The console thread's life: open, react to events, close. */
#include "engine/console/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

void console_fail(console_thread *console, const kif_error *cause) {
    console->failure = *cause;
    atomic_store(&console->must_stop, true);
}

/* For another program's sake: the sound card goes too, whatever the game prefers. */
static void leave_everything(console_thread *console) {
    sound_set_away(console->config.sound, true);
    tenure_leave(console);
    sound_wait_until_away(console->config.sound);
}

static void suspend(console_thread *console) {
    leave_everything(console);
    kif_error error;
    if (!console->session->ops->suspend(console->session, &error))
        console_fail(console, &error);
}

static void handle_session(console_thread *console) {
    kif_session *session = console->session;
    while (!atomic_load(&console->must_stop)) {
        switch (session->ops->next_event(session)) {
        case KIF_SESSION_IDLE:
            return;
        case KIF_SESSION_ACQUIRE:
            tenure_enter(console);
            break;
        case KIF_SESSION_RELEASE:
            tenure_leave(console);
            session->ops->acknowledge_release(session);
            break;
        case KIF_SESSION_SUSPEND:
            suspend(console);
            break;
        case KIF_SESSION_QUIT:
            atomic_store(&console->must_stop, true);
            break;
        }
    }
}

static void handle_input(console_thread *console) {
    input_news news = input_dispatch(console->config.input);
    if (news.has_events)
        kif_eventfd_signal(console->config.controller_wake_fd);
    if (news.quit)
        atomic_store(&console->must_stop, true);
    if (news.switch_to_vt && console->config.allows_vt_switch)
        console->session->ops->switch_to(console->session, news.switch_to_vt);
}

static bool set_power(screen_link *link, bool on, kif_error *error) {
    if (link->is_connected && !link->display->ops->set_power(link->display, on, error))
        return false;
    link->is_powered_off = !on;
    return true;
}

static bool set_lent(console_thread *console, bool lent, kif_error *error) {
    kif_session *session = console->session;
    if (lent == console->is_lent)
        return true;
    if (lent) {
        leave_everything(console);
        session->ops->lend(session);
    } else if (!session->ops->take(session, error)) {
        return false;
    }
    console->is_lent = lent;
    return true;
}

static bool grant(console_thread *console, console_request *request) {
    kif_display *display = console->link.display;
    switch (request->kind) {
    case CONSOLE_POWER_OFF:
    case CONSOLE_POWER_ON:
        return set_power(&console->link, request->kind == CONSOLE_POWER_ON, &request->error);
    case CONSOLE_SET_BACKLIGHT:
        return display->ops->set_backlight(display, request->level, &request->error);
    default:
        return set_lent(console, request->kind == CONSOLE_LEND, &request->error);
    }
}

static void handle_request(console_thread *console) {
    console_request *request = atomic_load(&console->request);
    if (!request)
        return;
    request->granted = grant(console, request);
    atomic_store(&console->request, NULL);
    kif_eventfd_signal(console->config.controller_wake_fd);
}

static void handle_events(console_thread *console) {
    enum { SESSION, DISPLAY, INPUT, WAKE_UP, SOURCES };
    const int fds[SOURCES] = {console->session->fd, console->link.display->fd,
                              input_fd(console->config.input), console->config.wake_fd};
    int64_t ping_at = console->dog.due_at;
    unsigned ready =
        kif_wait_readable(fds, SOURCES, ping_at < console->retry_at ? ping_at : console->retry_at);
    watchdog_feed_if_due(&console->dog, console->is_lent);

    /* The session comes first: after a stop, the console may no longer be ours. */
    if (ready & 1u << SESSION)
        handle_session(console);
    if ((ready & 1u << DISPLAY) && screen_dispatch(&console->link))
        tenure_reconnect(console, 0);
    if (ready & 1u << INPUT)
        handle_input(console);
    if ((ready & 1u << WAKE_UP) && kif_eventfd_clear(console->config.wake_fd))
        handle_request(console);

    if (atomic_load(&console->must_stop))
        return;
    if (console->retry_at != KIF_NEVER && console->retry_at <= kif_now())
        tenure_try_to_connect(console);
    tenure_show_next(console);
}

/* The card is found before any terminal is touched, so most failures leave nothing to undo. */
static bool open_devices(console_thread *console, kif_error *error) {
    console_config *config = &console->config;
    const console_back_end *back_end = &config->back_end;
    console->session = back_end->open_session(&config->session, error);
    if (!console->session)
        return false;
    config->display.session = console->session;
    console->link.display =
        back_end->module ? back_end->module->open_display(back_end->window, &config->display, error)
                         : back_end->open_display(&config->display, error);
    return console->link.display && console->session->ops->take(console->session, error);
}

static void close_devices(console_thread *console) {
    input_disconnect(console->config.input);
    if (console->link.display)
        console->link.display->ops->close(console->link.display);
    if (console->session)
        console->session->ops->close(console->session);
}

void *console_run(void *argument) {
    console_thread *console = argument;
    kif_error error;
    if (open_devices(console, &error)) {
        console->dog = watchdog_open(console->config.signs);
        while (!atomic_load(&console->must_stop))
            handle_events(console);
        watchdog_close(&console->dog);
    } else {
        console_fail(console, &error);
    }

    pipeline_quit(console->config.pipe);
    sound_set_away(console->config.sound, true);
    screen_disconnect(&console->link);
    close_devices(console);
    atomic_store(&console->has_ended, true);
    kif_eventfd_signal(console->config.controller_wake_fd);
    return NULL;
}
