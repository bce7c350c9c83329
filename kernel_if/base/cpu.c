#include "kernel_if/base/cpu.h"

#include <sched.h>
#include <sys/auxv.h>

const char *kif_simd_name(kif_simd level) {
    static const char *const names[KIF_SIMD_COUNT] = {"none", "sse2", "avx2", "neon"};
    return names[level];
}

bool kif_simd_available(kif_simd level) {
    switch (level) {
#if defined(__x86_64__)
    case KIF_SIMD_AVX2:
        return __builtin_cpu_supports("avx2");
    case KIF_SIMD_SSE2:
#elif defined(__aarch64__)
    case KIF_SIMD_NEON:
#elif defined(__arm__) && defined(__ARM_PCS_VFP)
    case KIF_SIMD_NEON:
        return getauxval(AT_HWCAP) & HWCAP_ARM_NEON;
#endif
    case KIF_SIMD_NONE:
        return true;
    default:
        return false;
    }
}

kif_simd kif_simd_best(void) {
    kif_simd level = KIF_SIMD_COUNT - 1;
    while (!kif_simd_available(level))
        level--;
    return level;
}

int kif_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
