/* Turns the whole mix down while it would clip, and leaves it alone otherwise. */
#ifndef ENGINE_SOUND_LIMITER_H
#define ENGINE_SOUND_LIMITER_H

#include "engine/sound/bus.h"

/* Zero is at rest. */
typedef struct limiter {
    float envelope; /* the recent peak */
    int hold;       /* frames until that starts to fall */
} limiter;

void limiter_run(limiter *state, mix_bus *bus, int count);

#endif
