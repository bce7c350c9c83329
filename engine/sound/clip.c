/* Sounds: making them, and freeing them once no other thread uses them. */
#include <stdlib.h>

#include "engine/base/guards.h"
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

void clip_destroy(void *object) {
    sound_clip *clip = object;
    if (!clip)
        return;
    source_free(&clip->source);
    free(clip->name);
    free(clip->owned_bytes);
    free(clip);
}

static const object_type clip_type = {.destroy = clip_destroy};

sc_sound clip_register(sc_engine *engine, sound_clip *clip, sc_error *error) {
    sc_sound handle = {objects_add(&engine->objects, &clip_type, clip, error)};
    if (handle.id)
        sound_prepare(engine->sound);
    return handle;
}

sound_clip *clip_of(const sc_engine *engine, sc_sound handle) {
    return objects_get(&engine->objects, &clip_type, handle.id);
}

static bool check_samples(const sc_sound_desc *desc, sc_error *error) {
    if (!desc || !desc->samples || desc->frames == 0)
        return fail_invalid(error, "the sound has no samples; set `samples` and `frames`");
    if (desc->frames > MAX_SOUND_FRAMES)
        return fail_invalid(error,
                            "the sound has %zu frames, and the limit is %d; push it as a stream",
                            desc->frames, MAX_SOUND_FRAMES);
    if (sample_size(desc->format) == 0)
        return fail_invalid(error, "the sound's format is not an sc_sample_format");
    return true;
}

sc_sound sc_create_sound(sc_engine *engine, const sc_sound_desc *desc, sc_error *error) {
    if (!require_controller(engine, error) || !check_samples(desc, error))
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
    if (!may_call(engine))
        return;
    sound_system *system = engine->sound;
    sound_clip *clip = objects_remove(&engine->objects, &clip_type, sound.id);
    if (!clip)
        return;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (system->slots[slot].clip == clip) {
            slot_stop(system, slot, 0);
            system->slots[slot].clip = NULL;
        }
    }
    sound_retire(system, &clip->source, clip_destroy);
}

double sc_sound_seconds(const sc_engine *engine, sc_sound sound) {
    const sound_clip *clip = may_call(engine) ? clip_of(engine, sound) : NULL;
    return clip ? clip->seconds : 0;
}
