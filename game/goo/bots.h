/* Goos that steer themselves. */
#ifndef GOO_BOTS_H
#define GOO_BOTS_H

#include "world.h"

#define DEMO_SKILL 0.8f

typedef enum difficulty { EASY, NORMAL, HARD, DIFFICULTIES } difficulty;

/* Bots grow more skilful as the game goes on: `progress` is from 0 to 1. */
float skill_at(difficulty level, float progress);

/* Sets one goo's `steer` for this tick. `skill` is from 0, sluggish, to 1. */
void steer_bot(world *dish, int index, float skill);

#endif
