/* What the files of the ALSA back end share. */
#ifndef KIF_AUDIO_ALSA_H
#define KIF_AUDIO_ALSA_H

#include <alsa/asoundlib.h>

#include "kernel_if/audio/audio.h"

enum { KIF_ALSA_MAX_CHANNELS = 32, KIF_ALSA_MAX_SAMPLE_BYTES = 4 };

/* How the device wants its samples. */
typedef struct kif_alsa_layout {
    snd_pcm_format_t format;
    int channels;
    bool is_mapped; /* it takes only memory-mapped writes */
} kif_alsa_layout;

/* libasound prints its complaints. This stops that on the calling thread, and returns what to
 * give snd_lib_error_set_local afterwards. */
snd_local_error_handler_t kif_alsa_hush(void);

/* Agrees on a layout, a rate and a buffer as near to the request as the PCM allows. */
bool kif_alsa_negotiate(snd_pcm_t *pcm, const kif_audio_request *request, kif_alsa_layout *layout,
                        kif_audio_grant *grant, sc_error *error);

/* One channel gets the mean of left and right; channels after the second get silence. */
void kif_alsa_convert(const kif_alsa_layout *layout, const kif_audio_frame *frames, int count,
                      uint8_t *bytes);

#endif
