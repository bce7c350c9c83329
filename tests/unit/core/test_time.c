/* The game's clock, and sleeping and waiting on it. */
#include <math.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    return 0;
}

static void assert_time(sc_engine *engine, double seconds) {
    if (fabs(sc_time(engine) - seconds) > 1e-6)
        fail_msg("the time is %.7f, not %.7f", sc_time(engine), seconds);
}

TEST(virtual_time_is_a_tick_a_frame_or_what_was_slept) {
    sc_engine *engine = rig_open(NULL, "");
    assert_time(engine, 0);
    for (int frame = 0; frame < 60; frame++)
        draw_plain_frame(engine, SC_WHITE);
    assert_true(sc_time(engine) == 1);

    for (int frame = 1; frame <= 50; frame++) {
        sc_sleep(engine, 1 + frame / 50.0 - sc_time(engine));
        draw_plain_frame(engine, SC_WHITE);
    }
    assert_time(engine, 2);
    sc_sleep(engine, NAN);
    sc_sleep(engine, -5);
    assert_time(engine, 2);
    sc_close(engine);
}

static sc_engine *open_with_a_key_at_tick_90(void) {
    static const char script[] = "90 key a down\n";
    return rig_open_with_path(NULL, "--input", scratch_file("keys", script, strlen(script)));
}

static void *wake_engine(void *engine) {
    sc_wake(engine);
    return NULL;
}

TEST(a_wait_ends_for_each_reason) {
    sc_engine *engine = open_with_a_key_at_tick_90();
    draw_plain_frame(engine, SC_WHITE);
    assert_int_equal(sc_wait(engine, 0.5, -1), SC_WOKE_TIMEOUT);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_INPUT);
    assert_time(engine, 91 / 60.0);
    sc_begin_tick(engine);
    assert_true(sc_key_pressed(engine, SC_KEY_A));

    pthread_t thread;
    pthread_create(&thread, NULL, wake_engine, engine);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_CALLED);
    pthread_join(thread, NULL);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(sc_wait(engine, 0.001, ends[0]), SC_WOKE_TIMEOUT);
    assert_int_equal(write(ends[1], "x", 1), 1);
    assert_int_equal(sc_wait(engine, -1, ends[0]), SC_WOKE_DESCRIPTOR);
    close(ends[0]);
    close(ends[1]);

    rig_inject(KIF_SESSION_RELEASE);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_SCREEN);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_AWAY);
    sc_close(engine);
}

TEST(a_wait_on_a_descriptor_moves_virtual_time_and_plays_the_script) {
    static const char script[] = "3 key a down\n";
    sc_engine *engine =
        rig_open_with_path(NULL, "--input", scratch_file("keys", script, strlen(script)));
    draw_plain_frame(engine, SC_WHITE);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(sc_wait(engine, 0.01, ends[0]), SC_WOKE_TIMEOUT);
    assert_time(engine, 1 / 60.0 + 0.01);
    assert_int_equal(sc_wait(engine, 5, ends[0]), SC_WOKE_INPUT);
    assert_time(engine, 4 / 60.0);
    close(ends[0]);
    close(ends[1]);
    sc_close(engine);
}

TEST(polling_does_not_stop_virtual_time) {
    sc_engine *engine = rig_open(NULL, "");
    for (int frame = 0; frame < 30; frame++) {
        draw_plain_frame(engine, SC_WHITE);
        assert_int_equal(sc_wait(engine, 0, -1), SC_WOKE_TIMEOUT);
    }
    assert_time(engine, 0.5);
    sc_close(engine);
}

TEST(waits_shorter_than_a_tick_add_up_to_a_scripts_time) {
    sc_engine *engine = open_with_a_key_at_tick_90();
    draw_plain_frame(engine, SC_WHITE);
    int waits = 1;
    while (waits < 1000 && sc_wait(engine, 0.007, -1) != SC_WOKE_INPUT)
        waits++;
    assert_int_equal(waits, 215);
    assert_time(engine, 91 / 60.0);
    sc_close(engine);
}

/* Or a kiosk would sleep in front of a blank screen. */
TEST(a_wait_tells_once_of_a_screen_that_came_before_it) {
    sc_engine *engine = rig_open(NULL, "");
    assert_int_equal(sc_wait(engine, 1, -1), SC_WOKE_SCREEN);
    assert_int_equal(sc_wait(engine, 1, -1), SC_WOKE_TIMEOUT);
    draw_plain_frame(engine, SC_WHITE);
    assert_int_equal(sc_wait(engine, 1, -1), SC_WOKE_TIMEOUT);

    rig_plug(32, 24);
    assert_eventually((sc_sleep(engine, 0.001), sc_get_screen(engine)->width == 32));
    assert_int_equal(sc_wait(engine, 1, -1), SC_WOKE_SCREEN);
    assert_int_equal(sc_wait(engine, 1, -1), SC_WOKE_TIMEOUT);
    sc_close(engine);
}

/* As ports pace themselves. It is not sc_sleep, which waits out a clock that stands still. */
static void watch_the_clock(sc_engine *engine) {
    double until = sc_time(engine) + 0.002;
    assert_eventually(sc_time(engine) >= until);
}

TEST(the_clock_goes_on_when_the_screen_returns_in_mid_frame) {
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(NULL, "");
    rig_use_real_time();
    begin_frame(engine);
    rig_inject(KIF_SESSION_RELEASE);
    rig_wait_for_count(&rig.acknowledgements, 1);
    double while_away = sc_time(engine);
    kif_sleep_until(kif_now() + KIF_MILLISECOND);
    assert_true(sc_time(engine) == while_away);
    rig_inject(KIF_SESSION_ACQUIRE);
    watch_the_clock(engine);
    assert_int_equal(rig.configures, 2);
    sc_close(engine);
}

TEST(the_clock_goes_on_after_a_quit) {
    for (int is_real = 0; is_real <= 1; is_real++) {
        rig_reset();
        sc_engine *engine = rig_open(NULL, "");
        if (is_real)
            rig_use_real_time();
        draw_plain_frame(engine, SC_WHITE);
        rig_inject(KIF_SESSION_QUIT);
        assert_eventually(sc_wait(engine, 0, -1) == SC_WOKE_SCREEN && rig.is_closed);
        /* Before it sleeps, since a sleep on a clock that stands still would never end. */
        assert_false(engine_is_paused(engine));
        sc_sleep(engine, 0.002);
        if (is_real)
            watch_the_clock(engine);
        else
            assert_time(engine, 1 / 60.0 + 0.002);
        assert_int_equal(sc_begin_frame(engine), SC_FRAME_QUIT);
        sc_close(engine);
    }
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(virtual_time_is_a_tick_a_frame_or_what_was_slept),
        CASE(a_wait_ends_for_each_reason),
        CASE(a_wait_on_a_descriptor_moves_virtual_time_and_plays_the_script),
        CASE(polling_does_not_stop_virtual_time),
        CASE(waits_shorter_than_a_tick_add_up_to_a_scripts_time),
        CASE(a_wait_tells_once_of_a_screen_that_came_before_it),
        CASE(the_clock_goes_on_when_the_screen_returns_in_mid_frame),
        CASE(the_clock_goes_on_after_a_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
