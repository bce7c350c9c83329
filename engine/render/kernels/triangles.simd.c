/* Sets triangles up for a tile. Small opaque ones are drawn at once, without perspective, where
 * that moves no texel by half a pixel. The others go on to blocks.simd.c. */
#include "engine/render/kernels/blocks.h"

#include <math.h>

enum { LARGEST_SMALL_TRIANGLE = 24 * SUBPIXELS, LARGEST_EDGE_VALUE = 1 << 30, MAX_STEP_BITS = 3 };

/* Without perspective, a texel moves by up to size * (nearest / farthest - 1) / 4. */
#define LARGEST_SMALL_ERROR (0.4f * 4 * SUBPIXELS)

typedef struct outline {
    const screen_vertex *corners[3];
    int left, top, right, bottom; /* in the tile; the last two are just outside */
    int size;                     /* of the whole triangle, in subpixels */
    int x[3], y[3];               /* from the centre of the bounds' first pixel */
    float least_nearness, most_nearness;
} outline;

SIMD_INLINE void find_outline(const scene_tile *stage, const bin_entry *entry, outline *shape) {
    const screen_vertex *vertices = ((const vertex_batch *)entry->item)->vertices;
    const screen_vertex *a = &vertices[entry->corners[0]], *b = &vertices[entry->corners[1]];
    const screen_vertex *c = &vertices[entry->corners[2]];
    int low_x = min_int(min_int(a->x, b->x), c->x), high_x = max_int(max_int(a->x, b->x), c->x);
    int low_y = min_int(min_int(a->y, b->y), c->y), high_y = max_int(max_int(a->y, b->y), c->y);
    int tile_x = stage->canvas->area.left, tile_y = stage->canvas->area.top;
    int left = max_int(((low_x + SUBPIXELS - 1) >> SUBPIXEL_BITS) - tile_x, stage->area.left);
    int top = max_int(((low_y + SUBPIXELS - 1) >> SUBPIXEL_BITS) - tile_y, stage->area.top);
    int x = (tile_x + left) * SUBPIXELS, y = (tile_y + top) * SUBPIXELS;
    *shape = (outline){{a, b, c},
                       left,
                       top,
                       min_int((high_x >> SUBPIXEL_BITS) + 1 - tile_x, stage->area.right),
                       min_int((high_y >> SUBPIXEL_BITS) + 1 - tile_y, stage->area.bottom),
                       max_int(high_x - low_x, high_y - low_y),
                       {a->x - x, b->x - x, c->x - x},
                       {a->y - y, b->y - y, c->y - y},
                       min_float(min_float(a->nearness, b->nearness), c->nearness),
                       max_float(max_float(a->nearness, b->nearness), c->nearness)};
}

/* The top-left rule: a pixel exactly on an edge belongs to one of the two triangles there. */
SIMD_INLINE edge_function edge_of(const outline *shape, int from, int to, bool is_small) {
    int32_t across = shape->y[from] - shape->y[to], down = shape->x[to] - shape->x[from];
    bool is_top_or_left = 2 * across + (down > 0) > 0;
    if (is_small)
        return (edge_function){
            (is_top_or_left - 1 - across * shape->x[from] - down * shape->y[from]) >> SUBPIXEL_BITS,
            across, down};
    int64_t origin =
        (is_top_or_left - 1 - (int64_t)across * shape->x[from] - (int64_t)down * shape->y[from]) >>
        SUBPIXEL_BITS;
    origin = origin > LARGEST_EDGE_VALUE ? LARGEST_EDGE_VALUE : origin;
    return (edge_function){origin < -LARGEST_EDGE_VALUE ? -LARGEST_EDGE_VALUE : origin, across,
                           down};
}

SIMD_INLINE void find_edges(const outline *shape, edge_function edges[3], bool is_small) {
    edges[0] = edge_of(shape, 0, 1, is_small);
    edges[1] = edge_of(shape, 1, 2, is_small);
    edges[2] = edge_of(shape, 2, 0, is_small);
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

/* Nearness, and u and v in 16.16. Whole repeats are taken off, to leave more bits for the rest. */
SIMD_INLINE void read_places(const outline *shape, const face_style *style, simd_quad places[3]) {
    const simd_quad scale = {1, TEXTURE_ONE, TEXTURE_ONE, 0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        memcpy(&places[i], shape->corners[i], sizeof places[i]);
    simd_int_quad is_wrapped = style->is_clamped ? (simd_int_quad){0} : (simd_int_quad){0, -1, -1};
    simd_quad repeats =
        __builtin_convertvector(simd_truncate_quad(places[0]) & is_wrapped, simd_quad);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        places[i] = (places[i] - repeats) * scale;
}

SIMD_INLINE simd_quad color_of(uint32_t color) {
    return simd_channels(color) * COLOR_ONE + COLOR_ROUNDING;
}

/* The logarithm of the texels that one pixel spans, from how u and v change in lanes 1 and 2. */
SIMD_INLINE int32_t spanned_texels(const image *sheet, simd_quad across, simd_quad down) {
    simd_quad size = (simd_quad){0, sheet->levels[0].width, sheet->levels[0].height} / TEXTURE_ONE;
    across *= size;
    down *= size;
    across *= across;
    down *= down;
    return logarithm_of(max_float(across[1] + across[2], down[1] + down[2])) / 2;
}

/* ---- Small triangles ---- */

SIMD_INLINE bool is_small(const outline *shape) {
    return shape->size <= LARGEST_SMALL_TRIANGLE &&
           (float)shape->size * (shape->most_nearness - shape->least_nearness) <=
               LARGEST_SMALL_ERROR * shape->least_nearness;
}

SIMD_INLINE quad_plane small_colors(const outline *shape, const gradients *slopes,
                                    const fog_ramp *fog) {
    simd_quad colors[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const screen_vertex *corner = shape->corners[i];
        colors[i] = color_of(corner->color | ALPHA_BITS);
        if (fog)
            colors[i][3] =
                clamp_float(fog->offset + fog->slope * corner->distance, 0, 1) * FULL_COLOR +
                COLOR_ROUNDING;
    }
    return plane_through(slopes, colors);
}

SIMD_INLINE void draw_small(scene_tile *stage, const outline *shape, const face_style *style,
                            const fog_ramp *fog, uint32_t surface_number) {
    gradients slopes = gradients_of(shape);
    simd_quad places[3];
    read_places(shape, style, places);
    quad_plane place = plane_through(&slopes, places), color = small_colors(shape, &slopes, fog);
    edge_function edges[3];
    find_edges(shape, edges, true);

    int level = 0;
    if (style->texture && style->texture->level_count > 1)
        level =
            level_for(style->texture, spanned_texels(style->texture, place.across, place.down), 1);
    texture_window window = window_for(style, level);

    /* Steps keep eight more bits than 16.16 has. */
    simd_int_quad origin = simd_truncate_quad(place.origin);
    simd_int_quad across = simd_truncate_quad(place.across * 256);
    simd_int_quad down = simd_truncate_quad(place.down * 256);
    int step_shift = max_int(window.shift - 8, 0);
    uint32_t u = ((uint32_t)origin[1] - window.u_offset) << window.shift;
    uint32_t v = ((uint32_t)origin[2] - window.v_offset) << window.shift;
    uint32_t u_across = (uint32_t)across[1] << step_shift,
             v_across = (uint32_t)across[2] << step_shift;
    patch_values step = {simd_splat(down[1]) << step_shift, simd_splat(down[2]) << step_shift,
                         simd_spread_quad(simd_truncate_quad(color.down))};
    simd_wide color_origin = simd_spread_quad(simd_truncate_quad(color.origin));
    simd_wide color_across = simd_spread_quad(simd_truncate_quad(color.across));

    for (int x = 0; x < shape->right - shape->left; x += SIMD_LANES) {
        simd_wide columns = simd_spread_low((simd_u32)(simd_lanes() + x));
        patch values = {{simd_ramp(u + u_across * x, u_across),
                         simd_ramp(v + v_across * x, v_across),
                         wide_add(color_origin, wide_mul(color_across, columns))},
                        step,
                        simd_linear(simd_count_from(x), place.across[0], place.origin[0]),
                        simd_splat_f32(place.down[0])};
        patch_edges placed = patch_edges_at(edges, x, 0);
        patch_store(&stage->canvas->rows[shape->top], shape->left + x, shape->bottom - shape->top,
                    &values, &placed, &window, surface_number);
    }
}

/* ---- Large triangles ---- */

/* Rows between exact ones stray by step^2 / 4 times the relative change of nearness in a row: at
 * most a quarter of a pixel. A colour must also change by less than its 16 bits can tell. */
static int step_bits_for(const large_triangle *triangle) {
    const quad_plane *place = &triangle->place;
    float lowest = place->origin[0] +
                   min_float(place->across[0], 0) * (float)(triangle->right - triangle->left) +
                   min_float(place->down[0], 0) * (float)(triangle->bottom - triangle->top);
    float nearness = max_float(lowest, triangle->least_nearness);
    simd_quad color = triangle->color.down;
    float color_change = max_float(max_float(fabsf(color[0]), fabsf(color[1])),
                                   max_float(fabsf(color[2]), fabsf(color[3])));
    int bits = MAX_STEP_BITS;
    while (bits > 0 && (fabsf(place->down[0]) * (float)(1 << 2 * bits) > nearness ||
                        color_change * (float)(1 << bits) > FULL_COLOR * nearness))
        bits--;
    return bits;
}

/* Measured in the middle of the bounds, and scaled so that floats cannot overflow. */
static int32_t detail_of(const large_triangle *triangle) {
    const quad_plane *place = &triangle->place;
    float scale = 1 / triangle->most_nearness;
    simd_quad across = place->across * scale, down = place->down * scale;
    simd_quad middle = place->origin * scale +
                       across * ((float)(triangle->right - triangle->left) / 2) +
                       down * ((float)(triangle->bottom - triangle->top) / 2);
    return spanned_texels(triangle->style->texture, across * middle[0] - middle * across[0],
                          down * middle[0] - middle * down[0]) +
           2 * logarithm_of(triangle->most_nearness);
}

static void find_planes(large_triangle *triangle, const outline *shape) {
    const face_style *style = triangle->style;
    gradients slopes = gradients_of(shape);
    simd_quad places[3], colors[3];
    read_places(shape, style, places);
    for (int i = 0; i < 3; i++) {
        const screen_vertex *corner = shape->corners[i];
        places[i] *= (simd_quad){1, corner->nearness, corner->nearness};
        uint32_t color =
            style->layer == LAYER_OPAQUE ? corner->color & ~ALPHA_BITS : order_color(corner->color);
        colors[i] = color_of(color) * corner->nearness;
    }
    triangle->place = plane_through(&slopes, places);
    triangle->color = plane_through(&slopes, colors);
}

/* False if it misses the tile. */
static bool set_up_large(scene_tile *stage, const outline *shape, const face_style *style,
                         large_triangle *triangle) {
    triangle->left = shape->left;
    triangle->top = shape->top;
    triangle->right = shape->right;
    triangle->bottom = shape->bottom;
    find_edges(shape, triangle->edges, false);
    for (int i = 0; i < 3; i++) {
        edge_function edge = triangle->edges[i];
        if (edge.origin + max_int(edge.across, 0) * (shape->right - shape->left - 1) +
                max_int(edge.down, 0) * (shape->bottom - shape->top - 1) <
            0)
            return false;
    }
    triangle->style = style;
    triangle->least_nearness = max_float(shape->least_nearness, 1 / stage->scene->eye.far);
    triangle->most_nearness = shape->most_nearness;
    find_planes(triangle, shape);
    triangle->step_bits = step_bits_for(triangle);
    if (style->texture && style->texture->level_count > 1)
        triangle->detail = detail_of(triangle);
    return blocks_classify(stage, triangle);
}

static void add_large(scene_tile *stage, const bin_entry *entry, const face_style *style,
                      uint32_t surface_number) {
    outline shape;
    find_outline(stage, entry, &shape);
    large_triangle *triangle = &stage->large[stage->large_count];
    triangle->surface = surface_number;
    if (set_up_large(stage, &shape, style, triangle) && ++stage->large_count == MAX_LARGE_TRIANGLES)
        scene_draw_large_triangles(stage);
}

const bin_entry *scene_add_triangles(scene_tile *stage, const bin_entry *entry,
                                     const bin_entry *end, uint32_t surface_number) {
    const face_style *style = ((const scene_item *)entry->item)->style;
    const fog_ramp *fog = style_has_fog(style) ? &stage->scene->fog : NULL;
    do {
        outline shape;
        find_outline(stage, entry, &shape);
        if (is_small(&shape))
            draw_small(stage, &shape, style, fog, surface_number);
        else
            add_large(stage, entry, style, surface_number);
    } while (++entry < end && entry->kind == ORDER_GEOMETRY &&
             ((const scene_item *)entry->item)->style == style);
    return entry;
}

void scene_paint_triangle(scene_tile *stage, const bin_entry *entry) {
    outline shape;
    large_triangle triangle;
    find_outline(stage, entry, &shape);
    if (set_up_large(stage, &shape, ((const scene_item *)entry->item)->style, &triangle))
        blocks_paint(stage, &triangle);
}
