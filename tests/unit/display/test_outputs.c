/* Several outputs as one picture. */
#include "engine/core/controller.h"
#include "tests/unit/display/game.h"

#define BOTH "--connector=HDMI-A-1,DSI-1;"
#define MIRROR BOTH "--displays=mirror;"
#define SPAN BOTH "--displays=span;"

/* HDMI-A-1 is 64x48. */
static fake_connector *plug_second(int width, int height) {
    rig.card->watches_for_tearing = true;
    return fake_plug(rig.card, 1, DRM_MODE_CONNECTOR_DSI, width, height);
}

static void assert_area(int index, const char *name, sc_rect area) {
    const sc_output *output = sc_get_output(game.engine, index);
    assert_non_null(output);
    assert_string_equal(output->name, name);
    assert_memory_equal(&output->area, &area, sizeof area);
}

TEST(a_mirror_fits_the_first_outputs_picture_to_each) {
    plug_second(160, 96);
    for (fake_scaler scaler = SCALER_NONE; scaler <= SCALER_WORKS; scaler++) {
        rig.card->scaler = scaler;
        open_game((sc_game){0}, BOTH);
        show_frame(63, 47);
        assert_area(0, "HDMI-A-1", (sc_rect){0, 0, 64, 48});
        assert_area(1, "DSI-1", (sc_rect){0, 0, 64, 48});
        assert_null(sc_get_output(game.engine, 2));
        assert_int_equal(pixel_on(0, 63, 47), BLUE);
        const int columns[] = {15, 16, 141, 142, 143, 144};
        const uint32_t colors[] = {BLACK, RED, GREEN, BLUE, BLUE, BLACK};
        for (size_t i = 0; i < sizeof columns / sizeof columns[0]; i++)
            assert_int_equal(pixel_on(1, columns[i], 95), colors[i]);
        assert_int_equal(fake_shown_buffer(rig.card, 1)->width, scaler ? 64 : 160);
        close_game();
    }
}

TEST(a_span_puts_outputs_side_by_side_on_every_kind_of_driver) {
    plug_second(200, 30);
    stderr_capture_begin();
    for (fake_driver driver = DRIVER_ATOMIC; driver <= DRIVER_CANNOT_FLIP; driver++) {
        rig.card->driver = driver;
        open_game((sc_game){0}, "--connector=dsi-1,hdmi-a-1;--displays=span");
        for (int x = 198; x <= 200; x++)
            show_frame((float)x, 29);
        assert_true(game.screen.width == 264 && game.screen.height == 48);
        assert_area(0, "DSI-1", (sc_rect){0, 0, 200, 30});
        assert_area(1, "HDMI-A-1", (sc_rect){200, 0, 64, 48});
        assert_int_equal(pixel_on(1, 131, 0), RED);
        assert_int_equal(pixel_on(1, 199, 29), GREEN);
        assert_int_equal(pixel_on(0, 0, 29), BLUE);
        assert_int_equal(pixel_on(0, 63, 47), GREEN);
        close_game();
    }
    stderr_capture_end();
}

TEST(each_output_of_a_span_has_its_own_turn_and_scaler) {
    plug_second(48, 32);
    for (fake_scaler scaler = SCALER_NONE; scaler <= SCALER_WORKS; scaler++) {
        rig.card->scaler = scaler;
        open_game((sc_game){.width = 48, .height = 24}, SPAN "--rotate=0,90");
        show_frame(32, 0);
        assert_area(0, "HDMI-A-1", (sc_rect){0, 0, 32, 24});
        assert_area(1, "DSI-1", (sc_rect){32, 0, 16, 24});
        assert_int_equal(pixel_on(0, 47, 0), RED);
        assert_int_equal(pixel_on(0, 63, 0), GREEN);
        assert_int_equal(pixel_on(1, 46, 1), BLUE);
        assert_int_equal(pixel_on(1, 45, 1), GREEN);
        assert_int_equal(pixel_on(1, 46, 2), GREEN);
        assert_int_equal(fake_shown_buffer(rig.card, 1)->width, scaler ? 24 : 48);
        close_game();
    }
}

static void play_frames(int count) {
    for (int frame = 1; frame <= count; frame++) {
        assert_int_equal(sc_begin_frame(game.engine), SC_FRAME_READY);
        sc_channel *view = sc_open_channel(game.engine, 0);
        sc_clear(view, SC_RGB(0, 0, frame));
        sc_close_channel(view);
        sc_end_frame(game.engine);
    }
    sc_finish_frames(game.engine);
}

TEST(a_slow_output_skips_frames_and_holds_back_no_other) {
    enum { FRAMES = 100 };
    const char *const options[] = {MIRROR, MIRROR "--low-latency", "--connector=DSI-1,HDMI-A-1"};
    fake_connector *slow = plug_second(RIG_WIDTH, RIG_HEIGHT);
    slow->mode_count = 0;
    fake_add_mode(slow, RIG_WIDTH, RIG_HEIGHT, 4);
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++) {
        memset(rig.card->flips_on, 0, sizeof rig.card->flips_on);
        open_game((sc_game){0}, options[i]);
        play_frames(FRAMES);
        assert_int_equal(pixel_on(0, 0, 0), FRAMES);
        assert_int_equal(pixel_on(1, 0, 0), FRAMES); /* it never skips the last */
        pipeline_timings timings;
        pipeline_get_timings(game.engine->controller->pipe, &timings);
        close_game();

        const int *flips = rig.card->flips_on; /* each connector keeps its CRTC */
        assert_int_equal(flips[0], FRAMES);
        assert_in_range(flips[1], 1, FRAMES / 2);
        assert_int_equal(timings.durations[DURATION_LATENCY].total.count, flips[i == 2]);
    }
    assert_int_equal(rig.card->torn_frames, 0);
}

TEST(no_output_flips_a_frame_like_the_last) {
    plug_second(RIG_WIDTH, RIG_HEIGHT);
    open_game((sc_game){0}, MIRROR);
    for (int dot = 0; dot < 3; dot++) {
        memset(rig.card->flips_on, 0, sizeof rig.card->flips_on);
        for (int frame = 0; frame < 4; frame++)
            show_frame((float)dot, 0);
        for (int output = 0; output < 2; output++) {
            assert_int_equal(pixel_on(output, dot, 0), BLUE);
            assert_int_equal(rig.card->flips_on[output], 1);
        }
    }
    close_game();
}

static void set_status(int connector, drmModeConnection status) {
    fake_lock();
    rig.card->connectors[connector].status = status;
    fake_send_uevent("drm");
    fake_unlock();
}

TEST(either_monitor_may_be_late_go_and_come_back) {
    plug_second(32, 24)->status = DRM_MODE_DISCONNECTED;
    stderr_capture_begin();
    open_game((sc_game){0}, SPAN);
    play_until(true, 1);
    assert_int_equal(game.screen.width, 64);
    for (int gone = 1, connects = 2; gone >= 0; gone--) {
        if (gone == 0) {
            set_status(0, DRM_MODE_DISCONNECTED);
            play_until(true, connects++);
            assert_area(0, "DSI-1", (sc_rect){0, 0, 32, 24});
            assert_null(sc_get_output(game.engine, 1));
            assert_null(fake_shown_buffer(rig.card, 0));
            assert_int_equal(pixel_on(1, 1, 1), RED);
        }
        set_status(gone, DRM_MODE_CONNECTED);
        play_until(true, connects++);
        assert_area(1, "DSI-1", (sc_rect){64, 0, 32, 24});
        assert_int_equal(pixel_on(0, 1, 1), RED);
        assert_int_equal(pixel_on(1, 1, 1), GREEN);
    }
    close_game();
    assert_contains(stderr_capture_end(), "no monitor is connected to DSI-1; going on without it");
}

TEST(power_and_lending_are_for_all_outputs) {
    plug_second(32, 24);
    open_game((sc_game){0}, "--displays=mirror");
    play_frames(5);
    assert_true(sc_set_display_power(game.engine, false, NULL));
    assert_true(!fake_shown_buffer(rig.card, 0) && !fake_shown_buffer(rig.card, 1));
    assert_true(sc_set_display_power(game.engine, true, NULL));
    sc_give_up_screen(game.engine);
    fake_lock();
    rig.card->state.values[PRIMARY_PLANE_0][PROP_FB_ID] = 0;
    rig.card->state.values[PRIMARY_PLANE_1][PROP_FB_ID] = 0;
    fake_unlock();
    assert_true(sc_take_back_screen(game.engine, NULL));
    assert_eventually(pixel_on(0, 0, 0) == 5 && pixel_on(1, 0, 0) == 5); /* with no new frame */
    close_game();
}

TEST(crtcs_are_shared_out_so_that_every_output_gets_one) {
    plug_second(32, 24)->possible_crtcs = 1;
    open_game((sc_game){0}, MIRROR);
    show_frame(0, 0);
    assert_int_equal(pixel_on(0, 63, 0), GREEN);
    assert_int_equal(pixel_on(1, 31, 0), GREEN);
    close_game();
}

TEST(a_wrong_list_names_the_fix) {
    plug_second(32, 24);
    fake_plug(rig.card, 2, HDMI, 32, 24);
    fake_plug(fake_add_card(1), 0, DRM_MODE_CONNECTOR_SPI, 32, 24);
    static const struct {
        const char *options, *message;
        int status;
    } cases[] = {{"--connector=DSI-1,SPI-1", "several of one card: HDMI-A-1, DSI-1, HDMI-A-2", 1},
                 {"--connector=DSI-1,HDMI-A-1,HDMI-A-2", "no way to drive HDMI-A-2 as well", 1},
                 {BOTH "--mode=64x48", "DSI-1 has no mode 64x48", 1},
                 {"--mode=64x48,32x24", "--mode has 2 values and --connector 0", 2},
                 {BOTH "--rotate=0,0,90", "--rotate has 3 values and --connector 2", 2}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        stderr_capture_begin();
        int status = try_to_open((sc_game){0}, cases[i].options);
        assert_contains(stderr_capture_end(), cases[i].message);
        assert_int_equal(status, cases[i].status);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_mirror_fits_the_first_outputs_picture_to_each),
        RIG_TEST(a_span_puts_outputs_side_by_side_on_every_kind_of_driver),
        RIG_TEST(each_output_of_a_span_has_its_own_turn_and_scaler),
        RIG_TEST(a_slow_output_skips_frames_and_holds_back_no_other),
        RIG_TEST(no_output_flips_a_frame_like_the_last),
        RIG_TEST(either_monitor_may_be_late_go_and_come_back),
        RIG_TEST(power_and_lending_are_for_all_outputs),
        RIG_TEST(crtcs_are_shared_out_so_that_every_output_gets_one),
        RIG_TEST(a_wrong_list_names_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
