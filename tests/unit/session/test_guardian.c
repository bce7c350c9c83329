/* The guardian over the stand-in, with games that are forked to die or stop. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel_if/session/guardian/thread_status.h"
#include "tests/unit/session/helpers.h"

static void die_with_raw_keys(void) {
    kif_session *session = take_console(0);
    assert_true(session->ops->set_terminal_keys(session, true));
    raise(SIGKILL);
}

static void die_as_session_leader(void) {
    take_console(0);
    fake_hang_up(1);
    raise(SIGKILL);
}

static void assert_restored_after(void (*game)(void)) {
    assert_int_equal(exit_status_of(start_child(game)), 128 + SIGKILL);
    assert_eventually(fake_is_as_booted());
    kif_session *next = take_console(0); /* it waits for the last guardian to finish */
    next->ops->close(next);
}

TEST(it_restores_modes_line_and_the_old_vt) {
    fake_kernel_boot();
    assert_restored_after(die_with_raw_keys);
    fake_kernel_boot()->controlling_vt = 0;
    assert_restored_after(die_with_raw_keys);
}

TEST(it_regains_an_ordinary_users_terminal_after_a_hang_up) {
    fake_kernel *kernel = fake_kernel_boot();
    kernel->is_root = false;
    kernel->vts[1].is_users = true;
    assert_restored_after(die_as_session_leader);
}

TEST(it_helps_a_living_game_whose_terminal_was_hung_up) {
    fake_kernel_boot();
    kif_session *session = take_console(0);
    fake_hang_up(1);
    session->ops->close(session);
    assert_true(fake_is_as_booted());
}

static const char *brightness_path;

static void die_in_the_dark(void) {
    kif_session *session = take_console(0);
    int fd = open(brightness_path, O_WRONLY);
    session->ops->guard_backlight(session, fd, 200);
    close(fd);
    raise(SIGKILL);
}

static bool brightness_is(const char *expected) {
    char text[8] = "";
    int fd = open(brightness_path, O_RDONLY);
    bool equal = read(fd, text, sizeof text - 1) > 0 && strcmp(text, expected) == 0;
    close(fd);
    return equal;
}

TEST(it_puts_the_backlight_back) {
    fake_kernel_boot();
    brightness_path = scratch_file("brightness", "0\n", 2);
    assert_restored_after(die_in_the_dark);
    assert_eventually(brightness_is("200\n"));
}

static void take_over_again(kif_session *session) {
    assert_next_event(session, KIF_SESSION_SUSPEND);
    assert_true(session->ops->suspend(session, true, NULL));
    assert_next_event(session, KIF_SESSION_ACQUIRE);
    assert_true(fake_is_taken(1));
    session->ops->close(session);
}

static void stop_without_warning(void) {
    kif_session *session = take_console(0);
    raise(SIGSTOP);
    take_over_again(session);
}

static void stop_on_request(void) {
    kif_session *session = take_console(0);
    raise(SIGTSTP);
    take_over_again(session);
}

static pid_t start_and_see_stopped(void (*body)(void)) {
    pid_t game = start_child(body);
    int status;
    assert_int_equal(waitpid(game, &status, WUNTRACED), game);
    assert_true(WIFSTOPPED(status));
    return game;
}

TEST(a_stopped_game_loses_the_console_and_takes_it_again) {
    fake_kernel *kernel = fake_kernel_boot();
    pid_t game = start_and_see_stopped(stop_without_warning);
    fake_switch(2);
    assert_eventually(kernel->in_front == 2 && kernel->vts[1].switching.mode == VT_AUTO);
    kif_session *other = take_console(1);
    other->ops->close(other);
    kill(game, SIGCONT);
    assert_int_equal(exit_status_of(game), 0);
    assert_true(fake_is_as_booted());
}

TEST(a_suspended_game_has_restored_the_console_before_it_stops) {
    fake_kernel_boot();
    pid_t game = start_and_see_stopped(stop_on_request);
    assert_true(fake_is_as_booted());
    kill(game, SIGCONT);
    assert_int_equal(exit_status_of(game), 0);
}

TEST(the_game_sees_no_child) {
    sigset_t child_ended, before, pending;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &child_ended, &before);
    fake_kernel_boot();
    kif_session *session = take_console(0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG | __WALL), -1);
    assert_int_equal(errno, ECHILD);
    session->ops->close(session);
    sigpending(&pending);
    assert_false(sigismember(&pending, SIGCHLD));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

TEST(thread_status_tell_a_halted_thread_from_a_sleeping_one) {
    assert_false(
        kif_thread_status_parse("Name:\tT\nState:\tS (sleeping)\nCoreDumping:\t0\n").halted);
    assert_false(kif_thread_status_parse("").halted);
    assert_true(
        kif_thread_status_parse("Name:\tx\nState:\tD (disk sleep)\nCoreDumping:\t1\n").halted);
    kif_thread_status traced = kif_thread_status_parse("Name:\tx\nState:\tt (tracing stop)\n"
                                                       "voluntary_ctxt_switches:\t42\n"
                                                       "nonvoluntary_ctxt_switches:\t7\n");
    assert_true(traced.halted);
    assert_int_equal(traced.switches, 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_restores_modes_line_and_the_old_vt),
        cmocka_unit_test(it_regains_an_ordinary_users_terminal_after_a_hang_up),
        cmocka_unit_test(it_helps_a_living_game_whose_terminal_was_hung_up),
        cmocka_unit_test(it_puts_the_backlight_back),
        cmocka_unit_test(a_stopped_game_loses_the_console_and_takes_it_again),
        cmocka_unit_test(a_suspended_game_has_restored_the_console_before_it_stops),
        cmocka_unit_test(the_game_sees_no_child),
        cmocka_unit_test(thread_status_tell_a_halted_thread_from_a_sleeping_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
