/* Fits a game's picture to a display: its size, and where it goes. */
#ifndef ENGINE_CONSOLE_LAYOUT_H
#define ENGINE_CONSOLE_LAYOUT_H

#include <scanout/engine.h>

#include "engine/base/placement.h"
#include "kernel_if/display/display.h"

/* The fields of the same names in sc_game, after the options have had their say. */
typedef struct picture_request {
    int width, height, max_height;
    sc_scaling scaling;
    float pixel_aspect;
} picture_request;

/* The output's `rotation` is the one to use. */
placement layout_on_display(const picture_request *request, const kif_output *output);

/* The same picture turned but not scaled, for a display plane that does the scaling. */
placement layout_unscaled(const placement *on_display);

#endif
