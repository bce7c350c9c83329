/* The controller's side of sound: what the files behind the public calls share. */
#ifndef ENGINE_SOUND_SOUND_SYSTEM_H
#define ENGINE_SOUND_SOUND_SYSTEM_H

#include "engine/base/engine.h"
#include "engine/sound/output.h"
#include "engine/sound/sound.h"

/* What the controller last told the mixer to play in a slot. */
typedef struct sound_slot {
    uint32_t id;          /* of its voice; 0 if it was never used */
    uint64_t order;       /* in which slots were started */
    sound_clip *clip;     /* NULL for a stream */
    sound_source *stream; /* until the game destroys it */
    int rate;
    bool is_stopped; /* though it may still be fading out */
    sc_play_desc desc;
    loop_points loop; /* the clip's, when it started */
    uint32_t seeks;
    int64_t sought_frame;
} sound_slot;

struct sound_system {
    const kif_log *log;
    mixer *mix;
    feeder music;
    wav_writer wav;
    bool is_recording;
    sound_output *output; /* NULL when headless: then the controller mixes */
    int64_t frames_mixed; /* headless */
    atomic_bool has_left; /* away, after having been here */

    sound_source *retired; /* destroyed, but still in use */

    sound_slot slots[SLOT_COUNT];
    uint64_t slots_started;
    uint32_t last_voice;                 /* the latest id */
    object_header *streams[MAX_STREAMS]; /* by slot */
    int deck;                            /* of the present music */
    float music_volume, effect_volume;
    sc_vec3 listener, listener_right;
};

/* ---- sound.c ---- */

/* Queues commands, which the mixer will obey together. */
void sound_send(sound_system *sound, const mixer_command *commands, int count);
/* Call when the game gets something that it can play. */
void sound_prepare(sound_system *sound);

/* Has `destroy` free a clip or a stream as soon as no other thread uses it. */
void sound_retire(sound_system *sound, sound_source *source, void (*destroy)(void *owner));

/* ---- clip.c ---- */

/* NULL for a stale handle. */
sound_clip *clip_of(const sc_engine *engine, sc_sound handle);

/* ---- slots.c ---- */

/* The source to play a clip from, with a user counted. NULL if memory is short. */
sound_source *slot_open_source(sound_system *sound, sound_clip *clip, bool loop);
/* Notes what the slot now plays, and returns the command that starts it. */
mixer_command slot_start(sound_system *sound, int slot, sound_clip *clip, sound_source *source,
                         const sc_play_desc *desc);
/* The slot of a voice that is playing or is a stream's, or -1. */
int slot_of_voice(const sound_system *sound, sc_voice handle);
/* Busy includes fading out after a stop; playing does not. */
bool slot_is_busy(const sound_system *sound, int slot);
bool slot_is_playing(const sound_system *sound, int slot);

/* A stream only loses what is queued, and plays what is pushed next. */
void slot_stop(sound_system *sound, int slot, float seconds);
void slot_fade(sound_system *sound, int slot, float gain, float seconds);
/* Each sends the mixer what follows from the slot's `desc`, the listener and the volumes. */
void slot_update_sides(sound_system *sound, int slot);
void slot_update_pitch(sound_system *sound, int slot);

/* Both act on `count` slots in a row, and on the same sample. */
void slots_pause(sound_system *sound, int first, int count, bool paused);
void slots_seek(sound_system *sound, int first, int count, double seconds);

/* Seconds of its sound that a busy slot has played. */
double slot_time(const sound_system *sound, int slot);

int frames_of_fade(float seconds);

/* ---- stream.c ---- */

/* On virtual time: has each pulled stream filled. */
void streams_pull(sound_system *sound);

/* At the end: no callback runs after this. */
void streams_stop_pulling(sound_system *sound);

#endif
