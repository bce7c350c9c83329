#include "kernel_if/base/memory.h"

#include <malloc.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/resource.h>

void *kif_reserve_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    /* Or the first byte touched in each buffer would cost megabytes. */
    madvise(memory, bytes, MADV_NOHUGEPAGE);
    madvise(memory, bytes, MADV_DONTDUMP);
    return memory;
}

void kif_release_memory(void *memory, size_t bytes) {
    if (memory)
        munmap(memory, bytes);
}

/* As after mlockall(MCL_FUTURE): the kernel refuses to drop a page that is locked. */
static bool is_new_memory_locked(void) {
    void *page = kif_reserve_memory(1);
    bool is_locked = page && madvise(page, 1, MADV_DONTNEED) != 0;
    kif_release_memory(page, 1);
    return is_locked;
}

/* glibc reserves 64 MiB for each thread that allocates, but only if there is room. So a higher
 * limit could leave less for what is really needed. */
void kif_spare_address_space(void) {
    struct rlimit limit;
    if ((getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) ||
        is_new_memory_locked()) {
#ifdef M_ARENA_MAX
        mallopt(M_ARENA_MAX, 1);
#endif
    }
}
