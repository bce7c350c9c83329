#include "tests/unit/sound/studio.h"

#include <stdlib.h>

#include "engine/base/util.h"

static sc_engine engine;
sc_engine *const studio = &engine;
kif_audio_frame tape[TAPE_FRAMES];
int tape_length;
atomic_int open_decoders;

int studio_close(void **cmocka_state) {
    (void)cmocka_state;
    sound_destroy(engine.sound);
    objects_free(&engine.objects);
    engine.sound = NULL;
    return 0;
}

void studio_open(const sound_config *config) {
    studio_close(NULL);
    sound_config headless = {.simd = kif_simd_best()};
    engine.sound = sound_create(config ? config : &headless, NULL);
    assert_non_null(engine.sound);
    tape_length = 0;
}

void record_unfed(int frames) {
    assert_true(tape_length + frames <= TAPE_FRAMES);
    mixer_obey(engine.sound->mix);
    for (int count; (count = min_int(frames, BLOCK_FRAMES)) > 0; frames -= count) {
        kif_audio_frame block[PADDED_BLOCK_FRAMES];
        mixer_mix(engine.sound->mix, count, block);
        memcpy(tape + tape_length, block, (size_t)count * sizeof *block);
        tape_length += count;
    }
}

void record(int frames) {
    for (int count; (count = min_int(frames, BLOCK_FRAMES)) > 0; frames -= count) {
        feeder_run(&engine.sound->music, NULL);
        record_unfed(count);
    }
}

int sample_of(kif_audio_frame frame, int side) {
    return (int16_t)(frame >> 16 * side);
}

int heard(int frame, int side) {
    return sample_of(tape[frame], side);
}

/* ---- Sounds ---- */

static int16_t samples[4 * SC_MIX_RATE];

static sc_sound make_from_samples(int rate, int frames) {
    sc_sound_desc desc = {.samples = samples, .frames = (size_t)frames, .rate = rate};
    sc_sound sound = sc_create_sound(studio, &desc, NULL);
    assert_true(sound.id);
    return sound;
}

sc_sound make_tone(double hertz, int amplitude, int rate, int frames) {
    for (int i = 0; i < frames; i++)
        samples[i] = (int16_t)lrint(amplitude * cos(2 * M_PI * hertz * i / rate));
    return make_from_samples(rate, frames);
}

sc_sound make_level(int value, int frames) {
    return make_tone(0, value, SC_MIX_RATE, frames);
}

sc_sound make_counting(int frames) {
    for (int i = 0; i < frames; i++)
        samples[i] = (int16_t)i;
    return make_from_samples(SC_MIX_RATE, frames);
}

typedef struct counting_file {
    int frames, factor;
} counting_file;

typedef struct counting_decoder {
    sound_decoder decoder;
    const counting_file *file;
    int position;
} counting_decoder;

static int read_count(sound_decoder *decoder, int16_t *to, int count, sc_error *error) {
    (void)error;
    counting_decoder *counter = (counting_decoder *)decoder;
    count = min_int(count, counter->file->frames - counter->position);
    for (int i = 0; i < count; i++)
        to[i] = (int16_t)(counter->position++ * counter->file->factor);
    return count;
}

static bool rewind_count(sound_decoder *decoder) {
    ((counting_decoder *)decoder)->position = 0;
    return true;
}

static void close_count(sound_decoder *decoder) {
    free(decoder);
    open_decoders--;
}

static sound_decoder *open_count(const char *name, const void *bytes, size_t size,
                                 sc_error *error) {
    (void)name, (void)size, (void)error;
    counting_decoder *counter = malloc(sizeof *counter);
    *counter = (counting_decoder){
        {SC_MIX_RATE, 1, -1, read_count, rewind_count, close_count, NULL}, bytes, 0};
    open_decoders++;
    return &counter->decoder;
}

sc_sound make_counting_music(int frames, int factor) {
    counting_file *file = malloc(sizeof *file);
    sound_clip *clip = malloc(sizeof *clip);
    *file = (counting_file){frames, factor};
    *clip = (sound_clip){.source = {.rate = SC_MIX_RATE, .channels = 1},
                         .open_decoder = open_count,
                         .bytes = file,
                         .owned_bytes = file};
    return clip_register(studio, clip, NULL);
}

/* ---- Measuring ---- */

/* `count` should hold a whole number of cycles. */
tone_fit fit_tone(const kif_audio_frame *frames, int count, int side, double frequency) {
    double sine = 0, cosine = 0, rest = 0, turn = 2 * M_PI * frequency;
    for (int i = 0; i < count; i++) {
        sine += sample_of(frames[i], side) * sin(turn * i) * 2 / count;
        cosine += sample_of(frames[i], side) * cos(turn * i) * 2 / count;
    }
    for (int i = 0; i < count; i++)
        rest += pow(sample_of(frames[i], side) - sine * sin(turn * i) - cosine * cos(turn * i), 2);
    double amplitude = hypot(sine, cosine);
    return (tone_fit){amplitude, 10 * log10(rest / count / (amplitude * amplitude / 2))};
}

int largest_step(const kif_audio_frame *frames, int count) {
    int largest = 0;
    for (int i = 0; i < count; i++)
        for (int side = LEFT; side <= RIGHT; side++)
            largest = max_int(largest, abs(sample_of(frames[i], side) -
                                           (i > 0 ? sample_of(frames[i - 1], side) : 0)));
    return largest;
}
