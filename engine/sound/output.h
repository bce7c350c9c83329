/* Plays the mix in real time, with two threads. sc-mixer mixes and writes to the device. sc-audio,
 * the I/O thread, does all that may block: it opens and closes the device, decodes music and writes
 * the WAV file. They talk through atomics and eventfds. */
#ifndef ENGINE_SOUND_OUTPUT_H
#define ENGINE_SOUND_OUTPUT_H

#include "engine/sound/converter.h"
#include "engine/sound/feeder.h"
#include "engine/sound/mixer.h"
#include "engine/sound/sound.h"
#include "engine/sound/wav_writer.h"
#include "kernel_if/base/thread.h"

typedef struct output_config {
    const kif_log *log;
    kif_audio_opener *open_device; /* NULL plays to nowhere */
    const char *device_name;
    int64_t latency; /* to begin with; 0 for the default */
    keep_alive keep_alive;
    mixer *mix;
    feeder *music;
    wav_writer *wav; /* or NULL */
} output_config;

/* Only the mixer leaves DEVICE_LENT, and only the I/O thread leaves the others. */
typedef enum device_state {
    DEVICE_CLOSED,  /* not tried yet, so the mixer waits */
    DEVICE_MISSING, /* the mixer keeps time by the stand-in */
    DEVICE_LENT,
    /* Given back, and why. */
    DEVICE_UNWANTED,
    DEVICE_SUSPENDED,
    DEVICE_TOO_SMALL,
    DEVICE_GONE
} device_state;

typedef struct sound_output {
    output_config config;
    pthread_t mixer_thread, io_thread;
    bool has_mixer, has_io_thread;
    int mixer_wake_fd, io_wake_fd;
    bool is_realtime;
    sc_error realtime_refusal;

    /* From the rest of the engine. */
    atomic_bool is_away;
    atomic_bool is_wanted; /* a game that makes no sound never opens the card */
    atomic_bool mixer_must_end, io_must_end;
    atomic_uint modesets; /* of those that may matter to the device */

    /* Between the two threads. */
    _Atomic device_state state;
    kif_audio *device;
    rate_converter *converter; /* NULL if the device takes SC_MIX_RATE */
    bool can_grow, keeps_alive;
    unsigned modesets_at_open;
    kif_audio *stand_in;
    ring recording;
    atomic_bool is_asleep; /* the mixer */
    atomic_uint underruns, frames_unrecorded;

    /* Between the I/O thread and the console thread. */
    pthread_mutex_t lock;
    pthread_cond_t device_freed;
    bool holds_device;
    atomic_bool is_on_hdmi;
    char connector[KIF_AUDIO_NAME_BYTES]; /* empty while no display is lit */

    kif_audio_grant grant; /* the latest; the I/O thread's until it ends */
} sound_output;

/* Starts away. */
sound_output *output_create(const output_config *config, sc_error *error);
/* Fades out and ends both threads. */
void output_stop(sound_output *output);
void output_destroy(sound_output *output);

/* The controller: the game has sounds, so the device is worth opening. */
void output_want_device(sound_output *output);

/* Any thread. Only output_wait_until_free blocks. */
void output_set_away(sound_output *output, bool away);
void output_follow_display(sound_output *output, const char *connector);
void output_wait_until_free(sound_output *output);
void output_wake_mixer(sound_output *output);
void output_wake_io(sound_output *output);

/* The two threads. Each takes the sound_output. */
void *output_run_mixer(void *argument);
void *output_run_io(void *argument);

#endif
