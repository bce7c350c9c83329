/* The whole engine over the scripted kernel: what a game draws is what the monitor shows. */
#include "engine/core/controller.h"
#include "tests/unit/display/game.h"

TEST(an_odd_width_with_a_padded_pitch_is_not_sheared) {
    fake_plug(rig.card, 0, HDMI, 1366, 20);
    rig.card->pitch_alignment = 64;
    open_game((sc_game){0}, NULL);
    show_frame(1365, 19);
    for (int y = 0; y < 20; y++) {
        assert_int_equal(pixel_at(682, y), RED);
        assert_int_equal(pixel_at(683, y), GREEN);
    }
    assert_int_equal(pixel_at(1365, 19), BLUE);
    close_game();
}

TEST(a_panel_that_takes_only_rgb565_gets_it) {
    fake_plug(rig.card, 0, DRM_MODE_CONNECTOR_SPI, 240, 320);
    rig.card->formats[2] = 0;
    open_game((sc_game){0}, NULL);
    show_frame(239, 319);
    assert_int_equal(pixel_at(0, 319), 0xf800);
    assert_int_equal(pixel_at(239, 0), 0x07e0);
    assert_int_equal(pixel_at(239, 319), 0x001f);
    close_game();
}

TEST(wide_pixels_look_the_same_whoever_scales_them) {
    fake_plug(rig.card, 0, HDMI, 160, 90);
    for (fake_scaler scaler = SCALER_NONE; scaler <= SCALER_PASSES_TESTS_ONLY; scaler++) {
        rig.card->scaler = scaler;
        open_game((sc_game){.width = 32, .height = 20, .pixel_aspect = 5 / 6.f}, NULL);
        play_until(true, scaler == SCALER_PASSES_TESTS_ONLY ? 2 : 1);
        const int columns[] = {19, 20, 79, 80, 139, 140}; /* 4:3 is 120 wide */
        const uint32_t colors[] = {BLACK, RED, RED, GREEN, GREEN, BLACK};
        for (size_t i = 0; i < sizeof columns / sizeof columns[0]; i++)
            assert_int_equal(pixel_at(columns[i], 89), colors[i]);
        assert_int_equal(fake_shown_buffer(rig.card, 0)->width, scaler == SCALER_WORKS ? 32 : 160);
        close_game();
    }
}

/* Returns the damaged area, having checked that it takes in this pixel. */
static int area_damaged_around(int x, int y) {
    const fake_blob *damage = &rig.card->damage;
    bool is_covered = false;
    int area = 0;
    for (size_t i = 0; i < damage->size / sizeof damage->clips[0]; i++) {
        struct drm_mode_rect clip = damage->clips[i];
        is_covered |= x >= clip.x1 && x < clip.x2 && y >= clip.y1 && y < clip.y2;
        area += (clip.x2 - clip.x1) * (clip.y2 - clip.y1);
    }
    assert_true(is_covered);
    return area;
}

TEST(only_what_changed_is_sent_and_every_buffer_stays_whole) {
    enum { SIDE = 512 };
    fake_plug(rig.card, 0, DRM_MODE_CONNECTOR_SPI, SIDE, SIDE);
    rig.card->takes_damage = true;
    open_game((sc_game){0}, NULL);
    random_source random = {4};
    int last_x = 0, last_y = 0;
    show_frame(0, 0);
    for (int frame = 0; frame < 8; frame++) {
        int x = random_int(&random, 1, SIDE / 2 - 1), y = random_int(&random, 1, SIDE - 1);
        show_frame((float)x, (float)y);
        assert_int_equal(pixel_at(x, y), BLUE);
        assert_int_equal(pixel_at(last_x, last_y), RED);
        assert_int_equal(pixel_at(SIDE - 1, SIDE - 1), GREEN);
        assert_in_range(area_damaged_around(x, y), 2, SIDE * SIDE / 4);
        area_damaged_around(last_x, last_y);
        last_x = x, last_y = y;
    }

    int flips = rig.card->flips;
    assert_int_equal(sc_begin_frame(game.engine), SC_FRAME_READY);
    assert_true(sc_keep_picture(game.engine));
    draw_frame(0, 0);
    assert_int_equal(rig.card->flips, flips);
    close_game();
}

TEST(a_frame_like_the_last_is_not_flipped_but_takes_its_time) {
    enum { REPEATS = 6 };
    const char *const options[] = {NULL, "--low-latency", "--renderers=0", "--render-size=32x24"};
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++) {
        open_game((sc_game){0}, options[i]);
        show_frame(0, 0);
        int flips = rig.card->flips;
        sc_timing before = sc_get_timing(game.engine);
        for (int frame = 0; frame < REPEATS; frame++)
            show_frame(0, 0);
        sc_timing after = sc_get_timing(game.engine);
        assert_int_equal(rig.card->flips, flips);
        assert_int_equal(after.frames_shown - before.frames_shown, REPEATS);
        assert_true(after.shown_at - before.shown_at > (REPEATS - 1.5) / after.refresh_hz);

        show_frame(1, 0);
        assert_int_equal(rig.card->flips, flips + 1);
        assert_int_equal(pixel_at(0, 0), RED);
        close_game();
    }
}

TEST(cables_and_cards_go_through_screen_connected) {
    stderr_capture_begin();
    open_game((sc_game){0}, NULL);
    play_until(true, 1);
    fake_lock();
    rig.card->connectors[0].status = DRM_MODE_DISCONNECTED;
    fake_send_uevent("drm");
    fake_unlock();
    play_until(false, 1);
    assert_eventually(strstr(stderr_captured(), "waiting for the display"));

    fake_lock();
    fake_plug(rig.card, 0, HDMI, 40, 30);
    fake_send_uevent("drm");
    fake_unlock();
    play_until(true, 2);
    assert_int_equal(game.screen.width, 40);
    assert_int_equal(pixel_at(39, 29), GREEN);

    fake_lock();
    fake_remove_card(rig.card);
    fake_unlock();
    play_until(false, 2);
    fake_lock();
    fake_plug(fake_add_card(0), 0, HDMI, 80, 60);
    fake_unlock();
    play_until(true, 3);
    assert_int_equal(pixel_at(79, 59), GREEN);
    close_game();
    assert_contains(stderr_capture_end(), "waiting for the display");
}

TEST(a_game_plays_on_through_lost_events_and_busy_flips) {
    rig.card->has_vblank = true;
    rig.card->events_to_lose = 1;
    rig.card->flips_to_refuse = 2;
    open_game((sc_game){0}, NULL);
    for (int x = 0; x < 5; x++) {
        show_frame((float)x, 0);
        assert_int_equal(pixel_at(x, 0), BLUE);
    }
    assert_int_equal(game.connects, 1);
    close_game();
}

TEST(low_latency_aims_only_at_a_real_vblank) {
    for (int has_vblank = 0; has_vblank <= 1; has_vblank++) {
        rig.card->has_vblank = has_vblank;
        open_game((sc_game){.low_latency = true}, NULL);
        for (int x = 0; x < 4; x++)
            show_frame((float)x, 0);
        assert_int_equal(game.engine->controller->plan.period > 0, has_vblank);
        close_game();
    }
}

TEST(only_low_latency_follows_the_vblanks_while_the_picture_stays) {
    for (int variant = 0; variant < 4; variant++) {
        bool low_latency = variant & 1, has_vblank = variant & 2;
        rig.card->has_vblank = has_vblank;
        rig.card->flips = rig.card->vblank_waits = 0;
        open_game((sc_game){.low_latency = low_latency}, NULL);
        for (int frame = 0; frame < 6; frame++)
            show_frame(frame ? 1 : 0, 0);
        assert_int_equal(rig.card->flips, 2);
        assert_int_equal(rig.card->vblank_waits, low_latency && has_vblank ? 4 : 0);
        assert_int_equal(game.engine->controller->plan.period > 0, low_latency && has_vblank);
        close_game();
    }
}

TEST(a_display_in_use_ends_the_game_with_the_fix) {
    rig.card->has_foreign_master = true;
    stderr_capture_begin();
    int status = try_to_open((sc_game){0}, NULL);
    assert_contains(stderr_capture_end(), "Ctrl+Alt+F3");
    assert_null(game.engine);
    assert_int_equal(status, 1);
}

TEST(a_square_is_square_on_a_composite_tv) {
    fake_plug(rig.card, 0, DRM_MODE_CONNECTOR_Composite, 720, 480);
    open_game((sc_game){0}, NULL);
    show_frame(639, 479);
    assert_int_equal(game.screen.width, 640);
    assert_int_equal(pixel_at(0, 0), RED);
    assert_int_equal(pixel_at(719, 479), BLUE);
    close_game();

    open_game((sc_game){.width = 48, .height = 48}, NULL);
    show_frame(24, 24);
    const int columns[] = {89, 90, 629, 630}; /* three quarters of the width */
    const uint32_t colors[] = {BLACK, RED, GREEN, BLACK};
    for (size_t i = 0; i < sizeof columns / sizeof columns[0]; i++)
        assert_int_equal(pixel_at(columns[i], 0), colors[i]);
    close_game();
}

TEST(little_memory_costs_a_buffer_then_depth_then_size) {
    enum { PIXELS = 192 * 108 };
    static const struct {
        size_t bytes;
        int width;
        const char *warning;
    } cases[] = {{12 * PIXELS, 192, NULL},
                 {8 * PIXELS, 192, "192x108 in xrgb8888 with one frame in flight;"},
                 {6 * PIXELS, 192, "192x108 in rgb565;"},
                 {4 * PIXELS, 192, "192x108 in rgb565 with one frame in flight;"},
                 {3 * PIXELS, 128, "128x72 in rgb565;"},
                 {PIXELS / 2, 64, "64x36 in rgb565 with one frame in flight;"}};
    fake_connector *tv = fake_plug(rig.card, 0, HDMI, 192, 108);
    fake_add_mode(tv, 128, 102, FAKE_HZ);
    fake_add_mode(tv, 128, 72, FAKE_HZ);
    fake_add_mode(tv, 64, 36, FAKE_HZ);
    rig.card->watches_for_tearing = true;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        rig.card->memory_bytes = cases[i].bytes;
        stderr_capture_begin();
        open_game((sc_game){0}, NULL);
        assert_int_equal(sc_get_screen(game.engine)->width, cases[i].width);
        for (int frame = 0; frame < 6; frame++)
            show_frame((float)frame, 0);
        sc_give_up_screen(game.engine);
        assert_true(sc_take_back_screen(game.engine, NULL));
        play_until(true, 2);
        assert_int_equal(pixel_at(cases[i].width - 1, 0), i < 2 ? GREEN : 0x07e0);
        close_game();
        const char *log = stderr_capture_end();
        assert_int_equal(count_occurrences(log, "raise cma="), cases[i].warning != NULL);
        assert_contains(log, cases[i].warning ? cases[i].warning : "");
    }
    assert_int_equal(rig.card->torn_frames, 0);

    /* What the user asked for is not given up, and nothing fits in a hundred bytes. */
    const char *const demands[] = {"--mode=192x108", "--pixel-format=xrgb8888", NULL};
    for (size_t i = 0; i < sizeof demands / sizeof demands[0]; i++) {
        rig.card->memory_bytes = demands[i] ? PIXELS / 2 : 100;
        stderr_capture_begin();
        assert_int_equal(try_to_open((sc_game){0}, demands[i]), 1);
        assert_contains(stderr_capture_end(), "scan-out buffers");
    }
}

TEST(a_modeline_reaches_the_driver_and_means_a_tube) {
    rig.card->connectors[0].mode_count = 0;
    open_game((sc_game){0}, "--mode=13.5 720 739 801 858 480 488 494 525 Interlace -HSync +VSync");
    show_frame(0, 0);
    const drmModeModeInfo expected = {13500,
                                      720,
                                      739,
                                      801,
                                      858,
                                      0,
                                      480,
                                      488,
                                      494,
                                      525,
                                      0,
                                      60,
                                      DRM_MODE_FLAG_INTERLACE | DRM_MODE_FLAG_NHSYNC |
                                          DRM_MODE_FLAG_PVSYNC,
                                      DRM_MODE_TYPE_USERDEF,
                                      "720x480i"};
    assert_memory_equal(&rig.card->state.modes[0], &expected, sizeof expected);
    assert_float_equal(game.screen.refresh_hz, 59.94, 0.001);
    assert_int_equal(game.screen.width, 640);
    close_game();

    open_game((sc_game){.width = 320, .height = 224},
              "--mode=6.514 320 334 365 416 224 236 239 261");
    show_frame(319, 223);
    assert_int_equal(pixel_at(319, 223), BLUE); /* made for the mode, and so not resampled */
    assert_int_equal(pixel_at(0, 0), RED);
    close_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_odd_width_with_a_padded_pitch_is_not_sheared),
        RIG_TEST(a_panel_that_takes_only_rgb565_gets_it),
        RIG_TEST(wide_pixels_look_the_same_whoever_scales_them),
        RIG_TEST(only_what_changed_is_sent_and_every_buffer_stays_whole),
        RIG_TEST(a_frame_like_the_last_is_not_flipped_but_takes_its_time),
        RIG_TEST(cables_and_cards_go_through_screen_connected),
        RIG_TEST(a_game_plays_on_through_lost_events_and_busy_flips),
        RIG_TEST(low_latency_aims_only_at_a_real_vblank),
        RIG_TEST(only_low_latency_follows_the_vblanks_while_the_picture_stays),
        RIG_TEST(a_display_in_use_ends_the_game_with_the_fix),
        RIG_TEST(a_square_is_square_on_a_composite_tv),
        RIG_TEST(little_memory_costs_a_buffer_then_depth_then_size),
        RIG_TEST(a_modeline_reaches_the_driver_and_means_a_tube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
