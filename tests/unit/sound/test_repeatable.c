/* Headless mixing: the same samples with every instruction set, and all of them in the WAV file. */
#include <stdlib.h>
#include <sys/resource.h>

#include "engine/base/util.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/file/file.h"
#include "tests/unit/sound/studio.h"

enum { WAV_HEADER_BYTES = 44, DATA_LENGTH_AT = 40 };

static float any_number(random_source *random, float low, float high) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-40f, 1e30f};
    return random_one_in(random, 12) ? odd[random_int(random, 0, COUNT_OF(odd) - 1)]
                                     : random_float(random, low, high);
}

static sc_sound any_sound(random_source *random) {
    enum { LONGEST = 3000 };
    static const int rates[] = {MIN_SOUND_RATE, 22050, 44100, 54000, SC_MIX_RATE, MAX_SOUND_RATE};
    static int16_t noise[2 * LONGEST];
    for (size_t i = 0; i < COUNT_OF(noise); i++)
        noise[i] = (int16_t)random_bits(random);
    sc_sound_desc desc = {.samples = noise};
    desc.frames = (size_t)random_int(random, 1, random_one_in(random, 3) ? 9 : LONGEST);
    desc.rate = rates[random_int(random, 0, COUNT_OF(rates) - 1)];
    desc.channels = random_int(random, 1, 2);
    return sc_create_sound(studio, &desc, NULL);
}

static void do_anything(random_source *random, sc_sound *sound, sc_voice *voice) {
    sc_play_desc desc = {.loop = random_one_in(random, 2)};
    desc.gain = any_number(random, 0, 0.3f);
    desc.pan = any_number(random, -1, 1);
    desc.pitch = random_one_in(random, 2) ? 1 : any_number(random, 0.1f, 4);
    float seconds = any_number(random, 0, 0.02f);
    switch (random_int(random, 0, 7)) {
    case 0:
        sc_destroy_sound(studio, *sound);
        *sound = random_one_in(random, 4) ? make_counting_music(999, 7) : any_sound(random);
        break;
    case 1:
        sc_stop_voice(studio, *voice, seconds);
        break;
    case 2:
        sc_fade_voice(studio, *voice, desc.gain, seconds);
        sc_set_voice_pitch(studio, *voice, desc.pitch);
        break;
    case 3:
        sc_set_voice_position(studio, *voice, sc_v3(desc.pan, desc.pitch, seconds));
        break;
    case 4:
        sc_play_music(studio, &(sc_music_desc){{{.sound = *sound}}, .fade_seconds = seconds},
                      &(sc_error){0});
        break;
    default:
        *voice = sc_play_sound(studio, *sound, &desc);
    }
}

static uint64_t hash_of_random_play(kif_simd level, uint64_t seed) {
    studio_open(&(sound_config){.simd = level});
    random_source random = {seed};
    sc_sound sounds[4] = {{0}};
    sc_voice voices[8] = {{0}};
    for (int step = 0; step < 200; step++) {
        do_anything(&random, &sounds[step % COUNT_OF(sounds)], &voices[step % COUNT_OF(voices)]);
        record(random_int(&random, 0, 100));
    }
    assert_true(largest_step(tape, tape_length) > 1000);
    return sc_hash(tape, (size_t)tape_length * sizeof *tape, 0);
}

TEST(every_instruction_set_gives_the_same_samples) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t expected = hash_of_random_play(KIF_SIMD_NONE, seed);
        for (kif_simd level = KIF_SIMD_NONE + 1; level < KIF_SIMD_COUNT; level++)
            if (kif_simd_available(level))
                assert_int_equal(hash_of_random_play(level, seed), expected);
    }
}

TEST(the_wav_file_holds_every_frame_of_virtual_time) {
    const char *path = scratch_path("mix.wav");
    studio_open(&(sound_config){.wav_path = path});
    sc_play_sound(studio, make_counting(1000), &(sc_play_desc){.loop = true});
    for (int tick = 1; tick <= 7; tick++)
        sound_advance(studio->sound, tick * KIF_SECOND / 60);
    assert_true(sound_finish(studio->sound, NULL));

    kif_file file;
    assert_true(kif_read_file(path, SIZE_MAX, &file, NULL));
    assert_int_equal(file.size, WAV_HEADER_BYTES + 7 * 800 * sizeof *tape);
    assert_memory_equal(file.bytes + DATA_LENGTH_AT, &(uint32_t){7 * 800 * sizeof *tape}, 4);
    memcpy(tape, file.bytes + WAV_HEADER_BYTES, file.size - WAV_HEADER_BYTES);
    free(file.bytes);
    for (int frame = SETTLE; frame < 7 * 800; frame++)
        assert_int_equal(heard(frame, RIGHT), frame % 1000);
}

TEST(a_year_of_virtual_silence_is_skipped) {
    const int64_t year = 365 * 24 * 3600 * KIF_SECOND;
    studio_open(NULL);
    sc_music_desc music = {.tracks[0].sound = make_level(1, SC_MIX_RATE), .once = true};
    assert_true(sc_play_music(studio, &music, NULL));
    sound_advance(studio->sound, year);
    assert_true(sc_play_music(studio, &music, NULL));
    sound_advance(studio->sound, year + KIF_SECOND / 2);
    assert_true(sc_music_time(studio) == 0.5);
}

TEST(a_wav_file_that_cannot_be_written_is_an_error) {
    sc_error error;
    assert_null(sound_create(&(sound_config){.wav_path = scratch_path("no/mix.wav")}, &error));
    assert_contains(error.message, "no/mix.wav");

    assert_null(sound_create(&(sound_config){.wav_path = "/dev/full"}, &error));
    assert_contains(error.message, "/dev/full");

    studio_open(&(sound_config){.wav_path = scratch_path("limited.wav")});
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    sound_advance(studio->sound, KIF_SECOND / 60);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(sound_finish(studio->sound, &error));
    assert_contains(error.message, "limited.wav");
}

TEST(a_wav_file_goes_on_past_4_gib) {
    const char *path = scratch_path("long.wav");
    studio_open(&(sound_config){.wav_path = path});
    studio->sound->wav.data_bytes = UINT32_MAX - 3;
    sound_advance(studio->sound, KIF_SECOND / 60);
    assert_true(sound_finish(studio->sound, NULL));

    kif_file file;
    assert_true(kif_read_file(path, SIZE_MAX, &file, NULL));
    assert_int_equal(file.size, WAV_HEADER_BYTES + 800 * sizeof *tape);
    assert_memory_equal(file.bytes + DATA_LENGTH_AT, &(uint32_t){UINT32_MAX}, 4);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_samples),
        cmocka_unit_test(the_wav_file_holds_every_frame_of_virtual_time),
        cmocka_unit_test(a_year_of_virtual_silence_is_skipped),
        cmocka_unit_test(a_wav_file_that_cannot_be_written_is_an_error),
        cmocka_unit_test(a_wav_file_goes_on_past_4_gib),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
