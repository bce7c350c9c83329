/* What is beyond the land: the panorama, the stars, the planet and the sun. */
#ifndef RIFTWING_SKY_H
#define RIFTWING_SKY_H

#include "scene.h"

void sky_draw(const scene *stage);

#endif
