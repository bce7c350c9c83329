/* What the player has chosen in the menus. */
#ifndef RIFTWING_SETTINGS_H
#define RIFTWING_SETTINGS_H

#include "addresses.h"

#include <scanout/scanout.h>

enum { FULL_VOLUME = 10 };

typedef struct settings {
    int music_volume, effect_volume;
    int difficulty, landscape;
    int quality; /* see view/quality.h */
    bool invert_pitch, rumble, camera_shake, smooth_textures;
    char initials[4]; /* of the last high score, to offer again */
    network_address listen, recent_hosts[RECENT_HOSTS];
    uint64_t saved_hash; /* of all the above, as the file has it */
} settings;

extern const char *const difficulty_names[];

/* Gives the defaults for whatever is not stored, and applies the volumes. */
void settings_load(settings *chosen, sc_engine *engine);
/* Only if something has changed. */
void settings_save(settings *chosen, sc_engine *engine);
void settings_apply_volumes(const settings *chosen, sc_engine *engine);

#endif
