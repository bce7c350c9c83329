/* The operations that AVX2 does differently from SSE2. Include simd.h instead of this. */
#ifndef ENGINE_SIMD_AVX2_H
#define ENGINE_SIMD_AVX2_H

/* Picks bytes by number within each half of the vector; -1 gives zero. */
#define AVX2_PICK_BYTES(value, ...) \
    _mm256_shuffle_epi8((__m256i)(value), _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__))
#define AVX2_FOUR_WORDS(at) (at), (at) + 1, (at), (at) + 1, (at), (at) + 1, (at), (at) + 1

SIMD_INLINE simd_u32 simd_select(simd_i32 mask, simd_u32 yes, simd_u32 no) {
    return (simd_u32)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

SIMD_INLINE simd_u32 simd_ramp(uint32_t first, uint32_t step) {
    return (simd_u32)simd_lanes() * step + first;
}

SIMD_INLINE simd_i32 simd_min_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

SIMD_INLINE simd_i32 simd_max_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

SIMD_INLINE simd_u32 simd_abs_up_to(simd_i32 value, uint32_t limit) {
    return (simd_u32)_mm256_min_epu32(_mm256_abs_epi32((__m256i)value), (__m256i)simd_splat(limit));
}

SIMD_INLINE simd_u32 simd_join_low(simd_u32 a, simd_u32 b) {
    return (simd_u32)_mm256_blend_epi16((__m256i)a, (__m256i)(b << 16), 0xaa);
}

SIMD_INLINE simd_u32 simd_join_high(simd_u32 a, simd_u32 b) {
    return (simd_u32)_mm256_blend_epi16((__m256i)(a >> 16), (__m256i)b, 0xaa);
}

SIMD_INLINE simd_quad simd_channels(uint32_t pixel) {
    return _mm_cvtepi32_ps(_mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)pixel)));
}

SIMD_INLINE simd_wide simd_spread_low(simd_u32 value) {
    return (simd_wide){(simd_i16)AVX2_PICK_BYTES(value, AVX2_FOUR_WORDS(0), AVX2_FOUR_WORDS(4)),
                       (simd_i16)AVX2_PICK_BYTES(value, AVX2_FOUR_WORDS(8), AVX2_FOUR_WORDS(12))};
}

SIMD_INLINE simd_wide simd_spread_high(simd_u32 value) {
    return (simd_wide){(simd_i16)AVX2_PICK_BYTES(value, AVX2_FOUR_WORDS(2), AVX2_FOUR_WORDS(6)),
                       (simd_i16)AVX2_PICK_BYTES(value, AVX2_FOUR_WORDS(10), AVX2_FOUR_WORDS(14))};
}

SIMD_INLINE simd_wide simd_spread_quad(simd_int_quad channels) {
    __m128i words = _mm_shuffle_epi8((__m128i)channels, _mm_set1_epi64x(0x0d0c090805040100));
    simd_i16 spread = (simd_i16)_mm256_broadcastq_epi64(words);
    return (simd_wide){spread, spread};
}

SIMD_INLINE simd_u16 simd_alphas(simd_u32 pixels) {
    return (simd_u16)AVX2_PICK_BYTES(pixels, 3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15,
                                     -1);
}

/* A broadcast of floats from memory is only a load, and a blend runs on any port. Together they
 * beat inserts, and the gather instruction of most processors. */
SIMD_INLINE __m256i avx2_two_pixels(const uint32_t *pixels, const uint32_t *offsets) {
    return _mm256_blend_epi32((__m256i)_mm256_broadcast_ss((const float *)(pixels + offsets[0])),
                              (__m256i)_mm256_broadcast_ss((const float *)(pixels + offsets[1])),
                              0xaa);
}

SIMD_INLINE simd_u32 simd_gather_at(const uint32_t *pixels, const uint32_t *offsets) {
    __m256i low = _mm256_blend_epi32(avx2_two_pixels(pixels, offsets),
                                     avx2_two_pixels(pixels, offsets + 2), 0xcc);
    __m256i high = _mm256_blend_epi32(avx2_two_pixels(pixels, offsets + 4),
                                      avx2_two_pixels(pixels, offsets + 6), 0xcc);
    return (simd_u32)_mm256_blend_epi32(low, high, 0xf0);
}

SIMD_INLINE __m256i avx2_splat_pair(const void *pair) {
    double both; /* the pair is aligned only as its halves are */
    __builtin_memcpy(&both, pair, sizeof both);
    return (__m256i)_mm256_set1_pd(both);
}

/* Of lanes 0, 1, 4 and 5, counted from `offsets`. */
SIMD_INLINE __m256 avx2_four_fours(const uint16_t *values, const uint32_t *offsets) {
    __m256i low = _mm256_blend_epi32(avx2_splat_pair(values + offsets[0]),
                                     avx2_splat_pair(values + offsets[1]), 0xcc);
    __m256i high = _mm256_blend_epi32(avx2_splat_pair(values + offsets[4]),
                                      avx2_splat_pair(values + offsets[5]), 0xcc);
    return (__m256)_mm256_blend_epi32(low, high, 0xf0);
}

SIMD_INLINE void avx2_gather_fours(const uint16_t *values, const uint32_t *offsets,
                                   simd_u32 pairs[2]) {
    __m256 first = avx2_four_fours(values, offsets), second = avx2_four_fours(values, offsets + 2);
    pairs[0] = (simd_u32)_mm256_shuffle_ps(first, second, 0x88);
    pairs[1] = (simd_u32)_mm256_shuffle_ps(first, second, 0xdd);
}

/* Half of a simd_wide holds lanes 0, 1, 4 and 5, counted from `offsets`. */
SIMD_INLINE simd_i16 avx2_mix_pairs(const uint32_t *row, const uint32_t *offsets,
                                    simd_i16 byte_weights) {
    __m256i low = _mm256_blend_epi32(avx2_splat_pair(row + offsets[0]),
                                     avx2_splat_pair(row + offsets[1]), 0xcc);
    __m256i high = _mm256_blend_epi32(avx2_splat_pair(row + offsets[4]),
                                      avx2_splat_pair(row + offsets[5]), 0xcc);
    __m256i by_channel = AVX2_PICK_BYTES(_mm256_blend_epi32(low, high, 0xf0), 0, 4, 1, 5, 2, 6, 3,
                                         7, 8, 12, 9, 13, 10, 14, 11, 15);
    return (simd_i16)_mm256_maddubs_epi16(by_channel, (__m256i)byte_weights);
}

SIMD_INLINE void simd_gather_between(const uint32_t *const rows[2], const uint32_t *offsets,
                                     simd_u32 weights, simd_wide mixed[2]) {
    simd_wide bytes = simd_spread_low((simd_u32)((simd_u16)weights * 255 + 64));
    mixed[0].low = avx2_mix_pairs(rows[0], offsets, bytes.low);
    mixed[1].low = avx2_mix_pairs(rows[1], offsets, bytes.low);
    mixed[0].high = avx2_mix_pairs(rows[0], offsets + 2, bytes.high);
    mixed[1].high = avx2_mix_pairs(rows[1], offsets + 2, bytes.high);
}

SIMD_INLINE void simd_stream(void *to, simd_u32 value) {
    _mm256_stream_si256(to, (__m256i)value);
}

#endif
