/* The radar: a map that turns with the ship. */
#ifndef RIFTWING_RADAR_H
#define RIFTWING_RADAR_H

#include "../view/scene.h"

/* In pixels. */
void radar_draw(const scene *stage, sc_vec2 middle, float radius, float unit, int index);

#endif
