/* Where glyphs come from: the seam between the renderer and any kind of font. The controller
 * makes every call, and the renderer caches what it gets. */
#ifndef ENGINE_RENDER_FONTS_FONT_H
#define ENGINE_RENDER_FONTS_FONT_H

#include <scanout/text.h>

typedef struct glyph_request {
    uint32_t code;
    int size; /* pixels from one line to the next, from 1 to SC_MAX_TEXT_SIZE */
    bool is_bold;
} glyph_request;

typedef struct glyph_bitmap {
    const uint8_t *coverage; /* must last until the source is called again */
    int width, height;       /* both may be 0, and neither is above 4096 */
    ptrdiff_t pitch;
    int left, top; /* of the bitmap, from the pen and from the top of the line */
    float advance;
} glyph_bitmap;

typedef struct font_source {
    void *context;
    /* False if the font lacks the character. The built-in font then stands in. */
    bool (*render)(void *context, glyph_request request, glyph_bitmap *glyph);
    /* What to add to the advance between two characters. May be NULL. */
    float (*kerning)(void *context, uint32_t previous, glyph_request request);
    void (*destroy)(void *context);

    /* The advance that `render` would give, with nothing drawn; false as there. May be NULL. */
    bool (*measure)(void *context, glyph_request request, float *advance);
} font_source;

/* The source is destroyed with the font or the engine, or at once if this fails. */
sc_font font_register(sc_engine *engine, const font_source *source, sc_error *error);

#endif
