/* Where the game's picture lies on a surface. One transform serves both drawing and touch. */
#ifndef ENGINE_BASE_PLACEMENT_H
#define ENGINE_BASE_PLACEMENT_H

#include "kernel_if/display/surface.h"

/* The picture is turned clockwise by `rotation`, then stretched over `box`. The rest is black. */
typedef struct placement {
    int picture_width, picture_height;
    int surface_width, surface_height;
    int rotation; /* 0, 90, 180 or 270 */
    kif_box box;  /* inside the surface, and never empty */
} placement;

#endif
