/* Sound, as the rest of the engine sees it. The controller makes these calls, unless noted. */
#ifndef ENGINE_SOUND_SOUND_H
#define ENGINE_SOUND_SOUND_H

#include <scanout/base.h>

#include "engine/base/json.h"
#include "kernel_if/audio/audio.h"
#include "kernel_if/base/cpu.h"
#include "kernel_if/base/report.h"

typedef struct sound_system sound_system;

/* Whether the device is fed silence between sounds. In the order of --audio-keep-alive's words. */
typedef enum keep_alive { KEEP_ALIVE_ON_HDMI, KEEP_ALIVE_ALWAYS, KEEP_ALIVE_NEVER } keep_alive;

typedef struct sound_config {
    const kif_log *log;
    kif_simd simd;
    const char *device; /* --audio: an ALSA PCM, "none", or NULL for the default */
    int64_t latency;    /* --audio-latency; 0 for the default */
    keep_alive keep_alive;
    const char *wav_path;          /* --wav */
    kif_audio_opener *open_device; /* NULL: mix only as sound_advance says, and repeatably */
} sound_config;

/* Starts away. A missing or busy card is a warning, not a failure. */
sound_system *sound_create(const sound_config *config, sc_error *error);

/* The console thread; never blocks. Away, sound fades out, pauses and frees its device. */
void sound_set_away(sound_system *sound, bool away);
/* The console thread, after each modeset, with NULL if that has switched the display off. HDMI
 * derives its audio clock from the mode when a PCM is prepared, so the device is opened again. */
void sound_follow_display(sound_system *sound, const char *connector);
/* After going away: waits, for a bounded time, until the device is free. */
void sound_wait_until_away(sound_system *sound);

/* Once a frame and after each sleep. Frees what the mixer has let go of, and when headless mixes
 * up to `time`, the game's clock in nanoseconds. */
void sound_advance(sound_system *sound, int64_t time);

/* Stops the threads and completes the WAV file. */
bool sound_finish(sound_system *sound, sc_error *error);
/* After sound_finish: `underruns`, `mixer_realtime` and what the device granted. */
void sound_write_stats(const sound_system *sound, json_writer *json);
void sound_destroy(sound_system *sound);

/* Nanoseconds that the mixer has spent mixing, for the overlay. */
int64_t sound_busy_time(const sound_system *sound);

#endif
