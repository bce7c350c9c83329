/* Oscillators, a resonant filter and envelopes, and the mixing of their notes. */
#include "synth.h"

#include "../rules/fixed.h"

#include <stdlib.h>

enum {
    BLOCK = FRAMES_A_MILLISECOND, /* envelopes move once a block */
    FILTER_SHIFT = 12,
    FILTER_ONE = 1 << FILTER_SHIFT,
    VIBRATO_HERTZ = 6,
    VIBRATO_ONSET = 400
};

typedef struct voice {
    const patch *instrument;
    uint32_t phases[2];
    uint32_t noise;
    int32_t poles[2];
} voice;

pcm_buffer pcm_create(int frames, int channels) {
    return (pcm_buffer){calloc((size_t)frames * channels, sizeof(int16_t)), frames, channels};
}

void pcm_destroy(pcm_buffer *sound) {
    free(sound->samples);
    *sound = (pcm_buffer){0};
}

static int16_t saturate(int32_t sample) {
    return (int16_t)clamp(sample, -INT16_MAX, INT16_MAX);
}

/* How far an oscillator moves in one frame, where a whole cycle is 2^32. */
static int64_t phase_step(int pitch) {
    static const int64_t top_octave_centihertz[] = {837202,  886984,  939727,  995606,
                                                    1054808, 1117530, 1183982, 1254385,
                                                    1328975, 1408000, 1491724, 1580427};
    return (top_octave_centihertz[pitch % 12] << 32) / (100 * SYNTH_RATE) >> (10 - pitch / 12);
}

/* Its jump is rounded over two frames, which takes out most of the aliasing. */
static int32_t sawtooth(uint32_t phase, uint32_t step) {
    int32_t ramp = (int32_t)(phase >> 17) - UNIT;
    uint32_t from_jump = phase < step ? phase : ~phase;
    if (from_jump >= step)
        return ramp;
    int32_t nearness = UNIT - (int32_t)((uint64_t)from_jump * UNIT / step);
    return ramp + (phase < step ? 1 : -1) * (nearness * nearness / UNIT);
}

static void add_oscillator(voice *playing, int which, uint32_t step, int32_t *block) {
    uint32_t phase = playing->phases[which];
    waveform wave = playing->instrument->wave;
    for (int i = 0; i < BLOCK; i++, phase += step) {
        if (wave == WAVE_SAW)
            block[i] += sawtooth(phase, step);
        else if (wave == WAVE_SQUARE)
            block[i] += sawtooth(phase, step) - sawtooth(phase + (1u << 31), step);
        else if (wave == WAVE_SINE)
            block[i] += sc_fixed_sin((int32_t)(phase >> 16));
        else
            block[i] += (int32_t)(sc_scramble(playing->noise++, 0) >> 17) - UNIT;
    }
    playing->phases[which] = phase;
}

/* Two one-pole stages, with feedback from their difference for the resonance. */
static void filter(voice *playing, int hertz, int32_t *block) {
    int32_t radians = hertz * (FILTER_ONE * 44 / 7) / SYNTH_RATE;
    int32_t speed = radians * FILTER_ONE / (FILTER_ONE + radians * 2 / 3);
    speed = lesser(speed, FILTER_ONE * 7 / 8);
    int32_t resonance = playing->instrument->resonance * FILTER_ONE / 100;
    int64_t feedback = resonance + resonance * FILTER_ONE / (FILTER_ONE - speed);
    int32_t first = playing->poles[0], second = playing->poles[1];
    for (int i = 0; i < BLOCK; i++) {
        int32_t ring = (int32_t)(feedback * (first - second) >> FILTER_SHIFT);
        first += speed * (block[i] - first + ring) >> FILTER_SHIFT;
        second += speed * (first - second) >> FILTER_SHIFT;
        block[i] = playing->instrument->high_pass ? block[i] - first : second;
    }
    playing->poles[0] = first;
    playing->poles[1] = second;
}

static void overdrive(int drive, int32_t *block) {
    for (int i = 0; i < BLOCK; i++) {
        int32_t loud = clamp(block[i] * (100 + drive) / 100, -2 * UNIT, 2 * UNIT);
        block[i] = loud - loud * magnitude(loud) / (4 * UNIT);
    }
}

/* From UNIT down to 0 over `length`, quickly at first, as a struck thing fades. */
static int32_t dying(int time, int length) {
    if (time >= length)
        return 0;
    int32_t left = UNIT - time * UNIT / length;
    return sc_fixed_multiply(sc_fixed_multiply(left, left), left);
}

static int32_t loudness(const patch *instrument, int time, int hold) {
    int32_t level = UNIT * instrument->gain / 100;
    if (time <= instrument->attack)
        level = level * time / (instrument->attack + 1);
    else if (instrument->decay) {
        int32_t floor = UNIT * instrument->sustain / 100;
        int32_t fading = dying(time - instrument->attack, instrument->decay);
        level = sc_fixed_multiply(level, floor + sc_fixed_multiply(UNIT - floor, fading));
    }
    return time < hold ? level : sc_fixed_multiply(level, dying(time - hold, instrument->release));
}

static uint32_t bent_step(const patch *instrument, int64_t step, int time) {
    int32_t wobble =
        sc_fixed_sin(time * (FULL_TURN * VIBRATO_HERTZ / 1000)) * instrument->vibrato / 1000;
    int32_t bend = dying(time, instrument->bend_time) * instrument->bend / 100 +
                   wobble * lesser(time, VIBRATO_ONSET) / VIBRATO_ONSET;
    return (uint32_t)(step * (UNIT + bend) / UNIT);
}

static void render_block(voice *playing, uint32_t step, int time, int32_t *block) {
    const patch *instrument = playing->instrument;
    add_oscillator(playing, 0, step, block);
    if (instrument->detune)
        add_oscillator(playing, 1, step + step / 1000 * (uint32_t)instrument->detune, block);
    if (instrument->cutoff) {
        int32_t opening = sc_fixed_multiply(instrument->sweep, dying(time, instrument->sweep_time));
        filter(playing, instrument->cutoff + opening, block);
    }
    if (instrument->drive)
        overdrive(instrument->drive, block);
}

pcm_buffer synth_note(const patch *instrument, int pitch, int hold) {
    int length = hold + instrument->release;
    pcm_buffer note = pcm_create(length * BLOCK, 1);
    voice playing = {.instrument = instrument, .phases = {0, 1u << 29}};
    int64_t step = phase_step(pitch);
    for (int time = 0; note.samples && time < length; time++) {
        int32_t block[BLOCK] = {0};
        render_block(&playing, bent_step(instrument, step, time), time, block);
        int32_t level = loudness(instrument, time, hold);
        int32_t slope = (loudness(instrument, time + 1, hold) - level) / BLOCK;
        for (int i = 0; i < BLOCK; i++, level += slope)
            note.samples[time * BLOCK + i] = saturate(sc_fixed_multiply(block[i], level));
    }
    return note;
}

static void mix_channel(pcm_buffer *into, int channel, const pcm_buffer *note, int start,
                        int32_t gain) {
    int frame = start % into->frames;
    for (int done = 0; done < note->frames; frame = 0) {
        int count = lesser(note->frames - done, into->frames - frame);
        int16_t *target = &into->samples[frame * into->channels + channel];
        for (int i = 0; i < count; i++, target += into->channels)
            *target = saturate(*target + (note->samples[done + i] * gain >> 8));
        done += count;
    }
}

void pcm_mix(pcm_buffer *into, const pcm_buffer *note, int start, int gain, int pan) {
    if (!into->samples || !note->samples)
        return;
    for (int channel = 0; channel < into->channels; channel++) {
        int side = lesser(100 + (channel ? pan : -pan), 100);
        mix_channel(into, channel, note, start, gain * side * 256 / (100 * 100));
    }
}

void pcm_echo(pcm_buffer *sound, int delay_frames, int feedback, bool loops) {
    if (!sound->samples)
        return;
    int count = sound->frames * sound->channels, delay = delay_frames * sound->channels;
    int other_side = sound->channels - 1, gain = feedback * 256 / 100;
    int16_t *samples = sound->samples;
    for (int i = delay; i < count + (loops ? delay : 0); i++) {
        int16_t *target = &samples[i < count ? i : i - count];
        *target = saturate(*target + samples[(i - delay) ^ other_side] * gain / 256);
    }
}

sc_sound pcm_to_sound(sc_engine *engine, pcm_buffer *sound, sc_error *error) {
    sc_sound made = {0};
    sc_sound_desc desc = {.samples = sound->samples,
                          .frames = (size_t)sound->frames,
                          .rate = SYNTH_RATE,
                          .channels = sound->channels};
    if (sound->samples)
        made = sc_create_sound(engine, &desc, error);
    else
        sc_fail(error, "there is not enough memory for the sounds");
    pcm_destroy(sound);
    return made;
}
