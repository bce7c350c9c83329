/* The operations of plain.h for NEON, on AArch64 and 32-bit ARM. Include simd.h instead of this. */
#ifndef ENGINE_SIMD_NEON_H
#define ENGINE_SIMD_NEON_H

#include <arm_neon.h>
#include <math.h>

/* Picks bytes by number. */
SIMD_INLINE uint8x16_t neon_pick_bytes(simd_u32 value, uint8x16_t numbers) {
    uint8x16_t bytes = (uint8x16_t)value;
#ifdef __aarch64__
    return vqtbl1q_u8(bytes, numbers);
#else
    uint8x8x2_t table = {{vget_low_u8(bytes), vget_high_u8(bytes)}};
    return vcombine_u8(vtbl2_u8(table, vget_low_u8(numbers)),
                       vtbl2_u8(table, vget_high_u8(numbers)));
#endif
}

#define NEON_FOUR_BYTES(at) (at), (at), (at), (at)
#define NEON_FOUR_WORDS(at) (at), (at) + 1, (at), (at) + 1, (at), (at) + 1, (at), (at) + 1

/* ---- Masks ---- */

SIMD_INLINE simd_u32 simd_select(simd_i32 mask, simd_u32 yes, simd_u32 no) {
    return (simd_u32)vbslq_u32((uint32x4_t)mask, (uint32x4_t)yes, (uint32x4_t)no);
}

SIMD_INLINE uint32_t neon_sum(simd_u32 value) {
#ifdef __aarch64__
    return vaddvq_u32((uint32x4_t)value);
#else
    uint32x2_t halves = vadd_u32(vget_low_u32((uint32x4_t)value), vget_high_u32((uint32x4_t)value));
    return vget_lane_u32(vpadd_u32(halves, halves), 0);
#endif
}

SIMD_INLINE unsigned simd_sign_bits(simd_i32 value) {
    return neon_sum((simd_u32)(value >> 31) & (simd_u32){1, 2, 4, 8});
}

SIMD_INLINE bool simd_any(simd_i32 mask) {
    return neon_sum((simd_u32)mask) != 0;
}

/* ---- Floats ---- */

SIMD_INLINE simd_f32 simd_add(simd_f32 a, simd_f32 b) {
    return (simd_f32)vaddq_f32((float32x4_t)a, (float32x4_t)b);
}

SIMD_INLINE simd_f32 simd_sub(simd_f32 a, simd_f32 b) {
    return (simd_f32)vsubq_f32((float32x4_t)a, (float32x4_t)b);
}

SIMD_INLINE simd_f32 simd_mul(simd_f32 a, simd_f32 b) {
    return (simd_f32)vmulq_f32((float32x4_t)a, (float32x4_t)b);
}

/* 32-bit NEON only estimates roots, as it does quotients, so both go lane by lane. */
SIMD_INLINE simd_f32 simd_sqrt(simd_f32 value) {
#ifdef __aarch64__
    return (simd_f32)vsqrtq_f32((float32x4_t)value);
#else
    return (simd_f32){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

/* NEON's own minimum and maximum pass NaN on. */
SIMD_INLINE simd_f32 simd_min(simd_f32 a, simd_f32 b) {
    return (simd_f32)vbslq_f32(vcltq_f32((float32x4_t)a, (float32x4_t)b), (float32x4_t)a,
                               (float32x4_t)b);
}

SIMD_INLINE simd_f32 simd_max(simd_f32 a, simd_f32 b) {
    return (simd_f32)vbslq_f32(vcgtq_f32((float32x4_t)a, (float32x4_t)b), (float32x4_t)a,
                               (float32x4_t)b);
}

SIMD_INLINE simd_i32 simd_truncate(simd_f32 value) {
    uint32x4_t fits = vcltq_f32((float32x4_t)value, vdupq_n_f32(0x1p31f));
    return (simd_i32)vbslq_s32(fits, vcvtq_s32_f32((float32x4_t)value), vdupq_n_s32(INT32_MIN));
}

SIMD_INLINE simd_i32 simd_truncate_within(simd_f32 value, float low, float high) {
#ifdef __aarch64__
    return (simd_i32)vcvtq_s32_f32(
        vminnmq_f32(vmaxnmq_f32((float32x4_t)value, vdupq_n_f32(low)), vdupq_n_f32(high)));
#else
    return (simd_i32)vcvtq_s32_f32(
        (float32x4_t)simd_min(simd_max(value, simd_splat_f32(low)), simd_splat_f32(high)));
#endif
}

SIMD_INLINE simd_int_quad simd_truncate_quad(simd_quad value) {
    return simd_truncate(value);
}

/* ---- Whole numbers, and their 16-bit halves ---- */

SIMD_INLINE simd_u32 simd_ramp(uint32_t first, uint32_t step) {
    return (simd_u32)simd_lanes() * step + first;
}

SIMD_INLINE simd_i32 simd_min_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

SIMD_INLINE simd_i32 simd_max_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

SIMD_INLINE simd_u32 simd_abs_up_to(simd_i32 value, uint32_t limit) {
    return (simd_u32)vminq_u32((uint32x4_t)vabsq_s32((int32x4_t)value), vdupq_n_u32(limit));
}

SIMD_INLINE simd_u32 simd_join_low(simd_u32 a, simd_u32 b) {
    return (simd_u32)vtrnq_u16((uint16x8_t)a, (uint16x8_t)b).val[0];
}

SIMD_INLINE simd_u32 simd_join_high(simd_u32 a, simd_u32 b) {
    return (simd_u32)vtrnq_u16((uint16x8_t)a, (uint16x8_t)b).val[1];
}

SIMD_INLINE simd_i16 simd_min_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16)vminq_s16((int16x8_t)a, (int16x8_t)b);
}

SIMD_INLINE simd_i16 simd_max_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

SIMD_INLINE simd_u16 simd_mul_high(simd_u16 a, simd_u16 b) {
    uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
#ifdef __aarch64__
    uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
#else
    uint32x4_t high = vmull_u16(vget_high_u16((uint16x8_t)a), vget_high_u16((uint16x8_t)b));
#endif
    return (simd_u16)vuzpq_u16((uint16x8_t)low, (uint16x8_t)high).val[1];
}

/* Only the signed multiplication gives its high half in one instruction. */
#define SIMD_FRACTION_BIAS 0x8000u

SIMD_INLINE simd_u16 simd_place_in(simd_u16 biased, simd_u16 first, simd_u16 size) {
    simd_u16 half = size >> 1, middle = first + half;
    return (simd_u16)vqdmulhq_s16((int16x8_t)biased, (int16x8_t)half) + middle;
}

SIMD_INLINE simd_i16 simd_mul_q15(simd_i16 a, simd_i16 b) {
    return (simd_i16)vqdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

/* The high half is in `places` 65536 times already. */
SIMD_INLINE simd_u32 simd_offsets(simd_u32 places, uint32_t pitch) {
    return places + (places >> 16) * (pitch - 65536);
}

/* ---- Pixels of four bytes ---- */

SIMD_INLINE simd_wide simd_widen(simd_u32 pixels) {
    return (simd_wide){(simd_i16)vmovl_u8(vget_low_u8((uint8x16_t)pixels)),
                       (simd_i16)vmovl_u8(vget_high_u8((uint8x16_t)pixels))};
}

SIMD_INLINE simd_u32 simd_narrow_q6(simd_wide wide) {
    return (simd_u32)vcombine_u8(vqshrun_n_s16((int16x8_t)wide.low, 6),
                                 vqshrun_n_s16((int16x8_t)wide.high, 6));
}

SIMD_INLINE simd_wide simd_round_q6(simd_wide wide) {
    return (simd_wide){(simd_i16)vrshrq_n_s16((int16x8_t)wide.low, 6),
                       (simd_i16)vrshrq_n_s16((int16x8_t)wide.high, 6)};
}

SIMD_INLINE simd_u32 simd_narrow_sum(simd_wide a, simd_wide b) {
    return (simd_u32)vcombine_u8(vaddhn_u16((uint16x8_t)a.low, (uint16x8_t)b.low),
                                 vaddhn_u16((uint16x8_t)a.high, (uint16x8_t)b.high));
}

SIMD_INLINE simd_quad simd_channels(uint32_t pixel) {
    uint16x8_t words = (uint16x8_t)simd_widen(simd_splat(pixel)).low;
    return (simd_quad)vcvtq_f32_u32(vmovl_u16(vget_low_u16(words)));
}

SIMD_INLINE simd_u32 simd_narrow(simd_wide wide) {
    return (simd_u32)vcombine_u8(vqmovun_s16((int16x8_t)wide.low),
                                 vqmovun_s16((int16x8_t)wide.high));
}

SIMD_INLINE simd_u32 simd_narrow_high(simd_wide wide) {
    return (simd_u32)vuzpq_u8((uint8x16_t)wide.low, (uint8x16_t)wide.high).val[1];
}

SIMD_INLINE simd_u32 simd_narrow_64ths(simd_wide wide) {
    return (simd_u32)vcombine_u8(vrshrn_n_u16((uint16x8_t)wide.low, 6),
                                 vrshrn_n_u16((uint16x8_t)wide.high, 6));
}

SIMD_INLINE simd_wide simd_interleave(simd_u32 blue_green, simd_u32 red_alpha) {
    uint32x4x2_t zipped = vzipq_u32((uint32x4_t)blue_green, (uint32x4_t)red_alpha);
    return (simd_wide){(simd_i16)zipped.val[0], (simd_i16)zipped.val[1]};
}

SIMD_INLINE simd_wide simd_spread_low(simd_u32 value) {
    return (simd_wide){
        (simd_i16)neon_pick_bytes(value, (uint8x16_t){NEON_FOUR_WORDS(0), NEON_FOUR_WORDS(4)}),
        (simd_i16)neon_pick_bytes(value, (uint8x16_t){NEON_FOUR_WORDS(8), NEON_FOUR_WORDS(12)})};
}

SIMD_INLINE simd_wide simd_spread_high(simd_u32 value) {
    return (simd_wide){
        (simd_i16)neon_pick_bytes(value, (uint8x16_t){NEON_FOUR_WORDS(2), NEON_FOUR_WORDS(6)}),
        (simd_i16)neon_pick_bytes(value, (uint8x16_t){NEON_FOUR_WORDS(10), NEON_FOUR_WORDS(14)})};
}

SIMD_INLINE simd_wide simd_spread_quad(simd_int_quad channels) {
    int16x4_t words = vmovn_s32((int32x4_t)channels);
    simd_i16 spread = (simd_i16)vcombine_s16(words, words);
    return (simd_wide){spread, spread};
}

SIMD_INLINE simd_u16 simd_alphas(simd_u32 pixels) {
    return (simd_u16)simd_join_high(pixels, pixels) >> 8;
}

SIMD_INLINE simd_u32 simd_scale_bytes(simd_u32 pixels, simd_u16 factors) {
    simd_u16 even = ((simd_u16)pixels & 255) * factors;
    simd_u16 odd = ((simd_u16)pixels >> 8) * factors;
    return (simd_u32)vsriq_n_u16((uint16x8_t)odd, (uint16x8_t)even, 8);
}

/* What is taken away, rounded up, needs only factors that fit in a byte. */
SIMD_INLINE simd_u32 simd_behind(simd_u32 under, simd_u32 over) {
    uint8x16_t bytes = (uint8x16_t)under;
    uint8x16_t alphas =
        neon_pick_bytes(over, (uint8x16_t){NEON_FOUR_BYTES(3), NEON_FOUR_BYTES(7),
                                           NEON_FOUR_BYTES(11), NEON_FOUR_BYTES(15)});
    uint16x8_t low = vmull_u8(vget_low_u8(bytes), vget_low_u8(alphas));
    uint16x8_t high = vmull_u8(vget_high_u8(bytes), vget_high_u8(alphas)), up = vdupq_n_u16(255);
    return (simd_u32)vsubq_u8(bytes, vcombine_u8(vaddhn_u16(low, up), vaddhn_u16(high, up)));
}

SIMD_INLINE simd_u32 simd_add_bytes(simd_u32 a, simd_u32 b) {
    return (simd_u32)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

/* ---- Memory ---- */

/* A load into one lane would wait for the load before it, and need an addition for its address. */
SIMD_INLINE simd_u32 simd_gather_at(const uint32_t *pixels, const uint32_t *offsets) {
#ifdef __aarch64__
    uint32x4_t alone[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        __asm__("" : "=w"(alone[i]) : "0"(pixels[offsets[i]]));
    return (simd_u32)vzip1q_u32(vzip1q_u32(alone[0], alone[2]), vzip1q_u32(alone[1], alone[3]));
#else
    return (simd_u32){pixels[offsets[0]], pixels[offsets[1]], pixels[offsets[2]],
                      pixels[offsets[3]]};
#endif
}

/* The weights are those of both left pixels, and then of both right ones. */
SIMD_INLINE simd_i16 neon_mix_pairs(const uint32_t *first, const uint32_t *second,
                                    uint8x16_t weights) {
    uint32x2_t none = vdup_n_u32(0);
    uint8x16_t sides = (uint8x16_t)vzipq_u32(vcombine_u32(vld1_u32(first), none),
                                             vcombine_u32(vld1_u32(second), none))
                           .val[0];
    return (simd_i16)vmlal_u8(vmull_u8(vget_low_u8(sides), vget_low_u8(weights)),
                              vget_high_u8(sides), vget_high_u8(weights));
}

SIMD_INLINE void simd_gather_between(const uint32_t *const rows[2], const uint32_t *offsets,
                                     simd_u32 weights, simd_wide mixed[2]) {
    simd_u32 both = simd_join_low((simd_u32)(64 - (simd_u16)weights), weights);
    uint8x16_t low = neon_pick_bytes(both, (uint8x16_t){NEON_FOUR_BYTES(0), NEON_FOUR_BYTES(4),
                                                        NEON_FOUR_BYTES(2), NEON_FOUR_BYTES(6)});
    uint8x16_t high = neon_pick_bytes(both, (uint8x16_t){NEON_FOUR_BYTES(8), NEON_FOUR_BYTES(12),
                                                         NEON_FOUR_BYTES(10), NEON_FOUR_BYTES(14)});
    mixed[0].low = neon_mix_pairs(rows[0] + offsets[0], rows[0] + offsets[1], low);
    mixed[1].low = neon_mix_pairs(rows[1] + offsets[0], rows[1] + offsets[1], low);
    mixed[0].high = neon_mix_pairs(rows[0] + offsets[2], rows[0] + offsets[3], high);
    mixed[1].high = neon_mix_pairs(rows[1] + offsets[2], rows[1] + offsets[3], high);
}

SIMD_INLINE void neon_transpose(const simd_u32 from[4], simd_u32 to[4]) {
    uint32x4x2_t even = vzipq_u32((uint32x4_t)from[0], (uint32x4_t)from[2]);
    uint32x4x2_t odd = vzipq_u32((uint32x4_t)from[1], (uint32x4_t)from[3]);
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        uint32x4x2_t pair = vzipq_u32(even.val[half], odd.val[half]);
        to[2 * half] = (simd_u32)pair.val[0];
        to[2 * half + 1] = (simd_u32)pair.val[1];
    }
}

SIMD_INLINE void simd_store_records(void *to, size_t stride, simd_u32 a, simd_u32 b, simd_u32 c,
                                    simd_u32 d) {
    simd_u32 records[4];
    neon_transpose((simd_u32[]){a, b, c, d}, records);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < SIMD_LANES; lane++)
        memcpy((char *)to + lane * stride, &records[lane], sizeof *records);
}

SIMD_INLINE void simd_load_records(const void *const from[SIMD_LANES], size_t offset,
                                   simd_u32 fields[4]) {
    simd_u32 records[4];
#pragma GCC unroll 4
    for (int lane = 0; lane < SIMD_LANES; lane++)
        records[lane] = simd_load((const char *)from[lane] + offset);
    neon_transpose(records, fields);
}

/* A vector's verdict takes long to reach a branch, so this stays in the integer registers. */
SIMD_INLINE bool simd_low_bytes_are(const uint32_t *words, ptrdiff_t vectors, uint32_t byte) {
    const uint64_t both = 0x100000001;
    uint64_t differences = 0;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < vectors * SIMD_LANES; i += 2) {
        uint64_t pair;
        memcpy(&pair, words + i, sizeof pair);
        differences |= pair ^ byte * both;
    }
    return (differences & 255 * both) == 0;
}

SIMD_INLINE void simd_stream(void *to, simd_u32 value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE void simd_end_streaming(void) {}

#endif
