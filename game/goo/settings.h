/* What the player has chosen, and keeping it. */
#ifndef GOO_SETTINGS_H
#define GOO_SETTINGS_H

#include "bots.h"

enum { FULL_VOLUME = 10, ARENAS_IN_TURN = ARENAS, ARENA_CHOICES };

typedef struct settings {
    int music_volume, effect_volume;
    int difficulty;
    int arena; /* an arena_kind, or ARENAS_IN_TURN */
} settings;

/* As in the file and on the command line. Each list ends with NULL. */
extern const char *const DIFFICULTY_WORDS[DIFFICULTIES + 1], *const ARENA_WORDS[ARENA_CHOICES + 1];

#define DIFFICULTY_LIST "easy, normal or hard"
#define ARENA_LIST "open, pillars, gates, island, crossroads or all"

/* These take the bindings too, so define the actions first. */
void load_settings(settings *chosen, sc_engine *engine);
void save_settings(settings *chosen, sc_engine *engine);

void apply_volumes(const settings *chosen, sc_engine *engine);

#endif
