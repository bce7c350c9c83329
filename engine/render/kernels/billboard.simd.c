/* Billboards: sprites that are tested against a scene's depth. */
#include "engine/render/kernels/shade.h"
#include "engine/render/kernels/spans.h"

SIMD_INLINE simd_wide texels_at(const sprite_reader *reader, const uint32_t *offsets,
                                simd_u16 fractions, bool is_bilinear) {
    return is_bilinear ? pixels_bilinear(reader->texels, reader->pitch, offsets, fractions)
                       : simd_widen(simd_gather_at(reader->texels, offsets));
}

SIMD_INLINE bool is_in_fog(const billboard_order *billboard) {
    const face_style *style = billboard->item.style;
    const fog_ramp *fog = &style->scene->fog;
    return style->is_fogged && fog->offset + fog->slope * billboard->distance < 1;
}

/* Light needs no `has_fog`: that only dims its tint. */
SIMD_INLINE void paint_billboard(uint32_t depth_word, const tile_part *part,
                                 const span_table *spans, const billboard_order *billboard,
                                 sc_blend blend, bool is_bilinear, bool has_fog) {
    const sprite *drawn = &billboard->sprite;
    const face_style *style = billboard->item.style;
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_i32 depth = (simd_i32)simd_splat(depth_word);
    simd_wide forced_alpha = simd_widen(simd_splat(forced_alpha_of(&drawn->source)));
    simd_u32 color = simd_splat(drawn->tint);
    const fog_ramp *fog = &style->scene->fog;
    simd_wide visibility = shade_visibility(fog, simd_splat_f32(billboard->distance));
    if (blend == SC_BLEND_ADD && is_in_fog(billboard))
        color = shade_fog(color, style, blend, visibility);
    simd_wide tint = wide_factors(color);

    uint32_t *row = part->corner;
    for (int y = 0; y < part->height; y++, row += TILE_ROW_WORDS) {
        span_walk walk = spans_start(spans, &strides, y);
        uint32_t *at = row + spans->first[y], *end = row + spans->end[y];
        simd_i32 left = (simd_i32)simd_splat(spans->end[y] - spans->first[y]) - simd_lanes();
        for (; at < end; at += (ptrdiff_t)ABREAST * SIMD_LANES) {
            simd_i32 shows[ABREAST], any_shows = {0};
            simd_u16 fractions[ABREAST];
            simd_spilled offsets[ABREAST];
#pragma GCC unroll 2
            for (ptrdiff_t i = 0; i < ABREAST; i++) {
                shows[i] = shade_shows(at + i * SIMD_LANES, depth) & (left > 0);
                any_shows |= shows[i];
                simd_spill(&offsets[i], sprite_offsets(&reader, walk));
                fractions[i] = sprite_fractions(&reader, walk);
                left -= SIMD_LANES;
                walk = spans_step(walk, &strides);
            }
            if (!simd_any(any_shows))
                continue;
            simd_u32 pixels[ABREAST];
#pragma GCC unroll 2
            for (int i = 0; i < ABREAST; i++) {
                simd_wide texels = texels_at(&reader, offsets[i].lanes, fractions[i], is_bilinear);
                texels =
                    (simd_wide){texels.low | forced_alpha.low, texels.high | forced_alpha.high};
                pixels[i] = simd_narrow_high(wide_mul(texels, tint));
            }
#pragma GCC unroll 2
            for (ptrdiff_t i = 0; i < ABREAST; i++)
                shade_paint(at + i * SIMD_LANES, pixels[i], shows[i], depth, style, blend,
                            has_fog ? &visibility : NULL);
        }
    }
}

void scene_paint_billboard(scene_tile *stage, const billboard_order *billboard) {
    tile_part part = tile_part_of(stage->canvas, billboard->item.header.area);
    span_table spans;
    spans_find(&spans, &billboard->sprite.shape, &part, spans_shift_for(&billboard->sprite));
    sc_blend blend = billboard->item.header.blend;
    bool is_bilinear = billboard->sprite.is_bilinear;
    float inverse_depth = viewpoint_inverse_depth(&stage->scene->eye, billboard->distance);
    uint32_t depth = scene_depth_at(stage, inverse_depth * billboard->item.style->depth_scale);
    if (blend == SC_BLEND_ADD && is_bilinear)
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ADD, true, false);
    else if (blend == SC_BLEND_ADD)
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ADD, false, false);
    else if (blend == SC_BLEND_ALPHA && is_bilinear && !is_in_fog(billboard))
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ALPHA, true, false);
    else if (blend == SC_BLEND_ALPHA && !is_in_fog(billboard))
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ALPHA, false, false);
    else
        paint_billboard(depth, &part, &spans, billboard, blend, is_bilinear, is_in_fog(billboard));
}
