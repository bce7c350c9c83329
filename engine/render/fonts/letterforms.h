/* The shapes of the built-in font.
 *
 * A path follows the middle of the pen. It is a row of steps, each a letter and then "x,y":
 *
 *     M  lift the pen and go there         h  a quarter ellipse that sets off horizontally
 *     L  a straight line                   v  a quarter ellipse that sets off vertically
 *     D  a dot
 *
 * x runs from 0 to the letter's width. y runs upwards, between the heights below. */
#ifndef ENGINE_RENDER_FONTS_LETTERFORMS_H
#define ENGINE_RENDER_FONTS_LETTERFORMS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    DESCENDER_DEPTH = 4,
    SMALL_HEIGHT = 10,
    CAPITAL_HEIGHT = 14,
    /* An accent has a box of its own, which is set on top of its letter. */
    ACCENT_WIDTH = 6,
    ACCENT_HEIGHT = 2
};

typedef struct letterform {
    int width;
    const char *path;
    bool is_capital;
    const char *accent;       /* or NULL */
    int accent_base;          /* the height that it stands over */
    const char *tail;         /* a mark below or beside it, in its own heights; or NULL */
    float accent_at, tail_at; /* shares of the width */
    int overhang;             /* the room that the tail needs after the letter */
} letterform;

/* A character that the font lacks gives a box. */
letterform letterform_for(uint32_t code);
bool letterform_exists(uint32_t code);

/* The Latin letter that a letter and a combining accent make, or 0. */
uint32_t letterform_compose(uint32_t letter, uint32_t mark);

#endif
