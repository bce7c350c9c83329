/* sc-audio: keeps the mixer supplied with a device and with decoded music, and writes the WAV file.
 * It has no timer. It runs when it is called, which the mixer does only while it plays. */

#include <string.h>

#include "engine/base/util.h"
#include "engine/sound/output.h"
#include "kernel_if/base/clock.h"

/* The first buffer. A card with no dmix grants it as it is, and an ordinary thread needs more. */
static const int64_t REALTIME_LATENCY = 10 * KIF_MILLISECOND;
static const int64_t ORDINARY_LATENCY = 32 * KIF_MILLISECOND;
static const int64_t LONGEST_LATENCY = 160 * KIF_MILLISECOND;
static const int64_t RETRY_INTERVAL = 500 * KIF_MILLISECOND;

typedef struct io_state {
    sound_output *output;
    const kif_log *log;
    int64_t latency; /* to ask for */
    int64_t next_try;
    bool has_warned; /* since a device last opened */
} io_state;

static int64_t latency_of(const kif_audio_grant *grant) {
    return kif_audio_duration(grant->buffer, grant->rate);
}

static void set_state(sound_output *output, device_state state) {
    atomic_store(&output->state, state);
    output_wake_mixer(output);
}

/* Returns whether it is held now. One cannot begin to hold it while away. */
static bool hold_device(sound_output *output, bool wanted) {
    pthread_mutex_lock(&output->lock);
    bool holds = output->holds_device = wanted && !atomic_load(&output->is_away);
    pthread_cond_broadcast(&output->device_freed);
    pthread_mutex_unlock(&output->lock);
    return holds;
}

static void close_device(sound_output *output) {
    if (output->device)
        output->device->close(output->device);
    converter_destroy(output->converter);
    output->device = NULL;
    output->converter = NULL;
    hold_device(output, false);
}

static bool open_device(io_state *io, sc_error *error) {
    sound_output *output = io->output;
    char connector[sizeof output->connector];
    output->modesets_at_open = output->modesets;
    pthread_mutex_lock(&output->lock);
    memcpy(connector, output->connector, sizeof connector);
    pthread_mutex_unlock(&output->lock);

    kif_audio_request request = {output->config.device_name, SC_MIX_RATE, io->latency,
                                 connector[0] ? connector : NULL};
    output->device = output->config.open_device(&request, error);
    if (!output->device)
        return false;
    output->grant = output->device->grant;
    output->is_on_hdmi = output->grant.is_hdmi;
    /* A TV stays mute for a second or two after its sound starts, and short effects are lost. */
    output->keeps_alive = output->config.keep_alive == KEEP_ALIVE_ON_HDMI
                              ? output->grant.is_hdmi && request.connector
                              : output->config.keep_alive == KEEP_ALIVE_ALWAYS;
    output->can_grow = io->latency < LONGEST_LATENCY;
    if (output->grant.rate == SC_MIX_RATE)
        return true;
    output->converter = converter_create(output->config.mix->bus.kernels, output->grant.rate);
    return output->converter || fail_no_memory(error);
}

static void try_device(io_state *io) {
    sound_output *output = io->output;
    if (!hold_device(output, true))
        return;
    sc_error error;
    bool is_open = open_device(io, &error);
    const kif_audio_grant *grant = &output->grant;
    if (is_open) {
        if (io->has_warned)
            kif_say(io->log, "sound plays on %s", grant->name);
        kif_trace(io->log,
                  "sound plays on %s: %s, %d Hz, %d channels, period %d, buffer %d (%.1f ms)",
                  grant->name, grant->format, grant->rate, grant->channels, grant->period,
                  grant->buffer, (double)latency_of(grant) / KIF_MILLISECOND);
    } else {
        close_device(output);
        if (!io->has_warned)
            kif_say(io->log, "silent for now: %s", error.message);
    }
    io->has_warned = !is_open;
    io->next_try = kif_now() + RETRY_INTERVAL;
    set_state(output, is_open ? DEVICE_LENT : DEVICE_MISSING);
}

static void grow_buffer(io_state *io) {
    int64_t granted = latency_of(&io->output->grant);
    int64_t doubled = 2 * (granted > io->latency ? granted : io->latency);
    io->latency = doubled < LONGEST_LATENCY ? doubled : LONGEST_LATENCY;
    kif_trace(io->log, "sound keeps running dry, so its buffer grows to %d ms",
              (int)(io->latency / KIF_MILLISECOND));
}

/* After a suspend the device is opened afresh, which works with every driver; resuming does not. */
static void take_back_device(io_state *io, device_state reason) {
    close_device(io->output);
    if (reason == DEVICE_TOO_SMALL)
        grow_buffer(io);
    if (reason == DEVICE_GONE) {
        kif_say(io->log, "silent for now: the sound device %s is gone; plug it in again",
                io->output->grant.name);
        io->has_warned = true;
    }
    set_state(io->output, reason == DEVICE_GONE ? DEVICE_MISSING : DEVICE_CLOSED);
}

static void manage_device(io_state *io) {
    sound_output *output = io->output;
    device_state state = atomic_load(&output->state);
    if (state > DEVICE_LENT) {
        take_back_device(io, state);
        state = atomic_load(&output->state);
    }
    if (!output->config.open_device || !atomic_load(&output->is_wanted)) {
        /* A recording runs even so. */
        if (state == DEVICE_CLOSED && (output->config.wav || !output->config.open_device))
            set_state(output, DEVICE_MISSING);
        return;
    }
    bool is_due = (!atomic_load(&output->is_asleep) && kif_now() >= io->next_try) ||
                  output->modesets != output->modesets_at_open;
    if (state == DEVICE_CLOSED || (state == DEVICE_MISSING && is_due))
        try_device(io);
}

static void write_recording(sound_output *output) {
    kif_audio_frame frames[4096];
    uint32_t count;
    while (output->config.wav && (count = ring_read(&output->recording, frames, COUNT_OF(frames))))
        wav_append(output->config.wav, frames, count);
}

void *output_run_io(void *argument) {
    sound_output *output = argument;
    io_state io = {.output = output, .log = output->config.log, .latency = output->config.latency};
    if (!io.latency)
        io.latency = output->is_realtime ? REALTIME_LATENCY : ORDINARY_LATENCY;
    while (!atomic_load(&output->io_must_end)) {
        manage_device(&io);
        feeder_run(output->config.music, io.log);
        write_recording(output);
        kif_wait_readable(&output->io_wake_fd, 1, KIF_NEVER);
        kif_eventfd_clear(output->io_wake_fd);
    }
    close_device(output);
    write_recording(output);
    unsigned lost = atomic_load(&output->frames_unrecorded);
    if (lost > 0)
        kif_say(io.log, "%s lacks %u frames, because the disk fell behind; use a faster one",
                output->config.wav->path, lost);
    return NULL;
}
