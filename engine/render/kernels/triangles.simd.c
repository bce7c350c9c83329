/* Sets triangles up for a tile. Small opaque ones are drawn at once, without perspective, where
 * nobody could tell. The others go on to blocks.simd.c.
 *
 * Coverage comes from three edge functions in whole subpixels, so neighbours share an edge exactly.
 * All else is a plane through the corners' values: inverse depth, and u, v and colour, which for
 * perspective are multiplied by it. */
#include "engine/render/kernels/blocks.h"

#include <math.h>

#include "engine/base/prefetch.h"
#include "engine/render/kernels/setup.h"
#include "engine/render/kernels/small_setup.h"

enum {
    PREFETCHED_ENTRIES = 16,
    SMALLEST_TRIMMED_AREA = 64,
    MOST_STEP_BITS = 4,
    LARGEST_EDGE_VALUE = 1 << 30
};

/* By the same rule as lane_edges. */
SIMD_INLINE edge_function edge_of(const outline *shape, int from, int to) {
    int32_t across = shape->y[from] - shape->y[to], down = shape->x[to] - shape->x[from];
    bool is_top_or_left = 2 * across + (down > 0) > 0;
    int64_t origin =
        (is_top_or_left - 1 - (int64_t)across * shape->x[from] - (int64_t)down * shape->y[from]) >>
        SUBPIXEL_BITS;
    origin = origin > LARGEST_EDGE_VALUE ? LARGEST_EDGE_VALUE : origin;
    return (edge_function){origin < -LARGEST_EDGE_VALUE ? -LARGEST_EDGE_VALUE : origin, across,
                           down};
}

SIMD_INLINE void find_edges(const outline *shape, edge_function edges[3]) {
    edges[0] = edge_of(shape, 0, 1);
    edges[1] = edge_of(shape, 1, 2);
    edges[2] = edge_of(shape, 2, 0);
}

/* The square of the longer of two steps over a texture, which are in lanes 1 and 2. */
SIMD_INLINE float squared_texels(const image *texture, simd_quad first, simd_quad second) {
    simd_quad size =
        (simd_quad){0, texture->levels[0].width, texture->levels[0].height} / TEXTURE_ONE;
    first *= size;
    second *= size;
    first *= first;
    second *= second;
    return max_float(first[1] + first[2], second[1] + second[2]);
}

/* ---- Small triangles ---- */

/* A patch at the bounds' first pixel, and how it changes from column to column. */
typedef struct even_patch {
    patch first;
    patch_values across;
} even_patch;

SIMD_INLINE simd_wide spread_color(uint32_t blue_green, uint32_t red_top) {
    return simd_interleave(simd_splat(blue_green), simd_splat(red_top));
}

SIMD_INLINE even_patch even_patch_of(const small_triangles *all, int lane,
                                     const texture_window *window) {
    even_patch made = {.first.inverse_depth_step = simd_splat_f32(all->inverse_depth.down[lane])};
    patch_values *at = &made.first.at, *down = &made.first.step, *across = &made.across;
    if (is_textured(window->use)) {
        int shift = window->shift, step_shift = max_int(shift - 8, 0);
        across->u = simd_splat(all->u.across[lane]) << step_shift;
        across->v = simd_splat(all->v.across[lane]) << step_shift;
        down->u = simd_splat(all->u.down[lane]) << step_shift;
        down->v = simd_splat(all->v.down[lane]) << step_shift;
        at->u = simd_ramp((all->u.origin[lane] - window->u_offset) << shift, across->u[0]);
        at->v = simd_ramp((all->v.origin[lane] - window->v_offset) << shift, across->v[0]);
    }
    if (window->use != TEXTURE_LATER) {
        /* With simd_spread_low here, GCC 12 at -O1 draws wrongly on 32-bit ARM. */
        simd_wide columns = simd_widen((simd_u32)simd_lanes() * 0x01010101);
        across->color = spread_color(all->blue_green.across[lane], all->red_top.across[lane]);
        down->color = spread_color(all->blue_green.down[lane], all->red_top.down[lane]);
        at->color = wide_add(spread_color(all->blue_green.origin[lane], all->red_top.origin[lane]),
                             wide_mul(across->color, columns));
    }
    return made;
}

SIMD_INLINE simd_f32 inverse_depths_at(const lane_planes *depth, int lane, int x, float origin) {
    return simd_linear(simd_count_from(x), depth->across[lane], origin);
}

/* But for its depth. */
SIMD_INLINE patch even_patch_at(const even_patch *even, int x, int y) {
    patch moved = even->first;
    moved.at.u += even->across.u[0] * x + moved.step.u[0] * y;
    moved.at.v += even->across.v[0] * x + moved.step.v[0] * y;
    moved.at.color = wide_add(wide_add(moved.at.color, wide_mul(even->across.color, wide_splat(x))),
                              wide_mul(moved.step.color, wide_splat(y)));
    return moved;
}

/* To the next column of vectors. */
SIMD_INLINE void step_across(even_patch *even, patch_edges *placed, const edge_function edges[3]) {
    patch_values *at = &even->first.at;
    at->u += even->across.u * SIMD_LANES;
    at->v += even->across.v * SIMD_LANES;
    at->color = wide_add(at->color, wide_mul(even->across.color, wide_splat(SIMD_LANES)));
    *placed = patch_edges_moved(*placed, edges, SIMD_LANES, 0);
}

SIMD_INLINE void edges_in_lane(const small_triangles *all, int lane, edge_function edges[3]) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        edges[i] =
            (edge_function){(int32_t)all->edges[i].origin[lane],
                            (int32_t)all->edges[i].across[lane], (int32_t)all->edges[i].down[lane]};
}

/* A constant `is_narrow` makes a short path for those that fit in one vector. */
SIMD_INLINE void draw_small(scene_tile *stage, const small_triangles *all, int lane,
                            const face_style *style, texture_use use, pixel_marks marks,
                            bool is_narrow) {
    int level = 0;
    if (is_textured(use) && style->texture->level_count > 1)
        level = level_for(style->texture, logarithm_of(all->squared_texels[lane]) / 2, 1);
    texture_window window = window_for(style, level, use);
    even_patch even = even_patch_of(all, lane, &window);
    edge_function edges[3];
    edges_in_lane(all, lane, edges);
    patch_edges first_edges = patch_edges_of(edges);

    uint32_t *corner = tile_pixel(stage->canvas, all->left[lane], all->top[lane]);
    const lane_planes *depth = &all->inverse_depth;
    int width = all->width[lane], height = all->height[lane];
    if (is_narrow) {
        patch values = even.first;
        values.inverse_depth = inverse_depths_at(depth, lane, 0, depth->origin[lane]);
        patch_store(corner, height, &values, &first_edges, &window, marks);
        return;
    }
    if (width <= BLOCK_SIZE || width * height <= SMALLEST_TRIMMED_AREA) {
        for (int x = 0;; corner += SIMD_LANES, step_across(&even, &first_edges, edges)) {
            patch values = even.first;
            patch_edges placed = first_edges;
            values.inverse_depth = inverse_depths_at(depth, lane, x, depth->origin[lane]);
            patch_store(corner, height, &values, &placed, &window, marks);
            if ((x += SIMD_LANES) >= width)
                return;
        }
    }
    row_ranges rows, halves[1 + HAS_HALF_COLUMNS];
    edge_solver solver = edge_solver_for(edges);
    blocks_find_rows(&solver, 0, width, height, &rows, NULL, halves);
    for (unsigned x = 0; (int)x < width; x += SIMD_LANES) {
        const row_ranges *needed = HAS_HALF_COLUMNS ? &halves[x / SIMD_LANES % 2] : &rows;
        int start = rows.first[x / BLOCK_SIZE];
        int first = needed->first[x / BLOCK_SIZE], end = needed->end[x / BLOCK_SIZE];
        if (first >= end)
            continue;
        patch values = even_patch_at(&even, (int)x, first);
        values.inverse_depth = inverse_depths_at(
            depth, lane, (int)x, depth->origin[lane] + depth->down[lane] * (float)start);
        patch_edges placed = patch_edges_moved(first_edges, edges, (int)x, first);
        for (; start < first; start++)
            values.inverse_depth = simd_add(values.inverse_depth, values.inverse_depth_step);
        patch_store(corner + first * TILE_ROW_WORDS + x, end - first, &values, &placed, &window,
                    marks);
    }
}

/* ---- Large triangles ---- */

/* Perspective costs a division, so it is exact only on every 2^bits rows, and linear in between.
 * Those rows stray by step^2 / 4 times the relative change of inverse depth in a row. For half a
 * pixel, inverse depth must be step^2 / 2 times that change: 2, 8, 32 and 128. The table has those,
 * most with a margin. A colour must also change by less than its 16 bits can tell. */
static int step_bits_for(const large_triangle *triangle, bool is_orthographic) {
    const quad_plane *coords = &triangle->coords;
    float lowest = coords->origin[0] +
                   min_float(coords->across[0], 0) * (float)(triangle->right - triangle->left) +
                   min_float(coords->down[0], 0) * (float)(triangle->bottom - triangle->top);
    float inverse_depth = is_orthographic ? 1 : max_float(lowest, triangle->least_inverse_depth);
    float deepening = is_orthographic ? 0 : fabsf(coords->down[0]);
    simd_quad color = triangle->color.down;
    float color_change = max_float(max_float(fabsf(color[0]), fabsf(color[1])),
                                   max_float(fabsf(color[2]), fabsf(color[3])));
    static const float least_ratios[MOST_STEP_BITS + 1] = {0, 4, 8, 48, 256};
    int bits = MOST_STEP_BITS;
    while (bits > 0 && (deepening * least_ratios[bits] > inverse_depth ||
                        color_change * (float)(1 << bits) > FULL_COLOR * inverse_depth))
        bits--;
    return bits;
}

/* Measured in the middle of the bounds, and scaled so that floats cannot overflow. */
static int32_t detail_of(const large_triangle *triangle, bool is_orthographic) {
    const quad_plane *coords = &triangle->coords;
    if (is_orthographic)
        return logarithm_of(
                   squared_texels(triangle->style->texture, coords->across, coords->down)) /
               2;
    float scale = 1 / triangle->most_inverse_depth;
    simd_quad across = coords->across * scale, down = coords->down * scale;
    simd_quad middle = coords->origin * scale +
                       across * ((float)(triangle->right - triangle->left) / 2) +
                       down * ((float)(triangle->bottom - triangle->top) / 2);
    float square = squared_texels(triangle->style->texture, across * middle[0] - middle * across[0],
                                  down * middle[0] - middle * down[0]);
    return logarithm_of(square) / 2 + 2 * logarithm_of(triangle->most_inverse_depth);
}

static void find_planes(const scene_tile *stage, large_triangle *triangle, const outline *shape) {
    const face_style *style = triangle->style;
    gradients slopes = gradients_of(shape);
    simd_quad corner_coords[3];
    read_coords(shape, texture_use_of(style), corner_coords);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        float weight = weight_of(stage, shape->corners[i]);
        corner_coords[i] *= (simd_quad){1, weight, weight};
    }
    triangle->coords = plane_through(&slopes, corner_coords);
    if (style->is_general) {
        triangle->color = (quad_plane){0};
        triangle->step_bits = MOST_STEP_BITS;
        return;
    }
    triangle->color = color_plane(stage, shape, &slopes, style);
    triangle->step_bits = step_bits_for(triangle, stage->is_orthographic);
    bool has_levels = image_has_mipmaps(style->texture);
    triangle->detail = has_levels ? detail_of(triangle, stage->is_orthographic) : 0;
}

/* False if it misses the tile. */
static bool set_up_large(scene_tile *stage, const outline *shape, const face_style *style,
                         large_triangle *triangle) {
    triangle->left = shape->left;
    triangle->top = shape->top;
    triangle->right = shape->right;
    triangle->bottom = shape->bottom;
    find_edges(shape, triangle->edges);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        edge_function edge = triangle->edges[i];
        if (edge.origin + max_int(edge.across, 0) * (shape->right - shape->left - 1) +
                max_int(edge.down, 0) * (shape->bottom - shape->top - 1) <
            0)
            return false;
    }
    triangle->style = style;
    triangle->least_inverse_depth = max_float(shape->least_inverse_depth, stage->far_inverse_depth);
    triangle->most_inverse_depth = shape->most_inverse_depth;
    find_planes(stage, triangle, shape);
    blocks_classify(stage, triangle);
    return true;
}

static void add_large(scene_tile *stage, const bin_entry *entry, const face_style *style,
                      pixel_marks marks) {
    outline shape;
    find_outline(stage, entry, &shape);
    large_triangle *triangle = &stage->large[stage->large_count];
    triangle->marks = marks;
    if (set_up_large(stage, &shape, style, triangle) && ++stage->large_count == MAX_LARGE_TRIANGLES)
        scene_draw_large_triangles(stage);
}

SIMD_INLINE bool is_alike(const bin_entry *entry, const bin_entry *end, const face_style *style) {
    return entry < end && entry->kind == ORDER_GEOMETRY &&
           ((const scene_item *)entry->item)->style == style;
}

/* How many of the next entries are triangles of this style, up to one for each lane. A frame's
 * vertices are far too many for the cache, so those of later entries are asked for. */
SIMD_INLINE int count_alike(const bin_entry *entry, const bin_entry *end, const face_style *style) {
    int count = 0;
    for (; count < SIMD_LANES && is_alike(entry, end, style); count++, entry++) {
        if (end - entry <= PREFETCHED_ENTRIES || entry[PREFETCHED_ENTRIES].kind != ORDER_GEOMETRY)
            continue;
        const bin_entry *later = entry + PREFETCHED_ENTRIES;
        prefetch_to_read(later->item, 0);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            prefetch_to_read(later->item,
                             sizeof(vertex_batch) + later->corners[i] * sizeof(screen_vertex));
    }
    return count;
}

SIMD_INLINE const bin_entry *add_triangles(scene_tile *stage, const bin_entry *entry,
                                           const bin_entry *end, texture_use use,
                                           uint32_t sampler_number) {
    const face_style *style = ((const scene_item *)entry->item)->style;
    uint32_t depth_key = scene_depth_key(stage, sampler_number);
    do {
        /* Large ones come in runs, for which the lanes would be set up in vain. */
        outline first;
        find_outline(stage, entry, &first);
        bool is_large = SIMD_LANES > 1 && (first.width > WIDEST_SMALL_TRIANGLE ||
                                           first.height > TALLEST_SMALL_TRIANGLE);
        int count = is_large ? 1 : count_alike(entry, end, style);
        small_triangles all;
        unsigned is_small = is_large ? 0 : set_up_small(stage, entry, count, style, use, &all);
        for (int lane = 0; lane < count; lane++, entry++) {
            pixel_marks marks = {depth_key,
                                 use == TEXTURE_LATER ? scene_identity_of(stage, entry) : 0};
            if (!(is_small >> lane & 1))
                add_large(stage, entry, style, marks);
            else if (all.width[lane] <= SIMD_LANES)
                draw_small(stage, &all, lane, style, use, marks, true);
            else
                draw_small(stage, &all, lane, style, use, marks, false);
        }
    } while (is_alike(entry, end, style));
    return entry;
}

const bin_entry *scene_add_triangles(scene_tile *stage, const bin_entry *entry,
                                     const bin_entry *end, uint32_t sampler_number) {
    switch (texture_use_of(((const scene_item *)entry->item)->style)) {
    case TEXTURE_NONE:
        return add_triangles(stage, entry, end, TEXTURE_NONE, sampler_number);
    case TEXTURE_WRAPPED:
        return add_triangles(stage, entry, end, TEXTURE_WRAPPED, sampler_number);
    case TEXTURE_LATER:
        return add_triangles(stage, entry, end, TEXTURE_LATER, sampler_number);
    default:
        return add_triangles(stage, entry, end, TEXTURE_CLAMPED, sampler_number);
    }
}

void scene_paint_triangle(scene_tile *stage, const bin_entry *entry) {
    outline shape;
    large_triangle triangle;
    find_outline(stage, entry, &shape);
    triangle.marks =
        (pixel_marks){scene_depth_key(stage, SAMPLER_FINISHED), scene_identity_of(stage, entry)};
    if (set_up_large(stage, &shape, ((const scene_item *)entry->item)->style, &triangle))
        blocks_paint(stage, &triangle);
}
