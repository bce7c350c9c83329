/* Sound: effects, music and streams. Loading from files is in assets.h.
 *
 * A frame is one sample for each channel. A gain is a factor: 1 leaves a sound as it is. Every
 * start, stop and change is ramped over a few milliseconds, so that nothing clicks. */
#ifndef SCANOUT_SOUND_H
#define SCANOUT_SOUND_H

#include <scanout/math.h>

#define SC_MIX_RATE 48000 /* what the mixer runs at; other rates are resampled */
#define SC_MAX_VOICES 256
#define SC_MUSIC_TRACKS 4

/* ---- Sounds ---- */

typedef struct sc_sound {
    uint32_t id;
} sc_sound;

typedef enum sc_sample_format {
    SC_SAMPLE_S16, /* int16_t */
    SC_SAMPLE_F32, /* float, from -1 to 1 */
    SC_SAMPLE_U8   /* uint8_t, with silence at 128 */
} sc_sample_format;

typedef struct sc_sound_desc {
    const void *samples; /* left and right in turn, if there are two channels */
    size_t frames;
    int rate;     /* frames a second; default SC_MIX_RATE */
    int channels; /* 1 or 2; default 1 */
    sc_sample_format format;
    SC_RESERVED(8);
} sc_sound_desc;

/* Makes a sound from a copy of raw samples. */
SC_API sc_sound sc_create_sound(sc_engine *engine, const sc_sound_desc *desc, sc_error *error);

/* Stops every voice and track that plays the sound, and frees it once the mixer has let go. */
SC_API void sc_destroy_sound(sc_engine *engine, sc_sound sound);

/* How long the sound lasts, at its own pitch. */
SC_API double sc_sound_seconds(const sc_engine *engine, sc_sound sound);

/* From its next start, a looping sound plays up to `end_frame` and goes back to `start_frame`. An
 * end of 0 is the sound's own. Files bring theirs: a WAV's first loop, or the LOOPSTART tag with
 * LOOPLENGTH or LOOPEND. */
SC_API bool sc_set_sound_loop(sc_engine *engine, sc_sound sound, size_t start_frame,
                              size_t end_frame, sc_error *error);

/* ---- Effects ---- */

/* One playing of a sound. The handle goes stale when that ends. */
typedef struct sc_voice {
    uint32_t id;
} sc_voice;

typedef struct sc_play_desc {
    float gain;  /* default 1 */
    float pan;   /* from -1, left, to 1, right */
    float pitch; /* 2 is an octave up and twice as fast; default 1 */
    bool loop;
    bool silent;  /* start at gain 0 */
    int priority; /* with every voice busy, the oldest of the lowest priority gives way */

    bool positioned;     /* take gain and pan from where the listener is */
    sc_vec3 position;    /* in the game's own units */
    float near_distance; /* full gain within this, and half at twice as far; default 1 */
    float far_distance;  /* silent beyond this; default: no limit */
    uint32_t literal;    /* set by sc_default_play_desc */
    SC_RESERVED(7);
} sc_play_desc;

/* The defaults, with SC_AUTO for the far distance. A gain or a distance of 0 is then silence, and a
 * pitch of 0 the lowest, 1/64. */
SC_API sc_play_desc sc_default_play_desc(void);

/* Plays a sound; `desc` may be NULL. Gives id 0 if all voices have a higher priority, or if
 * sound is away and it does not loop. */
SC_API sc_voice sc_play_sound(sc_engine *engine, sc_sound sound, const sc_play_desc *desc);

/* Fades a voice out over `seconds`, which may be 0, and ends it. */
SC_API void sc_stop_voice(sc_engine *engine, sc_voice voice, float seconds);

/* True until the voice has ended, been stopped or given way. */
SC_API bool sc_voice_playing(const sc_engine *engine, sc_voice voice);

/* Holds a voice where it is, or lets it go on. A paused voice counts as playing. */
SC_API void sc_pause_voice(sc_engine *engine, sc_voice voice, bool paused);

/* Where a voice is, in seconds of its sound and with loops included; 0 once it has ended. */
SC_API double sc_voice_time(const sc_engine *engine, sc_voice voice);

/* Moves it to such a time. Past the end, one that does not loop ends. A stream cannot be moved. */
SC_API void sc_seek_voice(sc_engine *engine, sc_voice voice, double seconds);

/* Change a playing voice. Here a gain of 0 is silence, reached after `seconds`. */
SC_API void sc_fade_voice(sc_engine *engine, sc_voice voice, float gain, float seconds);
SC_API void sc_set_voice_pan(sc_engine *engine, sc_voice voice, float pan);
SC_API void sc_set_voice_pitch(sc_engine *engine, sc_voice voice, float pitch);
SC_API void sc_set_voice_position(sc_engine *engine, sc_voice voice, sc_vec3 position);

/* Places the ears for positioned voices. `right` points out of the right ear. At first they are at
 * the origin, with +x to the right. */
SC_API void sc_set_listener(sc_engine *engine, sc_vec3 position, sc_vec3 right);

/* ---- Music ---- */

typedef struct sc_track {
    sc_sound sound;   /* id 0 leaves the track empty */
    float gain;       /* default 1 */
    bool silent;      /* start at gain 0, to be faded in later */
    uint32_t literal; /* set by sc_default_music_desc */
    SC_RESERVED(3);
} sc_track;

typedef struct sc_music_desc {
    sc_track tracks[SC_MUSIC_TRACKS];
    bool once;          /* do not loop */
    float fade_seconds; /* to fade in, while the music before it fades out */
    SC_RESERVED(8);
} sc_music_desc;

/* The defaults, after which a track's gain of 0 is silence. */
SC_API sc_music_desc sc_default_music_desc(void);

/* Replaces the music. Its tracks start on the same sample and stay in step, heard or not. */
SC_API bool sc_play_music(sc_engine *engine, const sc_music_desc *desc, sc_error *error);

/* Takes one track, from 0 to 3, to `gain` over `seconds`. */
SC_API void sc_fade_track(sc_engine *engine, int track, float gain, float seconds);

/* Fades all tracks out over `seconds`, which may be 0, and ends them. */
SC_API void sc_stop_music(sc_engine *engine, float seconds);

/* True until the music is stopped, or its last track has ended. */
SC_API bool sc_music_playing(const sc_engine *engine);

/* Seconds of the present music that have been mixed, loops included; 0 if none plays. */
SC_API double sc_music_time(const sc_engine *engine);

/* As for a voice. The tracks stay in step. */
SC_API void sc_pause_music(sc_engine *engine, bool paused);
SC_API void sc_seek_music(sc_engine *engine, double seconds);

/* ---- Volume ---- */

/* The player's two settings, from 0 to 1. Both start at 1. Streams count as effects. */
SC_API void sc_set_music_volume(sc_engine *engine, float volume);
SC_API void sc_set_effect_volume(sc_engine *engine, float volume);

/* ---- Streams: samples that the game makes as it goes, as an emulator does ---- */

typedef struct sc_stream sc_stream;

typedef struct sc_stream_desc {
    int rate;     /* default SC_MIX_RATE */
    int channels; /* 1 or 2; default 1 */
    sc_sample_format format;
    size_t capacity; /* the most frames that can be queued; default: a second's worth */

    /* Rate control, for a source that keeps the display's time and not the sound card's. The
     * stream plays up to 3% fast or slow, so that this much is queued after each push. */
    float target_seconds;

    /* Without that: when empty, it waits until this much is queued, or this long after a push. */
    float start_seconds;
    SC_RESERVED(6);
} sc_stream_desc;

/* A stream plays whatever is pushed, and is silent while it is empty. */
SC_API sc_stream *sc_create_stream(sc_engine *engine, const sc_stream_desc *desc, sc_error *error);
SC_API void sc_destroy_stream(sc_engine *engine, sc_stream *stream);

/* Queues samples, and returns how many frames there was room for; it never waits for room. Any
 * thread may push. */
SC_API size_t sc_push_stream(sc_stream *stream, const void *samples, size_t frames);

/* How many pushed frames are not mixed yet. Any thread. */
SC_API size_t sc_stream_queued(const sc_stream *stream);

/* Drops what is queued, without a click: for when a game is loaded or fast-forwarded. Any
 * thread. */
SC_API void sc_flush_stream(sc_stream *stream);

typedef struct sc_stream_status {
    double latency_seconds; /* until a frame that is pushed now is heard: queue and device */
    double speed;           /* by rate control; above 1 is fast */
    uint64_t gaps;          /* how often it ran dry and went on, but for a flush, stop or pause */
    SC_RESERVED(8);
} sc_stream_status;

/* How far behind it is, and how well it keeps up. Any thread. */
SC_API sc_stream_status sc_get_stream_status(const sc_stream *stream);

/* Writes that many frames, in the stream's format. */
typedef void sc_fill_samples(void *samples, size_t frames, void *user);

/* In place of pushing: `fill` is asked for `frames` at a time, up to 65536, whenever less than
 * `start_seconds` (default 0.02) is queued. It runs on an ordinary thread of its own, so it may
 * lock and allocate; on virtual time it runs inside sc_end_frame and the sleeps. Destroying the
 * stream waits up to two seconds for it to return. */
SC_API bool sc_pull_stream(sc_engine *engine, sc_stream *stream, size_t frames,
                           sc_fill_samples *fill, void *user, sc_error *error);

/* The voice that plays the stream, for its gain, pan and pitch. It never gives way to another,
 * and lasts as long as the stream: stopping it drops what is queued, and the next push plays. Any
 * thread. */
SC_API sc_voice sc_stream_voice(const sc_stream *stream);

#endif
