/* Effect voices, the listener and the volumes. */
#include "engine/base/defaults.h"
#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/sound/sound_system.h"

/* One that is fading out anyway goes first, then the lowest priority, then the oldest. */
static bool gives_way_sooner(const sound_slot *one, const sound_slot *other) {
    if (one->is_stopped != other->is_stopped)
        return one->is_stopped;
    if (one->desc.priority != other->desc.priority)
        return one->desc.priority < other->desc.priority;
    return one->order < other->order;
}

static int choose_slot(const sound_system *system, int priority) {
    int weakest = 0;
    for (int slot = 0; slot < SC_MAX_VOICES; slot++) {
        if (!slot_is_busy(system, slot))
            return slot;
        if (gives_way_sooner(&system->slots[slot], &system->slots[weakest]))
            weakest = slot;
    }
    const sound_slot *record = &system->slots[weakest];
    return record->is_stopped || record->desc.priority <= priority ? weakest : -1;
}

sc_play_desc sc_default_play_desc(void) {
    return (sc_play_desc){.gain = 1,
                          .pitch = 1,
                          .near_distance = 1,
                          .far_distance = SC_AUTO,
                          .literal = LITERAL_ZEROS};
}

sc_voice sc_play_sound(sc_engine *engine, sc_sound sound, const sc_play_desc *desc) {
    static const sc_play_desc defaults;
    if (!may_call(engine))
        return (sc_voice){0};
    sound_system *system = engine->sound;
    sound_clip *clip = clip_of(engine, sound);
    desc = desc ? desc : &defaults;
    /* A game that ticks while away would otherwise come back to all its shots at once. */
    if (!clip || (atomic_load(&system->has_left) && !desc->loop))
        return (sc_voice){0};

    int slot = choose_slot(system, desc->priority);
    sound_source *source = slot >= 0 ? slot_open_source(system, clip, desc->loop) : NULL;
    if (!source)
        return (sc_voice){0};
    mixer_command command = slot_start(system, slot, clip, source, desc);
    sound_send(system, &command, 1);
    return (sc_voice){command.id};
}

bool sc_voice_playing(const sc_engine *engine, sc_voice voice) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    const sound_source *stream = slot >= 0 ? engine->sound->slots[slot].stream : NULL;
    return slot >= 0 && !(stream && atomic_load(&stream->is_stopped));
}

void sc_stop_voice(sc_engine *engine, sc_voice voice, float seconds) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot >= 0)
        slot_stop(engine->sound, slot, seconds);
}

void sc_pause_voice(sc_engine *engine, sc_voice voice, bool paused) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot >= 0)
        slots_pause(engine->sound, slot, 1, paused);
}

double sc_voice_time(const sc_engine *engine, sc_voice voice) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    return slot >= 0 ? slot_time(engine->sound, slot) : 0;
}

void sc_seek_voice(sc_engine *engine, sc_voice voice, double seconds) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot >= 0)
        slots_seek(engine->sound, slot, 1, seconds);
}

void sc_fade_voice(sc_engine *engine, sc_voice voice, float gain, float seconds) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot >= 0)
        slot_fade(engine->sound, slot, gain, seconds);
}

void sc_set_voice_pan(sc_engine *engine, sc_voice voice, float pan) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot < 0)
        return;
    engine->sound->slots[slot].desc.pan = pan;
    slot_update_sides(engine->sound, slot);
}

void sc_set_voice_pitch(sc_engine *engine, sc_voice voice, float pitch) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot < 0)
        return;
    engine->sound->slots[slot].desc.pitch = pitch;
    slot_update_pitch(engine->sound, slot);
}

void sc_set_voice_position(sc_engine *engine, sc_voice voice, sc_vec3 position) {
    int slot = may_call(engine) ? slot_of_voice(engine->sound, voice) : -1;
    if (slot < 0)
        return;
    engine->sound->slots[slot].desc.positioned = true;
    engine->sound->slots[slot].desc.position = position;
    slot_update_sides(engine->sound, slot);
}

void sc_set_listener(sc_engine *engine, sc_vec3 position, sc_vec3 right) {
    if (!may_call(engine))
        return;
    sound_system *system = engine->sound;
    system->listener = position;
    system->listener_right = sc_vec3_normalize(right);
    for (int slot = 0; slot < FIRST_MUSIC_SLOT; slot++)
        if (system->slots[slot].desc.positioned && slot_is_busy(system, slot))
            slot_update_sides(system, slot);
}

static void set_volume(sound_system *system, float *setting, float volume, int first, int end) {
    volume = clamp_float(volume, 0, 1);
    if (*setting == volume)
        return;
    *setting = volume;
    for (int slot = first; slot < end; slot++)
        if (slot_is_busy(system, slot))
            slot_update_sides(system, slot);
}

void sc_set_music_volume(sc_engine *engine, float volume) {
    if (may_call(engine))
        set_volume(engine->sound, &engine->sound->music_volume, volume, FIRST_MUSIC_SLOT,
                   SLOT_COUNT);
}

void sc_set_effect_volume(sc_engine *engine, float volume) {
    if (may_call(engine))
        set_volume(engine->sound, &engine->sound->effect_volume, volume, 0, FIRST_MUSIC_SLOT);
}
