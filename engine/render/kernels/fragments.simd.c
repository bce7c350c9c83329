/* From a pixel's identity to its triangle's attributes there. Only triangles that show are set up
 * for this, and a small cache keeps their planes. */
#include "engine/render/kernels/fragments.h"

#include "engine/render/kernels/setup.h"

/* The tile is shaded in parts of this size, so that few lights reach each batch. */
enum { PART_WIDTH = 16, PART_HEIGHT = 8 };

#define NO_TRIANGLE 0x80000000u

_Static_assert(ATTRIBUTE_COUNT == 4 * ATTRIBUTE_FOURS, "each attribute has a plane");

SIMD_INLINE quad_plane weighted_plane(const scene_tile *stage, const outline *shape,
                                      const gradients *slopes, simd_quad values[3]) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        values[i] *= weight_of(stage, shape->corners[i]);
    return plane_through(slopes, values);
}

static void set_up(const scene_tile *stage, const bin_entry *entry, attribute_planes *planes) {
    const vertex_batch *vertices = entry->item;
    const face_style *style = vertices->item.style;
    outline shape;
    find_outline(stage, entry, &shape);
    gradients slopes = gradients_of(&shape);
    planes->left = shape.left;
    planes->top = shape.top;

    simd_quad values[3];
    read_coords(&shape, wrapping_of(style), values);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        values[i] = (simd_quad){1, values[i][1], values[i][2], shape.corners[i]->distance};
    planes->fours[0] = weighted_plane(stage, &shape, &slopes, values);
    planes->fours[1] = color_plane(stage, &shape, &slopes, style);
    for (size_t four = 0; vertices->surfaces && four < 2; four++) {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            memcpy(&values[i],
                   (const char *)&vertices->surfaces[entry->corners[i]] + four * sizeof *values,
                   sizeof *values);
        planes->fours[2 + four] = weighted_plane(stage, &shape, &slopes, values);
    }
}

SIMD_INLINE const attribute_planes *planes_of(scene_tile *stage, uint32_t identity) {
    uint32_t slot = identity / (sizeof(bin_entry) / 4) % CACHED_TRIANGLES;
    attribute_planes *planes = &stage->cache[slot];
    if (stage->cached[slot] != identity) {
        stage->cached[slot] = identity;
        set_up(stage, scene_entry_of(stage, identity), planes);
    }
    return planes;
}

/* ---- Interpolating ---- */

/* Some lanes of a fragment, in one triangle. */
typedef struct sampling {
    const attribute_planes *planes;
    simd_f32 x, y;
    const simd_i32 *lanes; /* NULL for all */
} sampling;

SIMD_INLINE simd_f32 weighted_value(const sampling *where, int index) {
    const quad_plane *plane = &where->planes->fours[index / 4];
    return simd_add(simd_linear(where->y, plane->down[index % 4], plane->origin[index % 4]),
                    simd_scale(where->x, plane->across[index % 4]));
}

SIMD_INLINE void keep(const sampling *where, simd_f32 *to, simd_f32 value) {
    *to = where->lanes ? simd_select_f32(*where->lanes, value, *to) : value;
}

/* `scale` is one over the weight, or NULL if only the direction counts. */
SIMD_INLINE void interpolate_run(const sampling *where, fragment *pixels, int first, int count,
                                 const simd_f32 *scale) {
#pragma GCC unroll 4
    for (int i = first; i < first + count; i++) {
        simd_f32 value = weighted_value(where, i);
        keep(where, &pixels->at[i], scale ? simd_mul(value, *scale) : value);
    }
}

/* How far one step of the screen goes in the texture: squared. */
SIMD_INLINE simd_f32 squared_step(const image *texture, const fragment *pixels, simd_quad step,
                                  simd_f32 scale) {
    simd_f32 u = simd_linear(pixels->at[ATTRIBUTE_U], -step[0], step[1]);
    simd_f32 v = simd_linear(pixels->at[ATTRIBUTE_V], -step[0], step[2]);
    u = simd_mul(u, simd_scale(scale, (float)texture->levels[0].width / TEXTURE_ONE));
    v = simd_mul(v, simd_scale(scale, (float)texture->levels[0].height / TEXTURE_ONE));
    return simd_add(squared(u), squared(v));
}

SIMD_INLINE void interpolate(const fragment_batch *batch, fragment *pixels, uint32_t identity,
                             const simd_i32 *lanes) {
    const face_style *style = batch->style;
    const attribute_planes *planes = planes_of(batch->stage, identity);
    sampling where = {planes, simd_count_from(pixels->x - planes->left),
                      simd_splat_f32((float)(pixels->y - planes->top)), lanes};
    simd_f32 scale = 1 / weighted_value(&where, ATTRIBUTE_WEIGHT);
    interpolate_run(&where, pixels, ATTRIBUTE_DISTANCE, 4, &scale);
    if (style->layer != LAYER_OPAQUE)
        interpolate_run(&where, pixels, ATTRIBUTE_ALPHA, 1, &scale);
    if (batch->has_coords)
        interpolate_run(&where, pixels, ATTRIBUTE_U, 2, &scale);
    if (style->is_per_pixel && style->is_lit)
        interpolate_run(&where, pixels, ATTRIBUTE_NORMAL, 3, NULL);
    if (batch->has_vertex_light)
        interpolate_run(&where, pixels, ATTRIBUTE_LIGHT, 3, &scale);
    if (style->pixels.light_map) {
        interpolate_run(&where, pixels, ATTRIBUTE_LIGHT_MAP_U, 1, &scale);
        interpolate_run(&where, pixels, ATTRIBUTE_LIGHT_MAP_V, 1, &scale);
    }
    if (batch->measured)
        keep(&where, &pixels->footprint,
             simd_max(squared_step(batch->measured, pixels, planes->fours[0].across, scale),
                      squared_step(batch->measured, pixels, planes->fours[0].down, scale)));
}

/* ---- Gathering ---- */

void fragments_begin(fragment_batch *batch, scene_tile *stage, const face_style *style) {
    for (int i = 0; !stage->has_cache && i < CACHED_TRIANGLES; i += SIMD_LANES)
        simd_store(stage->cached + i, simd_splat(NO_TRIANGLE));
    stage->has_cache = true;

    const image *glow = style->pixels.emission_texture;
    batch->stage = stage;
    batch->style = style;
    batch->measured = image_has_mipmaps(style->texture) ? style->texture
                      : image_has_mipmaps(glow)         ? glow
                                                        : NULL;
    batch->has_coords = style->texture || glow;
    batch->has_vertex_light =
        style->is_per_pixel && style->point_lights && style->point_lights->per_vertex;
    batch->count = 0;
}

SIMD_INLINE fragment *start_fragment(fragment_batch *batch, int x, int y, simd_i32 shows,
                                     simd_i32 depth, uint32_t identity) {
    if (batch->count == BATCH_FRAGMENTS)
        fragments_paint(batch);
    fragment *pixels = &batch->fragments[batch->count++];
    pixels->x = x;
    pixels->y = y;
    pixels->shows = shows;
    pixels->depth = depth;
    interpolate(batch, pixels, identity, NULL);
    return pixels;
}

void fragments_add(fragment_batch *batch, int x, int y, simd_i32 shows, simd_i32 depth,
                   uint32_t identity) {
    start_fragment(batch, x, y, shows, depth, identity);
}

/* Painting them takes the style's number out of their depths. */
static void shade_style(scene_tile *stage, pixel_box part, uint32_t number) {
    fragment_batch batch;
    fragments_begin(&batch, stage, stage->samplers[number].style);
    for (int y = part.top; y < part.bottom; y++)
        for (int x = part.left; x < part.right; x += SIMD_LANES) {
            const uint32_t *at = tile_pixel(stage->canvas, x, y);
            simd_u32 depths = simd_load(at + TILE_DEPTHS_AT), identities = simd_load(at);
            simd_i32 waiting = (depths & SAMPLER_BITS) == number;
            if (!simd_any(waiting))
                continue;
            uint32_t identity = at[__builtin_ctz(simd_sign_bits(waiting))];
            fragment *pixels =
                start_fragment(&batch, x, y, waiting, (simd_i32)(depths & ~SAMPLER_BITS), identity);
            while (simd_any(waiting &= ~(identities == identity))) {
                identity = at[__builtin_ctz(simd_sign_bits(waiting))];
                simd_i32 lanes = identities == identity;
                interpolate(&batch, pixels, identity, &lanes);
            }
        }
    fragments_paint(&batch);
}

static void shade_part(scene_tile *stage, pixel_box part) {
    for (int y = part.top; y < part.bottom; y++)
        for (int x = part.left; x < part.right; x += SIMD_LANES) {
            const uint32_t *depths = tile_pixel(stage->canvas, x, y) + TILE_DEPTHS_AT;
            for (;;) {
                simd_u32 numbers = simd_load(depths) & SAMPLER_BITS;
                simd_i32 waiting = (simd_i32)numbers >= (int32_t)stage->first_general;
                if (!simd_any(waiting))
                    break;
                shade_style(stage, (pixel_box){part.left, y, part.right, part.bottom},
                            simd_first(waiting, numbers));
            }
        }
}

void scene_shade(scene_tile *stage) {
    pixel_box area = stage->area;
    for (int y = area.top; y < area.bottom; y += PART_HEIGHT)
        for (int x = area.left & -PART_WIDTH; x < area.right; x += PART_WIDTH)
            shade_part(stage,
                       (pixel_box){x, y, x + PART_WIDTH, min_int(y + PART_HEIGHT, area.bottom)});
}
