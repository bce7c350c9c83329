/* Drawing what the rules move: ships, shots and pick-ups. */
#ifndef RIFTWING_ACTORS_H
#define RIFTWING_ACTORS_H

#include "scene.h"

void actors_draw(const scene *stage);

#endif
