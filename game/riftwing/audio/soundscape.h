/* What is heard: effects where they happen, the ship's engine, and music that follows the action.
 */
#ifndef RIFTWING_SOUNDSCAPE_H
#define RIFTWING_SOUNDSCAPE_H

#include "../view/audience.h"
#include "noises.h"

typedef enum mood {
    MOOD_TITLE, /* the whole score */
    MOOD_MENU,
    MOOD_PAUSED,
    MOOD_MATCH /* tracks come and go */
} mood;

typedef struct soundscape {
    sc_engine *engine;
    sc_sound noises[NOISE_COUNT];
    int rests[NOISE_COUNT]; /* ticks until each may sound again */
    sc_voice turbine;
    unsigned tracks; /* a bit for each that is playing */
    int heat;        /* ticks for which the fight still counts as fierce */
    bool in_match;   /* the match behind a menu is silent */
} soundscape;

enum { SOUND_EVENTS = ~EVENT_SCORED };

/* Makes every sound, and starts the music. */
bool soundscape_open(soundscape *sound, sc_engine *engine, sc_error *error);

/* Once a tick. `state` may be NULL. */
void soundscape_step(soundscape *sound, mood wanted, const world *state, audience seats);

void soundscape_observe(soundscape *sound, const world *state, audience seats, uint32_t subject,
                        uint32_t kinds);

/* From nowhere in particular. */
void soundscape_play(soundscape *sound, noise which);

#endif
