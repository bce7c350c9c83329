/* What the session tests share. */
#ifndef TESTS_SESSION_HELPERS_H
#define TESTS_SESSION_HELPERS_H

#include <sys/types.h>

#include "kernel_if/session/session.h"
#include "tests/unit/session/fake_kernel.h"
#include "tests/unit/support/testing.h"

/* The next event, as the console thread gets it: only once the descriptor is readable. */
kif_session_event await_event(kif_session *session, bool is_in_front);
/* Asks as one who is in front, but for an ACQUIRE. */
void assert_next_event(kif_session *session, kif_session_event expected);
void assert_no_event(kif_session *session, bool is_in_front);

/* A session on the stand-in, taken and acquired. */
kif_session *take_console(int vt);

/* Runs `body` in a child, which exits with 0 after it and aborts if an assertion fails. */
pid_t start_child(void (*body)(void));
/* As a shell gives it: 128 + N after signal N. */
int exit_status_of(pid_t child);

int open_descriptor_count(void);

#endif
