/* The headless session, and the quit signals that every session hears. */
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "tests/unit/session/helpers.h"

static kif_session *open_headless(void) {
    kif_session *session = kif_headless_session_open(&(kif_session_config){0}, NULL);
    assert_non_null(session);
    assert_no_event(session, false);
    assert_true(session->ops->take(session, NULL));
    assert_next_event(session, KIF_SESSION_ACQUIRE);
    return session;
}

static void (*handler_of(int number))(int) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    return action.sa_handler;
}

static void *inject_at_random(void *session) {
    random_source random = {11};
    for (int i = 0; i < 20000; i++)
        kif_headless_session_inject(session,
                                    random_int(&random, KIF_SESSION_RELEASE, KIF_SESSION_SUSPEND));
    kif_headless_session_inject(session, KIF_SESSION_QUIT);
    return NULL;
}

TEST(events_take_turns_whatever_another_thread_injects) {
    kif_session *session = open_headless();
    pthread_t injector;
    pthread_create(&injector, NULL, inject_at_random, session);
    bool active = true;
    for (kif_session_event event; (event = await_event(session, active)) != KIF_SESSION_QUIT;) {
        if (event == KIF_SESSION_SUSPEND)
            assert_true(session->ops->suspend(session, active, NULL));
        else
            assert_int_equal(event, active ? KIF_SESSION_RELEASE : KIF_SESSION_ACQUIRE);
        if (event == KIF_SESSION_RELEASE)
            session->ops->acknowledge_release(session);
        active = event == KIF_SESSION_ACQUIRE;
    }
    pthread_join(injector, NULL);
    session->ops->close(session);
}

TEST(each_quit_signal_reaches_two_sessions) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        signal(numbers[i], SIG_DFL);
        kif_session *first = open_headless(), *second = open_headless();
        raise(numbers[i]);
        assert_next_event(first, KIF_SESSION_QUIT);
        first->ops->close(first);
        assert_ptr_not_equal(handler_of(numbers[i]), SIG_DFL);
        assert_next_event(second, KIF_SESSION_QUIT);
        second->ops->close(second);
        kif_session_answer_quit();
        assert_ptr_equal(handler_of(numbers[i]), SIG_DFL);
    }
}

static void own_handler(int number) {
    (void)number;
}

TEST(the_programs_own_handler_and_nohup_are_respected) {
    signal(SIGTERM, own_handler);
    signal(SIGHUP, SIG_IGN);
    kif_session *session = open_headless();
    raise(SIGTERM);
    raise(SIGHUP);
    assert_no_event(session, true);
    signal(SIGINT, own_handler);
    session->ops->close(session);
    assert_ptr_equal(signal(SIGINT, SIG_DFL), own_handler);
    assert_ptr_equal(signal(SIGTERM, SIG_DFL), own_handler);
    assert_ptr_equal(signal(SIGHUP, SIG_DFL), SIG_IGN);
}

/* ---- Time that passes only when a test says. The linker sends the library's calls here. ---- */

/* Atomic, since a signal handler uses them and the compiler believes that raise() runs none. */
static _Atomic int64_t still_time; /* 0: real time */
static _Atomic(timer_t) answer_timer;
static _Atomic int64_t timer_due_at; /* 0: not set */

int64_t __real_kif_now(void);
int64_t __wrap_kif_now(void);
int64_t __wrap_kif_now(void) {
    return still_time ? still_time : __real_kif_now();
}

int __real_timer_settime(timer_t timer, int flags, const struct itimerspec *setting, void *old);
int __wrap_timer_settime(timer_t timer, int flags, const struct itimerspec *setting, void *old);
int __wrap_timer_settime(timer_t timer, int flags, const struct itimerspec *setting, void *old) {
    if (!still_time)
        return __real_timer_settime(timer, flags, setting, old);
    int64_t delay = setting->it_value.tv_sec * KIF_SECOND + setting->it_value.tv_nsec;
    answer_timer = timer;
    timer_due_at = delay ? still_time + delay : 0;
    return 0;
}

/* If that makes the timer due, it fires, and the process is given a real half minute to die. */
static void pass_time(int milliseconds) {
    still_time += milliseconds * KIF_MILLISECOND;
    if (timer_due_at && timer_due_at <= still_time) {
        __real_timer_settime(answer_timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
        kif_sleep_until(__real_kif_now() + PATIENCE);
    }
}

static kif_session *open_and_interrupt(void) {
    kif_session *session = open_headless();
    still_time = KIF_SECOND;
    raise(SIGINT);
    return session;
}

static void hang(void) {
    kif_session *session = open_and_interrupt();
    session->ops->close(session); /* as the console thread does, without the game */
    pass_time(2000);
}

static void answer_late_and_take_time(void) {
    open_and_interrupt();
    pass_time(1999);
    kif_session_answer_quit();
    pass_time(60000);
}

static void hear_an_echo(void) {
    open_and_interrupt();
    pass_time(250);
    raise(SIGTERM);
}

static void answer_and_be_asked_again(void) {
    open_and_interrupt();
    kif_session_answer_quit();
    pass_time(251);
    raise(SIGTERM);
}

TEST(only_an_unanswered_or_repeated_quit_signal_is_fatal) {
    assert_int_equal(exit_status_of(start_child(hang)), 128 + SIGINT);
    assert_int_equal(exit_status_of(start_child(answer_late_and_take_time)), 0);
    assert_int_equal(exit_status_of(start_child(hear_an_echo)), 0);
    assert_int_equal(exit_status_of(start_child(answer_and_be_asked_again)), 128 + SIGTERM);
}

static void terminate_self(void) {
    raise(SIGTERM);
}

TEST(a_forked_child_dies_of_its_own_signals) {
    kif_session *session = open_headless();
    assert_int_equal(exit_status_of(start_child(terminate_self)), 128 + SIGTERM);
    assert_no_event(session, true);
    session->ops->close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_take_turns_whatever_another_thread_injects),
        cmocka_unit_test(each_quit_signal_reaches_two_sessions),
        cmocka_unit_test(the_programs_own_handler_and_nohup_are_respected),
        cmocka_unit_test(only_an_unanswered_or_repeated_quit_signal_is_fatal),
        cmocka_unit_test(a_forked_child_dies_of_its_own_signals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
