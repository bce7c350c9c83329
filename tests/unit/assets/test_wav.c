/* WAV files as people really have them. Each is read both by libsndfile, where the build has it,
 * and by the plain decoder that stands in for it. */
#include <stdlib.h>

#include "engine/assets/audio/audio.h"
#include "engine/base/util.h"
#include "tests/unit/support/testing.h"

enum { PCM = 1, FLOAT = 3, MOST_SAMPLES = 16 };

static decoder_opener *const openers[] = {audio_open_wav, audio_open_plain_wav};

static uint8_t wav[512];
static size_t wav_size;

static void put(const void *bytes, size_t size) {
    memcpy(wav + wav_size, bytes, size);
    wav_size += size;
    memcpy(wav + 4, &(uint32_t){wav_size - 8}, 4);
}

static void put_chunk(const char *name, const void *bytes, uint32_t size) {
    put(name, 4);
    put(&size, 4);
    put(bytes, size);
}

static void begin_wav(uint16_t encoding, uint16_t channels, uint16_t bits, uint16_t rate) {
    wav_size = 0;
    put("RIFF....WAVE", 12);
    uint16_t frame_bytes = channels * bits / 8;
    uint32_t per_second = rate * frame_bytes;
    uint16_t format[] = {encoding,         channels,    rate, 0, per_second & 0xffff,
                         per_second >> 16, frame_bytes, bits};
    put_chunk("fmt ", format, sizeof format);
}

static void expect_samples(const int16_t *expected, int frames, int channels) {
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        sound_decoder *decoder = openers[i]("test.wav", wav, wav_size, NULL);
        assert_non_null(decoder);
        assert_int_equal(decoder->rate, 22050);
        assert_int_equal(decoder->channels, channels);
        for (int pass = 0; pass < 2; pass++) {
            int16_t samples[MOST_SAMPLES];
            assert_int_equal(decoder->read(decoder, samples, MOST_SAMPLES / 2, NULL), frames);
            assert_memory_equal(samples, expected, sizeof *samples * frames * channels);
            assert_int_equal(decoder->read(decoder, samples, 1, NULL), 0);
            assert_true(decoder->rewind(decoder));
        }
        decoder->close(decoder);
    }
}

static void expect_refusal(size_t size, const char *cause) {
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        sc_error error;
        assert_null(openers[i]("test.wav", wav, size, &error));
        assert_contains(error.message, "test.wav");
        assert_contains(error.message, cause);
    }
}

static const int16_t two_samples[] = {16384, -32768};

TEST(every_plain_encoding_gives_the_same_samples) {
    const struct {
        uint16_t encoding, bits;
        const void *bytes;
    } cases[] = {{PCM, 8, "\xc0\0"},
                 {PCM, 16, two_samples},
                 {PCM, 24, "\1\0\x40\0\0\x80"},
                 {PCM, 32, (int32_t[]){1 << 30, INT32_MIN}},
                 {FLOAT, 32, (float[]){0.5f, -3}},
                 {FLOAT, 64, (double[]){0.5, -1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (uint16_t channels = 1; channels <= 2; channels++) {
            begin_wav(cases[i].encoding, channels, cases[i].bits, 22050);
            put_chunk("data", cases[i].bytes, cases[i].bits / 4);
            expect_samples(two_samples, 2 / channels, channels);
        }
    }
}

TEST(extra_chunks_make_no_difference_padded_or_not) {
    for (size_t padding = 0; padding <= 1; padding++) {
        begin_wav(PCM, 1, 16, 22050);
        put_chunk("JUNK", "data", 4);
        put_chunk("note", "odd", 3);
        put("", padding);
        put_chunk("data", two_samples, sizeof two_samples);
        put_chunk("LIST", "INFO", 4);
        expect_samples(two_samples, 2, 1);
    }
}

TEST(a_file_from_a_pipe_runs_to_its_end) {
    begin_wav(PCM, 1, 16, 22050);
    put("data\xff\xff\xff\xff", 8);
    put(two_samples, sizeof two_samples);
    expect_samples(two_samples, 2, 1);
}

TEST(a_recording_whose_header_was_never_finished_runs_to_its_end) {
    begin_wav(PCM, 1, 16, 22050);
    put_chunk("data", "", 0);
    memcpy(wav + wav_size, two_samples, sizeof two_samples);
    wav_size += sizeof two_samples;
    expect_samples(two_samples, 2, 1);
}

TEST(surround_is_folded_down_without_the_subwoofer) {
    begin_wav(PCM, 6, 16, 22050);
    put_chunk("data", (int16_t[]){300, 3000, 30, 30000, 3, -3}, 12);
    expect_samples((int16_t[]){111, 1009}, 1, 2);
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    begin_wav(PCM, 1, 16, 22050);
    put_chunk("data", two_samples, sizeof two_samples);
    for (size_t size = 0; size < wav_size; size++)
        expect_refusal(size, "cut short");
}

TEST(an_impossible_layout_is_refused) {
    begin_wav(PCM, 9, 16, 22050);
    put_chunk("data", (int16_t[9]){0}, 18);
    expect_refusal(wav_size, "9 channels");
    begin_wav(PCM, 1, 16, 7);
    put_chunk("data", two_samples, sizeof two_samples);
    expect_refusal(wav_size, "7 Hz");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plain_encoding_gives_the_same_samples),
        cmocka_unit_test(extra_chunks_make_no_difference_padded_or_not),
        cmocka_unit_test(a_file_from_a_pipe_runs_to_its_end),
        cmocka_unit_test(a_recording_whose_header_was_never_finished_runs_to_its_end),
        cmocka_unit_test(surround_is_folded_down_without_the_subwoofer),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(an_impossible_layout_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
