#include "kernel_if/base/memory.h"

#include <sys/mman.h>

void *kif_reserve_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    /* Or the first byte touched in each buffer would cost megabytes. */
    madvise(memory, bytes, MADV_NOHUGEPAGE);
    return memory;
}

void kif_release_memory(void *memory, size_t bytes) {
    if (memory)
        munmap(memory, bytes);
}
