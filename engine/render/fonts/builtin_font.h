/* The built-in font: strokes of a round pen, fitted to the pixel grid at each size. */
#ifndef ENGINE_RENDER_FONTS_BUILTIN_FONT_H
#define ENGINE_RENDER_FONTS_BUILTIN_FONT_H

#include "engine/render/fonts/font.h"

/* Zeroed, it is ready. */
typedef struct builtin_font {
    uint8_t *coverage;
    size_t capacity;
} builtin_font;

/* A character that the font lacks gives a box. It fails only if memory is short. */
bool builtin_font_render(builtin_font *font, glyph_request request, glyph_bitmap *glyph);
float builtin_font_advance(glyph_request request);
void builtin_font_free(builtin_font *font);

#endif
