/* The mixer: a row of slots, each with a voice, and a queue of commands that change them. It has no
 * thread of its own. After mixer_create nothing here locks, allocates or calls the kernel. */
#ifndef ENGINE_SOUND_MIXER_H
#define ENGINE_SOUND_MIXER_H

#include "engine/sound/limiter.h"
#include "engine/sound/voice.h"

/* The effects come first. Music has two decks, so that one can fade in while the other fades out.
 */
enum {
    MAX_STREAMS = 16,
    MUSIC_DECKS = 2,
    FIRST_STREAM_SLOT = SC_MAX_VOICES,
    FIRST_MUSIC_SLOT = FIRST_STREAM_SLOT + MAX_STREAMS,
    SLOT_COUNT = FIRST_MUSIC_SLOT + MUSIC_DECKS * SC_MUSIC_TRACKS
};

typedef enum command_kind {
    COMMAND_START, /* everything; what the slot held fades out */
    COMMAND_STOP,  /* frames */
    COMMAND_SKIP,  /* frames and written: a stream fades out, and goes on from there */
    COMMAND_FADE,  /* level and frames */
    COMMAND_SIDES, /* left and right */
    COMMAND_PITCH, /* step */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_SEEK /* to_frame, and for music that is decoded as it plays a new source */
} command_kind;

typedef struct mixer_command {
    command_kind kind;
    int slot;
    uint32_t id;
    sound_source *source; /* with a user counted for the mixer */
    int loop_start, loop_end;
    int64_t to_frame;
    uint32_t step;
    int frames;       /* that a fade takes */
    uint32_t written; /* a count of the ring's */
    float level, left, right;
} mixer_command;

/* What the mixer tells the controller about a slot. */
typedef struct slot_report {
    _Atomic uint32_t started, ended; /* the latest ids that did */
    _Atomic uint32_t seeks;          /* since the start */
    _Atomic uint64_t travelled;      /* the voice's */
} slot_report;

typedef struct mixer {
    ring commands; /* the controller writes */
    slot_report reports[SLOT_COUNT];
    _Atomic int64_t busy_time;
    _Atomic int64_t heard_at; /* when the device will play the next frame that is mixed */
    atomic_int period;        /* the frames that the device takes at once */

    /* The rest belongs to whoever mixes. */
    mix_voice voices[SLOT_COUNT];
    ramp master;
    limiter limiter;
    mix_bus bus;
} mixer;

/* NULL if memory is short. */
mixer *mixer_create(kif_simd simd);
void mixer_destroy(mixer *mix);

/* Carries out the queued commands. */
void mixer_obey(mixer *mix);

/* False if no voice has anything to play or to finish. */
bool mixer_has_work(const mixer *mix);

/* Mixes the next frames, at most a block, at SC_MIX_RATE. */
void mixer_mix(mixer *mix, int count, kif_audio_frame frames[PADDED_BLOCK_FRAMES]);

#endif
