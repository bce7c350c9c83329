/* From a tile's edges to its cells. Heights count FULL_COVERAGE to a pixel. */
#include "engine/render/kernels/coverage.h"

#include <stdlib.h>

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

static void add_upright_edge(coverage *found, tile *canvas, int x, int from, int to) {
    int column = x / CELL_SPAN, sign = to > from ? 1 : -1;
    int top = min_int(from, to), bottom = max_int(from, to);
    int first = top / PATH_SUBPIXELS, last = (bottom - 1) / PATH_SUBPIXELS;
    float left = (float)(x % CELL_SPAN) / PATH_SUBPIXELS;
    simd_f32 shares[CELL_VECTORS];
    for (int i = 0; i < CELL_VECTORS; i++)
        shares[i] = simd_clamp(simd_linear(simd_count_from(i * SIMD_LANES), 1, 1 - left), 0, 1);
    for (int row = first; row <= last; row++) {
        int end = min_int((row + 1) * PATH_SUBPIXELS, bottom);
        int height = (end - top) * PER_SUBPIXEL * sign;
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < CELL_VECTORS; i++)
            add_to(canvas->cell_areas[column][row] + i * SIMD_LANES,
                   simd_truncate(simd_scale(shares[i], (float)height)));
        canvas->cell_heights[column][row] += height;
        top = end;
    }
    found->touched_rows[column] |= rows_between(first, last);
}

/* An edge from left to right. One that rises is worked out upside down, so that it descends. */
typedef struct slope {
    int start;     /* its first height, from the tile's top or bottom */
    int row_flip;  /* LAST_ROW if it rises */
    int sign;      /* of its winding */
    float descent; /* for each pixel to the right */
    float half_drift;
} slope;

/* The part between two heights, which lies in one column. Here a pixel's area is a rectangle down
 * to where the edge leaves it on the right, less a trapezium from where it came in on the left. */
SIMD_INLINE void add_slope_part(coverage *found, tile *canvas, const slope *edge, int column,
                                float column_left, int from, int to) {
    simd_f32 lefts[CELL_VECTORS], comes_in[CELL_VECTORS], leaves[CELL_VECTORS];
#pragma GCC unroll 8
    for (int i = 0; i < CELL_VECTORS; i++) {
        lefts[i] = simd_add(simd_count_from(i * SIMD_LANES), simd_splat_f32(column_left));
        comes_in[i] = simd_scale(lefts[i], edge->descent);
        leaves[i] = simd_add(comes_in[i], simd_splat_f32(edge->descent));
    }
    int first = from >> COVERAGE_BITS, last = (to - 1) >> COVERAGE_BITS;
    simd_f32 top = simd_splat_f32((float)(from - edge->start));
    for (int row = first; row <= last; row++) {
        int end = min_int((row + 1) << COVERAGE_BITS, to);
        simd_f32 bottom = simd_splat_f32((float)(end - edge->start));
        uint32_t *areas = canvas->cell_areas[column][row ^ edge->row_flip];
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < CELL_VECTORS; i++) {
            simd_f32 in = simd_min(simd_max(comes_in[i], top), bottom);
            simd_f32 out = simd_min(simd_max(leaves[i], top), bottom);
            simd_f32 middle = simd_sub(simd_scale(simd_add(in, out), edge->half_drift), lefts[i]);
            simd_f32 area = simd_sub(simd_sub(out, simd_sub(top, simd_splat_f32(0.5f))),
                                     simd_mul(simd_sub(out, in), middle));
            add_to(areas + i * SIMD_LANES, simd_truncate(simd_scale(area, (float)edge->sign)));
        }
        canvas->cell_heights[column][row ^ edge->row_flip] += (end - from) * edge->sign;
        from = end;
        top = bottom;
    }
    first ^= edge->row_flip;
    last ^= edge->row_flip;
    found->touched_rows[column] |= rows_between(min_int(first, last), max_int(first, last));
}

SIMD_INLINE void add_slope(coverage *found, tile *canvas, path_vertex from, path_vertex to) {
    int left = min_int(from.x, to.x), right = max_int(from.x, to.x);
    int left_y = from.x < to.x ? from.y : to.y, right_y = from.y + to.y - left_y;
    bool rises = right_y < left_y;
    int height = abs(right_y - left_y) * PER_SUBPIXEL;
    float width = (float)(right - left) / PATH_SUBPIXELS;
    slope edge = {(rises ? TILE_HEIGHT * PATH_SUBPIXELS - left_y : left_y) * PER_SUBPIXEL,
                  rises ? LAST_ROW : 0, to.y > from.y ? 1 : -1, (float)height / width,
                  width / (float)(2 * height)};
    int column = left / CELL_SPAN, top = edge.start, bottom = top + height;
    float column_left = (float)(column * CELL_SPAN - left) / PATH_SUBPIXELS;
    for (; top < bottom; column++, column_left += CELL_WIDTH) {
        float reach = min_float((column_left + CELL_WIDTH) * edge.descent + 0.5f, (float)height);
        int end = edge.start + (int)reach;
        if (end > top)
            add_slope_part(found, canvas, &edge, column, column_left, top, end);
        top = end;
    }
}

void coverage_gather(coverage *found, tile *canvas, const path_tile *part) {
    memset(found->touched_rows, 0, sizeof found->touched_rows);
    for (int row = 0; row < TILE_HEIGHT; row += SIMD_LANES)
        simd_store(found->carried + row, simd_splat((uint32_t)part->winding * FULL_COVERAGE));
    for (const path_chain *chain = part->chains; chain; chain = chain->next) {
        for (int i = 1; i < chain->count; i++) {
            path_vertex from = chain->vertices[i - 1], to = chain->vertices[i];
            if (from.y == to.y)
                continue;
            if (from.x != to.x)
                add_slope(found, canvas, from, to);
            else if (from.x == 0)
                add_left_edge(found, from.y, to.y);
            else if (from.x < TILE_CELLS * CELL_SPAN)
                add_upright_edge(found, canvas, from.x, from.y, to.y);
        }
    }
    found->carrying_rows = 0;
    for (int row = 0; row < TILE_HEIGHT; row += SIMD_LANES)
        found->carrying_rows |= (uint64_t)simd_sign_bits(simd_load(found->carried + row) != 0)
                                << row;
    found->touched_columns = 0;
    for (int column = 0; column < TILE_CELLS; column++)
        found->touched_columns |= (uint32_t)(found->touched_rows[column] != 0) << column;
}
