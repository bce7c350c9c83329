/* The ALSA back end on libasound's file plug-in, which needs no card. The linker lets this file
 * make that device as choosy and as unreliable as a real one: see tools/mk/test.mk. */
#include "kernel_if/audio/alsa.h"

#include "engine/base/util.h"
#include "kernel_if/file/file.h"
#include "tests/unit/sound/card.h"

typedef struct device_quirks {
    snd_pcm_format_t format;
    unsigned rate, channels;
    const long *writes; /* what the next ones return, until a 0; a count is the most they take */
} device_quirks;

static device_quirks quirks;

#define WRAP(type, name, parameters) \
    type __real_##name parameters;   \
    type __wrap_##name parameters;   \
    type __wrap_##name parameters

WRAP(int, snd_pcm_hw_params_any, (snd_pcm_t * pcm, snd_pcm_hw_params_t *hardware)) {
    int result = __real_snd_pcm_hw_params_any(pcm, hardware);
    snd_pcm_hw_params_set_format(pcm, hardware, quirks.format);
    snd_pcm_hw_params_set_rate(pcm, hardware, quirks.rate, 0);
    snd_pcm_hw_params_set_channels(pcm, hardware, quirks.channels);
    return result;
}

WRAP(snd_pcm_sframes_t, snd_pcm_writei,
     (snd_pcm_t * pcm, const void *bytes, snd_pcm_uframes_t count)) {
    long scripted = quirks.writes && *quirks.writes ? *quirks.writes++ : (long)count;
    return scripted < 0 ? scripted : __real_snd_pcm_writei(pcm, bytes, (snd_pcm_uframes_t)scripted);
}

static const char *recording;

static int configure_alsa(void **cmocka_state) {
    (void)cmocka_state;
    recording = scratch_path("played.raw");
    char text[1024];
    int length = snprintf(text, sizeof text,
                          "pcm.nowhere { type null }\n"
                          "pcm.recorder { type file; slave.pcm nowhere; file \"%s\"\n"
                          "  hint.show on; hint.description \"A recorder\nof samples\" }\n",
                          recording);
    return setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", text, (size_t)length), true);
}

static kif_audio *open_recorder(snd_pcm_format_t format, unsigned rate, unsigned channels,
                                sc_error *error) {
    quirks.format = format;
    quirks.rate = rate;
    quirks.channels = channels;
    return kif_audio_open_alsa(&(kif_audio_request){"recorder", 48000, 10 * KIF_MILLISECOND, NULL},
                               error);
}

static void close_and_expect(kif_audio *audio, const void *bytes, size_t size) {
    audio->close(audio);
    kif_file file;
    assert_true(kif_read_file(recording, SIZE_MAX, &file, NULL));
    assert_int_equal(file.size, size);
    assert_memory_equal(file.bytes, bytes, size);
    free(file.bytes);
}

TEST(a_willing_device_grants_ten_milliseconds) {
    kif_audio *audio = open_recorder(SND_PCM_FORMAT_S16_LE, 48000, 2, NULL);
    assert_string_equal(audio->grant.format, "S16_LE");
    assert_int_equal(audio->grant.period, 160);
    assert_int_equal(audio->grant.buffer, 480);
    audio->close(audio);
}

TEST(a_choosy_device_gets_its_own_format_rate_and_channels) {
    static const kif_audio_frame frame = 0xc0002000; /* a quarter, and minus a half */
    static const struct {
        snd_pcm_format_t format;
        unsigned rate, channels;
        size_t size;
        const char *bytes;
    } cases[] = {{SND_PCM_FORMAT_S32_LE, 44100, 2, 8, "\0\0\0\x20\0\0\0\xc0"},
                 {SND_PCM_FORMAT_S24_LE, 96000, 2, 8, "\0\0\x20\0\0\0\xc0\xff"},
                 {SND_PCM_FORMAT_S24_3LE, 48000, 2, 6, "\0\0\x20\0\0\xc0"},
                 {SND_PCM_FORMAT_FLOAT_LE, 48000, 2, 8, "\0\0\x80\x3e\0\0\0\xbf"},
                 {SND_PCM_FORMAT_S16_LE, 16000, 1, 2, "\0\xf0"},
                 {SND_PCM_FORMAT_S16_LE, 48000, 4, 8, "\0\x20\0\xc0\0\0\0\0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kif_audio *audio = open_recorder(cases[i].format, cases[i].rate, cases[i].channels, NULL);
        assert_int_equal(audio->grant.rate, cases[i].rate);
        assert_int_equal(audio->write(audio, &frame, 1), KIF_AUDIO_OK);
        close_and_expect(audio, cases[i].bytes, cases[i].size);
    }
}

TEST(raw_hdmi_is_refused_with_the_pcm_to_use) {
    sc_error error;
    assert_null(open_recorder(SND_PCM_FORMAT_IEC958_SUBFRAME_LE, 48000, 2, &error));
    assert_contains(error.message, "--audio default:CARD=");
}

TEST(short_and_interrupted_writes_lose_nothing) {
    kif_audio_frame frames[700];
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = (kif_audio_frame)i * 0x10003;
    kif_audio *audio = open_recorder(SND_PCM_FORMAT_S16_LE, 48000, 2, NULL);
    quirks.writes = (const long[]){5, -EAGAIN, 100, -EINTR, 1, 0};
    assert_int_equal(audio->write(audio, frames, COUNT_OF(frames)), KIF_AUDIO_OK);
    quirks.writes = NULL;
    close_and_expect(audio, frames, sizeof frames);
}

TEST(underrun_suspend_and_unplug_are_told_apart) {
    static const kif_audio_status expected[] = {KIF_AUDIO_UNDERRUN, KIF_AUDIO_SUSPENDED,
                                                KIF_AUDIO_GONE, KIF_AUDIO_GONE, KIF_AUDIO_OK};
    kif_audio *audio = open_recorder(SND_PCM_FORMAT_S16_LE, 48000, 2, NULL);
    quirks.writes = (const long[]){-EPIPE, -ESTRPIPE, -ENODEV, -ENOTTY, 0};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(audio->write(audio, &(kif_audio_frame){0}, 1), expected[i]);
        assert_int_equal(audio->reset(audio), KIF_AUDIO_OK);
    }
    quirks.writes = NULL;
    audio->close(audio);
}

TEST(an_unknown_device_is_named_and_libasound_says_nothing) {
    sc_error error;
    stderr_capture_begin();
    kif_audio *audio = kif_audio_open_alsa(&(kif_audio_request){"bogus", 48000, 1, NULL}, &error);
    assert_string_equal(stderr_capture_end(), "");
    assert_null(audio);
    assert_contains(error.message, "bogus");
}

TEST(a_device_that_never_blocks_does_not_make_the_mixer_race) {
    quirks = (device_quirks){SND_PCM_FORMAT_S16_LE, 48000, 2, NULL};
    int64_t start = kif_now();
    studio_open(&(sound_config){.device = "nowhere", .open_device = kif_audio_open_alsa});
    sound_set_away(studio->sound, false);
    sc_voice voice = sc_play_sound(studio, make_level(1, SC_MIX_RATE / 2), NULL);
    assert_eventually(!sc_voice_playing(studio, voice));
    assert_true(kif_now() - start > 150 * KIF_MILLISECOND);
    assert_true(sound_finish(studio->sound, NULL));
    assert_string_equal(studio->sound->output->grant.name, "nowhere");
}

static void note_recorder(const kif_audio_listing *listing, void *is_found) {
    if (!listing->is_card && strcmp(listing->name, "recorder") == 0)
        *(bool *)is_found = strcmp(listing->description, "A recorder") == 0;
}

TEST(the_listing_has_each_pcm_with_one_line_about_it) {
    bool is_found = false;
    kif_audio_list(note_recorder, &is_found);
    assert_true(is_found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_willing_device_grants_ten_milliseconds),
        cmocka_unit_test(a_choosy_device_gets_its_own_format_rate_and_channels),
        cmocka_unit_test(raw_hdmi_is_refused_with_the_pcm_to_use),
        cmocka_unit_test(short_and_interrupted_writes_lose_nothing),
        cmocka_unit_test(underrun_suspend_and_unplug_are_told_apart),
        cmocka_unit_test(an_unknown_device_is_named_and_libasound_says_nothing),
        cmocka_unit_test(a_device_that_never_blocks_does_not_make_the_mixer_race),
        cmocka_unit_test(the_listing_has_each_pcm_with_one_line_about_it),
    };
    return cmocka_run_group_tests(tests, configure_alsa, studio_close);
}
