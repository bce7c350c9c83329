/* Finds what is wrong with a VT, and sets it right. */
#include "kernel_if/session/repair.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

#include "kernel_if/base/thread.h"
#include "kernel_if/session/claim.h"
#include "kernel_if/terminal/terminal.h"

enum {
    SANE_INPUT = ICRNL,
    SANE_OUTPUT = OPOST | ONLCR,
    SANE_LOCAL = ISIG | ICANON | IEXTEN | ECHO | ECHOE | ECHOK
};

/* Plain colours, the usual palette and letters, and a cursor. Unlike ESC c, it keeps the text. */
static const char plain_text[] = "\033[0m\033]R\017\033(B\033[?25h";

/* Whoever opens a card that has no master becomes its master. */
static bool is_a_display_held(void) {
    glob_t cards;
    if (glob("/dev/dri/card*", GLOB_NOSORT, NULL, &cards) != 0)
        return false;
    bool held = false;
    for (size_t i = 0; i < cards.gl_pathc; i++) {
        int fd = open(cards.gl_pathv[i], O_RDWR | O_CLOEXEC);
        if (fd >= 0) {
            held |= !drmIsMaster(fd);
            close(fd);
        }
    }
    globfree(&cards);
    return held;
}

static int open_patient(int vt) {
    int own = kif_open_own_terminal();
    if (own >= 0 && kif_terminal_number(own) == (vt ? vt : kif_terminal_in_front(own)))
        return own;
    kif_close(own);
    return kif_terminal_open(vt); /* tty0 is the one in front */
}

/* A shell that waits at its prompt has switched some of these off too, for its line editor. */
static bool is_line_broken(int fd, const struct termios *line) {
    if ((line->c_oflag & SANE_OUTPUT) != SANE_OUTPUT)
        return true;
    if (tcgetpgrp(fd) != getpgrp())
        return !(line->c_lflag & ISIG) && !(line->c_iflag & ICRNL);
    return (line->c_lflag & SANE_LOCAL) != SANE_LOCAL || !(line->c_iflag & ICRNL);
}

static bool examine(int fd, kif_terminal_state *cure, kif_repairs *repairs) {
    int keyboard_mode, screen_mode;
    struct vt_mode switching;
    if (!kif_terminal_save(fd, cure) || ioctl(fd, KDGKBMODE, &keyboard_mode) != 0 ||
        ioctl(fd, KDGETMODE, &screen_mode) != 0 || ioctl(fd, VT_GETMODE, &switching) != 0 ||
        tcgetattr(fd, &cure->line) != 0)
        return false;
    repairs->keyboard = keyboard_mode != cure->keyboard_mode;
    repairs->screen = screen_mode != KD_TEXT;
    repairs->switching = switching.mode != VT_AUTO;
    repairs->line = is_line_broken(fd, &cure->line);

    cure->line.c_iflag = (cure->line.c_iflag | SANE_INPUT) & ~(tcflag_t)(INLCR | IGNCR | ISTRIP);
    cure->line.c_oflag |= SANE_OUTPUT;
    cure->line.c_lflag |= SANE_LOCAL;
    return true;
}

static bool repair(int fd, kif_repairs *repairs) {
    kif_terminal_state cure = {.vt = repairs->vt};
    if (!examine(fd, &cure, repairs) || !kif_terminal_restore_keyboard(fd, &cure) ||
        !kif_terminal_restore_screen(fd, &cure) ||
        (repairs->line && tcsetattr(fd, TCSANOW, &cure.line) != 0))
        return false;
    ioctl(fd, VT_UNLOCKSWITCH, 0L); /* only root can have locked it, or unlock it */
    tcflow(fd, TCOOFF);             /* TCOON alone does not undo Scroll Lock */
    tcflow(fd, TCOON);
    /* Or the write fails while another is under way, such as the shell's "Killed". */
    return fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK) == 0 &&
           write(fd, plain_text, sizeof plain_text - 1) >= 0;
}

static bool fail_to_reach(sc_error *error) {
    bool refused = errno == EACCES || errno == EPERM;
    return fail_errno(error, errno, "cannot reach the console: %s%s", strerror(errno),
                      refused ? "; run this with sudo" : "");
}

bool kif_repair_terminal(int vt, bool force, kif_repairs *repairs, sc_error *error) {
    int fd = open_patient(vt);
    if (fd < 0)
        return fail_to_reach(error);
    *repairs = (kif_repairs){.vt = kif_terminal_number(fd)};
    bool repaired;
    if (!force && kif_terminal_in_front(fd) == repairs->vt && is_a_display_held())
        repaired = sc_fail(error,
                           "a program is still using the display on tty%d; end it (`fuser -v "
                           "/dev/dri/card*` names it), or add --force",
                           repairs->vt);
    else
        repaired = repair(fd, repairs) || fail_to_reach(error);
    close(fd);
    return repaired;
}
