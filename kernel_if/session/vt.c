/* The session on a VT of our own, whose switches wait for us. */
#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/session/claim.h"
#include "kernel_if/session/common.h"

#define SWITCH_TIME (3 * KIF_SECOND)
#define REOPEN_INTERVAL (20 * KIF_MILLISECOND)

enum { REOPEN_TRIES = 5 }; /* getty and login hang up several times in a row */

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
    bool must_reopen;          /* once the reader of its keys has let go of the descriptor */
    sc_error failure;          /* why the console must be given back for good, or empty */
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

static bool is_hung_up(const vt_session *self) {
    return !kif_terminal_in_front(self->fd);
}

/* The descriptor keeps its number, which the keymap and the guardian's orders hold. */
static bool renew_descriptor(vt_session *self, sc_error *error) {
    kif_forks_hold();
    int fd = kif_reclaim_terminal(self->found->vt);
    int cause = fd < 0 ? errno : 0;
    if (fd >= 0) {
        kif_unlock_terminal(self->fd);
        cause = dup3(fd, self->fd, O_CLOEXEC) < 0 ? errno : 0;
        close(fd);
    }
    kif_forks_allow();
    return !cause || fail_errno(error, cause,
                                "tty%d was hung up and cannot be taken again: %s; stop the getty "
                                "or the login on it, or choose another with --vt N",
                                self->found->vt, strerror(cause));
}

static bool claim(vt_session *self, sc_error *error) {
    if (self->fd >= 0)
        return !is_hung_up(self) || renew_descriptor(self, error);
    kif_forks_hold();
    int fd = kif_device_mark(kif_claim_terminal(self->wanted_vt, error));
    kif_forks_allow();
    if (fd < 0)
        return false;
    int vt = kif_terminal_number(fd), in_front = kif_terminal_in_front(fd);
    *self->found = (kif_terminal_state){.vt = vt, .home_vt = in_front == vt ? 0 : in_front};
    if (!vt || !in_front) {
        fail_on_terminal(self, error);
        kif_device_close(fd);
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
    if (!restored && !guardian->restored)
        kif_say(self->common.log, "cannot restore tty%d; run `sudo scanout-reset --vt %d`",
                self->found->vt, self->found->vt);
    self->found->line_changed = self->must_reopen = false;
    kif_common_unwatch(&self->common, self->fd);
    kif_unlock_terminal(self->fd);
    kif_common_mark_lent(&self->common);
}

/* The guardian stands ready before the first mode changes. */
static bool prepare(vt_session *self, sc_error *error) {
    if (!claim(self, error) || !kif_lock_terminal(self->fd, error))
        return false;
    if ((kif_terminal_save(self->fd, self->found) || fail_on_terminal(self, error)) &&
        kif_common_start_guardian(&self->common, error) &&
        kif_common_watch(&self->common, self->fd, error)) /* for a hang-up */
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

/* ---- Mending what others do to the terminal. What cannot be mended is noted in `failure`, and
 * comes to the caller as a SUSPEND that fails. ---- */

static bool has_failed(const vt_session *self) {
    return self->failure.message[0];
}

/* Whoever hangs a terminal up may reset it too. A mode that is right is left alone: setting it
 * would lose a switch that is waiting, or keys. */
static bool reassert_modes(const vt_session *self) {
    struct vt_mode switching;
    int keyboard, wanted = self->found->line_changed ? K_MEDIUMRAW : K_OFF;
    if (ioctl(self->fd, VT_GETMODE, &switching) != 0 ||
        ((switching.mode != VT_PROCESS || switching.relsig != KIF_SIGNAL_RELEASE) &&
         !kif_terminal_seize(self->fd, KIF_SIGNAL_RELEASE, KIF_SIGNAL_ACQUIRE)))
        return false;
    return ioctl(self->fd, KDGKBMODE, &keyboard) == 0 &&
           (keyboard == wanted || ioctl(self->fd, KDSKBMODE, (long)wanted) == 0) &&
           ioctl(self->fd, KDSETMODE, (long)KD_GRAPHICS) == 0;
}

static bool try_to_reopen(vt_session *self, sc_error *error) {
    kif_common_session *common = &self->common;
    pid_t session_before = getsid(0);
    kif_common_unwatch(common, self->fd);
    if (!renew_descriptor(self, error) || !kif_lock_terminal(self->fd, error) ||
        !kif_common_watch(common, self->fd, error))
        return false;
    self->found->line_changed = false; /* the hang-up has reset the line */
    if (!reassert_modes(self))
        return fail_on_terminal(self, error);
    /* An ordinary user's guardian has a right to the terminal only within its session. */
    if (getsid(0) != session_before)
        return kif_common_replace_guardian(common, error);
    kif_guardian_update(&common->guardian);
    return true;
}

static bool reopen(vt_session *self) {
    self->must_reopen = false;
    sc_error error;
    for (int i = 0; i < REOPEN_TRIES; i++) {
        if (try_to_reopen(self, &error)) {
            kif_trace(self->common.log, "console: tty%d was hung up, and is open again",
                      self->found->vt);
            return true;
        }
        kif_sleep_until(kif_now() + REOPEN_INTERVAL);
    }
    self->failure = error;
    return false;
}

/* True if the descriptor works again already. */
static bool mend_hang_up(vt_session *self) {
    self->must_reopen = self->found->line_changed;
    return !self->must_reopen && !has_failed(self) && reopen(self);
}

/* EINVAL means that no switch was waiting. */
static void ask(vt_session *self, unsigned long request, long value) {
    int cause = ioctl(self->fd, request, value) == 0 ? 0 : errno;
    if (!cause || cause == EINVAL || !self->common.is_taken)
        return;
    kif_eventfd_signal(self->common.listener.wake_fd);
    for (int i = 0; cause == EIO && i < REOPEN_TRIES; i++) {
        if (!mend_hang_up(self))
            return;
        cause = ioctl(self->fd, request, value) == 0 ? 0 : errno;
    }
    if (cause == EPERM)
        fail_forbidden(&self->failure,
                       "the program has lost its right to switch tty%d, as happens when it drops "
                       "root; keep CAP_SYS_TTY_CONFIG, or start it on that console",
                       self->found->vt);
    else if (cause && cause != EINVAL)
        fail_errno(&self->failure, cause, "cannot switch from tty%d: %s; see `dmesg`",
                   self->found->vt, strerror(cause));
}

/* False if the guardian has restored the console while we were stopped. */
static bool keep_guarded(vt_session *self) {
    kif_guardian *guardian = &self->common.guardian;
    if (!kif_guardian_has_left(guardian))
        return true;
    if (guardian->restored)
        return false;
    sc_error error;
    if (kif_common_replace_guardian(&self->common, &error))
        reassert_modes(self); /* it may have died in the middle of its work */
    else
        self->failure = error;
    return true;
}

/* ---- Events ---- */

/* Signals merge, so whether we are in front is asked of the kernel. VT_ACKACQ is left out: it
 * would grant a release that is already pending. */
static kif_session_facts look(kif_common_session *common, bool is_in_front) {
    vt_session *self = (vt_session *)common;
    /* After even the shortest stop, the shell has had the terminal and may still be reading it.
     * A hang-up sends SIGCONT too. */
    bool continued = kif_listener_heard(&common->listener, KIF_NOTICE_CONTINUE);
    if (has_failed(self) || !keep_guarded(self) || (is_hung_up(self) && !mend_hang_up(self)) ||
        (continued && self->found->line_changed))
        return (kif_session_facts){.lost = true};

    bool release_asked = kif_listener_heard(&common->listener, KIF_NOTICE_RELEASE);
    if (release_asked && !is_in_front)
        ask(self, VT_RELDISP, 1); /* here and gone again before we noticed */
    int in_front = kif_terminal_in_front(self->fd);
    bool is_ours = in_front == self->found->vt;
    if (is_ours && !is_in_front)
        ask(self, KDSETMODE, KD_GRAPHICS); /* could we leave again? */
    /* A terminal that another program has reset is switched without our leave. */
    return (kif_session_facts){.lost = has_failed(self) || self->must_reopen,
                               .release_asked = release_asked || (in_front && !is_ours),
                               .in_front = is_ours};
}

static kif_session_event next_event(kif_session *session, bool is_in_front) {
    return kif_common_next_event((kif_common_session *)session, is_in_front, look);
}

static void acknowledge_release(kif_session *session) {
    ask((vt_session *)session, VT_RELDISP, 1);
    kif_common_acknowledge_release(session);
}

static bool is_background_job(const vt_session *self) {
    pid_t foreground = tcgetpgrp(self->fd);
    return foreground > 0 && foreground != getpgrp();
}

static bool suspend(kif_session *session, bool to_front, sc_error *error) {
    vt_session *self = (vt_session *)session;
    if (self->must_reopen && reopen(self)) {
        ask(self, VT_RELDISP, 1); /* a switch may have been waiting */
        if (!has_failed(self) && !self->common.stop_asked && !self->common.guardian.restored)
            return true;
    }
    lend(session);
    if (has_failed(self))
        return fail_because(error, &self->failure);
    kif_common_stop_if_asked(&self->common);
    while (self->needs_terminal_keys && is_background_job(self)) {
        kif_say(self->common.log, "the shell has the keyboard; continue with `fg`");
        raise(SIGSTOP);
    }
    return take_terminal(self, to_front, error);
}

static void switch_to(kif_session *session, int vt) {
    vt_session *self = (vt_session *)session;
    if (self->common.is_taken && !kif_guardian_has_left(&self->common.guardian))
        reassert_modes(self); /* under VT_AUTO the kernel would discard the switch */
    ask(self, VT_ACTIVATE, vt);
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
    kif_device_close(self->fd);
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
