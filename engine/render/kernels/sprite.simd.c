/* Sprites that are scaled or turned, and gradients. */
#include "engine/render/kernels/spans.h"

/* Neighbouring shapes had better overlap by this much of a pixel than leave a gap. */
#define EDGE_OVERLAP (1.f / 512)
#define FLATTEST_SLOPE 1e-9f

/* Narrows the spans of some rows to where a value is between 0 and `limit`. */
SIMD_INLINE void narrow_spans(simd_f32 *left, simd_f32 *right, simd_f32 at_first_column,
                              flat_plane plane, float limit) {
    float columns = 1 / (fabsf(plane.across) > FLATTEST_SLOPE ? plane.across : FLATTEST_SLOPE);
    float overlap = EDGE_OVERLAP * (fabsf(plane.across) + fabsf(plane.down));
    simd_f32 low = simd_scale(simd_sub(simd_splat_f32(-overlap), at_first_column), columns);
    simd_f32 high = simd_scale(simd_sub(simd_splat_f32(limit + overlap), at_first_column), columns);
    *left = simd_max(simd_min(low, high), *left);
    *right = simd_min(simd_max(low, high), *right);
}

SIMD_INLINE simd_u32 to_fixed(simd_f32 value) {
    return (simd_u32)simd_truncate(simd_scale(value, FIXED_ONE));
}

void spans_find(span_table *spans, const parallelogram *shape, const tile_part *part, float shift) {
    flat_plane u = plane_in_part(shape->u, part), v = plane_in_part(shape->v, part);
    float width = (float)part->width;
    spans->u_step = to_fixed(simd_splat_f32(u.across))[0];
    spans->v_step = to_fixed(simd_splat_f32(v.across))[0];
    for (int y = 0; y < part->height; y += SIMD_LANES) {
        simd_f32 rows = simd_count_from(y);
        simd_f32 row_u = simd_linear(rows, u.down, u.origin);
        simd_f32 row_v = simd_linear(rows, v.down, v.origin);
        simd_f32 left = simd_splat_f32(0), right = simd_splat_f32(width - 1);
        if (!shape->is_upright) {
            narrow_spans(&left, &right, row_u, u, shape->width);
            narrow_spans(&left, &right, row_v, v, shape->height);
        }
        simd_i32 first =
            part->width - simd_truncate(simd_max(simd_linear(left, -1, width), simd_splat_f32(0)));
        simd_i32 end = simd_truncate(simd_max(simd_linear(right, 1, 1), simd_splat_f32(0)));
        simd_f32 column = simd_to_float(first);
        simd_store(spans->first + y, (simd_u32)first);
        simd_store(spans->end + y, (simd_u32)end);
        simd_store(spans->u + y, to_fixed(simd_add(simd_linear(column, u.across, shift), row_u)));
        simd_store(spans->v + y, to_fixed(simd_add(simd_linear(column, v.across, shift), row_v)));
    }
}

/* ---- Any sprite ---- */

SIMD_INLINE void paint_spans(const tile_part *part, const span_table *spans, const sprite *drawn,
                             sc_blend blend, bool is_bilinear, bool is_plain) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_wide tint = wide_factors(simd_splat(drawn->tint));
    bool is_tinted = !is_plain && drawn->tint != SC_WHITE;
    uint32_t forced_alpha = is_plain ? 0 : drawn->source.forced_alpha;
    uint32_t *row = part->rows->colors + part->x;
    for (int y = 0, height = part->height; y < height; y++, row += TILE_ROW_WORDS) {
        uint32_t *at = row + spans->first[y], *end = row + spans->end[y];
        if (at >= end)
            continue;
        simd_u32 beyond = simd_load(end);
        span_walk walk = spans_start(spans, &strides, y);
        for (; at < end; at += SIMD_LANES, walk = spans_step(walk, &strides)) {
            simd_u32 texels = sprite_read(&reader, walk, is_bilinear) | forced_alpha;
            pixels_paint(at, is_tinted ? pixels_tint(texels, tint) : texels, blend);
        }
        simd_store(end, beyond);
    }
}

/* ---- An upright sprite that is enlarged: each row of texels is read once for many rows ---- */

SIMD_INLINE int texel_row_at(const sprite *drawn, uint32_t v) {
    return clamp_int((int32_t)v >> 16, 0, drawn->shape.height - 1);
}

static void stretch_nearest(const tile_part *part, const span_table *spans, const sprite *drawn,
                            sc_blend blend) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    uint32_t line[TILE_PITCH];
    texel_source source = {line, 0, drawn->source.forced_alpha};
    for (int y = 0, end; y < part->height; y = end) {
        span_walk walk = spans_start(spans, &strides, y);
        for (int x = 0; x < part->width; x += SIMD_LANES, walk = spans_step(walk, &strides))
            simd_store(line + x, sprite_read(&reader, walk, false));
        for (end = y + 1; end < part->height && spans->v[end] >> 16 == spans->v[y] >> 16;)
            end++;
        tile_part rows = {part->rows + y, part->x, part->width, end - y, 0, 0};
        flat_copy(&rows, &source, drawn->tint, blend);
    }
}

static void stretch_bilinear(const tile_part *part, const span_table *spans, const sprite *drawn,
                             sc_blend blend) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_wide mixed[TILE_WIDTH / SIMD_LANES][2];
    uint32_t line[TILE_PITCH];
    texel_source source = {line, 0, drawn->source.forced_alpha};
    for (int y = 0, mixed_row = -1; y < part->height; y++) {
        int texel_row = texel_row_at(drawn, spans->v[y]);
        const uint32_t *upper = reader.texels + (ptrdiff_t)texel_row * reader.pitch;
        span_walk walk = spans_start(spans, &strides, y);
        simd_wide share = simd_spread_high((simd_u32)(sprite_fractions(&reader, walk) >> 1));
        for (int x = 0; texel_row != mixed_row && x < part->width; x += SIMD_LANES) {
            simd_gather_between((const uint32_t *[]){upper, upper + reader.pitch},
                                sprite_position(&reader, walk) & 0xffff,
                                (simd_u32)(sprite_fractions(&reader, walk) >> (16 - BETWEEN_BITS)),
                                mixed[x / SIMD_LANES]);
            walk = spans_step(walk, &strides);
        }
        mixed_row = texel_row;
        for (int x = 0, i = 0; x < part->width; x += SIMD_LANES, i++)
            simd_store(line + x, simd_narrow(pixels_mix_rows(mixed[i][0], mixed[i][1], share)));
        tile_part row = tile_span_of(part, y, 0, part->width);
        flat_copy(&row, &source, drawn->tint, blend);
    }
}

void flat_draw_sprite(tile *canvas, const sprite_order *placed) {
    const sprite *drawn = &placed->sprite;
    sc_blend blend = placed->header.blend;
    tile_part part = tile_part_of(canvas, placed->header.area);
    span_table spans;
    spans_find(&spans, &drawn->shape, &part, spans_shift_for(drawn));

    bool is_stretched = drawn->shape.is_upright && fabsf(drawn->shape.v.down) <= 0.5f;
    bool is_plain = blend == SC_BLEND_ALPHA && drawn->tint == SC_WHITE;
    if (is_stretched)
        (drawn->is_bilinear ? stretch_bilinear : stretch_nearest)(&part, &spans, drawn, blend);
    else if (is_plain && drawn->is_bilinear)
        paint_spans(&part, &spans, drawn, SC_BLEND_ALPHA, true, true);
    else if (is_plain)
        paint_spans(&part, &spans, drawn, SC_BLEND_ALPHA, false, true);
    else if (drawn->is_bilinear)
        paint_spans(&part, &spans, drawn, blend, true, false);
    else
        paint_spans(&part, &spans, drawn, blend, false, false);
}

/* ---- Gradients ---- */

SIMD_INLINE simd_u32 gradient_at(const gradient_order *gradient, span_walk walk) {
    simd_i16 position = (simd_i16)simd_join_high(walk.u, walk.v);
    position = simd_min_i16(simd_max_i16(position, (simd_i16){0}), (simd_i16){0} + GRADIENT_STEPS);
    simd_wide across = simd_spread_low((simd_u32)position);
    simd_wide top = wide_mix(simd_widen(simd_splat(gradient->top_left)),
                             simd_widen(simd_splat(gradient->top_right)), across);
    simd_wide bottom = wide_mix(simd_widen(simd_splat(gradient->bottom_left)),
                                simd_widen(simd_splat(gradient->bottom_right)), across);
    return simd_narrow(wide_mix(top, bottom, simd_spread_high((simd_u32)position)));
}

void flat_draw_gradient(tile *canvas, const gradient_order *gradient) {
    tile_part part = tile_part_of(canvas, gradient->header.area);
    span_table spans;
    spans_find(&spans, &gradient->shape, &part, 0.5f);
    span_strides strides = spans_strides(&spans);
    bool rows_are_plain = gradient->top_left == gradient->top_right &&
                          gradient->bottom_left == gradient->bottom_right &&
                          (spans.v_step == 0 || gradient->top_left == gradient->bottom_left);
    for (int y = 0; y < part.height; y++) {
        tile_part row = tile_span_of(&part, y, (int)spans.first[y], (int)spans.end[y]);
        span_walk walk = spans_start(&spans, &strides, y);
        if (row.width <= 0)
            continue;
        if (rows_are_plain) {
            flat_fill(&row, gradient_at(gradient, walk)[0], gradient->header.blend);
            continue;
        }
        uint32_t line[TILE_PITCH];
        for (int x = 0; x < row.width; x += SIMD_LANES, walk = spans_step(walk, &strides))
            simd_store(line + x, gradient_at(gradient, walk));
        flat_copy(&row, &(texel_source){.texels = line}, SC_WHITE, gradient->header.blend);
    }
}
