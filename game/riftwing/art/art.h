/* All the textures and models, made at start-up. The engine frees them when it closes. */
#ifndef RIFTWING_ART_H
#define RIFTWING_ART_H

#include "shapes.h"
#include "textures.h"

typedef struct art {
    sc_texture textures[TEXTURE_COUNT];
    model pilots[MAX_PILOTS];
    model enemies[SHIP_KINDS];
    model structures[STRUCTURE_KINDS];
    model pickups[PICKUP_KINDS];
    model missile, logo;
} art;

bool art_create(art *made, sc_engine *engine, sc_error *error);

#endif
