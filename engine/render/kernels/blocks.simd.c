#include "engine/render/kernels/blocks.h"

#include <stdlib.h>

#include "engine/render/kernels/shade.h"

/* Stored depths are rounded, so a block counts as hidden only by this margin. */
#define HIDING_MARGIN 1.0002f

enum { LAST_IN_BLOCK = BLOCK_SIZE - 1 };

/* ---- Which blocks. The lanes of a vector are blocks in a column. ---- */

SIMD_INLINE int first_block_row(const large_triangle *triangle) {
    return triangle->top / BLOCK_SIZE & -SIMD_LANES;
}

/* The nearness at the first pixel of some blocks, plus `corner`. */
SIMD_INLINE simd_f32 nearness_of_blocks(const large_triangle *triangle, int column, int row,
                                        float corner) {
    const quad_plane *place = &triangle->place;
    float at_top = place->origin[0] + corner +
                   place->across[0] * (float)(column * BLOCK_SIZE - triangle->left);
    simd_f32 y = simd_to_float((simd_lanes() + row) * BLOCK_SIZE - triangle->top);
    return simd_linear(y, place->down[0], at_top);
}

SIMD_INLINE float nearest_corner(const large_triangle *triangle) {
    return LAST_IN_BLOCK *
           (max_float(triangle->place.across[0], 0) + max_float(triangle->place.down[0], 0));
}

SIMD_INLINE float farthest_corner(const large_triangle *triangle) {
    return LAST_IN_BLOCK *
           (min_float(triangle->place.across[0], 0) + min_float(triangle->place.down[0], 0));
}

bool blocks_classify(scene_tile *stage, large_triangle *triangle) {
    int first_column = triangle->left / BLOCK_SIZE,
        last_column = (triangle->right - 1) / BLOCK_SIZE;
    int last_row = (triangle->bottom - 1) / BLOCK_SIZE;
    unsigned in_bounds = (2u << last_row) - (1u << triangle->top / BLOCK_SIZE), any = 0;
    bool hides = triangle->style->layer == LAYER_OPAQUE;
    float farthest = farthest_corner(triangle);
    memset(triangle->touched, 0, sizeof triangle->touched);
    memset(triangle->covered, 0, sizeof triangle->covered);

    for (int row = first_block_row(triangle); row <= last_row; row += SIMD_LANES) {
        simd_i32 best[3], spread[3], step[3]; /* at each block's innermost corner */
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            edge_function edge = triangle->edges[i];
            int32_t at = edge.origin + edge.across * (first_column * BLOCK_SIZE - triangle->left) +
                         edge.down * (row * BLOCK_SIZE - triangle->top) +
                         LAST_IN_BLOCK * (max_int(edge.across, 0) + max_int(edge.down, 0));
            best[i] = (simd_i32)simd_ramp(at, edge.down * BLOCK_SIZE);
            spread[i] = (simd_i32)simd_splat(LAST_IN_BLOCK * (abs(edge.across) + abs(edge.down)));
            step[i] = (simd_i32)simd_splat(edge.across * BLOCK_SIZE);
        }
        for (int column = first_column; column <= last_column; column++) {
            simd_i32 worst = (best[0] - spread[0]) | (best[1] - spread[1]) | (best[2] - spread[2]);
            unsigned touched = simd_sign_bits(~(best[0] | best[1] | best[2])) << row & in_bounds;
            unsigned covered = simd_sign_bits(~worst) << row;
            triangle->touched[column] |= touched;
            triangle->covered[column] |= covered;
            any |= touched;
            if (hides && covered) {
                float *occluders = &stage->occluders[column][row];
                simd_f32 own = nearness_of_blocks(triangle, column, row, farthest);
                own = (simd_f32)((simd_i32)own & ~(worst >> 31));
                simd_store_f32(occluders, simd_max(own, simd_load_f32(occluders)));
            }
            best[0] += step[0];
            best[1] += step[1];
            best[2] += step[2];
        }
    }
    return any != 0;
}

SIMD_INLINE unsigned visible_blocks(const scene_tile *stage, const large_triangle *triangle,
                                    int column, float corner) {
    unsigned hidden = 0;
    for (int row = first_block_row(triangle); row * BLOCK_SIZE < triangle->bottom;
         row += SIMD_LANES) {
        simd_f32 nearest = simd_min(nearness_of_blocks(triangle, column, row, corner),
                                    simd_splat_f32(triangle->most_nearness));
        simd_f32 occluders = simd_load_f32(&stage->occluders[column][row]);
        hidden |= simd_sign_bits(simd_scale(nearest, HIDING_MARGIN) < occluders) << row;
    }
    return triangle->touched[column] & ~hidden;
}

/* ---- True perspective, on the first row of each patch ---- */

/* The planes' values on the triangle's top row, for one vector of columns. */
typedef struct column_values {
    simd_f32 nearness, u, v, color[4];
    float fog_offset, fog_slope;
} column_values;

SIMD_INLINE simd_f32 plane_across(const quad_plane *plane, int index, simd_f32 x) {
    return simd_linear(x, plane->across[index], plane->origin[index]);
}

SIMD_INLINE column_values columns_at(const large_triangle *triangle, int x) {
    simd_f32 offsets = simd_count_from(x - triangle->left);
    const quad_plane *place = &triangle->place, *color = &triangle->color;
    const fog_ramp *fog = &triangle->style->scene->fog;
    bool is_fogged = triangle->style->is_fogged;
    return (column_values){plane_across(place, 0, offsets),
                           plane_across(place, 1, offsets),
                           plane_across(place, 2, offsets),
                           {plane_across(color, 0, offsets), plane_across(color, 1, offsets),
                            plane_across(color, 2, offsets), plane_across(color, 3, offsets)},
                           (is_fogged ? fog->offset : 1) * FULL_COLOR + COLOR_ROUNDING,
                           is_fogged ? fog->slope * FULL_COLOR : 0};
}

SIMD_INLINE simd_f32 plane_down(const quad_plane *plane, int index, simd_f32 on_top, simd_f32 y) {
    return simd_add(simd_scale(y, plane->down[index]), on_top);
}

/* The top channel is alpha for a triangle that is painted, and otherwise visibility. */
SIMD_INLINE patch_values values_at(const large_triangle *triangle, const column_values *columns,
                                   int row, bool is_painted) {
    const quad_plane *place = &triangle->place, *color = &triangle->color;
    simd_f32 y = simd_splat_f32((float)(row - triangle->top));
    simd_f32 distance = 1 / plane_down(place, 0, columns->nearness, y);
    simd_f32 top = is_painted
                       ? simd_mul(plane_down(color, 3, columns->color[3], y), distance)
                       : simd_clamp(simd_linear(distance, columns->fog_slope, columns->fog_offset),
                                    COLOR_ROUNDING, FULL_COLOR + COLOR_ROUNDING);
    return (patch_values){
        (simd_u32)simd_truncate(simd_mul(plane_down(place, 1, columns->u, y), distance)),
        (simd_u32)simd_truncate(simd_mul(plane_down(place, 2, columns->v, y), distance)),
        patch_pack_color(simd_mul(plane_down(color, 0, columns->color[0], y), distance),
                         simd_mul(plane_down(color, 1, columns->color[1], y), distance),
                         simd_mul(plane_down(color, 2, columns->color[2], y), distance), top)};
}

SIMD_INLINE int level_of_block(const large_triangle *triangle, int x, int y) {
    const image *sheet = triangle->style->texture;
    if (!sheet || sheet->level_count == 1)
        return 0;
    const quad_plane *place = &triangle->place;
    int middle_x = (x & -BLOCK_SIZE) + BLOCK_SIZE / 2,
        middle_y = (y & -BLOCK_SIZE) + BLOCK_SIZE / 2;
    float nearness = place->origin[0] + place->across[0] * (float)(middle_x - triangle->left) +
                     place->down[0] * (float)(middle_y - triangle->top);
    return level_for(sheet, triangle->detail,
                     clamp_float(nearness, triangle->least_nearness, triangle->most_nearness));
}

/* ---- Drawing ---- */

SIMD_INLINE void paint_patch(tile_row *row, int x, int count, patch *values, patch_edges *edges,
                             const texture_window *window, const face_style *style) {
    bool has_fog = style_has_fog(style);
    for (; count > 0; count--, row++, patch_step_down(values, edges)) {
        simd_i32 depth = patch_depths(values, edges, SURFACE_FINISHED);
        simd_i32 shows = shade_shows(row->colors + x, depth) & (depth > 0);
        if (!simd_any(shows))
            continue;
        simd_u32 pixels = patch_colors(values);
        if (window->is_textured) {
            sheet_reader reader = sheet_reader_for(style->texture);
            simd_wide texels =
                sheet_read(&reader, patch_places(values, window), style->is_bilinear);
            uint32_t forced_alpha = style->texture->is_opaque ? ALPHA_BITS : 0;
            simd_u32 lit = simd_narrow(wide_tint(texels, wide_factors(pixels)));
            pixels = (lit & ~forced_alpha) | (pixels & forced_alpha);
        }
        simd_wide visibility;
        if (has_fog)
            visibility = shade_visibility(&style->scene->fog, 1 / values->nearness);
        shade_paint(row->colors + x, pixels, shows, depth, style, has_fog ? &visibility : NULL);
    }
}

SIMD_INLINE void draw_column(scene_tile *stage, const large_triangle *triangle, int x,
                             unsigned blocks, bool is_painted) {
    const face_style *style = triangle->style;
    column_values columns = columns_at(triangle, x);
    unsigned covered = triangle->covered[x / BLOCK_SIZE];
    int step = 1 << triangle->step_bits, known_y = -1;
    patch_values top = {0};
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctz(blocks);
        int y = max_int(block * BLOCK_SIZE, triangle->top);
        int end = min_int((block + 1) * BLOCK_SIZE, triangle->bottom);
        texture_window window = window_for(style, level_of_block(triangle, x, y));
        for (; y < end; y += step) {
            if (y != known_y)
                top = values_at(triangle, &columns, y, is_painted);
            known_y = y + step;
            patch_values bottom = values_at(triangle, &columns, known_y, is_painted);
            patch values = {.nearness = plane_down(&triangle->place, 0, columns.nearness,
                                                   simd_splat_f32((float)(y - triangle->top))),
                            .nearness_step = simd_splat_f32(triangle->place.down[0])};
            patch_between(&values, &top, &bottom, triangle->step_bits, &window);
            top = bottom;

            tile_row *row = &stage->canvas->rows[y];
            int count = min_int(step, end - y);
            if (!is_painted && covered >> block & 1) {
                patch_store(row, x, count, &values, NULL, &window, triangle->surface);
                continue;
            }
            patch_edges edges =
                patch_edges_at(triangle->edges, x - triangle->left, y - triangle->top);
            if (is_painted)
                paint_patch(row, x, count, &values, &edges, &window, style);
            else
                patch_store(row, x, count, &values, &edges, &window, triangle->surface);
        }
    }
}

SIMD_INLINE void draw_blocks(scene_tile *stage, const large_triangle *triangle, bool is_painted) {
    float corner = nearest_corner(triangle);
    for (int column = triangle->left / BLOCK_SIZE; column * BLOCK_SIZE < triangle->right;
         column++) {
        unsigned blocks = visible_blocks(stage, triangle, column, corner);
        int end = min_int((column + 1) * BLOCK_SIZE, triangle->right);
        for (int x = max_int(column * BLOCK_SIZE, triangle->left & -SIMD_LANES); blocks && x < end;
             x += SIMD_LANES)
            draw_column(stage, triangle, x, blocks, is_painted);
    }
}

void scene_draw_large_triangles(scene_tile *stage) {
    for (int i = 0; i < stage->large_count; i++)
        draw_blocks(stage, &stage->large[i], false);
    stage->large_count = 0;
}

void blocks_paint(scene_tile *stage, const large_triangle *triangle) {
    draw_blocks(stage, triangle, true);
}
