/* Finds the VT to play on, and says what to do where none can be had. */
#include "kernel_if/session/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <sched.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/terminal/terminal.h"

#define FRONT_TERMINAL "/dev/tty0"
#define CONTROLLING_TERMINAL "/dev/tty"
#define WAYS_TO_A_CONSOLE                                                                   \
    "log in on a text console (Ctrl+Alt+F3) and start it there, or use sudo, or a systemd " \
    "service with TTYPath=, or run seatd"

#define LOCK_TIME (2 * KIF_SECOND)
#define LOCK_CHECK_INTERVAL (20 * KIF_MILLISECOND)

int kif_open_own_terminal(void) {
    int controlling = kif_terminal_open_path(CONTROLLING_TERMINAL);
    int controlling_vt = kif_terminal_number(controlling);
    int vt = controlling_vt ? controlling_vt : kif_terminal_number(STDIN_FILENO);
    int fd = vt ? kif_terminal_open(vt) : -1;
    if (fd < 0 && controlling_vt) /* after su, the node is still the other user's */
        return controlling;
    kif_close(controlling);
    return fd;
}

static int own_vt(void) {
    int fd = kif_open_own_terminal();
    if (fd < 0)
        return 0;
    int vt = kif_terminal_number(fd);
    close(fd);
    return vt;
}

bool kif_has_terminals(void) {
    return access(FRONT_TERMINAL, F_OK) == 0 || own_vt();
}

bool kif_may_claim_terminal(void) {
    return access(FRONT_TERMINAL, R_OK | W_OK) == 0 || own_vt();
}

static int find_free_vt(sc_error *error) {
    int front = kif_terminal_open_path(FRONT_TERMINAL);
    if (front < 0)
        return fail_forbidden(
            error,
            "this is not a text console, and taking a free one needs " FRONT_TERMINAL
            ": %s; " WAYS_TO_A_CONSOLE,
            strerror(errno));
    int vt = 0;
    if (ioctl(front, VT_OPENQRY, &vt) != 0 || vt < 1)
        vt = sc_fail(error, "no console is free; name one with --vt N");
    close(front);
    return vt;
}

/* A display server that is out of sight. If it were in front, the display would be in use. */
static bool is_held_by_another(int fd, int vt) {
    struct vt_mode switching;
    return ioctl(fd, VT_GETMODE, &switching) == 0 && switching.mode == VT_PROCESS &&
           kif_terminal_in_front(fd) != vt;
}

/* Ending a switch that nobody has asked for does nothing, but needs the same right as the rest. */
static bool may_change_modes(int fd) {
    return ioctl(fd, VT_RELDISP, 0L) == 0 || errno != EPERM;
}

/* A group's leader cannot start a session. With its shell gone there may be no other group to step
 * into, so a child that sends no SIGCHLD founds one, which lasts until it is reaped. */
static void step_out_of_own_group(void) {
    setpgid(0, getpgid(getppid()));
    if (getsid(0) == getpid() || getpgrp() != getpid())
        return;
    pid_t founder = (pid_t)syscall(SYS_clone, (long)CLONE_UNTRACED, 0L, 0L, 0L, 0L);
    if (founder == 0)
        _exit(0);
    if (founder < 0)
        return;
    setpgid(founder, founder);
    setpgid(0, founder);
    waitpid(founder, NULL, __WCLONE);
}

static bool become_its_session(int fd) {
    if (getpgrp() == getpid())
        step_out_of_own_group();
    return kif_terminal_adopt(fd);
}

static bool check_claim(int fd, int vt, sc_error *error) {
    if (is_held_by_another(fd, vt))
        return sc_fail(error,
                       "another program has tty%d; choose another with --vt N, or if that "
                       "program is dead run `scanout-reset --vt %d`",
                       vt, vt);
    return may_change_modes(fd) || become_its_session(fd) ||
           fail_forbidden(error, "tty%d belongs to another session; " WAYS_TO_A_CONSOLE, vt);
}

static int open_wanted_terminal(int vt, sc_error *error) {
    int own = own_vt();
    int wanted = vt ? vt : own ? own : find_free_vt(error);
    if (!wanted)
        return -1;
    int fd = wanted == own ? kif_open_own_terminal() : kif_terminal_open(wanted);
    if (fd < 0)
        fail_errno(error, errno, "cannot open /dev/tty%d: %s; " WAYS_TO_A_CONSOLE, wanted,
                   strerror(errno));
    return fd;
}

int kif_claim_terminal(int vt, sc_error *error) {
    int fd = open_wanted_terminal(vt, error);
    if (fd >= 0 && !check_claim(fd, kif_terminal_number(fd), error)) {
        close(fd);
        return -1;
    }
    return fd;
}

/* may_change_modes would refuse a switch that is waiting. Setting the mode that is set does not. */
static bool keeps_right_to(int fd) {
    int mode;
    return ioctl(fd, KDGETMODE, &mode) == 0 && ioctl(fd, KDSETMODE, (long)mode) == 0;
}

int kif_reclaim_terminal(int vt) {
    int fd = kif_terminal_open(vt);
    if (fd < 0 || keeps_right_to(fd) || become_its_session(fd))
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

/* /dev/tty is one file for all consoles, so a lock on it would keep games off the others. */
static bool has_own_node(int fd) {
    struct stat node;
    return fstat(fd, &node) == 0 && major(node.st_rdev) != TTYAUX_MAJOR;
}

bool kif_lock_terminal(int fd, sc_error *error) {
    int64_t deadline = kif_now() + LOCK_TIME;
    while (has_own_node(fd) && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (kif_now() >= deadline)
            return sc_fail(error, "another game is using tty%d; quit it, or choose with --vt N",
                           kif_terminal_number(fd));
        kif_sleep_until(kif_now() + LOCK_CHECK_INTERVAL);
    }
    return true;
}

void kif_unlock_terminal(int fd) {
    flock(fd, LOCK_UN);
}
