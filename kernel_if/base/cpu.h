/* What the processor offers. */
#ifndef KIF_BASE_CPU_H
#define KIF_BASE_CPU_H

#include <stdbool.h>

typedef enum kif_simd {
    KIF_SIMD_NONE,
    KIF_SIMD_SSE2,
    KIF_SIMD_AVX2,
    KIF_SIMD_NEON,
    KIF_SIMD_COUNT
} kif_simd;

const char *kif_simd_name(kif_simd level);

/* True if this build has kernels for `level` and this processor can run them. */
bool kif_simd_available(kif_simd level);
kif_simd kif_simd_best(void);

/* The cores that this process may run on. */
int kif_core_count(void);

#endif
