/* 2D triangles, with a colour and a place in a texture at each corner. */
#include "engine/render/kernels/spans.h"

/* The first column whose centre is not left of the edge. It depends on that edge alone, so the
 * triangles on its two sides agree. */
SIMD_INLINE int column_after(sc_vec2 upper, double drift, double y, int first, int end) {
    double x = upper.x + (y - upper.y) * drift - 0.5;
    int whole = x > first ? (x < end ? (int)x : end) : first;
    return whole + (x > whole && whole < end);
}

static double drift_of(sc_vec2 upper, sc_vec2 lower) {
    return lower.y > upper.y ? ((double)lower.x - upper.x) / ((double)lower.y - upper.y) : 0;
}

SIMD_INLINE simd_u32 color_at(const triangle_order *triangle, simd_f32 columns, int row) {
    simd_u32 color = simd_splat(triangle->color);
    if (!triangle->is_shaded)
        return color;
    for (int i = 0; i < 4; i++) {
        simd_f32 channel = plane_along_row(triangle->channels[i], columns, row);
        color |= (simd_u32)simd_truncate(simd_clamp(channel, 0, 255)) << 8 * i;
    }
    return color;
}

static void paint_row(const triangle_order *triangle, const tile_part *span, int column, int row) {
    const sprite *texture = &triangle->texture;
    sprite_reader reader = sprite_reader_for(texture);
    uint32_t line[TILE_PITCH];
    for (int x = 0; x < span->width; x += SIMD_LANES) {
        simd_f32 columns = simd_count_from(column + x);
        simd_u32 color = color_at(triangle, columns, row);
        if (texture->source.texels) {
            span_walk walk = span_walk_at(plane_along_row(texture->shape.u, columns, row),
                                          plane_along_row(texture->shape.v, columns, row),
                                          spans_shift_for(texture));
            color = pixels_tint(sprite_sample(&reader, walk, texture->is_bilinear) |
                                    forced_alpha_of(&texture->source),
                                wide_factors(color));
        }
        simd_store(line + x, color);
    }
    flat_copy(span, &(texel_source){.texels = line}, SC_WHITE, triangle->header.blend);
}

void flat_draw_triangle(tile *canvas, const triangle_order *triangle) {
    pixel_box area = triangle->header.area;
    tile_part part = tile_part_of(canvas, area);
    int left = area.left + part.skipped_x, right = left + part.width;
    const sc_vec2 *corners = triangle->corners;
    double long_drift = drift_of(corners[0], corners[2]);
    double drifts[2] = {drift_of(corners[0], corners[1]), drift_of(corners[1], corners[2])};
    for (int y = 0; y < part.height; y++) {
        double middle = area.top + part.skipped_y + y + 0.5;
        bool is_lower = middle >= corners[1].y;
        int one = column_after(corners[0], long_drift, middle, left, right);
        int other = column_after(corners[is_lower], drifts[is_lower], middle, left, right);
        int first = min_int(one, other);
        tile_part span = tile_span_of(&part, y, first - left, max_int(one, other) - left);
        if (span.width == 0)
            continue;
        if (triangle->is_shaded || triangle->texture.source.texels)
            paint_row(triangle, &span, first - area.left, part.skipped_y + y);
        else
            flat_fill(&span, triangle->color, triangle->header.blend);
    }
}
