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
    const char *accent; /* or NULL */
    int accent_base;    /* the height that it stands over */
} letterform;

letterform letterform_for(uint32_t code);

#endif
