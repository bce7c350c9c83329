/* The desktop's sound, through SDL's queue. */
#include <stdlib.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/window/module.h"

/* A sound server takes sound in larger gulps than a card does. */
enum { PERIOD_FRAMES = 512, PERIODS = 4 };
#define STUCK_AFTER (2 * KIF_SECOND)

typedef struct window_audio {
    kif_audio base;
    SDL_AudioDeviceID device;
} window_audio;

static int frames_queued(const window_audio *self) {
    return (int)(SDL_GetQueuedAudioSize(self->device) / sizeof(kif_audio_frame));
}

static kif_audio_status wait_for_room(kif_audio *audio) {
    window_audio *self = (window_audio *)audio;
    int64_t deadline = kif_now() + STUCK_AFTER;
    while (frames_queued(self) > audio->grant.buffer - PERIOD_FRAMES) {
        if (kif_now() > deadline)
            return KIF_AUDIO_GONE;
        kif_sleep_until(kif_now() + KIF_SECOND * PERIOD_FRAMES / audio->grant.rate / 2);
    }
    return KIF_AUDIO_OK;
}

static kif_audio_status write_frames(kif_audio *audio, const kif_audio_frame *frames, int count) {
    window_audio *self = (window_audio *)audio;
    if (SDL_QueueAudio(self->device, frames, (Uint32)count * sizeof *frames) != 0)
        return KIF_AUDIO_GONE;
    if (frames_queued(self) > audio->grant.buffer - PERIOD_FRAMES)
        SDL_PauseAudioDevice(self->device, 0);
    return wait_for_room(audio);
}

static kif_audio_status reset(kif_audio *audio) {
    window_audio *self = (window_audio *)audio;
    SDL_PauseAudioDevice(self->device, 1);
    SDL_ClearQueuedAudio(self->device);
    return KIF_AUDIO_OK;
}

static void close_audio(kif_audio *audio) {
    SDL_CloseAudioDevice(((window_audio *)audio)->device);
    free(audio);
}

kif_audio *window_open_audio(const kif_audio_request *request, sc_error *error) {
    SDL_AudioSpec wanted = {
        .freq = request->rate, .format = AUDIO_S16LSB, .channels = 2, .samples = PERIOD_FRAMES};
    window_audio *self = calloc(1, sizeof *self);
    if (!self) {
        fail_no_memory(error);
        return NULL;
    }
    self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!self->device) {
        sc_fail(error, "cannot open the desktop's sound: %s; --audio none asks for silence",
                SDL_GetError());
        free(self);
        return NULL;
    }
    self->base = (kif_audio){.grant = {.name = "desktop",
                                       .format = "S16_LE",
                                       .rate = request->rate,
                                       .channels = 2,
                                       .period = PERIOD_FRAMES,
                                       .buffer = PERIODS * PERIOD_FRAMES},
                             .wait = wait_for_room,
                             .write = write_frames,
                             .reset = reset,
                             .close = close_audio};
    return &self->base;
}
