/* Texels as the kernels read them: premultiplied ARGB, with every mipmap level in one atlas.
 *
 * Level 0 is at the top left, and the others are stacked to its right. Each is followed by a copy
 * of its first column and first row, so that a bilinear filter never has to wrap. One atlas means
 * that a texture coordinate, level included, fits in 32 bits. */
#ifndef ENGINE_RENDER_RESOURCES_IMAGE_H
#define ENGINE_RENDER_RESOURCES_IMAGE_H

#include "engine/base/prefetch.h"
#include "engine/render/box.h"
#include "engine/render/resources/resource.h"

/* A "texcoord" holds x in its low half and y in its high half, in fixed point. */
typedef struct image_level {
    int16_t x, y, width, height;
    uint32_t origin_texcoord, size_texcoord;
    uint32_t half_texel_u, half_texel_v; /* in 65536ths of the level */
} image_level;

enum { OPACITY_RUN = 8, OPACITY_BAND = 64 };

/* A band of rows, a bit for each. The bit speaks of a run of texels from one column on. */
typedef struct opacity_band {
    uint64_t shown;  /* some are not zero */
    uint64_t opaque; /* all are */
} opacity_band;

typedef struct image {
    resource lifetime;
    char gap[CACHE_LINE_BYTES]; /* the game keeps writing above, while renderers read below */
    uint32_t *texels;
    opacity_band *opacity; /* of level 0, if it is fixed and not opaque; or NULL */
    int pitch;             /* in texels */
    int texcoord_bits;     /* how many bits of a texcoord's halves are the fraction */
    bool is_opaque;        /* then the top bytes mean nothing */
    bool is_fixed;         /* it has been studied, and never changes */
    /* Nothing shows where |u - 1/2| + |v - 1/2| is above this. Most sprites are roundish. */
    float reach;
    int level_count;
    image_level levels[];
} image;

/* Transparent black, or NULL. Free it as a resource. */
image *image_create(int width, int height, bool mipmaps);
/* The same, with room for what image_study finds. */
image *image_create_fixed(int width, int height, bool mipmaps);

static inline uint32_t *image_row(const image *texture, int y) {
    return texture->texels + (ptrdiff_t)y * texture->pitch;
}

static inline pixel_box image_area(const image *texture) {
    return (pixel_box){0, 0, texture->levels[0].width, texture->levels[0].height};
}

/* False for NULL. */
static inline bool image_has_mipmaps(const image *texture) {
    return texture && texture->level_count > 1;
}

/* Of the run from `x`, which may start before the row, in the band that has row `y`. */
static inline opacity_band *image_opacity(const image *texture, int x, unsigned y) {
    ptrdiff_t runs = texture->levels[0].width + OPACITY_RUN - 1;
    return texture->opacity + y / OPACITY_BAND * runs + (x + OPACITY_RUN - 1);
}

/* Roughly. */
static inline size_t image_bytes(const image *texture) {
    return sizeof(uint32_t) * texture->pitch * texture->levels[0].height;
}

/* Call when level 0 is written: makes the other levels, and the copied edges. */
void image_finish(image *texture);

/* The same for a part of an image with one level. Separate parts may be done side by side. */
void image_finish_part(image *texture, pixel_box part);

/* For an image from image_create_fixed, once it is written: finds `is_opaque`, `reach` and
 * `opacity`. */
void image_study(image *texture);

#endif
