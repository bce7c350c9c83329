/* Every texture, each painted by a function of position. */
#ifndef RIFTWING_TEXTURES_H
#define RIFTWING_TEXTURES_H

#include "../rules/landscape.h"

#include <scanout/scanout.h>

typedef enum texture_name {
    TEXTURE_PANELS,
    TEXTURE_CHROME,
    TEXTURE_MITE, /* from afar */
    TEXTURE_GLOW,
    TEXTURE_FLARE,
    TEXTURE_PUFF,
    TEXTURE_RING,
    TEXTURE_COUNT
} texture_name;

/* TEXTURE_GLOW has a clear margin, which is cheaper left out than blended. */
enum { GLOW_TEXELS = 128 };
#define GLOW_MARGIN 0.08f
#define GLOW_REACH (1 - 2 * GLOW_MARGIN)

sc_texture texture_paint(sc_engine *engine, texture_name name, sc_error *error);

/* Each landscape has its own of these. */
typedef enum scenery_name {
    SCENERY_GROUND,
    SCENERY_CLIFF,
    SCENERY_WATER,
    SCENERY_SKY,
    SCENERY_PLANET,
    SCENERY_COUNT
} scenery_name;

/* `sharpness` is from 0 to 3. A failure is logged, and leaves that part of the scenery plain. */
sc_texture scenery_paint(sc_engine *engine, landscape_kind land, scenery_name name, int sharpness);

#endif
