/* The bus that voices add up on. */
#include "engine/sound/bus.h"

#include <string.h>

void bus_add_tail(mix_bus *bus, int start, float left, float right) {
    for (int i = 0; i < RAMP_FRAMES; i++) {
        float share = (float)(RAMP_FRAMES - i) / RAMP_FRAMES;
        bus->left[start + i] += left * share;
        bus->right[start + i] += right * share;
    }
}

static void shift(float *side, int count) {
    memmove(side, side + count, RAMP_FRAMES * sizeof *side);
    memset(side + RAMP_FRAMES, 0, (size_t)count * sizeof *side);
}

void bus_take(mix_bus *bus, int count, kif_audio_frame *frames) {
    bus->kernels->pack(bus->left, bus->right, count, frames);
    shift(bus->left, count);
    shift(bus->right, count);
}
