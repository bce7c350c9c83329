/* Turning a surveyed sector into meshes, one for each texture. */
#ifndef RIFTWING_SECTOR_MESH_H
#define RIFTWING_SECTOR_MESH_H

#include "survey.h"

typedef enum terrain_layer {
    LAYER_GROUND,
    LAYER_CLIFF_FACING_X, /* a cliff's texture runs along whichever axis the wall does */
    LAYER_CLIFF_FACING_Z,
    LAYER_WATER,
    LAYER_TREES,
    LAYER_COUNT
} terrain_layer;

typedef enum detail { DETAIL_FINE, DETAIL_HALF, DETAIL_QUARTER, DETAIL_COUNT } detail;

/* A layer with nothing in it has no mesh. */
typedef struct sector_meshes {
    sc_mesh layers[LAYER_COUNT];
    bool built;
} sector_meshes;

/* Meshes that are `lit` are for the engine to light. Others have the sun baked into their colours.
 */
void sector_meshes_build(sector_meshes *meshes, sc_engine *engine, const survey *land, detail level,
                         bool lit);
void sector_meshes_destroy(sector_meshes *meshes, sc_engine *engine);

#endif
