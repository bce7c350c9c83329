#include "sounds.h"

#include <stdlib.h>

enum {
    RATE = 24000,
    MOST_TONES = 5,
    LONGEST_EFFECT = 2 * RATE,
    STEP_FRAMES = RATE * 27 / 100, /* an eighth note, at 111 beats a minute */
    BAR_STEPS = 8,
    BARS = 8,
    MUSIC_FRAMES = BARS * BAR_STEPS * STEP_FRAMES
};

/* ---- One instrument: a wave that glides, bent by its own octave, with some noise ---- */

typedef struct tone {
    float start, seconds;
    float from_hz, to_hz;
    float gain, twang, noise;
} tone;

/* What runs past the end comes round to the start, so that music loops without a seam. */
static void add_tone(float *samples, int frames, tone note) {
    int first = (int)(note.start * RATE), length = (int)(note.seconds * RATE);
    float phase = 1, hiss = 0;
    uint32_t random = first;
    for (int i = 0; i < length; i++) {
        float age = (float)i / (float)length, left = 1 - age;
        float envelope = smaller((float)i / (0.004f * RATE), 1) * left * left;
        phase += sc_lerp(note.to_hz, note.from_hz, left * left) / RATE;
        phase -= phase > 2 ? 1 : 0;
        random = random * 1664525 + 1013904223;
        hiss = sc_lerp(hiss, (float)(random >> 8) / (1 << 23) - 1, 0.5f * left);
        float ring = wave(phase + note.twang / FULL_TURN * envelope * wave(2 * phase));
        samples[(first + i) % frames] += note.gain * envelope * sc_lerp(ring, hiss, note.noise);
    }
}

static sc_sound sound_from(sc_engine *engine, const float *samples, int frames, sc_error *error) {
    sc_sound_desc raw = {
        .samples = samples, .frames = frames, .rate = RATE, .format = SC_SAMPLE_F32};
    return sc_create_sound(engine, &raw, error);
}

/* ---- Effects. A bubble rises in pitch as it bursts. ---- */

static const tone EFFECT_TONES[EFFECTS][MOST_TONES] = {
    [PLOP] = {{0, 0.09f, 380, 1100, 0.25f, 0, 0}},
    [GULP] = {{0, 0.08f, 320, 120, 0.3f, 1, 0}, {0.05f, 0.12f, 150, 480, 0.25f, 0.5f, 0}},
    [SQUELCH] = {{0, 0.22f, 620, 110, 0.35f, 2.5f, 0.3f}},
    [SPLASH] = {{0, 0.4f, 130, 520, 0.35f, 1.5f, 0.6f}, {0.12f, 0.08f, 600, 1400, 0.1f, 0, 0}},
    [ALARM] = {{0, 0.16f, 880, 830, 0.25f, 1.5f, 0}, {0.17f, 0.3f, 660, 590, 0.25f, 1.5f, 0}},
    [BURST] = {{0, 0.6f, 240, 40, 0.5f, 2, 0.4f},
               {0.1f, 0.1f, 300, 900, 0.2f, 0, 0},
               {0.22f, 0.1f, 420, 1200, 0.15f, 0, 0},
               {0.36f, 0.1f, 560, 1600, 0.1f, 0, 0}},
    [FANFARE] = {{0, 0.3f, 480, 523, 0.22f, 1.5f, 0},
                 {0.13f, 0.3f, 600, 659, 0.22f, 1.5f, 0},
                 {0.26f, 0.3f, 720, 784, 0.22f, 1.5f, 0},
                 {0.42f, 1.2f, 1047, 1047, 0.2f, 1, 0},
                 {0.42f, 1.2f, 523, 523, 0.2f, 2, 0}},
    [LAMENT] = {{0, 0.4f, 330, 311, 0.3f, 2, 0},
                {0.35f, 0.4f, 294, 277, 0.3f, 2, 0},
                {0.7f, 1.2f, 262, 165, 0.3f, 2.5f, 0}},
};

static sc_sound make_effect(sc_engine *engine, effect made, sc_error *error) {
    float *samples = calloc(LONGEST_EFFECT, sizeof *samples), seconds = 0;
    if (!samples) {
        sc_fail(error, "out of memory for the sound effects");
        return (sc_sound){0};
    }
    for (const tone *note = EFFECT_TONES[made]; note < EFFECT_TONES[made] + MOST_TONES; note++) {
        add_tone(samples, LONGEST_EFFECT, *note);
        seconds = larger(seconds, note->start + note->seconds);
    }
    sc_sound sound = sound_from(engine, samples, (int)(seconds * RATE), error);
    free(samples);
    return sound;
}

/* ---- Music: eight bars in A minor ---- */

/* A note is a letter, counted in semitones from 'a'. A dot is a rest. */
static const char ROOTS[BARS + 1] = "mmiiffhh";
static const char BASS_LINE[BAR_STEPS + 1] = "a..h.mh.";
static const char MELODY[BARS * BAR_STEPS + 1] = "m.p.t.pm..k.m..h"
                                                 "i.m.p.mi..h.i.k."
                                                 "f.i.m.r.p.m.i.m."
                                                 "o..k.h.ko.r.o.l.";

static float pitch_of(float lowest_hz, char letter) {
    for (char step = 'a'; step < letter; step++)
        lowest_hz *= 1.0594631f;
    return lowest_hz;
}

static void compose_step(float *tracks[MOODS_OF_MUSIC], int step) {
    int beat = step % BAR_STEPS;
    float swing = step % 2 ? 0.25f : 0, start = ((float)step + swing) * STEP_FRAMES / RATE;
    if (BASS_LINE[beat] != '.') {
        float hz = pitch_of(pitch_of(55, ROOTS[step / BAR_STEPS]), BASS_LINE[beat]);
        add_tone(tracks[CALM], MUSIC_FRAMES, (tone){start, 0.55f, 0.97f * hz, hz, 0.2f, 1.6f, 0});
    }
    if (MELODY[step] != '.') {
        float hz = pitch_of(220, MELODY[step]);
        add_tone(tracks[LIVELY], MUSIC_FRAMES, (tone){start, 0.45f, hz, hz, 0.12f, 0.9f, 0});
        add_tone(tracks[LIVELY], MUSIC_FRAMES, (tone){start + 0.4f, 0.3f, hz, hz, 0.03f, 0, 0});
    }
    const tone kick = {start, 0.16f, 150, 45, 0.26f, 0, 0},
               snare = {start, 0.14f, 260, 180, 0.22f, 0, 0.8f},
               shaker = {start, 0.05f, 3000, 3000, 0.1f, 0, 1};
    add_tone(tracks[TENSE], MUSIC_FRAMES, beat % 2 ? shaker : beat % 4 ? snare : kick);
}

/* Returns all the tracks, one after another, or NULL. */
static void *compose_music(void *unused) {
    (void)unused;
    float *samples = calloc((size_t)MOODS_OF_MUSIC * MUSIC_FRAMES, sizeof *samples);
    if (!samples)
        return NULL;
    float *tracks[MOODS_OF_MUSIC] = {samples, samples + MUSIC_FRAMES, samples + 2 * MUSIC_FRAMES};
    for (int step = 0; step < BARS * BAR_STEPS; step++)
        compose_step(tracks, step);
    return samples;
}

static bool start_music(sc_engine *engine, const float *samples, sc_error *error) {
    if (!samples)
        return sc_fail(error, "out of memory for the music");
    sc_music_desc music = {.fade_seconds = 0.5f};
    for (int track = 0; track < MOODS_OF_MUSIC; track++) {
        sc_sound sound = sound_from(engine, samples + track * MUSIC_FRAMES, MUSIC_FRAMES, error);
        if (!sound.id)
            return false;
        music.tracks[track] = (sc_track){.sound = sound, .silent = track > CALM};
    }
    return sc_play_music(engine, &music, error);
}

/* ---- Playing ---- */

bool make_sounds(sounds *audio, sc_engine *engine, sc_error *error) {
    audio->engine = engine;
    sc_future *composing = sc_start_future(engine, SC_JOB_FRAME, compose_music, NULL, error);
    bool made = composing != NULL;
    for (effect next = 0; next < EFFECTS && made; next++) {
        audio->effects[next] = make_effect(engine, next, error);
        made = audio->effects[next].id != 0;
    }
    float *music = sc_finish_future(composing);
    made = made && start_music(engine, music, error);
    free(music);
    return made;
}

void play_effect(const sounds *audio, effect heard, const sc_play_desc *voice) {
    sc_play_sound(audio->engine, audio->effects[heard], voice);
}

void set_mood(sounds *audio, mood wanted) {
    if (wanted == audio->playing)
        return;
    for (mood track = LIVELY; track < MOODS_OF_MUSIC; track++)
        sc_fade_track(audio->engine, (int)track, track <= wanted ? 1 : 0,
                      track <= wanted ? 0.5f : 2);
    audio->playing = wanted;
}
