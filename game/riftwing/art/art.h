/* All the textures and models. The engine frees them when it closes. */
#ifndef RIFTWING_ART_H
#define RIFTWING_ART_H

#include "shapes.h"
#include "textures.h"

typedef struct scenery {
    sc_texture textures[SCENERY_COUNT];
    model structures[STRUCTURE_KINDS];
    int sharpness;
    bool painted;
} scenery;

typedef struct art {
    sc_texture textures[TEXTURE_COUNT];
    model pilots[MAX_PILOTS];
    model enemies[SHIP_KINDS];
    scenery landscapes[LANDSCAPE_COUNT];
    model pickups[PICKUP_KINDS];
    model missile, logo;
} art;

bool art_create(art *made, sc_engine *engine, sc_error *error);

/* A landscape's textures are the largest, so they wait until it is shown, and suit the size of the
 * picture. Call this before each frame. */
void art_prepare_landscape(art *made, sc_engine *engine, landscape_kind land);

#endif
