/* A peak limiter that does not look ahead, and so adds no delay. */
#include "engine/sound/limiter.h"

#include <math.h>

static const float CEILING = 0.98f * INT16_MAX;
static const float NEAR_PEAK = 0.99f;
static const float RELEASE = 1 - 1 / (0.2f * SC_MIX_RATE); /* a factor of e in 200 ms */

/* Longer than half a wave of the lowest bass, so that the gain does not follow the wave itself. */
enum { HOLD_FRAMES = SC_MIX_RATE / 40 };

void limiter_run(limiter *state, mix_bus *bus, int count) {
    if (state->envelope <= CEILING && bus->kernels->peak(bus->left, bus->right, count) <= CEILING)
        return;
    for (int i = 0; i < count; i++) {
        float left = fabsf(bus->left[i]), right = fabsf(bus->right[i]);
        float peak = left > right ? left : right;
        if (peak >= state->envelope * NEAR_PEAK)
            state->hold = HOLD_FRAMES;
        else if (state->hold > 0)
            state->hold--;
        else
            state->envelope *= RELEASE;
        if (peak > state->envelope)
            state->envelope = peak;

        if (state->envelope > CEILING) {
            float gain = CEILING / state->envelope;
            bus->left[i] *= gain;
            bus->right[i] *= gain;
        }
    }
}
