/* Billboards: sprites that are tested against a scene's depth. */
#include "engine/render/kernels/shade.h"
#include "engine/render/kernels/spans.h"

SIMD_INLINE void paint_billboard(const tile_part *part, const span_table *spans,
                                 const billboard_order *billboard, bool is_bilinear) {
    const sprite *drawn = &billboard->sprite;
    const face_style *style = billboard->item.style;
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_wide tint = wide_factors(simd_splat(drawn->tint));
    simd_i32 depth = (simd_i32)simd_splat(bits_of(1 / billboard->distance) & ~SURFACE_BITS);
    const fog_ramp *fog = &style->scene->fog;
    simd_wide visibility = shade_visibility(fog, simd_splat_f32(billboard->distance));
    bool has_fog = style->is_fogged && fog->offset + fog->slope * billboard->distance < 1;

    for (int y = 0; y < part->height; y++) {
        uint32_t *row = part->rows[y].colors + part->x;
        span_walk walk = spans_start(spans, &strides, y);
        int end = (int)spans->end[y];
        for (int x = (int)spans->first[y]; x < end;
             x += SIMD_LANES, walk = spans_step(walk, &strides)) {
            simd_i32 shows = shade_shows(row + x, depth) & (simd_lanes() < end - x);
            if (!simd_any(shows))
                continue;
            simd_u32 texels = sprite_read(&reader, walk, is_bilinear) | drawn->source.forced_alpha;
            shade_paint(row + x, pixels_tint(texels, tint), shows, depth, style,
                        has_fog ? &visibility : NULL);
        }
    }
}

void scene_paint_billboard(scene_tile *stage, const billboard_order *billboard) {
    tile_part part = tile_part_of(stage->canvas, billboard->item.header.area);
    span_table spans;
    spans_find(&spans, &billboard->sprite.shape, &part, spans_shift_for(&billboard->sprite));
    if (billboard->sprite.is_bilinear)
        paint_billboard(&part, &spans, billboard, true);
    else
        paint_billboard(&part, &spans, billboard, false);
}
