/* Billboards: sprites that are tested against a scene's depth. */
#include "engine/render/kernels/shade.h"
#include "engine/render/kernels/spans.h"

SIMD_INLINE void paint_billboard(uint32_t depth_word, const tile_part *part,
                                 const span_table *spans, const billboard_order *billboard,
                                 sc_blend blend, bool is_bilinear) {
    const sprite *drawn = &billboard->sprite;
    const face_style *style = billboard->item.style;
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_i32 depth = (simd_i32)simd_splat(depth_word);
    simd_u32 forced_alpha = simd_splat(forced_alpha_of(&drawn->source)),
             color = simd_splat(drawn->tint);
    const fog_ramp *fog = &style->scene->fog;
    simd_wide visibility = shade_visibility(fog, simd_splat_f32(billboard->distance));
    bool has_fog = style->is_fogged && fog->offset + fog->slope * billboard->distance < 1;
    if (has_fog && blend == SC_BLEND_ADD) {
        color = shade_fog(color, style, blend, visibility);
        has_fog = false;
    }
    simd_wide tint = wide_factors(color);

    uint32_t *row = part->corner;
    for (int y = 0; y < part->height; y++, row += TILE_ROW_WORDS) {
        span_walk walk = spans_start(spans, &strides, y);
        uint32_t *at = row + spans->first[y], *end = row + spans->end[y];
        simd_i32 left = (simd_i32)simd_splat(spans->end[y] - spans->first[y]) - simd_lanes();
        for (; at < end; at += SIMD_LANES, left -= SIMD_LANES, walk = spans_step(walk, &strides)) {
            simd_i32 shows = shade_shows(at, depth) & (left > 0);
            if (!simd_any(shows))
                continue;
            simd_spilled room;
            simd_u32 texels = sprite_read(&reader, simd_spill(&room, sprite_offsets(&reader, walk)),
                                          sprite_fractions(&reader, walk), is_bilinear);
            shade_paint(at, pixels_tint(texels | forced_alpha, tint), shows, depth, style, blend,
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
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ADD, true);
    else if (blend == SC_BLEND_ADD)
        paint_billboard(depth, &part, &spans, billboard, SC_BLEND_ADD, false);
    else
        paint_billboard(depth, &part, &spans, billboard, blend, is_bilinear);
}
