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

static bool is_stream(int slot) {
    return slot >= FIRST_STREAM_SLOT && slot < FIRST_MUSIC_SLOT;
}

static int playable(const mix_voice *playing, int wanted) {
    return playing->is_paused ? 0 : voice_available(playing, wanted);
}

static void report_travel(mixer *mix, int slot) {
    atomic_store_explicit(&mix->reports[slot].travelled, mix->voices[slot].travelled,
                          memory_order_relaxed);
}

/* ---- Commands ---- */

/* Mixes the whole fade-out now, ahead of time, which frees the slot and the source at once. */
static void cut_voice(mixer *mix, int slot) {
    mix_voice *playing = &mix->voices[slot];
    if (ramp_value(&playing->gains[GAIN_ENVELOPE]) > 0) {
        ramp_to(&playing->gains[GAIN_ENVELOPE], 0, RAMP_FRAMES);
        int count = playing->is_gathering ? 0 : playable(playing, RAMP_FRAMES);
        voice_mix(playing, &mix->bus, count, RAMP_FRAMES);
    }
    end_voice(mix, slot);
}

static void start_voice(mixer *mix, const mixer_command *command) {
    mix_voice *playing = &mix->voices[command->slot];
    if (playing->source)
        cut_voice(mix, command->slot);
    voice_start(playing, command->source, command->step);
    playing->loop_start = command->loop_start;
    playing->loop_end = command->loop_end;
    playing->is_gathering = is_stream(command->slot);
    playing->gains[GAIN_LEVEL].target = command->level;
    playing->gains[GAIN_LEFT].target = command->left;
    playing->gains[GAIN_RIGHT].target = command->right;
    playing->gains[GAIN_ENVELOPE].target = 0;
    ramp_to(&playing->gains[GAIN_ENVELOPE], 1, max_int(command->frames, ATTACK_FRAMES));

    slot_report *report = &mix->reports[command->slot];
    report_travel(mix, command->slot);
    atomic_store(&report->seeks, 0);
    atomic_store(&report->started, command->id);
}

/* The voice runs dry for no time at all, which fills in the step in the wave. */
static void seek_voice(mixer *mix, const mixer_command *command) {
    mix_voice *playing = &mix->voices[command->slot];
    if (!playing->is_dry)
        bus_add_tail(&mix->bus, 0, playing->last_left, playing->last_right);
    playing->is_dry = true;
    if (command->source) {
        atomic_fetch_sub(&playing->source->users, 1);
        playing->source = command->source;
    }
    voice_seek(playing, command->to_frame);
    report_travel(mix, command->slot);
    atomic_fetch_add(&mix->reports[command->slot].seeks, 1);
}

static void obey(mixer *mix, const mixer_command *command) {
    mix_voice *playing = &mix->voices[command->slot];
    if (!playing->source && command->kind != COMMAND_START) {
        if (command->source)
            atomic_fetch_sub(&command->source->users, 1);
        return; /* it ended while the command was on its way */
    }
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
        playing->step = playing->pitch_step = command->step;
        break;
    case COMMAND_PAUSE:
    case COMMAND_RESUME:
        playing->is_paused = command->kind == COMMAND_PAUSE;
        break;
    case COMMAND_SEEK:
        seek_voice(mix, command);
        break;
    }
}

/* Any thread may ask for one, so it cannot be a command. */
static void flush_if_asked(mixer *mix, int slot) {
    mix_voice *playing = &mix->voices[slot];
    stream_flow *flow = playing->source ? &playing->source->flow : NULL;
    const ramp *envelope = &playing->gains[GAIN_ENVELOPE];
    bool is_ending = envelope->target == 0 && !playing->will_skip;
    if (!flow || is_ending || !atomic_exchange(&flow->must_flush, false))
        return;
    playing->will_skip = true;
    playing->skip_to = atomic_load(&flow->flush_to);
    cut_voice(mix, slot);
}

/* Only those that are there now: a game that never stops sending must not hold up the mix. */
void mixer_obey(mixer *mix) {
    for (uint32_t left = ring_filled(&mix->commands); left > 0; left--) {
        mixer_command command;
        ring_read(&mix->commands, &command, 1);
        obey(mix, &command);
    }
    for (int slot = FIRST_STREAM_SLOT; slot < FIRST_MUSIC_SLOT; slot++)
        flush_if_asked(mix, slot);
}

/* ---- Mixing ---- */

bool mixer_has_work(const mixer *mix) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const mix_voice *playing = &mix->voices[slot];
        if (!playing->source)
            continue;
        bool is_fading_out = playing->gains[GAIN_ENVELOPE].target == 0;
        bool has_frames =
            !is_stream(slot) || playing->source->flow.is_pulled || voice_available(playing, 1) > 0;
        if (is_fading_out || (has_frames && !playing->is_paused))
            return true;
    }
    return false;
}

static void mix_slot(mixer *mix, int slot, int count, int block) {
    mix_voice *playing = &mix->voices[slot];
    voice_mix(playing, &mix->bus, count, block);
    report_travel(mix, slot);
    if (voice_has_ended(playing))
        end_voice(mix, slot);
}

/* If no more comes, it starts with what it has. */
static bool is_still_gathering(mix_voice *playing, int block) {
    const sound_source *source = playing->source;
    uint32_t queued = source_queued(source), enough = source->flow.start_frames;
    playing->frames_waited = queued == playing->gathered ? playing->frames_waited + block : 0;
    playing->gathered = queued;
    bool has_waited =
        (uint64_t)playing->frames_waited * source->rate >= (uint64_t)enough * SC_MIX_RATE;
    return queued == 0 || (queued < enough && !has_waited);
}

static void mix_stream(mixer *mix, int slot, int block) {
    mix_voice *playing = &mix->voices[slot];
    stream_flow *flow = &playing->source->flow;
    int64_t step =
        playing->pitch_step + (int64_t)playing->pitch_step * flow->speed_change / 1000000;
    playing->step =
        (uint32_t)(step < MAX_STEP_FRAMES * WHOLE_FRAME ? step : MAX_STEP_FRAMES * WHOLE_FRAME);

    playing->is_gathering = playing->is_gathering && is_still_gathering(playing, block);
    int count = playing->is_gathering ? 0 : playable(playing, block);
    if (count > 0 && playing->has_starved)
        atomic_fetch_add(&flow->gaps, 1);
    if (count > 0 || playing->is_paused)
        playing->has_starved = false;
    if (count < block && !playing->is_paused && !playing->is_gathering)
        playing->has_starved = playing->is_gathering = true;
    mix_slot(mix, slot, count, block);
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
        mix_slot(mix, slot, playable(&mix->voices[slot], together), block);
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
    for (int slot = 0; slot < FIRST_STREAM_SLOT; slot++)
        if (mix->voices[slot].source)
            mix_slot(mix, slot, playable(&mix->voices[slot], count), count);
    for (int slot = FIRST_STREAM_SLOT; slot < FIRST_MUSIC_SLOT; slot++)
        if (mix->voices[slot].source)
            mix_stream(mix, slot, count);
    for (int slot = FIRST_MUSIC_SLOT; slot < SLOT_COUNT; slot += SC_MUSIC_TRACKS)
        mix_deck(mix, slot, count);
    limiter_run(&mix->limiter, &mix->bus, count);
    apply_master(mix, count);
    bus_take(&mix->bus, count, frames);
    atomic_fetch_add(&mix->busy_time, kif_now() - start);
}
