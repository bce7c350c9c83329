/* What each screen puts over the views. */
#ifndef RIFTWING_OVERLAYS_H
#define RIFTWING_OVERLAYS_H

#include "app.h"

void overlays_draw(app *game, sc_channel *view);

#endif
