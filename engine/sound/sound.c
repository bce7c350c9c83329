/* The life of the sound system, and mixing on virtual time. */
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/sound/sound_system.h"
#include "kernel_if/base/clock.h"

static bool start_sound(sound_system *sound, const sound_config *config, sc_error *error) {
    sound->mix = mixer_create(config->simd);
    if (!sound->mix)
        return fail_no_memory(error);
    if (config->wav_path && !wav_create(&sound->wav, config->wav_path, SC_MIX_RATE, 2, error))
        return false;
    sound->is_recording = config->wav_path != NULL;
    if (!config->open_device)
        return true;

    output_config output = {.log = config->log,
                            .open_device = config->open_device,
                            .device_name = config->device,
                            .latency = config->latency,
                            .keep_alive = config->keep_alive,
                            .mix = sound->mix,
                            .music = &sound->music,
                            .wav = sound->is_recording ? &sound->wav : NULL};
    if (config->device && strcmp(config->device, "none") == 0)
        output.open_device = NULL;
    sound->output = output_create(&output, error);
    return sound->output != NULL;
}

sound_system *sound_create(const sound_config *config, sc_error *error) {
    sound_system *sound = calloc(1, sizeof *sound);
    if (!sound) {
        fail_no_memory(error);
        return NULL;
    }
    sound->log = config->log;
    sound->music_volume = sound->effect_volume = 1;
    sound->listener_right = sc_v3(1, 0, 0);
    if (start_sound(sound, config, error))
        return sound;
    sound_destroy(sound);
    return NULL;
}

bool sound_finish(sound_system *sound, sc_error *error) {
    streams_stop_pulling(sound);
    if (sound->output)
        output_stop(sound->output);
    bool was_recording = sound->is_recording;
    sound->is_recording = false;
    return !was_recording || wav_close(&sound->wav, error);
}

static void free_retired(sound_system *sound, bool is_the_end) {
    for (sound_source **link = &sound->retired; *link;) {
        sound_source *source = *link;
        if (is_the_end || atomic_load(&source->users) == 0) {
            *link = source->next_retired;
            source->destroy(source);
        } else {
            link = &source->next_retired;
        }
    }
}

void sound_retire(sound_system *sound, sound_source *source, void (*destroy)(void *owner)) {
    source->destroy = destroy;
    source->next_retired = sound->retired;
    sound->retired = source;
    free_retired(sound, false);
}

void sound_destroy(sound_system *sound) {
    if (!sound)
        return;
    sound_finish(sound, NULL);
    for (int i = 0; i < MAX_STREAMS; i++) /* before the output, which their pushers wake */
        if (sound->streams[i])
            object_destroy(sound->streams[i]);
    output_destroy(sound->output);
    feeder_free(&sound->music);
    free_retired(sound, true);
    mixer_destroy(sound->mix);
    free(sound);
}

void sound_prepare(sound_system *sound) {
    if (sound->output)
        output_want_device(sound->output);
}

/* Headless there is nothing to do: the game's clock stands still while it is away. */
void sound_set_away(sound_system *sound, bool away) {
    if (!sound->output || away == atomic_load(&sound->output->is_away))
        return;
    atomic_store(&sound->has_left, away);
    output_set_away(sound->output, away);
}

void sound_follow_display(sound_system *sound, const char *connector) {
    if (sound->output)
        output_follow_display(sound->output, connector);
}

void sound_wait_until_away(sound_system *sound) {
    if (sound->output)
        output_wait_until_free(sound->output);
}

/* A full queue is waited for, never dropped. The mixer empties it every period, even while away. */
void sound_send(sound_system *sound, const mixer_command *commands, int count) {
    bool has_mixer_thread = sound->output && sound->output->has_mixer;
    while (ring_room(&sound->mix->commands) < (uint32_t)count) {
        if (has_mixer_thread)
            kif_sleep_until(kif_now() + KIF_MILLISECOND);
        else
            mixer_obey(sound->mix);
    }
    ring_write(&sound->mix->commands, commands, (uint32_t)count);
    if (has_mixer_thread)
        output_wake_mixer(sound->output);
}

static void mix_until(sound_system *sound, int64_t time) {
    /* To the nearest frame, so that a tick of 1/60 s, less a nanosecond, is still 800 of them. */
    int64_t end = (kif_audio_frames_in(time, 2 * SC_MIX_RATE) + 1) / 2;
    mixer_obey(sound->mix);
    feeder_run(&sound->music, sound->log);
    while (sound->frames_mixed < end) {
        /* A virtual sleep may last for days. */
        if (!sound->is_recording && !mixer_has_work(sound->mix)) {
            sound->frames_mixed = end;
            break;
        }
        streams_pull(sound);
        if (sound->frames_mixed >= end) /* a callback has slept */
            break;
        int64_t left = end - sound->frames_mixed;
        int count = left < BLOCK_FRAMES ? (int)left : BLOCK_FRAMES;
        kif_audio_frame frames[PADDED_BLOCK_FRAMES];
        mixer_mix(sound->mix, count, frames);
        feeder_run(&sound->music, sound->log);
        if (sound->is_recording)
            wav_append(&sound->wav, frames, (size_t)count);
        sound->frames_mixed += count;
    }
}

void sound_advance(sound_system *sound, int64_t time) {
    if (!sound->output)
        mix_until(sound, time);
    free_retired(sound, false);
}

static void write_grant(const kif_audio_grant *grant, json_writer *json) {
    json_begin_object(json, "audio");
    json_text(json, "device", grant->name);
    json_text(json, "format", grant->format);
    json_integer(json, "rate", grant->rate);
    json_integer(json, "channels", grant->channels);
    json_integer(json, "period_frames", grant->period);
    json_integer(json, "buffer_frames", grant->buffer);
    json_number(json, "latency_ms", 1000.0 * grant->buffer / grant->rate);
    json_bool(json, "hdmi", grant->is_hdmi);
    json_end_object(json);
}

void sound_write_stats(const sound_system *sound, json_writer *json) {
    const sound_output *output = sound->output;
    json_integer(json, "underruns", output ? atomic_load(&output->underruns) : 0);
    json_bool(json, "mixer_realtime", output && output->is_realtime);
    if (output && output->grant.rate > 0)
        write_grant(&output->grant, json);
    else
        json_text(json, "audio", NULL);
}

int64_t sound_busy_time(const sound_system *sound) {
    return atomic_load(&sound->mix->busy_time);
}
