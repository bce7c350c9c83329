/* The visible consequences of the rules' events: explosions, sparks, smoke and shaking. */
#ifndef RIFTWING_EFFECTS_H
#define RIFTWING_EFFECTS_H

#include "particles.h"
#include "trails.h"

typedef struct effects {
    particles pool;
    trails ribbons;
    float shake[MAX_PILOTS]; /* of each one's camera, from 0 to 1 */
} effects;

enum {
    EFFECT_EVENTS = EVENT_ARRIVED | EVENT_HIT | EVENT_DESTROYED | EVENT_SCRAPED | EVENT_COLLECTED |
                    EVENT_BURST | EVENT_CRASHED | EVENT_BOSS_STAGE
};

void effects_observe(effects *show, const world *state, uint32_t subject, uint32_t kinds);

/* Once a tick, before its events. */
void effects_step(effects *show, const world *state);

#endif
