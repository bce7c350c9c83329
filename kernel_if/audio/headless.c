/* A sound device that is only a clock. */
#include <stdlib.h>

#include "kernel_if/audio/audio.h"
#include "kernel_if/base/clock.h"

enum { PERIODS = 3 };

typedef struct paced_device {
    kif_audio audio;
    int64_t written;    /* frames since the last reset */
    int64_t started_at; /* once a whole buffer is written */
} paced_device;

static bool is_playing(const paced_device *device) {
    return device->written >= device->audio.grant.buffer;
}

static int64_t time_of_frame(const paced_device *device, int64_t frame) {
    return device->started_at + kif_audio_duration(frame, device->audio.grant.rate);
}

static kif_audio_status wait_for_room(const paced_device *device, int frames) {
    if (!is_playing(device))
        return KIF_AUDIO_OK;
    int64_t deadline = time_of_frame(device, device->written + frames - device->audio.grant.buffer);
    if (kif_now() < deadline)
        kif_sleep_until(deadline);
    return kif_now() > time_of_frame(device, device->written) ? KIF_AUDIO_UNDERRUN : KIF_AUDIO_OK;
}

static kif_audio_status paced_wait(kif_audio *audio) {
    return wait_for_room((paced_device *)audio, audio->grant.period);
}

static kif_audio_status paced_write(kif_audio *audio, const kif_audio_frame *frames, int count) {
    (void)frames;
    paced_device *device = (paced_device *)audio;
    kif_audio_status status = wait_for_room(device, count);
    if (!is_playing(device))
        device->started_at = kif_now();
    device->written += count;
    return status;
}

static kif_audio_status paced_reset(kif_audio *audio) {
    ((paced_device *)audio)->written = 0;
    return KIF_AUDIO_OK;
}

static void paced_close(kif_audio *audio) {
    free(audio);
}

kif_audio *kif_audio_open_headless(const kif_audio_request *request, sc_error *error) {
    paced_device *device = calloc(1, sizeof *device);
    if (!device) {
        fail_no_memory(error);
        return NULL;
    }
    int period = (int)kif_audio_frames_in(request->latency, request->rate) / PERIODS;
    device->audio = (kif_audio){
        .grant = {"headless", "S16_LE", request->rate, 2, period, period * PERIODS, false},
        .wait = paced_wait,
        .write = paced_write,
        .reset = paced_reset,
        .close = paced_close,
    };
    return &device->audio;
}
