/* The operations of plain.h for SSE2 and AVX2. Include simd.h instead of this. */
#ifndef ENGINE_SIMD_X86_H
#define ENGINE_SIMD_X86_H

#ifdef SIMD_IS_AVX2
#include <immintrin.h>
#define X86(name) _mm256_##name
typedef __m256i x86_bits;
#else
#include <emmintrin.h>
#define X86(name) _mm_##name
typedef __m128i x86_bits;
#endif

#define X86_PAIR(name, a, b) X86(name)((x86_bits)(a), (x86_bits)(b))

/* ---- The same instructions at either width ---- */

SIMD_INLINE simd_f32 simd_add(simd_f32 a, simd_f32 b) {
    return a + b;
}

SIMD_INLINE simd_f32 simd_sub(simd_f32 a, simd_f32 b) {
    return a - b;
}

SIMD_INLINE simd_f32 simd_mul(simd_f32 a, simd_f32 b) {
    return a * b;
}

SIMD_INLINE simd_f32 simd_sqrt(simd_f32 value) {
    return X86(sqrt_ps)(value);
}

SIMD_INLINE simd_f32 simd_min(simd_f32 a, simd_f32 b) {
    return X86(min_ps)(a, b);
}

SIMD_INLINE simd_f32 simd_max(simd_f32 a, simd_f32 b) {
    return X86(max_ps)(a, b);
}

SIMD_INLINE simd_i32 simd_truncate(simd_f32 value) {
    return (simd_i32)X86(cvttps_epi32)(value);
}

SIMD_INLINE simd_int_quad simd_truncate_quad(simd_quad value) {
    return (simd_int_quad)_mm_cvttps_epi32(value);
}

SIMD_INLINE unsigned simd_sign_bits(simd_i32 value) {
    return (unsigned)X86(movemask_ps)((simd_f32)value);
}

SIMD_INLINE bool simd_any(simd_i32 mask) {
    return simd_sign_bits(mask) != 0;
}

SIMD_INLINE simd_i16 simd_min_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16)X86_PAIR(min_epi16, a, b);
}

SIMD_INLINE simd_i16 simd_max_i16(simd_i16 a, simd_i16 b) {
    return (simd_i16)X86_PAIR(max_epi16, a, b);
}

SIMD_INLINE simd_u16 simd_mul_high(simd_u16 a, simd_u16 b) {
    return (simd_u16)X86_PAIR(mulhi_epu16, a, b);
}

SIMD_INLINE simd_i16 simd_mul_q15(simd_i16 a, simd_i16 b) {
    return (simd_i16)X86_PAIR(mulhi_epi16, a + a, b);
}

SIMD_INLINE simd_u32 simd_offsets(simd_u32 places, uint32_t pitch) {
    return (simd_u32)X86_PAIR(madd_epi16, places, simd_splat(pitch << 16 | 1));
}

SIMD_INLINE simd_wide simd_widen(simd_u32 pixels) {
    return (simd_wide){(simd_i16)X86_PAIR(unpacklo_epi8, pixels, simd_splat(0)),
                       (simd_i16)X86_PAIR(unpackhi_epi8, pixels, simd_splat(0))};
}

SIMD_INLINE simd_u32 simd_narrow(simd_wide wide) {
    return (simd_u32)X86_PAIR(packus_epi16, wide.low, wide.high);
}

SIMD_INLINE simd_wide simd_interleave(simd_u32 blue_green, simd_u32 red_alpha) {
    return (simd_wide){(simd_i16)X86_PAIR(unpacklo_epi32, blue_green, red_alpha),
                       (simd_i16)X86_PAIR(unpackhi_epi32, blue_green, red_alpha)};
}

SIMD_INLINE simd_u32 simd_scale_bytes(simd_u32 pixels, simd_u16 factors) {
    simd_u16 even = simd_mul_high((simd_u16)pixels << 8, factors);
    simd_u16 odd = ((simd_u16)pixels >> 8) * factors;
#ifdef SIMD_IS_AVX2
    return (simd_u32)_mm256_blendv_epi8((__m256i)even, (__m256i)odd,
                                        (__m256i)simd_splat(0xff00ff00));
#else
    return (simd_u32)(even | (odd & 0xff00));
#endif
}

SIMD_INLINE simd_u32 simd_add_bytes(simd_u32 a, simd_u32 b) {
    return (simd_u32)X86_PAIR(adds_epu8, a, b);
}

SIMD_INLINE void simd_store_records(void *to, size_t stride, simd_u32 a, simd_u32 b, simd_u32 c,
                                    simd_u32 d) {
    simd_wide ab = simd_interleave(a, b), cd = simd_interleave(c, d);
    x86_bits records[4] = {
        X86_PAIR(unpacklo_epi64, ab.low, cd.low), X86_PAIR(unpackhi_epi64, ab.low, cd.low),
        X86_PAIR(unpacklo_epi64, ab.high, cd.high), X86_PAIR(unpackhi_epi64, ab.high, cd.high)};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < SIMD_LANES; lane++)
        memcpy((char *)to + lane * stride, (char *)&records[lane % 4] + lane / 4 * 16, 16);
}

SIMD_INLINE void simd_load_records(const void *const from[SIMD_LANES], size_t offset,
                                   simd_u32 fields[4]) {
    x86_bits records[4];
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        __m128i low = _mm_loadu_si128((const void *)((const char *)from[lane] + offset));
#ifdef SIMD_IS_AVX2
        __m128i high = _mm_loadu_si128((const void *)((const char *)from[lane + 4] + offset));
        records[lane] = _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
#else
        records[lane] = low;
#endif
    }
    simd_wide first = simd_interleave((simd_u32)records[0], (simd_u32)records[1]);
    simd_wide second = simd_interleave((simd_u32)records[2], (simd_u32)records[3]);
    fields[0] = (simd_u32)X86_PAIR(unpacklo_epi64, first.low, second.low);
    fields[1] = (simd_u32)X86_PAIR(unpackhi_epi64, first.low, second.low);
    fields[2] = (simd_u32)X86_PAIR(unpacklo_epi64, first.high, second.high);
    fields[3] = (simd_u32)X86_PAIR(unpackhi_epi64, first.high, second.high);
}

SIMD_INLINE void simd_end_streaming(void) {
    _mm_sfence();
}

#ifdef SIMD_IS_AVX2
#include "engine/simd/avx2.h"
#else
#include "engine/simd/sse2.h"
#endif

#endif
