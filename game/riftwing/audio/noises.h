/* The sound effects. */
#ifndef RIFTWING_NOISES_H
#define RIFTWING_NOISES_H

#include "synth.h"

typedef enum noise {
    NOISE_LASER,
    NOISE_ENEMY_LASER,
    NOISE_MISSILE,
    NOISE_HIT,
    NOISE_SHIELD_HIT,
    NOISE_SCRAPE,
    NOISE_CRASH,
    NOISE_DEFLECTION,
    NOISE_POP,
    NOISE_EXPLOSION,
    NOISE_HUGE_EXPLOSION,
    NOISE_ROLL,
    NOISE_PICKUP,
    NOISE_LOCK,
    NOISE_ALARM,
    NOISE_TARGETED,
    NOISE_LANCE_CHARGE,
    NOISE_LANCE_LOCK,
    NOISE_LANCE,
    NOISE_BOSS_HORN,
    NOISE_BOSS_END,
    NOISE_WAVE,
    NOISE_FANFARE,
    NOISE_MENU_MOVE,
    NOISE_MENU_CHOOSE,
    NOISE_ENGINE, /* a loop */
    NOISE_COUNT
} noise;

pcm_buffer noise_render(noise which);

#endif
