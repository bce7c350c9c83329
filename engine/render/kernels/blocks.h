/* Large triangles, which are drawn in blocks of eight by eight pixels. */
#ifndef ENGINE_RENDER_BLOCKS_H
#define ENGINE_RENDER_BLOCKS_H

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
SIMD_INLINE int level_for(const image *sheet, int32_t detail, float nearness) {
    return clamp_int((detail - 2 * logarithm_of(nearness)) / LOGARITHM_ONE, 0,
                     sheet->level_count - 1);
}

/* Finds the blocks that it touches and covers, and notes what it hides if it is opaque. Returns
 * false if it touches none. */
bool blocks_classify(scene_tile *stage, large_triangle *triangle);

/* Paints a cut-out or blended triangle. */
void blocks_paint(scene_tile *stage, const large_triangle *triangle);

#endif
