/* Sounds: making them, and freeing them once no other thread uses them. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/sound/lowpass.h"
#include "engine/sound/sound_system.h"

sound_clip *clip_from_samples(int16_t *samples, size_t frames, int rate, int channels) {
    sound_clip *clip = samples ? malloc(sizeof *clip) : NULL;
    if (!clip) {
        free(samples);
        return NULL;
    }
    *clip = (sound_clip){
        .source = {.rate = rate, .channels = channels, .samples = samples, .frames = frames},
        .seconds = (double)frames / rate};
    return clip;
}

void clip_remove_ultrasound(sound_clip *clip) {
    if (clip && clip->source.samples)
        lowpass_whole(clip->source.samples, clip->source.frames, clip->source.rate,
                      clip->source.channels);
}

void clip_destroy(sound_clip *clip) {
    if (!clip)
        return;
    source_free(&clip->source);
    free(clip->name);
    free(clip->owned_bytes);
    free(clip);
}

sc_sound clip_register(sc_engine *engine, sound_clip *clip, sc_error *error) {
    sc_sound handle = {clip ? handles_add(&engine->sound->clips, clip) : 0};
    if (handle.id) {
        sound_prepare(engine->sound);
    } else {
        clip_destroy(clip);
        fail_no_memory(error);
    }
    return handle;
}

static bool check_samples(const sc_sound_desc *desc, sc_error *error) {
    if (!desc || !desc->samples || desc->frames == 0)
        return sc_fail(error, "the sound has no samples; set `samples` and `frames`");
    if (desc->frames > MAX_SOUND_FRAMES)
        return sc_fail(error, "the sound has %zu frames, and the limit is %d; push it as a stream",
                       desc->frames, MAX_SOUND_FRAMES);
    if (sample_size(desc->format) == 0)
        return sc_fail(error, "the sound's format is not an sc_sample_format");
    return true;
}

sc_sound sc_create_sound(sc_engine *engine, const sc_sound_desc *desc, sc_error *error) {
    if (!check_samples(desc, error))
        return (sc_sound){0};
    int rate = desc->rate ? desc->rate : SC_MIX_RATE;
    int channels = desc->channels ? desc->channels : 1;
    if (!source_check_layout("the sound", rate, channels, error))
        return (sc_sound){0};

    int16_t *samples = reallocarray(NULL, desc->frames, (size_t)channels * sizeof *samples);
    if (samples)
        convert_samples(desc->samples, desc->format, desc->frames * (size_t)channels, samples);
    sound_clip *clip = clip_from_samples(samples, desc->frames, rate, channels);
    clip_remove_ultrasound(clip);
    return clip_register(engine, clip, error);
}

void sc_destroy_sound(sc_engine *engine, sc_sound sound) {
    sound_system *system = engine->sound;
    sound_clip *clip = handles_remove(&system->clips, sound.id);
    if (!clip)
        return;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (system->slots[slot].clip == clip) {
            slot_stop(system, slot, 0);
            system->slots[slot].clip = NULL;
        }
    }
    clip->next_retired = system->retired_clips;
    system->retired_clips = clip;
    clips_collect(system, false);
}

double sc_sound_seconds(const sc_engine *engine, sc_sound sound) {
    const sound_clip *clip = handles_get(&engine->sound->clips, sound.id);
    return clip ? clip->seconds : 0;
}

static void destroy_any_clip(void *clip) {
    clip_destroy(clip);
}

void clips_collect(sound_system *sound, bool everything) {
    for (sound_clip **link = &sound->retired_clips; *link;) {
        sound_clip *clip = *link;
        if (everything || atomic_load(&clip->source.users) == 0) {
            *link = clip->next_retired;
            clip_destroy(clip);
        } else {
            link = &clip->next_retired;
        }
    }
    if (everything)
        handles_free(&sound->clips, destroy_any_clip);
}
