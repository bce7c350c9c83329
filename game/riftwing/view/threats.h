/* What tells a pilot of an attack before it comes, and the boss's shields and lance. */
#ifndef RIFTWING_THREATS_H
#define RIFTWING_THREATS_H

#include "scene.h"

/* After all that is solid. */
void threats_draw(const scene *stage);

#endif
