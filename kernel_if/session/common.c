/* The part of a session that is the same for a VT, a seat and neither. */
#include "kernel_if/session/common.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"

static bool fail_to_poll(sc_error *error) {
    return sc_fail(error, "cannot wait for the console: %s; raise the limit with `ulimit -n`",
                   strerror(errno));
}

void *kif_common_open(size_t size, const kif_session_ops *ops, const kif_log *log,
                      sc_error *error) {
    kif_common_session *common = calloc(1, size);
    if (!common) {
        fail_no_memory(error);
        return NULL;
    }
    if (!kif_listener_open(&common->listener, error)) {
        free(common);
        return NULL;
    }
    common->log = log;
    common->guardian.channel = common->guardian.orders.backlight = -1;
    common->base = (kif_session){.ops = ops, .fd = epoll_create1(EPOLL_CLOEXEC)};
    if (common->base.fd < 0 ? fail_to_poll(error)
                            : kif_common_watch(common, common->listener.wake_fd, error))
        return common;
    kif_common_close(common);
    return NULL;
}

void kif_common_close(kif_common_session *common) {
    kif_common_guard_backlight(&common->base, -1, 0);
    kif_close(common->base.fd);
    kif_listener_close(&common->listener);
    free(common);
}

bool kif_common_watch(kif_common_session *common, int fd, sc_error *error) {
    /* On edges, because a peer that has hung up stays readable while we drain. */
    struct epoll_event interest = {.events = EPOLLIN | EPOLLET};
    return epoll_ctl(common->base.fd, EPOLL_CTL_ADD, fd, &interest) == 0 || fail_to_poll(error);
}

void kif_common_unwatch(kif_common_session *common, int fd) {
    epoll_ctl(common->base.fd, EPOLL_CTL_DEL, fd, NULL);
}

bool kif_common_start_guardian(kif_common_session *common, sc_error *error) {
    if (!kif_guardian_start(&common->guardian, error))
        return false;
    common->listener.guardian_socket = common->guardian.channel;
    return kif_common_watch(common, common->guardian.channel, error);
}

void kif_common_dismiss_guardian(kif_common_session *common, bool console_is_restored) {
    common->listener.guardian_socket = -1;
    kif_common_unwatch(common, common->guardian.channel);
    kif_guardian_dismiss(&common->guardian, console_is_restored);
}

bool kif_common_replace_guardian(kif_common_session *common, sc_error *error) {
    enum { TRIES = 3 }; /* whoever killed it may hit its successor too */
    for (int i = 0; i < TRIES; i++) {
        kif_common_dismiss_guardian(common, true);
        if (kif_common_start_guardian(common, error))
            return true;
    }
    return false;
}

void kif_common_mark_taken(kif_common_session *common, unsigned notices) {
    kif_listener_want(&common->listener, notices);
    common->is_taken = true;
    kif_eventfd_signal(common->listener.wake_fd);
}

void kif_common_mark_lent(kif_common_session *common) {
    kif_listener_want(&common->listener, 0);
    common->is_taken = false;
}

static void clear_wake_ups(kif_common_session *common) {
    enum { SOURCES = 3 }; /* the eventfd, the guardian and a terminal or a seat manager */
    struct epoll_event ready[SOURCES];
    epoll_wait(common->base.fd, ready, SOURCES, 0);
    kif_eventfd_clear(common->listener.wake_fd);
}

kif_session_event kif_common_next_event(kif_common_session *common, bool is_in_front,
                                        kif_session_facts (*look)(kif_common_session *,
                                                                  bool is_in_front)) {
    clear_wake_ups(common);
    if (kif_listener_heard(&common->listener, KIF_NOTICE_QUIT))
        return KIF_SESSION_QUIT;
    if (!common->is_taken)
        return KIF_SESSION_IDLE;

    kif_session_facts facts = look(common, is_in_front);
    common->stop_asked = kif_listener_heard(&common->listener, KIF_NOTICE_SUSPEND);
    if (common->stop_asked || facts.lost)
        return KIF_SESSION_SUSPEND;
    if (is_in_front)
        return facts.release_asked ? KIF_SESSION_RELEASE : KIF_SESSION_IDLE;
    return facts.in_front ? KIF_SESSION_ACQUIRE : KIF_SESSION_IDLE;
}

/* Wakes the caller again, for what has come meanwhile. */
void kif_common_acknowledge_release(kif_session *session) {
    kif_eventfd_signal(((kif_common_session *)session)->listener.wake_fd);
}

void kif_common_stop_if_asked(kif_common_session *common) {
    if (common->stop_asked)
        raise(SIGSTOP); /* the kernel would discard a SIGTSTP to a service */
}

void kif_common_guard_backlight(kif_session *session, int fd, long level) {
    kif_guardian *guardian = &((kif_common_session *)session)->guardian;
    kif_device_close(guardian->orders.backlight);
    guardian->orders.backlight = fd < 0 ? -1 : kif_device_copy(fd);
    guardian->orders.backlight_level = level;
    kif_guardian_update(guardian);
}

int kif_common_open_device(kif_session *session, const char *path, int flags) {
    int fd = kif_device_open(path, flags | O_NONBLOCK | O_NOCTTY);
    if (fd >= 0)
        kif_guardian_add_device(&((kif_common_session *)session)->guardian, fd);
    return fd;
}

void kif_common_close_device(kif_session *session, int fd) {
    kif_guardian_remove_device(&((kif_common_session *)session)->guardian, fd);
    kif_device_close(fd);
}

bool kif_common_refuse_terminal_keys(kif_session *session, bool on) {
    (void)session;
    return !on;
}
