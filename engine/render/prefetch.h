/* Orders and bins pass from core to core every frame. Asking for them early hides the wait. */
#ifndef ENGINE_RENDER_PREFETCH_H
#define ENGINE_RENDER_PREFETCH_H

#include <stddef.h>

enum { CACHE_LINE = 64, PREFETCH_BYTES = 32 * CACHE_LINE };

/* Both take any address. */
static inline void prefetch_to_read(const void *base, size_t offset) {
    __builtin_prefetch((const char *)base + offset);
}

/* Compilers use this instruction only if told that the processor has it; the others skip it. */
static inline void prefetch_to_write(void *base, size_t offset) {
#ifdef __x86_64__
    __asm__("prefetchw %a0" : : "p"((char *)base + offset));
#else
    __builtin_prefetch((char *)base + offset, 1);
#endif
}

#endif
