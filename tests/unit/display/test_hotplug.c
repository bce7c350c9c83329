/* Monitors and cards that come and go, and bad links. */
#include "tests/unit/display/rig.h"

static void assert_absent(const char *reason) {
    assert_int_equal(rig_connect(), KIF_DISPLAY_ABSENT);
    assert_contains(rig.error.message, reason);
}

static void set_status(int connector, drmModeConnection status) {
    rig.card->connectors[connector].status = status;
    fake_send_uevent("drm");
}

TEST(a_monitor_may_come_late_go_and_come_back_different) {
    set_status(0, DRM_MODE_DISCONNECTED);
    assert_true(rig_open());
    assert_absent("no monitor is connected to HDMI-A-1");
    set_status(0, DRM_MODE_CONNECTED);
    rig_follow_change();
    assert_last_frame_is_on(rig.card, 0);

    set_status(0, DRM_MODE_DISCONNECTED);
    assert_int_equal(rig_poll(), KIF_DISPLAY_CHANGED);
    assert_absent("no monitor");
    fake_plug(rig.card, 0, HDMI, 100, 30);
    fake_send_uevent("drm");
    rig_follow_change();
    assert_int_equal(rig.surfaces[0].width, 100);
    assert_last_frame_is_on(rig.card, 0);
}

TEST(events_that_leave_our_output_alone_do_not_interrupt) {
    fake_plug(rig.card, 1, HDMI, 32, 32);
    set_status(0, DRM_MODE_DISCONNECTED);
    rig_start();
    set_status(0, DRM_MODE_CONNECTED);
    fake_plug(fake_add_card(1), 0, HDMI, 32, 32);
    fake_set_wall_clock();
    assert_int_equal(rig_poll(), 0);
    rig_show();
    assert_last_frame_is_on(rig.card, 1);
}

TEST(only_events_of_drm_devices_cause_a_probe) {
    rig_start();
    fake_plug(rig.card, 0, HDMI, 32, 32);
    fake_send_uevent("usb");
    fake_send_uevent("drm_dp_aux_dev");
    assert_int_equal(rig_poll(), 0);
    fake_send_uevent("drm");
    assert_int_equal(rig_poll(), KIF_DISPLAY_CHANGED);
}

TEST(events_while_away_are_left_to_the_next_probe) {
    rig_start();
    rig_release();
    set_status(0, DRM_MODE_DISCONNECTED);
    assert_int_equal(rig_poll(), 0);
    assert_null(rig.card->master);
    assert_absent("no monitor");
}

TEST(the_picture_moves_to_another_card_when_its_monitor_goes) {
    fake_card *second = fake_add_card(1);
    fake_plug(second, 0, HDMI, RIG_WIDTH, RIG_HEIGHT);
    rig_start();
    set_status(0, DRM_MODE_DISCONNECTED);
    rig_follow_change();
    assert_last_frame_is_on(second, 0);
    assert_null(rig.card->master);
}

TEST(a_named_connector_is_waited_for) {
    fake_plug(rig.card, 1, HDMI, 32, 32)->status = DRM_MODE_DISCONNECTED;
    strcpy(rig.config.connectors[0], "HDMI-A-2");
    assert_true(rig_open());
    assert_absent("no monitor is connected to HDMI-A-2");
    set_status(1, DRM_MODE_CONNECTED);
    rig_follow_change();
    assert_last_frame_is_on(rig.card, 1);
}

TEST(a_new_monitor_without_the_wanted_mode_gets_its_own) {
    rig.config.modes[0].width = RIG_WIDTH;
    rig.config.modes[0].height = RIG_HEIGHT;
    rig_start();
    fake_plug(rig.card, 0, HDMI, 40, 30);
    fake_send_uevent("drm");
    stderr_capture_begin();
    rig_follow_change();
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_int_equal(count_occurrences(stderr_capture_end(), "has no mode 64x48"), 1);
    assert_int_equal(rig.output.width, 40);
}

TEST(a_removed_card_is_let_go_and_found_again) {
    rig.config.card = "/dev/dri/card0";
    rig_start();
    fake_remove_card(rig.card);
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_ABSENT);
    rig_await(KIF_DISPLAY_CHANGED);
    assert_absent("no card /dev/dri/card0");
    assert_int_equal(fake_count_mappings(), 0);
    memset(rig.surfaces[0].pixels, 0, rig.surfaces[0].pitch); /* still there, for a late writer */

    fake_plug(fake_add_card(0), 0, HDMI, RIG_WIDTH, RIG_HEIGHT);
    rig_follow_change();
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_card_may_be_replaced_during_a_flip_or_while_away) {
    rig.card->holds_events = true;
    rig_start();
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_OK);
    fake_remove_card(rig.card);
    fake_card *second = fake_add_card(1);
    fake_plug(second, 0, HDMI, 32, 32);
    rig_follow_change();
    assert_last_frame_is_on(second, 0);

    rig_release();
    fake_remove_card(second);
    fake_plug(fake_add_card(1), 0, HDMI, 32, 32);
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig_show();
    assert_last_frame_is_on(second, 0);
}

TEST(a_monitor_pulled_before_the_modeset_is_no_failure) {
    assert_true(rig_open());
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig.card->connectors[0].status = DRM_MODE_DISCONNECTED;
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_ABSENT);
    rig_await(KIF_DISPLAY_CHANGED);
}

TEST(a_late_card_is_found_even_if_its_permissions_are_later_still) {
    fake_remove_card(rig.card);
    rig.config.may_be_late = true;
    assert_true(rig_open());
    assert_absent("no card in /dev/dri");
    fake_plug(fake_add_card(0), 0, HDMI, 32, 32);
    rig.card->is_forbidden = true;
    assert_int_equal(rig_poll(), 0);
    rig.card->is_forbidden = false;
    rig_follow_change();
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_late_monitor_is_found_without_netlink) {
    machine.forbids_netlink = true;
    set_status(0, DRM_MODE_DISCONNECTED);
    assert_true(rig_open());
    assert_absent("no monitor");
    set_status(0, DRM_MODE_CONNECTED);
    rig_follow_change();
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_bad_link_is_trained_again) {
    uint64_t *link = &rig.card->state.values[CONNECTOR_0][PROP_LINK_STATUS];
    rig_start();
    *link = DRM_MODE_LINK_STATUS_BAD;
    fake_send_uevent("drm");
    rig_follow_change();
    assert_int_equal(*link, DRM_MODE_LINK_STATUS_GOOD);
    assert_int_equal(rig.card->modesets, 2);
}

TEST(a_monitor_is_not_probed_until_it_is_switched_on_again) {
    rig_start();
    assert_true(rig.display->ops->set_power(rig.display, false, &rig.error));
    set_status(0, DRM_MODE_DISCONNECTED);
    assert_int_equal(rig_poll(), 0);
    assert_true(rig.display->ops->set_power(rig.display, true, &rig.error));
    rig_await(KIF_DISPLAY_CHANGED);
    assert_absent("no monitor");
}

TEST(frames_and_switches_go_on_while_a_probe_stalls) {
    rig_start();
    machine.has_slow_drivers = true;
    fake_send_uevent("drm");
    assert_int_equal(rig_poll(), 0);
    assert_eventually(machine.stalled_probes == 1);
    rig_show();
    assert_last_frame_is_on(rig.card, 0);
    rig_release();
    assert_null(rig.card->master);
    assert_absent("slow to answer");

    fake_plug(rig.card, 0, HDMI, 40, 30);
    machine.has_slow_drivers = false;
    rig_follow_change();
    assert_int_equal(rig.output.width, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_monitor_may_come_late_go_and_come_back_different),
        RIG_TEST(events_that_leave_our_output_alone_do_not_interrupt),
        RIG_TEST(only_events_of_drm_devices_cause_a_probe),
        RIG_TEST(events_while_away_are_left_to_the_next_probe),
        RIG_TEST(the_picture_moves_to_another_card_when_its_monitor_goes),
        RIG_TEST(a_named_connector_is_waited_for),
        RIG_TEST(a_new_monitor_without_the_wanted_mode_gets_its_own),
        RIG_TEST(a_removed_card_is_let_go_and_found_again),
        RIG_TEST(a_card_may_be_replaced_during_a_flip_or_while_away),
        RIG_TEST(a_monitor_pulled_before_the_modeset_is_no_failure),
        RIG_TEST(a_late_card_is_found_even_if_its_permissions_are_later_still),
        RIG_TEST(a_late_monitor_is_found_without_netlink),
        RIG_TEST(frames_and_switches_go_on_while_a_probe_stalls),
        RIG_TEST(a_bad_link_is_trained_again),
        RIG_TEST(a_monitor_is_not_probed_until_it_is_switched_on_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
