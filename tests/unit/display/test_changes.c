/* A game changes its picture and the mode as it runs, over the scripted kernel. */
#include "engine/pipeline/cadence.h"
#include "tests/unit/display/game.h"

static void change_size(int width, int height) {
    sc_picture picture = sc_get_picture(game.engine);
    picture.width = width;
    picture.height = height;
    assert_true(sc_set_picture(game.engine, &picture, NULL));
}

static uint32_t buffer_width(void) {
    fake_lock();
    uint32_t width = fake_shown_buffer(rig.card, 0)->width;
    fake_unlock();
    return width;
}

TEST(a_new_size_costs_one_modeset_at_most_and_tears_no_frame) {
    fake_plug(rig.card, 0, HDMI, 160, 90);
    rig.card->scaler = SCALER_WORKS;
    rig.card->watches_for_tearing = true;
    open_game((sc_game){0}, NULL);
    change_size(32, 18);
    assert_int_equal(sc_get_screen(game.engine)->width, 32);
    show_frame(0, 0);
    assert_int_equal(buffer_width(), 32);

    change_size(16, 9);
    show_frame(0, 0);
    fake_lock();
    int modesets = rig.card->modesets;
    fake_unlock();
    for (int width = 20; width < 27; width++) {
        int connects = game.connects;
        change_size(width, 90);
        change_size(width, 90);
        assert_int_equal(game.connects, connects + 1);
        assert_int_equal(game.screen.width, width);
        for (int frame = 0; frame <= width % 3; frame++)
            show_frame(0, (float)frame);
        assert_int_equal(pixel_at((160 - width) / 2, width % 3), BLUE);
        assert_int_equal(pixel_at((160 - width) / 2 - 1, 0), BLACK);
    }
    assert_int_equal(rig.card->modesets, modesets);
    assert_int_equal(rig.card->torn_frames, 0);
    close_game();
}

TEST(a_change_within_a_frame_waits_for_the_next) {
    open_game((sc_game){0}, NULL);
    assert_int_equal(sc_begin_frame(game.engine), SC_FRAME_READY);
    change_size(8, 6);
    assert_int_equal(sc_get_screen(game.engine)->width, RIG_WIDTH);
    draw_frame(0, 0);
    assert_int_equal(pixel_at(1, 1), RED);
    show_frame(0, 0);
    assert_int_equal(pixel_at(7, 7), BLUE);
    assert_int_equal(sc_dropped_frames(game.engine), 0);
    sc_error error;
    assert_false(sc_set_picture(game.engine, &(sc_picture){.scanlines = 50}, &error));
    assert_contains(error.message, "sc_picture's scanlines is 50");
    close_game();
}

TEST(the_plane_scales_only_what_may_be_smooth) {
    static const struct {
        const char *options;
        uint32_t width;
    } cases[] = {{"--scaler=smooth", 16},         {"--scaler=sharp", RIG_WIDTH},
                 {"--scaler=nearest", RIG_WIDTH}, {"--scaling=integer", RIG_WIDTH},
                 {"--scanlines=30", RIG_WIDTH},   {NULL, 16}};
    rig.card->scaler = SCALER_WORKS;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        open_game((sc_game){.width = 16, .height = 12}, cases[i].options);
        show_frame(0, 0);
        assert_int_equal(buffer_width(), cases[i].width);
        for (int frame = 0; frame < 2; frame++) {
            assert_int_equal(sc_begin_frame(game.engine), SC_FRAME_READY);
            sc_rectangle(sc_open_interface(game.engine), (sc_rect){9, 9, 1, 1}, SC_RGB(0, 0, 255));
            draw_frame(0, 0);
        }
        assert_int_equal(pixel_at(9, 9), BLUE);
        assert_int_equal(pixel_at(10, 9), RED);
        close_game();
    }
}

TEST(modes_are_listed_once_and_the_nearest_rate_is_set) {
    fake_connector *tv = fake_plug(rig.card, 0, HDMI, 64, 48);
    fake_add_mode(tv, 32, 24, 400);
    fake_add_mode(tv, 32, 24, 400);
    fake_add_mode(tv, 32, 24, 399.6);
    fake_add_mode(tv, 32, 24, 300);
    open_game((sc_game){0}, NULL);
    show_frame(0, 0);
    assert_true(sc_get_mode(game.engine, 0)->preferred);
    assert_int_equal(sc_get_mode(game.engine, 3)->width, 32);
    assert_null(sc_get_mode(game.engine, 4));
    for (int index = 1; index < 4; index++) {
        sc_mode wanted = *sc_get_mode(game.engine, index);
        assert_true(sc_set_mode(game.engine, &wanted, NULL));
        assert_true(game.screen.width == 32 && game.screen.refresh_hz == wanted.refresh_hz);
        show_frame(0, 0);
        assert_int_equal(buffer_width(), 32);
    }
    assert_true(sc_set_mode(game.engine, &(sc_mode){.refresh_hz = 405}, NULL));
    assert_float_equal(game.screen.refresh_hz, 400, 0.1);
    sc_error error;
    assert_false(sc_set_mode(game.engine, &(sc_mode){.refresh_hz = 50}, &error));
    assert_contains(error.message, "no mode near 32x24 at 50 Hz");
    assert_true(sc_set_mode(game.engine, NULL, NULL));
    assert_int_equal(game.screen.width, 64);
    close_game();
}

TEST(a_mode_that_the_driver_refuses_gives_way_to_the_first) {
    fake_add_mode(fake_plug(rig.card, 0, HDMI, 64, 48), 32, 24, 400);
    rig.card->refused_width = 32;
    open_game((sc_game){0}, NULL);
    show_frame(0, 0);
    stderr_capture_begin();
    assert_true(sc_set_mode(game.engine, &(sc_mode){.width = 32, .height = 24}, NULL));
    play_until(true, 3);
    assert_contains(stderr_capture_end(), "going back to the first mode");
    assert_int_equal(game.screen.width, 64);
    close_game();
}

TEST(so_does_one_that_there_is_no_memory_for) {
    fake_add_mode(fake_plug(rig.card, 0, HDMI, 64, 48), 640, 480, 400);
    rig.card->memory_bytes = 100000;
    open_game((sc_game){0}, NULL);
    show_frame(0, 0);
    stderr_capture_begin();
    assert_true(sc_set_mode(game.engine, &(sc_mode){.width = 640, .height = 480}, NULL));
    assert_contains(stderr_capture_end(), "going back to the first mode");
    show_frame(63, 47);
    assert_int_equal(pixel_at(63, 47), BLUE);
    close_game();
}

TEST(the_rate_is_measured_through_jitter_and_misses) {
    const double true_hz = 59.94;
    random_source random = {15};
    cadence beat = {0};
    cadence_set_rate(&beat, 60);
    int64_t last = 0;
    for (int refresh = 1; refresh <= 3600; refresh++) {
        int64_t now = (int64_t)(refresh / true_hz * KIF_SECOND) + random_int(&random, 0, 3000000);
        if (refresh % 500 == 0)
            continue;
        cadence_note_frame(&beat, now, last ? now - last : 0);
        last = now;
    }
    assert_int_equal(beat.frames_missed, 7);
    assert_int_equal(beat.frames_shown, 3593);
    assert_float_equal(cadence_measured_hz(&beat), true_hz, 0.01);
}

TEST(a_late_frame_is_missed_but_one_after_a_rest_is_not) {
    fake_add_mode(fake_plug(rig.card, 0, HDMI, 64, 48), 32, 24, 50);
    open_game((sc_game){0}, "--real-time;--mode=32x24");
    show_frame(0, 0);
    sc_wait(game.engine, 0.2, -1);
    show_frame(0, 0);
    assert_int_equal(sc_get_timing(game.engine).frames_missed, 0);
    double before = sc_time(game.engine);
    sc_sleep(game.engine, 0.2);
    show_frame(0, 0);
    sc_timing timing = sc_get_timing(game.engine);
    assert_true(timing.frames_missed >= 9 && timing.frames_shown == 3);
    assert_true(timing.shown_at > before + 0.19 && timing.shown_at <= sc_time(game.engine));
    close_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_new_size_costs_one_modeset_at_most_and_tears_no_frame),
        RIG_TEST(a_change_within_a_frame_waits_for_the_next),
        RIG_TEST(the_plane_scales_only_what_may_be_smooth),
        RIG_TEST(modes_are_listed_once_and_the_nearest_rate_is_set),
        RIG_TEST(a_mode_that_the_driver_refuses_gives_way_to_the_first),
        RIG_TEST(so_does_one_that_there_is_no_memory_for),
        RIG_TEST(the_rate_is_measured_through_jitter_and_misses),
        RIG_TEST(a_late_frame_is_missed_but_one_after_a_rest_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
