/* Usage: mixing VOICES. Times the mixer and SDL_MixAudioFormat on the same work: stereo voices,
 * each with its own second of noise and its own gain, in periods of 256 frames. */
#include <SDL2/SDL_audio.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/sound/sound_system.h"
#include "tools/bench/timing.h"

enum {
    PERIODS = SC_MIX_RATE / BLOCK_FRAMES,
    PERIOD_SAMPLES = 2 * BLOCK_FRAMES,
    SOUND_SAMPLES = PERIODS * PERIOD_SAMPLES,
    AMPLITUDE = 1000 /* low enough that no sum clips */
};
static const double SECONDS = 0.3;

typedef struct contest {
    int voice_count;
    int16_t *whole[SC_MAX_VOICES];
    float *floats[SC_MAX_VOICES];
    sc_voice voices[SC_MAX_VOICES];
    sc_engine engine;

    /* The last period that each mixed. */
    kif_audio_frame ours[PADDED_BLOCK_FRAMES];
    int16_t sdl_whole[PERIOD_SAMPLES];
    float sdl_floats[PERIOD_SAMPLES];
} contest;

static int volume_of(int voice) {
    return SDL_MIX_MAXVOLUME / 4 + voice % 32;
}

static bool add_voice(contest *work, int voice) {
    int16_t *whole = work->whole[voice] = malloc(SOUND_SAMPLES * sizeof *whole);
    float *floats = work->floats[voice] = malloc(SOUND_SAMPLES * sizeof *floats);
    if (!whole || !floats)
        return fail_no_memory(NULL);
    for (int i = 0; i < SOUND_SAMPLES; i++) {
        whole[i] = (int16_t)(random() % (2 * AMPLITUDE + 1) - AMPLITUDE);
        floats[i] = (float)whole[i] / 32768;
    }
    sc_sound_desc desc = {whole, SOUND_SAMPLES / 2, .channels = 2};
    sc_play_desc play = {.gain = (float)volume_of(voice) / SDL_MIX_MAXVOLUME, .loop = true};
    work->voices[voice] =
        sc_play_sound(&work->engine, sc_create_sound(&work->engine, &desc, NULL), &play);
    return work->voices[voice].id != 0;
}

/* Each of these mixes the whole second. Ours includes the limiter and the rounding to 16 bits. */
static bool mix_ours(void *context) {
    contest *work = context;
    for (int period = 0; period < PERIODS; period++) {
        mixer_obey(work->engine.sound->mix);
        mixer_mix(work->engine.sound->mix, BLOCK_FRAMES, work->ours);
    }
    return true;
}

static bool mix_sdl(contest *work, SDL_AudioFormat format, void *mix, Uint32 bytes) {
    for (int period = 0; period < PERIODS; period++) {
        memset(mix, 0, bytes);
        for (int voice = 0; voice < work->voice_count; voice++) {
            const Uint8 *sound =
                format == AUDIO_F32SYS ? (void *)work->floats[voice] : work->whole[voice];
            SDL_MixAudioFormat(mix, sound + period * bytes, format, bytes, volume_of(voice));
        }
    }
    return true;
}

static bool mix_sdl_whole(void *context) {
    contest *work = context;
    return mix_sdl(work, AUDIO_S16SYS, work->sdl_whole, sizeof work->sdl_whole);
}

static bool mix_sdl_floats(void *context) {
    contest *work = context;
    return mix_sdl(work, AUDIO_F32SYS, work->sdl_floats, sizeof work->sdl_floats);
}

static void report_time(json_writer *json, const char *key, bool (*mix)(void *), contest *work) {
    json_number(json, key, bench_time(mix, work, SECONDS).best_ms * 1000 / PERIODS);
}

static void report_resampled(json_writer *json, const char *key, float rate, contest *work) {
    for (int voice = 0; voice < work->voice_count; voice++)
        sc_set_voice_pitch(&work->engine, work->voices[voice], rate / SC_MIX_RATE);
    report_time(json, key, mix_ours, work);
}

static double largest_difference(const contest *work) {
    double largest = 0;
    for (int i = 0; i < PERIOD_SAMPLES; i++) {
        int16_t ours = (int16_t)(work->ours[i / 2] >> 16 * (i % 2));
        largest = fmax(largest, fabs(ours - work->sdl_floats[i] * 32768.0));
    }
    return largest;
}

int main(int argc, char **argv) {
    static contest work;
    work.voice_count = clamp_int(argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0, 1, SC_MAX_VOICES);
    work.engine.sound = sound_create(&(sound_config){.simd = kif_simd_best()}, NULL);
    for (int voice = 0; voice < work.voice_count; voice++)
        if (!work.engine.sound || !add_voice(&work, voice))
            return EXIT_FAILURE;

    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    report_time(&json, "scanout_us", mix_ours, &work);
    report_time(&json, "sdl_s16_us", mix_sdl_whole, &work);
    report_time(&json, "sdl_f32_us", mix_sdl_floats, &work);
    json_number(&json, "difference", largest_difference(&work));
    report_resampled(&json, "from_44100_us", 44100, &work);
    report_resampled(&json, "from_22050_us", 22050, &work);
    json_end_object(&json);
    return EXIT_SUCCESS;
}
