/* The modes of a VT, and the order in which the kernel needs them changed. */
#include "kernel_if/terminal/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

#define SWITCH_CHECK_INTERVAL (5 * KIF_MILLISECOND)
#define WAY_HOME_TIME (500 * KIF_MILLISECOND)

enum { LIGHTS_FOLLOW_CONSOLE = 0xff };

static bool set(int fd, unsigned long request, long value) {
    return ioctl(fd, request, value) == 0;
}

void kif_terminal_path(int vt, char path[KIF_TERMINAL_PATH_BYTES]) {
    snprintf(path, KIF_TERMINAL_PATH_BYTES, "/dev/tty%d", vt);
}

int kif_terminal_open_path(const char *path) {
    return open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

int kif_terminal_open(int vt) {
    char path[KIF_TERMINAL_PATH_BYTES];
    kif_terminal_path(vt, path);
    return kif_terminal_open_path(path);
}

int kif_terminal_number(int fd) {
    unsigned device; /* not fstat's, which would be that of /dev/tty or /dev/console */
    if (ioctl(fd, TIOCGDEV, &device) != 0 || major(device) != TTY_MAJOR)
        return 0;
    return minor(device) <= KIF_LAST_VT ? (int)minor(device) : 0;
}

int kif_terminal_in_front(int fd) {
    struct vt_stat consoles;
    return ioctl(fd, VT_GETSTATE, &consoles) == 0 ? consoles.v_active : 0;
}

bool kif_terminal_activate(int fd, int vt, int64_t deadline) {
    if (!set(fd, VT_ACTIVATE, vt))
        return false;
    while (kif_terminal_in_front(fd) != vt) { /* VT_WAITACTIVE has no time-out */
        if (kif_now() >= deadline) {
            errno = ETIMEDOUT;
            return false;
        }
        kif_sleep_until(kif_now() + SWITCH_CHECK_INTERVAL);
    }
    return true;
}

bool kif_terminal_adopt(int fd) {
    return (getsid(0) == getpid() || setsid() >= 0) && set(fd, TIOCSCTTY, 0);
}

bool kif_terminal_save(int fd, kif_terminal_state *state) {
    int mode;
    if (ioctl(fd, KDGKBMODE, &mode) != 0)
        return false;
    state->keyboard_mode = mode == K_XLATE ? K_XLATE : K_UNICODE;
    state->line_changed = false;
    return true;
}

bool kif_terminal_seize(int fd, int release_signal, int acquire_signal) {
    /* First, since KD_GRAPHICS under VT_AUTO discards switches. */
    struct vt_mode switching = {
        .mode = VT_PROCESS, .relsig = (short)release_signal, .acqsig = (short)acquire_signal};
    return ioctl(fd, VT_SETMODE, &switching) == 0 && set(fd, KDSKBMODE, K_OFF) &&
           set(fd, KDSETMODE, KD_GRAPHICS);
}

/* A shell that has had the terminal back has set the line up for its editor, and that stays. */
static bool restore_line(int fd, const kif_terminal_state *state) {
    struct termios present;
    bool is_the_shells = tcgetattr(fd, &present) == 0 && (present.c_lflag & ISIG);
    return is_the_shells || tcsetattr(fd, TCSANOW, &state->line) == 0;
}

bool kif_terminal_pass_keys(int fd, const kif_terminal_state *state, bool on) {
    if (!on)
        return set(fd, KDSKBMODE, K_OFF) && restore_line(fd, state);
    struct termios raw = state->line;
    cfmakeraw(&raw);
    raw.c_oflag = state->line.c_oflag; /* messages are read once the text is back */
    return tcsetattr(fd, TCSANOW, &raw) == 0 && set(fd, KDSKBMODE, K_MEDIUMRAW);
}

bool kif_terminal_restore_keyboard(int fd, const kif_terminal_state *state) {
    /* Setting the mode also discards what has been typed. */
    bool restored = set(fd, KDSKBMODE, state->keyboard_mode);
    set(fd, KDSETLED, LIGHTS_FOLLOW_CONSOLE);
    return (!state->line_changed || restore_line(fd, state)) && restored;
}

/* Unless the user has gone elsewhere meanwhile. */
static bool return_home(int fd, const kif_terminal_state *state) {
    int in_front = kif_terminal_in_front(fd);
    if (in_front != state->vt)
        return in_front != 0;
    return kif_terminal_activate(fd, state->home_vt, kif_now() + WAY_HOME_TIME) ||
           errno == ETIMEDOUT;
}

bool kif_terminal_restore_screen(int fd, const kif_terminal_state *state) {
    bool restored = set(fd, KDSETMODE, KD_TEXT);
    set(fd, VT_RELDISP, 1); /* if a switch is waiting, VT_AUTO would forget it */
    restored = ioctl(fd, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO}) == 0 && restored;
    return (!state->home_vt || return_home(fd, state)) && restored;
}
