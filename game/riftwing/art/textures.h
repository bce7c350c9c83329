/* Every texture, each painted by a function of position. */
#ifndef RIFTWING_TEXTURES_H
#define RIFTWING_TEXTURES_H

#include <scanout/scanout.h>

typedef enum texture_name {
    TEXTURE_GROUND, /* these four repeat, and take their colour from the vertices */
    TEXTURE_CLIFF,
    TEXTURE_WATER,
    TEXTURE_PANELS,
    TEXTURE_CHROME,
    TEXTURE_SKY,
    TEXTURE_PLANET,
    TEXTURE_MITE, /* from afar */
    TEXTURE_GLOW,
    TEXTURE_FLARE,
    TEXTURE_PUFF,
    TEXTURE_RING,
    TEXTURE_COUNT
} texture_name;

sc_texture texture_paint(sc_engine *engine, texture_name name, sc_error *error);

#endif
