/* The session on a VT of our own, whose switches wait for us. */
#include <errno.h>
#include <linux/vt.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/session/claim.h"
#include "kernel_if/session/common.h"

#define SWITCH_TIME (3 * KIF_SECOND)

enum {
    NOTICES = KIF_NOTICE_SUSPEND | KIF_NOTICE_CONTINUE | KIF_NOTICE_RELEASE | KIF_NOTICE_ACQUIRE |
              KIF_NOTICE_CRASH
};

typedef struct vt_session {
    kif_common_session common;
    int wanted_vt;
    int fd;                    /* from the first `take` on */
    kif_terminal_state *found; /* within the guardian's orders */
    bool needs_terminal_keys;  /* it has been asked for them, and so will be again */
} vt_session;

/* Signals for the process go to the VT's owner if it takes them, and then cut no sleep of the
 * game's short. SIGTTOU must not stop a background job that sets the line up. */
static void set_signal_mask(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, KIF_SIGNAL_RELEASE);
    sigaddset(&signals, KIF_SIGNAL_ACQUIRE);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static bool fail_on_terminal(const vt_session *self, sc_error *error) {
    if (errno == ETIMEDOUT)
        return sc_fail(error,
                       "cannot switch to tty%d, because the program on tty%d does not let go; "
                       "end it, or run `scanout-reset`",
                       self->found->vt, kif_terminal_in_front(self->fd));
    return fail_errno(error, errno,
                      "cannot take tty%d: %s; log in on a text console and start it there",
                      self->found->vt, strerror(errno));
}

static bool claim(vt_session *self, sc_error *error) {
    if (self->fd >= 0)
        return true;
    int fd = kif_claim_terminal(self->wanted_vt, error);
    if (fd < 0)
        return false;
    int vt = kif_terminal_number(fd), in_front = kif_terminal_in_front(fd);
    *self->found = (kif_terminal_state){.vt = vt, .home_vt = in_front == vt ? 0 : in_front};
    if (!vt || !in_front) {
        fail_on_terminal(self, error);
        close(fd);
        return false;
    }
    kif_trace(self->common.log, "console: tty%d, with tty%d in front", vt, in_front);
    self->fd = self->common.guardian.orders.console = fd;
    return true;
}

static void give_back(vt_session *self) {
    kif_guardian *guardian = &self->common.guardian;
    bool restored = kif_guardian_has_left(guardian) && guardian->restored;
    if (!restored) { /* otherwise the console may be another program's by now */
        restored = kif_terminal_restore_keyboard(self->fd, self->found);
        restored = kif_terminal_restore_screen(self->fd, self->found) && restored;
    }
    kif_common_dismiss_guardian(&self->common, restored);
    self->found->line_changed = false;
    kif_unlock_terminal(self->fd);
    kif_common_mark_lent(&self->common);
}

/* The guardian stands ready before the first mode changes. */
static bool prepare(vt_session *self, sc_error *error) {
    if (!claim(self, error) || !kif_lock_terminal(self->fd, error))
        return false;
    if ((kif_terminal_save(self->fd, self->found) || fail_on_terminal(self, error)) &&
        kif_common_start_guardian(&self->common, error))
        return true;
    kif_common_dismiss_guardian(&self->common, true);
    kif_unlock_terminal(self->fd);
    return false;
}

static bool take_terminal(vt_session *self, bool bring_to_front, sc_error *error) {
    if (self->common.is_taken)
        return true;
    if (!prepare(self, error))
        return false;
    kif_common_mark_taken(&self->common, NOTICES);
    set_signal_mask();
    if (kif_terminal_seize(self->fd, KIF_SIGNAL_RELEASE, KIF_SIGNAL_ACQUIRE) &&
        (!bring_to_front ||
         kif_terminal_activate(self->fd, self->found->vt, kif_now() + SWITCH_TIME)))
        return true;
    fail_on_terminal(self, error);
    give_back(self);
    return false;
}

static bool take(kif_session *session, sc_error *error) {
    return take_terminal((vt_session *)session, true, error);
}

static void lend(kif_session *session) {
    vt_session *self = (vt_session *)session;
    if (self->common.is_taken)
        give_back(self);
}

static void grant_switch(const vt_session *self) {
    ioctl(self->fd, VT_RELDISP, 1L);
}

/* Signals merge, so whether we are in front is asked of the kernel. VT_ACKACQ is left out: it
 * would grant a release that is already pending. */
static kif_session_facts look(kif_common_session *common, bool is_in_front) {
    vt_session *self = (vt_session *)common;
    kif_session_facts facts = {.release_asked =
                                   kif_listener_heard(&common->listener, KIF_NOTICE_RELEASE)};
    if (facts.release_asked && !is_in_front)
        grant_switch(self); /* here and gone again before we noticed */
    facts.in_front = kif_terminal_in_front(self->fd) == self->found->vt;

    /* After even the shortest stop, the shell has had the terminal and may still be reading it. */
    bool continued = kif_listener_heard(&common->listener, KIF_NOTICE_CONTINUE);
    facts.lost =
        kif_guardian_has_left(&common->guardian) || (continued && self->found->line_changed);
    return facts;
}

static kif_session_event next_event(kif_session *session, bool is_in_front) {
    return kif_common_next_event((kif_common_session *)session, is_in_front, look);
}

static void acknowledge_release(kif_session *session) {
    grant_switch((vt_session *)session);
    kif_common_acknowledge_release(session);
}

static bool is_background_job(const vt_session *self) {
    pid_t foreground = tcgetpgrp(self->fd);
    return foreground > 0 && foreground != getpgrp();
}

static bool suspend(kif_session *session, bool to_front, sc_error *error) {
    vt_session *self = (vt_session *)session;
    lend(session);
    kif_common_stop_if_asked(&self->common);
    while (self->needs_terminal_keys && is_background_job(self)) {
        kif_say(self->common.log, "the shell has the keyboard; continue with `fg`");
        raise(SIGSTOP);
    }
    return take_terminal(self, to_front, error);
}

static void switch_to(kif_session *session, int vt) {
    ioctl(((vt_session *)session)->fd, VT_ACTIVATE, (long)vt);
}

static int terminal(kif_session *session) {
    vt_session *self = (vt_session *)session;
    return self->common.is_taken ? self->fd : -1;
}

static bool mute_keys(vt_session *self) {
    kif_guardian *guardian = &self->common.guardian;
    if (!self->found->line_changed || (kif_guardian_has_left(guardian) && guardian->restored))
        return true;
    if (!kif_terminal_pass_keys(self->fd, self->found, false))
        return false;
    self->found->line_changed = false;
    kif_guardian_update(guardian);
    return true;
}

static bool pass_keys(vt_session *self) {
    if (self->found->line_changed)
        return true;
    /* A background job's key codes would go to the shell. */
    if (is_background_job(self) || tcgetattr(self->fd, &self->found->line) != 0)
        return false;
    self->needs_terminal_keys = self->found->line_changed = true;
    if (kif_guardian_update(&self->common.guardian) &&
        kif_terminal_pass_keys(self->fd, self->found, true))
        return true;
    mute_keys(self);
    return false;
}

static bool set_terminal_keys(kif_session *session, bool on) {
    vt_session *self = (vt_session *)session;
    if (!self->common.is_taken)
        return !on;
    return on ? pass_keys(self) : mute_keys(self);
}

static void close_session(kif_session *session) {
    vt_session *self = (vt_session *)session;
    lend(session);
    kif_close(self->fd);
    kif_common_close(&self->common);
}

kif_session *kif_vt_session_open(const kif_session_config *config, sc_error *error) {
    static const kif_session_ops ops = {
        .take = take,
        .lend = lend,
        .next_event = next_event,
        .acknowledge_release = acknowledge_release,
        .suspend = suspend,
        .switch_to = switch_to,
        .open_device = kif_common_open_device,
        .close_device = kif_common_close_device,
        .terminal = terminal,
        .set_terminal_keys = set_terminal_keys,
        .guard_backlight = kif_common_guard_backlight,
        .close = close_session,
    };
    vt_session *self = kif_common_open(sizeof *self, &ops, config->log, error);
    if (!self)
        return NULL;
    self->wanted_vt = config->vt;
    self->fd = -1;
    self->found = &self->common.guardian.orders.terminal;
    return &self->common.base;
}
