/* Anti-aliasing, after a scene has been drawn in a tile. */
#ifndef ENGINE_RENDER_KERNELS_EDGES_H
#define ENGINE_RENDER_KERNELS_EDGES_H

#include "engine/render/kernels/tile.h"

/* Smooths the open edges of a scene's entries, from the cursor to `end`, which may be NULL. `area`
 * is the scene's part of the tile, whose depths must have nothing in their low bytes. */
void edges_smooth(tile *canvas, pixel_box area, bin_cursor cursor, const bin_entry *end);

#endif
