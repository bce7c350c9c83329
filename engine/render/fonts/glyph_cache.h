/* Glyphs as white images, made when first needed. The controller's. */
#ifndef ENGINE_RENDER_FONTS_GLYPH_CACHE_H
#define ENGINE_RENDER_FONTS_GLYPH_CACHE_H

#include "engine/render/fonts/builtin_font.h"
#include "engine/render/resources/image.h"

typedef struct glyph {
    uint64_t key;   /* 0 in a free slot */
    image *texture; /* NULL if there is nothing to draw */
    int16_t left, top;
    float advance;
    bool is_drawn; /* or else only its advance is known */
    uint64_t last_use;
} glyph;

typedef struct glyph_cache {
    glyph *slots;
    size_t count, bytes;
    uint64_t uses;
    builtin_font builtin;
} glyph_cache;

/* `source` is NULL for the built-in font. The image lasts until the next call, or as a resource
 * if it is used. If memory is short, the glyph is blank. Without `draws`, only its advance counts.
 */
glyph glyph_cache_find(glyph_cache *cache, resource_clock *clock, sc_font font,
                       const font_source *source, glyph_request request, bool draws);

/* Between frames: evicts the oldest glyphs, if they take too much memory. */
void glyph_cache_trim(glyph_cache *cache, resource_clock *clock);
void glyph_cache_free(glyph_cache *cache, resource_clock *clock);

#endif
