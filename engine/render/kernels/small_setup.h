/* Sets up small opaque triangles, one in each lane. Most cover so few pixels that this is the
 * larger part of their cost. What a lane holds for a triangle that is not small means nothing. */
#ifndef ENGINE_RENDER_KERNELS_SMALL_SETUP_H
#define ENGINE_RENDER_KERNELS_SMALL_SETUP_H

#include "engine/render/kernels/patch.h"

enum { WIDEST_SMALL_TRIANGLE = 96 * SUBPIXELS, TALLEST_SMALL_TRIANGLE = 24 * SUBPIXELS };

/* Without perspective, things move by up to (nearest / farthest - 1) / 4 of a triangle's size. */
#define LARGEST_SMALL_ERROR (0.4f * 4)
#define DEEPEST_SMALL_TRIANGLE 0.3f

/* Values that change evenly, given at the first pixel of each triangle's bounds. */
typedef struct lane_planes {
    simd_f32 origin, across, down;
} lane_planes;

typedef struct whole_planes {
    simd_u32 origin, across, down;
} whole_planes;

typedef struct small_triangles {
    simd_i32 left, top, width, height; /* in the tile */
    whole_planes edges[3];
    lane_planes inverse_depth;
    whole_planes u, v;                /* in 16.16; the steps keep eight more bits */
    whole_planes blue_green, red_top; /* 16 bits each; the top channel is for fog */
    simd_f32 squared_texels;          /* that a pixel spans */
} small_triangles;

/* The two halves of a screen_vertex. */
typedef struct lane_corners {
    simd_f32 inverse_depth[3], u[3], v[3], distance[3];
    simd_i32 x[3], y[3];
    simd_u32 color[3];
} lane_corners;

/* How the second and third corners' shares change across and down, and the way to the origin. */
typedef struct lane_gradients {
    simd_f32 across[2], down[2], way_x, way_y;
} lane_gradients;

SIMD_INLINE simd_i32 lanes_of(int value) {
    return (simd_i32)simd_splat(value);
}

/* Spare lanes repeat the last triangle. */
SIMD_INLINE void load_corners(const bin_entry *entries, int count, lane_corners *corners) {
    const void *records[3][SIMD_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        const bin_entry *entry = &entries[min_int(lane, count - 1)];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            records[i][lane] = &((const vertex_batch *)entry->item)->vertices[entry->corners[i]];
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        simd_u32 fields[4];
        simd_load_records(records[i], 0, fields);
        corners->inverse_depth[i] = (simd_f32)fields[0];
        corners->u[i] = (simd_f32)fields[1];
        corners->v[i] = (simd_f32)fields[2];
        corners->distance[i] = (simd_f32)fields[3];
        simd_load_records(records[i], offsetof(screen_vertex, x), fields);
        corners->x[i] = (simd_i32)fields[0];
        corners->y[i] = (simd_i32)fields[1];
        corners->color[i] = fields[2];
    }
}

/* Along one axis: the pixels of the tile that the triangles span. It then counts the corners from
 * the first of those, and gives each whole triangle's extent in subpixels. */
SIMD_INLINE simd_i32 find_span(simd_i32 at[3], int tile_start, int least, int end, simd_i32 *first,
                               simd_i32 *count) {
    simd_i32 low = simd_min_i32(simd_min_i32(at[0], at[1]), at[2]);
    simd_i32 high = simd_max_i32(simd_max_i32(at[0], at[1]), at[2]);
    *first = simd_max_i32(((low + SUBPIXELS - 1) >> SUBPIXEL_BITS) - tile_start, lanes_of(least));
    *count = simd_min_i32((high >> SUBPIXEL_BITS) + 1 - tile_start, lanes_of(end)) - *first;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        at[i] -= (*first + tile_start) * SUBPIXELS;
    return high - low;
}

/* The top-left rule: a pixel exactly on an edge belongs to one of the two triangles there. */
SIMD_INLINE whole_planes lane_edges(const lane_corners *corners, int from, int to) {
    simd_i32 across = corners->y[from] - corners->y[to], down = corners->x[to] - corners->x[from];
    simd_i32 is_bottom_or_right = 2 * across - (down > 0) <= 0;
    simd_u32 origin = (simd_u32)is_bottom_or_right - (simd_u32)across * (simd_u32)corners->x[from] -
                      (simd_u32)down * (simd_u32)corners->y[from];
    return (whole_planes){(simd_u32)((simd_i32)origin >> SUBPIXEL_BITS), (simd_u32)across,
                          (simd_u32)down};
}

SIMD_INLINE lane_gradients lane_gradients_of(const lane_corners *corners) {
    simd_i32 x1 = corners->x[1] - corners->x[0], y1 = corners->y[1] - corners->y[0];
    simd_i32 x2 = corners->x[2] - corners->x[0], y2 = corners->y[2] - corners->y[0];
    simd_u32 area = (simd_u32)x1 * (simd_u32)y2 - (simd_u32)y1 * (simd_u32)x2;
    simd_f32 scale = (float)SUBPIXELS / simd_to_float((simd_i32)area);
    return (lane_gradients){
        {simd_mul(simd_to_float(y2), scale), simd_mul(simd_to_float(-y1), scale)},
        {simd_mul(simd_to_float(-x2), scale), simd_mul(simd_to_float(x1), scale)},
        simd_scale(simd_to_float(corners->x[0]), -1.f / SUBPIXELS),
        simd_scale(simd_to_float(corners->y[0]), -1.f / SUBPIXELS)};
}

SIMD_INLINE lane_planes planes_through(const lane_gradients *slopes, const simd_f32 values[3]) {
    simd_f32 second = simd_sub(values[1], values[0]), third = simd_sub(values[2], values[0]);
    simd_f32 across = simd_mul_add(second, slopes->across[0], simd_mul(third, slopes->across[1]));
    simd_f32 down = simd_mul_add(second, slopes->down[0], simd_mul(third, slopes->down[1]));
    return (lane_planes){
        simd_mul_add(down, slopes->way_y, simd_mul_add(across, slopes->way_x, values[0])), across,
        down};
}

SIMD_INLINE whole_planes truncate_planes(lane_planes planes) {
    return (whole_planes){(simd_u32)simd_truncate(planes.origin),
                          (simd_u32)simd_truncate(planes.across),
                          (simd_u32)simd_truncate(planes.down)};
}

/* ---- Textures ---- */

/* Into 16.16. Whole repeats are taken off, to leave more bits for the rest. */
SIMD_INLINE lane_planes coordinate_planes(const lane_gradients *slopes, simd_f32 values[3],
                                          texture_use use, whole_planes *whole) {
    simd_f32 repeats =
        use == TEXTURE_WRAPPED ? simd_to_float(simd_truncate(values[0])) : simd_splat_f32(0);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        values[i] = simd_scale(simd_sub(values[i], repeats), TEXTURE_ONE);
    lane_planes planes = planes_through(slopes, values);
    *whole = truncate_planes(
        (lane_planes){planes.origin, simd_scale(planes.across, 256), simd_scale(planes.down, 256)});
    return planes;
}

SIMD_INLINE simd_f32 squared_step(const image *texture, simd_f32 u, simd_f32 v) {
    u = simd_scale(u, (float)texture->levels[0].width / TEXTURE_ONE);
    v = simd_scale(v, (float)texture->levels[0].height / TEXTURE_ONE);
    return simd_mul_add(u, u, simd_mul(v, v));
}

/* The square of the longer of the two sides at the first corner, in texels. */
SIMD_INLINE simd_f32 squared_sides(const image *texture, const lane_corners *corners) {
    const simd_f32 *u = corners->u, *v = corners->v;
    return simd_max(squared_step(texture, simd_sub(u[1], u[0]), simd_sub(v[1], v[0])),
                    squared_step(texture, simd_sub(u[2], u[0]), simd_sub(v[2], v[0])));
}

/* Gives the lanes that need perspective after all. A sliver of distant ground may be long on the
 * screen, and yet span few of its mipmap's texels. */
SIMD_INLINE simd_i32 set_up_texture(small_triangles *made, lane_corners *corners,
                                    const lane_gradients *slopes, const image *texture,
                                    texture_use use, simd_i32 length, simd_f32 least,
                                    simd_f32 most) {
    lane_planes u = coordinate_planes(slopes, corners->u, use, &made->u);
    lane_planes v = coordinate_planes(slopes, corners->v, use, &made->v);
    made->squared_texels =
        simd_max(squared_step(texture, u.across, v.across), squared_step(texture, u.down, v.down));

    simd_f32 allowed = simd_scale(least, LARGEST_SMALL_ERROR), deepening = simd_sub(most, least);
    simd_i32 strays =
        ~(simd_mul(simd_to_float(length), deepening) <= simd_scale(allowed, SUBPIXELS));
    if (!simd_any(strays))
        return strays;
    simd_f32 share = deepening / allowed;
    return strays & (simd_mul(simd_mul(squared_sides(texture, corners), share), share) >
                     made->squared_texels);
}

/* ---- Colours ---- */

SIMD_INLINE whole_planes channel_planes(const lane_gradients *slopes, const lane_corners *corners,
                                        int channel) {
    simd_f32 values[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        values[i] = simd_linear(simd_to_float((simd_i32)(corners->color[i] >> 8 * channel & 255)),
                                COLOR_ONE, COLOR_ROUNDING);
    return truncate_planes(planes_through(slopes, values));
}

SIMD_INLINE whole_planes visibility_planes(const lane_gradients *slopes,
                                           const lane_corners *corners, const fog_ramp *fog) {
    if (!fog)
        return (whole_planes){.origin = simd_splat((uint32_t)(FULL_COLOR + COLOR_ROUNDING))};
    simd_f32 values[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        values[i] = simd_linear(
            simd_clamp(simd_linear(corners->distance[i], fog->slope, fog->offset), 0, 1),
            FULL_COLOR, COLOR_ROUNDING);
    return truncate_planes(planes_through(slopes, values));
}

SIMD_INLINE whole_planes join_planes(whole_planes low, whole_planes high) {
    return (whole_planes){simd_join_low(low.origin, high.origin),
                          simd_join_low(low.across, high.across),
                          simd_join_low(low.down, high.down)};
}

/* Gives a bit for each of the entries that is small. */
SIMD_INLINE unsigned set_up_small(const scene_tile *stage, const bin_entry *entries, int count,
                                  const face_style *style, texture_use use, small_triangles *made) {
    lane_corners corners;
    load_corners(entries, count, &corners);
    pixel_box area = stage->area, whole = stage->canvas->area;
    simd_i32 width =
        find_span(corners.x, whole.left, area.left, area.right, &made->left, &made->width);
    simd_i32 height =
        find_span(corners.y, whole.top, area.top, area.bottom, &made->top, &made->height);
    const simd_f32 *depths = corners.inverse_depth;
    simd_f32 least = simd_min(simd_min(depths[0], depths[1]), depths[2]);
    simd_f32 most = simd_max(simd_max(depths[0], depths[1]), depths[2]);
    simd_i32 is_small =
        (width <= lanes_of(WIDEST_SMALL_TRIANGLE)) & (height <= lanes_of(TALLEST_SMALL_TRIANGLE));
    if (use != TEXTURE_LATER && !stage->is_orthographic)
        is_small &= most <= simd_scale(least, 1 + DEEPEST_SMALL_TRIANGLE);
    if (SIMD_LANES > 1 && !simd_any(is_small))
        return 0;

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        made->edges[i] = lane_edges(&corners, i, (i + 1) % 3);
    lane_gradients slopes = lane_gradients_of(&corners);
    made->inverse_depth = planes_through(&slopes, depths);
    if (is_textured(use))
        is_small &= ~set_up_texture(made, &corners, &slopes, style->texture, use,
                                    simd_max_i32(width, height), least, most) |
                    lanes_of(-stage->is_orthographic);
    if (use != TEXTURE_LATER) {
        const fog_ramp *fog = style_has_fog(style) ? &stage->scene->fog : NULL;
        made->blue_green =
            join_planes(channel_planes(&slopes, &corners, 0), channel_planes(&slopes, &corners, 1));
        made->red_top = join_planes(channel_planes(&slopes, &corners, 2),
                                    visibility_planes(&slopes, &corners, fog));
    }
    return simd_sign_bits(is_small);
}

#endif
