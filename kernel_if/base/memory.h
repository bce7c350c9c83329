/* Address space that costs memory only where it is touched. */
#ifndef KIF_BASE_MEMORY_H
#define KIF_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed and aligned to a page, or NULL. */
void *kif_reserve_memory(size_t bytes);
void kif_release_memory(void *memory, size_t bytes);

#endif
