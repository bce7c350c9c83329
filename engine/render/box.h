/* Boxes of whole pixels. */
#ifndef ENGINE_RENDER_BOX_H
#define ENGINE_RENDER_BOX_H

#include "engine/base/util.h"

/* `right` and `bottom` are just outside. */
typedef struct pixel_box {
    int16_t left, top, right, bottom;
} pixel_box;

static inline int box_width(pixel_box box) {
    return box.right - box.left;
}

static inline int box_height(pixel_box box) {
    return box.bottom - box.top;
}

static inline bool box_is_empty(pixel_box box) {
    return box.right <= box.left || box.bottom <= box.top;
}

static inline bool box_contains(pixel_box outer, pixel_box inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

/* The part of a box of any size that is inside `limit`. */
static inline pixel_box box_within(pixel_box limit, int left, int top, int right, int bottom) {
    return (pixel_box){
        clamp_int(left, limit.left, limit.right), clamp_int(top, limit.top, limit.bottom),
        clamp_int(right, limit.left, limit.right), clamp_int(bottom, limit.top, limit.bottom)};
}

#endif
