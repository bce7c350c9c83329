#include "engine/render/fonts/glyph_image.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

enum { CHANNELS = 4, OPAQUE = 255, GRAY = 0x01010101 };

static uint32_t texel_at(const glyph_bitmap *bitmap, int x, int y) {
    const uint8_t *row = bitmap->pixels + y * bitmap->pitch;
    if (bitmap->format == GLYPH_COVERAGE)
        return row[x] * (uint32_t)GRAY;
    if (bitmap->format == GLYPH_BITS)
        return row[x / 8] << x % 8 & 0x80 ? UINT32_MAX : 0;
    uint32_t texel;
    memcpy(&texel, row + x * sizeof texel, sizeof texel);
    return le32toh(texel);
}

/* The mean of what the scaled pixel covers, so that whole multiples stay crisp. */
static uint32_t scaled_texel_at(const glyph_bitmap *bitmap, int x, int y) {
    float scale = bitmap->scale, sums[CHANNELS] = {0};
    int right = min_int((int)ceilf((float)(x + 1) / scale), bitmap->width);
    int bottom = min_int((int)ceilf((float)(y + 1) / scale), bitmap->height);
    for (int row = (int)((float)y / scale); row < bottom; row++) {
        float height = min_float((float)(row + 1) * scale - (float)y, 1) -
                       max_float((float)row * scale - (float)y, 0);
        for (int column = (int)((float)x / scale); column < right; column++) {
            float width = min_float((float)(column + 1) * scale - (float)x, 1) -
                          max_float((float)column * scale - (float)x, 0);
            uint32_t texel = texel_at(bitmap, column, row);
            for (int i = 0; i < CHANNELS; i++)
                sums[i] += width * height * (float)(texel >> 8 * i & OPAQUE);
        }
    }
    uint32_t mean = 0;
    for (int i = 0; i < CHANNELS; i++)
        mean |= (uint32_t)clamp_float(sums[i] + 0.5f, 0, OPAQUE) << 8 * i;
    return mean;
}

/* ---- Outlines ---- */

static int alpha_at(const image *texture, int x, int y) {
    pixel_box area = image_area(texture);
    return x < 0 || y < 0 || x >= area.right || y >= area.bottom
               ? 0
               : (int)(image_row(texture, y)[x] >> 24);
}

static bool is_on_edge(const image *texture, int x, int y) {
    int least = min_int(min_int(alpha_at(texture, x - 1, y), alpha_at(texture, x + 1, y)),
                        min_int(alpha_at(texture, x, y - 1), alpha_at(texture, x, y + 1)));
    return alpha_at(texture, x, y) > 0 && least < OPAQUE;
}

/* `disc` says how far inside its rim each pixel is. A pixel's alpha tells how far the glyph's edge
 * reaches into it, and so moves the rim by as much. */
static void stamp(image *grown, const int *disc, int side, int x, int y, int alpha) {
    for (int row = 0; row < side; row++) {
        uint32_t *alphas = image_row(grown, y + row) + x;
        for (int column = 0; column < side; column++)
            alphas[column] =
                (uint32_t)max_int((int)alphas[column], disc[row * side + column] + alpha);
    }
}

/* The shape with a disc stamped at each pixel of its edge, in white. */
static image *outlined(const image *plain, int radius, bool has_hard_edges) {
    int side = 2 * radius + 1, width = image_area(plain).right, height = image_area(plain).bottom;
    int *disc = calloc((size_t)side * side, sizeof *disc);
    image *grown = disc ? image_create(width + 2 * radius, height + 2 * radius, false) : NULL;
    for (int i = 0; grown && i < side * side; i++) {
        int across = i % side - radius, down = i / side - radius;
        disc[i] =
            (int)lrintf(((float)radius - sqrtf((float)(across * across + down * down))) * OPAQUE);
    }
    for (int y = 0; grown && y < height; y++)
        for (int x = 0; x < width; x++)
            if (is_on_edge(plain, x, y))
                stamp(grown, disc, side, x, y, alpha_at(plain, x, y));
    for (int y = 0; grown && y < height + 2 * radius; y++)
        for (int x = 0; x < width + 2 * radius; x++) {
            uint32_t *texel = &image_row(grown, y)[x];
            int alpha =
                alpha_at(plain, x - radius, y - radius) ? OPAQUE : min_int((int)*texel, OPAQUE);
            *texel = (uint32_t)(has_hard_edges ? alpha > OPAQUE / 2 ? OPAQUE : 0 : alpha) * GRAY;
        }
    free(disc);
    return grown;
}

bool glyph_image_make(const glyph_bitmap *bitmap, int outline, bool has_hard_edges,
                      glyph_image *made) {
    float scale = bitmap->scale > 0 ? bitmap->scale : 1;
    float width = ceilf((float)bitmap->width * scale),
          height = ceilf((float)bitmap->height * scale);
    *made =
        (glyph_image){.left = (int16_t)(lrintf(clamp_float((float)bitmap->left * scale,
                                                           -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS)) -
                                        outline),
                      .top = (int16_t)(lrintf(clamp_float((float)bitmap->top * scale,
                                                          -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS)) -
                                       outline),
                      .has_own_colors = bitmap->format == GLYPH_COLORED && outline == 0};
    if (min_float(width, height) < 1 ||
        max_float(width, height) + (float)(2 * outline) > MAX_GLYPH_PIXELS)
        return true;
    image *plain = image_create((int)width, (int)height, false);
    for (int y = 0; plain && y < (int)height; y++)
        for (int x = 0; x < (int)width; x++)
            image_row(plain, y)[x] =
                scale == 1 ? texel_at(bitmap, x, y) : scaled_texel_at(bitmap, x, y);
    made->texture = plain && outline > 0 ? outlined(plain, outline, has_hard_edges) : plain;
    if (made->texture != plain)
        free(plain);
    if (made->texture)
        image_finish(made->texture);
    return made->texture != NULL;
}
