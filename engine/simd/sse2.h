/* The operations that SSE2 does differently from AVX2. Include simd.h instead of this. */
#ifndef ENGINE_SIMD_SSE2_H
#define ENGINE_SIMD_SSE2_H

#define SSE2_PICK_WORDS(value, order) \
    ((simd_u32)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)(value), order), order))

SIMD_INLINE simd_u32 simd_select(simd_i32 mask, simd_u32 yes, simd_u32 no) {
    return ((yes ^ no) & (simd_u32)mask) ^ no;
}

SIMD_INLINE simd_u32 simd_ramp(uint32_t first, uint32_t step) {
    simd_u32 steps = simd_splat(step);
    return (steps & (simd_u32){0, ~0u, 0, ~0u}) + ((steps + steps) & (simd_u32){0, 0, ~0u, ~0u}) +
           first;
}

SIMD_INLINE simd_u32 simd_abs_up_to(simd_i32 value, uint32_t limit) {
    simd_u32 signs = (simd_u32)(value >> 31), magnitude = ((simd_u32)value ^ signs) - signs;
    return simd_select(magnitude < limit, magnitude, simd_splat(limit));
}

SIMD_INLINE simd_u32 simd_join_low(simd_u32 a, simd_u32 b) {
    return (a & 0xffff) | b << 16;
}

SIMD_INLINE simd_u32 simd_join_high(simd_u32 a, simd_u32 b) {
    return a >> 16 | (b & 0xffff0000);
}

SIMD_INLINE simd_quad simd_channels(uint32_t pixel) {
    __m128i words = (__m128i)simd_widen((simd_u32){pixel}).low;
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(words, _mm_setzero_si128()));
}

SIMD_INLINE simd_wide simd_spread_low(simd_u32 value) {
    simd_u32 both = SSE2_PICK_WORDS(value, _MM_SHUFFLE(2, 2, 0, 0));
    return simd_interleave(both, both);
}

SIMD_INLINE simd_wide simd_spread_high(simd_u32 value) {
    simd_u32 both = SSE2_PICK_WORDS(value, _MM_SHUFFLE(3, 3, 1, 1));
    return simd_interleave(both, both);
}

SIMD_INLINE simd_wide simd_spread_quad(simd_int_quad channels) {
    simd_u32 pairs = SSE2_PICK_WORDS(channels, _MM_SHUFFLE(2, 0, 2, 0));
    simd_i16 spread = (simd_i16)_mm_shuffle_epi32((__m128i)pairs, _MM_SHUFFLE(2, 0, 2, 0));
    return (simd_wide){spread, spread};
}

SIMD_INLINE simd_u16 simd_alphas(simd_u32 pixels) {
    return (simd_u16)SSE2_PICK_WORDS(pixels, _MM_SHUFFLE(3, 3, 1, 1)) >> 8;
}

SIMD_INLINE simd_u32 simd_gather_at(const uint32_t *pixels, const uint32_t *offsets) {
    return (simd_u32){pixels[offsets[0]], pixels[offsets[1]], pixels[offsets[2]],
                      pixels[offsets[3]]};
}

SIMD_INLINE simd_i16 sse2_mix_pairs(const uint32_t *row, const uint32_t *offsets,
                                    simd_i16 weights) {
    simd_wide sides = simd_widen((simd_u32)_mm_unpacklo_epi32(_mm_loadu_si64(row + offsets[0]),
                                                              _mm_loadu_si64(row + offsets[1])));
    return (sides.high - sides.low) * weights + (sides.low << 6);
}

SIMD_INLINE void simd_gather_between(const uint32_t *const rows[2], const uint32_t *offsets,
                                     simd_u32 weights, simd_wide mixed[2]) {
    simd_wide spread = simd_spread_low(weights);
    mixed[0].low = sse2_mix_pairs(rows[0], offsets, spread.low);
    mixed[1].low = sse2_mix_pairs(rows[1], offsets, spread.low);
    mixed[0].high = sse2_mix_pairs(rows[0], offsets + 2, spread.high);
    mixed[1].high = sse2_mix_pairs(rows[1], offsets + 2, spread.high);
}

SIMD_INLINE void simd_stream(void *to, simd_u32 value) {
    _mm_stream_si128(to, (__m128i)value);
}

#endif
