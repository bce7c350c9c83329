/* Effects and music, all synthesised at the start. */
#ifndef GOO_SOUNDS_H
#define GOO_SOUNDS_H

#include "numbers.h"

typedef enum effect { PLOP, GULP, SQUELCH, SPLASH, ALARM, BURST, FANFARE, LAMENT, EFFECTS } effect;

/* Each mood adds one track of the music. */
typedef enum mood { CALM, LIVELY, TENSE, MOODS_OF_MUSIC } mood;

typedef struct sounds {
    sc_engine *engine;
    sc_sound effects[EFFECTS];
    mood playing;
} sounds;

/* Also starts the music. */
bool make_sounds(sounds *audio, sc_engine *engine, sc_error *error);
void play_effect(const sounds *audio, effect heard, const sc_play_desc *voice);
void set_mood(sounds *audio, mood wanted);

#endif
