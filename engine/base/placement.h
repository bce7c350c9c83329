/* Where the game's picture lies on a surface. One transform serves both drawing and touch. */
#ifndef ENGINE_BASE_PLACEMENT_H
#define ENGINE_BASE_PLACEMENT_H

#include "engine/base/util.h"

#include "kernel_if/display/surface.h"
#include <scanout/display.h>

/* The picture is turned clockwise by `rotation`, then stretched over `box`. The rest is black. */
typedef struct placement {
    int picture_width, picture_height;
    int surface_width, surface_height;
    int rotation; /* 0, 90, 180 or 270 */
    kif_box box;  /* never empty; where a picture spans outputs, it passes the surface's edges */
} placement;

/* An upright picture of the display's size, made from the game's and then drawn on by the
 * interface. It takes the game's picture's place where nearest scaling will not do. */
typedef struct composition {
    int width, height; /* 0 if there can be none */
    kif_box box;       /* where the game's picture goes */
    sc_scaler scaler;
    float scanlines;
} composition;

/* The part of `box` that is on the surface, or all zero. */
static inline kif_box placement_clip(const placement *fit, kif_box box) {
    int left = max_int(box.x, 0), right = min_int(box.x + box.width, fit->surface_width);
    int top = max_int(box.y, 0), bottom = min_int(box.y + box.height, fit->surface_height);
    return left < right && top < bottom ? (kif_box){left, top, right - left, bottom - top}
                                        : (kif_box){0};
}

#endif
