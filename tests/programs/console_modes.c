/* Looks at a VT from outside, with none of the session's code.
 *
 *   console_modes VT                   prints its modes
 *   console_modes VT break             leaves it as a careless program does
 *   console_modes VT hangup            hangs it up, as getty and login do
 *   console_modes VT reset             puts it in text mode, as systemd's TTYReset does
 *   console_modes VT after SIGNAL PID  sends the signal, and prints the milliseconds to its repair
 */
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

#define PATIENCE (30 * KIF_SECOND)

static const char healthy[] = "keyboard=on screen=text switching=auto";

/* Opened afresh each time, since a death may hang the terminal up. */
static int open_vt(const char *vt) {
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%s", vt);
    return open(path, O_RDWR | O_NOCTTY);
}

static const char *describe(const char *vt) {
    static char text[64];
    int fd = open_vt(vt), keyboard = K_OFF, screen = KD_GRAPHICS;
    struct vt_mode switching = {.mode = VT_PROCESS};
    ioctl(fd, KDGKBMODE, &keyboard);
    ioctl(fd, KDGETMODE, &screen);
    ioctl(fd, VT_GETMODE, &switching);
    close(fd);
    const char *keys = keyboard == K_UNICODE ? "on" : "raw";
    snprintf(text, sizeof text, "keyboard=%s screen=%s switching=%s",
             keyboard == K_OFF ? "off" : keys, screen == KD_TEXT ? "text" : "graphics",
             switching.mode == VT_AUTO ? "auto" : "process");
    return text;
}

static int break_vt(const char *vt) {
    int fd = open_vt(vt);
    struct termios line;
    if (tcgetattr(fd, &line) != 0)
        return 1;
    cfmakeraw(&line);
    return tcsetattr(fd, TCSANOW, &line) || ioctl(fd, KDSKBMODE, K_OFF) ||
           ioctl(fd, KDSETMODE, KD_GRAPHICS) || ioctl(fd, VT_LOCKSWITCH, 0);
}

static int reset_vt(const char *vt) {
    int fd = open_vt(vt);
    return ioctl(fd, KDSKBMODE, K_UNICODE) || ioctl(fd, KDSETMODE, KD_TEXT) ||
           ioctl(fd, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});
}

static int time_repair(const char *vt, int number, pid_t target) {
    int64_t start = kif_now();
    if (strcmp(describe(vt), healthy) == 0 || kill(target, number) != 0)
        return 1;
    while (strcmp(describe(vt), healthy) != 0) {
        if (kif_now() - start > PATIENCE)
            return 1;
        kif_sleep_until(kif_now() + 5 * KIF_MILLISECOND);
    }
    return printf("%d\n", (int)((kif_now() - start) / KIF_MILLISECOND)) < 0;
}

int main(int argc, char **argv) {
    if (argc == 2)
        return puts(describe(argv[1])) < 0;
    if (argc == 3 && strcmp(argv[2], "break") == 0)
        return break_vt(argv[1]);
    if (argc == 3 && strcmp(argv[2], "hangup") == 0)
        return ioctl(open_vt(argv[1]), TIOCVHANGUP) != 0;
    if (argc == 3 && strcmp(argv[2], "reset") == 0)
        return reset_vt(argv[1]);
    if (argc == 5 && strcmp(argv[2], "after") == 0)
        return time_repair(argv[1], atoi(argv[3]), atoi(argv[4]));
    return 2;
}
