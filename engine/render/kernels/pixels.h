/* Arithmetic on vectors of premultiplied pixels. */
#ifndef ENGINE_RENDER_KERNELS_PIXELS_H
#define ENGINE_RENDER_KERNELS_PIXELS_H

#include "engine/render/orders/orders.h"
#include "engine/simd/simd.h"

SIMD_INLINE simd_wide wide_add(simd_wide a, simd_wide b) {
    return (simd_wide){(simd_i16)((simd_u16)a.low + (simd_u16)b.low),
                       (simd_i16)((simd_u16)a.high + (simd_u16)b.high)};
}

SIMD_INLINE simd_wide wide_sub(simd_wide a, simd_wide b) {
    return (simd_wide){(simd_i16)((simd_u16)a.low - (simd_u16)b.low),
                       (simd_i16)((simd_u16)a.high - (simd_u16)b.high)};
}

SIMD_INLINE simd_wide wide_mul(simd_wide a, simd_wide b) {
    return (simd_wide){(simd_i16)((simd_u16)a.low * (simd_u16)b.low),
                       (simd_i16)((simd_u16)a.high * (simd_u16)b.high)};
}

SIMD_INLINE simd_wide wide_splat(int16_t value) {
    return (simd_wide){(simd_i16){0} + value, (simd_i16){0} + value};
}

/* Keeps the sign. */
SIMD_INLINE simd_wide wide_shift_down(simd_wide value, int bits) {
    return (simd_wide){value.low >> bits, value.high >> bits};
}

SIMD_INLINE simd_wide wide_high_bytes(simd_wide value) {
    return (simd_wide){(simd_i16)((simd_u16)value.low >> 8), (simd_i16)((simd_u16)value.high >> 8)};
}

/* What wide_tint takes: 255 becomes 256, so that white changes nothing. */
SIMD_INLINE simd_wide wide_factors(simd_u32 colors) {
    return wide_add(simd_widen(colors), wide_splat(1));
}

SIMD_INLINE simd_wide wide_tint(simd_wide pixels, simd_wide factors) {
    return wide_high_bytes(wide_mul(pixels, factors));
}

/* `from` at 0 and `to` at 256. */
SIMD_INLINE simd_wide wide_mix(simd_wide from, simd_wide to, simd_wide share) {
    return wide_high_bytes(
        wide_add(wide_mul(wide_sub(to, from), share), wide_mul(from, wide_splat(256))));
}

SIMD_INLINE simd_u32 pixels_tint(simd_u32 pixels, simd_wide factors) {
    return simd_narrow(wide_tint(simd_widen(pixels), factors));
}

SIMD_INLINE simd_u32 pixels_blend(simd_u32 under, simd_u32 over, sc_blend blend) {
    if (blend == SC_BLEND_ALPHA)
        return simd_add_bytes(over, simd_scale_bytes(under, 256 - simd_alphas(over)));
    if (blend == SC_BLEND_ADD)
        return simd_add_bytes(under, over & ~ALPHA_BITS);
    if (blend == SC_BLEND_MULTIPLY) {
        simd_u16 clearness = simd_alphas(~over);
        simd_u32 filter = simd_add_bytes(over, (simd_u32)(clearness | clearness << 8));
        return pixels_tint(under, wide_factors(filter));
    }
    if (blend == SC_BLEND_ERASE)
        return simd_scale_bytes(under, 256 - simd_alphas(over));
    return over;
}

/* `from` at 0 and `to` at 256. Both halves of a lane of `share` are the same. */
SIMD_INLINE simd_u32 pixels_mix(simd_u32 from, simd_u32 to, simd_u16 share) {
    return simd_narrow(
        wide_mix(simd_widen(from), simd_widen(to), simd_spread_low((simd_u32)share)));
}

SIMD_INLINE void pixels_paint(uint32_t *at, simd_u32 over, sc_blend blend) {
    simd_store(at, pixels_blend(simd_load(at), over, blend));
}

/* The same for a shape that covers a share of each pixel. */
SIMD_INLINE void pixels_cover(uint32_t *at, simd_u32 over, simd_u16 share, sc_blend blend) {
    if (blend == SC_BLEND_OPAQUE)
        simd_store(at, pixels_mix(simd_load(at), over, share));
    else
        pixels_paint(at, simd_scale_bytes(over, share), blend);
}

/* ---- Reading textures. Fractions hold x in the low half, and y in the high. ---- */

enum { BETWEEN_BITS = 6 }; /* of simd_gather_between's weights */

SIMD_INLINE simd_wide pixels_mix_rows(simd_wide upper, simd_wide lower, simd_wide share) {
    simd_wide change = wide_sub(lower, upper);
    change =
        (simd_wide){simd_mul_q15(change.low, share.low), simd_mul_q15(change.high, share.high)};
    simd_wide half = wide_splat(1 << (BETWEEN_BITS - 1));
    return wide_shift_down(wide_add(wide_add(upper, half), change), BETWEEN_BITS);
}

SIMD_INLINE simd_wide pixels_bilinear(const uint32_t *texels, int pitch, const uint32_t *offsets,
                                      simd_u16 fractions) {
    simd_wide rows[2];
    simd_gather_between((const uint32_t *[]){texels, texels + pitch}, offsets,
                        (simd_u32)(fractions >> (16 - BETWEEN_BITS)), rows);
    return pixels_mix_rows(rows[0], rows[1], simd_spread_high((simd_u32)(fractions >> 1)));
}

#endif
