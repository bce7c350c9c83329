/* Music: four tracks on a deck, which start with one batch of commands and so on one sample. */
#include "engine/base/defaults.h"
#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/sound/sound_system.h"

static int slot_of_track(const sound_system *system, int track) {
    return FIRST_MUSIC_SLOT + system->deck * SC_MUSIC_TRACKS + track;
}

static bool find_clips(const sc_engine *engine, const sc_music_desc *desc, sound_clip **clips,
                       sc_error *error) {
    bool has_track = false;
    for (int track = 0; desc && track < SC_MUSIC_TRACKS; track++) {
        uint32_t id = desc->tracks[track].sound.id;
        clips[track] = clip_of(engine, desc->tracks[track].sound);
        if (id && !clips[track])
            return fail_invalid(error, "the sound of music track %d has been destroyed", track);
        has_track |= id != 0;
    }
    return has_track ||
           fail_invalid(error, "the music has no track; set the sound of at least one");
}

static bool open_sources(sound_system *system, sound_clip *const *clips, bool loop,
                         sound_source **sources, sc_error *error) {
    bool has_all = true;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++) {
        sources[track] = clips[track] ? slot_open_source(system, clips[track], loop) : NULL;
        has_all &= sources[track] || !clips[track];
    }
    for (int track = 0; !has_all && track < SC_MUSIC_TRACKS; track++)
        if (sources[track])
            atomic_fetch_sub(&sources[track]->users, 1);
    return has_all || fail_no_memory(error);
}

sc_music_desc sc_default_music_desc(void) {
    sc_music_desc desc = {0};
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        desc.tracks[track] = (sc_track){.gain = 1, .literal = LITERAL_ZEROS};
    return desc;
}

bool sc_play_music(sc_engine *engine, const sc_music_desc *desc, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    sound_system *system = engine->sound;
    sound_clip *clips[SC_MUSIC_TRACKS] = {0};
    sound_source *sources[SC_MUSIC_TRACKS];
    if (!find_clips(engine, desc, clips, error) ||
        !open_sources(system, clips, !desc->once, sources, error))
        return false;

    sc_stop_music(engine, desc->fade_seconds);
    system->deck = (system->deck + 1) % MUSIC_DECKS;
    mixer_command commands[SC_MUSIC_TRACKS];
    int count = 0;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++) {
        int slot = slot_of_track(system, track);
        slot_stop(system, slot, 0); /* the music before last may still be fading out here */
        if (!clips[track])
            continue;
        const sc_track *part = &desc->tracks[track];
        sc_play_desc play = sc_default_play_desc();
        play.gain = float_or_default(part->literal, part->gain, 1);
        play.silent = part->silent;
        play.loop = !desc->once;
        commands[count] = slot_start(system, slot, clips[track], sources[track], &play);
        commands[count++].frames = frames_of_fade(desc->fade_seconds);
    }
    sound_send(system, commands, count);
    return true;
}

void sc_fade_track(sc_engine *engine, int track, float gain, float seconds) {
    if (!may_call(engine))
        return;
    sound_system *system = engine->sound;
    if (track >= 0 && track < SC_MUSIC_TRACKS &&
        slot_is_playing(system, slot_of_track(system, track)))
        slot_fade(system, slot_of_track(system, track), gain, seconds);
}

void sc_stop_music(sc_engine *engine, float seconds) {
    if (!may_call(engine))
        return;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        slot_stop(engine->sound, slot_of_track(engine->sound, track), seconds);
}

bool sc_music_playing(const sc_engine *engine) {
    if (!may_call(engine))
        return false;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        if (slot_is_playing(engine->sound, slot_of_track(engine->sound, track)))
            return true;
    return false;
}

double sc_music_time(const sc_engine *engine) {
    if (!may_call(engine))
        return 0;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        if (slot_is_playing(engine->sound, slot_of_track(engine->sound, track)))
            return slot_time(engine->sound, slot_of_track(engine->sound, track));
    return 0;
}

void sc_pause_music(sc_engine *engine, bool paused) {
    if (may_call(engine))
        slots_pause(engine->sound, slot_of_track(engine->sound, 0), SC_MUSIC_TRACKS, paused);
}

void sc_seek_music(sc_engine *engine, double seconds) {
    if (may_call(engine))
        slots_seek(engine->sound, slot_of_track(engine->sound, 0), SC_MUSIC_TRACKS, seconds);
}
