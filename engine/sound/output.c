/* Starts, steers and stops the two sound threads. */
#include "engine/sound/output.h"

#include <stdlib.h>

#include "engine/base/util.h"
#include "kernel_if/audio/realtime.h"
#include "kernel_if/base/clock.h"

enum { RECORDING_FRAMES = 5 * SC_MIX_RATE }; /* how far a slow disk may fall behind */
static const int64_t STAND_IN_LATENCY = 30 * KIF_MILLISECOND;
static const int64_t LONGEST_RELEASE = 500 * KIF_MILLISECOND;

static bool start_output(sound_output *output, sc_error *error) {
    output->mixer_wake_fd = kif_eventfd_open(error);
    output->io_wake_fd = kif_eventfd_open(error);
    kif_audio_request request = {.rate = SC_MIX_RATE, .latency = STAND_IN_LATENCY};
    output->stand_in = kif_audio_open_headless(&request, error);
    if (output->mixer_wake_fd < 0 || output->io_wake_fd < 0 || !output->stand_in)
        return false;
    if (output->config.wav &&
        !ring_init(&output->recording, RECORDING_FRAMES, sizeof(kif_audio_frame)))
        return fail_no_memory(error);

    output->has_mixer =
        kif_thread_start(&output->mixer_thread, "sc-mixer", output_run_mixer, output, error);
    if (!output->has_mixer)
        return false;
    output->is_realtime = kif_make_realtime(output->mixer_thread, &output->realtime_refusal);
    output->has_io_thread =
        kif_thread_start(&output->io_thread, "sc-audio", output_run_io, output, error);
    return output->has_io_thread;
}

sound_output *output_create(const output_config *config, sc_error *error) {
    sound_output *output = malloc(sizeof *output);
    if (!output) {
        fail_no_memory(error);
        return NULL;
    }
    *output = (sound_output){.config = *config, .is_away = true};
    pthread_mutex_init(&output->lock, NULL);
    kif_cond_init(&output->device_freed);
    if (start_output(output, error))
        return output;
    output_destroy(output);
    return NULL;
}

static void end_thread(pthread_t thread, bool *is_running, atomic_bool *must_end, int wake_fd) {
    if (!*is_running)
        return;
    atomic_store(must_end, true);
    kif_eventfd_signal(wake_fd);
    pthread_join(thread, NULL);
    *is_running = false;
}

void output_stop(sound_output *output) {
    atomic_store(&output->is_away, true);
    end_thread(output->mixer_thread, &output->has_mixer, &output->mixer_must_end,
               output->mixer_wake_fd);
    end_thread(output->io_thread, &output->has_io_thread, &output->io_must_end, output->io_wake_fd);
}

static void pin_mixer(const mixer *mix, bool pinned) {
    kif_pin_memory(mix, sizeof *mix, pinned);
    kif_pin_memory(mix->commands.items, mix->commands.capacity * mix->commands.item_size, pinned);
}

void output_destroy(sound_output *output) {
    if (!output)
        return;
    output_stop(output);
    if (atomic_load(&output->is_wanted))
        pin_mixer(output->config.mix, false);
    if (output->stand_in)
        output->stand_in->close(output->stand_in);
    kif_close(output->mixer_wake_fd);
    kif_close(output->io_wake_fd);
    ring_free(&output->recording);
    pthread_cond_destroy(&output->device_freed);
    pthread_mutex_destroy(&output->lock);
    free(output);
}

void output_want_device(sound_output *output) {
    if (atomic_exchange(&output->is_wanted, true))
        return;
    if (!output->is_realtime && output->config.open_device)
        kif_say(output->config.log, "%s", output->realtime_refusal.message);
    pin_mixer(output->config.mix, true);
    output_wake_io(output);
}

void output_set_away(sound_output *output, bool away) {
    atomic_store(&output->is_away, away);
    output_wake_mixer(output);
    output_wake_io(output);
}

void output_follow_display(sound_output *output, const char *connector) {
    pthread_mutex_lock(&output->lock);
    snprintf(output->connector, sizeof output->connector, "%s", connector ? connector : "");
    pthread_mutex_unlock(&output->lock);
    if (!output->is_on_hdmi && !kif_connector_may_carry_sound(connector))
        return;
    output->modesets++;
    output_wake_mixer(output);
    output_wake_io(output);
}

void output_wait_until_free(sound_output *output) {
    int64_t deadline = kif_now() + LONGEST_RELEASE;
    pthread_mutex_lock(&output->lock);
    while (output->holds_device &&
           kif_cond_wait_until(&output->device_freed, &output->lock, deadline)) {
    }
    pthread_mutex_unlock(&output->lock);
}

/* The mixer says that it is asleep and then looks once more, so no change is missed. */
void output_wake_mixer(sound_output *output) {
    if (atomic_load(&output->is_asleep))
        kif_eventfd_signal(output->mixer_wake_fd);
}

void output_wake_io(sound_output *output) {
    kif_eventfd_signal(output->io_wake_fd);
}
