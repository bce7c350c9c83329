/* Text in the game's own letters, made for the size of the screen so that it is always sharp. */
#ifndef RIFTWING_FONT_H
#define RIFTWING_FONT_H

#include "../art/glyphs.h"

typedef enum text_size { TEXT_SMALL, TEXT_MEDIUM, TEXT_LARGE, TEXT_SIZES } text_size;

typedef struct font {
    float unit; /* pixels to one unit of the interface */
    sc_texture sheets[TEXT_SIZES];
} font;

/* Chooses the unit, so that the screen is at least 320 by 240 of them. Call it between frames. */
void font_fit_screen(font *letters, sc_engine *engine, const sc_screen *screen);

/* These are in pixels. `at` is the left end of a line through the letters' middle. */
float font_width(const font *letters, text_size size, const char *text);
void font_draw(font *letters, sc_channel *view, text_size size, sc_vec2 at, sc_color color,
               const char *text);

#endif
