/* Negotiates a PCM's format, rate and buffer, and puts samples into that format. */
#include "kernel_if/audio/alsa.h"

enum { WANTED_PERIODS = 3, FEWEST_PERIODS = 2 };

static const snd_pcm_format_t formats[] = {SND_PCM_FORMAT_S16_LE, SND_PCM_FORMAT_S32_LE,
                                           SND_PCM_FORMAT_S24_LE, SND_PCM_FORMAT_S24_3LE,
                                           SND_PCM_FORMAT_FLOAT_LE};

static bool choose_layout(snd_pcm_t *pcm, snd_pcm_hw_params_t *hardware, kif_alsa_layout *layout) {
    if (snd_pcm_hw_params_any(pcm, hardware) < 0)
        return false;
    layout->is_mapped =
        snd_pcm_hw_params_set_access(pcm, hardware, SND_PCM_ACCESS_RW_INTERLEAVED) < 0;
    if (layout->is_mapped &&
        snd_pcm_hw_params_set_access(pcm, hardware, SND_PCM_ACCESS_MMAP_INTERLEAVED) < 0)
        return false;

    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (snd_pcm_hw_params_set_format(pcm, hardware, formats[i]) < 0)
            continue;
        unsigned channels = 2;
        int result = snd_pcm_hw_params_set_channels_near(pcm, hardware, &channels);
        layout->format = formats[i];
        layout->channels = (int)channels;
        return result >= 0 && channels <= KIF_ALSA_MAX_CHANNELS;
    }
    return false;
}

/* Left alone, the buffer would be the largest there is. */
static int choose_timing(snd_pcm_t *pcm, snd_pcm_hw_params_t *hardware,
                         const kif_audio_request *request, kif_audio_grant *grant) {
    unsigned rate = (unsigned)request->rate;
    int result = snd_pcm_hw_params_set_rate_near(pcm, hardware, &rate, NULL);
    if (result < 0)
        return result;

    snd_pcm_uframes_t buffer = (snd_pcm_uframes_t)kif_audio_frames_in(request->latency, (int)rate);
    snd_pcm_uframes_t period = buffer / WANTED_PERIODS;
    result = snd_pcm_hw_params_set_period_size_near(pcm, hardware, &period, NULL);
    if (result < 0)
        return result;
    if (buffer < period * FEWEST_PERIODS)
        buffer = period * FEWEST_PERIODS;
    result = snd_pcm_hw_params_set_buffer_size_near(pcm, hardware, &buffer);
    if (result >= 0)
        result = snd_pcm_hw_params(pcm, hardware);
    if (result >= 0)
        result = snd_pcm_get_params(pcm, &buffer, &period);
    grant->rate = (int)rate;
    grant->period = (int)period;
    grant->buffer = (int)buffer;
    return result;
}

/* By default playing starts with the first frame, and so with an underrun. */
static int start_when_full(snd_pcm_t *pcm, const kif_audio_grant *grant) {
    snd_pcm_sw_params_t *software;
    snd_pcm_sw_params_alloca(&software);
    int result = snd_pcm_sw_params_current(pcm, software);
    if (result < 0)
        return result;
    snd_pcm_sw_params_set_avail_min(pcm, software, (snd_pcm_uframes_t)grant->period);
    snd_pcm_sw_params_set_start_threshold(pcm, software,
                                          (snd_pcm_uframes_t)grant->buffer - grant->period + 1);
    return snd_pcm_sw_params(pcm, software);
}

bool kif_alsa_negotiate(snd_pcm_t *pcm, const kif_audio_request *request, kif_alsa_layout *layout,
                        kif_audio_grant *grant, sc_error *error) {
    snd_pcm_hw_params_t *hardware;
    snd_pcm_hw_params_alloca(&hardware);
    if (!choose_layout(pcm, hardware, layout))
        return fail_unsupported(
            error,
            "the sound device %s takes no plain samples; choose a PCM that converts, "
            "such as --audio default:CARD=NAME (scanout-probe lists them)",
            grant->name);
    int result = choose_timing(pcm, hardware, request, grant);
    if (result >= 0)
        result = start_when_full(pcm, grant);
    if (result < 0)
        return sc_fail(error,
                       "cannot set up the sound device %s: %s; choose another with --audio "
                       "(scanout-probe lists them)",
                       grant->name, snd_strerror(result));
    grant->format = snd_pcm_format_name(layout->format);
    grant->channels = layout->channels;
    return true;
}

static uint8_t *put_sample(uint8_t *bytes, snd_pcm_format_t format, int32_t sample) {
    float fraction = (float)sample / 32768;
    int32_t wide = sample * (format == SND_PCM_FORMAT_S32_LE ? 65536 : 256);
    switch (format) {
    case SND_PCM_FORMAT_S16_LE:
        return mempcpy(bytes, &sample, 2);
    case SND_PCM_FORMAT_S24_3LE:
        return mempcpy(bytes, &wide, 3);
    case SND_PCM_FORMAT_FLOAT_LE:
        return mempcpy(bytes, &fraction, sizeof fraction);
    default:
        return mempcpy(bytes, &wide, sizeof wide);
    }
}

void kif_alsa_convert(const kif_alsa_layout *layout, const kif_audio_frame *frames, int count,
                      uint8_t *bytes) {
    for (int i = 0; i < count; i++) {
        int32_t left = (int16_t)frames[i], right = (int16_t)(frames[i] >> 16);
        bytes = put_sample(bytes, layout->format, layout->channels > 1 ? left : (left + right) / 2);
        for (int channel = 1; channel < layout->channels; channel++)
            bytes = put_sample(bytes, layout->format, channel == 1 ? right : 0);
    }
}
