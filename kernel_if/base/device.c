#include "kernel_if/base/device.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

#define FORK_PATIENCE KIF_SECOND

enum { WORD_BITS = 32, MAX_DESCRIPTORS = 1 << 16 };

/* Global, because fork's handlers take no argument. No lock: fork may come from a handler. */
static atomic_uint marks[MAX_DESCRIPTORS / WORD_BITS];
static atomic_int highest_mark, holders, forkers;
static _Thread_local int hold_depth;

static void nap(void) {
    kif_sleep_until(kif_now() + KIF_MILLISECOND);
}

static void before_fork(void) {
    int64_t deadline = kif_now() + FORK_PATIENCE;
    for (forkers++; holders > (hold_depth > 0) && kif_now() < deadline; forkers++) {
        forkers--;
        nap();
    }
}

static void after_fork_in_parent(void) {
    forkers--;
}

static bool take_mark(int fd) {
    unsigned bit = 1u << fd % WORD_BITS;
    return atomic_fetch_and(&marks[fd / WORD_BITS], ~bit) & bit;
}

/* The numbers stay taken, so that the child's copy of the engine cannot reach a new file. */
static void after_fork_in_child(void) {
    int saved_errno = errno;
    forkers = 0;
    holders = hold_depth > 0;
    for (int fd = 0; fd <= highest_mark; fd++) {
        if (!take_mark(fd))
            continue;
        int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
        if (nothing < 0 || dup3(nothing, fd, O_CLOEXEC) < 0)
            close(fd);
        if (nothing >= 0)
            close(nothing);
    }
    errno = saved_errno;
}

static void install_handlers(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

void kif_forks_hold(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    if (hold_depth++ > 0)
        return;
    for (holders++; forkers > 0; holders++) {
        holders--;
        nap();
    }
}

void kif_forks_allow(void) {
    if (--hold_depth == 0)
        holders--;
}

int kif_device_mark(int fd) {
    if (fd < 0 || fd >= MAX_DESCRIPTORS)
        return fd;
    int highest = highest_mark;
    while (highest < fd && !atomic_compare_exchange_weak(&highest_mark, &highest, fd)) {
    }
    marks[fd / WORD_BITS] |= 1u << fd % WORD_BITS;
    return fd;
}

void kif_device_unmark(int fd) {
    if (fd >= 0 && fd < MAX_DESCRIPTORS)
        take_mark(fd);
}

int kif_device_open(const char *path, int flags) {
    kif_forks_hold();
    int fd = kif_device_mark(open(path, flags | O_CLOEXEC));
    kif_forks_allow();
    return fd;
}

int kif_device_copy(int fd) {
    kif_forks_hold();
    int copy = kif_device_mark(fcntl(fd, F_DUPFD_CLOEXEC, 0));
    kif_forks_allow();
    return copy;
}

void kif_device_close(int fd) {
    if (fd < 0)
        return;
    kif_forks_hold();
    kif_device_unmark(fd);
    close(fd);
    kif_forks_allow();
}
