/* What the session tests share. */
#include "tests/unit/session/helpers.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

kif_session_event await_event(kif_session *session, bool is_in_front) {
    kif_session_event event = session->ops->next_event(session, is_in_front);
    int64_t deadline = kif_now() + PATIENCE;
    while (event == KIF_SESSION_IDLE && kif_now() < deadline)
        if (poll(&(struct pollfd){session->fd, POLLIN, 0}, 1, kif_poll_timeout(deadline)) > 0)
            event = session->ops->next_event(session, is_in_front);
    return event;
}

void assert_next_event(kif_session *session, kif_session_event expected) {
    assert_int_equal(await_event(session, expected != KIF_SESSION_ACQUIRE), expected);
}

void assert_no_event(kif_session *session, bool is_in_front) {
    assert_int_equal(session->ops->next_event(session, is_in_front), KIF_SESSION_IDLE);
    assert_int_equal(poll(&(struct pollfd){session->fd, POLLIN, 0}, 1, 0), 0);
}

kif_session *take_console(int vt) {
    sc_error error = {""};
    kif_session *session = kif_session_open(&(kif_session_config){.vt = vt}, &error);
    if (session && session->ops->take(session, &error))
        assert_next_event(session, KIF_SESSION_ACQUIRE);
    else
        fail_msg("%s", error.message);
    return session;
}

pid_t start_child(void (*body)(void)) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* or the child would go on with the other tests */
    body();
    _exit(0);
}

int exit_status_of(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int open_descriptor_count(void) {
    enum { MORE_THAN_A_TEST_OPENS = 256 };
    int count = 0;
    for (int fd = 0; fd < MORE_THAN_A_TEST_OPENS; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}
