/* From meshlets to binned triangles: transforming, culling and clipping. */
#ifndef ENGINE_RENDER_DRAW_GEOMETRY_H
#define ENGINE_RENDER_DRAW_GEOMETRY_H

#include "engine/render/draw/bins.h"

void geometry_bin(binner *bins, const geometry_order *geometry);

/* The same for the shadow map that it casts into, if any. */
void geometry_bin_shadow(binner *bins, const geometry_order *geometry);

#endif
