#include "engine/render/kernels/layout.h"

static bool is_sideways(const placement *fit) {
    return fit->rotation == 90 || fit->rotation == 270;
}

layout_axis layout_across(const placement *fit) {
    return (layout_axis){fit->box.x, fit->box.width,
                         is_sideways(fit) ? fit->picture_height : fit->picture_width,
                         !is_sideways(fit), fit->rotation == 90 || fit->rotation == 180};
}

layout_axis layout_down(const placement *fit) {
    return (layout_axis){fit->box.y, fit->box.height,
                         is_sideways(fit) ? fit->picture_width : fit->picture_height,
                         is_sideways(fit), fit->rotation == 180 || fit->rotation == 270};
}

/* The first pixel that has passed `count` of the picture's. */
static int position_after(const layout_axis *axis, unsigned count) {
    unsigned length = axis->picture_length;
    return axis->start + (int)((2 * count * axis->length + length - 1) / (2 * length));
}

static void find_span(layout_axis axis, pixel_box area, int *start, int *length) {
    int low = axis.is_picture_x ? area.left : area.top;
    int high = axis.is_picture_x ? area.right : area.bottom;
    *start = position_after(&axis, axis.is_reversed ? axis.picture_length - high : low);
    *length = position_after(&axis, axis.is_reversed ? axis.picture_length - low : high) - *start;
}

kif_box layout_box(const placement *fit, pixel_box area) {
    kif_box box;
    find_span(layout_across(fit), area, &box.x, &box.width);
    find_span(layout_down(fit), area, &box.y, &box.height);
    return placement_clip(fit, box);
}
