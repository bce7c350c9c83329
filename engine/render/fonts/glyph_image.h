/* Makes a font's bitmap into an image: scaled, and perhaps grown by an outline. */
#ifndef ENGINE_RENDER_FONTS_GLYPH_IMAGE_H
#define ENGINE_RENDER_FONTS_GLYPH_IMAGE_H

#include "engine/render/fonts/font.h"
#include "engine/render/resources/image.h"

typedef struct glyph_image {
    image *texture; /* NULL if there is nothing to draw */
    int16_t left, top;
    bool has_own_colors;
} glyph_image;

/* False if memory is short. A glyph past MAX_GLYPH_PIXELS is blank. */
bool glyph_image_make(const glyph_bitmap *bitmap, int outline, bool has_hard_edges,
                      glyph_image *made);

#endif
