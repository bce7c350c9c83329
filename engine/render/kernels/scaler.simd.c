/* Fills a composition's tile from the picture. Each of the picture's rows is stretched once, and
 * the tile's rows are then mixed from two of those. */
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/pixels.h"

enum { ROW_VECTORS = TILE_WIDTH / SIMD_LANES };

typedef struct stretched_row {
    simd_wide pixels[ROW_VECTORS];
    uint32_t source;
} stretched_row;

typedef struct stretcher {
    const image *picture;
    const uint32_t *firsts, *weights; /* from the tile's left edge */
    int vectors;
    stretched_row rows[2]; /* an even and an odd one */
} stretcher;

SIMD_INLINE simd_wide rounded(simd_wide sum) {
    return wide_high_bytes(wide_add(sum, wide_splat(FULL_WEIGHT / 2)));
}

static const simd_wide *stretch_row(stretcher *columns, uint32_t source) {
    stretched_row *row = &columns->rows[source % 2];
    const uint32_t *texels = image_row(columns->picture, (int)source);
    const uint32_t *firsts = columns->firsts, *shares = columns->weights;
    int vectors = row->source == source ? 0 : columns->vectors;
    for (int i = 0; i < vectors; i++, firsts += SIMD_LANES) {
        simd_u32 weights = simd_load(shares + i * SIMD_LANES);
        simd_wide first = simd_widen(simd_gather_at(texels, firsts));
        simd_wide second = simd_widen(simd_gather_at(texels + 1, firsts));
        row->pixels[i] = rounded(wide_add(wide_mul(first, simd_spread_low(weights)),
                                          wide_mul(second, simd_spread_high(weights))));
    }
    row->source = source;
    return row->pixels;
}

static void mix_row(uint32_t *to, stretcher *columns, uint32_t source, uint32_t weights) {
    if (weights == 0) {
        memset(to, 0, (size_t)columns->vectors * SIMD_BYTES);
        return;
    }
    const simd_wide *upper = stretch_row(columns, source);
    simd_wide upper_weight = wide_splat((int16_t)(weights & UINT16_MAX));
    int vectors = columns->vectors;
    if (weights == FULL_WEIGHT) {
        for (int i = 0; i < vectors; i++)
            simd_store(to + i * SIMD_LANES, simd_narrow(upper[i]));
    } else if (weights >> 16 == 0) {
        for (int i = 0; i < vectors; i++)
            simd_store(to + i * SIMD_LANES, simd_narrow(rounded(wide_mul(upper[i], upper_weight))));
    } else {
        const simd_wide *lower = stretch_row(columns, source + 1);
        simd_wide lower_weight = wide_splat((int16_t)(weights >> 16));
        for (int i = 0; i < vectors; i++) {
            simd_wide sum =
                wide_add(wide_mul(upper[i], upper_weight), wide_mul(lower[i], lower_weight));
            simd_store(to + i * SIMD_LANES, simd_narrow(rounded(sum)));
        }
    }
}

/* Writing each row out as it is made lets the memory's work overlap with ours. */
void SIMD_NAME(render_scale_tile)(tile *canvas, const image *picture, const scaler_taps *taps,
                                  const render_target *target) {
    pixel_box area = canvas->area;
    kif_box box = taps->plan.box;
    bool is_border =
        box_is_empty(box_within(area, box.x, box.y, box.x + box.width, box.y + box.height));
    stretcher columns;
    columns.picture = picture;
    columns.firsts = taps->across.firsts + area.left;
    columns.weights = taps->across.weights + area.left;
    columns.vectors = (box_width(area) + SIMD_LANES - 1) / SIMD_LANES;
    columns.rows[0].source = columns.rows[1].source = UINT32_MAX;

    uint32_t last_source = UINT32_MAX, last_weights = 0;
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = tile_pixel(canvas, 0, target ? 0 : y - area.top);
        uint32_t source = is_border ? 0 : taps->down.firsts[y],
                 weights = is_border ? 0 : taps->down.weights[y];
        if (!target || source != last_source || weights != last_weights)
            mix_row(row, &columns, source, weights);
        last_source = source;
        last_weights = weights;
        if (target)
            SIMD_NAME(render_write_row)(target, area.left, y, row, box_width(area));
    }
    simd_end_streaming();
}
