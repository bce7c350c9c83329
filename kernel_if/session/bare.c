/* The sessions that have no terminal: on a kernel without VTs, and headless. */
#include "kernel_if/base/thread.h"
#include "kernel_if/session/common.h"

typedef struct bare_session {
    kif_common_session common;
    unsigned notices;
    atomic_bool sent_away, release_asked, lost; /* injected, from any thread */
} bare_session;

static bool take(kif_session *session, sc_error *error) {
    (void)error;
    bare_session *self = (bare_session *)session;
    kif_common_mark_taken(&self->common, self->notices);
    return true;
}

static void lend(kif_session *session) {
    kif_common_mark_lent((kif_common_session *)session);
}

static kif_session_facts look(kif_common_session *common, bool is_in_front) {
    (void)is_in_front;
    bare_session *self = (bare_session *)common;
    kif_session_facts facts = {.lost = atomic_exchange(&self->lost, false)};
    facts.release_asked = atomic_exchange(&self->release_asked, false);
    facts.in_front = !self->sent_away;
    return facts;
}

static kif_session_event next_event(kif_session *session, bool is_in_front) {
    return kif_common_next_event((kif_common_session *)session, is_in_front, look);
}

static bool suspend(kif_session *session, bool to_front, sc_error *error) {
    (void)to_front;
    lend(session);
    kif_common_stop_if_asked((kif_common_session *)session);
    return take(session, error);
}

static void switch_to(kif_session *session, int vt) {
    (void)session;
    (void)vt;
}

static int terminal(kif_session *session) {
    (void)session;
    return -1;
}

static void close_session(kif_session *session) {
    kif_common_close((kif_common_session *)session);
}

static kif_session *open_session(const kif_log *log, unsigned notices, sc_error *error) {
    static const kif_session_ops ops = {
        .take = take,
        .lend = lend,
        .next_event = next_event,
        .acknowledge_release = kif_common_acknowledge_release,
        .suspend = suspend,
        .switch_to = switch_to,
        .open_device = kif_common_open_device,
        .close_device = kif_common_close_device,
        .terminal = terminal,
        .set_terminal_keys = kif_common_refuse_terminal_keys,
        .guard_backlight = kif_common_guard_backlight,
        .close = close_session,
    };
    bare_session *self = kif_common_open(sizeof *self, &ops, log, error);
    if (self)
        self->notices = notices;
    return (kif_session *)self;
}

kif_session *kif_bare_session_open(const kif_session_config *config, sc_error *error) {
    return open_session(config->log, KIF_NOTICE_SUSPEND, error);
}

kif_session *kif_headless_session_open(const kif_session_config *config, sc_error *error) {
    return open_session(config->log, 0, error);
}

void kif_headless_session_inject(kif_session *session, kif_session_event event) {
    bare_session *self = (bare_session *)session;
    switch (event) {
    case KIF_SESSION_RELEASE:
        self->sent_away = true;
        self->release_asked = true;
        break;
    case KIF_SESSION_ACQUIRE:
        self->sent_away = false;
        break;
    case KIF_SESSION_SUSPEND:
        self->lost = true;
        break;
    case KIF_SESSION_QUIT:
        self->common.listener.pending |= KIF_NOTICE_QUIT;
        break;
    case KIF_SESSION_IDLE:
        break;
    }
    kif_eventfd_signal(self->common.listener.wake_fd);
}
