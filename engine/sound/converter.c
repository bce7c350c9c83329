/* The rate converter is one more voice, whose source is the mix. */
#include "engine/sound/converter.h"

#include <stdlib.h>
#include <string.h>

rate_converter *converter_create(const mix_kernels *kernels, int output_rate) {
    rate_converter *converter = aligned_alloc(_Alignof(rate_converter), sizeof *converter);
    if (!converter)
        return NULL;
    memset(converter, 0, sizeof *converter);
    if (!source_init_ring(&converter->source, SC_MIX_RATE, 2, BLOCK_FRAMES)) {
        free(converter);
        return NULL;
    }
    converter->bus.kernels = kernels;
    voice_start(&converter->voice, &converter->source, voice_step(SC_MIX_RATE, output_rate));
    return converter;
}

void converter_destroy(rate_converter *converter) {
    if (converter)
        source_free(&converter->source);
    free(converter);
}

void converter_put(rate_converter *converter, const kif_audio_frame *frames, int count) {
    ring_write(&converter->source.incoming, frames, (uint32_t)count);
}

int converter_take(rate_converter *converter, kif_audio_frame frames[PADDED_BLOCK_FRAMES]) {
    int count = voice_available(&converter->voice, BLOCK_FRAMES);
    voice_mix(&converter->voice, &converter->bus, count, count);
    bus_take(&converter->bus, count, frames);
    return count;
}
