/* Opens an ALSA PCM and writes to it. */
#include "kernel_if/audio/alsa.h"

#include "kernel_if/audio/alsa_holdings.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"

enum { CHUNK_FRAMES = 256, STUCK_MILLISECONDS = 2000 };

typedef struct alsa_device {
    kif_audio audio;
    snd_pcm_t *pcm;
    kif_alsa_layout layout;
    kif_alsa_holdings holdings;
    uint8_t chunk[CHUNK_FRAMES * KIF_ALSA_MAX_CHANNELS * KIF_ALSA_MAX_SAMPLE_BYTES];
} alsa_device;

static void say_nothing(const char *file, int line, const char *function, int cause,
                        const char *format, va_list arguments) {
    (void)file, (void)line, (void)function, (void)cause, (void)format, (void)arguments;
}

snd_local_error_handler_t kif_alsa_hush(void) {
    return snd_lib_error_set_local(say_nothing);
}

/* ---- Playing ---- */

static kif_audio_status status_of(long result) {
    if (result >= 0)
        return KIF_AUDIO_OK;
    if (result == -EPIPE)
        return KIF_AUDIO_UNDERRUN;
    return result == -ESTRPIPE ? KIF_AUDIO_SUSPENDED : KIF_AUDIO_GONE;
}

static int wait_for_period(snd_pcm_t *pcm) {
    int result = snd_pcm_wait(pcm, STUCK_MILLISECONDS);
    return result == 0 ? -ETIMEDOUT : result;
}

static long write_chunk(alsa_device *device, int count) {
    const uint8_t *bytes = device->chunk;
    int64_t deadline = kif_now() + STUCK_MILLISECONDS * KIF_MILLISECOND;
    while (count > 0) {
        long written = (device->layout.is_mapped ? snd_pcm_mmap_writei : snd_pcm_writei)(
            device->pcm, bytes, (snd_pcm_uframes_t)count);
        if (written > 0) {
            bytes += snd_pcm_frames_to_bytes(device->pcm, written);
            count -= (int)written;
            continue;
        }
        if (written < 0 && written != -EAGAIN && written != -EINTR)
            return written;
        /* A plug-in may say that it is ready and take nothing, and this thread must not spin. */
        kif_sleep_until(kif_now() + KIF_MILLISECOND / 4);
        int result = kif_now() < deadline ? wait_for_period(device->pcm) : -ETIMEDOUT;
        if (result < 0)
            return result;
    }
    return 0;
}

static kif_audio_status alsa_wait(kif_audio *audio) {
    snd_local_error_handler_t before = kif_alsa_hush();
    int result = wait_for_period(((alsa_device *)audio)->pcm);
    snd_lib_error_set_local(before);
    return status_of(result);
}

static kif_audio_status alsa_write(kif_audio *audio, const kif_audio_frame *frames, int count) {
    alsa_device *device = (alsa_device *)audio;
    snd_local_error_handler_t before = kif_alsa_hush();
    long result = 0;
    for (int done = 0; done < count && result >= 0; done += CHUNK_FRAMES) {
        int chunk_frames = count - done < CHUNK_FRAMES ? count - done : CHUNK_FRAMES;
        kif_alsa_convert(&device->layout, frames + done, chunk_frames, device->chunk);
        result = write_chunk(device, chunk_frames);
    }
    snd_lib_error_set_local(before);
    return status_of(result);
}

/* Not a pause, which dmix cannot do. */
static kif_audio_status alsa_reset(kif_audio *audio) {
    snd_pcm_t *pcm = ((alsa_device *)audio)->pcm;
    snd_local_error_handler_t before = kif_alsa_hush();
    snd_pcm_drop(pcm);
    int result = snd_pcm_prepare(pcm);
    snd_lib_error_set_local(before);
    return result == -EPIPE ? KIF_AUDIO_GONE : status_of(result);
}

/* It counts what lies beyond the buffer too, as in a USB queue or a sound server. */
static int alsa_delay(kif_audio *audio) {
    snd_pcm_sframes_t frames;
    snd_local_error_handler_t before = kif_alsa_hush();
    int result = snd_pcm_delay(((alsa_device *)audio)->pcm, &frames);
    snd_lib_error_set_local(before);
    return result == 0 && frames >= 0 ? (int)frames : audio->grant.buffer;
}

static void alsa_close(kif_audio *audio) {
    alsa_device *device = (alsa_device *)audio;
    snd_local_error_handler_t before = kif_alsa_hush();
    kif_forks_hold();
    kif_alsa_forget_holdings(&device->holdings);
    if (device->pcm)
        snd_pcm_close(device->pcm);
    kif_forks_allow();
    snd_lib_error_set_local(before);
    free(device);
}

/* ---- Opening ---- */

kif_audio *kif_audio_open_alsa(const kif_audio_request *request, sc_error *error) {
    alsa_device *device = calloc(1, sizeof *device);
    if (!device) {
        fail_no_memory(error);
        return NULL;
    }
    kif_audio *audio = &device->audio;
    *audio = (kif_audio){.wait = alsa_wait,
                         .write = alsa_write,
                         .reset = alsa_reset,
                         .close = alsa_close,
                         .delay = alsa_delay};

    snd_local_error_handler_t before = kif_alsa_hush();
    kif_forks_hold();
    kif_alsa_holdings others;
    kif_alsa_list_holdings(&others);
    device->pcm = kif_alsa_choose(request, &device->layout, &audio->grant, error);
    kif_alsa_withhold(&device->holdings, &others);
    kif_forks_allow();
    snd_lib_error_set_local(before);
    if (device->pcm)
        return audio;
    alsa_close(audio);
    return NULL;
}
