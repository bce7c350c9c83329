/* A renderer's fonts and caches, and what a text style comes to. The controller's. */
#ifndef ENGINE_RENDER_RECORD_FONTS_H
#define ENGINE_RENDER_RECORD_FONTS_H

#include "engine/render/fonts/builtin_font.h"
#include "engine/render/text/layout_cache.h"

typedef struct font_shelf {
    const object_table *objects;
    builtin_font builtin_canvas;
    font_source builtin;
    glyph_cache glyphs;
    layout_cache layouts;
    unicode_libraries libraries;
    bool has_named_bad_bytes;
} font_shelf;

font_shelf *font_shelf_create(const object_table *objects, resource_clock *clock,
                              const kif_log *log);
void font_shelf_destroy(font_shelf *shelf);

/* Text is laid out in the pixels of its glyphs, which the 2D camera's zoom makes larger. */
typedef struct styled_text {
    sc_text_style style;
    typesetter setter;
    float scale;     /* from the world's units to those pixels */
    int line, pitch; /* a line's height, and the distance to the next */
} styled_text;

/* Gives a complaint, or NULL. */
const char *styled_text_begin(styled_text *text, font_shelf *shelf, const sc_text_style *given,
                              float zoom);
bool text_style_is_sizeless(const sc_text_style *style);

/* From the point that the text is drawn at: to its top, and to the left end of a line. */
float styled_text_top(const styled_text *text, const text_layout *layout);
float styled_text_left(const styled_text *text, const text_line *line);
float styled_text_height(const styled_text *text, const text_layout *layout);

#endif
