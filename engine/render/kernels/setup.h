/* From a triangle's corners to planes through their values, within one tile. */
#ifndef ENGINE_RENDER_KERNELS_SETUP_H
#define ENGINE_RENDER_KERNELS_SETUP_H

#include "engine/render/kernels/patch.h"

typedef struct outline {
    const screen_vertex *corners[3];
    int left, top, right, bottom; /* in the tile; the last two are just outside */
    int width, height;            /* of the whole triangle, in subpixels */
    int x[3], y[3];               /* from the centre of the bounds' first pixel */
    float least_inverse_depth, most_inverse_depth;
} outline;

SIMD_INLINE void find_outline(const scene_tile *stage, const bin_entry *entry, outline *shape) {
    const screen_vertex *vertices = ((const vertex_batch *)entry->item)->vertices;
    const screen_vertex *a = &vertices[entry->corners[0]], *b = &vertices[entry->corners[1]];
    const screen_vertex *c = &vertices[entry->corners[2]];
    int low_x = min_int(min_int(a->x, b->x), c->x), high_x = max_int(max_int(a->x, b->x), c->x);
    int low_y = min_int(min_int(a->y, b->y), c->y), high_y = max_int(max_int(a->y, b->y), c->y);
    int tile_x = stage->canvas->area.left, tile_y = stage->canvas->area.top;
    int left = max_int(first_pixel_from(low_x) - tile_x, stage->area.left);
    int top = max_int(first_pixel_from(low_y) - tile_y, stage->area.top);
    int x = (tile_x + left) * SUBPIXELS, y = (tile_y + top) * SUBPIXELS;
    *shape = (outline){{a, b, c},
                       left,
                       top,
                       min_int((high_x >> SUBPIXEL_BITS) + 1 - tile_x, stage->area.right),
                       min_int((high_y >> SUBPIXEL_BITS) + 1 - tile_y, stage->area.bottom),
                       high_x - low_x,
                       high_y - low_y,
                       {a->x - x, b->x - x, c->x - x},
                       {a->y - y, b->y - y, c->y - y},
                       min_float(min_float(a->inverse_depth, b->inverse_depth), c->inverse_depth),
                       max_float(max_float(a->inverse_depth, b->inverse_depth), c->inverse_depth)};
}

/* How the second and third corners' shares change across and down, and the way to the origin. */
typedef struct gradients {
    simd_quad shares, way;
} gradients;

SIMD_INLINE gradients gradients_of(const outline *shape) {
    int x1 = shape->x[1] - shape->x[0], y1 = shape->y[1] - shape->y[0];
    int x2 = shape->x[2] - shape->x[0], y2 = shape->y[2] - shape->y[0];
    float scale = SUBPIXELS / (float)((double)x1 * y2 - (double)y1 * x2);
    simd_int_quad sides = {y2, -y1, -x2, x1}, way = {shape->x[0], shape->y[0]};
    return (gradients){__builtin_convertvector(sides, simd_quad) * scale,
                       __builtin_convertvector(way, simd_quad) * (-1.f / SUBPIXELS)};
}

SIMD_INLINE quad_plane plane_through(const gradients *slopes, const simd_quad values[3]) {
    simd_quad second = values[1] - values[0], third = values[2] - values[0];
    simd_quad across = second * slopes->shares[0] + third * slopes->shares[1];
    simd_quad down = second * slopes->shares[2] + third * slopes->shares[3];
    return (quad_plane){values[0] + across * slopes->way[0] + down * slopes->way[1], across, down};
}

/* Inverse depth, and u and v in 16.16. Whole repeats are taken off, to leave more bits for the
 * rest. */
SIMD_INLINE void read_coords(const outline *shape, texture_use use, simd_quad corner_coords[3]) {
    const simd_quad scale = {1, TEXTURE_ONE, TEXTURE_ONE, 0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        memcpy(&corner_coords[i], shape->corners[i], sizeof corner_coords[i]);
    simd_int_quad is_wrapped =
        use != TEXTURE_WRAPPED ? (simd_int_quad){0} : (simd_int_quad){0, -1, -1};
    simd_quad repeats =
        __builtin_convertvector(simd_truncate_quad(corner_coords[0]) & is_wrapped, simd_quad);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        corner_coords[i] = (corner_coords[i] - repeats) * scale;
}

SIMD_INLINE simd_quad color_of(uint32_t color) {
    return simd_channels(color) * COLOR_ONE + COLOR_ROUNDING;
}

/* What a corner's values are multiplied by, so that they change evenly over the screen. */
SIMD_INLINE float weight_of(const scene_tile *stage, const screen_vertex *corner) {
    return stage->is_orthographic ? 1 : corner->inverse_depth;
}

/* In true perspective. The top channel is alpha, unless the triangle is opaque. */
SIMD_INLINE quad_plane color_plane(const scene_tile *stage, const outline *shape,
                                   const gradients *slopes, const face_style *style) {
    simd_quad colors[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const screen_vertex *corner = shape->corners[i];
        uint32_t color =
            style->layer == LAYER_OPAQUE ? corner->color & ~ALPHA_BITS : order_color(corner->color);
        colors[i] = color_of(color) * weight_of(stage, corner);
    }
    return plane_through(slopes, colors);
}

#endif
