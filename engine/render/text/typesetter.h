/* What a piece of text is set with: a chain of fonts at one size, and the style's lengths in
 * pixels. */
#ifndef ENGINE_RENDER_TEXT_TYPESETTER_H
#define ENGINE_RENDER_TEXT_TYPESETTER_H

#include "engine/render/fonts/glyph_cache.h"
#include "engine/render/text/unicode.h"

enum { MAX_CHAIN = SC_MAX_FALLBACKS + 2 };

/* All that a layout depends on, but for the text. It has no padding, and is compared as bytes. */
typedef struct text_setting {
    uint32_t font_ids[MAX_CHAIN];
    int size, max_lines;
    float spacing, wrap_width;
    uint16_t is_bold, is_monospace;
} text_setting;

typedef struct typesetter {
    text_setting setting;
    sized_font fonts[MAX_CHAIN]; /* the last is the built-in one */
    int font_count;
    const font_shaper *any_shaper; /* of one of them, or NULL */
    glyph_cache *glyphs;
    unicode_libraries *libraries;
} typesetter;

#endif
