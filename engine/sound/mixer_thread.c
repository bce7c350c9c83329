/* sc-mixer: mixes a period whenever the device has room, and sleeps when there is nothing to play.
 * Nothing here locks, allocates, logs or touches a file. */
#include <string.h>

#include "engine/base/util.h"
#include "engine/sound/output.h"
#include "kernel_if/base/clock.h"

enum {
    FADE_FRAMES = SC_MIX_RATE / 50,   /* on leaving and on coming back */
    LINGER_FRAMES = SC_MIX_RATE / 2,  /* of silence, before the device is stopped */
    KEEPER_FRAMES = SC_MIX_RATE / 10, /* between calls for more music */
    UNDERRUN_SECONDS = 10,            /* two underruns this close make the buffer grow */
    FASTEST_RATE = SC_MIX_RATE + SC_MIX_RATE / 50
};

typedef struct player {
    sound_output *output;
    mixer *mix;
    kif_audio *device; /* the card, the stand-in, or NULL */
    bool is_card;
    bool is_started;      /* the device has been written to since it was reset */
    bool has_played;      /* ever */
    int frames_to_finish; /* before the device may be stopped or given back */
    int frames_since_keeper;
    int64_t last_underrun;
    int64_t paced_until;
} player;

/* ---- The device ---- */

static void give_back(player *play, device_state reason) {
    if (play->is_card) {
        atomic_store(&play->output->state, reason);
        output_wake_io(play->output);
    }
    play->device = NULL;
    play->is_card = play->is_started = false;
}

static void recover(player *play, kif_audio_status status) {
    if (status == KIF_AUDIO_UNDERRUN && play->is_card) {
        atomic_fetch_add(&play->output->underruns, 1);
        int64_t before = play->last_underrun;
        play->last_underrun = kif_now();
        if (play->output->can_grow && before != 0 &&
            play->last_underrun - before < UNDERRUN_SECONDS * KIF_SECOND) {
            give_back(play, DEVICE_TOO_SMALL);
            return;
        }
    }
    if (status == KIF_AUDIO_UNDERRUN)
        status = play->device->reset(play->device);
    if (status != KIF_AUDIO_OK)
        give_back(play, status == KIF_AUDIO_SUSPENDED ? DEVICE_SUSPENDED : DEVICE_GONE);
}

static void follow_keeper(player *play) {
    sound_output *output = play->output;
    device_state state = atomic_load(&output->state);
    kif_audio *device = state == DEVICE_LENT      ? output->device
                        : state == DEVICE_MISSING ? output->stand_in
                                                  : NULL;
    if (device == play->device)
        return;
    /* A card that joins in the middle of a sound must not start with a step. */
    if (state == DEVICE_LENT && play->frames_to_finish > 0)
        play->mix->master = (ramp){0};
    if (state == DEVICE_MISSING)
        device->reset(device);
    play->device = device;
    play->is_card = state == DEVICE_LENT;
    play->is_started = false;
    play->last_underrun = 0;
}

static int at_mix_rate(const player *play, int device_frames) {
    return max_int((int)((int64_t)device_frames * SC_MIX_RATE / play->device->grant.rate), 1);
}

static kif_audio_status write_block(player *play, kif_audio_frame *frames, int count) {
    rate_converter *converter = play->is_card ? play->output->converter : NULL;
    if (!converter)
        return play->device->write(play->device, frames, count);
    converter_put(converter, frames, count);
    kif_audio_status status = KIF_AUDIO_OK;
    while ((count = converter_take(converter, frames)) > 0)
        if (status == KIF_AUDIO_OK)
            status = play->device->write(play->device, frames, count);
    return status;
}

/* ALSA's null device, for one, is always ready, and a real-time thread must not spin on it. */
static void keep_pace(player *play, int count) {
    const kif_audio_grant *grant = &play->device->grant;
    int64_t now = kif_now();
    int64_t burst = 2 * kif_audio_duration(grant->buffer, grant->rate) + KIF_SECOND / 4;
    if (!play->is_started || play->paced_until < now - burst)
        play->paced_until = now - burst;
    play->paced_until += kif_audio_duration(count, FASTEST_RATE);
    if (play->paced_until > now)
        kif_sleep_until(play->paced_until);
}

/* ---- Playing ---- */

static void record(sound_output *output, const kif_audio_frame *frames, int count) {
    if (ring_room(&output->recording) >= (uint32_t)count)
        ring_write(&output->recording, frames, (uint32_t)count);
    else
        atomic_fetch_add(&output->frames_unrecorded, (unsigned)count);
}

/* Once faded out, the voices stand still while silence pushes the fade through the buffer. */
static void make_block(player *play, kif_audio_frame *frames, int count) {
    if (play->mix->master.target == 0 && play->mix->master.frames == 0) {
        memset(frames, 0, (size_t)count * sizeof *frames);
        return;
    }
    mixer_mix(play->mix, count, frames);
    if (play->output->config.wav)
        record(play->output, frames, count);
}

static void tell_streams(player *play, int period) {
    mixer *mix = play->mix;
    kif_audio *device = play->device;
    int delay = device->delay ? device->delay(device) : device->grant.buffer;
    atomic_store(&mix->heard_at, kif_now() + kif_audio_duration(delay, device->grant.rate));
    atomic_store(&mix->period, period);
    for (int slot = FIRST_STREAM_SLOT; slot < FIRST_MUSIC_SLOT; slot++) {
        const sound_source *source = mix->voices[slot].source;
        if (source && source->flow.is_pulled)
            kif_eventfd_signal(source->flow.hunger_fd);
    }
}

static void play_period(player *play) {
    int period = at_mix_rate(play, play->device->grant.period);
    keep_pace(play, period);
    play->is_started = play->has_played = true;
    kif_audio_status status = play->device->wait(play->device);
    mixer_obey(play->mix);
    for (int done = 0; done < period && status == KIF_AUDIO_OK; done += BLOCK_FRAMES) {
        kif_audio_frame frames[PADDED_BLOCK_FRAMES];
        int count = min_int(period - done, BLOCK_FRAMES);
        make_block(play, frames, count);
        status = write_block(play, frames, count);
    }
    play->frames_to_finish = max_int(play->frames_to_finish - period, 0);
    play->frames_since_keeper += period;
    if (play->frames_since_keeper >= KEEPER_FRAMES) {
        play->frames_since_keeper = 0;
        output_wake_io(play->output);
    }
    if (status == KIF_AUDIO_OK)
        tell_streams(play, period);
    else
        recover(play, status);
}

/* Takes in all that has changed, and says whether there is a period to play. */
static bool plan(player *play) {
    mixer *mix = play->mix;
    mixer_obey(mix);
    follow_keeper(play);
    const sound_output *output = play->output;
    bool must_let_go =
        output->is_away || (play->is_card && output->modesets != output->modesets_at_open);
    if (!play->device)
        return false;

    int buffer = at_mix_rate(play, play->device->grant.buffer);
    /* Before the first screen there is nothing to fade out, and so nothing to fade in later. */
    if (must_let_go && !play->is_card && !play->has_played)
        return false;
    if (must_let_go) {
        if (mix->master.target != 0) {
            ramp_to(&mix->master, 0, FADE_FRAMES);
            play->frames_to_finish = FADE_FRAMES + buffer;
        }
        return play->is_started && play->frames_to_finish > 0;
    }
    if (mix->master.target != 1) {
        /* Even in silence, or the fade would be left to blunt the next sound. */
        ramp_to(&mix->master, 1, FADE_FRAMES);
        play->frames_to_finish = FADE_FRAMES;
    }
    if (output->config.wav || mixer_has_work(mix) || (play->is_card && output->keeps_alive))
        play->frames_to_finish = LINGER_FRAMES + buffer;
    return play->frames_to_finish > 0;
}

/* ---- Resting ---- */

static void stop_device(player *play) {
    if (play->mix->master.target == 0 && play->device) {
        play->mix->master = (ramp){0};
        play->frames_to_finish = 0;
        give_back(play, DEVICE_UNWANTED);
    } else if (play->device && play->is_started) {
        play->is_started = false;
        recover(play, play->device->reset(play->device));
    }
}

static void sleep_until_called(player *play) {
    sound_output *output = play->output;
    atomic_store(&output->is_asleep, true);
    if (!plan(play)) {
        stop_device(play);
        output_wake_io(output); /* to free the music that commands have ended */
        kif_wait_readable(&output->mixer_wake_fd, 1, KIF_NEVER);
    }
    atomic_store(&output->is_asleep, false);
    kif_eventfd_clear(output->mixer_wake_fd);
    output_wake_io(output); /* to look for a missing card again */
}

void *output_run_mixer(void *argument) {
    sound_output *output = argument;
    player play = {.output = output, .mix = output->config.mix};
    for (;;) {
        bool must_end = atomic_load(&output->mixer_must_end);
        if (plan(&play))
            play_period(&play);
        else if (must_end)
            return NULL;
        else
            sleep_until_called(&play);
    }
}
