/* Vertices on their way to the screen. */
#ifndef ENGINE_RENDER_KERNELS_VERTICES_H
#define ENGINE_RENDER_KERNELS_VERTICES_H

#include "engine/render/orders/orders.h"

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    /* A triangle is clipped only if it reaches this many pixels past the viewport. Any more, and
     * its edge functions could overflow within a tile. */
    GUARD_BAND = 2048
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Texture coordinates stop here, so that the difference of two fits in 16.16 fixed point. */
#define MAX_TEXTURE_REPEATS 16000.f

/* Anything larger in clip space is taken for a mistake. */
#define MAX_CLIP_COORDINATE 1e18f

/* Adding this to a float below 2^22 rounds it to a whole number, found in the low bits. */
#define ROUNDING_BIAS 0x1.8p23f
#define ROUNDING_BIAS_BITS 0x4b400000

typedef struct screen_vertex {
    _Alignas(16) float inverse_depth; /* see viewpoint_inverse_depth */
    float u, v, distance;
    int32_t x, y;            /* in subpixels; pixel centres are at whole numbers of pixels */
    uint32_t color;          /* lit, with straight alpha */
    uint32_t needs_clipping; /* then x, y and inverse depth mean nothing */
} screen_vertex;

/* In square subpixels, and above 0 if they are clockwise on the screen. */
static inline int64_t twice_the_area(const screen_vertex *a, const screen_vertex *b,
                                     const screen_vertex *c) {
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

static inline int first_pixel_from(int subpixels) {
    return (subpixels + SUBPIXELS - 1) >> SUBPIXEL_BITS;
}

/* What else a vertex has if it is shaded for each pixel. */
typedef struct surface_vertex {
    _Alignas(16) float normal[3]; /* in the camera's space */
    float light_map_u;
    float light[3]; /* from the point lights that are worked out for each vertex */
    float light_map_v;
} surface_vertex;

typedef struct vertex_batch {
    scene_item item;
    surface_vertex *surfaces; /* NULL unless the style is per pixel */
    screen_vertex vertices[];
} vertex_batch;

/* Pixels from the viewport's centre, times distance if there is perspective. Kept for clipping. */
typedef struct clip_space {
    float x[MESHLET_VERTICES], y[MESHLET_VERTICES];
} clip_space;

typedef struct vertex_transform {
    const face_style *style;
    linear_form x, y, distance; /* into clip space */
    sc_vec3 normal_rows[3];     /* into the world, but for length */
    uint32_t point_lights;      /* a bit for each that is worked out for these vertices */
} vertex_transform;

/* From clip space to subpixels: value * inverse depth * SUBPIXELS + this. */
static inline float subpixel_center(float center) {
    return (center - 0.5f) * SUBPIXELS;
}

#endif
