/* The title, as solid letters that swoop in. */
#ifndef RIFTWING_LOGO_H
#define RIFTWING_LOGO_H

#include "../art/art.h"

/* `age` is the seconds since it appeared. It is a scene of its own, over what is drawn already. */
void logo_draw(sc_channel *view, const art *assets, float age);

#endif
