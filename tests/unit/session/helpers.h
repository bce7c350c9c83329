/* What the session tests share. */
#ifndef TESTS_SESSION_HELPERS_H
#define TESTS_SESSION_HELPERS_H

#include <sys/types.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/session/session.h"
#include "tests/unit/session/fake_kernel.h"
#include "tests/unit/support/testing.h"

#define PATIENCE (30 * KIF_SECOND)

#define assert_eventually(condition)                               \
    for (int64_t deadline = kif_now() + PATIENCE; !(condition);) { \
        assert_true(kif_now() < deadline);                         \
        kif_sleep_until(kif_now() + KIF_MILLISECOND);              \
    }

/* The next event, as the console thread gets it: only once the descriptor is readable. */
kif_session_event await_event(kif_session *session);
void assert_next_event(kif_session *session, kif_session_event expected);
void assert_no_event(kif_session *session);

/* A session on the stand-in, taken and acquired. */
kif_session *take_console(int vt);

/* Runs `body` in a child, which exits with 0 after it and aborts if an assertion fails. */
pid_t start_child(void (*body)(void));
/* As a shell gives it: 128 + N after signal N. */
int exit_status_of(pid_t child);

int open_descriptor_count(void);

#endif
