/* The title, as solid letters that swoop in. */
#ifndef RIFTWING_LOGO_H
#define RIFTWING_LOGO_H

#include "../art/art.h"

/* `arrival` goes from 0, far away, to 1, in place. It is a scene of its own, over what is drawn. */
void logo_draw(sc_channel *view, const art *assets, float arrival, float seconds);

#endif
