/* The stand-in's consoles, and the system calls that reach them. */
#include "tests/unit/session/fake_kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/major.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "kernel_if/terminal/terminal.h"

static fake_kernel *kernel;
static pid_t test_process;

/* A terminal is an empty file, so that it can be locked and passed on. A descriptor's offset notes
 * how many hang-ups had been when it was opened. */
static struct {
    int fd;
    struct stat identity;
} nodes[FAKE_VT_COUNT + 1];

static const fake_vt booted = {
    .keyboard_mode = K_XLATE,
    .screen_mode = KD_TEXT,
    .line = {.c_iflag = ICRNL | IXON,
             .c_oflag = OPOST | ONLCR,
             .c_lflag = ISIG | ICANON | IEXTEN | ECHO | ECHOE | ECHOK},
};

/* Where the C library has other names for these calls, the tests would take real consoles. */
static void make_sure_of_wrapping(void) {
    kif_terminal_number(kif_terminal_open_path("/dev/tty_none"));
    if (kernel->calls != 2) {
        fputs("open and ioctl do not reach the stand-in; see tools/mk/test.mk\n", stderr);
        exit(EXIT_FAILURE);
    }
}

fake_kernel *fake_kernel_boot(void) {
    test_process = getpid();
    if (!kernel) {
        int flags = MAP_SHARED | MAP_ANONYMOUS;
        kernel = mmap(NULL, sizeof *kernel, PROT_READ | PROT_WRITE, flags, -1, 0);
        make_sure_of_wrapping();
    }
    *kernel = (fake_kernel){.in_front = 1, .controlling_vt = 1, .has_vts = true, .is_root = true};
    for (int vt = 1; vt <= FAKE_VT_COUNT; vt++) {
        kernel->vts[vt] = booted;
        if (!nodes[vt].fd)
            nodes[vt].fd = fileno(tmpfile());
        fstat(nodes[vt].fd, &nodes[vt].identity);
    }
    return kernel;
}

static void complete_switch(int vt) {
    kernel->in_front = vt;
    kernel->waiting_switch = 0;
    if (kernel->vts[vt].switching.acqsig)
        kill(kernel->vts[vt].owner, kernel->vts[vt].switching.acqsig);
}

void fake_switch(int vt) {
    const fake_vt *front = &kernel->vts[kernel->in_front];
    if (vt == kernel->in_front)
        return;
    if (front->switching.mode == VT_PROCESS) {
        kernel->waiting_switch = vt;
        kill(front->owner, front->switching.relsig);
    } else if (front->screen_mode == KD_TEXT) {
        complete_switch(vt);
    }
}

void fake_hang_up(int vt) {
    kernel->vts[vt].hangups++;
    kernel->controlling_vt = 0;
}

bool fake_is_taken(int vt) {
    const fake_vt *console = &kernel->vts[vt];
    return console->keyboard_mode == K_OFF && console->screen_mode == KD_GRAPHICS &&
           console->switching.mode == VT_PROCESS;
}

bool fake_is_as_booted(void) {
    for (const fake_vt *vt = &kernel->vts[1]; vt <= &kernel->vts[FAKE_VT_COUNT]; vt++)
        if (vt->keyboard_mode != booted.keyboard_mode || vt->screen_mode != KD_TEXT ||
            vt->switching.mode != VT_AUTO || vt->line.c_iflag != booted.line.c_iflag ||
            vt->line.c_oflag != booted.line.c_oflag || vt->line.c_lflag != booted.line.c_lflag)
            return false;
    return kernel->in_front == 1;
}

static int refuse(int reason) {
    errno = reason;
    return -1;
}

static bool is_doomed(void) {
    if (!kernel || getpid() != test_process || ++kernel->calls != kernel->failing_call)
        return false;
    errno = EIO;
    return true;
}

/* The VT behind a descriptor, or -1 and errno. The machine's real terminals count as none. */
static int vt_of(int fd) {
    struct stat file;
    if (is_doomed() || fstat(fd, &file) != 0)
        return -1;
    for (int vt = 1; vt <= FAKE_VT_COUNT; vt++)
        if (file.st_ino == nodes[vt].identity.st_ino && file.st_dev == nodes[vt].identity.st_dev)
            return lseek(fd, 0, SEEK_CUR) == kernel->vts[vt].hangups ? vt : refuse(EIO);
    return refuse(ENOTTY);
}

static int vt_at(const char *path) {
    int vt = kernel->controlling_vt;
    if (strcmp(path, "/dev/tty") == 0)
        return vt ? vt : refuse(ENXIO);
    vt = path[strlen("/dev/tty")] - '0';
    if (!kernel->has_vts || vt > FAKE_VT_COUNT)
        return refuse(ENOENT);
    if (!kernel->is_root && !kernel->vts[vt].is_users)
        return refuse(EACCES);
    return vt ? vt : kernel->in_front;
}

static bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static int ask(int vt, unsigned long request, void *answer) {
    const fake_vt *console = &kernel->vts[vt];
    switch (request) {
    case TIOCGDEV:
        return *(unsigned *)answer = (unsigned)makedev(TTY_MAJOR, vt), 0;
    case KDGKBMODE:
        return *(int *)answer = console->keyboard_mode, 0;
    case KDGETMODE:
        return *(int *)answer = console->screen_mode, 0;
    case VT_OPENQRY:
        return *(int *)answer = FAKE_FREE_VT, 0;
    case VT_GETMODE:
        return *(struct vt_mode *)answer = console->switching, 0;
    case VT_GETSTATE:
        return ((struct vt_stat *)answer)->v_active = (unsigned short)kernel->in_front, 0;
    case TIOCSCTTY:
        return kernel->controlling_vt = vt, 0;
    default:
        return refuse(EPERM);
    }
}

static int change(int vt, unsigned long request, void *argument) {
    fake_vt *console = &kernel->vts[vt];
    int value = (int)(long)argument;
    if (request == KDSKBMODE) {
        console->keyboard_mode = value;
    } else if (request == KDSETMODE) {
        console->screen_mode = value;
    } else if (request == VT_SETMODE) {
        console->switching = *(struct vt_mode *)argument;
        console->owner = getpid();
        kernel->waiting_switch = vt == kernel->in_front ? 0 : kernel->waiting_switch;
    } else if (request == VT_ACTIVATE) {
        fake_switch(value);
    } else if (request == VT_RELDISP && vt == kernel->in_front && kernel->waiting_switch) {
        if (value)
            complete_switch(kernel->waiting_switch);
        kernel->waiting_switch = 0;
    } else {
        return refuse(EINVAL);
    }
    kernel->was_ever_stuck |=
        console->screen_mode == KD_GRAPHICS && console->switching.mode == VT_AUTO;
    return 0;
}

#define WRAP(type, name, ...)        \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

WRAP(int, ioctl, int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    int vt = vt_of(fd);
    if (vt < 0)
        return -1;
    if (ask(vt, request, argument) == 0)
        return 0;
    return kernel->is_root || vt == kernel->controlling_vt ? change(vt, request, argument) : -1;
}

WRAP(int, open64, const char *path, int flags, int mode) {
    if (!has_prefix(path, "/dev/tty"))
        return __real_open64(path, flags, mode);
    int vt = is_doomed() ? -1 : vt_at(path);
    if (vt < 0)
        return -1;
    char node[32];
    snprintf(node, sizeof node, "/proc/%d/fd/%d", (int)test_process, nodes[vt].fd);
    int fd = __real_open64(node, flags, 0);
    lseek(fd, kernel->vts[vt].hangups, SEEK_SET);
    return fd;
}

WRAP(int, access, const char *path, int mode) {
    if (!has_prefix(path, "/dev/tty"))
        return __real_access(path, mode);
    return vt_at(path) > 0 || (mode == F_OK && errno == EACCES) ? 0 : -1;
}

/* The machine's real cards stay out of sight too. */
WRAP(int, glob64, void) {
    return -1;
}

WRAP(int, tcgetattr, int fd, struct termios *line) {
    int vt = vt_of(fd);
    return vt < 0 ? -1 : (*line = kernel->vts[vt].line, 0);
}

WRAP(int, tcsetattr, int fd, int when, const struct termios *line) {
    (void)when;
    int vt = vt_of(fd);
    return vt < 0 ? -1 : (kernel->vts[vt].line = *line, 0);
}

WRAP(pid_t, tcgetpgrp, int fd) {
    return vt_of(fd) == kernel->controlling_vt ? getpgrp() + kernel->in_background : -1;
}

WRAP(pid_t, setsid, void) {
    return is_doomed() ? -1 : getpid();
}

WRAP(int, setpgid, pid_t process, pid_t group) {
    return getpid() == test_process ? 0 : __real_setpgid(process, group);
}

WRAP(int, memfd_create, void) {
    return refuse(ENOSYS);
}

/* These are real, but can be made to fail. */

WRAP(int, eventfd, unsigned count, int flags) {
    return is_doomed() ? -1 : __real_eventfd(count, flags);
}

WRAP(int, timer_create, clockid_t clock, struct sigevent *event, timer_t *timer) {
    return is_doomed() ? -1 : __real_timer_create(clock, event, timer);
}

WRAP(int, epoll_create1, int flags) {
    return is_doomed() ? -1 : __real_epoll_create1(flags);
}

WRAP(int, epoll_ctl, int set, int action, int fd, struct epoll_event *event) {
    if (is_doomed())
        return -1;
    /* Our terminals are files, which cannot be polled. */
    return __real_epoll_ctl(set, action, fd, event) == 0 || errno == EPERM ? 0 : -1;
}

WRAP(int, socketpair, int domain, int type, int protocol, int *ends) {
    return is_doomed() ? -1 : __real_socketpair(domain, type, protocol, ends);
}

WRAP(ssize_t, sendmsg, int fd, const struct msghdr *message, int flags) {
    return is_doomed() ? -1 : __real_sendmsg(fd, message, flags);
}

WRAP(long, syscall, long number, long a, long b, long c, long d, long e) {
    return number == SYS_clone && is_doomed() ? -1 : __real_syscall(number, a, b, c, d, e);
}
