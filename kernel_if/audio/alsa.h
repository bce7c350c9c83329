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

/* ---- alsa_hdmi.c ---- */

/* A PCM device that leads to a display, with its place among those of its card. */
typedef struct kif_hdmi_pcm {
    int card, device, ordinal;
} kif_hdmi_pcm;

/* The one whose display has speakers, if the connector is HDMI or DisplayPort. Of several, the one
 * with the connector's own monitor. */
bool kif_alsa_find_hdmi(const char *connector, kif_hdmi_pcm *found);

/* Of a PCM that has no card, as a sound server's, this is guessed from the connector. */
bool kif_alsa_is_hdmi(snd_pcm_t *pcm, const char *connector);

/* ---- alsa_choice.c ---- */

/* Opens and sets up the PCM that the request means, or gives NULL. */
snd_pcm_t *kif_alsa_choose(const kif_audio_request *request, kif_alsa_layout *layout,
                           kif_audio_grant *grant, sc_error *error);

/* ---- alsa_format.c ---- */

/* Agrees on a layout, a rate and a buffer as near to the request as the PCM allows. */
bool kif_alsa_negotiate(snd_pcm_t *pcm, const kif_audio_request *request, kif_alsa_layout *layout,
                        kif_audio_grant *grant, sc_error *error);

/* One channel gets the mean of left and right; channels after the second get silence. */
void kif_alsa_convert(const kif_alsa_layout *layout, const kif_audio_frame *frames, int count,
                      uint8_t *bytes);

#endif
