/* The modes of a VT. The guardian and scanout-reset use this too, so it only sets errno. */
#ifndef KIF_TERMINAL_TERMINAL_H
#define KIF_TERMINAL_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <termios.h>

enum { KIF_LAST_VT = 63, KIF_TERMINAL_PATH_BYTES = sizeof "/dev/tty-2147483648" };

/* How to put a VT back. Plain data, because it is sent to the guardian. */
typedef struct kif_terminal_state {
    int vt;
    int home_vt; /* the one to return to, or 0 */
    int keyboard_mode;
    bool line_changed; /* `line` is to be put back too */
    struct termios line;
} kif_terminal_state;

void kif_terminal_path(int vt, char path[KIF_TERMINAL_PATH_BYTES]);

/* Opens a terminal without making it the controlling one; reads and writes never block. */
int kif_terminal_open_path(const char *path);
int kif_terminal_open(int vt);

/* The VT behind a descriptor, or 0 for anything else. */
int kif_terminal_number(int fd);

/* The VT that is in front, or 0 on failure. Any VT's descriptor will do. */
int kif_terminal_in_front(int fd);

/* Brings a VT to the front. Fails with ETIMEDOUT if the present one does not let go. */
bool kif_terminal_activate(int fd, int vt, int64_t deadline);

/* Without CAP_SYS_TTY_CONFIG, only the controlling terminal's modes may be changed. This starts a
 * new session to make `fd` that, which the leader of a process group cannot do. */
bool kif_terminal_adopt(int fd);

/* Notes the keyboard's mode. One that only a dead program can have left counts as K_UNICODE. */
bool kif_terminal_save(int fd, kif_terminal_state *state);

/* Mutes the keyboard, stops the text, and has switches wait for the calling thread's leave. */
bool kif_terminal_seize(int fd, int release_signal, int acquire_signal);

/* Has the terminal deliver key codes untouched, or nothing again. `state->line` must be saved. */
bool kif_terminal_pass_keys(int fd, const kif_terminal_state *state, bool on);

/* The two halves of giving it back. Drop DRM master before the second. Each tries every step. */
bool kif_terminal_restore_keyboard(int fd, const kif_terminal_state *state);
bool kif_terminal_restore_screen(int fd, const kif_terminal_state *state);

#endif
