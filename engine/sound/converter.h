/* Resamples the finished mix, for a device that refuses SC_MIX_RATE. */
#ifndef ENGINE_SOUND_CONVERTER_H
#define ENGINE_SOUND_CONVERTER_H

#include "engine/sound/voice.h"

typedef struct rate_converter {
    sound_source source;
    mix_voice voice;
    mix_bus bus;
} rate_converter;

/* Only these two allocate and free. NULL if memory is short. */
rate_converter *converter_create(const mix_kernels *kernels, int output_rate);
void converter_destroy(rate_converter *converter);

/* Put in at most a block, then take until that gives 0. */
void converter_put(rate_converter *converter, const kif_audio_frame *frames, int count);
int converter_take(rate_converter *converter, kif_audio_frame frames[PADDED_BLOCK_FRAMES]);

#endif
