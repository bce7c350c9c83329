/* A TrueType or OpenType font, as a source of glyphs for the renderer. */
#ifndef ENGINE_ASSETS_FONT_TYPEFACE_H
#define ENGINE_ASSETS_FONT_TYPEFACE_H

#include "engine/assets/formats/formats.h"
#include "engine/render/fonts/font.h"

typedef struct decoded_font {
    font_source source; /* its context is NULL if there is none */
    const char *family; /* it lasts as long as the source, and may be NULL */
    int glyph_count;
} decoded_font;

/* Takes over the file. Any thread may open a font, and then hand it to another. */
bool typeface_open(asset_file *file, decoded_font *font, sc_error *error);

#endif
