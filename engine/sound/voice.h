/* One playing of a source, as the mixer sees it. */
#ifndef ENGINE_SOUND_VOICE_H
#define ENGINE_SOUND_VOICE_H

#include "engine/sound/bus.h"
#include "engine/sound/ramp.h"
#include "engine/sound/source.h"

/* A side's gain is the product of the first two and its own. */
typedef enum voice_gain {
    GAIN_LEVEL,    /* what the game asks for */
    GAIN_ENVELOPE, /* the fades at the start and the end */
    GAIN_LEFT,     /* pan, distance and volume */
    GAIN_RIGHT,
    GAIN_COUNT
} voice_gain;

enum { TRAVEL_BITS = 12 };

typedef struct mix_voice {
    sound_source *source; /* NULL while there is nothing to play */
    uint64_t position;    /* in the samples, or from the ring's oldest frame */
    uint32_t step;
    uint32_t pitch_step; /* before a stream's rate control */
    uint64_t travelled;  /* in the source, loops included; in parts of a frame */
    ramp gains[GAIN_COUNT];
    int loop_start, loop_end; /* in samples that are in memory; the end is 0 for no loop */
    bool is_paused;
    bool will_skip;              /* once it has faded out, */
    uint32_t skip_to;            /* to what was written to the ring after this count */
    bool is_dry;                 /* its source has run out, for now or for good */
    float last_left, last_right; /* what it added to the latest frame */

    /* A stream's. */
    bool has_starved;  /* and so its next frame ends a gap */
    bool is_gathering; /* frames, until it has enough to start */
    uint32_t gathered, frames_waited;
} mix_voice;

/* Starts at the beginning, with every gain at 1 and no loop. */
void voice_start(mix_voice *playing, sound_source *source, uint32_t step);

/* Goes to a frame of the sound, loops included. A ring must start there already. */
void voice_seek(mix_voice *playing, int64_t frame);

/* The step that plays `rate` frames a second at `output_rate`, within what the kernels can do. */
uint32_t voice_step(double rate, int output_rate);

/* How many of the next `wanted` frames the source has samples for. */
int voice_available(const mix_voice *playing, int wanted);

/* Adds `count` available frames to the bus, and stays silent for the rest of `block`. */
void voice_mix(mix_voice *playing, mix_bus *bus, int count, int block);

/* Drops the frames before `skip_to`. */
void voice_skip(mix_voice *playing);

/* True if it has faded out, or played all that there will ever be. */
bool voice_has_ended(const mix_voice *playing);

#endif
