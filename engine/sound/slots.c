/* The controller's record of each slot, and how a game's calls become commands. */
#include <math.h>

#include "engine/base/defaults.h"
#include "engine/base/util.h"
#include "engine/sound/sound_system.h"

static const float MAX_GAIN = 16;
static const float SILENT_GAIN = 1e-6f; /* smaller ones would multiply into slow denormals */
static const float MIN_PITCH = 1 / 64.f, MAX_PITCH = 16;
static const float MAX_FADE_SECONDS = 3600;
static const double MAX_SEEK_SECONDS = 1e9;

int frames_of_fade(float seconds) {
    return (int)lrintf(clamp_float(seconds, 0, MAX_FADE_SECONDS) * SC_MIX_RATE);
}

static float usable_gain(float gain) {
    return gain >= SILENT_GAIN ? fminf(gain, MAX_GAIN) : 0;
}

static uint32_t step_of(const sound_slot *record) {
    float pitch =
        record->desc.pitch >= 0 ? float_or_default(record->desc.literal, record->desc.pitch, 1) : 1;
    return voice_step((double)record->rate * clamp_float(pitch, MIN_PITCH, MAX_PITCH), SC_MIX_RATE);
}

/* Returns the gain for the voice's distance, and adds its direction to *pan. */
static float locate(const sound_system *sound, const sc_play_desc *desc, float *pan) {
    sc_vec3 offset = sc_vec3_sub(desc->position, sound->listener);
    float distance = sc_vec3_length(offset);
    float near =
        desc->near_distance >= 0 ? float_or_default(desc->literal, desc->near_distance, 1) : 1;
    float far = desc->far_distance >= 0
                    ? float_or_default(desc->literal, desc->far_distance, SC_AUTO)
                    : SC_AUTO;
    if (!isfinite(distance) || near == 0 || far == 0)
        return 0;
    /* Within the near distance it drifts to the middle, so it does not leap from ear to ear. */
    float reach = fmaxf(distance, near);
    *pan += sc_vec3_dot(offset, sound->listener_right) / reach;
    if (far == SC_AUTO)
        return near / reach;
    const float fading_share = 0.25f; /* of the far distance */
    float margin = (1 - distance / far) / fading_share;
    return near / reach * clamp_float(margin, 0, 1);
}

/* The middle leaves both sides as they are; panning turns the far side down. */
static void set_sides(const sound_system *sound, mixer_command *command) {
    const sc_play_desc *desc = &sound->slots[command->slot].desc;
    float gain = command->slot >= FIRST_MUSIC_SLOT ? sound->music_volume : sound->effect_volume;
    float pan = desc->pan;
    if (desc->positioned)
        gain *= locate(sound, desc, &pan);
    pan = isnan(pan) ? 0 : clamp_float(pan, -1, 1);
    float far_side = gain * (1 - pan * pan);
    command->left = usable_gain(pan > 0 ? far_side : gain);
    command->right = usable_gain(pan < 0 ? far_side : gain);
}

static sound_source *start_feed(sound_system *sound, sound_clip *clip, const loop_points *loop,
                                int64_t from_frame) {
    sound_source *source = feeder_add(&sound->music, clip, loop, from_frame);
    if (sound->output)
        output_wake_io(sound->output);
    return source;
}

sound_source *slot_open_source(sound_system *sound, sound_clip *clip, bool loop) {
    if (clip->source.samples) {
        atomic_fetch_add(&clip->source.users, 1);
        return &clip->source;
    }
    return start_feed(sound, clip, loop ? &clip->loop : NULL, 0);
}

static int find_voice(const sound_system *sound, uint32_t id) {
    for (int slot = 0; slot < FIRST_MUSIC_SLOT; slot++)
        if (sound->slots[slot].id == id)
            return slot;
    return -1;
}

/* All voices share one count, so an id comes round only after four billion others. The game never
 * sees those of music, which need only differ from the slot's last. */
static uint32_t next_id(sound_system *sound, int slot) {
    if (slot >= FIRST_MUSIC_SLOT)
        return sound->slots[slot].id % UINT32_MAX + 1;
    do
        sound->last_voice++;
    while (sound->last_voice == 0 || find_voice(sound, sound->last_voice) >= 0);
    return sound->last_voice;
}

mixer_command slot_start(sound_system *sound, int slot, sound_clip *clip, sound_source *source,
                         const sc_play_desc *desc) {
    sound_slot *record = &sound->slots[slot];
    *record = (sound_slot){.id = next_id(sound, slot),
                           .order = ++sound->slots_started,
                           .clip = clip,
                           .stream = clip ? NULL : source,
                           .rate = source->rate,
                           .desc = *desc};
    mixer_command command = {.kind = COMMAND_START,
                             .slot = slot,
                             .id = record->id,
                             .source = source,
                             .step = step_of(record)};
    if (clip)
        record->loop = clip->loop;
    if (desc->loop && source->samples) {
        command.loop_start = (int)record->loop.start;
        command.loop_end = (int)(record->loop.end ? record->loop.end : source->frames);
    }
    if (!desc->silent)
        command.level = usable_gain(float_or_default(desc->literal, desc->gain, 1));
    set_sides(sound, &command);
    return command;
}

bool slot_is_busy(const sound_system *sound, int slot) {
    return sound->slots[slot].id != atomic_load(&sound->mix->reports[slot].ended);
}

bool slot_is_playing(const sound_system *sound, int slot) {
    return slot_is_busy(sound, slot) && !sound->slots[slot].is_stopped;
}

int slot_of_voice(const sound_system *sound, sc_voice handle) {
    int slot = find_voice(sound, handle.id);
    return slot >= 0 && slot_is_playing(sound, slot) ? slot : -1;
}

void slot_stop(sound_system *sound, int slot, float seconds) {
    if (!slot_is_busy(sound, slot))
        return;
    mixer_command command = {.kind = COMMAND_STOP, .slot = slot, .frames = frames_of_fade(seconds)};
    sound_source *stream = sound->slots[slot].stream;
    if (stream) {
        atomic_store(&stream->is_stopped, true);
        command.kind = COMMAND_SKIP;
        command.written = atomic_load(&stream->incoming.written);
    } else {
        sound->slots[slot].is_stopped = true;
    }
    sound_send(sound, &command, 1);
}

void slot_fade(sound_system *sound, int slot, float gain, float seconds) {
    mixer_command command = {.kind = COMMAND_FADE,
                             .slot = slot,
                             .level = usable_gain(gain),
                             .frames = frames_of_fade(seconds)};
    sound_send(sound, &command, 1);
}

void slot_update_sides(sound_system *sound, int slot) {
    mixer_command command = {.kind = COMMAND_SIDES, .slot = slot};
    set_sides(sound, &command);
    sound_send(sound, &command, 1);
}

void slot_update_pitch(sound_system *sound, int slot) {
    mixer_command command = {
        .kind = COMMAND_PITCH, .slot = slot, .step = step_of(&sound->slots[slot])};
    sound_send(sound, &command, 1);
}

void slots_pause(sound_system *sound, int first, int count, bool paused) {
    mixer_command commands[SC_MUSIC_TRACKS];
    for (int i = 0; i < count; i++)
        commands[i] =
            (mixer_command){.kind = paused ? COMMAND_PAUSE : COMMAND_RESUME, .slot = first + i};
    sound_send(sound, commands, count);
}

/* What is decoded as it plays gets a new ring, which starts at the frame. */
static bool plan_seek(sound_system *sound, mixer_command *command, double seconds) {
    sound_slot *record = &sound->slots[command->slot];
    if (!slot_is_playing(sound, command->slot) || !record->clip)
        return false;
    command->to_frame = llround(fmin(seconds, MAX_SEEK_SECONDS) * record->rate);
    if (!record->clip->source.samples) {
        const loop_points *loop = record->desc.loop ? &record->loop : NULL;
        command->source = start_feed(sound, record->clip, loop, command->to_frame);
        if (!command->source)
            return fail_no_memory(NULL);
    }
    record->seeks++;
    record->sought_frame = command->to_frame;
    return true;
}

void slots_seek(sound_system *sound, int first, int count, double seconds) {
    mixer_command commands[SC_MUSIC_TRACKS];
    int planned = 0;
    for (int slot = first; slot < first + count; slot++) {
        commands[planned] = (mixer_command){.kind = COMMAND_SEEK, .slot = slot};
        planned += plan_seek(sound, &commands[planned], seconds > 0 ? seconds : 0);
    }
    sound_send(sound, commands, planned);
}

double slot_time(const sound_system *sound, int slot) {
    const sound_slot *record = &sound->slots[slot];
    const slot_report *report = &sound->mix->reports[slot];
    if (atomic_load(&report->started) != record->id || atomic_load(&report->seeks) != record->seeks)
        return (double)record->sought_frame / record->rate; /* the mixer has yet to hear */
    return (double)atomic_load(&report->travelled) / (1 << TRAVEL_BITS) / record->rate;
}
