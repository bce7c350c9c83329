/* The built-in font: strokes of a round pen, fitted to the pixel grid at each size. */
#ifndef ENGINE_RENDER_FONTS_BUILTIN_FONT_H
#define ENGINE_RENDER_FONTS_BUILTIN_FONT_H

#include "engine/render/fonts/font.h"

/* Zeroed, it is ready. */
typedef struct builtin_font {
    uint8_t *coverage;
    size_t capacity;
} builtin_font;

/* A glyph's number is its character's code, and glyph 0 is a box. */
font_source builtin_font_source(builtin_font *font);

#endif
