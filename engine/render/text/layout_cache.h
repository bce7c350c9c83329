/* Layouts, kept so that unchanged text is shaped once. The controller's. Zero is empty. */
#ifndef ENGINE_RENDER_TEXT_LAYOUT_CACHE_H
#define ENGINE_RENDER_TEXT_LAYOUT_CACHE_H

#include "engine/render/text/layout.h"

typedef struct layout_cache {
    struct cached_layout **slots;
    size_t bytes;
    uint64_t uses, misses;
    layout_bench bench;
} layout_cache;

/* It lasts until the next call. NULL if memory is short. */
const text_layout *layout_cache_find(layout_cache *cache, const typesetter *setter,
                                     const char *text);
void layout_cache_free(layout_cache *cache);

#endif
