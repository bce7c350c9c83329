/* Drawing a frame: a channel for each player's view, and one above them for what all share. */
#ifndef RIFTWING_FRAME_H
#define RIFTWING_FRAME_H

#include "app.h"

enum { COMMON_CHANNEL = MAX_PILOTS, CHANNEL_COUNT };

void frame_draw(app *game);

#endif
