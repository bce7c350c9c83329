/* Orders, bins and tasks pass from core to core. Asking for them early hides the wait. */
#ifndef ENGINE_BASE_PREFETCH_H
#define ENGINE_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE_BYTES = 64, PREFETCH_BYTES = 32 * CACHE_LINE_BYTES };

/* Both take any address. GCC would drop a call of the first that it had not inlined early. */
static inline __attribute__((always_inline)) void prefetch_to_read(const void *base,
                                                                   size_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): C allows no sum with a null pointer. */
    __builtin_prefetch((const void *)((uintptr_t)base + offset));
}

/* Compilers use this instruction only if told that the processor has it; the others skip it. */
static inline void prefetch_to_write(void *base, size_t offset) {
#ifdef __x86_64__
    __asm__("prefetchw (%0)" : : "r"((char *)base + offset));
#else
    __builtin_prefetch((char *)base + offset, 1);
#endif
}

#endif
