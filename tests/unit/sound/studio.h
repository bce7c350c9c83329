/* An engine that has only sound, with ways to make sounds and to measure what is mixed. */
#ifndef TESTS_STUDIO_H
#define TESTS_STUDIO_H

#include <math.h>

#include "engine/sound/sound_system.h"
#include "tests/unit/support/testing.h"

enum { LEFT, RIGHT, TAPE_FRAMES = 2 * SC_MIX_RATE, SETTLE = 2 * RAMP_FRAMES };

extern sc_engine *const studio;

/* All that `record` has mixed since the studio was opened or rewound. */
extern kif_audio_frame tape[TAPE_FRAMES];
extern int tape_length;

/* Opening closes the one before. A NULL config is headless. */
void studio_open(const sound_config *config);
int studio_close(void **cmocka_state);

/* Headless: mixes on to the tape, with music decoded or, as if the decoder were late, not. */
void record(int frames);
void record_unfed(int frames);

int sample_of(kif_audio_frame frame, int side);
int heard(int frame, int side);

/* Each sample of `level` is the same; `counting` goes 0, 1, 2 and so on. */
sc_sound make_tone(double hertz, int amplitude, int rate, int frames);
sc_sound make_level(int value, int frames);
sc_sound make_counting(int frames);
/* The same count, times `factor`, decoded as it plays. */
sc_sound make_counting_music(int frames, int factor);
extern atomic_int open_decoders;

typedef struct tone_fit {
    double amplitude;
    double rest_decibels; /* noise and distortion, against the tone */
} tone_fit;

/* Fits a tone, in cycles a frame, to one side of some frames. */
tone_fit fit_tone(const kif_audio_frame *frames, int count, int side, double frequency);

/* The largest change from one sample to the next, from the silence before the first. */
int largest_step(const kif_audio_frame *frames, int count);

#endif
