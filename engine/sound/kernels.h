/* The mixer's inner loops. Every instruction set gives the same samples. Each loop works in whole
 * vectors, so every array needs SIMD_MAX_LANES of padding after it. */
#ifndef ENGINE_SOUND_KERNELS_H
#define ENGINE_SOUND_KERNELS_H

#include "engine/simd/dispatch.h"
#include "kernel_if/audio/audio.h"

enum {
    FRACTION_BITS = 24, /* of a position in a sound, and of the step from one to the next */
    WHOLE_FRAME = 1 << FRACTION_BITS,
    MAX_STEP_FRAMES = 24, /* so that the positions in one vector fit in 32 bits */
    TAPS_BEHIND = 2,      /* the frames round a position that interpolation reads */
    TAPS_AHEAD = 3,
    LEAD_FRAMES = 1 /* of padding before the first tap */
};

/* A stretch of the mix, and gains that change evenly along it. */
typedef struct mix_span {
    float *left, *right;
    int count;
    float left_gain, right_gain;
    float left_slope, right_slope; /* a frame */
} mix_span;

typedef struct mix_kernels {
    /* Adds frames to a span, one for one. */
    void (*add)(const mix_span *span, const kif_audio_frame *frames);
    /* Adds what lies at `position` in `frames`, and then at each `step` further on. */
    void (*resample)(const mix_span *span, const kif_audio_frame *frames, uint32_t position,
                     uint32_t step);
    /* Puts each mono sample on both sides. It needs no padding. */
    void (*spread)(const int16_t *samples, int count, kif_audio_frame *frames);
    float (*peak)(const float *left, const float *right, int count);
    /* Rounds to 16 bits. */
    void (*pack)(const float *left, const float *right, int count, kif_audio_frame *frames);
} mix_kernels;

SIMD_DECLARE(const mix_kernels, mix_kernel_table);

#endif
