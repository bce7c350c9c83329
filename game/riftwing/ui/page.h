/* Drawing the interface in units that grow with the screen, from a corner of choice. */
#ifndef RIFTWING_PAGE_H
#define RIFTWING_PAGE_H

#include "font.h"

typedef struct page {
    sc_channel *view;
    font *letters;
    float unit;
    sc_vec2 origin; /* in pixels */
} page;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct text_style {
    text_size size;
    alignment align;
    sc_color color;
} text_style;

/* The origin is a part of the way across and down the viewport: (1, 1) is its bottom right. */
page page_at(sc_channel *view, font *letters, float across, float down);

/* The same page with its origin at a pixel. */
page page_from(const page *other, sc_vec2 pixel);

sc_vec2 page_pixel(const page *canvas, float x, float y);

/* `y` is the middle of the letters. */
void page_text(const page *canvas, float x, float y, text_style style, const char *format, ...)
    SC_PRINTF(5);
void page_box(const page *canvas, sc_rect area, sc_color color);
void page_line(const page *canvas, sc_vec2 from, sc_vec2 to, sc_color color);

/* A triangle whose tip is `tip` from (x, y). */
void page_arrow(const page *canvas, float x, float y, sc_vec2 tip, sc_color color);

/* A gauge, filled from 0 to 1. */
void page_bar(const page *canvas, sc_rect area, float filled, sc_color color);

/* A strip that fades out towards both ends. */
void page_band(const page *canvas, sc_rect area, sc_color color);

/* Dark glass, centred across the origin, with a heading if `title` is not NULL. */
void page_panel(const page *canvas, float width, float top, float height, const char *title);

#endif
