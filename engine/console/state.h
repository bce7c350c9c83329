/* The console thread's state, shared by the files of this folder. */
#ifndef ENGINE_CONSOLE_STATE_H
#define ENGINE_CONSOLE_STATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "engine/console/screen.h"

struct console_thread {
    console_config config;
    pthread_t thread;
    bool is_joined;

    /* Shared with the controller. */
    atomic_bool has_started, must_stop, has_ended;
    console_request *_Atomic request;

    /* The thread's own, until it has ended. */
    kif_session *session;
    screen_link link;
    watchdog dog;
    bool is_in_front; /* between the session's ACQUIRE and RELEASE */
    bool is_lent;
    bool has_input;
    int64_t trying_since; /* to connect */
    int64_t retry_at;     /* KIF_NEVER: not until the display reports a change */
    bool has_complained;  /* since the last connection */
    kif_error failure;    /* empty if there was none */
};

/* tenure.c: what we hold while the console is ours, and the order of taking and leaving it. */
void tenure_enter(console_thread *console);
void tenure_leave(console_thread *console);
void tenure_try_to_connect(console_thread *console);
void tenure_reconnect(console_thread *console, int64_t delay);
void tenure_show_next(console_thread *console);

/* loop.c: the thread itself. A failure ends it, and with it the game. */
void *console_run(void *argument);
void console_fail(console_thread *console, const kif_error *cause);

#endif
