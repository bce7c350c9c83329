/* Bots, which fly with the same stick and buttons as a player. They remember nothing, so they can
 * take over any pilot at any tick. */
#ifndef RIFTWING_AUTOPILOT_H
#define RIFTWING_AUTOPILOT_H

#include "world.h"

typedef struct bot_skill {
    int reaction;      /* in ticks: it sees enemies where they were so long ago */
    int32_t aim_error; /* its nose wanders by up to this angle */
    int alertness;     /* the eighths of the time in which it thinks of its buttons */
    int stick_travel;  /* how hard it turns */
    int dodges;        /* the percentage of volleys and lances that it answers */
    int missile_rolls; /* and of missiles */
    int missile_interval;
    int32_t detour;               /* how far it goes for a pick-up */
    int32_t foresight, clearance; /* how far ahead it looks for rock, and how high it passes */
    bool wary;                    /* it also looks where it is turning, and for structures */
} bot_skill;

/* The game is tuned with these, and they are the rivals in a duel: changing one changes the rules.
 */
typedef enum bot_grade { BOT_NOVICE, BOT_FAIR, BOT_GOOD, BOT_ACE, BOT_GRADES } bot_grade;
extern const bot_skill bot_skills[BOT_GRADES];

pilot_input bot_fly(const world *state, int index, const bot_skill *skill);

/* The best of them, who flies the demo. */
pilot_input autopilot(const world *state, int index);

#endif
