/* The vector operations in plain C, for one lane: the reference that the others must equal.
 * Include simd.h instead of this. */
#ifndef ENGINE_SIMD_PLAIN_H
#define ENGINE_SIMD_PLAIN_H

#include <math.h>

/* ---- Floats ---- */

SIMD_INLINE simd_f32 simd_add(simd_f32 a, simd_f32 b) {
    return (simd_f32){a[0] + b[0]};
}

SIMD_INLINE simd_f32 simd_sub(simd_f32 a, simd_f32 b) {
    return (simd_f32){a[0] - b[0]};
}

SIMD_INLINE simd_f32 simd_mul(simd_f32 a, simd_f32 b) {
    return (simd_f32){a[0] * b[0]};
}

SIMD_INLINE simd_f32 simd_sqrt(simd_f32 value) {
    return (simd_f32){sqrtf(value[0])};
}

/* Both give `b` if either is NaN. */
SIMD_INLINE simd_f32 simd_min(simd_f32 a, simd_f32 b) {
    return a[0] < b[0] ? a : b;
}

SIMD_INLINE simd_f32 simd_max(simd_f32 a, simd_f32 b) {
    return a[0] > b[0] ? a : b;
}

/* Towards zero. NaN, and whatever does not fit, gives INT32_MIN. */
SIMD_INLINE simd_i32 simd_truncate(simd_f32 value) {
    return (simd_i32){fabsf(value[0]) < 0x1p31f ? (int32_t)value[0] : INT32_MIN};
}

SIMD_INLINE simd_int_quad simd_truncate_quad(simd_quad value) {
    simd_int_quad whole;
    for (int i = 0; i < 4; i++)
        whole[i] = simd_truncate(simd_splat_f32(value[i]))[0];
    return whole;
}

/* ---- Masks ---- */

SIMD_INLINE simd_u32 simd_select(simd_i32 mask, simd_u32 yes, simd_u32 no) {
    return mask[0] ? yes : no;
}

/* The sign of lane n, as bit n. */
SIMD_INLINE unsigned simd_sign_bits(simd_i32 value) {
    return value[0] < 0;
}

SIMD_INLINE bool simd_any(simd_i32 mask) {
    return mask[0] != 0;
}

/* ---- Whole numbers, and their 16-bit halves ---- */

/* first, first + step, first + 2 * step and so on. */
SIMD_INLINE simd_u32 simd_ramp(uint32_t first, uint32_t step) {
    (void)step;
    return (simd_u32){first};
}

/* The magnitude, but no more than `limit`. */
SIMD_INLINE simd_u32 simd_abs_up_to(simd_i32 value, uint32_t limit) {
    uint32_t magnitude = value[0] < 0 ? -(uint32_t)value[0] : (uint32_t)value[0];
    return (simd_u32){magnitude < limit ? magnitude : limit};
}

/* The low halves, or the high halves, of two vectors: a's below b's. */
SIMD_INLINE simd_u32 simd_join_low(simd_u32 a, simd_u32 b) {
    return (a & 0xffff) | b << 16;
}

SIMD_INLINE simd_u32 simd_join_high(simd_u32 a, simd_u32 b) {
    return a >> 16 | (b & 0xffff0000);
}

SIMD_INLINE simd_i16 simd_min_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
}

SIMD_INLINE simd_i16 simd_max_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
}

/* a * b / 65536, rounded down. */
SIMD_INLINE simd_u16 simd_mul_high(simd_u16 a, simd_u16 b) {
    return (simd_u16){(uint32_t)a[0] * b[0] >> 16, (uint32_t)a[1] * b[1] >> 16};
}

/* a * b / 32768, rounded down, for `a` from -16384 to 16383. */
SIMD_INLINE simd_i16 simd_mul_q15(simd_i16 a, simd_i16 b) {
    return (simd_i16){a[0] * b[0] >> 15, a[1] * b[1] >> 15};
}

/* The low half plus the high half times `pitch`. All three are below 32768. */
SIMD_INLINE simd_u32 simd_offsets(simd_u32 places, uint32_t pitch) {
    return (places & 0xffff) + (places >> 16) * pitch;
}

/* ---- Pixels of four bytes ---- */

SIMD_INLINE uint32_t simd_limit_to_byte(int value) {
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

SIMD_INLINE simd_wide simd_widen(simd_u32 pixels) {
    uint32_t pixel = pixels[0];
    return (simd_wide){{pixel & 255, pixel >> 8 & 255}, {pixel >> 16 & 255, pixel >> 24}};
}

SIMD_INLINE simd_quad simd_channels(uint32_t pixel) {
    return (simd_quad){pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, pixel >> 24};
}

/* Limits each channel to between 0 and 255. */
SIMD_INLINE simd_u32 simd_narrow(simd_wide wide) {
    return (simd_u32){simd_limit_to_byte(wide.low[0]) | simd_limit_to_byte(wide.low[1]) << 8 |
                      simd_limit_to_byte(wide.high[0]) << 16 |
                      simd_limit_to_byte(wide.high[1]) << 24};
}

/* From the 16-bit halves of two vectors. */
SIMD_INLINE simd_wide simd_interleave(simd_u32 blue_green, simd_u32 red_alpha) {
    return (simd_wide){(simd_i16)blue_green, (simd_i16)red_alpha};
}

/* Each lane's low half, or its high half, in all four channels. */
SIMD_INLINE simd_wide simd_spread_low(simd_u32 value) {
    simd_u32 both = simd_join_low(value, value);
    return simd_interleave(both, both);
}

SIMD_INLINE simd_wide simd_spread_high(simd_u32 value) {
    return simd_spread_low(value >> 16);
}

/* The low halves of four numbers, as the channels of every pixel. */
SIMD_INLINE simd_wide simd_spread_quad(simd_int_quad channels) {
    return (simd_wide){{channels[0], channels[1]}, {channels[2], channels[3]}};
}

/* Each pixel's top byte, in both halves of its lane. */
SIMD_INLINE simd_u16 simd_alphas(simd_u32 pixels) {
    return (simd_u16)((pixels >> 24) * 0x10001);
}

/* Each byte times a factor from 0 to 256, over 256, rounded down. Both halves of a lane of
 * `factors` are the same. */
SIMD_INLINE simd_u32 simd_scale_bytes(simd_u32 pixels, simd_u16 factors) {
    uint32_t even = (pixels[0] & 0x00ff00ff) * factors[0];
    uint32_t odd = (pixels[0] >> 8 & 0x00ff00ff) * factors[0];
    return (simd_u32){(even >> 8 & 0x00ff00ff) | (odd & 0xff00ff00)};
}

/* Byte by byte, stopping at 255. */
SIMD_INLINE simd_u32 simd_add_bytes(simd_u32 a, simd_u32 b) {
    simd_u32 low_sum = (a & 0x7f7f7f7f) + (b & 0x7f7f7f7f);
    simd_u32 carries = ((a & b) | ((a | b) & low_sum)) & 0x80808080;
    return (low_sum ^ ((a ^ b) & 0x80808080)) | (carries >> 7) * 255;
}

/* ---- Memory ---- */

/* A gather takes its offsets from memory, and is fastest if they were stored a while before. */
SIMD_INLINE simd_u32 simd_gather_at(const uint32_t *pixels, const uint32_t *offsets) {
    return (simd_u32){pixels[offsets[0]]};
}

/* For each of two rows, the pixel at an offset times 64 - weight, plus the next pixel times
 * weight. The weights, below 64, are the low halves of their lanes. */
SIMD_INLINE void simd_gather_between(const uint32_t *const rows[2], const uint32_t *offsets,
                                     simd_u32 weights, simd_wide mixed[2]) {
    simd_i16 weight = simd_spread_low(weights).low;
    for (int row = 0; row < 2; row++) {
        simd_wide left = simd_widen(simd_gather_at(rows[row], offsets));
        simd_wide right = simd_widen(simd_gather_at(rows[row] + 1, offsets));
        mixed[row].low = left.low * (64 - weight) + right.low * weight;
        mixed[row].high = left.high * (64 - weight) + right.high * weight;
    }
}

/* Lane n of the four vectors goes to the 16 bytes at to + n * stride. */
SIMD_INLINE void simd_store_records(void *to, size_t stride, simd_u32 a, simd_u32 b, simd_u32 c,
                                    simd_u32 d) {
    (void)stride;
    memcpy(to, (uint32_t[]){a[0], b[0], c[0], d[0]}, 16);
}

/* The other way: lane n of the four vectors comes from the 16 bytes at from[n] + offset. */
SIMD_INLINE void simd_load_records(const void *const from[SIMD_LANES], size_t offset,
                                   simd_u32 fields[4]) {
    memcpy(fields, (const char *)from[0] + offset, 16);
}

/* A store to an aligned address that will not be read soon. Call simd_end_streaming before
 * another thread is told of it. */
SIMD_INLINE void simd_stream(void *to, simd_u32 value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE void simd_end_streaming(void) {}

#endif
