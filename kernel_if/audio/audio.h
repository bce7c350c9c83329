/* Sound output. A device takes stereo frames of 16 bits, and converts them if it must.
 * An ordinary thread opens and closes it; one thread at a time makes the other calls, which
 * neither allocate nor log. */
#ifndef KIF_AUDIO_AUDIO_H
#define KIF_AUDIO_AUDIO_H

#include <stddef.h>
#include <stdint.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/report.h"

enum { KIF_AUDIO_NAME_BYTES = 128 };

/* Two signed samples, with the left in the low half. */
typedef uint32_t kif_audio_frame;

typedef struct kif_audio_request {
    const char *name; /* NULL for the default */
    int rate;
    int64_t latency;       /* the whole buffer, in nanoseconds */
    const char *connector; /* that shows the picture, such as "HDMI-A-1"; or NULL */
} kif_audio_request;

typedef struct kif_audio_grant {
    char name[KIF_AUDIO_NAME_BYTES];
    const char *format; /* such as "S16_LE" */
    int rate, channels;
    int period, buffer; /* in frames */
    bool is_hdmi;       /* or DisplayPort: the sound travels with the picture */
} kif_audio_grant;

typedef enum kif_audio_status {
    KIF_AUDIO_OK,
    KIF_AUDIO_UNDERRUN,  /* reset it and go on */
    KIF_AUDIO_SUSPENDED, /* the machine slept: close it and open it again */
    KIF_AUDIO_GONE       /* unplugged or stuck: close it */
} kif_audio_status;

typedef struct kif_audio kif_audio;
struct kif_audio {
    kif_audio_grant grant;

    /* Sleeps until there is room for a period. */
    kif_audio_status (*wait)(kif_audio *audio);
    /* Writes all the frames, waiting for room if it must. Playing starts with a full buffer. */
    kif_audio_status (*write)(kif_audio *audio, const kif_audio_frame *frames, int count);
    /* Stops playing and empties the buffer. */
    kif_audio_status (*reset)(kif_audio *audio);
    void (*close)(kif_audio *audio);

    /* The frames that will be heard before the next one written. NULL means a whole buffer. */
    int (*delay)(kif_audio *audio);
};

/* A back end. It never waits for a busy device. */
typedef kif_audio *kif_audio_opener(const kif_audio_request *request, sc_error *error);

/* With no name it takes the connector's own PCM unless ALSA is configured, or else the default, or
 * else the first card that opens. */
kif_audio_opener kif_audio_open_alsa;

/* Plays to nowhere at the pace of the clock, and underruns as a card would. */
kif_audio_opener kif_audio_open_headless;

/* False for panels and analogue outputs. */
bool kif_connector_may_carry_sound(const char *connector);

/* How long frames last, in nanoseconds, and how many whole ones fit in a time. Neither overflows,
 * however long a game runs. */
static inline int64_t kif_audio_duration(int64_t frames, int rate) {
    return frames / rate * KIF_SECOND + frames % rate * KIF_SECOND / rate;
}

static inline int64_t kif_audio_frames_in(int64_t duration, int rate) {
    return duration / KIF_SECOND * rate + duration % KIF_SECOND * rate / KIF_SECOND;
}

/* ---- Listing, which opens no PCM ---- */

typedef struct kif_audio_listing {
    bool is_card;     /* or a PCM of ALSA's configuration */
    const char *name; /* for --audio; it lasts for the call, as does the description */
    const char *description;
} kif_audio_listing;

/* False, with the fix, if there are sound devices that this user may not open. */
bool kif_audio_check_access(sc_error *error);

/* Calls `visit` for each card, and then for each PCM that can play. */
void kif_audio_list(void (*visit)(const kif_audio_listing *listing, void *user), void *user);

#endif
