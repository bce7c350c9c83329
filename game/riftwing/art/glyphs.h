/* The game's alphabet, as strokes on a small grid, so that it can be drawn at any size. */
#ifndef RIFTWING_GLYPHS_H
#define RIFTWING_GLYPHS_H

#include <scanout/scanout.h>

enum { GLYPH_WIDTH = 4, GLYPH_HEIGHT = 6, MOST_STROKES = 16 };
enum { FIRST_GLYPH = ' ', LAST_GLYPH = '_', GLYPH_COUNT = LAST_GLYPH - FIRST_GLYPH + 1 };

/* In grid units, from the top left. A dot has both ends in one place. */
typedef struct stroke {
    sc_vec2 from, to;
} stroke;

/* The glyph that stands for a byte: there are no small letters, and the unknown is '?'. */
char glyph_for(char byte);

/* Returns how many strokes it wrote. */
int glyph_strokes(char glyph, stroke strokes[MOST_STROKES]);

#endif
