/* The two sound threads, against a card that misbehaves on cue. */
#include <stdlib.h>

#include "tests/unit/sound/card.h"

enum { LOUD = 20000, NO_CLICK = LOUD / 90, TENTH = SC_MIX_RATE / 10 };

/* tools/mk/test.mk sends the library's call here, so that the user who tests does not matter. */
static bool refuses_realtime;
bool __wrap_kif_make_realtime(pthread_t thread, sc_error *error);
bool __wrap_kif_make_realtime(pthread_t thread, sc_error *error) {
    (void)thread;
    return !refuses_realtime || sc_fail(error, "no real-time priority");
}

static void play_level(void) {
    sc_play_sound(studio, make_level(LOUD, 9), &(sc_play_desc){.loop = true});
}

static void start_playing(void) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    play_level();
    assert_eventually(card.level == LOUD);
}

static void upset_card(kif_audio_status status) {
    card.next_status = status;
    assert_eventually(card.next_status == KIF_AUDIO_OK);
}

static void wait_until_playing(void) {
    card.level = 0;
    assert_eventually(card.level == LOUD);
}

static int64_t sound_threads_time(void) {
    const sound_output *output = studio->sound->output;
    const pthread_t threads[] = {output->mixer_thread, output->io_thread};
    int64_t total = 0;
    for (int i = 0; i < 2; i++) {
        clockid_t clock;
        struct timespec used;
        assert_int_equal(pthread_getcpuclockid(threads[i], &clock), 0);
        assert_int_equal(clock_gettime(clock, &used), 0);
        total += used.tv_sec * KIF_SECOND + used.tv_nsec;
    }
    return total;
}

/* They use not one nanosecond of processor time. */
static bool threads_stand_still(int milliseconds) {
    int64_t before = sound_threads_time();
    kif_sleep_until(kif_now() + milliseconds * KIF_MILLISECOND);
    return sound_threads_time() == before;
}

static const char *stats(void) {
    static char text[1024];
    assert_true(sound_finish(studio->sound, NULL));
    json_writer json = {.file = fmemopen(text, sizeof text, "w")};
    json_begin_object(&json, NULL);
    sound_write_stats(studio->sound, &json);
    json_end_object(&json);
    fclose(json.file);
    return text;
}

TEST(the_card_is_left_alone_until_there_is_a_sound) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    assert_eventually(threads_stand_still(50));
    assert_int_equal(card.tries, 0);
    make_level(LOUD, 9);
    assert_eventually(card.is_open && threads_stand_still(50));
    assert_int_equal(card.played, 0);
    assert_contains(stats(), "\"latency_ms\": 10");
}

TEST(a_sound_is_played_from_its_start_and_then_the_card_is_stopped) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    sc_play_sound(studio, make_counting(3000), NULL);
    assert_eventually(card.resets == 1);
    assert_int_equal(heard(2999, LEFT), 2999);
    assert_int_equal(card.level, 0);
    assert_eventually(threads_stand_still(150));
    play_level();
    wait_until_playing();
    assert_int_equal(card.opens, 1);
}

TEST(away_it_fades_out_frees_the_card_and_stands_still) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    sc_sound level = make_level(LOUD, 9);
    assert_true(sc_play_music(studio, &(sc_music_desc){.tracks[0].sound = level}, NULL));
    wait_until_playing();
    sound_set_away(studio->sound, true);
    sound_wait_until_away(studio->sound);
    assert_eventually(!card.is_open);
    assert_int_equal(card.level, 0);
    double paused_at = sc_music_time(studio);
    assert_eventually(threads_stand_still(150));
    assert_true(sc_music_time(studio) == paused_at);

    assert_int_equal(sc_play_sound(studio, level, NULL).id, 0);
    for (int i = 0; i < 5000; i++)
        sc_fade_track(studio, 0, 1, 0); /* more than the queue holds */
    assert_int_equal(card.opens, 1);

    sound_set_away(studio->sound, false);
    wait_until_playing();
    assert_true(sound_finish(studio->sound, NULL));
    assert_true(largest_step(tape, card.played < TAPE_FRAMES ? card.played : TAPE_FRAMES) <
                NO_CLICK);
}

TEST(the_first_sound_after_a_silent_return_is_not_faded_in) {
    card_open_studio(false, SC_MIX_RATE, NULL);
    sc_sound counting = make_counting(3000);
    assert_eventually(card.is_open);
    sound_set_away(studio->sound, true);
    assert_eventually(!card.is_open);
    sound_set_away(studio->sound, false);
    assert_eventually(card.resets == 1);
    int start = card.played;
    sc_play_sound(studio, counting, NULL);
    assert_eventually(card.played > start + SETTLE);
    assert_int_equal(heard(start + SETTLE, LEFT), SETTLE);
}

TEST(any_run_of_switches_ends_in_the_right_state) {
    start_playing();
    random_source random = {5};
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 20; i++) {
            sound_set_away(studio->sound, random_one_in(&random, 2));
            kif_sleep_until(kif_now() + random_int(&random, 0, 2000) * KIF_MILLISECOND / 1000);
        }
        sound_set_away(studio->sound, round % 2);
        if (round % 2) {
            assert_eventually(!card.is_open);
        } else {
            wait_until_playing();
        }
    }
}

TEST(a_busy_card_is_reported_once_and_picked_up_later) {
    stderr_capture_begin();
    card_open_studio(true, SC_MIX_RATE, NULL);
    play_level();
    assert_eventually(card.tries == 2);
    card.is_busy = false;
    wait_until_playing();
    assert_true(sound_finish(studio->sound, NULL));
    const char *log = stderr_capture_end();
    assert_contains(log, "silent for now: the test card is busy");
    assert_null(strstr(strstr(log, "is busy") + 1, "is busy"));
    assert_contains(log, "sound plays on test");
    assert_true(largest_step(tape, TENTH / 10) < NO_CLICK);
}

TEST(with_no_card_sounds_end_in_time_and_then_nothing_runs) {
    card_open_studio(true, SC_MIX_RATE, NULL);
    int64_t start = kif_now();
    sc_voice voice = sc_play_sound(studio, make_level(LOUD, 2 * TENTH), NULL);
    assert_eventually(!sc_voice_playing(studio, voice));
    assert_true(kif_now() - start > 100 * KIF_MILLISECOND);
    assert_eventually(studio->sound->output->is_asleep && threads_stand_still(600));
}

static int count_recorded(const char *path, int lowest, int highest) {
    FILE *file = fopen(path, "rb");
    int count = 0;
    for (kif_audio_frame frame; fread(&frame, sizeof frame, 1, file) == 1;)
        count += sample_of(frame, LEFT) >= lowest && sample_of(frame, LEFT) <= highest;
    fclose(file);
    return count;
}

TEST(with_no_card_the_wav_file_still_gets_the_mix) {
    const char *path = scratch_path("silent.wav");
    card_open_studio(true, SC_MIX_RATE, path);
    sc_voice voice = sc_play_sound(studio, make_level(LOUD, TENTH), NULL);
    assert_eventually(!sc_voice_playing(studio, voice));
    assert_contains(stats(), "\"audio\": null");
    assert_in_range(count_recorded(path, LOUD, LOUD), TENTH - RAMP_FRAMES, TENTH);
}

TEST(a_wait_for_the_first_screen_does_not_fade_a_recording_in) {
    const char *path = scratch_path("late.wav");
    card_open_studio_away(true, SC_MIX_RATE, path);
    assert_eventually(studio->sound->output->state == DEVICE_MISSING && threads_stand_still(50));
    sc_music_desc music = {.tracks[0].sound = make_level(LOUD, 10 * TENTH)};
    assert_true(sc_play_music(studio, &music, NULL));
    sound_set_away(studio->sound, false);
    assert_eventually(sc_music_time(studio) > 0.1);
    assert_true(sound_finish(studio->sound, NULL));
    /* Only the fade at the end, which takes a fiftieth of a second, passes through these. */
    assert_in_range(count_recorded(path, LOUD / 4, 3 * LOUD / 4), 1,
                    SC_MIX_RATE / 100 + RAMP_FRAMES);
}

TEST(one_underrun_is_recovered_from_and_more_grow_the_buffer) {
    start_playing();
    upset_card(KIF_AUDIO_UNDERRUN);
    assert_eventually(card.resets == 1);
    assert_int_equal(card.latency, 10 * KIF_MILLISECOND);
    upset_card(KIF_AUDIO_UNDERRUN);
    assert_eventually(card.opens == 2);
    assert_int_equal(card.latency, 20 * KIF_MILLISECOND);
    for (int i = 0; i < 12; i++)
        upset_card(KIF_AUDIO_UNDERRUN);
    wait_until_playing();
    assert_int_equal(card.latency, 160 * KIF_MILLISECOND);
    assert_int_equal(card.opens, 5);
    assert_contains(stats(), "\"underruns\": 14");
}

TEST(it_comes_back_after_a_suspend_and_after_an_unplug) {
    start_playing();
    upset_card(KIF_AUDIO_SUSPENDED);
    assert_eventually(card.opens == 2);
    wait_until_playing();

    card.is_busy = true;
    upset_card(KIF_AUDIO_GONE);
    assert_eventually(!card.is_open);
    card.is_busy = false;
    wait_until_playing();
    assert_contains(stats(), "\"underruns\": 0");
}

TEST(a_card_with_another_rate_gets_the_same_pitch) {
    enum { RATE = 44100 };
    card_open_studio(false, RATE, NULL);
    sc_play_sound(studio, make_tone(1000, LOUD, SC_MIX_RATE, TENTH), &(sc_play_desc){.loop = true});
    assert_eventually(card.played > SETTLE + RATE / 10);
    assert_true(fit_tone(tape + SETTLE, RATE / 10, LEFT, 1000.0 / RATE).rest_decibels < -60);
}

TEST(a_push_wakes_the_mixer) {
    static const uint8_t samples[100];
    card_open_studio(false, SC_MIX_RATE, NULL);
    sc_stream *stream = sc_create_stream(studio, &(sc_stream_desc){.format = SC_SAMPLE_U8}, NULL);
    assert_eventually(card.is_open && threads_stand_still(50));
    assert_int_equal(sc_push_stream(stream, samples, sizeof samples), sizeof samples);
    assert_eventually(sc_stream_queued(stream) == 0);
}

TEST(the_first_buffer_suits_the_mixers_priority) {
    for (int is_realtime = 0; is_realtime < 2; is_realtime++) {
        refuses_realtime = !is_realtime;
        start_playing();
        assert_int_equal(card.latency, (is_realtime ? 10 : 32) * KIF_MILLISECOND);
    }
}

TEST(each_modeset_opens_the_card_again_without_a_click) {
    card_open_studio_with((sound_config){0}, true, "HDMI-A-1");
    play_level();
    wait_until_playing();
    assert_true(card.opens == 1 && card.was_told_of_hdmi);
    static const char *const connectors[] = {"HDMI-A-1", NULL, "HDMI-A-1"};
    for (int i = 0; i < 3; i++) {
        sound_follow_display(studio->sound, connectors[i]);
        assert_eventually(card.opens == i + 2);
        wait_until_playing();
        assert_int_equal(card.was_told_of_hdmi, connectors[i] != NULL);
    }
    assert_true(sound_finish(studio->sound, NULL));
    assert_true(largest_step(tape, card.played < TAPE_FRAMES ? card.played : TAPE_FRAMES) <
                NO_CLICK);
}

TEST(a_panels_power_does_not_interrupt_the_speakers) {
    card_open_studio_with((sound_config){0}, false, "DSI-1");
    play_level();
    wait_until_playing();
    sound_follow_display(studio->sound, NULL);
    sound_follow_display(studio->sound, "DSI-1");
    int played = card.played;
    assert_eventually(card.played > played + 2 * TENTH);
    assert_int_equal(card.opens, 1);
}

TEST(a_modeset_is_a_reason_to_look_for_a_missing_card) {
    card_open_studio(true, SC_MIX_RATE, NULL);
    make_level(LOUD, 9);
    assert_eventually(card.tries == 1 && threads_stand_still(50));
    card.is_busy = false;
    sound_follow_display(studio->sound, "HDMI-A-1");
    assert_eventually(card.is_open);
}

TEST(a_lit_tv_is_fed_silence_between_sounds_unless_the_option_says_otherwise) {
    static const struct {
        keep_alive option;
        bool is_hdmi, is_lit, is_fed;
    } cases[] = {{KEEP_ALIVE_ON_HDMI, true, true, true},
                 {KEEP_ALIVE_ON_HDMI, true, false, false},
                 {KEEP_ALIVE_ON_HDMI, false, true, false},
                 {KEEP_ALIVE_NEVER, true, true, false},
                 {KEEP_ALIVE_ALWAYS, false, true, true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        card_open_studio_with((sound_config){.keep_alive = cases[i].option}, cases[i].is_hdmi,
                              cases[i].is_lit ? "HDMI-A-1" : NULL);
        sc_play_sound(studio, make_level(LOUD, 9), NULL);
        assert_eventually(card.resets > 0 || card.played > 8 * TENTH);
        assert_int_equal(card.resets == 0, cases[i].is_fed);
        assert_int_equal(card.level, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_is_left_alone_until_there_is_a_sound),
        cmocka_unit_test(a_sound_is_played_from_its_start_and_then_the_card_is_stopped),
        cmocka_unit_test(away_it_fades_out_frees_the_card_and_stands_still),
        cmocka_unit_test(the_first_sound_after_a_silent_return_is_not_faded_in),
        cmocka_unit_test(any_run_of_switches_ends_in_the_right_state),
        cmocka_unit_test(a_busy_card_is_reported_once_and_picked_up_later),
        cmocka_unit_test(with_no_card_sounds_end_in_time_and_then_nothing_runs),
        cmocka_unit_test(with_no_card_the_wav_file_still_gets_the_mix),
        cmocka_unit_test(a_wait_for_the_first_screen_does_not_fade_a_recording_in),
        cmocka_unit_test(one_underrun_is_recovered_from_and_more_grow_the_buffer),
        cmocka_unit_test(it_comes_back_after_a_suspend_and_after_an_unplug),
        cmocka_unit_test(a_card_with_another_rate_gets_the_same_pitch),
        cmocka_unit_test(a_push_wakes_the_mixer),
        cmocka_unit_test(the_first_buffer_suits_the_mixers_priority),
        cmocka_unit_test(each_modeset_opens_the_card_again_without_a_click),
        cmocka_unit_test(a_panels_power_does_not_interrupt_the_speakers),
        cmocka_unit_test(a_modeset_is_a_reason_to_look_for_a_missing_card),
        cmocka_unit_test(a_lit_tv_is_fed_silence_between_sounds_unless_the_option_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
