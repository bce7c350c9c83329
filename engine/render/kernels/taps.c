#include "engine/render/kernels/taps.h"

#include <stdlib.h>
#include <string.h>

#include "engine/simd/dispatch.h"

/* `texels` of the picture are stretched over `pixels`. Places are counted in parts, so that a texel
 * is `pixels` of them long, and a pixel `texels`. */
typedef struct stretch {
    int64_t texels, pixels;
} stretch;

static bool has_scanlines(const composition *plan, int picture_height) {
    return plan->scanlines > 0 && plan->box.height >= 2 * picture_height;
}

bool taps_differ_from_nearest(const composition *plan, int picture_width, int picture_height) {
    kif_box box = plan->box;
    bool is_whole = box.width % picture_width == 0 && box.height % picture_height == 0;
    bool is_same = box.width == picture_width && box.height == picture_height;
    return plan->width > 0 &&
           (has_scanlines(plan, picture_height) || (plan->scaler == SC_SCALER_SHARP && !is_whole) ||
            (plan->scaler == SC_SCALER_SMOOTH && !is_same));
}

/* In 256ths of a texel, from the first one's centre. */
static int64_t place_of(sc_scaler scaler, stretch axis, int pixel) {
    int64_t twice_centre = (2 * pixel + 1) * axis.texels;
    if (scaler != SC_SCALER_SMOOTH && scaler != SC_SCALER_SHARP)
        return twice_centre / (2 * axis.pixels) * FULL_WEIGHT;
    if (scaler == SC_SCALER_SMOOTH || axis.pixels < axis.texels)
        return (twice_centre * FULL_WEIGHT + axis.pixels) / (2 * axis.pixels) - FULL_WEIGHT / 2;
    /* Each texel counts for as much of the pixel as it covers. */
    int64_t first = pixel * axis.texels / axis.pixels;
    int64_t beyond = (pixel + 1) * axis.texels - (first + 1) * axis.pixels;
    return first * FULL_WEIGHT +
           (beyond > 0 ? (beyond * FULL_WEIGHT + axis.texels / 2) / axis.texels : 0);
}

/* In half parts: how much of all that lies above a pixel is the lower half of a row. */
static int64_t darkness_above(stretch axis, int pixel) {
    int64_t place = pixel * axis.texels, past_middle = 2 * (place % axis.pixels) - axis.pixels;
    return place / axis.pixels * axis.pixels + (past_middle > 0 ? past_middle : 0);
}

/* Going by coverage keeps every row equally bright, at any factor. `scanlines` is up to 256. */
static void fill_axis(axis_taps taps, int start, stretch axis, sc_scaler scaler, int scanlines) {
    for (int pixel = 0; pixel < axis.pixels; pixel++) {
        int place =
            clamp_int((int)place_of(scaler, axis, pixel), 0, (int)(axis.texels - 1) * FULL_WEIGHT);
        int64_t dark = darkness_above(axis, pixel + 1) - darkness_above(axis, pixel);
        uint32_t both =
            FULL_WEIGHT - (uint32_t)((scanlines * dark + axis.texels) / (2 * axis.texels));
        uint32_t second = (place % FULL_WEIGHT * both + FULL_WEIGHT / 2) / FULL_WEIGHT;
        taps.firsts[start + pixel] = place / FULL_WEIGHT;
        taps.weights[start + pixel] = (both - second) | second << 16;
    }
}

bool taps_prepare(scaler_taps *taps, const composition *plan, int picture_width,
                  int picture_height) {
    const composition *had = &taps->plan;
    if (taps->picture_width == picture_width && taps->picture_height == picture_height &&
        had->width == plan->width && had->height == plan->height && had->scaler == plan->scaler &&
        had->scanlines == plan->scanlines && memcmp(&had->box, &plan->box, sizeof plan->box) == 0)
        return true;
    size_t columns = (size_t)plan->width + SIMD_MAX_LANES, rows = (size_t)plan->height;
    uint32_t *words = calloc(2 * (columns + rows), sizeof *words);
    if (!words)
        return false;
    uint32_t *old_words = taps->across.firsts;
    *taps = (scaler_taps){*plan,
                          picture_width,
                          picture_height,
                          {words, words + columns},
                          {words + 2 * columns, words + 2 * columns + rows}};
    int scanlines = has_scanlines(plan, picture_height) ? (int)(plan->scanlines * FULL_WEIGHT) : 0;
    fill_axis(taps->across, plan->box.x, (stretch){picture_width, plan->box.width}, plan->scaler,
              0);
    fill_axis(taps->down, plan->box.y, (stretch){picture_height, plan->box.height}, plan->scaler,
              scanlines);
    free(old_words);
    return true;
}

void taps_free(scaler_taps *taps) {
    free(taps->across.firsts);
    *taps = (scaler_taps){0};
}
