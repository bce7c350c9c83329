/* All that differs between the versions of the rules. A released row never changes. */
#ifndef RIFTWING_TUNING_H
#define RIFTWING_TUNING_H

#include "autopilot.h"

typedef struct wave_plan {
    int raider_squads, lancer_squads, gunships;
    int swarm; /* hives and their mites, together */
    bool boss;
} wave_plan;

typedef struct tuning {
    bool has_landscapes; /* else that byte of the set-up means nothing */
    const wave_plan *waves;
    int wave_count, repeated_waves; /* the last ones come round again */

    /* Pilots. */
    int harm[DIFFICULTY_COUNT], harm_a_wave; /* percent of the damage that they take */
    int recharge_delay, repair;
    int safe_ticks;
    int32_t clear_run; /* for this far ahead of a new ship, nothing is in its way */

    /* The ground. */
    bool overrules_a_dive; /* the ship pulls up even against the stick */
    int graze_damage, scrape_damage, scrape_ticks;
    int crash_damage; /* head on at cruising speed; with 0, a crash is only a scrape */

    /* Enemies. */
    bool finds_range;    /* of a pilot who holds the stick still */
    bool volleys;        /* gunners take turns and aim first, instead of firing at will */
    int32_t firing_cone; /* of a fighter */
    int32_t overtaking;  /* how much faster a distant fighter flies than its quarry flees */
    int hunter_delay;    /* ticks of steady flight that call up fighters; 0 for never */

    const bot_skill *duellists[DIFFICULTY_COUNT];
} tuning;

extern const tuning tunings[RULES_VERSION + 1];

static inline const tuning *tuning_of(const world *state) {
    return &tunings[state->version];
}

#endif
