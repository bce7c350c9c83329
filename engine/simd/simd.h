/* The vector layer, for NAME.simd.c files. A vector has SIMD_LANES lanes of 32 bits: one in plain
 * C, four with SSE2 or NEON, and eight with AVX2. Every operation gives the same bits in each.
 *
 * C's operators work lane by lane, a cast keeps the bits, and a comparison gives a mask of all
 * ones or all zeros. Two things to mind on 32-bit ARM: GCC uses NEON for floats only through
 * simd_add, simd_sub and simd_mul, and NEON takes floats below 1e-38 for zero. */
#ifndef ENGINE_SIMD_SIMD_H
#define ENGINE_SIMD_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "engine/simd/dispatch.h"

#if defined(SIMD_IS_AVX2)
#define SIMD_LANES 8
#elif defined(SIMD_IS_SSE2) || defined(SIMD_IS_NEON)
#define SIMD_LANES 4
#else
#define SIMD_LANES 1
#endif
#define SIMD_BYTES (4 * SIMD_LANES)
#define SIMD_ALL_LANES ((1u << SIMD_LANES) - 1)

/* How many vectors a loop should work on side by side. Most cores with NEON run in order, and wait
 * for every result unless the code gives them other work; the others look ahead by themselves. */
#ifdef SIMD_IS_NEON
#define SIMD_ABREAST 4
#else
#define SIMD_ABREAST 1
#endif

#define SIMD_INLINE static inline __attribute__((always_inline))

typedef float simd_f32 __attribute__((vector_size(SIMD_BYTES)));
typedef int32_t simd_i32 __attribute__((vector_size(SIMD_BYTES)));
typedef uint32_t simd_u32 __attribute__((vector_size(SIMD_BYTES)));
typedef int16_t simd_i16 __attribute__((vector_size(SIMD_BYTES)));
typedef uint16_t simd_u16 __attribute__((vector_size(SIMD_BYTES)));

/* Four numbers that belong together, whatever SIMD_LANES is. */
typedef float simd_quad __attribute__((vector_size(16)));
typedef int32_t simd_int_quad __attribute__((vector_size(16)));

/* A vector of pixels with 16 bits for each channel. Which half holds what is the instruction set's
 * own affair, so treat both alike. */
typedef struct simd_wide {
    simd_i16 low, high;
} simd_wide;

/* ---- Memory, at any alignment ---- */

SIMD_INLINE simd_u32 simd_load(const void *from) {
    simd_u32 value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE simd_f32 simd_load_f32(const float *from) {
    return (simd_f32)simd_load(from);
}

/* Typed, so that the compiler knows that pointers and floats are not overwritten. */
SIMD_INLINE void simd_store(uint32_t *to, simd_u32 value) {
    typedef uint32_t unaligned __attribute__((vector_size(SIMD_BYTES), aligned(4)));
    *(unaligned *)to = value;
}

SIMD_INLINE void simd_store_f32(float *to, simd_f32 value) {
    memcpy(to, &value, sizeof value);
}

/* The low half of each lane. */
SIMD_INLINE void simd_store_halves(uint16_t *to, simd_u32 value) {
    typedef uint16_t halves __attribute__((vector_size(SIMD_BYTES / 2)));
    halves low = __builtin_convertvector(value, halves);
    memcpy(to, &low, sizeof low);
}

/* ---- Making vectors ---- */

SIMD_INLINE simd_u32 simd_splat(uint32_t value) {
    return (simd_u32){0} + value;
}

/* For a constant that a loop should keep in a register. NEON's forms with an immediate overwrite
 * their operand, which costs a copy. */
SIMD_INLINE simd_u32 simd_constant(uint32_t value) {
    simd_u32 spread = simd_splat(value);
#if defined(SIMD_IS_NEON) && defined(__aarch64__)
    __asm__("" : "+w"(spread));
#endif
    return spread;
}

SIMD_INLINE simd_f32 simd_splat_f32(float value) {
#if SIMD_LANES == 8
    return (simd_f32){value, value, value, value, value, value, value, value};
#elif SIMD_LANES == 4
    return (simd_f32){value, value, value, value};
#else
    return (simd_f32){value};
#endif
}

/* 0, 1, 2 and so on. */
SIMD_INLINE simd_i32 simd_lanes(void) {
    static const int32_t numbers[SIMD_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (simd_i32)simd_load(numbers);
}

SIMD_INLINE simd_f32 simd_to_float(simd_i32 value) {
    return __builtin_convertvector(value, simd_f32);
}

/* ---- What each instruction set does in its own way. plain.h says what each call means. ---- */

#if defined(SIMD_IS_AVX2) || defined(SIMD_IS_SSE2)
#include "engine/simd/x86.h"
#elif defined(SIMD_IS_NEON)
#include "engine/simd/neon.h"
#else
#include "engine/simd/plain.h"
#endif

/* ---- Built on those ---- */

#ifndef SIMD_IS_NEON /* which has shorter ways */

/* The high byte of each channel. */
SIMD_INLINE simd_u32 simd_narrow_high(simd_wide wide) {
    return simd_narrow(
        (simd_wide){(simd_i16)((simd_u16)wide.low >> 8), (simd_i16)((simd_u16)wide.high >> 8)});
}

/* Each channel, from 0 to 255 times 64, over 64 and rounded to the nearest. */
SIMD_INLINE simd_u32 simd_narrow_64ths(simd_wide wide) {
    return simd_narrow((simd_wide){(wide.low + 32) >> 6, (wide.high + 32) >> 6});
}

/* Each byte of `under` times 256 less the top byte of `over`, over 256, rounded down. */
SIMD_INLINE simd_u32 simd_behind(simd_u32 under, simd_u32 over) {
    return simd_scale_bytes(under, 256 - simd_alphas(over));
}

#endif

/* a * b + c, rounded twice. */
SIMD_INLINE simd_f32 simd_mul_add(simd_f32 a, simd_f32 b, simd_f32 c) {
    return simd_add(simd_mul(a, b), c);
}

SIMD_INLINE simd_f32 simd_scale(simd_f32 value, float factor) {
    return simd_mul(value, simd_splat_f32(factor));
}

/* value * factor + offset. */
SIMD_INLINE simd_f32 simd_linear(simd_f32 value, float factor, float offset) {
    return simd_add(simd_scale(value, factor), simd_splat_f32(offset));
}

/* NaN gives `low`. */
SIMD_INLINE simd_f32 simd_clamp(simd_f32 value, float low, float high) {
    return simd_min(simd_max(value, simd_splat_f32(low)), simd_splat_f32(high));
}

#ifndef SIMD_IS_NEON /* which has shorter ways */

/* For the result of some arithmetic, and limits that fit in 32 bits. NaN gives `low`. */
SIMD_INLINE simd_i32 simd_truncate_within(simd_f32 value, float low, float high) {
    return simd_truncate(simd_clamp(value, low, high));
}

/* first + size * fraction / 65536, rounded down, for an even size. The fraction is given with
 * SIMD_FRACTION_BIAS added, and wraps. */
#define SIMD_FRACTION_BIAS 0u

SIMD_INLINE simd_u16 simd_place_in(simd_u16 biased, simd_u16 first, simd_u16 size) {
    return simd_mul_high(biased, size) + first;
}

/* As simd_narrow, from channels with six bits of fraction. */
SIMD_INLINE simd_u32 simd_narrow_q6(simd_wide wide) {
    return simd_narrow((simd_wide){wide.low >> 6, wide.high >> 6});
}

/* Rounds such channels, which are below 32736, to whole numbers. */
SIMD_INLINE simd_wide simd_round_q6(simd_wide wide) {
    return (simd_wide){(wide.low + 32) >> 6, (wide.high + 32) >> 6};
}

/* The high byte of each channel's sum, which wraps. */
SIMD_INLINE simd_u32 simd_narrow_sum(simd_wide a, simd_wide b) {
    return simd_narrow_high((simd_wide){(simd_i16)((simd_u16)a.low + (simd_u16)b.low),
                                        (simd_i16)((simd_u16)a.high + (simd_u16)b.high)});
}

/* Whether every lane of some vectors in memory has this low byte. */
SIMD_INLINE bool simd_low_bytes_are(const uint32_t *words, ptrdiff_t vectors, uint32_t byte) {
    simd_i32 are = ~(simd_i32){0};
    for (ptrdiff_t i = 0; i < vectors; i++)
        are &= (simd_load(words + i * SIMD_LANES) & 255) == simd_splat(byte);
    return simd_sign_bits(are) == SIMD_ALL_LANES;
}

#endif

#if !defined(SIMD_IS_NEON) && !defined(SIMD_IS_AVX2)

SIMD_INLINE simd_i32 simd_min_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)simd_select(a < b, (simd_u32)a, (simd_u32)b);
}

SIMD_INLINE simd_i32 simd_max_i32(simd_i32 a, simd_i32 b) {
    return (simd_i32)simd_select(a > b, (simd_u32)a, (simd_u32)b);
}

#endif

SIMD_INLINE simd_f32 simd_abs(simd_f32 value) {
    return (simd_f32)((simd_u32)value & INT32_MAX);
}

SIMD_INLINE simd_f32 simd_select_f32(simd_i32 mask, simd_f32 yes, simd_f32 no) {
    return (simd_f32)simd_select(mask, (simd_u32)yes, (simd_u32)no);
}

/* Stores offsets that are gathered from at once. Without the barrier, compilers would move them
 * to the integer registers one by one, which is slower. */
typedef struct simd_spilled {
    _Alignas(SIMD_BYTES) uint32_t lanes[SIMD_LANES];
} simd_spilled;

SIMD_INLINE const uint32_t *simd_spill(simd_spilled *room, simd_u32 value) {
    simd_store(room->lanes, value);
    __asm__("" : "+m"(*room));
    return room->lanes;
}

/* The first lane that the mask has, which has some. */
SIMD_INLINE uint32_t simd_first(simd_i32 mask, simd_u32 values) {
    return values[__builtin_ctz(simd_sign_bits(mask))];
}

SIMD_INLINE simd_u32 simd_gather(const uint32_t *values, simd_u32 offsets) {
    simd_spilled room;
    return simd_gather_at(values, simd_spill(&room, offsets));
}

/* For each lane, the four numbers from an offset on: two in `pairs[0]` and two in `pairs[1]`. */
SIMD_INLINE void simd_gather_fours(const uint16_t *values, const uint32_t *offsets,
                                   simd_u32 pairs[2]) {
#ifdef SIMD_IS_AVX2
    avx2_gather_fours(values, offsets, pairs);
#else
    uint32_t lanes[2][SIMD_LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        memcpy(&lanes[0][lane], values + offsets[lane], sizeof(uint32_t));
        memcpy(&lanes[1][lane], values + offsets[lane] + 2, sizeof(uint32_t));
    }
    pairs[0] = simd_load(lanes[0]);
    pairs[1] = simd_load(lanes[1]);
#endif
}

/* first, first + 1 and so on, as floats. */
SIMD_INLINE simd_f32 simd_count_from(int first) {
    return simd_to_float(simd_lanes() + first);
}

#endif
