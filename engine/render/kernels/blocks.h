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
    return clamp_int((detail - 2 * logarithm_of(inverse_depth)) / LOGARITHM_ONE, 0,
                     texture->level_count - 1);
}

/* Finds the rows in which a triangle touches columns that start at `x`, or covers them. Each edge
 * is solved for the row at which it crosses a column's best pixel, or for covering its worst. It
 * errs towards touching, and away from covering. */
SIMD_INLINE void blocks_find_rows(row_ranges *rows, const edge_function edges[3], int x, int width,
                                  int height, bool must_cover) {
    const float slack = must_cover ? -0.01f : 0.01f;
    for (int column = 0; x < width; column += SIMD_LANES, x += SIMD_LANES * BLOCK_SIZE) {
        simd_f32 top = simd_splat_f32(-1), bottom = simd_splat_f32((float)height);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            edge_function edge = edges[i];
            int best = must_cover ? min_int(edge.across, 0) : max_int(edge.across, 0);
            simd_i32 value = (simd_i32)simd_ramp(
                edge.origin + edge.across * x + best * (BLOCK_SIZE - 1), edge.across * BLOCK_SIZE);
            float rows_each = edge.down == 0 ? -1e6f : -1 / (float)edge.down;
            simd_f32 crossing = simd_linear(simd_to_float(value), rows_each, rows_each / 2);
            simd_i32 is_top = (simd_i32)simd_splat(-(edge.down >= 0));
            top = simd_select_f32(is_top, simd_max(crossing, top), top);
            bottom = simd_select_f32(is_top, bottom, simd_min(crossing, bottom));
        }
        top = simd_clamp(simd_add(top, simd_splat_f32(1 - slack)), 0, (float)height);
        bottom = simd_clamp(simd_add(bottom, simd_splat_f32(1 + slack)), 0, (float)height);
        simd_store((uint32_t *)rows->first + column, (simd_u32)simd_truncate(top));
        simd_store((uint32_t *)rows->end + column, (simd_u32)simd_truncate(bottom));
    }
}

/* Finds the rows that it touches and covers, and notes what it hides if it is opaque. */
void blocks_classify(scene_tile *stage, large_triangle *triangle);

/* Paints a cut-out or blended triangle. */
void blocks_paint(scene_tile *stage, const large_triangle *triangle);

#endif
