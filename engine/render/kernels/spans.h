/* Walks through a parallelogram row by row, with texel coordinates in 16.16 fixed point. */
#ifndef ENGINE_RENDER_KERNELS_SPANS_H
#define ENGINE_RENDER_KERNELS_SPANS_H

#include <math.h>

#include "engine/render/kernels/flat.h"

#define spans_find SIMD_NAME(spans_find)
#define effect_paint SIMD_NAME(effect_paint)
#define effect_color_at SIMD_NAME(effect_color_at)

#define FIXED_ONE 65536.f

typedef struct span_table {
    uint32_t first[TILE_HEIGHT], end[TILE_HEIGHT]; /* columns of the part; end may be below first */
    uint32_t u[TILE_HEIGHT], v[TILE_HEIGHT];       /* at the first */
    uint32_t u_step, v_step;
} span_table;

/* `shift` is added to u and v, but does not move the shape's edges. */
void spans_find(span_table *spans, const parallelogram *shape, const tile_part *part, float shift);

/* A bilinear filter counts from the texels' centres. */
SIMD_INLINE float spans_shift_for(const sprite *drawn) {
    return drawn->is_bilinear ? -0.5f : 0;
}

/* It fills its area, and each row of that shows one row of texels. */
SIMD_INLINE bool sprite_keeps_rows(const sprite *drawn) {
    return drawn->shape.is_upright && drawn->shape.v.across == 0;
}

typedef struct span_walk {
    simd_u32 u, v;
} span_walk;

typedef struct span_strides {
    span_walk lanes, vector;
} span_strides;

SIMD_INLINE span_strides spans_strides(const span_table *spans) {
    return (span_strides){
        {simd_ramp(0, spans->u_step), simd_ramp(0, spans->v_step)},
        {simd_splat(spans->u_step * SIMD_LANES), simd_splat(spans->v_step * SIMD_LANES)}};
}

SIMD_INLINE span_walk spans_start(const span_table *spans, const span_strides *strides, int y) {
    return (span_walk){strides->lanes.u + spans->u[y], strides->lanes.v + spans->v[y]};
}

SIMD_INLINE span_walk spans_step(span_walk walk, const span_strides *strides) {
    return (span_walk){walk.u + strides->vector.u, walk.v + strides->vector.v};
}

/* From texels, which may be far outside. */
SIMD_INLINE span_walk span_walk_at(simd_f32 u, simd_f32 v, float shift) {
    const float farthest = 2 * SC_MAX_TEXTURE_SIZE * FIXED_ONE;
    u = simd_clamp(simd_linear(u, FIXED_ONE, shift * FIXED_ONE), -farthest, farthest);
    v = simd_clamp(simd_linear(v, FIXED_ONE, shift * FIXED_ONE), -farthest, farthest);
    return (span_walk){(simd_u32)simd_truncate(u), (simd_u32)simd_truncate(v)};
}

/* ---- Reading a sprite, never outside its source rectangle ---- */

typedef struct sprite_reader {
    const uint32_t *texels;
    int pitch;
    simd_i16 last; /* column and row */
} sprite_reader;

SIMD_INLINE sprite_reader sprite_reader_for(const sprite *drawn) {
    uint32_t last = (uint32_t)(drawn->shape.height - 1) << 16 | (drawn->shape.width - 1);
    return (sprite_reader){drawn->source.texels, drawn->source.pitch, (simd_i16)simd_splat(last)};
}

SIMD_INLINE simd_u32 sprite_position(const sprite_reader *reader, span_walk walk) {
    simd_i16 position = (simd_i16)simd_join_high(walk.u, walk.v);
    return (simd_u32)simd_min_i16(simd_max_i16(position, (simd_i16){0}), reader->last);
}

/* Zero from the last texel on, and before the first. */
SIMD_INLINE simd_u16 sprite_fractions(const sprite_reader *reader, span_walk walk) {
    simd_u16 position = (simd_u16)simd_join_high(walk.u, walk.v);
    return (simd_u16)simd_join_low(walk.u, walk.v) &
           ~(simd_u16)(position >= (simd_u16)reader->last);
}

SIMD_INLINE simd_u32 sprite_offsets(const sprite_reader *reader, span_walk walk) {
    return simd_offsets(sprite_position(reader, walk), reader->pitch);
}

SIMD_INLINE simd_u32 sprite_read(const sprite_reader *reader, const uint32_t *offsets,
                                 simd_u16 fractions, bool is_bilinear) {
    if (!is_bilinear)
        return simd_gather_at(reader->texels, offsets);
    simd_wide rows[2];
    simd_gather_between((const uint32_t *[]){reader->texels, reader->texels + reader->pitch},
                        offsets, (simd_u32)(fractions >> (16 - BETWEEN_BITS)), rows);
    return pixels_between_rows(rows[0], rows[1], simd_spread_high((simd_u32)(fractions >> 1)));
}

SIMD_INLINE simd_u32 sprite_sample(const sprite_reader *reader, span_walk walk, bool is_bilinear) {
    simd_spilled room;
    return sprite_read(reader, simd_spill(&room, sprite_offsets(reader, walk)),
                       sprite_fractions(reader, walk), is_bilinear);
}

/* ---- effect.simd.c ---- */

void effect_paint(const tile_part *part, const span_table *spans, const effect_order *placed);
/* With a bilinear filter, and the sprite's tint. */
simd_u32 effect_color_at(const sprite *drawn, const sprite_effects *effects, simd_f32 u,
                         simd_f32 v);

#endif
