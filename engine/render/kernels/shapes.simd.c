/* Shapes with smooth edges. A pixel is covered as far as its centre is inside, give or take half
 * a pixel. That is worked out only near the edge: the rest of each row is filled or skipped. */
#include "engine/render/kernels/flat.h"

#include <math.h>

typedef struct span {
    float left, right;
} span;

typedef struct row_plan {
    span touched, inner;
    bool is_hollow;
} row_plan;

typedef simd_f32 inside_function(const void *shape, simd_f32 x, float y);

static const span no_span = {1, 0};

/* Keeps the part where value + slope * x is not negative. */
SIMD_INLINE span keep_positive(span columns, float value, float slope) {
    if (slope > 0)
        return (span){max_float(columns.left, -value / slope), columns.right};
    if (slope < 0)
        return (span){columns.left, min_float(columns.right, -value / slope)};
    return value < 0 ? no_span : columns;
}

/* The first column that is not before `edge`, within the limits. */
SIMD_INLINE int column_from(float edge, int first, int end) {
    return end - (int)clamp_float((float)end - edge, 0, (float)(end - first));
}

SIMD_INLINE void paint_edge(const tile_part *part, int y, int first, int end, uint32_t color,
                            sc_blend blend, inside_function *inside, const void *shape) {
    uint32_t *row = part->corner + y * TILE_ROW_WORDS;
    for (int x = first; x < end; x += SIMD_LANES) {
        simd_f32 depth =
            inside(shape, simd_count_from(x + part->skipped_x), (float)(y + part->skipped_y));
        simd_u32 share =
            (simd_u32)simd_truncate(simd_clamp(simd_linear(depth, 256, 128.5f), 0, 256));
        share &= (simd_u32)(simd_lanes() < end - x);
        pixels_cover(row + x, simd_splat(color), (simd_u16)simd_join_low(share, share), blend);
    }
}

/* The plan's columns are those of the order's area. */
SIMD_INLINE void paint_row(const tile_part *part, int y, row_plan plan, uint32_t color,
                           sc_blend blend, inside_function *inside, const void *shape) {
    enum { SHORTEST_FILL = 12 };
    float skipped = (float)part->skipped_x;
    int first = column_from(plan.touched.left - skipped, 0, part->width);
    int end = column_from(plan.touched.right - skipped, first, part->width);
    int inner_first = column_from(plan.inner.left - skipped, first, end);
    int inner_end = column_from(plan.inner.right - skipped, inner_first, end);
    if (inner_end - inner_first < SHORTEST_FILL)
        inner_first = inner_end = end;

    paint_edge(part, y, first, inner_first, color, blend, inside, shape);
    paint_edge(part, y, inner_end, end, color, blend, inside, shape);
    if (inner_first < inner_end && !plan.is_hollow) {
        tile_part middle = tile_span_of(part, y, inner_first, inner_end);
        flat_fill(&middle, color, blend);
    }
}

/* ---- Lines, discs and rings ---- */

SIMD_INLINE simd_f32 inside_stroke(const void *shape, simd_f32 x, float y) {
    const stroke_order *stroke = shape;
    sc_vec2 direction = stroke->direction;
    x = simd_sub(x, simd_splat_f32(stroke->start.x));
    y -= stroke->start.y;
    simd_f32 along = simd_linear(x, direction.x, y * direction.y);
    simd_f32 aside = simd_linear(x, direction.y, -y * direction.x);
    simd_f32 beyond = simd_sub(along, simd_clamp(along, 0, stroke->length));
    simd_f32 distance = simd_sqrt(simd_mul_add(beyond, beyond, simd_mul(aside, aside)));
    return simd_sub(simd_splat_f32(stroke->reach),
                    simd_abs(simd_sub(distance, simd_splat_f32(stroke->ring))));
}

static span chord(float center, float radius, float height) {
    if (radius <= fabsf(height))
        return no_span;
    float half = sqrtf((radius - height) * (radius + height));
    return (span){center - half, center + half};
}

static row_plan plan_round_row(const stroke_order *stroke, float y) {
    bool is_hollow = stroke->ring > 0;
    float inner = is_hollow ? stroke->ring - stroke->reach - 0.5f : stroke->reach - 0.5f;
    y -= stroke->start.y;
    return (row_plan){chord(stroke->start.x, stroke->ring + stroke->reach + 0.5f, y),
                      chord(stroke->start.x, inner, y), is_hollow};
}

static row_plan plan_straight_row(const stroke_order *stroke, float y) {
    sc_vec2 direction = stroke->direction;
    float aside = -stroke->start.x * direction.y - (y - stroke->start.y) * direction.x;
    float reach = stroke->reach + 0.5f;
    span touched = keep_positive((span){-INFINITY, INFINITY}, reach + aside, direction.y);
    return (row_plan){keep_positive(touched, reach - aside, -direction.y), no_span, false};
}

void flat_draw_stroke(tile *canvas, const stroke_order *stroke) {
    tile_part part = tile_part_of(canvas, stroke->header.area);
    for (int y = 0; y < part.height; y++) {
        float row = (float)(y + part.skipped_y);
        row_plan plan =
            stroke->length == 0 ? plan_round_row(stroke, row) : plan_straight_row(stroke, row);
        paint_row(&part, y, plan, stroke->color, stroke->header.blend, inside_stroke, stroke);
    }
}

/* ---- Polygons ---- */

SIMD_INLINE simd_f32 inside_polygon(const void *shape, simd_f32 x, float y) {
    const polygon_order *polygon = shape;
    simd_f32 depth = simd_splat_f32(1);
    for (int i = 0; i < polygon->edge_count; i++) {
        const flat_plane *edge = &polygon->edges[i];
        depth = simd_min(simd_linear(x, edge->across, edge->origin + edge->down * y), depth);
    }
    return depth;
}

void flat_draw_polygon(tile *canvas, const polygon_order *polygon) {
    tile_part part = tile_part_of(canvas, polygon->header.area);
    for (int y = 0; y < part.height; y++) {
        row_plan plan = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}, false};
        for (int i = 0; i < polygon->edge_count; i++) {
            const flat_plane *edge = &polygon->edges[i];
            float depth = edge->origin + edge->down * (float)(y + part.skipped_y);
            plan.touched = keep_positive(plan.touched, depth + 0.5f, edge->across);
            plan.inner = keep_positive(plan.inner, depth - 0.5f, edge->across);
        }
        paint_row(&part, y, plan, polygon->color, polygon->header.blend, inside_polygon, polygon);
    }
}
