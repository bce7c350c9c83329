/* Sounds: making them, and freeing them once no other thread uses them. */
#include <inttypes.h>
#include <math.h>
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

int64_t clip_frames(const sound_clip *clip) {
    return llround(clip->seconds * clip->source.rate);
}

bool clip_set_loop(sound_clip *clip, loop_points loop) {
    int64_t length = clip_frames(clip) ? clip_frames(clip) : INT64_MAX;
    if (loop.end >= length)
        loop.end = 0;
    if (loop.start < 0 || loop.start >= (loop.end ? loop.end : length))
        return false;
    clip->loop = loop;
    return true;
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

bool sc_set_sound_loop(sc_engine *engine, sc_sound sound, size_t start_frame, size_t end_frame,
                       sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    sound_clip *clip = clip_of(engine, sound);
    if (!clip)
        return fail_invalid(error, "the sound was destroyed, or never made");
    return clip_set_loop(clip, (loop_points){(int64_t)start_frame, (int64_t)end_frame}) ||
           fail_invalid(error,
                        "a loop cannot go from frame %zu to %zu of %" PRId64
                        "; let it start before both ends",
                        start_frame, end_frame, clip_frames(clip));
}
