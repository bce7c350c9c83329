/* The headless session, and the quit signals that every session hears. */
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "tests/unit/session/helpers.h"

static kif_session *open_headless(void) {
    kif_session *session = kif_headless_session_open(&(kif_session_config){0}, NULL);
    assert_non_null(session);
    assert_no_event(session);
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
    for (kif_session_event event; (event = await_event(session)) != KIF_SESSION_QUIT;) {
        if (event == KIF_SESSION_SUSPEND)
            assert_true(session->ops->suspend(session, NULL));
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
    assert_no_event(session);
    signal(SIGINT, own_handler);
    session->ops->close(session);
    assert_ptr_equal(signal(SIGINT, SIG_DFL), own_handler);
    assert_ptr_equal(signal(SIGTERM, SIG_DFL), own_handler);
    assert_ptr_equal(signal(SIGHUP, SIG_DFL), SIG_IGN);
}

static void hang(void) {
    kif_session *session = open_headless();
    raise(SIGINT);
    session->ops->close(session); /* as the console thread does, without the game */
    for (;;)
        pause();
}

static void answer_and_take_time(void) {
    open_headless();
    raise(SIGINT);
    kif_session_answer_quit();
    kif_sleep_until(kif_now() + 2300 * KIF_MILLISECOND);
}

static void answer_and_be_asked_again(void) {
    open_headless();
    raise(SIGINT);
    kif_session_answer_quit();
    kif_sleep_until(kif_now() + 300 * KIF_MILLISECOND);
    raise(SIGTERM);
}

TEST(only_an_unanswered_or_repeated_quit_signal_is_fatal) {
    pid_t hung = start_child(hang), slow = start_child(answer_and_take_time);
    assert_int_equal(exit_status_of(start_child(answer_and_be_asked_again)), 128 + SIGTERM);
    assert_int_equal(exit_status_of(hung), 128 + SIGINT);
    assert_int_equal(exit_status_of(slow), 0);
}

static void terminate_self(void) {
    raise(SIGTERM);
}

TEST(a_forked_child_dies_of_its_own_signals) {
    kif_session *session = open_headless();
    assert_int_equal(exit_status_of(start_child(terminate_self)), 128 + SIGTERM);
    assert_no_event(session);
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
