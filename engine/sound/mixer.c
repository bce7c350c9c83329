/* Obeys commands, and mixes the voices a block at a time. */
#include "engine/sound/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "kernel_if/base/clock.h"

enum {
    COMMAND_CAPACITY = 2048,
    ATTACK_FRAMES = SC_MIX_RATE / 500 /* shorter than other ramps, to keep a drum sharp */
};

mixer *mixer_create(kif_simd simd) {
    mixer *mix = aligned_alloc(_Alignof(mixer), sizeof *mix);
    if (!mix)
        return NULL;
    memset(mix, 0, sizeof *mix);
    mix->master.target = 1;
    mix->bus.kernels = SIMD_PICK(mix_kernel_table, simd);
    if (ring_init(&mix->commands, COMMAND_CAPACITY, sizeof(mixer_command)))
        return mix;
    free(mix);
    return NULL;
}

void mixer_destroy(mixer *mix) {
    if (mix)
        ring_free(&mix->commands);
    free(mix);
}

static void end_voice(mixer *mix, int slot) {
    mix_voice *playing = &mix->voices[slot];
    if (playing->will_skip) {
        voice_skip(playing);
        playing->gains[GAIN_ENVELOPE] = (ramp){0};
        ramp_to(&playing->gains[GAIN_ENVELOPE], 1, ATTACK_FRAMES);
        return;
    }
    slot_report *report = &mix->reports[slot];
    atomic_store(&report->ended, atomic_load(&report->started));
    atomic_fetch_sub(&playing->source->users, 1);
    playing->source = NULL;
}

/* ---- Commands ---- */

/* Mixes the whole fade-out now, ahead of time, which frees the slot and the source at once. */
static void cut_voice(mixer *mix, int slot) {
    mix_voice *playing = &mix->voices[slot];
    if (ramp_value(&playing->gains[GAIN_ENVELOPE]) > 0) {
        ramp_to(&playing->gains[GAIN_ENVELOPE], 0, RAMP_FRAMES);
        voice_mix(playing, &mix->bus, voice_available(playing, RAMP_FRAMES), RAMP_FRAMES);
    }
    end_voice(mix, slot);
}

static void start_voice(mixer *mix, const mixer_command *command) {
    mix_voice *playing = &mix->voices[command->slot];
    if (playing->source)
        cut_voice(mix, command->slot);
    voice_start(playing, command->source, command->step, command->loop);
    playing->gains[GAIN_LEVEL].target = command->level;
    playing->gains[GAIN_LEFT].target = command->left;
    playing->gains[GAIN_RIGHT].target = command->right;
    playing->gains[GAIN_ENVELOPE].target = 0;
    ramp_to(&playing->gains[GAIN_ENVELOPE], 1, max_int(command->frames, ATTACK_FRAMES));

    slot_report *report = &mix->reports[command->slot];
    atomic_store(&report->frames, 0);
    atomic_store(&report->started, command->id);
}

static void obey(mixer *mix, const mixer_command *command) {
    mix_voice *playing = &mix->voices[command->slot];
    if (!playing->source && command->kind != COMMAND_START)
        return; /* it ended while the command was on its way */
    switch (command->kind) {
    case COMMAND_START:
        start_voice(mix, command);
        break;
    case COMMAND_STOP:
    case COMMAND_SKIP:
        playing->will_skip = command->kind == COMMAND_SKIP;
        playing->skip_to = command->written;
        if (command->frames > RAMP_FRAMES)
            ramp_to(&playing->gains[GAIN_ENVELOPE], 0, command->frames);
        else
            cut_voice(mix, command->slot);
        break;
    case COMMAND_FADE:
        ramp_to(&playing->gains[GAIN_LEVEL], command->level, max_int(command->frames, RAMP_FRAMES));
        break;
    case COMMAND_SIDES:
        ramp_to(&playing->gains[GAIN_LEFT], command->left, RAMP_FRAMES);
        ramp_to(&playing->gains[GAIN_RIGHT], command->right, RAMP_FRAMES);
        break;
    case COMMAND_PITCH:
        playing->step = command->step;
        break;
    }
}

/* Only those that are there now: a game that never stops sending must not hold up the mix. */
void mixer_obey(mixer *mix) {
    for (uint32_t left = ring_filled(&mix->commands); left > 0; left--) {
        mixer_command command;
        ring_read(&mix->commands, &command, 1);
        obey(mix, &command);
    }
}

/* ---- Mixing ---- */

bool mixer_has_work(const mixer *mix) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const mix_voice *playing = &mix->voices[slot];
        bool is_stream = slot >= FIRST_STREAM_SLOT && slot < FIRST_MUSIC_SLOT;
        if (playing->source &&
            (!is_stream || playing->will_skip || voice_available(playing, 1) > 0))
            return true;
    }
    return false;
}

static void mix_slot(mixer *mix, int slot, int count, int block) {
    mix_voice *playing = &mix->voices[slot];
    voice_mix(playing, &mix->bus, count, block);
    if (voice_has_ended(playing))
        end_voice(mix, slot);
}

/* If the decoder falls behind on one track, all four wait for it. */
static void mix_deck(mixer *mix, int first_slot, int block) {
    int together = block;
    for (int slot = first_slot; slot < first_slot + SC_MUSIC_TRACKS; slot++) {
        const sound_source *source = mix->voices[slot].source;
        if (source && !source->samples && !atomic_load(&source->is_written))
            together = voice_available(&mix->voices[slot], together);
    }
    for (int slot = first_slot; slot < first_slot + SC_MUSIC_TRACKS; slot++) {
        if (!mix->voices[slot].source)
            continue;
        int count = voice_available(&mix->voices[slot], together);
        atomic_fetch_add(&mix->reports[slot].frames, (uint64_t)count);
        mix_slot(mix, slot, count, block);
    }
}

static void apply_master(mixer *mix, int count) {
    if (mix->master.target == 1 && mix->master.frames == 0)
        return;
    for (int i = 0; i < count; i++) {
        float gain = ramp_value(&mix->master);
        mix->bus.left[i] *= gain;
        mix->bus.right[i] *= gain;
        ramp_advance(&mix->master, 1);
    }
}

void mixer_mix(mixer *mix, int count, kif_audio_frame frames[PADDED_BLOCK_FRAMES]) {
    int64_t start = kif_now();
    for (int slot = 0; slot < FIRST_MUSIC_SLOT; slot++)
        if (mix->voices[slot].source)
            mix_slot(mix, slot, voice_available(&mix->voices[slot], count), count);
    for (int slot = FIRST_MUSIC_SLOT; slot < SLOT_COUNT; slot += SC_MUSIC_TRACKS)
        mix_deck(mix, slot, count);
    limiter_run(&mix->limiter, &mix->bus, count);
    apply_master(mix, count);
    bus_take(&mix->bus, count, frames);
    atomic_fetch_add(&mix->busy_time, kif_now() - start);
}
