/* The letters of the logo, as strokes on a small grid. */
#ifndef RIFTWING_GLYPHS_H
#define RIFTWING_GLYPHS_H

#include <scanout/scanout.h>

enum { GLYPH_WIDTH = 4, GLYPH_HEIGHT = 6, MOST_STROKES = 8 };

/* In grid units, from the top left. */
typedef struct stroke {
    sc_vec2 from, to;
} stroke;

/* Returns how many strokes it wrote. */
int glyph_strokes(char glyph, stroke strokes[MOST_STROKES]);

#endif
