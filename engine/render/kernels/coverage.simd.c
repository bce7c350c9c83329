/* From a tile's edges to its cells. Heights count FULL_COVERAGE to a pixel. */
#include "engine/render/kernels/coverage.h"

#include <stdlib.h>

#include "engine/base/prefetch.h"

enum {
    PER_SUBPIXEL = FULL_COVERAGE / PATH_SUBPIXELS,
    CELL_SPAN = CELL_WIDTH * PATH_SUBPIXELS,
    LAST_ROW = TILE_HEIGHT - 1
};

SIMD_INLINE void add_to(uint32_t *sums, simd_i32 more) {
    simd_store(sums, simd_load(sums) + (simd_u32)more);
}

/* An edge down the tile's left side touches no cell. */
static void add_left_edge(coverage *found, int from, int to) {
    simd_f32 start = simd_splat_f32((float)(from * PER_SUBPIXEL));
    simd_f32 end = simd_splat_f32((float)(to * PER_SUBPIXEL));
    for (int row = 0; row < TILE_HEIGHT; row += SIMD_LANES) {
        simd_f32 top = simd_scale(simd_count_from(row), FULL_COVERAGE);
        add_to(found->carried + row,
               simd_truncate(simd_sub(simd_clamp(simd_sub(end, top), 0, FULL_COVERAGE),
                                      simd_clamp(simd_sub(start, top), 0, FULL_COVERAGE))));
    }
}

SIMD_INLINE void add_upright_rows(tile *canvas, int column, int first, int end,
                                  const simd_f32 *shares, int height) {
    simd_i32 areas[CELL_VECTORS];
#pragma GCC unroll 8
    for (int i = 0; i < CELL_VECTORS; i++)
        areas[i] = simd_truncate(simd_scale(shares[i], (float)height));
    for (int row = first; row < end; row++) {
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < CELL_VECTORS; i++)
            add_to(canvas->cell_areas[column][row] + i * SIMD_LANES, areas[i]);
        canvas->cell_heights[column][row] += height;
    }
}

static void add_upright_edge(coverage *found, tile *canvas, int x, int from, int to) {
    int column = x / CELL_SPAN, unit = to > from ? PER_SUBPIXEL : -PER_SUBPIXEL;
    int top = min_int(from, to), bottom = max_int(from, to);
    int first = top / PATH_SUBPIXELS, last = (bottom - 1) / PATH_SUBPIXELS;
    float left = (float)(x % CELL_SPAN) / PATH_SUBPIXELS;
    simd_f32 shares[CELL_VECTORS];
    for (int i = 0; i < CELL_VECTORS; i++)
        shares[i] = simd_clamp(simd_linear(simd_count_from(i * SIMD_LANES), 1, 1 - left), 0, 1);
    int first_end = min_int((first + 1) * PATH_SUBPIXELS, bottom);
    add_upright_rows(canvas, column, first, first + 1, shares, (first_end - top) * unit);
    add_upright_rows(canvas, column, first + 1, last, shares, PATH_SUBPIXELS * unit);
    add_upright_rows(canvas, column, last, last + 1, shares,
                     (bottom - max_int(last * PATH_SUBPIXELS, first_end)) * unit);
    found->touched_rows[column] |= rows_between(first, last);
}

/* The part of an edge that lies in one column, from left to right. One that rises is worked out
 * upside down, so that it descends. */
typedef struct slope {
    int start;    /* the edge's first height, from the tile's top or bottom */
    int from, to; /* this part's */
    int column;
    int flip;             /* LAST_ROW if it rises */
    int sign;             /* of its winding */
    float left;           /* from the edge's start to the column */
    float descent, drift; /* for each pixel to the right; and half the inverse */
} slope;

/* Slopes are listed first and drawn later, so that no branch waits for a division. */
typedef struct slope_list {
    slope items[64 + TILE_CELLS];
    int count;
} slope_list;

/* A pixel's area is a rectangle down to where the edge leaves it on the right, less a trapezium
 * from where it came in on the left. */
SIMD_INLINE void add_slope(coverage *found, tile *canvas, slope part) {
    simd_f32 lefts[CELL_VECTORS], comes_in[CELL_VECTORS], leaves[CELL_VECTORS];
#pragma GCC unroll 8
    for (int i = 0; i < CELL_VECTORS; i++) {
        simd_f32 left = simd_add(simd_count_from(i * SIMD_LANES), simd_splat_f32(part.left));
        comes_in[i] = simd_scale(left, part.descent);
        leaves[i] = simd_add(comes_in[i], simd_splat_f32(part.descent));
        lefts[i] = simd_scale(left, part.sign);
    }
    int first = part.from >> COVERAGE_BITS, last = (part.to - 1) >> COVERAGE_BITS;
    float drift = part.drift * (float)part.sign;
    simd_f32 top = simd_splat_f32((float)(part.from - part.start));
    simd_f32 lowest = simd_splat_f32((float)(part.to - part.start));
    simd_f32 line = simd_splat_f32((float)((first << COVERAGE_BITS) - part.start));
    for (int row = first, from = part.from; row <= last; row++) {
        line = simd_add(line, simd_splat_f32(FULL_COVERAGE));
        simd_f32 bottom = simd_min(line, lowest);
        uint32_t *areas = canvas->cell_areas[part.column][row ^ part.flip];
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < CELL_VECTORS; i++) {
            simd_f32 in = simd_min(simd_max(comes_in[i], top), bottom);
            simd_f32 out = simd_min(simd_max(leaves[i], top), bottom);
            simd_f32 middle = simd_sub(simd_scale(simd_add(in, out), drift), lefts[i]);
            simd_f32 rectangle = simd_linear(simd_sub(out, top), part.sign, part.sign * 0.5f);
            add_to(areas + i * SIMD_LANES,
                   simd_truncate(simd_sub(rectangle, simd_mul(simd_sub(out, in), middle))));
        }
        int end = min_int((row + 1) << COVERAGE_BITS, part.to);
        canvas->cell_heights[part.column][row ^ part.flip] += (end - from) * part.sign;
        from = end;
        top = bottom;
    }
    first ^= part.flip;
    last ^= part.flip;
    found->touched_rows[part.column] |= rows_between(min_int(first, last), max_int(first, last));
}

static void add_slopes(coverage *found, tile *canvas, slope_list *list) {
    for (int i = 0; i < list->count; i++)
        add_slope(found, canvas, list->items[i]);
    list->count = 0;
}

SIMD_INLINE void list_slope(slope_list *list, path_vertex from, path_vertex to) {
    int left = min_int(from.x, to.x), right = max_int(from.x, to.x);
    int descent = (to.y - from.y) * PER_SUBPIXEL, height = abs(descent);
    bool rises = (from.x < to.x) != (descent > 0);
    int start =
        rises ? TILE_HEIGHT * PATH_SUBPIXELS - max_int(from.y, to.y) : min_int(from.y, to.y);
    float width = (float)(right - left) / PATH_SUBPIXELS;
    int first = left / CELL_SPAN, last = (right - 1) / CELL_SPAN;
    float per_pixel = (float)height / width, drift = width / (float)(2 * height);
    float column_left = (float)(first * CELL_SPAN - left) / PATH_SUBPIXELS;
    int count = list->count, top = start *= PER_SUBPIXEL;
    for (int column = first; column <= last; column++) {
        float column_right = column_left + CELL_WIDTH;
        int bottom = start + (int)min_float(column_right * per_pixel + 0.5f, (float)height);
        list->items[count] =
            (slope){start,       top,       bottom, column, rises * LAST_ROW, descent >> 31 | 1,
                    column_left, per_pixel, drift};
        count += bottom > top;
        top = bottom;
        column_left = column_right;
    }
    list->count = count;
}

void coverage_gather(coverage *found, tile *canvas, const path_tile *part) {
    memset(found->touched_rows, 0, sizeof found->touched_rows);
    for (int row = 0; row < TILE_HEIGHT; row += SIMD_LANES)
        simd_store(found->carried + row, simd_splat((uint32_t)part->winding * FULL_COVERAGE));
    slope_list slopes;
    slopes.count = 0;
    for (const path_chain *chain = part->chains; chain; chain = chain->next) {
        prefetch_to_read(chain->next, 0);
        for (int i = 1; i < chain->count; i++) {
            path_vertex from = chain->vertices[i - 1], to = chain->vertices[i];
            if (from.y == to.y)
                continue;
            if (from.x != to.x)
                list_slope(&slopes, from, to);
            else if (from.x == 0)
                add_left_edge(found, from.y, to.y);
            else if (from.x < TILE_CELLS * CELL_SPAN)
                add_upright_edge(found, canvas, from.x, from.y, to.y);
            if (slopes.count > (int)COUNT_OF(slopes.items) - TILE_CELLS)
                add_slopes(found, canvas, &slopes);
        }
    }
    add_slopes(found, canvas, &slopes);
    found->carrying_rows = 0;
    for (int row = 0; row < TILE_HEIGHT; row += SIMD_LANES)
        found->carrying_rows |= (uint64_t)simd_sign_bits(simd_load(found->carried + row) != 0)
                                << row;
    found->touched_columns = 0;
    for (int column = 0; column < TILE_CELLS; column++)
        found->touched_columns |= (uint32_t)(found->touched_rows[column] != 0) << column;
}
