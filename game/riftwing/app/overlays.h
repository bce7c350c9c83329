/* What each screen puts over the views. */
#ifndef RIFTWING_OVERLAYS_H
#define RIFTWING_OVERLAYS_H

#include "app.h"

void overlays_draw(app *game, sc_channel *view);

/* In a seat's own view, for the first seconds of a match: its main controls. */
void overlays_draw_reminder(app *game, sc_channel *view, float unit, int seat);

#endif
