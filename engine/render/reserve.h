/* Address space that costs memory only where it is touched. */
#ifndef ENGINE_RENDER_RESERVE_H
#define ENGINE_RENDER_RESERVE_H

#include <stddef.h>

/* Zeroed and aligned to a page, or NULL. */
void *reserve_memory(size_t bytes);
void reserve_release(void *memory, size_t bytes);

#endif
