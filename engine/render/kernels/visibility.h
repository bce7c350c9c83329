/* What a tile need not draw, because later orders hide it. The picture is the same either way.
 *
 * The tile's entries are walked backwards, gathering the cells that opaque things cover. A cell is
 * CELL_WIDTH pixels of one row, and a column of them is the bits of one word. */
#ifndef ENGINE_RENDER_KERNELS_VISIBILITY_H
#define ENGINE_RENDER_KERNELS_VISIBILITY_H

#include "engine/render/kernels/tile.h"

/* The rows of one column that a blit must blend, and those that it can copy. */
typedef struct shown_cells {
    uint64_t blended, copied;
} shown_cells;

/* An entry that need not be drawn whole. */
typedef struct shown_part {
    const bin_entry *entry;
    pixel_box area;           /* empty if nothing shows; only a fill or a blit is cut down */
    const shown_cells *cells; /* for each column that the area touches, or NULL */
} shown_part;

enum { MAX_SHOWN_PARTS = 1024, MAX_SHOWN_COLUMNS = 2048 }; /* past these, more is drawn */

typedef struct tile_plan {
    bin_cursor start;
    pixel_box backdrop; /* around what the entries do not hide of the tile's old pixels */
    int part_count;
    shown_part parts[MAX_SHOWN_PARTS]; /* the last to be drawn comes first */
    shown_cells columns[MAX_SHOWN_COLUMNS];
} tile_plan;

/* The cursor is at its start. Without `splits_low_blits`, an ORDER_LOW_BLIT hides nothing, and is
 * not split into cells. */
void visibility_plan(tile_plan *plan, pixel_box tile_area, bin_cursor cursor,
                     bool splits_low_blits);

#endif
