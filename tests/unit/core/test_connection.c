/* screen_connected and its guarantees, one situation at a time. */
#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static char heard[256]; /* "+64x48 -" and so on */
static atomic_uint last_color;

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)user;
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, active ? "+%dx%d " : "- ", screen->width,
             screen->height);
}

static void note_color(const kif_surface *surface) {
    last_color = SC_BLACK | *(const uint32_t *)surface->pixels;
}

static const sc_game game = {.name = "test", .screen_connected = screen_connected};

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    rig.on_show = note_color;
    heard[0] = '\0';
    return 0;
}

static void wait_until_away(sc_engine *engine) {
    while (sc_begin_frame(engine) == SC_FRAME_READY)
        sc_end_frame(engine);
}

static pipeline_timings timings_of(sc_engine *engine) {
    pipeline_timings timings;
    pipeline_get_timings(engine->controller->pipe, &timings);
    return timings;
}

static void hear_slowly(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    int acknowledgements = rig.acknowledgements;
    screen_connected(engine, active, screen, user);
    kif_sleep_until(kif_now() + 10 * KIF_MILLISECOND);
    assert_true(rig.is_master);
    assert_int_equal(rig.acknowledgements, acknowledgements);
}

TEST(the_game_hears_false_before_the_switch_is_acknowledged) {
    sc_engine *engine = rig_open(&(sc_game){.screen_connected = hear_slowly}, "");
    assert_string_equal(heard, "");
    assert_int_equal(sc_get_screen(engine)->width, 64);
    draw_plain_frame(engine, SC_WHITE);

    rig_inject(KIF_SESSION_RELEASE);
    wait_until_away(engine);
    assert_string_equal(heard, "+64x48 - ");
    rig_wait_for_count(&rig.acknowledgements, 1);
    assert_null(sc_open_channel(engine, 0));

    rig.width = 80;
    rig_inject(KIF_SESSION_ACQUIRE);
    draw_plain_frame(engine, SC_WHITE);
    assert_int_equal(sc_close(engine), 0);
    assert_string_equal(heard, "+64x48 - +80x48 - ");
}

TEST(a_hung_frame_is_cancelled_and_never_drawn) {
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(&game, "");
    begin_frame(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    for (int round = 1; round <= 3; round++) {
        rig_inject(KIF_SESSION_RELEASE);
        rig_wait_for_count(&rig.acknowledgements, round);
        rig_inject(KIF_SESSION_ACQUIRE);
        rig_wait_for_count(&rig.configures, round + 1);
    }
    sc_clear(view, SC_RGB(255, 0, 0));
    sc_end_frame(engine);
    assert_string_equal(heard, "+64x48 ");

    draw_plain_frame(engine, SC_RGB(0, 255, 0));
    sc_finish_frames(engine);
    assert_string_equal(heard, "+64x48 - +64x48 ");
    assert_int_equal(rig.shows, 1);
    assert_int_equal(last_color, SC_RGB(0, 255, 0));
    assert_int_equal(timings_of(engine).frames_cancelled, 1);
    sc_close(engine);
}

static void miss_a_switch(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    screen_connected(engine, active, screen, user);
    if (rig.acknowledgements > 0)
        return;
    rig_inject(KIF_SESSION_RELEASE);
    rig_wait_for_count(&rig.acknowledgements, 1);
    rig.width = 80;
    rig_inject(KIF_SESSION_ACQUIRE);
    while (screen_on_offer(&engine->controller->screen).screen.width != 80)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
}

TEST(a_screen_that_changes_during_the_callback_is_described_again) {
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(&(sc_game){.screen_connected = miss_a_switch}, "");
    begin_frame(engine);
    assert_string_equal(heard, "+64x48 - +80x48 ");
    sc_close(engine);
}

TEST(a_pending_flip_is_collected_before_the_switch) {
    rig.flip_delay = 30 * KIF_MILLISECOND;
    sc_engine *engine = rig_open(&game, "");
    draw_plain_frame(engine, SC_WHITE);
    rig_wait_for_count(&rig.shows, 1);
    rig_inject(KIF_SESSION_RELEASE);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_SCREEN);
    assert_int_equal(timings_of(engine).durations[DURATION_LATENCY].total.count, 1);
    sc_close(engine);
}

TEST(a_lost_flip_event_does_not_hold_up_the_switch) {
    rig.flip_delay = KIF_NEVER;
    sc_engine *engine = rig_open(&game, "");
    draw_plain_frame(engine, SC_WHITE);
    rig_wait_for_count(&rig.shows, 1);
    rig_inject(KIF_SESSION_RELEASE);
    wait_until_away(engine);
    rig_wait_for_count(&rig.acknowledgements, 1);
    assert_string_equal(heard, "+64x48 - ");
    sc_close(engine);
}

static int frames_begun_before_the_first_is_shown(const char *options) {
    rig_reset();
    rig.flip_delay = 200 * KIF_MILLISECOND;
    sc_engine *engine = rig_open(&game, options);
    int begun = 0;
    for (begin_frame(engine); timings_of(engine).durations[DURATION_LATENCY].total.count == 0;
         begin_frame(engine)) {
        sc_end_frame(engine);
        begun++;
    }
    rig.flip_delay = 0;
    sc_close(engine);
    return begun;
}

TEST(at_most_two_frames_are_in_flight_or_one_for_low_latency) {
    assert_in_range(frames_begun_before_the_first_is_shown(""), 1, 2);
    assert_int_equal(frames_begun_before_the_first_is_shown("--low-latency"), 1);
}

TEST(real_time_stands_still_while_away) {
    sc_engine *engine = rig_open(&game, "");
    rig_use_real_time();
    draw_plain_frame(engine, SC_WHITE);
    rig_inject(KIF_SESSION_RELEASE);
    wait_until_away(engine);

    double left_at = sc_time(engine);
    assert_true(left_at > 0);
    kif_sleep_until(kif_now() + 5 * KIF_MILLISECOND);
    assert_true(sc_time(engine) == left_at);

    int64_t asked_at = kif_now();
    rig_inject(KIF_SESSION_ACQUIRE);
    begin_frame(engine);
    double passed = sc_time(engine) - left_at;
    assert_true(passed > 0 && passed <= (double)(kif_now() - asked_at) / KIF_SECOND);
    sc_close(engine);
}

TEST(unplugging_and_a_new_mode_go_through_the_callback) {
    sc_engine *engine = rig_open(&game, "");
    draw_plain_frame(engine, SC_WHITE);
    stderr_capture_begin();
    rig_plug(0, 0);
    wait_until_away(engine);
    rig_plug(32, 24);
    draw_plain_frame(engine, SC_WHITE);
    stderr_capture_end();

    rig_plug(48, 40);
    while (sc_get_screen(engine)->width != 48)
        draw_plain_frame(engine, SC_WHITE);
    assert_string_equal(heard, "+64x48 - +32x24 - +48x40 ");
    sc_close(engine);
}

TEST(it_starts_with_no_monitor_and_says_so_once) {
    rig.width = 0;
    stderr_capture_begin();
    sc_engine *engine = rig_open(&game, "");
    assert_string_equal(stderr_capture_end(),
                        "test: waiting for the display: no monitor is connected\n");
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_AWAY);
    assert_int_equal(sc_get_screen(engine)->width, 0);
    rig_plug(32, 24);
    draw_plain_frame(engine, SC_WHITE);
    assert_string_equal(heard, "+32x24 ");
    sc_close(engine);
}

TEST(a_display_that_is_busy_for_a_moment_is_tried_again) {
    rig.busy_acquires = 3;
    sc_engine *engine = rig_open(&game, "");
    assert_non_null(engine);
    assert_int_equal(rig.busy_acquires, 0);
    sc_close(engine);
}

TEST(a_display_that_stays_busy_is_a_failure) {
    rig.busy_acquires = 1000000;
    stderr_capture_begin();
    sc_engine *engine = rig_open(&game, "");
    assert_string_equal(stderr_capture_end(), "test: the display is in use\n");
    assert_null(engine);
    assert_int_equal(rig.exit_status, 1);
    assert_true(rig.is_closed);
}

TEST(one_refused_frame_is_survived_and_many_end_the_game) {
    sc_engine *engine = rig_open(&game, "");
    rig.failing_shows = 1;
    while (rig.shows == 0)
        draw_plain_frame(engine, SC_WHITE);

    rig.failing_shows = 1000000;
    for (sc_frame_status status; (status = sc_begin_frame(engine)) != SC_FRAME_QUIT;)
        status == SC_FRAME_READY ? sc_end_frame(engine) : (void)sc_wait(engine, -1, -1);
    stderr_capture_begin();
    int status = sc_close(engine);
    assert_string_equal(stderr_capture_end(), "test: the driver refused the frame\n");
    assert_int_equal(status, 1);
}

TEST(a_quit_signal_gives_the_console_back_while_the_game_hangs) {
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(&game, "");
    begin_frame(engine);
    rig_inject(KIF_SESSION_QUIT);
    rig_wait_for_count(&rig.acknowledgements, 1); /* or until the session closes */
    assert_true(rig.is_closed);
    sc_end_frame(engine);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_QUIT);
    assert_string_equal(heard, "+64x48 - ");
    assert_int_equal(sc_close(engine), 0);
}

TEST(a_launcher_gives_up_the_screen_in_mid_frame_and_takes_it_back) {
    sc_engine *engine = rig_open(&game, "");
    begin_frame(engine);
    sc_clear(sc_open_channel(engine, 0), SC_WHITE);
    sc_give_up_screen(engine);
    assert_string_equal(heard, "+64x48 - ");
    assert_int_equal(rig.lends, 1);
    sc_end_frame(engine);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_AWAY);

    assert_true(sc_take_back_screen(engine, NULL));
    draw_plain_frame(engine, SC_RGB(1, 2, 3));
    sc_finish_frames(engine);
    assert_int_equal(rig.shows, 1);
    assert_int_equal(last_color, SC_RGB(1, 2, 3));
    sc_close(engine);
}

TEST(a_display_that_is_switched_off_stays_off_and_gets_no_frames) {
    sc_engine *engine = rig_open(&game, "");
    draw_plain_frame(engine, SC_WHITE);
    assert_true(sc_set_display_power(engine, false, NULL));
    assert_true(rig.is_powered_off);

    rig_inject(KIF_SESSION_RELEASE);
    wait_until_away(engine);
    rig_inject(KIF_SESSION_ACQUIRE);
    draw_plain_frame(engine, SC_WHITE);
    assert_true(rig.is_powered_off);

    assert_true(sc_set_display_power(engine, true, NULL));
    begin_frame(engine);
    assert_false(sc_keep_picture(engine));
    sc_end_frame(engine);
    sc_finish_frames(engine);
    assert_int_equal(rig.shows, 2);
    sc_close(engine);
}

TEST(the_backlight_reports_bad_levels_and_the_displays_own_error) {
    sc_engine *engine = rig_open(&game, "");
    sc_error error;
    assert_false(sc_set_backlight(engine, 1.5f, &error));
    assert_contains(error.message, "from 0 to 1");
    assert_false(sc_set_backlight(engine, 0.25f, &error));
    assert_string_equal(error.message, "no backlight for level 0.25");
    sc_close(engine);
}

TEST(a_kept_picture_is_not_drawn_unless_the_screen_is_new) {
    sc_engine *engine = rig_open(&game, "");
    for (int connection = 1; connection <= 2; connection++) {
        for (int frame = 0; frame < 3; frame++) {
            begin_frame(engine);
            assert_int_equal(sc_keep_picture(engine), frame > 0);
            sc_end_frame(engine);
        }
        sc_finish_frames(engine);
        assert_int_equal(rig.shows, connection);
        rig_inject(KIF_SESSION_RELEASE);
        while (sc_wait(engine, -1, -1) != SC_WOKE_SCREEN ||
               sc_begin_frame(engine) != SC_FRAME_AWAY) {
        }
        rig_inject(KIF_SESSION_ACQUIRE);
    }
    sc_close(engine);
}

TEST(a_picture_is_not_kept_when_the_engines_pointer_changes) {
    static const char script[] = "2 mouse to 5 5\n4 mouse to 9 5\n";
    sc_engine *engine =
        rig_open_with_path(&game, "--input", scratch_file("mouse", script, strlen(script)));
    char frames[] = "........";
    for (int frame = 0; frames[frame]; frame++) {
        begin_frame(engine);
        sc_begin_tick(engine);
        sc_show_pointer(engine, frame < 6);
        frames[frame] = sc_keep_picture(engine) ? '-' : 'd';
        sc_end_frame(engine);
    }
    assert_string_equal(frames, "d-d-d-d-");
    sc_close(engine);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(the_game_hears_false_before_the_switch_is_acknowledged),
        CASE(a_hung_frame_is_cancelled_and_never_drawn),
        CASE(a_screen_that_changes_during_the_callback_is_described_again),
        CASE(a_pending_flip_is_collected_before_the_switch),
        CASE(a_lost_flip_event_does_not_hold_up_the_switch),
        CASE(at_most_two_frames_are_in_flight_or_one_for_low_latency),
        CASE(real_time_stands_still_while_away),
        CASE(unplugging_and_a_new_mode_go_through_the_callback),
        CASE(it_starts_with_no_monitor_and_says_so_once),
        CASE(a_display_that_is_busy_for_a_moment_is_tried_again),
        CASE(a_display_that_stays_busy_is_a_failure),
        CASE(one_refused_frame_is_survived_and_many_end_the_game),
        CASE(a_quit_signal_gives_the_console_back_while_the_game_hangs),
        CASE(a_launcher_gives_up_the_screen_in_mid_frame_and_takes_it_back),
        CASE(a_display_that_is_switched_off_stays_off_and_gets_no_frames),
        CASE(the_backlight_reports_bad_levels_and_the_displays_own_error),
        CASE(a_kept_picture_is_not_drawn_unless_the_screen_is_new),
        CASE(a_picture_is_not_kept_when_the_engines_pointer_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
