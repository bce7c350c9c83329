/* Texturing and fog for scenes. */
#ifndef ENGINE_RENDER_KERNELS_SHADE_H
#define ENGINE_RENDER_KERNELS_SHADE_H

#include "engine/render/kernels/scene_tile.h"

typedef struct texture_reader {
    const uint32_t *texels;
    int pitch, fraction_bits;
    simd_u16 unit; /* multiplying a texcoord by this leaves its fraction */
} texture_reader;

SIMD_INLINE texture_reader texture_reader_for(const image *texture) {
    return (texture_reader){texture->texels, texture->pitch, texture->texcoord_bits,
                            (simd_u16)simd_splat(0x10001u << (16 - texture->texcoord_bits))};
}

SIMD_INLINE simd_u32 texture_offsets(const texture_reader *reader, simd_u32 texcoords) {
    return simd_offsets((simd_u32)((simd_u16)texcoords >> reader->fraction_bits), reader->pitch);
}

SIMD_INLINE simd_wide texture_read_at(const texture_reader *reader, const uint32_t *offsets,
                                      simd_u32 texcoords, bool is_bilinear) {
    if (is_bilinear)
        return pixels_bilinear(reader->texels, reader->pitch, offsets,
                               (simd_u16)texcoords * reader->unit);
    return simd_widen(simd_gather_at(reader->texels, offsets));
}

SIMD_INLINE simd_u32 texture_pixels_at(const texture_reader *reader, const uint32_t *offsets,
                                       simd_u32 texcoords, bool is_bilinear) {
    if (!is_bilinear)
        return simd_gather_at(reader->texels, offsets);
    simd_u16 fractions = (simd_u16)texcoords * reader->unit;
    simd_wide rows[2];
    simd_gather_between((const uint32_t *[]){reader->texels, reader->texels + reader->pitch},
                        offsets, (simd_u32)(fractions >> (16 - BETWEEN_BITS)), rows);
    return pixels_between_rows(rows[0], rows[1], simd_spread_high((simd_u32)(fractions >> 1)));
}

SIMD_INLINE simd_u32 texture_read(const texture_reader *reader, simd_u32 texcoords,
                                  bool is_bilinear) {
    simd_spilled room;
    const uint32_t *offsets = simd_spill(&room, texture_offsets(reader, texcoords));
    return texture_pixels_at(reader, offsets, texcoords, is_bilinear);
}

/* From `fog` at a visibility of 0 to `pixels` at 256. */
SIMD_INLINE simd_u32 shade_through(simd_wide fog, simd_wide pixels, simd_wide visibility) {
    return simd_narrow_sum(wide_mul(wide_sub(pixels, fog), visibility),
                           wide_mul(fog, wide_splat(256)));
}

/* ---- Painting directly, for cut-out and blended things ---- */

/* From 0 to 256. */
SIMD_INLINE simd_wide shade_visibility(const fog_ramp *fog, simd_f32 distance) {
    simd_f32 share = simd_linear(distance, fog->slope * 256, fog->offset * 256 + 0.5f);
    return simd_spread_low((simd_u32)simd_truncate_within(share, 0, 256));
}

/* Light and shadow fade away in fog, and anything else takes its colour. */
SIMD_INLINE simd_u32 shade_fog(simd_u32 pixels, const face_style *style, sc_blend blend,
                               simd_wide visibility) {
    simd_u32 fog = simd_splat(0);
    if (blend == SC_BLEND_ALPHA || blend == SC_BLEND_OPAQUE)
        fog = simd_scale_bytes(simd_splat(style->scene->fog.color), simd_alphas(pixels) + 1);
    return shade_through(simd_widen(fog), simd_widen(pixels), visibility);
}

/* Undoes the premultiplying where alpha is over a half, or cut-outs would have dark rims. */
SIMD_INLINE simd_u32 shade_make_solid(simd_u32 pixels) {
    if (!simd_any((simd_i32)pixels < -(1 << 24)))
        return pixels | ALPHA_BITS;
    simd_f32 alpha = simd_max(simd_to_float((simd_i32)(pixels >> 24)), simd_splat_f32(128));
    simd_u32 gain = (simd_u32)simd_truncate(255 * 256.f / alpha) - 256;
    return simd_add_bytes(pixels, simd_scale_bytes(pixels, (simd_u16)simd_join_low(gain, gain))) |
           ALPHA_BITS;
}

/* `visibility` is NULL without fog. */
SIMD_INLINE void shade_paint(uint32_t *colors, simd_u32 pixels, simd_i32 shows, simd_i32 depth,
                             const face_style *style, sc_blend blend, const simd_wide *visibility) {
    if (blend == SC_BLEND_OPAQUE && style->layer == LAYER_CUTOUT) {
        shows &= (simd_i32)pixels >> 31;
        pixels = shade_make_solid(pixels);
    } else if (blend == SC_BLEND_OPAQUE) {
        pixels |= ALPHA_BITS;
    }
    if (visibility)
        pixels = shade_fog(pixels, style, blend, *visibility);
    if (blend != SC_BLEND_OPAQUE) {
        pixels_paint(colors, pixels & (simd_u32)shows, blend);
        return;
    }
    uint32_t *depths = colors + TILE_DEPTHS_AT;
    simd_store(colors, simd_select(shows, pixels, simd_load(colors)));
    simd_store(depths, simd_select(shows, (simd_u32)depth, simd_load(depths)));
}

/* What is painted directly wins a near tie, so that a decal shows on its wall. */
SIMD_INLINE simd_i32 shade_shows(const uint32_t *colors, simd_i32 depth) {
    return (simd_i32)((simd_u32)depth + 2 * (SAMPLER_BITS + 1)) >
           (simd_i32)simd_load(colors + TILE_DEPTHS_AT);
}

#endif
