/* Texels as the kernels read them: premultiplied ARGB, with every mipmap level on one sheet.
 *
 * Level 0 is at the top left, and the others are stacked to its right. Each is followed by a copy
 * of its first column and first row, so that a bilinear filter never has to wrap. One sheet means
 * that a pixel's place in a texture, level included, fits in 32 bits. */
#ifndef ENGINE_RENDER_IMAGE_H
#define ENGINE_RENDER_IMAGE_H

#include "engine/render/box.h"
#include "engine/render/resources/resource.h"

/* A "place" holds x in its low half and y in its high half, in fixed point. */
typedef struct image_level {
    int16_t x, y, width, height;
    uint32_t origin_place, size_place;
    uint32_t half_texel_u, half_texel_v; /* in 65536ths of the level */
} image_level;

typedef struct image {
    resource lifetime;
    uint32_t *texels;
    int pitch;      /* in texels */
    int place_bits; /* how many bits of a place's halves are the fraction */
    bool is_opaque; /* then the top bytes mean nothing */
    /* Nothing shows where |u - 1/2| + |v - 1/2| is above this. Most sprites are roundish. */
    float reach;
    int level_count;
    image_level levels[];
} image;

/* Transparent black, or NULL. Free it as a resource. */
image *image_create(int width, int height, bool mipmaps);

static inline uint32_t *image_row(const image *sheet, int y) {
    return sheet->texels + (ptrdiff_t)y * sheet->pitch;
}

static inline pixel_box image_area(const image *sheet) {
    return (pixel_box){0, 0, sheet->levels[0].width, sheet->levels[0].height};
}

/* Roughly. */
static inline size_t image_bytes(const image *sheet) {
    return sizeof(uint32_t) * sheet->pitch * sheet->levels[0].height;
}

/* Call when level 0 is written: makes the other levels, and the copied edges. */
void image_finish(image *sheet);

/* The same for a part of an image with one level. Separate parts may be done side by side. */
void image_finish_part(image *sheet, pixel_box part);

/* For an image that will not change: finds `is_opaque` and `reach`. */
void image_study(image *sheet);

#endif
