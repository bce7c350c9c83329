/* A batch's textures, colours and light come together, and are painted. */
#include "engine/render/kernels/fragments.h"
#include "engine/render/kernels/patch.h"
#include "engine/render/kernels/shade.h"

enum { LEVEL_BITS = 8, LEVEL_ONE = 1 << LEVEL_BITS };

/* ---- Textures. Coordinates are in 16.16. ---- */

SIMD_INLINE simd_u32 texcoords_in(const image_level *level, simd_f32 u, simd_f32 v,
                                  bool is_bilinear, texture_use use) {
    texture_window window = window_on(level, is_bilinear, use);
    patch place = {.at = {.u = ((simd_u32)simd_truncate(u) - window.u_offset) << window.shift,
                          .v = ((simd_u32)simd_truncate(v) - window.v_offset) << window.shift}};
    return patch_texcoords(&place, &window);
}

/* Each lane in a level of its own. */
SIMD_INLINE simd_u32 texcoords_at(const face_style *style, const image *texture,
                                  const fragment *pixels, simd_u32 levels) {
    simd_u32 texcoords = simd_splat(0);
    simd_i32 waiting = pixels->shows;
    do {
        uint32_t level = simd_first(waiting, levels);
        texcoords = simd_select(waiting,
                                texcoords_in(&texture->levels[level], pixels->at[ATTRIBUTE_U],
                                             pixels->at[ATTRIBUTE_V], style->is_bilinear,
                                             wrapping_of(style)),
                                texcoords);
        waiting &= ~(levels == level);
    } while (simd_any(waiting));
    return texcoords;
}

/* The mipmap level, times LEVEL_ONE. Half a float's exponent is the logarithm of its root. */
SIMD_INLINE simd_u32 exact_levels(const fragment_batch *batch, const image *texture,
                                  const fragment *pixels) {
    float ratio = (float)texture->levels[0].width / (float)batch->measured->levels[0].width;
    float widest = (float)(1 << 2 * (texture->level_count - 1));
    simd_f32 footprint = simd_clamp(simd_scale(pixels->footprint, ratio * ratio), 1, widest);
    return ((simd_u32)footprint - bits_of(1)) >> (24 - LEVEL_BITS);
}

/* Where a batch reads a texture. Finding all offsets first leaves no long chain to wait for. */
typedef struct texture_taps {
    simd_u32 texcoords[BATCH_FRAGMENTS];
    simd_spilled offsets[BATCH_FRAGMENTS];
} texture_taps;

static void blend_levels(const fragment_batch *batch, const image *texture, simd_wide *texels) {
    texture_reader reader = texture_reader_for(texture);
    for (int i = 0; i < batch->count; i++) {
        const fragment *pixels = &batch->fragments[i];
        simd_u32 exact = exact_levels(batch, texture, pixels), share = exact % LEVEL_ONE;
        if (!simd_any(pixels->shows & ~(share == 0)))
            continue;
        simd_u32 texcoords =
            texcoords_at(batch->style, texture, pixels, (exact + LEVEL_ONE - 1) / LEVEL_ONE);
        simd_spilled room;
        const uint32_t *offsets = simd_spill(&room, texture_offsets(&reader, texcoords));
        texels[i] = wide_mix(texels[i], texture_read_at(&reader, offsets, texcoords, true),
                             simd_spread_low(share));
    }
}

static void read_texture(const fragment_batch *batch, const image *texture, simd_wide *texels) {
    const face_style *style = batch->style;
    texture_reader reader = texture_reader_for(texture);
    texture_taps taps;
    for (int i = 0; i < batch->count; i++) {
        const fragment *pixels = &batch->fragments[i];
        if (texture->level_count > 1)
            taps.texcoords[i] = texcoords_at(style, texture, pixels,
                                             exact_levels(batch, texture, pixels) / LEVEL_ONE);
        else
            taps.texcoords[i] =
                texcoords_in(texture->levels, pixels->at[ATTRIBUTE_U], pixels->at[ATTRIBUTE_V],
                             style->is_bilinear, wrapping_of(style));
        simd_spill(&taps.offsets[i], texture_offsets(&reader, taps.texcoords[i]));
    }
    for (int i = 0; i < batch->count; i++)
        texels[i] =
            texture_read_at(&reader, taps.offsets[i].lanes, taps.texcoords[i], style->is_bilinear);
    if (style->is_trilinear && texture->level_count > 1)
        blend_levels(batch, texture, texels);
}

SIMD_INLINE simd_u32 read_light_map(const image *map, const fragment *pixels) {
    texture_reader reader = texture_reader_for(map);
    simd_f32 u = simd_scale(simd_clamp(pixels->at[ATTRIBUTE_LIGHT_MAP_U], 0, 1), TEXTURE_ONE);
    simd_f32 v = simd_scale(simd_clamp(pixels->at[ATTRIBUTE_LIGHT_MAP_V], 0, 1), TEXTURE_ONE);
    return texture_read(&reader, texcoords_in(map->levels, u, v, true, TEXTURE_CLAMPED), true);
}

/* ---- Colours ---- */

/* All that comes from no direction. */
static void start_light(fragment_batch *batch) {
    const pixel_shading *shading = &batch->style->pixels;
    for (fragment *pixels = batch->fragments; pixels < batch->fragments + batch->count; pixels++) {
        simd_u32 baked =
            shading->light_map ? read_light_map(shading->light_map, pixels) : simd_splat(0);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            simd_f32 light = simd_splat_f32(shading->light.ambient[i]);
            if (shading->light_map)
                light = simd_scale(simd_to_float((simd_i32)(baked >> 8 * i & 255)), 1.f / 255);
            pixels->light[i] =
                batch->has_vertex_light ? simd_add(light, pixels->at[ATTRIBUTE_LIGHT + i]) : light;
        }
    }
}

/* What texels are multiplied by, where 256 changes nothing. */
SIMD_INLINE simd_wide factors_of(const face_style *style, const fragment *pixels) {
    simd_f32 channels[4] = {[3] = simd_splat_f32(256)};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        simd_f32 color = simd_linear(pixels->at[ATTRIBUTE_COLOR + i], 256 / FULL_COLOR,
                                     -COLOR_ROUNDING * 256 / FULL_COLOR);
        if (style->is_per_pixel)
            color = simd_mul(color, pixels->light[i]);
        channels[i] = simd_clamp(simd_add(color, simd_splat_f32(0.5f)), 0, 256 * BRIGHTEST_LIGHT);
    }
    if (style->layer != LAYER_OPAQUE)
        channels[3] = simd_clamp(simd_scale(pixels->at[ATTRIBUTE_ALPHA], 256 / FULL_COLOR), 0, 256);
    return patch_pack_color(channels[0], channels[1], channels[2], channels[3]);
}

SIMD_INLINE simd_wide shine_of(const pixel_shading *shading, const fragment *pixels) {
    simd_f32 channels[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        channels[i] = simd_clamp(
            simd_linear(pixels->shine[i], (float)(shading->specular >> 8 * i & 255), 0.5f), 0, 255);
    return patch_pack_color(channels[0], channels[1], channels[2], simd_splat_f32(0));
}

SIMD_INLINE simd_i16 brighten(simd_i16 texels, simd_i16 factors) {
    return (simd_i16)simd_mul_high((simd_u16)texels * 257, (simd_u16)factors);
}

/* Highlights and emission fade with what they are on. */
SIMD_INLINE simd_u32 add_glow(simd_u32 colors, simd_wide glow, bool is_opaque) {
    simd_u32 added = simd_narrow(glow) & ~ALPHA_BITS;
    return simd_add_bytes(colors,
                          is_opaque ? added : simd_scale_bytes(added, simd_alphas(colors) + 1));
}

/* `texels` and `glows` are NULL without those textures. */
SIMD_INLINE void paint_batch(const fragment_batch *batch, const simd_wide *texels,
                             const simd_wide *glows, bool is_opaque) {
    const face_style *style = batch->style;
    const pixel_shading *shading = &style->pixels;
    simd_wide forced = simd_widen(simd_splat(texels && style->texture->is_opaque ? ALPHA_BITS : 0));
    simd_wide emission = simd_widen(simd_splat(shading->emission));
    bool has_fog = style_has_fog(style), has_glow = shading->emission | shading->specular;
    for (int i = 0; i < batch->count; i++) {
        const fragment *pixels = &batch->fragments[i];
        simd_wide factors = factors_of(style, pixels), own = texels ? texels[i] : wide_splat(255);
        simd_u32 colors = simd_narrow((simd_wide){brighten(own.low | forced.low, factors.low),
                                                  brighten(own.high | forced.high, factors.high)});
        if (has_glow) {
            simd_wide glow =
                glows ? wide_tint(glows[i], wide_add(emission, wide_splat(1))) : emission;
            if (shading->specular)
                glow = wide_add(glow, shine_of(shading, pixels));
            colors = add_glow(colors, glow, is_opaque);
        }
        simd_wide visibility;
        if (has_fog)
            visibility = shade_visibility(&style->scene->fog, pixels->at[ATTRIBUTE_DISTANCE]);
        shade_paint(tile_pixel(batch->stage->canvas, pixels->x, pixels->y), colors, pixels->shows,
                    pixels->depth, style, is_opaque ? SC_BLEND_OPAQUE : style->header.blend,
                    has_fog ? &visibility : NULL);
    }
}

void fragments_paint(fragment_batch *batch) {
    const face_style *style = batch->style;
    const image *glow = style->pixels.emission_texture;
    if (batch->count == 0)
        return;
    simd_wide texels[BATCH_FRAGMENTS], glows[BATCH_FRAGMENTS];
    if (style->texture)
        read_texture(batch, style->texture, texels);
    if (glow)
        read_texture(batch, glow, glows);
    if (style->is_per_pixel)
        start_light(batch);
    if (style->is_per_pixel && style->is_lit)
        fragments_light(batch);
    if (style->layer == LAYER_OPAQUE)
        paint_batch(batch, style->texture ? texels : NULL, glow ? glows : NULL, true);
    else
        paint_batch(batch, style->texture ? texels : NULL, glow ? glows : NULL, false);
    batch->count = 0;
}
