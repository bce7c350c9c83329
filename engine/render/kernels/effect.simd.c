/* Sprites with a flash, a palette or slices. With none of them, this would give the very pixels
 * that sprite.simd.c does, so a sprite does not stir when it starts to flash. */
#include "engine/render/kernels/spans.h"

/* Along one axis: the texel that is read, and for a bilinear filter the next and its share. */
typedef struct axis_taps {
    simd_u32 first, second;
    simd_u32 fraction; /* in its low half */
} axis_taps;

SIMD_INLINE simd_i32 clamp_whole(simd_i32 value, simd_i32 low, simd_i32 high) {
    value = (simd_i32)simd_select(value < low, (simd_u32)low, (simd_u32)value);
    return (simd_i32)simd_select(value > high, (simd_u32)high, (simd_u32)value);
}

SIMD_INLINE simd_i32 choose(simd_i32 mask, int yes, simd_i32 no) {
    return (simd_i32)simd_select(mask, simd_splat(yes), (simd_u32)no);
}

/* `place` is in 16.16 fixed point. Nothing outside `low` to `last` is read; where it `wraps`, each
 * of those two is the other's neighbour. */
SIMD_INLINE axis_taps taps_between(simd_i32 place, simd_i32 low, simd_i32 last, simd_i32 wraps) {
    simd_i32 first = place >> 16, second = first + 1;
    first = (simd_i32)simd_select(wraps & (first < low), (simd_u32)last, (simd_u32)first);
    second = (simd_i32)simd_select(wraps & (second > last), (simd_u32)low, (simd_u32)second);
    return (axis_taps){(simd_u32)clamp_whole(first, low, last),
                       (simd_u32)clamp_whole(second, low, last), (simd_u32)place};
}

SIMD_INLINE axis_taps taps_in_source(simd_u32 place, int texels) {
    simd_i32 zero = {0};
    return taps_between((simd_i32)place, zero, zero + (texels - 1), zero);
}

SIMD_INLINE simd_f32 wrapped(simd_f32 value, float period) {
    simd_f32 turns = simd_clamp(simd_scale(value, 1 / period), -0x1p22f, 0x1p22f);
    simd_i32 whole = simd_truncate(turns);
    whole += turns < simd_to_float(whole);
    return simd_sub(value, simd_scale(simd_to_float(whole), period));
}

/* `x` and `y` are in the picture. */
SIMD_INLINE axis_taps taps_in_slices(const sliced_axis *axis, simd_f32 x, simd_f32 y,
                                     bool is_bilinear) {
    simd_f32 along = simd_add(simd_linear(x, axis->along.across, axis->along.origin),
                              simd_scale(y, axis->along.down));
    simd_f32 place = simd_scale(simd_linear(along, 1, -axis->low), axis->middle_scale);
    if (axis->repeats)
        place = wrapped(place, axis->high - axis->low);
    simd_i32 is_before = along < simd_splat_f32(axis->middle_start);
    simd_i32 is_after = along >= simd_splat_f32(axis->middle_end);
    place = simd_select_f32(is_before, along, simd_linear(place, 1, axis->low));
    place = simd_select_f32(is_after, simd_linear(along, 1, axis->high - axis->middle_end), place);

    simd_i32 zero = {0};
    return taps_between(
        (simd_i32)span_walk_at(place, place, is_bilinear ? -0.5f : 0).u,
        choose(is_after, axis->high, choose(is_before, 0, zero + axis->low)),
        choose(is_after, axis->size, choose(is_before, axis->low, zero + axis->high)) - 1,
        axis->repeats && is_bilinear ? ~(is_before | is_after) : zero);
}

/* ---- Colours ---- */

SIMD_INLINE simd_u32 look_up(const palette_lookup *lookup, simd_u32 places) {
    simd_spilled room;
    simd_spill(&room, simd_offsets(places, lookup->pitch));
    uint32_t found[SIMD_LANES];
#pragma GCC unroll 8
    for (int i = 0; i < SIMD_LANES; i++)
        found[i] = lookup->indices[room.lanes[i]];
    simd_u32 indices = simd_load(found);
    if (!lookup->swap)
        return simd_gather(lookup->own, indices);
    simd_i32 is_own = (simd_i32)indices >= lookup->swap_count;
    simd_u32 colors = simd_gather(lookup->swap, indices & ~(simd_u32)is_own) | lookup->swap_alpha;
    return simd_any(is_own) ? simd_select(is_own, simd_gather(lookup->own, indices), colors)
                            : colors;
}

SIMD_INLINE simd_u32 read_texels(const sprite *drawn, const sprite_effects *effects, simd_u32 x,
                                 simd_u32 y) {
    simd_u32 places = simd_join_low(x, y);
    if (effects->lookup.indices)
        return look_up(&effects->lookup, places);
    return simd_gather(drawn->source.texels, simd_offsets(places, drawn->source.pitch)) |
           forced_alpha_of(&drawn->source);
}

/* As simd_gather_between. */
SIMD_INLINE simd_wide read_between(const sprite *drawn, const sprite_effects *effects,
                                   const axis_taps *x, simd_u32 y) {
    simd_wide left = simd_widen(read_texels(drawn, effects, x->first, y));
    simd_wide right = simd_widen(read_texels(drawn, effects, x->second, y));
    simd_wide weight = simd_spread_low((x->fraction & 0xffff) >> (16 - BETWEEN_BITS));
    return wide_add(wide_mul(left, wide_splat(1 << BETWEEN_BITS)),
                    wide_mul(wide_sub(right, left), weight));
}

SIMD_INLINE simd_u32 flashed(simd_u32 colors, sc_color flash) {
    simd_u16 alphas = simd_alphas(colors);
    simd_u32 lit = simd_scale_bytes(simd_splat(flash), alphas + (alphas >> 7));
    uint16_t share = (flash >> 24) + (flash >> 31);
    return pixels_mix(colors, (lit & ~ALPHA_BITS) | (colors & ALPHA_BITS), (simd_u16){0} + share);
}

SIMD_INLINE simd_u32 finished(simd_u32 colors, uint32_t tint, sc_color flash) {
    if (tint != SC_WHITE)
        colors = pixels_tint(colors, wide_factors(simd_splat(tint)));
    return flash ? flashed(colors, flash) : colors;
}

SIMD_INLINE simd_u32 color_at(const sprite *drawn, const sprite_effects *effects,
                              const axis_taps *x, const axis_taps *y, bool is_bilinear) {
    simd_u32 colors =
        is_bilinear ? simd_narrow(pixels_mix_rows(read_between(drawn, effects, x, y->first),
                                                  read_between(drawn, effects, x, y->second),
                                                  simd_spread_low((y->fraction & 0xffff) >> 1)))
                    : read_texels(drawn, effects, x->first, y->first);
    return finished(colors, drawn->tint, effects->flash);
}

simd_u32 effect_color_at(const sprite *drawn, const sprite_effects *effects, simd_f32 u,
                         simd_f32 v) {
    span_walk walk = span_walk_at(u, v, -0.5f);
    axis_taps x = effects->is_sliced ? taps_in_slices(&effects->slices[0], u, v, true)
                                     : taps_in_source(walk.u, drawn->shape.width);
    axis_taps y = effects->is_sliced ? taps_in_slices(&effects->slices[1], u, v, true)
                                     : taps_in_source(walk.v, drawn->shape.height);
    return color_at(drawn, effects, &x, &y, true);
}

/* ---- Rows ---- */

typedef struct effect_painter {
    const tile_part *part;
    const span_table *spans;
    span_strides strides;
    sprite drawn;
    const sprite_effects *effects;
    sc_blend blend;
    int left, top; /* of the part, in the picture */
} effect_painter;

enum { ACROSS, DOWN };

/* `x` counts from the start of the row's span. */
SIMD_INLINE axis_taps taps_at(const effect_painter *with, int axis, int x, int y,
                              bool is_bilinear) {
    const span_table *spans = with->spans;
    if (with->effects->is_sliced)
        return taps_in_slices(
            &with->effects->slices[axis],
            simd_linear(simd_count_from(with->left + (int)spans->first[y] + x), 1, 0.5f),
            simd_splat_f32((float)(with->top + y) + 0.5f), is_bilinear);
    span_walk walk = spans_start(spans, &with->strides, y);
    return axis == ACROSS ? taps_in_source(walk.u + x * spans->u_step, with->drawn.shape.width)
                          : taps_in_source(walk.v + x * spans->v_step, with->drawn.shape.height);
}

SIMD_INLINE void paint_turned(const effect_painter *with, bool is_bilinear) {
    uint32_t line[TILE_PITCH];
    for (int y = 0; y < with->part->height; y++) {
        tile_part row =
            tile_span_of(with->part, y, (int)with->spans->first[y], (int)with->spans->end[y]);
        for (int x = 0; x < row.width; x += SIMD_LANES) {
            axis_taps across = taps_at(with, ACROSS, x, y, is_bilinear);
            axis_taps down = taps_at(with, DOWN, x, y, is_bilinear);
            simd_store(line + x,
                       color_at(&with->drawn, with->effects, &across, &down, is_bilinear));
        }
        if (row.width > 0)
            flat_copy(&row, &(texel_source){.texels = line}, SC_WHITE, with->blend);
    }
}

/* ---- Upright, where all rows read the same columns ---- */

static void paint_upright_bilinear(const effect_painter *with) {
    int width = with->part->width;
    axis_taps columns[TILE_WIDTH / SIMD_LANES];
    for (int x = 0; x < width; x += SIMD_LANES)
        columns[x / SIMD_LANES] = taps_at(with, ACROSS, x, 0, true);
    uint32_t line[TILE_PITCH];
    for (int y = 0; y < with->part->height; y++) {
        axis_taps down = taps_at(with, DOWN, 0, y, true);
        for (int x = 0; x < width; x += SIMD_LANES)
            simd_store(line + x, color_at(&with->drawn, with->effects, &columns[x / SIMD_LANES],
                                          &down, true));
        tile_part row = tile_span_of(with->part, y, 0, width);
        flat_copy(&row, &(texel_source){.texels = line}, SC_WHITE, with->blend);
    }
}

static void look_up_row(uint32_t *line, const palette_lookup *lookup, uint32_t row,
                        const uint32_t *columns, int width) {
    const palette_lookup with = *lookup;
    const uint8_t *indices = with.indices + (ptrdiff_t)row * with.pitch;
#pragma GCC unroll 4
    for (int x = 0; x < width; x++) {
        int index = indices[columns[x]];
        bool is_swapped = index < with.swap_count;
        line[x] =
            (is_swapped ? with.swap : with.own)[index] | (with.swap_alpha & -(uint32_t)is_swapped);
    }
}

/* Gives the texels of `columns`: in `line`, or where they lie if they are in a row. */
SIMD_INLINE const uint32_t *read_row(uint32_t *line, const effect_painter *with, uint32_t row,
                                     const uint32_t *columns, bool are_in_a_row) {
    const texel_source *source = &with->drawn.source;
    if (with->effects->lookup.indices) {
        look_up_row(line, &with->effects->lookup, row, columns, with->part->width);
        return line;
    }
    const uint32_t *texels = source->texels + (ptrdiff_t)row * source->pitch;
    if (are_in_a_row)
        return texels + columns[0];
    for (int x = 0; x < with->part->width; x += SIMD_LANES)
        simd_store(line + x, simd_gather_at(texels, columns + x));
    return line;
}

/* A row of texels that is enlarged is read once. */
static void paint_upright_nearest(const effect_painter *with) {
    int width = with->part->width, height = with->part->height;
    uint32_t columns[TILE_WIDTH], rows[TILE_HEIGHT], line[TILE_PITCH] = {0};
    simd_i32 jumps = {0};
    for (int x = 0; x < width; x += SIMD_LANES) {
        simd_u32 found = taps_at(with, ACROSS, x, 0, false).first;
        simd_store(columns + x, found);
        jumps |= (found != simd_ramp(columns[0] + x, 1)) & (simd_lanes() < width - x);
    }
    for (int y = 0; y < height; y++)
        rows[y] = taps_at(with, DOWN, 0, y, false).first[0];

    sc_color flash = with->effects->flash;
    uint32_t forced_alpha =
        with->effects->lookup.indices ? 0 : forced_alpha_of(&with->drawn.source);
    for (int y = 0, end; y < height; y = end) {
        for (end = y + 1; end < height && rows[end] == rows[y];)
            end++;
        const uint32_t *texels = read_row(line, with, rows[y], columns, !simd_any(jumps));
        for (int x = 0; flash && x < width; x += SIMD_LANES)
            simd_store(line + x,
                       finished(simd_load(texels + x) | forced_alpha, with->drawn.tint, flash));
        tile_part run = {with->part->corner + y * TILE_ROW_WORDS, width, .height = end - y};
        flat_copy(&run, &(texel_source){flash ? line : texels, .is_opaque = !flash && forced_alpha},
                  flash ? SC_WHITE : with->drawn.tint, with->blend);
    }
}

void effect_paint(const tile_part *part, const span_table *spans, const effect_order *placed) {
    const sprite_order *plain = &placed->mirrored.plain;
    const effect_painter with = {part,
                                 spans,
                                 spans_strides(spans),
                                 plain->sprite,
                                 placed->effects,
                                 plain->header.blend,
                                 plain->header.area.left + part->skipped_x,
                                 plain->header.area.top + part->skipped_y};
    bool is_upright = sprite_keeps_rows(&with.drawn);
    if (is_upright && with.drawn.is_bilinear)
        paint_upright_bilinear(&with);
    else if (is_upright)
        paint_upright_nearest(&with);
    else if (with.drawn.is_bilinear)
        paint_turned(&with, true);
    else
        paint_turned(&with, false);
}
