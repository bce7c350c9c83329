/* The VT session over the stand-in: taking, switching and giving back. */
#include <signal.h>

#include "kernel_if/terminal/terminal.h"
#include "tests/unit/session/helpers.h"

static void switch_away(kif_session *session, int vt) {
    fake_switch(vt);
    assert_next_event(session, KIF_SESSION_RELEASE);
    session->ops->acknowledge_release(session);
}

static const char *refusal(int vt) {
    static sc_error error;
    kif_session *session = kif_session_open(&(kif_session_config){.vt = vt}, &error);
    if (session) {
        assert_false(session->ops->take(session, &error));
        session->ops->close(session);
    }
    return error.message;
}

TEST(takes_its_own_vt_and_gives_it_back) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(0);
    assert_true(fake_is_taken(1));
    assert_no_event(session, true);
    session->ops->close(session);
    assert_true(fake_is_as_booted());
    assert_false(kernel->was_ever_stuck);
}

TEST(a_switch_waits_for_the_acknowledgement) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(0);
    session->ops->switch_to(session, 2);
    assert_next_event(session, KIF_SESSION_RELEASE);
    assert_no_event(session, true);
    assert_int_equal(kernel->in_front, 1);
    session->ops->acknowledge_release(session);
    assert_int_equal(kernel->in_front, 2);
    assert_no_event(session, false);
    fake_switch(1);
    assert_next_event(session, KIF_SESSION_ACQUIRE);
    session->ops->close(session);
}

TEST(events_alternate_in_any_burst_of_switches) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(0);
    random_source random = {7};
    bool active = true;
    for (int round = 0; round < 500; round++) {
        for (int switches = random_int(&random, 1, 4); switches > 0; switches--)
            fake_switch(random_int(&random, 1, 3));
        for (kif_session_event event; (event = session->ops->next_event(session, active));) {
            assert_int_equal(event, active ? KIF_SESSION_RELEASE : KIF_SESSION_ACQUIRE);
            assert_int_equal(kernel->in_front, 1);
            if (active)
                session->ops->acknowledge_release(session);
            active = !active;
        }
        assert_int_equal(active, kernel->in_front == 1);
        assert_int_equal(kernel->waiting_switch, 0);
    }
    session->ops->close(session);
}

TEST(closing_grants_a_switch_that_is_waiting) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(0);
    fake_switch(2);
    session->ops->close(session);
    assert_int_equal(kernel->in_front, 2);
}

TEST(with_no_terminal_it_takes_a_free_vt_and_returns) {
    fake_kernel *kernel = fake_kernel_boot();
    kernel->controlling_vt = 0;
    kif_session *session = take_console(0);
    assert_true(fake_is_taken(FAKE_FREE_VT));
    assert_int_equal(kernel->in_front, FAKE_FREE_VT);
    session->ops->close(session);
    assert_true(fake_is_as_booted());
}

TEST(it_does_not_pull_the_user_off_another_vt_at_the_end) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(4);
    switch_away(session, 2);
    session->ops->close(session);
    assert_int_equal(kernel->in_front, 2);
}

TEST(an_ordinary_user_adopts_a_vt_that_is_theirs) {
    fake_kernel *kernel = fake_kernel_boot();
    kernel->is_root = false;
    kernel->controlling_vt = 0;
    assert_contains(refusal(0), "sudo");
    assert_contains(refusal(4), "/dev/tty4: Permission denied");
    kernel->vts[4].is_users = true;
    kif_session *session = take_console(4);
    assert_true(fake_is_taken(4));
    session->ops->close(session);
    assert_true(fake_is_as_booted());
}

TEST(after_su_the_controlling_terminal_is_enough) {
    fake_kernel_boot()->is_root = false;
    kif_session *session = take_console(0);
    assert_true(fake_is_taken(1));
    session->ops->close(session);
}

TEST(a_kernel_without_vts_needs_none) {
    fake_kernel *kernel = fake_kernel_boot();
    kernel->has_vts = false;
    kernel->controlling_vt = 0;
    kif_session *session = take_console(0);
    assert_int_equal(session->ops->terminal(session), -1);
    session->ops->close(session);
    assert_contains(refusal(2), "/dev/tty2: No such file");
}

TEST(it_refuses_what_is_another_programs) {
    fake_kernel *kernel = fake_kernel_boot();
    assert_contains(refusal(64), "1 to 63");
    kernel->vts[2].switching.mode = VT_PROCESS;
    assert_contains(refusal(2), "another program has tty2");

    kernel = fake_kernel_boot();
    kernel->vts[1].screen_mode = KD_GRAPHICS;
    assert_contains(refusal(2), "the program on tty1 does not let go");
    kernel->vts[1].screen_mode = KD_TEXT;
    assert_true(fake_is_as_booted());
}

TEST(a_second_game_leaves_the_first_alone) {
    fake_kernel_boot();
    kif_session *session = take_console(0);
    assert_contains(refusal(0), "another game is using tty1");
    assert_true(fake_is_taken(1));
    session->ops->close(session);
}

TEST(a_keyboard_that_was_found_dead_is_left_alive) {
    fake_kernel *kernel = fake_kernel_boot();
    kernel->vts[1].keyboard_mode = K_OFF;
    kif_session *session = take_console(0);
    session->ops->close(session);
    assert_int_equal(kernel->vts[1].keyboard_mode, K_UNICODE);
}

TEST(terminal_keys_are_raw_and_never_a_background_jobs) {
    fake_kernel *kernel = fake_kernel_boot();
    kif_session *session = take_console(0);
    assert_true(session->ops->set_terminal_keys(session, true));
    assert_int_equal(kernel->vts[1].keyboard_mode, K_MEDIUMRAW);
    assert_int_equal(kernel->vts[1].line.c_lflag & (ICANON | ECHO | ISIG), 0);
    assert_int_equal(kernel->vts[1].line.c_iflag & (ICRNL | IXON), 0);
    assert_true(session->ops->set_terminal_keys(session, false));
    assert_true(fake_is_taken(1));
    kernel->in_background = true;
    assert_false(session->ops->set_terminal_keys(session, true));
    assert_true(fake_is_taken(1));
    session->ops->close(session);
    assert_true(fake_is_as_booted());
}

TEST(lending_puts_everything_back_until_the_next_take) {
    fake_kernel_boot();
    kif_session *session = take_console(2);
    assert_true(session->ops->set_terminal_keys(session, true));
    session->ops->lend(session);
    assert_true(fake_is_as_booted());
    assert_ptr_equal(signal(SIGTSTP, SIG_DFL), SIG_DFL);
    assert_no_event(session, false);
    assert_true(session->ops->take(session, NULL));
    assert_next_event(session, KIF_SESSION_ACQUIRE);
    assert_true(fake_is_taken(2));
    session->ops->close(session);
    assert_true(fake_is_as_booted());
}

TEST(a_terminal_that_was_hung_up_is_reopened_in_front_away_and_while_lent) {
    for (int is_root = 0; is_root <= 1; is_root++) {
        fake_kernel *kernel = fake_kernel_boot();
        kernel->is_root = is_root;
        kernel->vts[1].is_users = true;
        kif_session *session = take_console(0);
        fake_hang_up(1);
        kernel->vts[1].keyboard_mode = K_UNICODE;
        session->ops->switch_to(session, 2);
        assert_true(fake_is_taken(1));
        assert_next_event(session, KIF_SESSION_RELEASE);
        fake_hang_up(1);
        session->ops->acknowledge_release(session);
        assert_int_equal(kernel->in_front, 2);
        fake_hang_up(1);
        fake_switch(1);
        assert_next_event(session, KIF_SESSION_ACQUIRE);
        assert_contains(refusal(1), "another game is using tty1");

        session->ops->lend(session);
        fake_hang_up(1);
        assert_true(session->ops->take(session, NULL));
        assert_true(fake_is_taken(1));
        session->ops->close(session);
        assert_true(fake_is_as_booted());
    }
}

static sc_error last_said;

static void note_line(void *context, const sc_log_line *line) {
    (void)context;
    sc_fail(&last_said, "%s", line->text);
}

TEST(a_right_that_was_lost_is_reported) {
    const char *reasons[] = {"drops root", "tty2 was hung up and cannot be taken again"};
    const kif_log log = {.write = note_line};
    for (int hangs_up = 0; hangs_up <= 1; hangs_up++) {
        fake_kernel *kernel = fake_kernel_boot();
        kif_session *session = kif_session_open(&(kif_session_config){&log, .vt = 2}, NULL);
        assert_true(session->ops->take(session, NULL));
        kernel->is_root = false;
        if (hangs_up)
            fake_hang_up(2);
        session->ops->switch_to(session, 1);
        assert_next_event(session, KIF_SESSION_SUSPEND);
        sc_error error;
        last_said = (sc_error){""};
        assert_false(session->ops->suspend(session, true, &error));
        assert_contains(error.message, reasons[hangs_up]);
        /* The stand-in has one user for all processes, so the guardian has lost its right too. */
        assert_contains(last_said.message, "run `sudo scanout-reset --vt 2`");
        session->ops->close(session);
    }
}

static kif_session *parents_session;

static void look_for_the_terminal(void) {
    assert_int_equal(kif_terminal_number(parents_session->ops->terminal(parents_session)), 0);
}

TEST(a_forked_child_does_not_hold_the_terminal) {
    fake_kernel_boot();
    parents_session = take_console(0);
    assert_int_equal(exit_status_of(start_child(look_for_the_terminal)), 0);
    assert_int_equal(kif_terminal_number(parents_session->ops->terminal(parents_session)), 1);
    parents_session->ops->close(parents_session);
}

/* Returns whether the start succeeded. */
static bool start_and_end(void) {
    sc_error error = {""};
    kif_session *session = kif_session_open(&(kif_session_config){0}, &error);
    bool taken = session && session->ops->take(session, &error);
    if (taken) {
        session->ops->set_terminal_keys(session, true);
    } else {
        assert_true(fake_is_as_booted());
        assert_contains(error.message, "; ");
    }
    if (session)
        session->ops->close(session);
    return taken;
}

static void fail_each_call(int controlling_vt, bool is_root) {
    fake_kernel_boot();
    int descriptors = open_descriptor_count(), refusals = 0;
    for (int call = 1;; call++) {
        fake_kernel *kernel = fake_kernel_boot();
        kernel->controlling_vt = controlling_vt;
        kernel->is_root = is_root;
        kernel->vts[1].is_users = true;
        kernel->failing_call = call;
        refusals += !start_and_end();
        if (!fake_is_as_booted())
            fail_msg("the console is changed after call %d of %d failed", call, kernel->calls);
        assert_int_equal(open_descriptor_count(), descriptors);
        if (kernel->calls < call)
            break;
    }
    assert_in_range(refusals, 10, 100);
}

TEST(whichever_call_fails_the_console_is_as_it_was) {
    fail_each_call(1, true);
    fail_each_call(1, false);
    fail_each_call(0, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_its_own_vt_and_gives_it_back),
        cmocka_unit_test(a_switch_waits_for_the_acknowledgement),
        cmocka_unit_test(events_alternate_in_any_burst_of_switches),
        cmocka_unit_test(closing_grants_a_switch_that_is_waiting),
        cmocka_unit_test(with_no_terminal_it_takes_a_free_vt_and_returns),
        cmocka_unit_test(it_does_not_pull_the_user_off_another_vt_at_the_end),
        cmocka_unit_test(an_ordinary_user_adopts_a_vt_that_is_theirs),
        cmocka_unit_test(after_su_the_controlling_terminal_is_enough),
        cmocka_unit_test(a_kernel_without_vts_needs_none),
        cmocka_unit_test(it_refuses_what_is_another_programs),
        cmocka_unit_test(a_second_game_leaves_the_first_alone),
        cmocka_unit_test(a_keyboard_that_was_found_dead_is_left_alive),
        cmocka_unit_test(terminal_keys_are_raw_and_never_a_background_jobs),
        cmocka_unit_test(lending_puts_everything_back_until_the_next_take),
        cmocka_unit_test(a_terminal_that_was_hung_up_is_reopened_in_front_away_and_while_lent),
        cmocka_unit_test(a_right_that_was_lost_is_reported),
        cmocka_unit_test(a_forked_child_does_not_hold_the_terminal),
        cmocka_unit_test(whichever_call_fails_the_console_is_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
