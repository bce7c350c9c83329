/* Loop points, pausing and seeking, for sounds in memory and for those decoded as they play. */
#include <math.h>

#include "engine/sound/sound_system.h"
#include "tests/unit/sound/studio.h"

enum { LOUD = 20000, NO_CLICK = LOUD / 90 };

static sc_sound make_either(bool is_decoded, int frames) {
    return is_decoded ? make_counting_music(frames, 1) : make_counting(frames);
}

/* The tape, from `from` on, should count on from `position` and go round the loop. */
static void assert_counts(int from, int64_t position, int start, int end) {
    for (int frame = from + SETTLE; frame < tape_length; frame++) {
        int64_t at = position + frame - from;
        assert_int_equal(heard(frame, LEFT), at < end ? at : start + (at - end) % (end - start));
    }
}

TEST(the_introduction_plays_once_and_a_seek_lands_on_the_sample) {
    random_source random = {15};
    for (int trial = 0; trial < 60; trial++) {
        studio_open(NULL);
        int frames = random_int(&random, 2, 9000), start = random_int(&random, 0, frames - 1);
        int end = random_one_in(&random, 3) ? frames : random_int(&random, start + 1, frames);
        sc_sound sound = make_either(trial % 2 && end - start > 200, frames);
        assert_true(sc_set_sound_loop(studio, sound, start, end < frames ? end : 0, NULL));
        sc_voice voice = sc_play_sound(studio, sound, &(sc_play_desc){.loop = true});
        record(2 * frames + SETTLE);
        assert_counts(0, 0, start, end);

        int before = tape_length, to = random_int(&random, 0, trial % 3 ? frames : 1 << 30);
        sc_seek_voice(studio, voice, (double)to / SC_MIX_RATE);
        assert_int_equal(llround(sc_voice_time(studio, voice) * SC_MIX_RATE), to);
        record_unfed(0);
        record(3000);
        assert_counts(before, to, start, end);
        assert_int_equal(llround(sc_voice_time(studio, voice) * SC_MIX_RATE), to + 3000);
    }
    studio_close(NULL);
    assert_int_equal(open_decoders, 0);
}

TEST(a_resampled_loop_has_no_seam) {
    enum { RATE = 22050, CYCLE = 50, START = 1000, END = START + 7 * CYCLE, FRAMES = 2000 };
    int16_t samples[FRAMES];
    for (int i = 0; i < FRAMES; i++) /* what lies outside the loop must not be heard in it */
        samples[i] = (int16_t)(i >= START && i < END ? LOUD * sin(2 * M_PI * i / CYCLE) : -LOUD);
    studio_open(NULL);
    sc_sound sound = sc_create_sound(studio, &(sc_sound_desc){samples, FRAMES, .rate = RATE}, NULL);
    assert_true(sc_set_sound_loop(studio, sound, START, END, NULL));
    sc_play_sound(studio, sound, &(sc_play_desc){.loop = true});
    while (tape_length < 4000 + SC_MIX_RATE)
        record(3); /* so that blocks begin at the seam too */
    tone_fit fit = fit_tone(tape + 4000, SC_MIX_RATE, LEFT, (double)RATE / CYCLE / SC_MIX_RATE);
    assert_true(fit.rest_decibels < -70);
}

TEST(a_loop_with_nothing_in_it_is_refused) {
    studio_open(NULL);
    sc_sound sound = make_counting(100);
    sc_error error;
    assert_false(sc_set_sound_loop(studio, sound, 100, 0, &error));
    assert_false(sc_set_sound_loop(studio, sound, 50, 50, &error));
    assert_contains(error.message, "from frame 50 to 50 of 100");
    assert_true(sc_set_sound_loop(studio, sound, 99, 5000, &error));
}

TEST(a_paused_voice_waits_and_neither_that_nor_a_seek_clicks) {
    studio_open(NULL);
    sc_voice voice = sc_play_sound(studio, make_tone(10, LOUD, SC_MIX_RATE, SC_MIX_RATE), NULL);
    record(4800);
    sc_pause_voice(studio, voice, true);
    record(5000);
    assert_int_equal(heard(9000, LEFT), 0);
    assert_false(mixer_has_work(studio->sound->mix));
    assert_true(sc_voice_playing(studio, voice));
    assert_float_equal(sc_voice_time(studio, voice), 0.1, 1e-6);
    sc_pause_voice(studio, voice, false);
    record(1200);
    sc_seek_voice(studio, voice, 0.5);
    record(SETTLE);
    assert_in_range(heard(tape_length - 1, LEFT), LOUD * 3 / 4, LOUD);
    assert_in_range(largest_step(tape, tape_length), 1, NO_CLICK);
    sc_seek_voice(studio, voice, 2);
    record(SETTLE);
    assert_false(sc_voice_playing(studio, voice));
}

TEST(a_voice_that_is_stopped_while_paused_ends_in_silence) {
    for (int fades = 0; fades <= 1; fades++) {
        studio_open(NULL);
        sc_voice voice = sc_play_sound(studio, make_level(LOUD, 9000), NULL);
        sc_pause_voice(studio, voice, true);
        record(1000);
        sc_stop_voice(studio, voice, 0.02f * (float)fades);
        record(2000);
        assert_int_equal(largest_step(tape, tape_length), 0);
        assert_false(slot_is_busy(studio->sound, 0));
    }
}

TEST(music_pauses_and_seeks_with_its_tracks_in_step) {
    studio_open(NULL);
    sc_music_desc music = {
        .tracks = {{.sound = make_counting(3000)}, {.sound = make_counting_music(7001, 2)}}};
    assert_true(sc_play_music(studio, &music, NULL));
    record(2000);
    sc_pause_music(studio, true);
    sc_seek_music(studio, 100);
    record(2000);
    assert_int_equal(heard(3999, LEFT), 0);
    assert_float_equal(sc_music_time(studio), 100, 1e-6);
    sc_pause_music(studio, false);
    record(9000);
    for (int frame = SETTLE; frame < 9000; frame++) {
        int at = 100 * SC_MIX_RATE + frame;
        assert_int_equal(heard(4000 + frame, LEFT), at % 3000 + 2 * (at % 7001));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_introduction_plays_once_and_a_seek_lands_on_the_sample),
        cmocka_unit_test(a_resampled_loop_has_no_seam),
        cmocka_unit_test(a_loop_with_nothing_in_it_is_refused),
        cmocka_unit_test(a_paused_voice_waits_and_neither_that_nor_a_seek_clicks),
        cmocka_unit_test(a_voice_that_is_stopped_while_paused_ends_in_silence),
        cmocka_unit_test(music_pauses_and_seeks_with_its_tracks_in_step),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
