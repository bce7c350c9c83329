/* The light that shots, engines and explosions throw on what is near them. */
#ifndef RIFTWING_LIGHTS_H
#define RIFTWING_LIGHTS_H

#include "particles.h"

/* For all that is drawn next. At the lowest quality there is none. */
void lights_shine(const scene *stage, const particles *pool);

#endif
