/* Streams: rate control, the start threshold, flushing, gaps, latency and pulling. */
#include <math.h>
#include <stdio.h>

#include "engine/sound/sound_system.h"
#include "tests/unit/sound/card.h"

enum { LOUD = 20000, NO_CLICK = LOUD / 90, TENTH = SC_MIX_RATE / 10 };

static sc_stream *open_stream(sc_stream_desc desc) {
    studio_open(NULL);
    sc_stream *stream = sc_create_stream(studio, &desc, NULL);
    assert_non_null(stream);
    return stream;
}

static void push_level(sc_stream *stream, int value, size_t frames) {
    static int16_t samples[TENTH];
    for (int i = samples[0] == value ? TENTH : 0; i < TENTH; i++)
        samples[i] = (int16_t)value;
    assert_int_equal(sc_push_stream(stream, samples, frames), frames);
}

/* A machine's frame is run at each refresh of a 60 Hz display. The card takes 3.3 ms at a time, as
 * it does with the default buffer. */
static void play_ten_minutes(double machine_hz, double card_error) {
    enum { RATE = 8000, PERIOD = 160, REFRESHES = 600 * 60 };
    const double target = 0.04;
    sc_stream *stream =
        open_stream((sc_stream_desc){.rate = RATE, .target_seconds = (float)target});
    sc_fade_voice(studio, sc_stream_voice(stream), 0, 0); /* which spares the resampling */
    double owed = 0, due = 0, furthest = 0, slowest = 2, fastest = 0;
    for (int refresh = 0; refresh < REFRESHES; refresh++) {
        double frames = floor(owed += RATE / machine_hz);
        owed -= frames;
        push_level(stream, 1, (size_t)frames);
        furthest = fmax(furthest, fabs((double)sc_stream_queued(stream) / RATE - target));
        if (refresh > 60 * 60) {
            slowest = fmin(slowest, sc_get_stream_status(stream).speed);
            fastest = fmax(fastest, sc_get_stream_status(stream).speed);
        }
        due += SC_MIX_RATE * (1 + card_error) / 60;
        int taken = (int)due / PERIOD * PERIOD;
        due -= taken;
        tape_length = 0;
        record_unfed(taken);
    }
    printf("%.2f Hz, card %+.1f%%: within %.1f ms, speed from %.4f to %.4f\n", machine_hz,
           100 * card_error, 1000 * furthest, slowest, fastest);
    assert_int_equal(sc_get_stream_status(stream).gaps, 0);
    assert_true(furthest < 0.005);
    assert_float_equal(((slowest + fastest) / 2), (60 / machine_hz / (1 + card_error)), 0.001);
    assert_true(fastest - slowest < 0.003); /* five cents */
}

TEST(machines_of_other_rates_play_with_no_gap_and_a_steady_queue) {
    play_ten_minutes(59.19, -0.001);
    play_ten_minutes(59.73, -0.001);
    play_ten_minutes(60.10, +0.001);
}

TEST(after_a_stall_the_queue_is_back_at_its_target_at_once) {
    sc_stream *stream = open_stream((sc_stream_desc){.target_seconds = 0.05f});
    push_level(stream, LOUD, 800);
    assert_int_equal(sc_stream_queued(stream), 2400);
    record(TENTH);
    assert_int_equal(sc_get_stream_status(stream).gaps, 0);
    push_level(stream, LOUD, 800);
    assert_in_range(sc_stream_queued(stream), 2399, 2401);
    record(TENTH);
    assert_int_equal(sc_get_stream_status(stream).gaps, 1);
    assert_in_range(largest_step(tape, tape_length), 1, LOUD / 50);
}

TEST(a_stream_waits_for_its_threshold_but_not_for_ever) {
    sc_stream *stream = open_stream((sc_stream_desc){.start_seconds = 0.05f});
    push_level(stream, LOUD, 1200);
    record(2000);
    assert_int_equal(sc_stream_queued(stream), 1200);
    push_level(stream, LOUD, 1300);
    record(1000);
    assert_int_equal(heard(2999, LEFT), LOUD);
    record(TENTH);
    push_level(stream, LOUD, 1000);
    record(2000);
    assert_int_equal(sc_stream_queued(stream), 1000);
    record(2000);
    assert_int_equal(sc_stream_queued(stream), 0);
}

TEST(a_flush_drops_only_what_came_before_it_and_is_no_gap) {
    sc_stream *stream = open_stream((sc_stream_desc){0});
    push_level(stream, LOUD, 4000);
    record(1000);
    assert_float_equal(sc_get_stream_status(stream).latency_seconds, (3000. / SC_MIX_RATE), 1e-6);
    sc_flush_stream(stream);
    assert_int_equal(sc_stream_queued(stream), 0);
    push_level(stream, LOUD / 2, 2000);
    assert_int_equal(sc_stream_queued(stream), 2000);
    record(1000);
    assert_int_equal(heard(1999, LEFT), LOUD / 2);
    assert_int_equal(sc_stream_queued(stream), 1000);
    assert_int_equal(sc_get_stream_status(stream).gaps, 0);
    assert_in_range(largest_step(tape, tape_length), 1, 2 * NO_CLICK);
}

TEST(a_target_beyond_the_capacity_is_refused) {
    studio_open(NULL);
    sc_error error;
    assert_null(sc_create_stream(studio, &(sc_stream_desc){.target_seconds = 40}, &error));
    assert_contains(error.message, "capacity, which is 1 s");
    assert_null(sc_create_stream(studio, &(sc_stream_desc){.start_seconds = NAN}, &error));

    sc_stream_desc careless; /* as a program for 0.1.0 may have left it */
    memset(&careless, 0xff, sizeof careless);
    careless.rate = careless.channels = 0;
    careless.format = SC_SAMPLE_S16;
    careless.capacity = 0;
    assert_non_null(sc_create_stream(studio, &careless, NULL));
}

/* ---- Pulling ---- */

typedef struct counter {
    atomic_int frames;
    atomic_bool was_on_controller;
    pthread_t controller;
} counter;

static void count_on(void *samples, size_t frames, void *user) {
    counter *count = user;
    count->was_on_controller = pthread_equal(pthread_self(), count->controller);
    for (size_t i = 0; i < frames; i++)
        ((int16_t *)samples)[i] = (int16_t)(count->frames++ % LOUD);
}

TEST(on_virtual_time_the_controller_pulls_just_what_is_needed) {
    sc_stream *stream = open_stream((sc_stream_desc){0});
    counter count = {.controller = pthread_self()};
    assert_true(sc_pull_stream(studio, stream, 100, count_on, &count, NULL));
    assert_false(sc_pull_stream(studio, stream, 100, count_on, &count, IGNORE_ERROR));
    sound_advance(studio->sound, KIF_SECOND);
    assert_true(count.was_on_controller);
    assert_in_range(count.frames, SC_MIX_RATE, SC_MIX_RATE + 1100);
    assert_int_equal(sc_get_stream_status(stream).gaps, 0);
    sc_destroy_stream(studio, stream);
}

TEST(with_a_card_a_thread_pulls_until_the_stream_is_destroyed) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    sc_stream *stream = sc_create_stream(studio, NULL, NULL);
    counter count = {.controller = pthread_self()};
    assert_true(sc_pull_stream(studio, stream, 256, count_on, &count, NULL));
    assert_eventually(count.frames > 3 * TENTH && card.level > 0);
    assert_false(count.was_on_controller);
    /* The card's own buffer counts too. */
    assert_eventually(sc_get_stream_status(stream).latency_seconds >
                      (double)sc_stream_queued(stream) / SC_MIX_RATE + 0.003);
    sc_destroy_stream(studio, stream);
    int pulled = count.frames, played = card.played;
    assert_eventually(card.played > played + TENTH);
    assert_int_equal(count.frames, pulled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machines_of_other_rates_play_with_no_gap_and_a_steady_queue),
        cmocka_unit_test(after_a_stall_the_queue_is_back_at_its_target_at_once),
        cmocka_unit_test(a_stream_waits_for_its_threshold_but_not_for_ever),
        cmocka_unit_test(a_flush_drops_only_what_came_before_it_and_is_no_gap),
        cmocka_unit_test(a_target_beyond_the_capacity_is_refused),
        cmocka_unit_test(on_virtual_time_the_controller_pulls_just_what_is_needed),
        cmocka_unit_test(with_a_card_a_thread_pulls_until_the_stream_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
