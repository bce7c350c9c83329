/* The radar: a map that turns with the ship. */
#ifndef RIFTWING_RADAR_H
#define RIFTWING_RADAR_H

#include "../view/space.h"
#include "page.h"

/* Centred on the page's origin. */
void radar_draw(const page *dial, float radius, moment now, int index);

#endif
