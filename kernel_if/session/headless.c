/* The session that has no terminal. It hears the quit signals, and what a test injects. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"
#include "kernel_if/session/session.h"
#include "kernel_if/session/signals.h"

/* Like a VT's owner, it is told where the user wants to be, and gets there step by step. */
typedef struct headless_session {
    kif_session base;
    kif_listener listener;
    atomic_bool in_front, release_asked, suspend_asked, quit_asked; /* any thread sets these */
    bool taken, active, releasing;
} headless_session;

static headless_session *headless_of(kif_session *session) {
    return (headless_session *)session;
}

static bool take(kif_session *session, kif_error *error) {
    (void)error;
    headless_of(session)->taken = true;
    kif_bell_ring(session->fd);
    return true;
}

static void lend(kif_session *session) {
    headless_session *self = headless_of(session);
    self->taken = self->active = self->releasing = false;
}

static kif_session_event next_event(kif_session *session) {
    headless_session *self = headless_of(session);
    kif_bell_clear(session->fd);
    if (kif_listener_heard(&self->listener, KIF_NOTICE_QUIT) ||
        atomic_exchange(&self->quit_asked, false))
        return KIF_SESSION_QUIT;
    if (!self->taken || self->releasing)
        return KIF_SESSION_IDLE;
    if (atomic_exchange(&self->suspend_asked, false))
        return KIF_SESSION_SUSPEND;
    if (atomic_exchange(&self->release_asked, false) && self->active) {
        self->active = false;
        self->releasing = true;
        return KIF_SESSION_RELEASE;
    }
    if (self->active || !self->in_front)
        return KIF_SESSION_IDLE;
    self->active = true;
    return KIF_SESSION_ACQUIRE;
}

static void acknowledge_release(kif_session *session) {
    headless_of(session)->releasing = false;
    kif_bell_ring(session->fd);
}

static bool suspend(kif_session *session, kif_error *error) {
    lend(session);
    return take(session, error);
}

static void switch_to(kif_session *session, int vt) {
    (void)session;
    (void)vt;
}

static int open_device(kif_session *session, const char *path, int flags) {
    (void)session;
    return open(path, flags | O_CLOEXEC | O_NONBLOCK);
}

static void close_device(kif_session *session, int fd) {
    (void)session;
    close(fd);
}

static int terminal(kif_session *session) {
    (void)session;
    return -1;
}

static bool set_terminal_keys(kif_session *session, bool on) {
    (void)session;
    return !on;
}

static void close_session(kif_session *session) {
    kif_listener_close(&headless_of(session)->listener);
    free(session);
}

kif_session *kif_headless_session_open(const kif_session_config *config, kif_error *error) {
    static const kif_session_ops ops = {
        .take = take,
        .lend = lend,
        .next_event = next_event,
        .acknowledge_release = acknowledge_release,
        .suspend = suspend,
        .switch_to = switch_to,
        .open_device = open_device,
        .close_device = close_device,
        .terminal = terminal,
        .set_terminal_keys = set_terminal_keys,
        .close = close_session,
    };
    (void)config;
    headless_session *self = calloc(1, sizeof *self);
    if (!self) {
        kif_fail(error, "out of memory");
        return NULL;
    }
    if (!kif_listener_open(&self->listener, error)) {
        free(self);
        return NULL;
    }
    self->base = (kif_session){.ops = &ops, .fd = self->listener.bell};
    self->in_front = true;
    return &self->base;
}

void kif_headless_session_inject(kif_session *session, kif_session_event event) {
    headless_session *self = headless_of(session);
    switch (event) {
    case KIF_SESSION_RELEASE:
        self->in_front = false;
        self->release_asked = true;
        break;
    case KIF_SESSION_ACQUIRE:
        self->in_front = true;
        break;
    case KIF_SESSION_SUSPEND:
        self->suspend_asked = true;
        break;
    case KIF_SESSION_QUIT:
        self->quit_asked = true;
        break;
    case KIF_SESSION_IDLE:
        break;
    }
    kif_bell_ring(session->fd);
}
