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
    return simd_narrow_high(wide_mul(simd_widen(pixels), factors));
}

SIMD_INLINE simd_u32 pixels_blend(simd_u32 under, simd_u32 over, sc_blend blend) {
    if (blend == SC_BLEND_ALPHA)
        return simd_add_bytes(over, simd_behind(under, over));
    if (blend == SC_BLEND_ADD)
        return simd_add_bytes(under, over & ~ALPHA_BITS);
    if (blend == SC_BLEND_MULTIPLY) {
        simd_u16 clearness = simd_alphas(~over);
        simd_u32 filter = simd_add_bytes(over, (simd_u32)(clearness | clearness << 8));
        return pixels_tint(under, wide_factors(filter));
    }
    if (blend == SC_BLEND_ERASE)
        return simd_behind(under, over);
    return over;
}

/* `from` at 0 and `to` at 256. Both halves of a lane of `share` are the same. */
SIMD_INLINE simd_u32 pixels_mix(simd_u32 from, simd_u32 to, simd_u16 share) {
    simd_wide start = simd_widen(from), change = wide_sub(simd_widen(to), start);
    return simd_narrow_high(wide_add(wide_mul(change, simd_spread_low((simd_u32)share)),
                                     wide_mul(start, wide_splat(256))));
}

SIMD_INLINE void pixels_paint(uint32_t *at, simd_u32 over, sc_blend blend) {
    simd_store(at, pixels_blend(simd_load(at), over, blend));
}

SIMD_INLINE void pixels_store_row(uint32_t *at, const simd_u32 *pixels, int vectors) {
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < vectors; i++)
        simd_store(at + i * SIMD_LANES, pixels[i]);
}

/* Up to four vectors. All are read before any is written, or the compiler could not interleave
 * them. */
SIMD_INLINE void pixels_paint_row(uint32_t *at, const simd_u32 *over, int vectors, sc_blend blend) {
    simd_u32 painted[4];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < vectors; i++)
        painted[i] = pixels_blend(simd_load(at + i * SIMD_LANES), over[i], blend);
    pixels_store_row(at, painted, vectors);
}

/* For a shape that covers a share of each pixel. */
SIMD_INLINE simd_u32 pixels_covered(simd_u32 under, simd_u32 over, simd_u16 share, sc_blend blend) {
    return blend == SC_BLEND_OPAQUE ? pixels_mix(under, over, share)
                                    : pixels_blend(under, simd_scale_bytes(over, share), blend);
}

SIMD_INLINE void pixels_cover(uint32_t *at, simd_u32 over, simd_u16 share, sc_blend blend) {
    simd_store(at, pixels_covered(simd_load(at), over, share, blend));
}

/* ---- Reading textures. Fractions hold x in the low half, and y in the high. ---- */

enum { BETWEEN_BITS = 6 }; /* of simd_gather_between's weights */

SIMD_INLINE simd_wide pixels_mix_rows(simd_wide upper, simd_wide lower, simd_wide share) {
    simd_wide change = wide_sub(lower, upper);
    change =
        (simd_wide){simd_mul_q15(change.low, share.low), simd_mul_q15(change.high, share.high)};
    return simd_round_q6(wide_add(upper, change));
}

/* The same, narrowed. */
SIMD_INLINE simd_u32 pixels_between_rows(simd_wide upper, simd_wide lower, simd_wide share) {
    simd_wide change = wide_sub(lower, upper);
    return simd_narrow_64ths(wide_add(upper, (simd_wide){simd_mul_q15(change.low, share.low),
                                                         simd_mul_q15(change.high, share.high)}));
}

SIMD_INLINE simd_wide pixels_bilinear(const uint32_t *texels, int pitch, const uint32_t *offsets,
                                      simd_u16 fractions) {
    simd_wide rows[2];
    simd_gather_between((const uint32_t *[]){texels, texels + pitch}, offsets,
                        (simd_u32)(fractions >> (16 - BETWEEN_BITS)), rows);
    return pixels_mix_rows(rows[0], rows[1], simd_spread_high((simd_u32)(fractions >> 1)));
}

#endif
