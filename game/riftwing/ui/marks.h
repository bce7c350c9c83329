/* The few marks that the display is made of. All are in pixels; a `unit` is the pixels that stand
 * for one on a screen of 320 by 240. */
#ifndef RIFTWING_MARKS_H
#define RIFTWING_MARKS_H

#include <scanout/scanout.h>

/* In units. */
enum { SMALL_TEXT = 11, MEDIUM_TEXT = 16, LARGE_TEXT = 30 };

float screen_unit(const sc_screen *picture);

/* Bold and edged with dark, so that it reads on sky, sand and ice. It is placed by its middle. */
sc_text_style edged_text(float size, sc_align align, sc_color color);

/* A triangle whose tip is `tip` from `at`. */
void draw_arrow(sc_channel *view, sc_vec2 at, sc_vec2 tip, sc_color color);

/* Filled from 0 to 1, in a dark rim. */
void draw_gauge(sc_channel *view, sc_rect area, float unit, float filled, sc_color color);

/* A strip that fades out towards both ends. */
void draw_band(sc_channel *view, sc_vec2 middle, sc_vec2 size, sc_color color);

#endif
