/* Sets text in lines. Lengths are pixels, from a line's left end. */
#ifndef ENGINE_RENDER_TEXT_LAYOUT_H
#define ENGINE_RENDER_TEXT_LAYOUT_H

#include "engine/render/text/passage.h"

typedef struct text_line {
    int glyph_count;
    float width;
} text_line;

/* The glyphs are those of each line in turn, from left to right. */
typedef struct text_layout {
    text_line *lines;
    placed_glyph *glyphs;
    int line_count, glyph_count;
    bool has_bad_bytes;
} text_layout;

/* Where a caret can stand. */
typedef struct caret_stop {
    int offset, line;
    float x;
} caret_stop;

/* The last layout, and the room that it was made in. Zero is empty. */
typedef struct layout_bench {
    text_layout layout;
    caret_stop *stops; /* in the order of the text; every line has one */
    int stop_count;
    passage paragraph, line;
    int *order;
    size_t line_capacity, glyph_capacity, stop_capacity, order_capacity;
} layout_bench;

/* False if memory is short. */
bool layout_text(layout_bench *bench, const typesetter *setter, const char *text, bool finds_stops);
void layout_bench_free(layout_bench *bench);

#endif
