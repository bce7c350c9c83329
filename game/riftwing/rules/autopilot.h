/* The bot, which flies with the same stick and buttons as a player. */
#ifndef RIFTWING_AUTOPILOT_H
#define RIFTWING_AUTOPILOT_H

#include "world.h"

/* It remembers nothing, so it can take over any pilot at any tick. */
pilot_input autopilot(const world *state, int index);

#endif
