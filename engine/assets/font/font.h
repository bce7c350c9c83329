/* Font files, as sources of glyphs for the renderer. Any thread may open one, and then hand it to
 * another. */
#ifndef ENGINE_ASSETS_FONT_FONT_H
#define ENGINE_ASSETS_FONT_FONT_H

#include "engine/assets/formats/formats.h"
#include "engine/render/fonts/font.h"

typedef struct decoded_font {
    font_source source; /* its context is NULL if there is none */
    const char *family; /* it lasts as long as the source, and may be NULL */
    int glyph_count;
} decoded_font;

/* All that FreeType reads. It takes over the file. */
bool typeface_open(asset_file *file, sc_font_options options, const kif_log *log,
                   decoded_font *font, sc_error *error);

/* AngelCode's BMFont, whose pictures are beside it. */
bool bmfont_open(const asset_search *search, const asset_file *file, sc_font_options options,
                 decoded_font *font, sc_error *error);

#endif
