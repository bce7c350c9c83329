/* Turns signals into notices, and a wake-up on an eventfd. Handlers do it, not a signalfd,
 * because a mask would pass to every program that the game launches. */
#ifndef KIF_SESSION_SIGNALS_H
#define KIF_SESSION_SIGNALS_H

#include <signal.h>
#include <stdatomic.h>

#include "kernel_if/base/report.h"

/* What the kernel sends for a VT switch. SIGUSR1 and SIGUSR2 stay the game's. */
#define KIF_SIGNAL_RELEASE (SIGRTMIN + 4)
#define KIF_SIGNAL_ACQUIRE (SIGRTMIN + 5)

enum {
    KIF_NOTICE_QUIT = 1 << 0,
    KIF_NOTICE_SUSPEND = 1 << 1,
    KIF_NOTICE_CONTINUE = 1 << 2,
    KIF_NOTICE_RELEASE = 1 << 3,
    KIF_NOTICE_ACQUIRE = 1 << 4,
    KIF_NOTICE_CRASH =
        1 << 5 /* never heard: it hangs up `guardian_socket`, and the crash goes on */
};

typedef struct kif_listener kif_listener;
struct kif_listener {
    int wake_fd;
    atomic_int guardian_socket;  /* a socket, or -1 */
    atomic_uint wanted, pending; /* KIF_NOTICE_ bits */
    kif_listener *_Atomic next;
};

/* Starts to listen for KIF_NOTICE_QUIT. A quit signal that is repeated, or that nobody answers in
 * time, ends the process. A handler of the program's own stays, and so does nohup's SIG_IGN. */
bool kif_listener_open(kif_listener *listener, sc_error *error);

/* Listens for these notices as well as for quitting, and forgets any others. */
void kif_listener_want(kif_listener *listener, unsigned notices);

/* True, once, if the notice has come. Clear the eventfd first. */
bool kif_listener_heard(kif_listener *listener, unsigned notice);

/* The old handlers come back with the last listener, or later with the answer to a quit signal. */
void kif_listener_close(kif_listener *listener);

#endif
