/* Binning a path: its outline is cut at the tiles' edges, and each tile gets only its own part. */
#ifndef ENGINE_RENDER_DRAW_PATH_BINS_H
#define ENGINE_RENDER_DRAW_PATH_BINS_H

#include "engine/render/draw/bins.h"

/* It adds at most an entry for each tile of the order's area. */
void path_bin(binner *bins, const path_order *path);

#endif
