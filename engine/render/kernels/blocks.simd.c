/* Large opaque triangles wait until a tile's are all known. Each first notes, in every block that
 * it covers wholly, how far its farthest corner is. Drawing then skips the blocks in which a
 * triangle's nearest corner is behind the nearest such cover, so hidden work goes whatever the
 * order. */
#include "engine/render/kernels/blocks.h"

#include "engine/render/kernels/fragments.h"
#include "engine/render/kernels/shade.h"

/* Stored depths are rounded, so a block counts as hidden only by this margin. */
#define HIDING_MARGIN 1.0002f

enum { LAST_IN_BLOCK = BLOCK_SIZE - 1 };

/* ---- Which blocks. The lanes of a vector are blocks in a column. ---- */

/* The inverse depth at the first pixel of some blocks, plus `corner`. */
SIMD_INLINE simd_f32 inverse_depth_of_blocks(const large_triangle *triangle, int column, int row,
                                             float corner) {
    const quad_plane *coords = &triangle->coords;
    float at_top = coords->origin[0] + corner +
                   coords->across[0] * (float)(column * BLOCK_SIZE - triangle->left);
    simd_f32 y = simd_to_float((simd_lanes() + row) * BLOCK_SIZE - triangle->top);
    return simd_linear(y, coords->down[0], at_top);
}

SIMD_INLINE float nearest_corner(const large_triangle *triangle) {
    return LAST_IN_BLOCK *
           (max_float(triangle->coords.across[0], 0) + max_float(triangle->coords.down[0], 0));
}

SIMD_INLINE float farthest_corner(const large_triangle *triangle) {
    return LAST_IN_BLOCK *
           (min_float(triangle->coords.across[0], 0) + min_float(triangle->coords.down[0], 0));
}

void blocks_classify(scene_tile *stage, large_triangle *triangle) {
    int x = -(triangle->left % BLOCK_SIZE), first_column = triangle->left / BLOCK_SIZE;
    int width = triangle->right - triangle->left, height = triangle->bottom - triangle->top;
    edge_solver edges = edge_solver_for(triangle->edges);
    triangle->may_cover =
        width >= BLOCK_SIZE && height >= BLOCK_SIZE && triangle->style->layer == LAYER_OPAQUE;
    if (!triangle->may_cover) {
        blocks_find_rows(&edges, x, width, height, &triangle->touched, NULL, triangle->halves);
        return;
    }

    blocks_find_rows(&edges, x, width, height, &triangle->touched, &triangle->covered,
                     triangle->halves);
    float corner = farthest_corner(triangle);
    for (int i = 0; x < width; i++, x += BLOCK_SIZE) {
        int first = (triangle->top + triangle->covered.first[i] + LAST_IN_BLOCK) / BLOCK_SIZE;
        int end = (triangle->top + triangle->covered.end[i]) / BLOCK_SIZE;
        for (int row = first & -SIMD_LANES; row < end; row += SIMD_LANES) {
            float *occluders = &stage->occluders[first_column + i][row];
            simd_i32 is_covered = (simd_lanes() + row >= first) & (simd_lanes() + row < end);
            simd_f32 own = inverse_depth_of_blocks(triangle, first_column + i, row, corner);
            simd_f32 known = simd_load_f32(occluders);
            simd_store_f32(occluders, simd_select_f32(is_covered, simd_max(own, known), known));
        }
    }
}

/* A bit for each block of the column that has some of these rows, and is not hidden. */
SIMD_INLINE unsigned visible_blocks(const scene_tile *stage, const large_triangle *triangle,
                                    int column, unsigned top, unsigned bottom, float corner) {
    unsigned first = top / BLOCK_SIZE, last = (bottom - 1) / BLOCK_SIZE, hidden = 0;
    float margin = stage->is_orthographic ? 1 / HIDING_MARGIN : HIDING_MARGIN;
    for (unsigned row = first & -SIMD_LANES; row <= last; row += SIMD_LANES) {
        simd_f32 nearest = simd_min(inverse_depth_of_blocks(triangle, column, (int)row, corner),
                                    simd_splat_f32(triangle->most_inverse_depth));
        simd_f32 occluders = simd_load_f32(&stage->occluders[column][row]);
        hidden |= simd_sign_bits(simd_scale(nearest, margin) < occluders) << row;
    }
    return ((2u << last) - (1u << first)) & ~hidden;
}

/* ---- True perspective, on the first row of each patch ---- */

enum { INVERSE_DEPTH, U, V, BLUE, GREEN, RED, ALPHA, PLANE_COUNT };

/* What a loop is made for. Where it matters most, all are constants. */
typedef struct drawing_case {
    texture_use use;
    bool is_painted, is_orthographic, has_fog;
    fragment_batch *batch; /* for a general triangle that is painted */
} drawing_case;

/* A triangle's numbers, spread over vectors once for all its patches. */
typedef struct spread_triangle {
    simd_f32 origin[PLANE_COUNT], across[PLANE_COUNT], down[PLANE_COUNT];
    simd_f32 on_top[PLANE_COUNT]; /* of the present columns, on the bounds' first row */
    simd_f32 fog_offset, fog_slope;
    patch_edges edges;
} spread_triangle;

SIMD_INLINE void spread(spread_triangle *planes, const large_triangle *triangle, int plane_count) {
#pragma GCC unroll 7
    for (int i = 0; i < plane_count; i++) {
        const quad_plane *plane = i < BLUE ? &triangle->coords : &triangle->color;
        int lane = i < BLUE ? i : i - BLUE;
        planes->origin[i] = simd_splat_f32(plane->origin[lane]);
        planes->across[i] = simd_splat_f32(plane->across[lane]);
        planes->down[i] = simd_splat_f32(plane->down[lane]);
    }
    const face_style *style = triangle->style;
    planes->fog_offset = simd_splat_f32(style->scene->fog.offset * FULL_COLOR + COLOR_ROUNDING);
    planes->fog_slope = simd_splat_f32(style->scene->fog.slope * FULL_COLOR);
    planes->edges = patch_edges_of(triangle->edges);
    /* There are far too few registers for all this. Unless it is told that the numbers are in
     * memory anyway, the compiler spends more time on moving them than on using them. */
    __asm__("" : "+m"(*planes));
}

SIMD_INLINE simd_f32 plane_at(const spread_triangle *planes, int index, simd_f32 y) {
    return simd_mul_add(y, planes->down[index], planes->on_top[index]);
}

SIMD_INLINE simd_f32 distance_at(simd_f32 inverse_depth, bool is_orthographic) {
    return is_orthographic ? simd_scale(inverse_depth, -1) : 1 / inverse_depth;
}

/* The top channel is alpha for a triangle that is painted, and otherwise visibility. */
SIMD_INLINE patch_values values_at(const spread_triangle *planes, simd_f32 y, drawing_case way) {
    simd_f32 inverse_depth = plane_at(planes, INVERSE_DEPTH, y);
    simd_f32 distance = distance_at(inverse_depth, way.is_orthographic);
    simd_f32 scale = way.is_orthographic ? simd_splat_f32(1) : distance;
    simd_i32 top = (simd_i32)simd_splat((uint32_t)(FULL_COLOR + COLOR_ROUNDING));
    if (way.is_painted)
        top = simd_truncate(simd_mul(plane_at(planes, ALPHA, y), scale));
    else if (way.has_fog)
        top = simd_truncate_within(simd_mul_add(distance, planes->fog_slope, planes->fog_offset),
                                   COLOR_ROUNDING, FULL_COLOR + COLOR_ROUNDING);
    return (patch_values){(simd_u32)simd_truncate(simd_mul(plane_at(planes, U, y), scale)),
                          (simd_u32)simd_truncate(simd_mul(plane_at(planes, V, y), scale)),
                          patch_pack_with_top(simd_mul(plane_at(planes, BLUE, y), scale),
                                              simd_mul(plane_at(planes, GREEN, y), scale),
                                              simd_mul(plane_at(planes, RED, y), scale), top)};
}

/* In the middle of the column that `x` is in. */
SIMD_INLINE int level_at(const large_triangle *triangle, int x, int y, bool is_orthographic) {
    if (is_orthographic)
        return level_for(triangle->style->texture, triangle->detail, 1);
    const quad_plane *coords = &triangle->coords;
    int middle = (x & -BLOCK_SIZE) + BLOCK_SIZE / 2 - triangle->left;
    float inverse_depth =
        coords->origin[0] + coords->across[0] * (float)middle + coords->down[0] * (float)y;
    /* The least is above zero, so the floats' bits are in order, and need no branch. */
    int32_t bits =
        max_int((int32_t)bits_of(inverse_depth), (int32_t)bits_of(triangle->least_inverse_depth));
    memcpy(&inverse_depth, &bits, sizeof bits);
    return level_for(triangle->style->texture, triangle->detail, inverse_depth);
}

/* ---- Drawing ---- */

/* The rows of a patch that are painted side by side. */
typedef struct painted_rows {
    uint32_t *at[ABREAST];
    patch values[ABREAST];
    simd_i32 depths[ABREAST], shows[ABREAST];
    simd_u32 pixels[ABREAST];
} painted_rows;

/* False if nothing of them shows. A row past the last of `count` shows nothing. */
SIMD_INLINE bool take_rows(painted_rows *rows, uint32_t *colors, int count, patch *values,
                           patch_edges *edges, uint32_t depth_key) {
    simd_i32 shows = {0};
#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < ABREAST; i++, patch_step_down(values, edges)) {
        int32_t is_there = i == 0 || i < count ? -1 : 0;
        rows->at[i] = colors + (i & is_there) * TILE_ROW_WORDS;
        rows->values[i] = *values;
        rows->depths[i] = patch_depths(values, edges, depth_key);
        rows->shows[i] =
            shade_shows(rows->at[i], rows->depths[i]) & (rows->depths[i] > 0) & is_there;
        rows->pixels[i] = patch_colors(values);
        shows |= rows->shows[i];
    }
    return simd_any(shows);
}

/* False if the texture is clear wherever they show. */
SIMD_INLINE bool texture_rows(painted_rows *rows, const texture_window *window,
                              const texture_reader *reader, bool is_bilinear,
                              uint32_t forced_alpha) {
    simd_u32 texcoords[ABREAST], texels[ABREAST];
    simd_spilled offsets[ABREAST];
    simd_i32 shows = {0};
#pragma GCC unroll 2
    for (int i = 0; i < ABREAST; i++) {
        texcoords[i] = patch_texcoords(&rows->values[i], window);
        simd_spill(&offsets[i], texture_offsets(reader, texcoords[i]));
    }
#pragma GCC unroll 2
    for (int i = 0; i < ABREAST; i++) {
        texels[i] =
            texture_pixels_at(reader, offsets[i].lanes, texcoords[i], is_bilinear) | forced_alpha;
        shows |= rows->shows[i] & ~(texels[i] == 0);
        rows->pixels[i] = pixels_tint(texels[i], wide_factors(rows->pixels[i]));
    }
    return simd_any(shows);
}

SIMD_INLINE void paint_rows(const painted_rows *rows, const face_style *style, sc_blend blend,
                            const fog_ramp *fog, bool is_orthographic) {
    simd_wide visibility[ABREAST];
#pragma GCC unroll 2
    for (int i = 0; i < ABREAST; i++)
        if (fog)
            visibility[i] =
                shade_visibility(fog, distance_at(rows->values[i].inverse_depth, is_orthographic));
#pragma GCC unroll 2
    for (int i = 0; i < ABREAST; i++)
        shade_paint(rows->at[i], rows->pixels[i], rows->shows[i], rows->depths[i], style, blend,
                    fog ? &visibility[i] : NULL);
}

SIMD_INLINE void paint_patch(uint32_t *colors, int count, patch *values, patch_edges *edges,
                             const texture_window *window, const large_triangle *triangle,
                             drawing_case way) {
    const face_style *style = triangle->style;
    const image *texture = style->texture;
    texture_reader reader = texture ? texture_reader_for(texture) : (texture_reader){0};
    uint32_t forced_alpha = texture && texture->is_opaque ? ALPHA_BITS : 0;
    sc_blend blend = style->header.blend;
    uint32_t depth_key = triangle->marks.depth_key;
    fog_ramp fog = style->scene->fog;
    for (int y = 0; y < count; y += ABREAST) {
        painted_rows rows;
        if (!take_rows(&rows, colors + (ptrdiff_t)y * TILE_ROW_WORDS, count - y, values, edges,
                       depth_key))
            continue;
        if (texture &&
            !(style->is_bilinear ? texture_rows(&rows, window, &reader, true, forced_alpha)
                                 : texture_rows(&rows, window, &reader, false, forced_alpha)))
            continue;
        if (way.has_fog)
            paint_rows(&rows, style, blend, &fog, way.is_orthographic);
        else
            paint_rows(&rows, style, blend, NULL, way.is_orthographic);
    }
}

SIMD_INLINE void gather_patch(fragment_batch *batch, int x, int y, int count, patch *values,
                              patch_edges *edges, pixel_marks marks) {
    for (; count > 0; count--, y++, patch_step_down(values, edges)) {
        simd_i32 depth = patch_depths(values, edges, marks.depth_key);
        simd_i32 shows = shade_shows(tile_pixel(batch->stage->canvas, x, y), depth) & (depth > 0);
        if (simd_any(shows))
            fragments_add(batch, x, y, shows, depth, marks.identity);
    }
}

SIMD_INLINE int plane_count_for(drawing_case way) {
    return way.use == TEXTURE_LATER ? 1 : way.is_painted ? PLANE_COUNT : ALPHA;
}

/* Rows are counted from the top of the bounds. */
typedef struct strip {
    int x, first, end;
    int covered_first, covered_end;
    int needed_first, needed_end; /* of half a column */
} strip;

SIMD_INLINE void draw_strip(tile *canvas, const large_triangle *triangle, spread_triangle *planes,
                            strip rows, drawing_case way) {
    bool is_painted = way.is_painted, is_general = way.use == TEXTURE_LATER;
    int bits = triangle->step_bits, step = 1 << bits, end = rows.end;
    if (HAS_HALF_COLUMNS) {
        end = min_int(end, rows.needed_end);
        if (max_int(rows.first, rows.needed_first) >= end)
            return;
        rows.first += max_int(rows.needed_first - rows.first, 0) & -step;
    }
    __asm__("" : "+m"(*planes));
    simd_f32 columns = simd_count_from(rows.x - triangle->left);
    int plane_count = plane_count_for(way);
#pragma GCC unroll 7
    for (int i = 0; i < plane_count; i++)
        planes->on_top[i] = simd_mul_add(columns, planes->across[i], planes->origin[i]);

    simd_f32 row = simd_splat_f32((float)rows.first), row_step = simd_splat_f32((float)step);
    patch_values top = is_general ? (patch_values){0} : values_at(planes, row, way);
    for (int y = rows.first; y < end; y += step) {
        __asm__("" : "+m"(*planes));
        int count = min_int(step, rows.end - y);
        int level = is_textured(way.use)
                        ? level_at(triangle, rows.x, y + count / 2, way.is_orthographic)
                        : 0;
        texture_window window = window_for(triangle->style, level, way.use);
        patch values = {.inverse_depth = plane_at(planes, INVERSE_DEPTH, row),
                        .inverse_depth_step = planes->down[INVERSE_DEPTH]};
        row = simd_add(row, row_step);
        patch_values bottom = is_general ? top : values_at(planes, row, way);
        patch_between(&values, &top, &bottom, bits, &window);
        top = bottom;

        int first = y;
        for (; HAS_HALF_COLUMNS && first < rows.needed_first; first++)
            patch_step_down(&values, NULL);
        count = min_int(y + step, end) - first;
        uint32_t *colors = tile_pixel(canvas, rows.x, triangle->top + first);
        if (!is_painted && first >= rows.covered_first && first + count <= rows.covered_end) {
            patch_store(colors, count, &values, NULL, &window, triangle->marks);
            continue;
        }
        patch_edges edges =
            patch_edges_moved(planes->edges, triangle->edges, rows.x - triangle->left, first);
        if (is_painted && is_general)
            gather_patch(way.batch, rows.x, triangle->top + first, count, &values, &edges,
                         triangle->marks);
        else if (is_painted)
            paint_patch(colors, count, &values, &edges, &window, triangle, way);
        else
            patch_store(colors, count, &values, &edges, &window, triangle->marks);
    }
}

SIMD_INLINE void draw_columns(scene_tile *stage, const large_triangle *triangle, drawing_case way) {
    spread_triangle planes;
    spread(&planes, triangle, plane_count_for(way));
    float corner = nearest_corner(triangle);
    for (int left = triangle->left & -BLOCK_SIZE, i = 0; left < triangle->right;
         left += BLOCK_SIZE, i++) {
        int top = triangle->top + triangle->touched.first[i];
        int bottom = triangle->top + triangle->touched.end[i];
        if (top >= bottom)
            continue;
        strip rows = {0};
        if (triangle->may_cover)
            rows = (strip){.covered_first = triangle->covered.first[i],
                           .covered_end = triangle->covered.end[i]};
        unsigned blocks = visible_blocks(stage, triangle, left / BLOCK_SIZE, top, bottom, corner);
        while (blocks) {
            /* Adding the lowest set bit carries through the first run of visible blocks. */
            unsigned past_run = blocks + (blocks & -blocks);
            rows.first = max_int(__builtin_ctz(blocks) * BLOCK_SIZE, top) - triangle->top;
            rows.end = min_int(__builtin_ctz(past_run) * BLOCK_SIZE, bottom) - triangle->top;
            blocks &= past_run;
            rows.x = max_int(left, triangle->left & -SIMD_LANES);
            do {
                if (HAS_HALF_COLUMNS) {
                    rows.needed_first = triangle->halves[rows.x > left].first[i];
                    rows.needed_end = triangle->halves[rows.x > left].end[i];
                }
                draw_strip(stage->canvas, triangle, &planes, rows, way);
            } while (SIMD_LANES < BLOCK_SIZE &&
                     (rows.x += SIMD_LANES) < min_int(left + BLOCK_SIZE, triangle->right));
        }
    }
}

void scene_draw_large_triangles(scene_tile *stage) {
    for (int i = 0; i < stage->large_count; i++) {
        const large_triangle *triangle = &stage->large[i];
        texture_use use = texture_use_of(triangle->style);
        bool has_fog = style_has_fog(triangle->style);
        if (use == TEXTURE_LATER)
            draw_columns(stage, triangle, (drawing_case){.use = TEXTURE_LATER});
        else if (use != TEXTURE_WRAPPED || stage->is_orthographic)
            draw_columns(stage, triangle,
                         (drawing_case){use, false, stage->is_orthographic, has_fog, NULL});
        else if (has_fog)
            draw_columns(stage, triangle, (drawing_case){TEXTURE_WRAPPED, .has_fog = true});
        else
            draw_columns(stage, triangle, (drawing_case){.use = TEXTURE_WRAPPED});
    }
    stage->large_count = 0;
}

static __attribute__((noinline)) void paint_general(scene_tile *stage,
                                                    const large_triangle *triangle) {
    fragment_batch batch;
    fragments_begin(&batch, stage, triangle->style);
    draw_columns(stage, triangle, (drawing_case){TEXTURE_LATER, true, .batch = &batch});
    fragments_paint(&batch);
}

void blocks_paint(scene_tile *stage, const large_triangle *triangle) {
    texture_use use = texture_use_of(triangle->style);
    if (use == TEXTURE_LATER)
        paint_general(stage, triangle);
    else if (use == TEXTURE_CLAMPED && !stage->is_orthographic)
        draw_columns(
            stage, triangle,
            (drawing_case){TEXTURE_CLAMPED, true, false, style_has_fog(triangle->style), NULL});
    else
        draw_columns(stage, triangle,
                     (drawing_case){use, true, stage->is_orthographic,
                                    style_has_fog(triangle->style), NULL});
}
