/* The bus: where voices add up, in floats on the scale of 16-bit samples. */
#ifndef ENGINE_SOUND_BUS_H
#define ENGINE_SOUND_BUS_H

#include <scanout/sound.h>

#include "engine/sound/kernels.h"

enum {
    BLOCK_FRAMES = 256,              /* the most that is mixed at once */
    RAMP_FRAMES = SC_MIX_RATE / 200, /* the shortest change of gain: 5 ms */
    PADDED_BLOCK_FRAMES = BLOCK_FRAMES + SIMD_MAX_LANES,
    WINDOW_FRAMES = PADDED_BLOCK_FRAMES * MAX_STEP_FRAMES + TAPS_BEHIND + 1 + TAPS_AHEAD
};

/* It reaches a ramp past the block, so a voice can leave its fade-out here and be gone at once. */
typedef struct mix_bus {
    _Alignas(SIMD_MAX_BYTES) float left[PADDED_BLOCK_FRAMES + RAMP_FRAMES];
    _Alignas(SIMD_MAX_BYTES) float right[PADDED_BLOCK_FRAMES + RAMP_FRAMES];
    const mix_kernels *kernels;

    /* For a voice whose frames do not lie ready in a row. */
    kif_audio_frame window[LEAD_FRAMES + WINDOW_FRAMES];
    int16_t mono_window[WINDOW_FRAMES];
} mix_bus;

/* Adds a level that dies away from frame `start`, to fill in a step in the wave. */
void bus_add_tail(mix_bus *bus, int start, float left, float right);

/* Takes the first `count` frames off the bus. `frames` has room for a padded block. */
void bus_take(mix_bus *bus, int count, kif_audio_frame *frames);

#endif
