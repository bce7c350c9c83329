/* A gain on its way, in a straight line, to a target. */
#ifndef ENGINE_SOUND_RAMP_H
#define ENGINE_SOUND_RAMP_H

typedef struct ramp {
    float target;
    float slope; /* a frame */
    int frames;  /* still to go */
} ramp;

/* Worked out from the end, so that no error adds up over a long fade. */
static inline float ramp_value(const ramp *gain) {
    return gain->target - gain->slope * (float)gain->frames;
}

/* `frames` is above 0. */
static inline void ramp_to(ramp *gain, float target, int frames) {
    *gain = (ramp){target, (target - ramp_value(gain)) / (float)frames, frames};
}

static inline void ramp_advance(ramp *gain, int frames) {
    gain->frames = gain->frames > frames ? gain->frames - frames : 0;
}

#endif
