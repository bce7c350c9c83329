/* Sources, and the sample formats that go into them. */
#include "engine/sound/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/sound/kernels.h"
#include "kernel_if/base/thread.h"

static const kif_audio_frame silence[TAPS_BEHIND + TAPS_AHEAD];

bool source_check_layout(const char *name, int rate, int channels, sc_error *error) {
    if (rate < MIN_SOUND_RATE || rate > MAX_SOUND_RATE)
        return fail_unsupported(error, "%s has a rate of %d Hz; use one from %d to %d", name, rate,
                                MIN_SOUND_RATE, MAX_SOUND_RATE);
    if (channels != 1 && channels != 2)
        return fail_unsupported(error, "%s has %d channels; use 1 or 2", name, channels);
    return true;
}

bool source_init_ring(sound_source *source, int rate, int channels, uint32_t frames) {
    *source = (sound_source){.rate = rate, .channels = channels};
    if (!ring_init(&source->incoming, frames + 2 * COUNT_OF(silence), channels * sizeof(int16_t)))
        return false;
    ring_write(&source->incoming, silence, TAPS_BEHIND);
    return true;
}

void source_pad(sound_source *source) {
    ring_write(&source->incoming, silence, TAPS_AHEAD);
}

uint32_t source_room(const sound_source *source) {
    return (uint32_t)max_int((int)ring_room(&source->incoming) - TAPS_AHEAD, 0);
}

uint32_t source_queued(const sound_source *source) {
    return (uint32_t)max_int((int)ring_filled(&source->incoming) - TAPS_BEHIND - TAPS_AHEAD, 0);
}

void source_free(sound_source *source) {
    free(source->samples);
    ring_free(&source->incoming);
    if (source->flow.is_pulled)
        kif_close(source->flow.hunger_fd);
}

size_t sample_size(sc_sample_format format) {
    static const size_t sizes[] = {
        [SC_SAMPLE_S16] = sizeof(int16_t), [SC_SAMPLE_F32] = sizeof(float), [SC_SAMPLE_U8] = 1};
    return (size_t)format < COUNT_OF(sizes) ? sizes[format] : 0;
}

static int16_t round_sample(float sample) {
    return (int16_t)(isnan(sample) ? 0 : lrintf(clamp_float(sample * 32768, INT16_MIN, INT16_MAX)));
}

void convert_samples(const void *from, sc_sample_format format, size_t count, int16_t *to) {
    if (format == SC_SAMPLE_S16) {
        memcpy(to, from, count * sizeof *to);
    } else if (format == SC_SAMPLE_F32) {
        for (size_t i = 0; i < count; i++)
            to[i] = round_sample(((const float *)from)[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            to[i] = (int16_t)((((const uint8_t *)from)[i] - 128) * 256);
    }
}
