/* A stand-in for the kernel's VTs, beneath the real session code; tools/mk/test.mk routes the calls
 * here. Its state is in shared memory, so forked games and their guardians see the same consoles.
 * It cannot run programs from memory, so every guardian is a fork. */
#ifndef TESTS_FAKE_KERNEL_H
#define TESTS_FAKE_KERNEL_H

#include <linux/kd.h>
#include <linux/vt.h>
#include <stdbool.h>
#include <sys/types.h>
#include <termios.h>

enum { FAKE_VT_COUNT = 4, FAKE_FREE_VT = 3 };

typedef struct fake_vt {
    int keyboard_mode, screen_mode;
    struct vt_mode switching;
    struct termios line;
    pid_t owner;
    int hangups;
    bool is_users; /* an ordinary user may open it */
} fake_vt;

typedef struct fake_kernel {
    fake_vt vts[FAKE_VT_COUNT + 1];
    int in_front, waiting_switch;
    int controlling_vt; /* 0 over ssh */
    bool has_vts, is_root, in_background;
    bool was_ever_stuck;     /* KD_GRAPHICS under VT_AUTO, where switches are discarded */
    int calls, failing_call; /* of the test's own process; the first is 1 */
} fake_kernel;

/* Starts afresh: root, at a shell on tty1. */
fake_kernel *fake_kernel_boot(void);

/* As chvt does. */
void fake_switch(int vt);
void fake_hang_up(int vt);

bool fake_is_taken(int vt);
bool fake_is_as_booted(void);

#endif
