/* Glyphs' advances and images, each made when first needed. The controller's. */
#ifndef ENGINE_RENDER_FONTS_GLYPH_CACHE_H
#define ENGINE_RENDER_FONTS_GLYPH_CACHE_H

#include "engine/render/fonts/glyph_image.h"

typedef struct glyph_cache {
    struct cached_glyph *slots;
    size_t count, bytes;
    uint64_t uses;
    resource_clock *clock;
} glyph_cache;

/* A font at one size. */
typedef struct sized_font {
    uint32_t id;
    const font_source *source;
    glyph_request request; /* all but the glyph */
    int baseline;
} sized_font;

/* It draws nothing. */
float glyph_cache_advance(glyph_cache *cache, const sized_font *font, uint32_t glyph);

/* The image lasts until the next call, or as a resource if it is used. If memory is short, the
 * glyph is blank. */
glyph_image glyph_cache_image(glyph_cache *cache, const sized_font *font, uint32_t glyph,
                              int outline);

/* Between frames: evicts the oldest glyphs, if they take too much memory. */
void glyph_cache_trim(glyph_cache *cache);
void glyph_cache_free(glyph_cache *cache);

#endif
