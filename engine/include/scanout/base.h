/* What every other header builds on: the version, colours and rectangles.
 *
 * Rules that hold for the whole API:
 * - Calls belong to the thread that opened the engine, unless their comment says otherwise. On
 *   another thread, those that would change something are refused.
 * - Zero in a description struct means the default. Where a value may be 0 and mean it, start from
 *   the struct's sc_default_ call: that fills the defaults in, and its zeros are literal.
 * - Each call that takes a format has a _plain form, which takes the text as it is.
 * - A call that can fail for a reason that the program cannot foresee takes an sc_error last.
 * - What the engine makes lasts until its sc_destroy_ call, or until sc_close. Where the caller
 *   must free something, the call says so.
 * - A handle is a small struct passed by value. Its id is 0 for "none", and a stale one is
 *   harmless.
 * - NULL, a closed engine and a destroyed object give an error, or make the call do nothing.
 * - The library never exits or aborts on bad input. */
#ifndef SCANOUT_BASE_H
#define SCANOUT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <scanout/error.h>

#define SC_VERSION "0.2.0"
#define SC_VERSION_NUMBER 200 /* major * 10000 + minor * 100 + patch, for #if */

typedef struct sc_engine sc_engine;

/* The SC_VERSION of the library that is running, which may be later than the program's. */
SC_API const char *sc_version(void);

/* 0xAARRGGBB, with straight (not premultiplied) alpha. */
typedef uint32_t sc_color;

#define SC_RGBA(r, g, b, a)                                                                      \
    ((sc_color)(uint8_t)(a) << 24 | (sc_color)(uint8_t)(r) << 16 | (sc_color)(uint8_t)(g) << 8 | \
     (sc_color)(uint8_t)(b))
#define SC_RGB(r, g, b) SC_RGBA(r, g, b, 255)
#define SC_BLACK SC_RGB(0, 0, 0)
#define SC_WHITE SC_RGB(255, 255, 255)

/* Not 0, which in a description asks for the default colour. */
#define SC_TRANSPARENT SC_RGBA(0, 0, 1, 0)

/* For a size in a description: as much as there is. Set such a size; do not scale it. */
#define SC_AUTO ((float)1e30)

/* In pixels, with x to the right and y downwards. */
typedef struct sc_rect {
    float x, y, width, height;
} sc_rect;

#endif
