/* What a voice plays: samples in memory, or a ring that another thread keeps filling. */
#ifndef ENGINE_SOUND_SOURCE_H
#define ENGINE_SOUND_SOURCE_H

#include <scanout/sound.h>

#include "engine/sound/ring.h"

enum {
    MIN_SOUND_RATE = 1000,
    MAX_SOUND_RATE = 384000,
    MAX_SOUND_FRAMES = 1 << 27 /* in memory: 46 minutes at 48 kHz */
};

/* In frames. `end` is just past the loop, or 0 for the sound's own end. */
typedef struct loop_points {
    int64_t start, end;
} loop_points;

/* Where a sound is, after this many frames of looping. `end` must be known. */
static inline int64_t loop_fold(loop_points loop, int64_t frames) {
    return frames < loop.end ? frames : loop.start + (frames - loop.end) % (loop.end - loop.start);
}

/* What passes between a stream and the mixer, beside its frames. */
typedef struct stream_flow {
    uint32_t start_frames;
    atomic_int speed_change; /* in parts of a million */
    atomic_bool must_flush;
    _Atomic uint32_t flush_to; /* a count of the ring's */
    _Atomic uint32_t gaps;
    atomic_bool is_pulled; /* then the mixer signals `hunger_fd`, which goes with the source */
    int hunger_fd;
} stream_flow;

typedef struct sound_source {
    int rate, channels;

    int16_t *samples; /* NULL if it is a ring */
    uint32_t frames;

    ring incoming;          /* of frames; it starts with the silence that interpolation reads */
    atomic_bool is_written; /* nothing more will come */
    atomic_bool is_stopped; /* a stream, until its next push */
    stream_flow flow;

    /* Counted up before a source is handed to another thread, and down as that thread's last touch.
     * It may be freed at 0. */
    atomic_int users;

    /* Once the game has destroyed the stream, or the clip whose first member this is. */
    struct sound_source *next_retired;
    void (*destroy)(void *owner);
} sound_source;

/* Checks what a game or a file claims. The message starts with `name`. */
bool source_check_layout(const char *name, int rate, int channels, sc_error *error);

/* A ring with room for at least `frames`. False if memory is short. */
bool source_init_ring(sound_source *source, int rate, int channels, uint32_t frames);
/* Adds the silence that lets interpolation reach the last frame written. There is always room. */
void source_pad(sound_source *source);
/* The writer: how many frames fit. */
uint32_t source_room(const sound_source *source);
/* Frames that the reader has yet to use. */
uint32_t source_queued(const sound_source *source);
void source_free(sound_source *source);

/* Bytes in a sample; 0 if there is no such format. */
size_t sample_size(sc_sample_format format);
/* To 16 bits. Floats are rounded and limited, and NaN is silence. */
void convert_samples(const void *from, sc_sample_format format, size_t count, int16_t *to);

#endif
