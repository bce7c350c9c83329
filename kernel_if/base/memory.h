/* Scratch memory straight from the kernel. */
#ifndef KIF_BASE_MEMORY_H
#define KIF_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed and aligned to a page, or NULL. It is left out of core dumps. Ask for little: strict
 * overcommit, mlockall and `ulimit -v` count all of it, touched or not. */
void *kif_reserve_memory(size_t bytes);
void kif_release_memory(void *memory, size_t bytes);

/* If address space is limited or locked, makes the process's threads share one heap. Call it before
 * they start. */
void kif_spare_address_space(void);

#endif
