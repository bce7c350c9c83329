/* Taking and dropping master, with and without privilege, and start-up failing at every step. */
#include <errno.h>

#include "tests/unit/display/rig.h"

TEST(releasing_drops_master_and_returning_keeps_the_buffers) {
    rig_start();
    void *pixels = rig.surfaces[0].pixels;
    rig_release();
    rig_release();
    assert_null(rig.card->master);
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();
    assert_ptr_equal(rig.surfaces[0].pixels, pixels);
    assert_int_equal(rig.card->opens, 1);
    assert_int_equal(rig.card->modesets, 2);
}

TEST(a_release_forgets_the_pending_flip) {
    rig.card->has_vblank = rig.card->holds_events = true;
    rig_start();
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_OK);
    rig_release();
    fake_deliver_event(rig.card);
    assert_int_equal(rig_poll(), 0);
}

static void assert_busy_until_the_other_lets_go(void) {
    for (int i = 0; i < 3; i++) {
        assert_int_equal(rig_connect(), KIF_DISPLAY_BUSY);
        assert_contains(rig.error.message, "in use by another program");
    }
    rig.card->has_foreign_master = false;
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();
    assert_last_frame_is_on(rig.card, 0);
}

TEST(another_master_means_busy) {
    for (int is_unprivileged = 0; is_unprivileged <= 1; is_unprivileged++) {
        machine.is_unprivileged = is_unprivileged;
        rig_close();
        rig.card->has_foreign_master = true;
        assert_true(rig_open());
        assert_busy_until_the_other_lets_go();
        rig_release();
        rig.card->has_foreign_master = true;
        assert_busy_until_the_other_lets_go();
    }
}

TEST(a_seat_manager_keeps_master_to_itself_and_may_revoke_it) {
    machine.session.grants_master = true;
    assert_true(rig_open());
    assert_int_equal(rig.card->opens, 0);
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();

    struct fake_file *ours = rig.card->master;
    rig.card->master = NULL;
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_BUSY);
    rig_release();
    rig.card->master = ours;
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();
    assert_last_frame_is_on(rig.card, 0);
    assert_int_equal(rig.card->opens, 1);
    rig_close();
    assert_int_equal(machine.master_calls, 0);
}

TEST(a_new_seat_gets_a_new_descriptor) {
    machine.session.grants_master = true;
    rig_start();
    rig_release();
    machine.session.epoch++;
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();
    assert_int_equal(rig.card->opens, 2);
    assert_last_frame_is_on(rig.card, 0);
}

static bool starts_up(void) {
    if (!rig_open() || rig_connect() != KIF_DISPLAY_OK || rig_begin_show(NULL, 0) != KIF_DISPLAY_OK)
        return false;
    rig_await(KIF_DISPLAY_SHOWN);
    return true;
}

static void fail_each_call(fake_driver driver, int failure) {
    int refusals = 0, call = 0;
    for (bool has_failed = true; has_failed;) {
        rig.card = fake_add_card(1);
        rig.card->driver = driver;
        fake_plug(rig.card, 0, HDMI, RIG_WIDTH, RIG_HEIGHT);
        rig.error.message[0] = '\0';
        machine.calls_until_failure = ++call;
        machine.failure = failure;
        stderr_capture_begin();
        bool started = starts_up();
        stderr_capture_end();
        has_failed = machine.calls_until_failure == 0;
        machine.calls_until_failure = 0;
        if (started)
            assert_last_frame_is_on(rig.card, 0);
        else
            assert_true(has_failed && rig.error.message[0]);
        refusals += !started;
        rig_tear_down(NULL);
        assert_null(rig.card->master);
    }
    assert_in_range(refusals, 20, call - 20); /* some failures are fatal, and some survived */
}

TEST(failing_each_system_call_of_start_up_leaves_nothing_behind) {
    rig.card->driver = DRIVER_RENDER_ONLY;
    fail_each_call(DRIVER_ATOMIC, ENOMEM);
    machine.is_unprivileged = true;
    fail_each_call(DRIVER_LEGACY, EACCES);
}

TEST(a_kernel_that_calls_everyone_master_is_asked_again) {
    machine.ignores_permits = true;
    for (int is_old = 0; is_old <= 1; is_old++) {
        machine.is_linux_4_4 = is_old;
        rig_close();
        rig.card->has_foreign_master = rig.config.must_be_free = true;
        assert_false(rig_open());
        assert_contains(rig.error.message, "in use by another program");
        rig.config.must_be_free = false;
        assert_true(rig_open());
        assert_busy_until_the_other_lets_go();
        rig_release();
        assert_null(rig.card->master);
    }
}

TEST(a_user_who_may_not_drop_master_closes_the_card) {
    machine.is_linux_4_4 = machine.is_unprivileged = true;
    assert_true(rig_open());
    for (int trip = 0; trip < 2; trip++) {
        assert_null(rig.card->master);
        assert_int_equal(fake_count_mappings(), 0); /* each would keep the card open */
        assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
        rig_show();
        assert_last_frame_is_on(rig.card, 0);
        rig_release();
    }
    assert_null(rig.card->master);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(releasing_drops_master_and_returning_keeps_the_buffers),
        RIG_TEST(a_release_forgets_the_pending_flip),
        RIG_TEST(another_master_means_busy),
        RIG_TEST(a_seat_manager_keeps_master_to_itself_and_may_revoke_it),
        RIG_TEST(a_new_seat_gets_a_new_descriptor),
        RIG_TEST(failing_each_system_call_of_start_up_leaves_nothing_behind),
        RIG_TEST(a_kernel_that_calls_everyone_master_is_asked_again),
        RIG_TEST(a_user_who_may_not_drop_master_closes_the_card),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
