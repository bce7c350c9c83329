/* Large triangles, which are drawn in columns of eight pixels, and hidden in blocks of 8 by 8. */
#ifndef ENGINE_RENDER_KERNELS_BLOCKS_H
#define ENGINE_RENDER_KERNELS_BLOCKS_H

#include "engine/render/kernels/patch.h"

#define blocks_classify SIMD_NAME(blocks_classify)
#define blocks_paint SIMD_NAME(blocks_paint)

/* Floats' bits, cut short by this much, serve as logarithms. */
enum { LOGARITHM_SHIFT = 8, LOGARITHM_ONE = 1 << (23 - LOGARITHM_SHIFT) };

SIMD_INLINE int32_t logarithm_of(float value) {
    return (int32_t)((bits_of(value) & INT32_MAX) >> LOGARITHM_SHIFT) - 127 * LOGARITHM_ONE;
}

/* The texels that a pixel spans on a slanted face go with the square of its distance. `detail` is
 * their logarithm at a distance of one. */
SIMD_INLINE int level_for(const image *texture, int32_t detail, float inverse_depth) {
    unsigned level = (unsigned)max_int(detail - 2 * logarithm_of(inverse_depth), 0) / LOGARITHM_ONE;
    return min_int((int)level, texture->level_count - 1);
}

/* A triangle's edges side by side, so that one division serves all three. */
typedef struct edge_solver {
    simd_int_quad origin, across, is_top;
    simd_quad rows_each; /* for each unit of the edge function */
} edge_solver;

SIMD_INLINE edge_solver edge_solver_for(const edge_function edges[3]) {
    const simd_quad if_upright = {-1e6f, -1e6f, -1e6f, -1e6f};
    simd_int_quad down = {edges[0].down, edges[1].down, edges[2].down}, is_upright = down == 0;
    simd_quad rows_each = -1 / __builtin_convertvector(down | is_upright, simd_quad);
    return (edge_solver){{edges[0].origin, edges[1].origin, edges[2].origin},
                         {edges[0].across, edges[1].across, edges[2].across},
                         down >= 0,
                         (simd_quad)(((simd_int_quad)if_upright & is_upright) |
                                     ((simd_int_quad)rows_each & ~is_upright))};
}

typedef struct lane_rows {
    simd_i32 first, end;
} lane_rows;

/* The rows in which a triangle touches columns that start at `lefts`, or covers them. Each edge is
 * solved for the row at which it crosses a column's best pixel, or for covering its worst. It errs
 * towards touching, and away from covering. */
SIMD_INLINE lane_rows blocks_solve(const edge_solver *edges, simd_i32 lefts, int column_width,
                                   int height, bool must_cover) {
    const float slack = must_cover ? -0.01f : 0.01f;
    simd_int_quad best = edges->across & (must_cover ? edges->across < 0 : edges->across > 0);
    simd_int_quad origin = edges->origin + best * column_width - best;
    simd_quad half_row = edges->rows_each / 2;
    simd_f32 top = simd_splat_f32(-1), bottom = simd_splat_f32((float)height);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        simd_u32 value = (simd_u32)lefts * (uint32_t)edges->across[i] + (uint32_t)origin[i];
        simd_f32 crossing =
            simd_linear(simd_to_float((simd_i32)value), edges->rows_each[i], half_row[i]);
        simd_i32 is_top = (simd_i32)simd_splat(edges->is_top[i]);
        top = simd_select_f32(is_top & (crossing > top), crossing, top);
        bottom = simd_select_f32(~is_top & (crossing < bottom), crossing, bottom);
    }
    top = simd_add(top, simd_splat_f32(1 - slack));
    bottom = simd_add(bottom, simd_splat_f32(1 + slack));
    return (lane_rows){simd_truncate_within(top, 0, (float)height),
                       simd_truncate_within(bottom, 0, (float)height)};
}

SIMD_INLINE void store_rows(int32_t *first, int32_t *end, lane_rows rows) {
    simd_store((uint32_t *)first, (simd_u32)rows.first);
    simd_store((uint32_t *)end, (simd_u32)rows.end);
}

/* For the columns from `x` on. `covered` may be NULL. All are found in one loop, as
 * they share most of what it takes. */
SIMD_INLINE void blocks_find_rows(const edge_solver *edges, int x, int width, int height,
                                  row_ranges *touched, row_ranges *covered, row_ranges *halves) {
    for (ptrdiff_t i = 0; x < width; i += SIMD_LANES, x += SIMD_LANES * BLOCK_SIZE) {
        simd_i32 lefts = simd_lanes() * BLOCK_SIZE + x;
        store_rows(touched->first + i, touched->end + i,
                   blocks_solve(edges, lefts, BLOCK_SIZE, height, false));
        if (covered)
            store_rows(covered->first + i, covered->end + i,
                       blocks_solve(edges, lefts, BLOCK_SIZE, height, true));
#pragma GCC unroll 2
        for (ptrdiff_t side = 0; side < 2; side++)
            if (HAS_HALF_COLUMNS)
                store_rows(
                    halves[side].first + i, halves[side].end + i,
                    blocks_solve(edges, lefts + (int)side * SIMD_LANES, SIMD_LANES, height, false));
    }
}

/* Finds the rows that it touches and covers, and notes what it hides if it is opaque. */
void blocks_classify(scene_tile *stage, large_triangle *triangle);

/* Paints a cut-out or blended triangle. */
void blocks_paint(scene_tile *stage, const large_triangle *triangle);

#endif
