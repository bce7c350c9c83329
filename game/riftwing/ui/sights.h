/* The parts of the display that are pinned to the world: the sights, and marks on ships. */
#ifndef RIFTWING_SIGHTS_H
#define RIFTWING_SIGHTS_H

#include "../view/scene.h"

void sights_draw(const scene *stage, float unit, int index);

#endif
