/* The height of each landscape. Only landscape.c asks these. */
#ifndef RIFTWING_LANDFORMS_H
#define RIFTWING_LANDFORMS_H

#include "landscape.h"

/* Each use of noise or dice has a layer of its own. */
enum {
    LAYER_RIVER = 1,
    LAYER_BEND,
    LAYER_LAKE,
    LAYER_BUTTE,
    LAYER_GULLY,
    LAYER_RUBBLE,
    LAYER_SITE,
    LAYER_SHELF,
    LAYER_FLOE,
    LAYER_SPIRE,
    LAYER_THICKET
};

int32_t canyons_height(int32_t x, int32_t z);
int32_t glacier_height(int32_t x, int32_t z);

/* A horn of ice, which fits in the cone of this size that stands on the water. */
typedef struct spire {
    ivec3 base;
    int32_t radius, height;
} spire;

/* The only one that can be near a point. Its height is 0 if there is none. */
spire glacier_spire(int32_t x, int32_t z);

#endif
