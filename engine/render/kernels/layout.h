/* Which pixels of the surface show which pixels of the picture. */
#ifndef ENGINE_RENDER_KERNELS_LAYOUT_H
#define ENGINE_RENDER_KERNELS_LAYOUT_H

#include "engine/base/placement.h"
#include "engine/render/box.h"

/* One of the surface's two axes. */
typedef struct layout_axis {
    int start, length; /* of the picture's box on the surface */
    int picture_length;
    bool is_picture_x, is_reversed;
} layout_axis;

layout_axis layout_across(const placement *fit);
layout_axis layout_down(const placement *fit);

/* The picture's column or row under the centre of the surface's pixel `position`. */
static inline int layout_source(const layout_axis *axis, int position) {
    unsigned twice = 2 * (position - axis->start) + 1;
    int source = (int)(twice * axis->picture_length / (2u * axis->length));
    return axis->is_reversed ? axis->picture_length - 1 - source : source;
}

/* Exactly the pixels that show `area`. It may be empty, if the picture is smaller or elsewhere. */
kif_box layout_box(const placement *fit, pixel_box area);

#endif
