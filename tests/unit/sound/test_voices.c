/* Effect voices, judged by the samples that come out. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/sound/studio.h"

enum {
    LOUD = 20000,
    TENTH = SC_MIX_RATE / 10,
    NO_CLICK = LOUD / 90 /* a click would be a step of LOUD */
};

static const sc_play_desc looping = {.loop = true};

static tone_fit record_tone(double hertz) {
    tape_length = 0;
    record(SETTLE + TENTH);
    return fit_tone(tape + SETTLE, TENTH, LEFT, hertz / SC_MIX_RATE);
}

static int settled(int side) {
    record(SETTLE);
    return heard(tape_length - 1, side);
}

TEST(a_sound_at_the_mixers_rate_comes_out_bit_for_bit) {
    enum { FRAMES = 3001 };
    int16_t samples[2 * FRAMES];
    random_source random = {1};
    for (int i = 0; i < 2 * FRAMES; i++)
        samples[i] = (int16_t)random_int(&random, -32000, 32000);
    studio_open(NULL);
    sc_sound sound =
        sc_create_sound(studio, &(sc_sound_desc){samples, FRAMES, .channels = 2}, NULL);
    assert_true(sc_sound_seconds(studio, sound) == (double)FRAMES / SC_MIX_RATE);
    sc_voice voice = sc_play_sound(studio, sound, NULL);
    record(FRAMES - 1);
    assert_true(sc_voice_playing(studio, voice));
    record(SETTLE);
    assert_false(sc_voice_playing(studio, voice));
    assert_memory_equal(tape + RAMP_FRAMES, samples + 2 * RAMP_FRAMES,
                        (FRAMES - RAMP_FRAMES) * sizeof *tape);
    assert_int_equal(tape[tape_length - 1], 0);
}

TEST(floats_and_bytes_are_converted) {
    studio_open(NULL);
    const struct {
        sc_sound_desc desc;
        int left, right;
    } cases[] = {
        {{(float[]){0.5f, NAN}, 1, .channels = 2, .format = SC_SAMPLE_F32}, 8192, 0},
        {{(float[]){-7, INFINITY}, 1, .channels = 2, .format = SC_SAMPLE_F32}, -16384, 16384},
        {{(uint8_t[]){192, 0}, 1, .channels = 2, .format = SC_SAMPLE_U8}, 8192, -16384}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sc_sound sound = sc_create_sound(studio, &cases[i].desc, NULL);
        sc_play_sound(studio, sound, &(sc_play_desc){.gain = 0.5f, .loop = true});
        assert_int_equal(settled(LEFT), cases[i].left);
        assert_int_equal(settled(RIGHT), cases[i].right);
        sc_destroy_sound(studio, sound);
    }
}

TEST(a_resampled_tone_is_clean_from_every_usual_rate) {
    static const int rates[] = {8000, 11025, 16000, 22050, 32000, 44100, 96000, 192000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        studio_open(NULL);
        /* The loop is short, so that its seam is measured too. */
        sc_play_sound(studio, make_tone(1000, LOUD, rates[i], rates[i] / 25), &looping);
        tone_fit fit = record_tone(1000);
        print_message("from %d Hz: %.1f dB\n", rates[i], fit.rest_decibels);
        assert_true(fit.rest_decibels < -60);
        assert_in_range(fit.amplitude, LOUD * 0.995, LOUD * 1.005);
    }
}

TEST(ultrasound_does_not_fold_back_and_treble_stays) {
    static const int rates[] = {88200, 96000, 192000, MAX_SOUND_RATE};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        studio_open(NULL);
        sc_play_sound(studio, make_tone(32000, LOUD, rates[i], rates[i] / 25), &looping);
        assert_true(record_tone(SC_MIX_RATE - 32000).amplitude < LOUD / 1000.0);
        sc_play_sound(studio, make_tone(16000, LOUD, rates[i], rates[i] / 25), &looping);
        assert_in_range(record_tone(16000).amplitude, LOUD * 0.98, LOUD * 1.02);
    }
}

TEST(a_stream_loses_its_ultrasound_too) {
    enum { RATE = 2 * SC_MIX_RATE };
    static const int16_t cycle[] = {LOUD, LOUD,      -LOUD / 2,
                                    LOUD, -LOUD / 2, LOUD}; /* 32 kHz, left */
    studio_open(NULL);
    sc_stream *stream =
        sc_create_stream(studio, &(sc_stream_desc){.rate = RATE, .channels = 2}, NULL);
    while (sc_push_stream(stream, cycle, COUNT_OF(cycle) / 2) > 0) {
    }
    assert_true(record_tone(SC_MIX_RATE - 32000).amplitude < LOUD / 1000.0);
    assert_int_equal(settled(RIGHT), LOUD);
}

TEST(pitch_sets_the_frequency_and_the_length) {
    studio_open(NULL);
    sc_sound tone = make_tone(1000, LOUD, SC_MIX_RATE, TENTH);
    sc_voice voice = sc_play_sound(studio, tone, &(sc_play_desc){.pitch = 1.5f, .loop = true});
    assert_true(record_tone(1500).rest_decibels < -60);
    sc_set_voice_pitch(studio, voice, 0.37f);
    assert_true(record_tone(370).rest_decibels < -60);

    voice = sc_play_sound(studio, tone, &(sc_play_desc){.pitch = 2});
    record(TENTH / 2 - 1);
    assert_true(sc_voice_playing(studio, voice));
    record(2);
    assert_false(sc_voice_playing(studio, voice));
}

TEST(pan_turns_the_far_side_down) {
    static const struct {
        float pan;
        int left, right;
    } cases[] = {{-1, LOUD, 0}, {0, LOUD, LOUD}, {0.5f, LOUD * 3 / 4, LOUD},
                 {1, 0, LOUD},  {9, 0, LOUD},    {NAN, LOUD, LOUD}};
    studio_open(NULL);
    sc_voice voice = sc_play_sound(studio, make_level(LOUD, 7), &looping);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sc_set_voice_pan(studio, voice, cases[i].pan);
        assert_int_equal(settled(LEFT), cases[i].left);
        assert_int_equal(settled(RIGHT), cases[i].right);
    }
    assert_true(largest_step(tape, tape_length) < NO_CLICK);
}

TEST(a_position_gives_gain_and_pan) {
    studio_open(NULL);
    sc_play_desc desc = {.loop = true,
                         .positioned = true,
                         .position = {20, 0, 0},
                         .near_distance = 10,
                         .far_distance = 100};
    sc_voice voice = sc_play_sound(studio, make_level(LOUD, 7), &desc);
    assert_int_equal(settled(LEFT), 0);
    assert_int_equal(settled(RIGHT), LOUD / 2);
    sc_set_listener(studio, sc_v3(-20, 0, 0), sc_v3(-3, 0, 0));
    assert_int_equal(settled(LEFT), LOUD / 4);
    assert_int_equal(settled(RIGHT), 0);
    sc_set_voice_position(studio, voice, sc_v3(-20, 0, 5));
    assert_int_equal(settled(LEFT), LOUD);
    assert_int_equal(settled(RIGHT), LOUD);
    sc_set_voice_position(studio, voice, sc_v3(-20, 101, 0));
    assert_int_equal(settled(LEFT), 0);
    sc_set_voice_position(studio, voice, sc_v3(NAN, 0, 0));
    assert_int_equal(settled(LEFT), 0);
}

TEST(a_loop_has_no_gap_whatever_its_length) {
    static const int lengths[] = {1, 2, 7, BLOCK_FRAMES, 1001};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        studio_open(NULL);
        sc_play_sound(studio, make_counting(lengths[i]), &looping);
        record(TENTH);
        for (int frame = SETTLE; frame < TENTH; frame++)
            assert_int_equal(heard(frame, LEFT), frame % lengths[i]);
    }
}

TEST(nothing_clicks_on_start_change_stop_end_or_destroy) {
    studio_open(NULL);
    sc_sound sound = make_level(LOUD, 1000);
    sc_voice voice = sc_play_sound(studio, sound, &looping);
    assert_int_equal(settled(LEFT), LOUD);
    sc_fade_voice(studio, voice, 0, 0);
    assert_int_equal(settled(LEFT), 0);
    sc_fade_voice(studio, voice, 1, 0);
    assert_int_equal(settled(LEFT), LOUD);
    sc_stop_voice(studio, voice, 0);
    assert_false(sc_voice_playing(studio, voice));
    assert_int_equal(settled(LEFT), 0);

    sc_play_sound(studio, sound, NULL);
    record(1000);
    assert_int_equal(settled(LEFT), 0);
    sc_play_sound(studio, sound, &looping);
    record(SETTLE + 1);
    sc_destroy_sound(studio, sound);
    assert_int_equal(settled(LEFT), 0);
    assert_true(largest_step(tape, tape_length) < NO_CLICK);
}

TEST(a_fade_takes_its_time) {
    studio_open(NULL);
    sc_voice voice =
        sc_play_sound(studio, make_level(LOUD, 9), &(sc_play_desc){.loop = true, .silent = true});
    assert_int_equal(settled(LEFT), 0);
    sc_fade_voice(studio, voice, 1, 0.1f);
    record(TENTH);
    sc_stop_voice(studio, voice, 0.1f);
    record(TENTH + 1);
    assert_int_equal(heard(SETTLE + TENTH / 4, LEFT), LOUD / 4);
    assert_int_equal(heard(SETTLE + TENTH + TENTH / 4, LEFT), LOUD * 3 / 4);
    assert_int_equal(heard(tape_length - 1, LEFT), 0);
}

TEST(the_oldest_of_the_lowest_priority_gives_way_without_a_click) {
    studio_open(NULL);
    sc_sound loud = make_level(LOUD, 9), quiet = make_level(0, 9);
    sc_voice important = sc_play_sound(studio, quiet, &(sc_play_desc){.loop = true, .priority = 1});
    sc_voice oldest = sc_play_sound(studio, loud, &looping), newest = {0};
    for (int i = 2; i < SC_MAX_VOICES; i++)
        newest = sc_play_sound(studio, quiet, &looping);
    assert_int_equal(sc_play_sound(studio, quiet, &(sc_play_desc){.priority = -1}).id, 0);
    assert_int_equal(settled(LEFT), LOUD);

    sc_voice thief = sc_play_sound(studio, quiet, &looping);
    sc_stop_voice(studio, oldest, 0); /* stale: it must not reach the thief */
    assert_int_equal(settled(LEFT), 0);
    assert_false(sc_voice_playing(studio, oldest));
    assert_true(sc_voice_playing(studio, important) && sc_voice_playing(studio, newest) &&
                sc_voice_playing(studio, thief));
    assert_true(largest_step(tape, tape_length) < NO_CLICK);
}

TEST(the_limiter_keeps_a_loud_mix_clean_and_lets_go) {
    studio_open(NULL);
    sc_sound tone = make_tone(100, LOUD, SC_MIX_RATE, TENTH);
    for (int i = 0; i < 8; i++)
        sc_play_sound(studio, tone, &looping);
    tone_fit fit = record_tone(100);
    assert_in_range(fit.amplitude, 31000, 32200);
    assert_true(fit.rest_decibels < -60);

    sc_destroy_sound(studio, tone);
    sc_play_sound(studio, make_level(LOUD, 9), &looping);
    record(SC_MIX_RATE / 2);
    assert_int_equal(settled(LEFT), LOUD);
}

TEST(a_destroyed_sound_is_kept_until_the_mixer_lets_go) {
    studio_open(NULL);
    sc_sound sound = make_level(LOUD, 9);
    sc_play_sound(studio, sound, &looping);
    record(SETTLE);
    sc_destroy_sound(studio, sound);
    assert_non_null(studio->sound->retired);
    assert_int_equal(sc_play_sound(studio, sound, NULL).id, 0);
    sound_advance(studio->sound, 0);
    assert_null(studio->sound->retired);
}

TEST(no_command_is_lost_when_the_queue_fills) {
    studio_open(NULL);
    sc_voice voice = sc_play_sound(studio, make_level(LOUD, 9), &looping);
    for (int i = 0; i <= 10000; i++)
        sc_fade_voice(studio, voice, (float)i / 20000, 0);
    assert_int_equal(settled(LEFT), LOUD / 2);
}

TEST(a_bad_sound_is_refused_with_the_cause) {
    static const int16_t one[2];
    static const struct {
        sc_sound_desc desc;
        const char *cause;
    } cases[] = {{{NULL, .frames = 1}, "no samples"},
                 {{one, .frames = 0}, "no samples"},
                 {{one, .frames = SIZE_MAX}, "limit"},
                 {{one, 1, .rate = -5}, "-5 Hz"},
                 {{one, 1, .channels = 3}, "3 channels"},
                 {{one, 1, .format = (sc_sample_format)9}, "format"}};
    studio_open(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sc_error error;
        assert_int_equal(sc_create_sound(studio, &cases[i].desc, &error).id, 0);
        assert_contains(error.message, cases[i].cause);
    }
}

static int level_of(const sc_play_desc *play, const sc_music_desc *music) {
    studio_open(NULL);
    sc_sound sound = make_level(10000, SC_MIX_RATE);
    if (play) {
        assert_true(sc_play_sound(studio, sound, play).id);
    } else {
        sc_music_desc with_sound = *music;
        with_sound.tracks[2].sound = sound;
        assert_true(sc_play_music(studio, &with_sound, NULL));
    }
    record(2 * SETTLE);
    return heard(SETTLE, LEFT);
}

TEST(after_a_constructor_a_gain_or_a_distance_of_0_is_silence) {
    sc_play_desc usual = sc_default_play_desc();
    usual.positioned = true;
    usual.position.z = 2;
    sc_play_desc no_gain = usual, no_near = usual, no_far = usual;
    no_gain.gain = no_near.near_distance = no_far.far_distance = 0;
    assert_int_equal(level_of(&(sc_play_desc){.positioned = true, .position.z = 2}, NULL), 5000);
    assert_int_equal(level_of(&usual, NULL), 5000);
    assert_int_equal(level_of(&no_gain, NULL), 0);
    assert_int_equal(level_of(&no_near, NULL), 0);
    assert_int_equal(level_of(&no_far, NULL), 0);

    sc_music_desc music = sc_default_music_desc();
    assert_int_equal(level_of(NULL, &music), 10000);
    music.tracks[2].gain = 0;
    assert_int_equal(level_of(NULL, &music), 0);
    assert_int_equal(level_of(NULL, &(sc_music_desc){0}), 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_at_the_mixers_rate_comes_out_bit_for_bit),
        cmocka_unit_test(floats_and_bytes_are_converted),
        cmocka_unit_test(a_resampled_tone_is_clean_from_every_usual_rate),
        cmocka_unit_test(ultrasound_does_not_fold_back_and_treble_stays),
        cmocka_unit_test(a_stream_loses_its_ultrasound_too),
        cmocka_unit_test(pitch_sets_the_frequency_and_the_length),
        cmocka_unit_test(pan_turns_the_far_side_down),
        cmocka_unit_test(a_position_gives_gain_and_pan),
        cmocka_unit_test(a_loop_has_no_gap_whatever_its_length),
        cmocka_unit_test(nothing_clicks_on_start_change_stop_end_or_destroy),
        cmocka_unit_test(a_fade_takes_its_time),
        cmocka_unit_test(the_oldest_of_the_lowest_priority_gives_way_without_a_click),
        cmocka_unit_test(the_limiter_keeps_a_loud_mix_clean_and_lets_go),
        cmocka_unit_test(a_destroyed_sound_is_kept_until_the_mixer_lets_go),
        cmocka_unit_test(no_command_is_lost_when_the_queue_fills),
        cmocka_unit_test(a_bad_sound_is_refused_with_the_cause),
        cmocka_unit_test(after_a_constructor_a_gain_or_a_distance_of_0_is_silence),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
