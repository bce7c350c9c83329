#include "engine/render/resources/image.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/prefetch.h"
#include "engine/simd/dispatch.h"

enum { MAX_LEVELS = 14, MAX_TEXCOORD_BITS = 12 };

typedef struct texture_plan {
    image_level levels[MAX_LEVELS];
    int level_count, width, height;
} texture_plan;

static texture_plan plan_texture(int width, int height, bool mipmaps) {
    texture_plan plan = {.levels = {{.width = width, .height = height}},
                         .level_count = 1,
                         .width = width + 1,
                         .height = height + 1};
    for (int x = width + 1, y = 0; mipmaps && (width > 1 || height > 1); y += height + 1) {
        width = max_int(width / 2, 1);
        height = max_int(height / 2, 1);
        plan.levels[plan.level_count++] =
            (image_level){.x = x, .y = y, .width = width, .height = height};
        plan.width = max_int(plan.width, x + width + 1);
        plan.height = max_int(plan.height, y + height + 1);
    }
    return plan;
}

static uint32_t texcoord_of(int x, int y, int bits) {
    return ((uint32_t)y << 16 | (uint32_t)x) << bits;
}

/* The opacity comes before the texels, so that a run which starts before them can be read. */
static image *create(int width, int height, bool mipmaps, size_t opacity_bytes) {
    texture_plan plan = plan_texture(width, height, mipmaps);
    int pitch = (plan.width + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES * SIMD_MAX_LANES;
    size_t levels_end = sizeof(image) + plan.level_count * sizeof(image_level);
    size_t header = levels_end + opacity_bytes;
    image *texture =
        calloc(1, header + CACHE_LINE_BYTES + (size_t)pitch * plan.height * sizeof(uint32_t));
    if (!texture)
        return NULL;

    char *texels = (char *)texture + header;
    texture->texels = (uint32_t *)(texels + (-(uintptr_t)texels & (CACHE_LINE_BYTES - 1)));
    if (opacity_bytes)
        texture->opacity = (opacity_band *)((char *)texture->texels - opacity_bytes);
    texture->pitch = pitch;
    texture->reach = 1;
    texture->texcoord_bits = MAX_TEXCOORD_BITS;
    while ((max_int(plan.width, plan.height) - 1) << texture->texcoord_bits > UINT16_MAX)
        texture->texcoord_bits--;
    texture->level_count = plan.level_count;
    for (int i = 0; i < plan.level_count; i++) {
        image_level *level = &texture->levels[i];
        *level = plan.levels[i];
        level->origin_texcoord = texcoord_of(level->x, level->y, texture->texcoord_bits);
        level->size_texcoord = texcoord_of(level->width, level->height, texture->texcoord_bits);
        level->half_texel_u = 32768 / level->width;
        level->half_texel_v = 32768 / level->height;
    }
    return texture;
}

image *image_create(int width, int height, bool mipmaps) {
    return create(width, height, mipmaps, 0);
}

image *image_create_fixed(int width, int height, bool mipmaps) {
    size_t bands = (height + OPACITY_BAND - 1) / OPACITY_BAND;
    return create(width, height, mipmaps, bands * (width + OPACITY_RUN - 1) * sizeof(opacity_band));
}

static uint32_t *level_row(const image *texture, const image_level *level, int y) {
    return image_row(texture, level->y + y) + level->x;
}

static void copy_edges(image *texture, const image_level *level, pixel_box part) {
    for (int y = part.top; part.left == 0 && y < part.bottom; y++)
        level_row(texture, level, y)[level->width] = level_row(texture, level, y)[0];
    if (part.top > 0)
        return;
    uint32_t *first = level_row(texture, level, 0),
             *copy = level_row(texture, level, level->height);
    memcpy(copy + part.left, first + part.left, box_width(part) * sizeof *copy);
    if (part.left == 0)
        copy[level->width] = first[0];
}

static uint32_t mean_of_four(const uint32_t *upper, const uint32_t *lower) {
    uint32_t mean = 0;
    for (int shift = 0; shift <= 8; shift += 8) {
        uint32_t sum = 0x00020002;
        for (int i = 0; i < 2; i++)
            sum += (upper[i] >> shift & 0x00ff00ff) + (lower[i] >> shift & 0x00ff00ff);
        mean |= (sum >> 2 & 0x00ff00ff) << shift;
    }
    return mean;
}

/* An odd size leaves out its middle texel, and a size of one reads its copied edge. */
static int source_of(int index, int size, int larger_size) {
    return 2 * index + (larger_size > 2 * size && 2 * index >= size);
}

static void halve(image *texture, const image_level *from, const image_level *to) {
    for (int y = 0; y < to->height; y++) {
        const uint32_t *upper = level_row(texture, from, source_of(y, to->height, from->height));
        uint32_t *row = level_row(texture, to, y);
        for (int x = 0; x < to->width; x++) {
            const uint32_t *corner = upper + source_of(x, to->width, from->width);
            row[x] = mean_of_four(corner, corner + texture->pitch);
        }
    }
}

void image_finish(image *texture) {
    for (int i = 0; i < texture->level_count; i++) {
        const image_level *level = &texture->levels[i];
        if (i > 0)
            halve(texture, level - 1, level);
        copy_edges(texture, level, (pixel_box){0, 0, level->width, level->height});
    }
}

void image_finish_part(image *texture, pixel_box part) {
    copy_edges(texture, &texture->levels[0], part);
}

/* Each texel is first noted in the run that it ends, and the runs then take in those before. */
static void find_opacity(image *texture, int top) {
    int width = texture->levels[0].width;
    int rows = min_int(texture->levels[0].height - top, OPACITY_BAND);
    opacity_band *runs = image_opacity(texture, 1 - OPACITY_RUN, top);
    for (int y = 0; y < rows; y++) {
        const uint32_t *row = image_row(texture, top + y);
        for (int x = 0; x < width; x++) {
            runs[x].shown |= (uint64_t)(row[x] != 0) << y;
            runs[x].opaque |= (uint64_t)(row[x] >> 24 == 255) << y;
        }
    }
    for (int x = width + OPACITY_RUN - 2; x >= 0; x--)
        for (int back = 1; back < OPACITY_RUN; back++) {
            opacity_band before = x >= back ? runs[x - back] : (opacity_band){0};
            runs[x].shown |= before.shown;
            runs[x].opaque &= before.opaque;
        }
}

/* A filter spreads a texel for one texel's width from its centre. */
void image_study(image *texture) {
    int width = texture->levels[0].width, height = texture->levels[0].height, farthest = 0;
    uint32_t common = UINT32_MAX;
    texture->is_fixed = true;
    for (int y = 0; !texture->is_opaque && y < height; y++) {
        const uint32_t *row = image_row(texture, y);
        int down = (abs(2 * y + 1 - height) + 2) * width;
        for (int x = 0; x < width; x++) {
            common &= row[x];
            if (row[x])
                farthest = max_int(farthest, (abs(2 * x + 1 - width) + 2) * height + down);
        }
    }
    texture->is_opaque = common >> 24 == 255;
    if (texture->is_opaque) {
        texture->opacity = NULL;
        return;
    }
    texture->reach = (float)farthest / (2.f * (float)width * (float)height);
    for (int top = 0; top < height; top += OPACITY_BAND)
        find_opacity(texture, top);
}
