/* How much of each pixel of a tile a path covers, as a signed area.
 *
 * A tile is cut into columns of CELL_WIDTH pixels, and a row of one is a cell. An edge adds to the
 * cells that it passes: the area to its right for each pixel, and its height, which goes to every
 * cell further right. Painting walks the columns from left to right and carries those heights. */
#ifndef ENGINE_RENDER_KERNELS_COVERAGE_H
#define ENGINE_RENDER_KERNELS_COVERAGE_H

#include "engine/render/kernels/flat.h"

#define coverage_gather SIMD_NAME(coverage_gather)

enum { COVERAGE_BITS = 12, FULL_COVERAGE = 1 << COVERAGE_BITS };

/* Sums wrap round, and come back. Rows are bits. */
typedef struct coverage {
    _Alignas(SIMD_BYTES) uint32_t carried[TILE_HEIGHT];
    uint64_t carrying_rows; /* where `carried` is not 0 */
    uint64_t touched_rows[TILE_CELLS];
    uint32_t touched_columns;
} coverage;

/* Adds to the tile's cells, which the caller must leave zeroed again. */
void coverage_gather(coverage *found, tile *canvas, const path_tile *part);

#endif
