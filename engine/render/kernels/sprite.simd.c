/* Sprites that are scaled or turned, and gradients. */
#include "engine/render/kernels/spans.h"

#define FLATTEST_SLOPE 1e-9f

/* Between two parallel lines. Each is given by its column on the first row. */
typedef struct band {
    float left, right, slope;
} band;

/* Where a value is between 0 and `limit`. */
SIMD_INLINE band band_of(flat_plane plane, float limit) {
    float columns = 1 / (fabsf(plane.across) > FLATTEST_SLOPE ? plane.across : FLATTEST_SLOPE);
    float overlap = EDGE_OVERLAP * (fabsf(plane.across) + fabsf(plane.down));
    float low = (-overlap - plane.origin) * columns,
          high = (limit + overlap - plane.origin) * columns;
    return (band){min_float(low, high), max_float(low, high), -plane.down * columns};
}

/* Where u and v, measured from the middle and as shares of the size, add up to within `reach`. */
SIMD_INLINE band diagonal_band(const parallelogram *shape, flat_plane u, flat_plane v, float sign) {
    float per_u = 1.f / shape->width, per_v = sign / shape->height;
    flat_plane sum = {u.origin * per_u + v.origin * per_v - (1 + sign) / 2 + shape->reach,
                      u.across * per_u + v.across * per_v, u.down * per_u + v.down * per_v};
    return band_of(sum, 2 * shape->reach);
}

SIMD_INLINE simd_u32 to_fixed(simd_f32 value) {
    return (simd_u32)simd_truncate(simd_scale(value, FIXED_ONE));
}

SIMD_INLINE void fill_table(span_table *spans, const tile_part *part, const band *bands,
                            int band_count, flat_plane u, flat_plane v, float shift) {
    int columns = part->width, height = part->height;
    float width = (float)columns;
    spans->u_step = to_fixed(simd_splat_f32(u.across))[0];
    spans->v_step = to_fixed(simd_splat_f32(v.across))[0];
    for (int y = 0; y < height; y += SIMD_LANES) {
        simd_f32 rows = simd_count_from(y), zero = simd_splat_f32(0);
        simd_f32 left = zero, right = simd_splat_f32(width - 1);
#pragma GCC unroll 4
        for (int i = 0; i < band_count; i++) {
            left = simd_max(simd_linear(rows, bands[i].slope, bands[i].left), left);
            right = simd_min(simd_linear(rows, bands[i].slope, bands[i].right), right);
        }
        simd_i32 first = columns - simd_truncate(simd_max(simd_linear(left, -1, width), zero));
        simd_i32 end = simd_truncate(simd_max(simd_linear(right, 1, 1), zero));
        simd_f32 column = simd_to_float(first);
        simd_store(spans->first + y, (simd_u32)first);
        simd_store(spans->end + y, (simd_u32)end);
        simd_store(spans->u + y, to_fixed(simd_add(simd_linear(column, u.across, shift),
                                                   simd_linear(rows, u.down, u.origin))));
        simd_store(spans->v + y, to_fixed(simd_add(simd_linear(column, v.across, shift),
                                                   simd_linear(rows, v.down, v.origin))));
    }
}

void spans_find(span_table *spans, const parallelogram *shape, const tile_part *part, float shift) {
    flat_plane u = plane_in_part(shape->u, part), v = plane_in_part(shape->v, part);
    band bands[4];
    int band_count = 0;
    if (!shape->is_upright) {
        bands[band_count++] = band_of(u, shape->width);
        bands[band_count++] = band_of(v, shape->height);
    }
    if (shape->reach < 1) {
        bands[band_count++] = diagonal_band(shape, u, v, 1);
        bands[band_count++] = diagonal_band(shape, u, v, -1);
    }

    if (band_count == 4)
        fill_table(spans, part, bands, 4, u, v, shift);
    else if (band_count == 2)
        fill_table(spans, part, bands, 2, u, v, shift);
    else
        fill_table(spans, part, bands, 0, u, v, shift);
}

/* ---- Any sprite ---- */

enum { BATCH_PIXELS = 256, GROUP_PIXELS = SIMD_ABREAST * SIMD_LANES };
_Static_assert(TILE_WIDTH + GROUP_PIXELS <= TILE_PITCH, "a group may start at a row's last pixel");

/* The spans of some rows, end to end. They are all located, then all read, and then all painted,
 * so that the processor has no long chain from coordinates to colours to wait for. */
typedef struct sprite_batch {
    _Alignas(SIMD_BYTES) uint32_t offsets[BATCH_PIXELS + TILE_PITCH];
    uint32_t fractions[BATCH_PIXELS + TILE_PITCH], texels[BATCH_PIXELS + TILE_PITCH];
    int count;
} sprite_batch;

SIMD_INLINE void load_group(simd_u32 *group, const uint32_t *from) {
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < SIMD_ABREAST; i++)
        group[i] = simd_load(from + i * SIMD_LANES);
}

SIMD_INLINE void store_group(uint32_t *to, const simd_u32 *group) {
    pixels_store_row(to, group, SIMD_ABREAST);
}

SIMD_INLINE int span_length(const span_table *spans, int y) {
    return max_int((int)(spans->end[y] - spans->first[y]), 0);
}

SIMD_INLINE void locate_span(sprite_batch *batch, int start, const sprite_reader *reader,
                             span_walk walk, const span_strides *strides, int length,
                             bool is_bilinear) {
    for (ptrdiff_t x = start; x < start + length; x += GROUP_PIXELS) {
        simd_u32 offsets[SIMD_ABREAST], fractions[SIMD_ABREAST];
#pragma GCC unroll 4
        for (int i = 0; i < SIMD_ABREAST; i++) {
            offsets[i] = sprite_offsets(reader, walk);
            fractions[i] = (simd_u32)sprite_fractions(reader, walk);
            walk = spans_step(walk, strides);
        }
        store_group(batch->offsets + x, offsets);
        if (is_bilinear)
            store_group(batch->fractions + x, fractions);
    }
}

/* Takes rows from `y` on, and returns the first that is left. */
SIMD_INLINE int locate_batch(sprite_batch *batch, const sprite *drawn, const span_table *spans,
                             int y, int end, bool is_bilinear) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    int count = 0;
    for (; y < end && count < BATCH_PIXELS; y++) {
        int length = span_length(spans, y);
        locate_span(batch, count, &reader, spans_start(spans, &strides, y), &strides, length,
                    is_bilinear);
        count += length;
    }
    memset(batch->offsets + count, 0, GROUP_PIXELS * sizeof *batch->offsets);
    batch->count = count;
    return y;
}

SIMD_INLINE simd_u32 read_located(const sprite_batch *batch, const sprite_reader *reader,
                                  ptrdiff_t at, bool is_bilinear) {
    simd_u16 fractions = is_bilinear ? (simd_u16)simd_load(batch->fractions + at) : (simd_u16){0};
    return sprite_read(reader, batch->offsets + at, fractions, is_bilinear);
}

SIMD_INLINE void read_batch(sprite_batch *batch, const sprite *drawn, bool is_bilinear) {
    sprite_reader reader = sprite_reader_for(drawn);
    for (ptrdiff_t x = 0, count = batch->count; x < count; x += GROUP_PIXELS) {
        simd_u32 texels[SIMD_ABREAST];
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < SIMD_ABREAST; i++)
            texels[i] = read_located(batch, &reader, x + i * SIMD_LANES, is_bilinear);
        store_group(batch->texels + x, texels);
    }
}

static int sample_nearest(sprite_batch *batch, const sprite *drawn, const span_table *spans, int y,
                          int end) {
    y = locate_batch(batch, drawn, spans, y, end, false);
    read_batch(batch, drawn, false);
    return y;
}

static int sample_bilinear(sprite_batch *batch, const sprite *drawn, const span_table *spans, int y,
                           int end) {
    y = locate_batch(batch, drawn, spans, y, end, true);
    read_batch(batch, drawn, true);
    return y;
}

SIMD_INLINE void finish_batch(sprite_batch *batch, const sprite *drawn, bool is_tinted) {
    simd_wide tint = wide_factors(simd_splat(drawn->tint));
    uint32_t forced_alpha = forced_alpha_of(&drawn->source);
    for (uint32_t *at = batch->texels, *end = at + batch->count; at < end; at += GROUP_PIXELS) {
        simd_u32 texels[SIMD_ABREAST];
        load_group(texels, at);
#pragma GCC unroll 4
        for (int i = 0; i < SIMD_ABREAST; i++) {
            texels[i] |= forced_alpha;
            texels[i] = is_tinted ? pixels_tint(texels[i], tint) : texels[i];
        }
        store_group(at, texels);
    }
}

/* Whole groups are painted, and what lay beyond the span is then put back. */
SIMD_INLINE void paint_batch(const tile_part *part, const span_table *spans, int y, int end,
                             const uint32_t *texels, sc_blend blend) {
    for (uint32_t *row = part->corner + y * TILE_ROW_WORDS; y < end; y++, row += TILE_ROW_WORDS) {
        int length = span_length(spans, y);
        uint32_t *colors = row + spans->first[y];
        simd_u32 beyond[SIMD_ABREAST], over[SIMD_ABREAST];
        load_group(beyond, colors + length);
        for (ptrdiff_t x = 0; x < length; x += GROUP_PIXELS) {
            load_group(over, texels + x);
            pixels_paint_row(colors + x, over, SIMD_ABREAST, blend);
        }
        store_group(colors + length, beyond);
        texels += length;
    }
}

static void paint_in_steps(const tile_part *part, const span_table *spans, const sprite *drawn,
                           sc_blend blend) {
    sprite_batch batch;
    for (int y = 0, end; y < part->height; y = end) {
        end = (drawn->is_bilinear ? sample_bilinear : sample_nearest)(&batch, drawn, spans, y,
                                                                      part->height);
        if (drawn->tint != SC_WHITE)
            finish_batch(&batch, drawn, true);
        else if (drawn->source.is_opaque)
            finish_batch(&batch, drawn, false);
        if (blend == SC_BLEND_ALPHA)
            paint_batch(part, spans, y, end, batch.texels, SC_BLEND_ALPHA);
        else if (blend == SC_BLEND_ADD)
            paint_batch(part, spans, y, end, batch.texels, SC_BLEND_ADD);
        else if (blend == SC_BLEND_OPAQUE)
            paint_batch(part, spans, y, end, batch.texels, SC_BLEND_OPAQUE);
        else
            paint_batch(part, spans, y, end, batch.texels, blend);
    }
}

/* A core that looks ahead reads and paints at once, while it locates the next row. */
SIMD_INLINE void paint_at_once(const tile_part *part, const span_table *spans, const sprite *drawn,
                               sc_blend blend, bool is_bilinear, bool is_plain) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_wide tint = wide_factors(simd_splat(drawn->tint));
    bool is_tinted = !is_plain && drawn->tint != SC_WHITE;
    uint32_t forced_alpha = is_plain ? 0 : forced_alpha_of(&drawn->source);
    uint32_t *colors = part->corner;
    sprite_batch rows; /* even ones, and from TILE_WIDTH odd ones */
    locate_span(&rows, 0, &reader, spans_start(spans, &strides, 0), &strides, span_length(spans, 0),
                is_bilinear);
    for (int y = 0, height = part->height; y < height; y++, colors += TILE_ROW_WORDS) {
        if (y + 1 < height)
            locate_span(&rows, (~y & 1) * TILE_WIDTH, &reader, spans_start(spans, &strides, y + 1),
                        &strides, span_length(spans, y + 1), is_bilinear);
        uint32_t *at = colors + spans->first[y], *end = at + span_length(spans, y);
        simd_u32 beyond = simd_load(end);
        for (ptrdiff_t x = (y & 1) * TILE_WIDTH; at < end; at += SIMD_LANES, x += SIMD_LANES) {
            simd_u32 texels = read_located(&rows, &reader, x, is_bilinear) | forced_alpha;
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
    sprite_batch line;
    texel_source source = {line.texels, .is_opaque = drawn->source.is_opaque};
    for (int y = 0, end; y < part->height; y = end) {
        sample_nearest(&line, drawn, spans, y, y + 1);
        for (end = y + 1; end < part->height && spans->v[end] >> 16 == spans->v[y] >> 16;)
            end++;
        tile_part rows = {part->corner + y * TILE_ROW_WORDS, part->width, .height = end - y};
        flat_copy(&rows, &source, drawn->tint, blend);
    }
}

static void stretch_bilinear(const tile_part *part, const span_table *spans, const sprite *drawn,
                             sc_blend blend) {
    sprite_reader reader = sprite_reader_for(drawn);
    span_strides strides = spans_strides(spans);
    simd_wide mixed[TILE_WIDTH / SIMD_LANES][2];
    uint32_t line[TILE_PITCH];
    texel_source source = {line, .is_opaque = drawn->source.is_opaque};
    for (int y = 0, mixed_row = -1; y < part->height; y++) {
        int texel_row = texel_row_at(drawn, spans->v[y]);
        const uint32_t *upper = reader.texels + (ptrdiff_t)texel_row * reader.pitch;
        span_walk walk = spans_start(spans, &strides, y);
        simd_wide share = simd_spread_high((simd_u32)(sprite_fractions(&reader, walk) >> 1));
        for (int x = 0; texel_row != mixed_row && x < part->width; x += SIMD_LANES) {
            simd_spilled room;
            simd_gather_between((const uint32_t *[]){upper, upper + reader.pitch},
                                simd_spill(&room, sprite_position(&reader, walk) & 0xffff),
                                (simd_u32)(sprite_fractions(&reader, walk) >> (16 - BETWEEN_BITS)),
                                mixed[x / SIMD_LANES]);
            walk = spans_step(walk, &strides);
        }
        mixed_row = texel_row;
        for (int x = 0, i = 0; x < part->width; x += SIMD_LANES, i++)
            simd_store(line + x, pixels_between_rows(mixed[i][0], mixed[i][1], share));
        tile_part row = tile_span_of(part, y, 0, part->width);
        flat_copy(&row, &source, drawn->tint, blend);
    }
}

static void paint_sprite(tile_part part, const span_table *spans, const sprite_order *placed) {
    const sprite *drawn = &placed->sprite;
    sc_blend blend = placed->header.blend;
    bool is_stretched = sprite_keeps_rows(drawn) && fabsf(drawn->shape.v.down) <= 0.5f;
    bool is_plain = blend == SC_BLEND_ALPHA && drawn->tint == SC_WHITE;
    if (is_stretched)
        (drawn->is_bilinear ? stretch_bilinear : stretch_nearest)(&part, spans, drawn, blend);
    else if (SIMD_ABREAST > 1)
        paint_in_steps(&part, spans, drawn, blend);
    else if (is_plain && drawn->is_bilinear)
        paint_at_once(&part, spans, drawn, SC_BLEND_ALPHA, true, true);
    else if (is_plain)
        paint_at_once(&part, spans, drawn, SC_BLEND_ALPHA, false, true);
    else if (drawn->is_bilinear)
        paint_at_once(&part, spans, drawn, blend, true, false);
    else
        paint_at_once(&part, spans, drawn, blend, false, false);
}

void flat_draw_sprite(tile *canvas, const sprite_order *placed) {
    tile_part part = tile_part_of(canvas, placed->header.area);
    span_table spans;
    spans_find(&spans, &placed->sprite.shape, &part, spans_shift_for(&placed->sprite));
    paint_sprite(part, &spans, placed);
}

/* ---- A flipped sprite. How coordinates round depends on where a part starts, so the spans are
 * found for the very parts that the plain sprite has, and then turned round. ---- */

/* Along one axis: pixels that show a stretch of one part of the plain sprite. */
typedef struct mirrored_run {
    int length;
    int part_skipped, part_length; /* as in a tile_part */
    int offset;                    /* of the stretch in the part */
    bool is_mirrored;
} mirrored_run;

/* The run that starts `at`, and stops by `end`. The plain sprite's area is from `low` to `high`;
 * what a clip cut off it makes parts of its own. */
static mirrored_run run_from(int at, int end, mirror_axis axis, int low, int high, int tile_size) {
    if (!axis.is_mirrored)
        return (mirrored_run){end - at, at - low, end - at, 0, false};
    int last = axis.sum - 1 - at, part_low = last & -tile_size, part_high = part_low + tile_size;
    if (last >= low)
        part_low = max_int(part_low, last >= high ? high : low);
    if (last < high)
        part_high = min_int(part_high, last < low ? low : high);
    int first = max_int(part_low, axis.sum - end);
    return (mirrored_run){last + 1 - first, part_low - low, part_high - part_low, first - part_low,
                          true};
}

static void mirror_spans(span_table *spans, const span_table *plain, mirrored_run columns,
                         mirrored_run rows) {
    spans->u_step = columns.is_mirrored ? -plain->u_step : plain->u_step;
    spans->v_step = columns.is_mirrored ? -plain->v_step : plain->v_step;
    int y = 0;
    do {
        int from = rows.offset + (rows.is_mirrored ? rows.length - 1 - y : y);
        int start = (int)plain->first[from] - columns.offset;
        int first = clamp_int(start, 0, columns.length);
        int end = clamp_int((int)plain->end[from] - columns.offset, 0, columns.length);
        uint32_t steps = (columns.is_mirrored ? end - 1 : first) - start;
        spans->first[y] = columns.is_mirrored ? columns.length - end : first;
        spans->end[y] = columns.is_mirrored ? columns.length - first : end;
        spans->u[y] = plain->u[from] + steps * plain->u_step;
        spans->v[y] = plain->v[from] + steps * plain->v_step;
    } while (++y < rows.length);
}

void flat_draw_mirrored(tile *canvas, const mirrored_order *mirrored) {
    const sprite *drawn = &mirrored->plain.sprite;
    pixel_box area = mirrored->plain.header.area;
    pixel_box shown = box_within(canvas->area, area.left, area.top, area.right, area.bottom);
    mirrored_run rows, columns;
    for (int y = shown.top; y < shown.bottom; y += rows.length) {
        rows = run_from(y, shown.bottom, mirrored->y, area.top, area.bottom, TILE_HEIGHT);
        for (int x = shown.left; x < shown.right; x += columns.length) {
            columns = run_from(x, shown.right, mirrored->x, area.left, area.right, TILE_WIDTH);
            tile_part source = {NULL, columns.part_length, rows.part_length, columns.part_skipped,
                                rows.part_skipped};
            span_table plain, spans;
            spans_find(&plain, &drawn->shape, &source, spans_shift_for(drawn));
            mirror_spans(&spans, &plain, columns, rows);
            tile_part part = {tile_pixel(canvas, x - canvas->area.left, y - canvas->area.top),
                              columns.length, rows.length, x - area.left, y - area.top};
            if (mirrored->plain.header.kind == ORDER_EFFECT)
                effect_paint(&part, &spans, (const effect_order *)mirrored);
            else
                paint_sprite(part, &spans, &mirrored->plain);
        }
    }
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
