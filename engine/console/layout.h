/* Fits a game's picture to a display: its size, and where it goes. */
#ifndef ENGINE_CONSOLE_LAYOUT_H
#define ENGINE_CONSOLE_LAYOUT_H

#include <scanout/engine.h>

#include "engine/base/placement.h"
#include "kernel_if/display/display.h"

/* The fields of the same names in sc_picture. */
typedef struct picture_request {
    int width, height, max_height;
    sc_scaling scaling;
    float pixel_aspect;
    sc_scaler scaler;
    float scanlines;
    bool needs_renderers; /* to do the scaling, whatever the scaler */
    int max_short_side;
} picture_request;

/* Outputs are turned by their `rotation`. */
placement layout_on_display(const picture_request *request, const kif_output *output);

/* Each output shows the whole picture, whose size the first one decides. */
void layout_mirror(const picture_request *request, const kif_outputs *outputs, placement *places);

/* The outputs stand side by side with their tops in line, as one screen. Returns the picture's
 * place on that. */
placement layout_span(const picture_request *request, const kif_outputs *outputs,
                      placement *places);

/* What the output shows of the picture, turned but not scaled, for a display plane that does the
 * scaling. The surface has no size if the picture misses the output. */
placement layout_unscaled(const placement *on_display);

/* The same part, in the picture's own coordinates. */
kif_box layout_part_shown(const placement *on_display);

/* The composition that fills the surface which `whole` is a place on. */
composition layout_composition(const picture_request *request, const placement *whole);

/* The place that puts a composition's picture just where `on_display` does. */
placement layout_composed(const composition *plan, const placement *on_display);

#endif
