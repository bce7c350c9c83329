/* Paints what a path covers, with a colour, a gradient, a shadow or a texture; and clips to one. */
#include "engine/render/kernels/coverage.h"
#include "engine/render/kernels/spans.h"

/* `paint` and `blend` are constants where the commonest brush is inlined. */
typedef struct path_brush {
    paint_kind paint;
    sc_blend blend;
    uint32_t wrap; /* a mask that makes two turns none, under the even-odd rule */
    uint32_t color;
    const path_paint *details;
    int left, top; /* of the tile, from the order's area */
    const uint32_t *saved;
} path_brush;

/* From 0 to 256, in both halves of each lane. */
SIMD_INLINE simd_u16 share_of(simd_u32 area, uint32_t wrap) {
    enum { PER_SHARE = FULL_COVERAGE / 256 };
    simd_i32 winding = (simd_i32)(((area + FULL_COVERAGE) & wrap) - FULL_COVERAGE);
    simd_u32 share = (simd_abs_up_to(winding, FULL_COVERAGE) + PER_SHARE / 2) / PER_SHARE;
    return (simd_u16)simd_join_low(share, share);
}

/* ---- What is painted at (u, v) ---- */

SIMD_INLINE simd_f32 length_of(simd_f32 x, simd_f32 y) {
    return simd_sqrt(simd_mul_add(x, x, simd_mul(y, y)));
}

SIMD_INLINE simd_u32 ramp_at(const color_ramp *ramp, simd_f32 along) {
    float last = (float)(ramp->count - 1);
    simd_i32 index = simd_truncate(simd_clamp(simd_linear(along, last, 0.5f), 0, last));
    return simd_gather(ramp->colors, (simd_u32)index);
}

/* From 0 to 1 between -1/2 and 1/2: the Gaussian's integral, within a fiftieth. */
SIMD_INLINE simd_f32 soft_step(simd_f32 depth) {
    simd_f32 t = simd_clamp(simd_linear(depth, 1, 0.5f), 0, 1);
    simd_f32 bend = simd_mul_add(simd_linear(t, 6, -15), t, simd_splat_f32(10));
    return simd_mul(simd_mul(simd_mul(t, t), t), bend);
}

SIMD_INLINE simd_f32 soft_band(simd_f32 from_middle, float half) {
    return simd_sub(soft_step(simd_linear(from_middle, -1, half)),
                    soft_step(simd_linear(from_middle, -1, -half)));
}

/* A sharp box's blur is the product of two bands. A round corner is no darker than a straight edge
 * at its distance. */
SIMD_INLINE simd_u32 shadow_at(const soft_box *box, uint32_t color, simd_f32 u, simd_f32 v) {
    simd_f32 zero = simd_splat_f32(0), x = simd_linear(simd_abs(u), 1, box->radius - box->half.x),
             y = simd_linear(simd_abs(v), 1, box->radius - box->half.y);
    simd_f32 distance =
        simd_add(length_of(simd_max(x, zero), simd_max(y, zero)), simd_min(simd_max(x, y), zero));
    simd_f32 dark =
        simd_min(simd_mul(soft_band(simd_abs(u), box->half.x), soft_band(simd_abs(v), box->half.y)),
                 soft_step(simd_linear(distance, -1, box->radius)));
    simd_u32 share = (simd_u32)simd_truncate(simd_clamp(simd_linear(dark, 256, 0.5f), 0, 256));
    return simd_scale_bytes(simd_splat(color), (simd_u16)simd_join_low(share, share));
}

SIMD_INLINE simd_u32 texel_at(const sprite *drawn, simd_f32 u, simd_f32 v) {
    sprite_reader reader = sprite_reader_for(drawn);
    return sprite_sample(&reader, span_walk_at(u, v, spans_shift_for(drawn)), drawn->is_bilinear) |
           forced_alpha_of(&drawn->source);
}

SIMD_INLINE simd_u32 brush_color(const path_brush *with, int x, int y) {
    if (with->paint == PAINT_COLOR)
        return simd_splat(with->color);
    const path_paint *details = with->details;
    simd_f32 columns = simd_count_from(with->left + x);
    simd_f32 u = plane_along_row(details->u, columns, with->top + y);
    simd_f32 v = plane_along_row(details->v, columns, with->top + y);
    if (with->paint == PAINT_SHADOW)
        return shadow_at(&details->shadow, with->color, u, v);
    if (with->paint == PAINT_EFFECT)
        return effect_color_at(&details->texture, details->effects, u, v);
    simd_u32 color =
        with->paint == PAINT_TEXTURE
            ? texel_at(&details->texture, u, v)
            : ramp_at(details->ramp, with->paint == PAINT_LINEAR ? u : length_of(u, v));
    return with->color == SC_WHITE ? color
                                   : pixels_tint(color, wide_factors(simd_splat(with->color)));
}

SIMD_INLINE simd_u32 painted(const path_brush *with, simd_u32 under, int x, int y, simd_u16 share) {
    if (with->paint == PAINT_END_CLIP)
        return pixels_mix(simd_load(with->saved + (y * TILE_WIDTH + x)), under, share);
    return pixels_covered(under, brush_color(with, x, y), share, with->blend);
}

/* ---- Columns ---- */

SIMD_INLINE void paint_cell(tile *canvas, const path_brush *with, int column, int y,
                            uint32_t carried) {
    uint32_t *areas = canvas->cell_areas[column][y];
    uint32_t *at = tile_pixel(canvas, column * CELL_WIDTH, y);
    simd_u32 colors[CELL_VECTORS], zeros[CELL_VECTORS] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < CELL_VECTORS; i++) {
        int x = i * SIMD_LANES;
        colors[i] = painted(with, simd_load(at + x), column * CELL_WIDTH + x, y,
                            share_of(simd_load(areas + x) + carried, with->wrap));
    }
    pixels_store_row(areas, zeros, CELL_VECTORS);
    pixels_store_row(at, colors, CELL_VECTORS);
}

SIMD_INLINE void paint_column(tile *canvas, coverage *found, const path_brush *with, int column,
                              uint64_t rows) {
    uint64_t carrying = 0;
    for (; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        uint32_t carried = found->carried[y], height = canvas->cell_heights[column][y];
        paint_cell(canvas, with, column, y, carried);
        found->carried[y] = carried += height;
        canvas->cell_heights[column][y] = 0;
        carrying |= (uint64_t)(carried != 0) << y;
    }
    found->carrying_rows = carrying;
}

/* For rows with no gap between them, whose heights are carried a vector at a time. */
SIMD_INLINE void paint_tall_column(tile *canvas, coverage *found, const path_brush *with,
                                   int column, int top, int end) {
    for (int y = top; y < end; y++)
        paint_cell(canvas, with, column, y, found->carried[y]);
    uint64_t carrying = 0;
#pragma GCC unroll 16
    for (int y = 0; y < TILE_HEIGHT; y += SIMD_LANES) {
        simd_u32 carried =
            simd_load(found->carried + y) + simd_load(canvas->cell_heights[column] + y);
        simd_store(found->carried + y, carried);
        simd_store(canvas->cell_heights[column] + y, simd_splat(0));
        carrying |= (uint64_t)simd_sign_bits(carried != 0) << y;
    }
    found->carrying_rows = carrying;
}

/* Columns that no edge touches. Rows that are alike make a rectangle. */
static void fill_columns(tile *canvas, const coverage *found, const path_brush *with, int first,
                         int end) {
    for (uint64_t rows = found->carrying_rows; rows;) {
        int top = __builtin_ctzll(rows), bottom = top + 1;
        while (bottom < TILE_HEIGHT && found->carried[bottom] == found->carried[top])
            bottom++;
        rows &= UINT64_MAX << (bottom - 1) << 1;
        simd_u16 share = share_of(simd_splat(found->carried[top]), with->wrap);
        uint32_t color = simd_scale_bytes(simd_splat(with->color), share)[0];
        tile_part part = {tile_pixel(canvas, first * CELL_WIDTH, top), (end - first) * CELL_WIDTH,
                          .height = bottom - top};
        if (color)
            flat_fill(&part, color,
                      with->blend == SC_BLEND_ALPHA && color >= ALPHA_BITS ? SC_BLEND_OPAQUE
                                                                           : with->blend);
    }
}

static void paint_plainly(tile *canvas, coverage *found, const path_brush *with) {
    const path_brush plain = {PAINT_COLOR, SC_BLEND_ALPHA, UINT32_MAX, .color = with->color};
    int next = 0;
    for (uint32_t columns = found->touched_columns; columns; columns &= columns - 1) {
        int column = __builtin_ctz(columns);
        if (column > next)
            fill_columns(canvas, found, with, next, column);
        uint64_t rows = found->touched_rows[column] | found->carrying_rows;
        int top = __builtin_ctzll(rows), last = TILE_HEIGHT - 1 - __builtin_clzll(rows);
        if (last - top >= 2 * TILE_HEIGHT / SIMD_LANES && rows == rows_between(top, last))
            paint_tall_column(canvas, found, &plain, column, top, last + 1);
        else
            paint_column(canvas, found, &plain, column, rows);
        next = column + 1;
    }
    if (next < TILE_CELLS)
        fill_columns(canvas, found, with, next, TILE_CELLS);
}

/* `box` is painted whether it is covered or not. */
SIMD_INLINE void paint_columns(tile *canvas, coverage *found, path_brush brush, pixel_box box) {
    uint64_t box_rows = box_is_empty(box) ? 0 : rows_between(box.top, box.bottom - 1);
    for (int column = 0; column < TILE_CELLS; column++) {
        uint64_t rows = found->touched_rows[column] | found->carrying_rows;
        if (column * CELL_WIDTH < box.right && (column + 1) * CELL_WIDTH > box.left)
            rows |= box_rows;
        paint_column(canvas, found, &brush, column, rows);
    }
}

/* Without branches, the vectors of a cell are worked on side by side. */
static void paint_richly(tile *canvas, coverage *found, const path_brush *with, pixel_box box) {
    path_brush known = *with;
    if (CELL_VECTORS == 2 && with->paint == PAINT_END_CLIP) {
        known.paint = PAINT_END_CLIP;
        paint_columns(canvas, found, known, box);
    } else if (CELL_VECTORS == 2 && with->paint == PAINT_LINEAR && with->blend == SC_BLEND_ALPHA &&
               with->color == SC_WHITE) {
        known.paint = PAINT_LINEAR;
        known.blend = SC_BLEND_ALPHA;
        known.color = SC_WHITE;
        paint_columns(canvas, found, known, box);
    } else {
        paint_columns(canvas, found, known, box);
    }
}

/* ---- Clips. What follows one is drawn as if it were not there, and at its end the pixels outside
 * it are put back. So no other kernel knows of them, and edges are not covered twice. ---- */

static void begin_clip(tile *canvas, const path_order *path) {
    uint32_t *saved = canvas->under_clips[path->clip_level];
    for (int y = 0; y < TILE_HEIGHT; y++, saved += TILE_WIDTH)
        memcpy(saved, tile_pixel(canvas, 0, y), TILE_WIDTH * sizeof *saved);
    canvas->open_clips[path->clip_level] = path->data.points;
}

void flat_draw_path(tile *canvas, const path_tile *part) {
    const path_order *path = part->path;
    pixel_box area = path->header.area, within = canvas->area, forced = {0};
    path_brush with = {path->paint,
                       path->header.blend,
                       path->is_even_odd ? 2 * FULL_COVERAGE - 1 : UINT32_MAX,
                       path->color,
                       path->details,
                       within.left - area.left,
                       within.top - area.top,
                       canvas->under_clips[path->clip_level]};
    if (path->paint == PAINT_BEGIN_CLIP) {
        begin_clip(canvas, path);
        return;
    }
    if (path->paint == PAINT_END_CLIP) {
        /* Short of memory, a frame may have lost the clip's beginning. */
        if (canvas->open_clips[path->clip_level] != path->data.points)
            return;
        forced = box_within((pixel_box){0, 0, TILE_WIDTH, TILE_HEIGHT}, -with.left, -with.top,
                            box_width(area) - with.left, box_height(area) - with.top);
    }
    coverage found;
    coverage_gather(&found, canvas, part);
    if (with.paint == PAINT_COLOR && with.blend == SC_BLEND_ALPHA && !path->is_even_odd)
        paint_plainly(canvas, &found, &with);
    else
        paint_richly(canvas, &found, &with, forced);
}
