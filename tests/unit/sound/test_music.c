/* Music tracks and streams, judged by the samples that come out. */
#include "tests/unit/sound/studio.h"

enum { LOUD = 20000, TENTH = SC_MIX_RATE / 10, NO_CLICK = LOUD / 90 };

static void play(sc_music_desc desc) {
    assert_true(sc_play_music(studio, &desc, NULL));
}

TEST(four_tracks_stay_in_step_heard_or_not) {
    static const int lengths[SC_MUSIC_TRACKS] = {1000, 2500, 777, 4999};
    studio_open(NULL);
    play((sc_music_desc){.tracks = {{.sound = make_counting(lengths[0])},
                                    {make_counting(lengths[1]), .silent = true},
                                    {make_counting_music(lengths[2], 1), .silent = true},
                                    {.sound = make_counting_music(lengths[3], 1)}}});
    record(SC_MIX_RATE + 123);
    sc_fade_track(studio, 1, 1, 0.01f);
    sc_fade_track(studio, 2, 1, 0);
    record(TENTH);
    int from = tape_length;
    record(SC_MIX_RATE / 2);
    for (int frame = from; frame < tape_length; frame++) {
        int expected = 0;
        for (int track = 0; track < SC_MUSIC_TRACKS; track++)
            expected += frame % lengths[track];
        assert_int_equal(heard(frame, LEFT), expected);
    }
    assert_true(sc_music_time(studio) == (double)tape_length / SC_MIX_RATE);
}

/* Each pair cancels out, so that one sample of drift would be heard. */
TEST(all_tracks_wait_for_a_late_decoder) {
    studio_open(NULL);
    play((sc_music_desc){
        .tracks = {{.sound = make_counting(9000)}, {.sound = make_counting_music(9000, -1)}}});
    record_unfed(1000);
    assert_true(sc_music_time(studio) == 0);
    record(1);
    record_unfed(3 * SC_MIX_RATE / 2);
    assert_true(sc_music_time(studio) < 1.4);
    record(TENTH);
    assert_true(largest_step(tape, tape_length) == 0);
    sc_fade_track(studio, 1, 0, 0);
    record(SETTLE);
    assert_true(largest_step(tape, tape_length) > 0);
}

TEST(each_track_has_its_own_fade_and_the_volumes_are_apart) {
    studio_open(NULL);
    play((sc_music_desc){
        .tracks = {{.sound = make_level(8000, 9)}, [3] = {make_level(800, 9), .gain = 0.5f}}});
    sc_play_sound(studio, make_level(40, 9), &(sc_play_desc){.loop = true});
    sc_fade_track(studio, 0, 0, 0.1f);
    sc_fade_track(studio, 3, 1, 0.2f);
    sc_fade_track(studio, SC_MUSIC_TRACKS, 0, 0);
    record(2 * TENTH + 1);
    assert_int_equal(heard(TENTH / 2, LEFT), 4000 + 500 + 40);
    assert_int_equal(heard(2 * TENTH, LEFT), 800 + 40);
    sc_set_music_volume(studio, 0.25f);
    record(SETTLE);
    assert_int_equal(heard(tape_length - 1, LEFT), 200 + 40);
    sc_set_effect_volume(studio, 0);
    record(SETTLE);
    assert_int_equal(heard(tape_length - 1, LEFT), 200);
}

TEST(new_music_fades_in_over_the_old) {
    studio_open(NULL);
    sc_sound high = make_level(LOUD, 9), low = make_level(-LOUD, 9);
    play((sc_music_desc){.tracks = {{.sound = high}}});
    record(TENTH);
    play((sc_music_desc){.tracks = {{.sound = low}}, .fade_seconds = 0.1f});
    assert_true(sc_music_time(studio) == 0);
    record(TENTH / 2 + 1);
    assert_int_equal(heard(tape_length - 1, LEFT), 0);
    play((sc_music_desc){.tracks = {[1] = {.sound = high}}, .fade_seconds = 0.1f});
    record(TENTH + 1);
    assert_int_equal(heard(tape_length - 1, LEFT), LOUD);
    sc_stop_music(studio, 0);
    assert_false(sc_music_playing(studio));
    record(SETTLE);
    assert_int_equal(heard(tape_length - 1, LEFT), 0);
    assert_true(largest_step(tape, tape_length) < NO_CLICK);
}

TEST(music_played_once_ends_with_its_last_frame_and_frees_its_decoder) {
    studio_open(NULL);
    sc_sound music = make_counting_music(5000, 1);
    play(
        (sc_music_desc){.tracks = {{.sound = make_level(0, 100)}, {.sound = music}}, .once = true});
    record(4999);
    assert_true(sc_music_playing(studio));
    assert_int_equal(open_decoders, 1);
    record(SETTLE);
    assert_int_equal(heard(4999, LEFT), 4999);
    assert_false(sc_music_playing(studio));
    assert_int_equal(open_decoders, 0);
}

TEST(music_with_no_track_or_a_stale_one_is_refused) {
    studio_open(NULL);
    sc_error error;
    assert_false(sc_play_music(studio, NULL, &error));
    assert_contains(error.message, "no track");
    sc_sound gone = make_level(1, 1);
    sc_destroy_sound(studio, gone);
    assert_false(sc_play_music(studio, &(sc_music_desc){.tracks[2].sound = gone}, &error));
    assert_contains(error.message, "track 2");
}

/* ---- Streams ---- */

TEST(a_stream_says_what_is_queued_and_takes_no_more_than_fits) {
    static const int16_t samples[2 * 1500];
    studio_open(NULL);
    sc_stream_desc desc = {.rate = SC_MIX_RATE / 2, .channels = 2, .capacity = 1000};
    sc_stream *stream = sc_create_stream(studio, &desc, NULL);
    assert_int_equal(sc_stream_queued(stream), 0);
    assert_int_equal(sc_push_stream(stream, samples, 1500), 1000);
    record(800);
    assert_int_equal(sc_stream_queued(stream), 600);
    assert_int_equal(sc_push_stream(stream, samples, 1500), 400);
    record(2000);
    assert_int_equal(sc_stream_queued(stream), 0);
    assert_false(mixer_has_work(studio->sound->mix));
    sc_destroy_stream(studio, stream);
    sound_advance(studio->sound, 0);
    assert_null(studio->sound->retired);
}

TEST(a_stream_pushed_a_frames_worth_at_a_time_is_one_clean_tone) {
    enum { RATE = 44100, PUSHED = RATE / 60 };
    studio_open(NULL);
    sc_stream *stream =
        sc_create_stream(studio, &(sc_stream_desc){RATE, .format = SC_SAMPLE_F32}, NULL);
    for (int tick = 0; tick < 12; tick++) {
        float samples[PUSHED];
        for (int i = 0; i < PUSHED; i++)
            samples[i] = (float)sin(2 * M_PI * 1000 * (tick * PUSHED + i) / RATE) / 2;
        assert_int_equal(sc_push_stream(stream, samples, PUSHED), PUSHED);
        record(SC_MIX_RATE / 60);
    }
    assert_true(fit_tone(tape + SETTLE, TENTH, RIGHT, 1000.0 / SC_MIX_RATE).rest_decibels < -60);
}

TEST(a_stream_that_runs_dry_and_goes_on_does_not_click) {
    int16_t samples[1000];
    for (int i = 0; i < 1000; i++)
        samples[i] = LOUD;
    studio_open(NULL);
    sc_stream *stream = sc_create_stream(studio, NULL, NULL);
    record(SETTLE);
    for (int gap = SETTLE; gap > 0; gap /= 4) {
        sc_push_stream(stream, samples, 1000);
        record(1000 + gap);
    }
    assert_int_equal(heard(tape_length - 100, LEFT), LOUD);
    assert_true(largest_step(tape, tape_length) < NO_CLICK);
}

TEST(streams_are_limited_in_number) {
    studio_open(NULL);
    sc_stream *last = NULL;
    for (int i = 0; i < MAX_STREAMS; i++)
        assert_non_null(last = sc_create_stream(studio, &(sc_stream_desc){.capacity = 8}, NULL));
    sc_error error;
    assert_null(sc_create_stream(studio, NULL, &error));
    assert_contains(error.message, "destroy one");
    sc_destroy_stream(studio, last);
    assert_non_null(sc_create_stream(studio, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_tracks_stay_in_step_heard_or_not),
        cmocka_unit_test(all_tracks_wait_for_a_late_decoder),
        cmocka_unit_test(each_track_has_its_own_fade_and_the_volumes_are_apart),
        cmocka_unit_test(new_music_fades_in_over_the_old),
        cmocka_unit_test(music_played_once_ends_with_its_last_frame_and_frees_its_decoder),
        cmocka_unit_test(music_with_no_track_or_a_stale_one_is_refused),
        cmocka_unit_test(a_stream_says_what_is_queued_and_takes_no_more_than_fits),
        cmocka_unit_test(a_stream_pushed_a_frames_worth_at_a_time_is_one_clean_tone),
        cmocka_unit_test(a_stream_that_runs_dry_and_goes_on_does_not_click),
        cmocka_unit_test(streams_are_limited_in_number),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
