/* Chooses at run time among the builds of a NAME.simd.c file.
 *
 *     const mix_kernels SIMD_NAME(mix_table) = {...};              in mix.simd.c
 *     SIMD_DECLARE(const mix_kernels, mix_table);                  in a header
 *     const mix_kernels *kernels = SIMD_PICK(mix_table, level);    anywhere
 *
 * It works for a function too, given a typedef of the function's type. */
#ifndef ENGINE_SIMD_DISPATCH_H
#define ENGINE_SIMD_DISPATCH_H

#include "kernel_if/base/cpu.h"

#define SIMD_PASTE(name, level) name##_##level
#define SIMD_EXPAND(name, level) SIMD_PASTE(name, level)
#define SIMD_NAME(name) SIMD_EXPAND(name, SIMD_LEVEL)

#define SIMD_DECLARE(type, name) extern type name##_none, name##_sse2, name##_avx2, name##_neon

#if defined(__x86_64__)
#define SIMD_PICK(name, level)                 \
    ((level) == KIF_SIMD_AVX2   ? &name##_avx2 \
     : (level) == KIF_SIMD_SSE2 ? &name##_sse2 \
                                : &name##_none)
#elif defined(__aarch64__) || (defined(__arm__) && defined(__ARM_PCS_VFP))
#define SIMD_PICK(name, level) ((level) == KIF_SIMD_NEON ? &name##_neon : &name##_none)
#else
#define SIMD_PICK(name, level) ((void)(level), &name##_none)
#endif

/* No build has wider vectors, so this much padding lets any of them run past the end of a row. */
enum { SIMD_MAX_LANES = 8, SIMD_MAX_BYTES = 4 * SIMD_MAX_LANES };

#endif
