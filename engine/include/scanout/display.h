/* Changing the picture and the display's mode while running, and the display's timing. */
#ifndef SCANOUT_DISPLAY_H
#define SCANOUT_DISPLAY_H

#include <scanout/engine.h>

/* ---- The picture ---- */

/* How a picture's pixels are enlarged. */
typedef enum sc_scaler {
    SC_SCALER_AUTO,    /* by the display if it can, or as nearest; SC_SCALE_INTEGER is nearest */
    SC_SCALER_NEAREST, /* hard edges; unless the factor is whole, pixels differ in size */
    SC_SCALER_SMOOTH,  /* bilinear */
    SC_SCALER_SHARP    /* sharp-bilinear: pixels of one size, mixed only where two meet */
} sc_scaler;

typedef struct sc_picture {
    int width, height, max_height; /* these five as in sc_game */
    sc_scaling scaling;
    float pixel_aspect;
    sc_scaler scaler;
    float scanlines;    /* how far the lower half of each row is darkened, from 0 to 1 */
    bool readable;      /* keep a copy of each frame, for sc_read_picture */
    int max_short_side; /* as in sc_game */
    SC_RESERVED(7);
} sc_picture;

/* What was last asked for, by sc_game, the options or sc_set_picture. Change a copy of this, and
 * the user's other choices stay. */
SC_API sc_picture sc_get_picture(const sc_engine *engine);

/* It takes effect at once; or within a frame or screen_connected, from the next frame. If anything
 * changes, screen_connected is called with false and true. Sound and input go on. */
SC_API bool sc_set_picture(sc_engine *engine, const sc_picture *picture, sc_error *error);

/* Copies the last frame that was ended, before scaling, from a picture that is `readable`. There
 * must be room for the width and height of sc_get_screen. Pitch 0 means no gap. */
SC_API bool sc_read_picture(sc_engine *engine, sc_color *pixels, size_t pitch, sc_error *error);

/* ---- Modes, which are the first output's ---- */

typedef struct sc_mode {
    int width, height;
    float refresh_hz;
    bool interlaced, preferred;
    SC_RESERVED(2);
} sc_mode;

/* The modes of the screen that sc_get_screen describes; NULL past the last. */
SC_API const sc_mode *sc_get_mode(const sc_engine *engine, int index);

/* Goes to the listed mode of that size whose rate is nearest, if it is within 2%. A size of 0 means
 * the present one, a rate of 0 the nearest to the present one, and NULL the mode of the start. It
 * takes effect as sc_set_picture does, but sound pauses. If the driver refuses, the log says so
 * and the mode of the start comes back. */
SC_API bool sc_set_mode(sc_engine *engine, const sc_mode *mode, sc_error *error);

/* ---- Timing ---- */

typedef struct sc_timing {
    double shown_at;   /* when the last frame came on screen, on the clock of sc_time */
    double refresh_hz; /* as measured; the mode's, until a second of frames has come in a row */
    uint64_t frames_shown;

    /* Refreshes that repeated a frame. Those after sc_wait or sc_keep_picture, or while the screen
     * is away, do not count. */
    uint64_t frames_missed;
    SC_RESERVED(8);
} sc_timing;

/* On virtual time, a frame is shown as it is ended and none is missed. */
SC_API sc_timing sc_get_timing(const sc_engine *engine);

#endif
