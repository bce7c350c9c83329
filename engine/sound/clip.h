/* A clip is what an sc_sound names: samples, or a file in memory that is decoded as it plays. */
#ifndef ENGINE_SOUND_CLIP_H
#define ENGINE_SOUND_CLIP_H

#include "engine/sound/source.h"

typedef struct sound_decoder sound_decoder;
struct sound_decoder {
    int rate, channels; /* 1 or 2 channels */
    int64_t frames;     /* as the file claims, or -1 if it does not say */

    /* Gives up to `count` frames; 0 at the end, and -1 with an error if the file is damaged. */
    int (*read)(sound_decoder *decoder, int16_t *samples, int count, sc_error *error);
    /* After the end: goes to where a loop starts. */
    bool (*rewind)(sound_decoder *decoder);
    void (*close)(sound_decoder *decoder);

    /* Goes to a frame that is not past the end, faster than reading would. It may be NULL. */
    bool (*seek)(sound_decoder *decoder, int64_t frame);
};

/* The name and the bytes must last as long as the decoder. */
typedef sound_decoder *decoder_opener(const char *name, const void *bytes, size_t size,
                                      sc_error *error);

typedef struct sound_clip {
    sound_source source; /* with no samples, if it is decoded as it plays */
    double seconds;
    loop_points loop;

    decoder_opener *open_decoder;
    char *name;
    const void *bytes;
    size_t size;
    void *owned_bytes; /* that hold them, or NULL if they are part of the program */
} sound_clip;

/* Takes over `samples`, even if memory is short and it gives NULL. Any thread. */
sound_clip *clip_from_samples(int16_t *samples, size_t frames, int rate, int channels);
void clip_destroy(void *object);

/* Its length, or 0 if its file does not say. */
int64_t clip_frames(const sound_clip *clip);

/* An end past the clip's is moved there. False, with nothing changed, if no loop is left. */
bool clip_set_loop(sound_clip *clip, loop_points loop);

/* Once, before a clip is played; it may be NULL. Any thread. */
void clip_remove_ultrasound(sound_clip *clip);

/* The controller: gives a clip a handle, or destroys it and fails. */
sc_sound clip_register(sc_engine *engine, sound_clip *clip, sc_error *error);

#endif
