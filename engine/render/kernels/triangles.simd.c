/* Sets triangles up for a tile. Small opaque ones are drawn at once, without perspective, where
 * nobody could tell. The others go on to blocks.simd.c.
 *
 * Coverage comes from three edge functions in whole subpixels, so neighbours share an edge exactly.
 * All else is a plane through the corners' values: inverse depth, and u, v and colour, which for
 * perspective are multiplied by it. */
#include "engine/render/kernels/blocks.h"

#include <math.h>

#include "engine/render/kernels/setup.h"

enum {
    WIDEST_SMALL_TRIANGLE = 96 * SUBPIXELS,
    TALLEST_SMALL_TRIANGLE = 24 * SUBPIXELS,
    SMALLEST_TRIMMED_AREA = 64,
    MOST_STEP_BITS = 4,
    LARGEST_EDGE_VALUE = 1 << 30
};

/* Without perspective, things move by up to (nearest / farthest - 1) / 4 of a triangle's size. */
#define LARGEST_SMALL_ERROR (0.4f * 4)
#define DEEPEST_SMALL_TRIANGLE 0.3f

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

SIMD_INLINE bool may_be_small(const outline *shape, bool is_even) {
    return shape->width <= WIDEST_SMALL_TRIANGLE && shape->height <= TALLEST_SMALL_TRIANGLE &&
           (shape->most_inverse_depth <=
                (1 + DEEPEST_SMALL_TRIANGLE) * shape->least_inverse_depth ||
            is_even);
}

/* A sliver of distant ground may be long on the screen, and yet span few of its mipmap's texels. */
SIMD_INLINE bool needs_perspective(const outline *shape, const image *texture,
                                   const simd_quad corner_coords[3], const quad_plane *coords) {
    float allowed = LARGEST_SMALL_ERROR * shape->least_inverse_depth;
    float deepening = shape->most_inverse_depth - shape->least_inverse_depth;
    if ((float)max_int(shape->width, shape->height) * deepening <= allowed * SUBPIXELS)
        return false;
    float share = deepening / allowed;
    return squared_texels(texture, corner_coords[1] - corner_coords[0],
                          corner_coords[2] - corner_coords[0]) *
               share * share >
           squared_texels(texture, coords->across, coords->down);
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

/* A patch at the bounds' first pixel, and how it changes from column to column. */
typedef struct even_patch {
    patch first;
    patch_values across;
} even_patch;

SIMD_INLINE even_patch even_patch_of(const quad_plane *coords, const quad_plane *color,
                                     const texture_window *window) {
    /* Steps keep eight more bits than 16.16 has. */
    simd_int_quad origin = simd_truncate_quad(coords->origin);
    simd_int_quad across = simd_truncate_quad(coords->across * 256);
    simd_int_quad down = simd_truncate_quad(coords->down * 256);
    int shift = window->shift, step_shift = max_int(shift - 8, 0);
    even_patch made;
    made.across =
        (patch_values){simd_splat(across[1]) << step_shift, simd_splat(across[2]) << step_shift,
                       simd_spread_quad(simd_truncate_quad(color->across))};
    made.first.step =
        (patch_values){simd_splat(down[1]) << step_shift, simd_splat(down[2]) << step_shift,
                       simd_spread_quad(simd_truncate_quad(color->down))};
    made.first.at = (patch_values){
        simd_ramp((origin[1] - window->u_offset) << shift, made.across.u[0]),
        simd_ramp((origin[2] - window->v_offset) << shift, made.across.v[0]),
        wide_add(simd_spread_quad(simd_truncate_quad(color->origin)),
                 wide_mul(made.across.color, simd_spread_low((simd_u32)simd_lanes())))};
    made.first.inverse_depth_step = simd_splat_f32(coords->down[0]);
    return made;
}

SIMD_INLINE patch even_patch_at(const even_patch *even, const quad_plane *coords, int x, int y) {
    patch moved = even->first;
    moved.at.u += even->across.u[0] * x + moved.step.u[0] * y;
    moved.at.v += even->across.v[0] * x + moved.step.v[0] * y;
    moved.at.color = wide_add(wide_add(moved.at.color, wide_mul(even->across.color, wide_splat(x))),
                              wide_mul(moved.step.color, wide_splat(y)));
    moved.inverse_depth =
        simd_linear(simd_count_from(x), coords->across[0],
                    y ? coords->origin[0] + coords->down[0] * (float)y : coords->origin[0]);
    return moved;
}

/* False if it needs perspective after all. */
SIMD_INLINE bool draw_small(scene_tile *stage, const outline *shape, const face_style *style,
                            texture_use use, const fog_ramp *fog, pixel_marks marks) {
    gradients slopes = gradients_of(shape);
    simd_quad corner_coords[3];
    read_coords(shape, use, corner_coords);
    quad_plane coords = plane_through(&slopes, corner_coords);
    const image *texture = style->texture;
    if (is_textured(use) && needs_perspective(shape, texture, corner_coords, &coords) &&
        !stage->is_orthographic)
        return false;
    int level = 0;
    if (is_textured(use) && texture->level_count > 1)
        level = level_for(texture,
                          logarithm_of(squared_texels(texture, coords.across, coords.down)) / 2, 1);
    texture_window window = window_for(style, level, use);
    quad_plane color = small_colors(shape, &slopes, fog);
    even_patch even = even_patch_of(&coords, &color, &window);
    edge_function edges[3];
    find_edges(shape, edges, true);
    patch_edges first_edges = patch_edges_of(edges);

    uint32_t *corner = tile_pixel(stage->canvas, shape->left, shape->top);
    int width = shape->right - shape->left, height = shape->bottom - shape->top;
    if (width <= SIMD_LANES) {
        patch values = even_patch_at(&even, &coords, 0, 0);
        patch_store(corner, height, &values, &first_edges, &window, marks);
        return true;
    }
    row_ranges rows;
    bool is_trimmed = width > BLOCK_SIZE && width * height > SMALLEST_TRIMMED_AREA;
    if (is_trimmed)
        blocks_find_rows(&rows, edges, 0, width, height, false);
    for (int x = 0; x < width; x += SIMD_LANES) {
        int first = is_trimmed ? rows.first[x / BLOCK_SIZE] : 0;
        int count = is_trimmed ? rows.end[x / BLOCK_SIZE] - first : height;
        if (count <= 0)
            continue;
        patch values = even_patch_at(&even, &coords, x, first);
        patch_edges placed = patch_edges_moved(first_edges, edges, x, first);
        patch_store(corner + first * TILE_ROW_WORDS + x, count, &values, &placed, &window, marks);
    }
    return true;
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
    if (style->texture && style->texture->level_count > 1)
        triangle->detail = detail_of(triangle, stage->is_orthographic);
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

SIMD_INLINE const bin_entry *add_triangles(scene_tile *stage, const bin_entry *entry,
                                           const bin_entry *end, texture_use use,
                                           uint32_t sampler_number) {
    const face_style *style = ((const scene_item *)entry->item)->style;
    const fog_ramp *fog = style_has_fog(style) ? &stage->scene->fog : NULL;
    uint32_t depth_key = scene_depth_key(stage, sampler_number);
    do {
        pixel_marks marks = {depth_key, use == TEXTURE_LATER ? scene_identity_of(stage, entry) : 0};
        outline shape;
        find_outline(stage, entry, &shape);
        if (!may_be_small(&shape, use == TEXTURE_LATER || stage->is_orthographic) ||
            !draw_small(stage, &shape, style, use, fog, marks))
            add_large(stage, entry, style, marks);
    } while (++entry < end && entry->kind == ORDER_GEOMETRY &&
             ((const scene_item *)entry->item)->style == style);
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
