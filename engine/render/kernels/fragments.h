/* The general path. Pixels of one style are gathered, a vector at a time, into a batch:
 *
 *     fragments.simd.c   finds their triangles' planes, and from those their attributes
 *     lighting.simd.c    sums the light that falls on them, and what they mirror of it
 *     surface.simd.c     reads their textures, and paints them
 *
 * Opaque pixels come when all depths are known, and so only once. No result depends on which
 * pixels share a vector or a batch. */
#ifndef ENGINE_RENDER_KERNELS_FRAGMENTS_H
#define ENGINE_RENDER_KERNELS_FRAGMENTS_H

#include "engine/render/kernels/light.h"
#include "engine/render/kernels/scene_tile.h"

#define fragments_begin SIMD_NAME(fragments_begin)
#define fragments_add SIMD_NAME(fragments_add)
#define fragments_light SIMD_NAME(fragments_light)
#define fragments_paint SIMD_NAME(fragments_paint)

enum { BATCH_FRAGMENTS = 16 };

/* In fours, as a screen_vertex and a surface_vertex have them. */
typedef enum attribute {
    ATTRIBUTE_WEIGHT,
    ATTRIBUTE_U, /* in 16.16, as the next is */
    ATTRIBUTE_V,
    ATTRIBUTE_DISTANCE,
    ATTRIBUTE_COLOR, /* up to FULL_COLOR, blue first */
    ATTRIBUTE_ALPHA = ATTRIBUTE_COLOR + 3,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_LIGHT_MAP_U = ATTRIBUTE_NORMAL + 3,
    ATTRIBUTE_LIGHT,
    ATTRIBUTE_LIGHT_MAP_V = ATTRIBUTE_LIGHT + 3,
    ATTRIBUTE_COUNT
} attribute;

/* A vector of pixels in a row. Lanes that do not show hold anything. */
typedef struct fragment {
    simd_f32 at[ATTRIBUTE_COUNT];
    simd_f32 footprint; /* the square of the texels that a pixel spans */
    simd_i32 shows, depth;
    vectors position, normal, mirrored; /* in the camera's space; the last is the line of sight */
    simd_f32 light[3], shine[3];
    int x, y; /* in the tile */
} fragment;

typedef struct fragment_batch {
    scene_tile *stage;
    const face_style *style;
    const image *measured; /* the texture that footprints are of; NULL if none has mipmaps */
    bool has_coords, has_vertex_light;
    int count;
    fragment fragments[BATCH_FRAGMENTS];
} fragment_batch;

void fragments_begin(fragment_batch *batch, scene_tile *stage, const face_style *style);

/* Pixels of one triangle. A full batch is painted. */
void fragments_add(fragment_batch *batch, int x, int y, simd_i32 shows, simd_i32 depth,
                   uint32_t identity);

/* Adds to `light`, and fills in `shine` if the style is specular. */
void fragments_light(fragment_batch *batch);

/* It leaves the batch empty. */
void fragments_paint(fragment_batch *batch);

#endif
