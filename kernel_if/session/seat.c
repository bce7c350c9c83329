/* The session that a seat manager grants, through libseat. seatd or logind owns the VT's modes and
 * DRM master, and opens the devices for us. */
#include "kernel_if/session/common.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_SEAT

#include <errno.h>
#include <fcntl.h>
#include <libseat.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/session/claim.h"
#include "kernel_if/session/managers.h"

// clang-format off
#define LIBSEAT_CALLS(X) \
    X(libseat_close_device) X(libseat_close_seat) X(libseat_disable_seat) X(libseat_dispatch) \
    X(libseat_get_fd) X(libseat_open_device) X(libseat_open_seat) X(libseat_seat_name) \
    X(libseat_switch_session)
// clang-format on
KIF_LIBRARY(libseat, "libseat.so.1", "libseat1", LIBSEAT_CALLS);

#define GRANT_TIME (3 * KIF_SECOND)

enum { MAX_DEVICES = 128 }; /* seatd's own limit */

typedef struct granted_device {
    int fd, id;
} granted_device;

typedef struct seat_session {
    kif_common_session common;
    struct libseat *seat; /* NULL while lent */
    bool enabled, disable_asked;
    int own_terminal; /* for its keymap, or -1 */
    int device_count;
    granted_device devices[MAX_DEVICES];
} seat_session;

/* libseat calls these from within any of its functions. */
static void on_enable(struct libseat *seat, void *user) {
    (void)seat;
    seat_session *self = user;
    self->enabled = true;
    kif_eventfd_signal(self->common.listener.wake_fd);
}

static void on_disable(struct libseat *seat, void *user) {
    (void)seat;
    seat_session *self = user;
    self->enabled = false;
    self->disable_asked = true;
    kif_eventfd_signal(self->common.listener.wake_fd);
}

static bool connect_seat(seat_session *self, sc_error *error) {
    static const struct libseat_seat_listener listener = {on_enable, on_disable};
    if (self->seat)
        return true;
    /* With no manager, libseat would fork one of its own, which may grant nothing for ever. */
    bool has_manager =
        kif_seatd_is_at_hand() || kif_logind_is_at_hand() || getenv("LIBSEAT_BACKEND");
    kif_forks_hold();
    if (has_manager)
        self->seat = libseat.libseat_open_seat(&listener, self);
    if (self->seat)
        kif_device_mark(libseat.libseat_get_fd(self->seat));
    kif_forks_allow();
    if (!self->seat)
        return sc_fail_as(error, has_manager ? SC_ERROR_NO_PERMISSION : SC_ERROR_MISSING,
                          "no seat manager grants the console; log in on a text console, or "
                          "run seatd and join the group of /run/seatd.sock");
    return kif_common_watch(&self->common, libseat.libseat_get_fd(self->seat), error);
}

/* Leaving the seat is the only way to have the manager restore the console. */
static void lend(kif_session *session) {
    seat_session *self = (seat_session *)session;
    kif_common_dismiss_guardian(&self->common, true);
    if (self->seat) {
        kif_common_unwatch(&self->common, libseat.libseat_get_fd(self->seat));
        kif_forks_hold();
        kif_device_unmark(libseat.libseat_get_fd(self->seat));
        libseat.libseat_close_seat(self->seat);
        kif_forks_allow();
        session->epoch++;
    }
    self->seat = NULL;
    self->device_count = 0;
    self->enabled = self->disable_asked = false;
    kif_common_mark_lent(&self->common);
}

static bool start_guardian(seat_session *self, sc_error *error) {
    self->common.guardian.orders.through_seat = true;
    self->common.guardian.orders.console = libseat.libseat_get_fd(self->seat);
    return kif_common_start_guardian(&self->common, error);
}

static bool take(kif_session *session, sc_error *error) {
    seat_session *self = (seat_session *)session;
    if (self->common.is_taken)
        return true;
    if (!connect_seat(self, error) || !start_guardian(self, error)) {
        lend(session);
        return false;
    }
    kif_common_mark_taken(&self->common, KIF_NOTICE_SUSPEND | KIF_NOTICE_CRASH);
    return true;
}

static void confirm_disable(seat_session *self) {
    if (self->disable_asked) {
        self->disable_asked = false;
        libseat.libseat_disable_seat(self->seat);
    }
}

/* False if the manager is gone. libseat takes the end of seatd's socket for silence. */
static bool dispatch(seat_session *self) {
    int dispatched;
    while ((dispatched = libseat.libseat_dispatch(self->seat, 0)) > 0)
        continue;
    struct pollfd connection = {.fd = libseat.libseat_get_fd(self->seat), .events = POLLRDHUP};
    return dispatched == 0 && poll(&connection, 1, 0) <= 0;
}

static bool is_guarded(kif_common_session *common) {
    return !kif_guardian_has_left(&common->guardian) ||
           (!common->guardian.restored && kif_common_replace_guardian(common, IGNORE_ERROR));
}

static kif_session_facts look(kif_common_session *common, bool is_in_front) {
    seat_session *self = (seat_session *)common;
    if (!dispatch(self) || !is_guarded(common))
        return (kif_session_facts){.lost = true};
    if (!is_in_front)
        confirm_disable(self);
    return (kif_session_facts){.release_asked = self->disable_asked, .in_front = self->enabled};
}

static kif_session_event next_event(kif_session *session, bool is_in_front) {
    return kif_common_next_event((kif_common_session *)session, is_in_front, look);
}

static void acknowledge_release(kif_session *session) {
    confirm_disable((seat_session *)session);
    kif_common_acknowledge_release(session);
}

static bool suspend(kif_session *session, bool to_front, sc_error *error) {
    (void)to_front;
    lend(session);
    kif_common_stop_if_asked((kif_common_session *)session);
    return take(session, error);
}

static void switch_to(kif_session *session, int vt) {
    seat_session *self = (seat_session *)session;
    if (self->seat && libseat.libseat_switch_session(self->seat, vt) != 0)
        kif_say(self->common.log, "the seat manager does not switch to tty%d: %s", vt,
                strerror(errno));
}

static int open_device(kif_session *session, const char *path, int flags) {
    (void)flags; /* the manager always opens for reading and writing */
    seat_session *self = (seat_session *)session;
    if (!self->seat || self->device_count == MAX_DEVICES) {
        errno = self->seat ? EMFILE : EACCES;
        return -1;
    }
    granted_device device;
    kif_forks_hold();
    device.id = libseat.libseat_open_device(self->seat, path, &device.fd);
    if (device.id >= 0)
        kif_device_mark(device.fd);
    kif_forks_allow();
    if (device.id < 0)
        return -1;
    fcntl(device.fd, F_SETFD, FD_CLOEXEC);
    fcntl(device.fd, F_SETFL, fcntl(device.fd, F_GETFL) | O_NONBLOCK);
    self->devices[self->device_count++] = device;
    return device.fd;
}

static void close_device(kif_session *session, int fd) {
    seat_session *self = (seat_session *)session;
    for (int i = 0; i < self->device_count; i++) {
        if (self->devices[i].fd == fd) {
            libseat.libseat_close_device(self->seat, self->devices[i].id);
            self->devices[i] = self->devices[--self->device_count];
            break;
        }
    }
    kif_device_close(fd);
}

static int terminal(kif_session *session) {
    seat_session *self = (seat_session *)session;
    return self->enabled ? self->own_terminal : -1;
}

static void close_session(kif_session *session) {
    seat_session *self = (seat_session *)session;
    lend(session);
    kif_device_close(self->own_terminal);
    kif_common_close(&self->common);
}

/* The card is probed before `take`, and only an enabled seat opens it. */
static bool wait_for_grant(seat_session *self, sc_error *error) {
    int64_t deadline = kif_now() + GRANT_TIME;
    int connection = libseat.libseat_get_fd(self->seat);
    while (dispatch(self) && !self->enabled && kif_now() < deadline)
        kif_wait_readable(&connection, 1, deadline);
    return self->enabled || sc_fail(error, "the seat manager keeps the console for another "
                                           "session; start it on the console that is in front");
}

kif_session *kif_seat_session_open(const kif_session_config *config, sc_error *error) {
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
        .set_terminal_keys = kif_common_refuse_terminal_keys,
        .guard_backlight = kif_common_guard_backlight,
        .close = close_session,
    };
    if (!kif_library_open(&libseat_library, "a seat manager", error))
        return NULL;
    seat_session *self = kif_common_open(sizeof *self, &ops, config->log, error);
    if (!self)
        return NULL;
    self->common.base.grants_master = true;
    kif_forks_hold();
    self->own_terminal = kif_device_mark(kif_open_own_terminal());
    kif_forks_allow();
    if (!connect_seat(self, error) || !wait_for_grant(self, error)) {
        close_session(&self->common.base);
        return NULL;
    }
    kif_trace(config->log, "console: %s, from a seat manager",
              libseat.libseat_seat_name(self->seat));
    return &self->common.base;
}

#else

kif_session *kif_seat_session_open(const kif_session_config *config, sc_error *error) {
    (void)config;
    kif_fail_left_out("a seat manager", "libseat-dev", error);
    return NULL;
}

#endif
