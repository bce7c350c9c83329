/* Where glyphs come from: the seam between the renderer and any kind of font. The controller
 * makes every call, and the renderer caches what it gets. */
#ifndef ENGINE_RENDER_FONTS_FONT_H
#define ENGINE_RENDER_FONTS_FONT_H

#include <scanout/text.h>

#include "engine/base/objects.h"
#include "engine/render/fonts/shaper.h"

enum { MAX_GLYPH_PIXELS = 4096 };

/* In pixels. The first font of a chain sets them for all, and each goes by the one that suits it.
 */
typedef struct font_metrics {
    float em;
    int line;     /* from one line to the next, from 1 to MAX_GLYPH_PIXELS */
    int baseline; /* from the top of the line */
} font_metrics;

typedef struct glyph_request {
    uint32_t glyph; /* the font's own number for it */
    float em;
    uint16_t line;
    uint8_t outline; /* the cache adds it, and not the source */
    bool is_bold;
} glyph_request;

typedef enum glyph_format {
    GLYPH_COVERAGE, /* a byte for each pixel */
    GLYPH_BITS,     /* the leftmost pixel in the highest bit */
    GLYPH_TINTED,   /* premultiplied B, G, R and A, times the text's colour */
    GLYPH_COLORED   /* the same, in its own colours */
} glyph_format;

typedef struct glyph_bitmap {
    const uint8_t *pixels; /* must last until the source is called again */
    int width, height;     /* both may be 0 */
    ptrdiff_t pitch;
    int left, top; /* from the pen, which is on the baseline */
    glyph_format format;
    float scale; /* for all of the above; 0 means 1 */
} glyph_bitmap;

typedef struct font_source {
    void *context;
    font_metrics (*metrics)(void *context, int size); /* for a style's size */
    uint32_t (*find)(void *context, uint32_t code);   /* 0 if the font lacks the character */
    float (*advance)(void *context, glyph_request request);
    bool (*render)(void *context, glyph_request request, glyph_bitmap *made);
    void (*destroy)(void *context);

    /* Either may be NULL. The second is what to add between two glyphs, if there is no shaper. */
    font_shaper *shaper;
    float (*kerning)(void *context, uint32_t previous, glyph_request request);

    bool has_colors, has_hard_edges;
    sc_font fallbacks[SC_MAX_FALLBACKS];
    int fallback_count;
} font_source;

extern const object_type font_type;

/* The source is destroyed with the font or the engine, or at once if this fails. */
sc_font font_register(sc_engine *engine, const font_source *source, sc_error *error);

#endif
