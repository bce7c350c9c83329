/* Frames reach the monitor on odd and bad drivers. For good ones, see tests/boards. */
#include "tests/unit/display/rig.h"

static void set_refresh(double hertz) {
    rig.card->connectors[0].mode_count = 0;
    fake_add_mode(&rig.card->connectors[0], RIG_WIDTH, RIG_HEIGHT, hertz);
}

static void show_frames(int count) {
    for (int i = 0; i < count; i++) {
        rig_show();
        assert_last_frame_is_on(rig.card, 0);
    }
}

TEST(the_kernels_pitch_is_used) {
    fake_plug(rig.card, 0, HDMI, 376, 96);
    rig.card->pitch_alignment = 256;
    rig_start();
    assert_int_equal(rig.surfaces[0].pitch, 1536);
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_lost_event_is_made_up_and_a_late_one_ignored) {
    set_refresh(2);
    rig.card->has_vblank = rig.card->holds_events = true;
    rig_start();
    show_frames(1);
    struct drm_event_vblank late = rig.card->event;

    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_OK);
    struct drm_event_vblank awaited = rig.card->event;
    rig.card->event = late;
    fake_deliver_event(rig.card);
    assert_int_equal(rig_poll(), 0);
    rig.card->event = awaited;
    fake_deliver_event(rig.card);
    assert_int_equal(rig_poll(), KIF_DISPLAY_SHOWN);
}

TEST(a_driver_that_sends_no_events_is_soon_not_waited_for) {
    rig.config.log = &(kif_log){.verbose = true};
    rig.card->events_to_lose = 100;
    stderr_capture_begin();
    rig_start();
    show_frames(20);
    rig_close();
    assert_int_equal(count_occurrences(stderr_capture_end(), "did not report a page flip"), 3);
}

TEST(a_busy_flip_is_tried_again) {
    rig_start();
    rig.card->flips_to_refuse = 1;
    show_frames(2);
    assert_int_equal(rig.card->flips_to_refuse, 0);
    assert_int_equal(rig.card->atomic_commits, 4);
}

TEST(a_flip_that_stays_busy_becomes_a_modeset) {
    rig_start();
    rig.card->flips_to_refuse = 1000000;
    show_frames(1);
    assert_int_equal(rig.card->modesets, 2);
}

static void assert_legacy_takes_over(fake_driver driver, int atomic_commits) {
    rig.card->driver = driver;
    rig.card->atomic_commits = rig.card->flips = 0;
    stderr_capture_begin();
    rig_start();
    show_frames(3);
    rig_release();
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    show_frames(3);
    assert_int_equal(count_occurrences(stderr_capture_end(), "using legacy mode setting"), 1);
    assert_int_equal(rig.card->atomic_commits, atomic_commits);
    assert_int_equal(rig.card->flips, 5);
}

TEST(the_legacy_path_takes_over_and_says_so_once) {
    assert_legacy_takes_over(DRIVER_LEGACY, 0);
    assert_legacy_takes_over(DRIVER_FAILS_ATOMIC_COMMITS, 3);
    assert_legacy_takes_over(DRIVER_FAILS_ATOMIC_FLIPS, 4);
}

TEST(atomic_commits_come_back_after_failures_that_pass) {
    rig_start();
    rig.card->atomic_commits_to_fail = 1;
    stderr_capture_begin();
    show_frames(3);
    assert_string_equal(stderr_capture_end(), "");
    assert_int_equal(rig.card->atomic_commits, 4);

    rig.card->atomic_commits = 0;
    rig.card->atomic_commits_to_fail = 3;
    stderr_capture_begin();
    show_frames(3 + 120);
    assert_contains(stderr_capture_end(), "legacy");
    assert_int_equal(rig.card->atomic_commits, 3);
    show_frames(5);
    assert_int_equal(rig.card->atomic_commits, 8);
}

TEST(the_last_picture_comes_back_in_the_surface_that_is_drawn_last) {
    assert_true(rig_open());
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    rig.display->ops->restore_picture(rig.display);
    assert_non_null(fake_shown_buffer(rig.card, 0));
    assert_int_equal(fake_monitor_pixel(rig.card, 0, 0, 0), 0);
    for (int trip = 0; trip < RIG_SURFACES; trip++) {
        show_frames(1);
        rig_release();
        rig.card->state.values[PRIMARY_PLANE_0][PROP_FB_ID] = 0;
        assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
        rig.display->ops->restore_picture(rig.display);
        for (int i = 0; i < RIG_SURFACES - 1; i++)
            memset(rig.surfaces[i].pixels, 0xee, rig.surfaces[i].pitch);
        assert_last_frame_is_on(rig.card, 0);
        assert_int_equal(rig_poll(), 0);
    }
}

TEST(the_legacy_path_can_be_demanded) {
    rig.config.no_atomic = true;
    rig_start();
    show_frames(2);
    assert_int_equal(rig.card->atomic_commits, 0);
}

TEST(a_driver_that_cannot_flip_gets_modesets) {
    rig.card->driver = DRIVER_CANNOT_FLIP;
    rig_start();
    show_frames(3);
    assert_int_equal(rig.card->modesets, 4);
}

TEST(a_driver_that_refuses_everything_is_a_failure) {
    rig.card->driver = DRIVER_FAILS_EVERYTHING;
    assert_true(rig_open());
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_FAILED);
    assert_contains(rig.error.message, "refuses to show 64x48 on HDMI-A-1");
}

static void leave_foreign_state(uint64_t values[FAKE_OBJECTS][FAKE_PROPERTIES]) {
    values[CRTC_1][PROP_ACTIVE] = values[CRTC_1][PROP_MODE_ID] = 1;
    values[CONNECTOR_0 + 1][PROP_CRTC_ID] = values[PRIMARY_PLANE_1][PROP_CRTC_ID] = CRTC_1;
    values[OVERLAY_PLANE][PROP_CRTC_ID] = values[CURSOR_PLANE][PROP_CRTC_ID] = CRTC_0;
    values[OVERLAY_PLANE][PROP_FB_ID] = values[CURSOR_PLANE][PROP_FB_ID] = 99;
    values[PRIMARY_PLANE_1][PROP_FB_ID] = 99;
    values[CRTC_0][PROP_GAMMA_LUT] = values[CRTC_0][PROP_CTM] = 98;
    values[PRIMARY_PLANE_0][PROP_ROTATION] = DRM_MODE_ROTATE_180;
}

TEST(what_another_program_left_behind_is_reset) {
    fake_plug(rig.card, 1, HDMI, 32, 32);
    uint64_t(*values)[FAKE_PROPERTIES] = rig.card->state.values;
    stderr_capture_begin();
    for (fake_driver driver = DRIVER_ATOMIC; driver <= DRIVER_LEGACY; driver++) {
        rig.card->driver = driver;
        rig_start();
        rig_release();
        leave_foreign_state(values);
        assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
        show_frames(1);
        assert_int_equal(values[OVERLAY_PLANE][PROP_FB_ID] | values[CURSOR_PLANE][PROP_FB_ID], 0);
        assert_int_equal(values[CRTC_0][PROP_GAMMA_LUT] | values[CRTC_0][PROP_CTM], 0);
        assert_int_equal(values[CRTC_1][PROP_ACTIVE], 0);
        assert_int_equal(values[PRIMARY_PLANE_0][PROP_ROTATION], DRM_MODE_ROTATE_0);
    }
    assert_int_equal(count_occurrences(stderr_capture_end(), "legacy"), 1);
    assert_int_equal(rig.card->gamma[0x80], 0x8080);
}

static const kif_box pillar_box = {8, 0, 48, 48};

TEST(the_plane_scales_where_a_test_commit_allows) {
    rig_start();
    assert_false(rig_configure(16, 16, pillar_box));
    show_frames(1); /* the refusal has left the old surfaces alone */

    rig.card->scaler = SCALER_WORKS;
    assert_true(rig_configure(16, 16, pillar_box));
    rig_show();
    assert_int_equal(fake_shown_buffer(rig.card, 0)->width, 16);
    assert_int_equal(fake_monitor_pixel(rig.card, 0, 7, 0), 0);
    assert_int_not_equal(fake_monitor_pixel(rig.card, 0, 8, 0), 0);
    assert_int_not_equal(fake_monitor_pixel(rig.card, 0, 55, 47), 0);
    assert_int_equal(fake_monitor_pixel(rig.card, 0, 56, 47), 0);
}

TEST(a_scaler_that_only_passes_tests_is_given_up) {
    rig.card->scaler = SCALER_PASSES_TESTS_ONLY;
    rig_start();
    assert_true(rig_configure(16, 16, pillar_box));
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_ABSENT);
    rig_follow_change();
    assert_false(rig_configure(16, 16, pillar_box));
    assert_last_frame_is_on(rig.card, 0);
}

static int clips_sent_for(const kif_box *damage, int count) {
    assert_int_equal(rig_begin_show(damage, count), KIF_DISPLAY_OK);
    rig_await(KIF_DISPLAY_SHOWN);
    return (int)(rig.card->damage.size / sizeof rig.card->damage.clips[0]);
}

TEST(damage_becomes_clips) {
    const kif_box damage[] = {{1, 2, 3, 4}, {20, 30, 10, 5}};
    const struct drm_mode_rect clips[] = {{1, 2, 4, 6}, {20, 30, 30, 35}}, pixel = {0, 0, 1, 1};
    rig_start();
    assert_false(rig.output.takes_damage);
    assert_int_equal(clips_sent_for(damage, 2), 0);

    rig.card->takes_damage = true;
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_true(rig.output.takes_damage);
    assert_int_equal(clips_sent_for(damage, 2), 0); /* a modeset sends everything */
    assert_int_equal(clips_sent_for(damage, 2), 2);
    assert_memory_equal(rig.card->damage.clips, clips, sizeof clips);
    assert_int_equal(clips_sent_for(damage, 0), 1);
    assert_memory_equal(rig.card->damage.clips, &pixel, sizeof pixel);
    assert_int_equal(clips_sent_for(NULL, 0), 0);
}

TEST(the_output_can_be_switched_off_and_on) {
    stderr_capture_begin();
    for (fake_driver driver = DRIVER_ATOMIC; driver <= DRIVER_LEGACY; driver++) {
        rig.card->driver = driver;
        rig_start();
        assert_true(rig.display->ops->set_power(rig.display, false, &rig.error));
        assert_null(fake_shown_buffer(rig.card, 0));
        rig_show();
        assert_null(fake_shown_buffer(rig.card, 0));
        assert_true(rig.display->ops->set_power(rig.display, true, &rig.error));
        assert_last_frame_is_on(rig.card, 0);
        show_frames(1);
    }
    stderr_capture_end();
    assert_int_equal(rig.card->flips, 2);
}

TEST(the_output_can_be_off_from_the_first_frame) {
    rig_start();
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_true(rig.display->ops->set_power(rig.display, false, &rig.error));
    rig_show();
    assert_null(fake_shown_buffer(rig.card, 0));
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    show_frames(1);
}

TEST(damage_is_not_sought_where_it_gains_nothing) {
    const char *const drivers[] = {"ili9341", "i915", "amdgpu", "msm"};
    rig.card->takes_damage = true;
    for (size_t i = 0; i < sizeof drivers / sizeof drivers[0]; i++) {
        rig.card->name = drivers[i];
        rig_start();
        assert_int_equal(rig.output.takes_damage, i == 0);
    }
}

TEST(a_driver_that_only_pretends_to_scale_is_not_asked_to) {
    rig.card->name = "fsl-dcu-drm";
    rig.card->scaler = SCALER_WORKS;
    rig_start();
    assert_false(rig_configure(16, 16, pillar_box));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_kernels_pitch_is_used),
        RIG_TEST(a_lost_event_is_made_up_and_a_late_one_ignored),
        RIG_TEST(a_driver_that_sends_no_events_is_soon_not_waited_for),
        RIG_TEST(a_busy_flip_is_tried_again),
        RIG_TEST(a_flip_that_stays_busy_becomes_a_modeset),
        RIG_TEST(the_legacy_path_takes_over_and_says_so_once),
        RIG_TEST(atomic_commits_come_back_after_failures_that_pass),
        RIG_TEST(the_last_picture_comes_back_in_the_surface_that_is_drawn_last),
        RIG_TEST(the_legacy_path_can_be_demanded),
        RIG_TEST(a_driver_that_cannot_flip_gets_modesets),
        RIG_TEST(a_driver_that_refuses_everything_is_a_failure),
        RIG_TEST(what_another_program_left_behind_is_reset),
        RIG_TEST(the_plane_scales_where_a_test_commit_allows),
        RIG_TEST(a_scaler_that_only_passes_tests_is_given_up),
        RIG_TEST(damage_becomes_clips),
        RIG_TEST(the_output_can_be_switched_off_and_on),
        RIG_TEST(the_output_can_be_off_from_the_first_frame),
        RIG_TEST(damage_is_not_sought_where_it_gains_nothing),
        RIG_TEST(a_driver_that_only_pretends_to_scale_is_not_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
