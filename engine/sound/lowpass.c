/* A Butterworth low-pass filter. It runs where samples are made, so it costs the mixer nothing. */
#include "engine/sound/lowpass.h"

#include <math.h>

#include "engine/base/util.h"
#include "engine/sound/source.h"

enum {
    HIGHEST_HEARD = 20000,
    HIGHEST_HARMLESS_RATE = 2 * (SC_MIX_RATE - HIGHEST_HEARD),
    SETTLING_FRAMES = MAX_SOUND_RATE / 200 /* the filter has forgotten all after 5 ms */
};

/* Far too small to hear. It keeps silence from decaying into slow denormals. */
static const float OFFSET = 1e-10f;

void lowpass_init(lowpass *filter, int rate, int channels) {
    *filter = (lowpass){.is_needed = rate > HIGHEST_HARMLESS_RATE, .channels = channels};
    double turn = 2 * M_PI * HIGHEST_HEARD / rate;
    for (int i = 0; filter->is_needed && i < LOWPASS_SECTIONS; i++) {
        double damping = sin(turn) * cos(M_PI * (2 * i + 1) / (4 * LOWPASS_SECTIONS));
        filter->sections[i] =
            (lowpass_section){.gain = (float)((1 - cos(turn)) / 2 / (1 + damping)),
                              .feedback = {(float)(2 * cos(turn) / (1 + damping)),
                                           (float)((damping - 1) / (1 + damping))}};
    }
}

static float filter_sample(lowpass *filter, int channel, int16_t sample) {
    float level = (float)sample + OFFSET;
    for (int i = 0; i < LOWPASS_SECTIONS; i++) {
        lowpass_section *section = &filter->sections[i];
        float *memory = section->memory[channel];
        float input = level * section->gain;
        level = input + memory[0];
        memory[0] = 2 * input + section->feedback[0] * level + memory[1];
        memory[1] = input + section->feedback[1] * level;
    }
    return clamp_float(level, INT16_MIN, INT16_MAX);
}

void lowpass_run(lowpass *filter, int16_t *samples, size_t frames) {
    for (size_t frame = 0; filter->is_needed && frame < frames; frame++)
        for (int channel = 0; channel < filter->channels; channel++, samples++)
            *samples = (int16_t)lrintf(filter_sample(filter, channel, *samples));
}

/* The filter hears the end first, as it would in a loop. Where the sound does not loop, the
 * fraction of a millisecond that this carries over lies under the voice's attack. */
void lowpass_whole(int16_t *samples, size_t frames, int rate, int channels) {
    lowpass filter;
    lowpass_init(&filter, rate, channels);
    for (size_t before = SETTLING_FRAMES; filter.is_needed && before > 0; before--) {
        size_t frame = frames - 1 - (before - 1) % frames;
        for (int channel = 0; channel < channels; channel++)
            filter_sample(&filter, channel, samples[frame * (size_t)channels + (size_t)channel]);
    }
    lowpass_run(&filter, samples, frames);
}
