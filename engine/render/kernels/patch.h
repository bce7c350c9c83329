/* A patch is a few rows of one vector of pixels, over which every value changes evenly. Triangles
 * and the sky are cut into patches, so that the loop over pixels only adds. */
#ifndef ENGINE_RENDER_KERNELS_PATCH_H
#define ENGINE_RENDER_KERNELS_PATCH_H

#include "engine/render/kernels/scene_tile.h"

/* Colours have six bits of fraction, and so room to overshoot at a triangle's edge. */
enum { COLOR_FRACTION_BITS = 6, COLOR_ONE = 1 << COLOR_FRACTION_BITS };
#define COLOR_ROUNDING (COLOR_ONE / 2.f)
#define FULL_COLOR (255.f * COLOR_ONE)
#define TEXTURE_ONE 65536.f

/* Coordinates that wrap use all 32 bits for the fraction; clamped ones keep a whole part. */
enum { WRAPPED_SHIFT = 16, CLAMPED_SHIFT = 8 };

typedef struct patch_values {
    simd_u32 u, v;
    simd_wide color;
} patch_values;

typedef struct patch {
    patch_values at, step;
    simd_f32 inverse_depth, inverse_depth_step;
} patch;

typedef struct patch_edges {
    simd_i32 at[3], step[3];
} patch_edges;

typedef enum texture_use {
    TEXTURE_NONE,
    TEXTURE_LATER, /* on the general path, which leaves only depth and identity at first */
    TEXTURE_WRAPPED,
    TEXTURE_CLAMPED
} texture_use;

SIMD_INLINE bool is_textured(texture_use use) {
    return use >= TEXTURE_WRAPPED;
}

SIMD_INLINE texture_use wrapping_of(const face_style *style) {
    return style->is_clamped ? TEXTURE_CLAMPED : TEXTURE_WRAPPED;
}

SIMD_INLINE texture_use texture_use_of(const face_style *style) {
    return style->is_general ? TEXTURE_LATER : style->texture ? wrapping_of(style) : TEXTURE_NONE;
}

/* One level of a texture. */
typedef struct texture_window {
    texture_use use;
    int shift;
    uint32_t u_offset, v_offset; /* taken off coordinates that are in 16.16 */
    simd_i32 u_last, v_last;     /* of those that are clamped */
    simd_u16 origin, size;
} texture_window;

SIMD_INLINE texture_window window_on(const image_level *level, bool is_bilinear, texture_use use) {
    uint32_t if_bilinear = -(uint32_t)is_bilinear;
    uint32_t half_u = level->half_texel_u & if_bilinear, half_v = level->half_texel_v & if_bilinear;
    uint32_t bias = use == TEXTURE_CLAMPED ? 0 : SIMD_FRACTION_BIAS;
    return (texture_window){use,
                            use == TEXTURE_CLAMPED ? CLAMPED_SHIFT : WRAPPED_SHIFT,
                            half_u - bias,
                            half_v - bias,
                            (simd_i32)simd_splat((0xffff - 2 * half_u) << CLAMPED_SHIFT),
                            (simd_i32)simd_splat((0xffff - 2 * half_v) << CLAMPED_SHIFT),
                            (simd_u16)simd_splat(level->origin_texcoord),
                            (simd_u16)simd_splat(level->size_texcoord)};
}

/* A constant `use` makes a loop for that case alone. */
SIMD_INLINE texture_window window_for(const face_style *style, int level_index, texture_use use) {
    if (!is_textured(use))
        return (texture_window){.use = use};
    return window_on(&style->texture->levels[level_index], style->is_bilinear, use);
}

SIMD_INLINE simd_u32 clamp_coordinate(simd_u32 value, simd_i32 last) {
    return (simd_u32)simd_min_i32(simd_max_i32((simd_i32)value, (simd_i32){0}), last)
           << (WRAPPED_SHIFT - CLAMPED_SHIFT);
}

SIMD_INLINE simd_u32 patch_texcoords(const patch *values, const texture_window *window) {
    simd_u32 u = values->at.u, v = values->at.v;
    if (window->use == TEXTURE_CLAMPED) {
        u = clamp_coordinate(u, window->u_last);
        v = clamp_coordinate(v, window->v_last);
    }
    simd_u16 fractions = (simd_u16)simd_join_high(u, v);
    if (window->use == TEXTURE_CLAMPED)
        fractions += SIMD_FRACTION_BIAS;
    return (simd_u32)simd_place_in(fractions, window->origin, window->size);
}

SIMD_INLINE simd_u32 patch_colors(const patch *values) {
    return simd_narrow_q6(values->at.color);
}

SIMD_INLINE simd_wide patch_pack_with_top(simd_f32 blue, simd_f32 green, simd_f32 red,
                                          simd_i32 top) {
    return simd_interleave(
        simd_join_low((simd_u32)simd_truncate(blue), (simd_u32)simd_truncate(green)),
        simd_join_low((simd_u32)simd_truncate(red), (simd_u32)top));
}

SIMD_INLINE simd_wide patch_pack_color(simd_f32 blue, simd_f32 green, simd_f32 red, simd_f32 top) {
    return patch_pack_with_top(blue, green, red, simd_truncate(top));
}

/* From two rows that are 2^bits apart, whose u and v are in 16.16. */
SIMD_INLINE void patch_between(patch *values, const patch_values *top, const patch_values *bottom,
                               int bits, const texture_window *window) {
    values->at = (patch_values){(top->u - window->u_offset) << window->shift,
                                (top->v - window->v_offset) << window->shift, top->color};
    int step_shift = max_int(window->shift - bits, 0);
    values->step =
        (patch_values){(bottom->u - top->u) << step_shift, (bottom->v - top->v) << step_shift,
                       wide_shift_down(wide_sub(bottom->color, top->color), bits)};
}

/* `edges` is NULL where the whole patch is inside. */
SIMD_INLINE void patch_step_down(patch *values, patch_edges *edges) {
    values->inverse_depth = simd_add(values->inverse_depth, values->inverse_depth_step);
    values->at.u += values->step.u;
    values->at.v += values->step.v;
    values->at.color = wide_add(values->at.color, values->step.color);
    if (edges) {
        edges->at[0] += edges->step[0];
        edges->at[1] += edges->step[1];
        edges->at[2] += edges->step[2];
    }
}

/* Negative, and so behind everything, outside the edges. */
SIMD_INLINE simd_i32 patch_depths(const patch *values, const patch_edges *edges, uint32_t key) {
    simd_u32 depths = ((simd_u32)values->inverse_depth | simd_constant(SAMPLER_BITS)) ^ key;
    if (edges)
        depths |= (simd_u32)(edges->at[0] | edges->at[1] | edges->at[2]) & 0x80000000;
    return (simd_i32)depths;
}

/* At the first pixel of the triangle's bounds. */
SIMD_INLINE patch_edges patch_edges_of(const edge_function edges[3]) {
    patch_edges placed;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        placed.at[i] = (simd_i32)simd_ramp(edges[i].origin, edges[i].across);
        placed.step[i] = (simd_i32)simd_splat(edges[i].down);
    }
    return placed;
}

SIMD_INLINE patch_edges patch_edges_moved(patch_edges first, const edge_function edges[3], int x,
                                          int y) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        first.at[i] += edges[i].across * x + edges[i].down * y;
    return first;
}

/* Only where selecting is dear and testing is cheap does it pay to pass over a hidden row. */
#if defined(SIMD_IS_AVX2) || defined(SIMD_IS_NEON)
#define SKIPS_HIDDEN_ROWS false
#else
#define SKIPS_HIDDEN_ROWS true
#endif

/* Leaves an opaque patch of at least one row in the tile, wherever it is nearest. */
SIMD_INLINE void patch_store(uint32_t *colors, int count, patch *values, patch_edges *edges,
                             const texture_window *window, pixel_marks marks) {
    const uint32_t *end = colors + (ptrdiff_t)count * TILE_ROW_WORDS;
    do {
        uint32_t *depths = colors + TILE_DEPTHS_AT, *texcoords = colors + TILE_TEXCOORDS_AT;
        simd_i32 depth = patch_depths(values, edges, marks.depth_key);
        simd_i32 stored = (simd_i32)simd_load(depths), shows = depth > stored;
        if (!SKIPS_HIDDEN_ROWS || simd_any(shows)) {
            simd_u32 own =
                window->use == TEXTURE_LATER ? simd_splat(marks.identity) : patch_colors(values);
            own = simd_select(shows, own, simd_load(colors));
            if (is_textured(window->use))
                simd_store(texcoords, simd_select(shows, patch_texcoords(values, window),
                                                  simd_load(texcoords)));
            simd_store(depths, (simd_u32)simd_max_i32(depth, stored));
            simd_store(colors, own);
        }
        patch_step_down(values, edges);
        colors += TILE_ROW_WORDS;
        __asm__("" : "+r"(colors)); /* or the compiler would step a pointer for every store */
    } while (colors != end);
}

#endif
