/* Vectors in space, and the light of a point light: the same for vertices and for pixels. */
#ifndef ENGINE_RENDER_KERNELS_LIGHT_H
#define ENGINE_RENDER_KERNELS_LIGHT_H

#include "engine/render/kernels/pixels.h"

/* Light stops here, so that a colour times it fits in 15 bits. */
#define BRIGHTEST_LIGHT 120.f

/* Keeps a square of nothing from giving NaN. */
#define TINY_SQUARE 1e-30f

typedef struct vectors {
    simd_f32 x, y, z;
} vectors;

SIMD_INLINE simd_f32 dot_plus(vectors a, sc_vec3 b, float offset) {
    return simd_add(simd_add(simd_linear(a.x, b.x, offset), simd_scale(a.y, b.y)),
                    simd_scale(a.z, b.z));
}

SIMD_INLINE simd_f32 vectors_dot(vectors a, vectors b) {
    return simd_mul_add(a.x, b.x, simd_mul_add(a.y, b.y, simd_mul(a.z, b.z)));
}

SIMD_INLINE vectors vectors_scale(vectors a, simd_f32 factor) {
    return (vectors){simd_mul(a.x, factor), simd_mul(a.y, factor), simd_mul(a.z, factor)};
}

/* a * factor + b. */
SIMD_INLINE vectors vectors_mul_add(vectors a, simd_f32 factor, vectors b) {
    return (vectors){simd_mul_add(a.x, factor, b.x), simd_mul_add(a.y, factor, b.y),
                     simd_mul_add(a.z, factor, b.z)};
}

SIMD_INLINE vectors vectors_splat(sc_vec3 a) {
    return (vectors){simd_splat_f32(a.x), simd_splat_f32(a.y), simd_splat_f32(a.z)};
}

SIMD_INLINE simd_f32 inverse_root(simd_f32 square) {
    return 1 / simd_sqrt(simd_max(square, simd_splat_f32(TINY_SQUARE)));
}

SIMD_INLINE vectors vectors_normalize(vectors a) {
    return vectors_scale(a, inverse_root(vectors_dot(a, a)));
}

SIMD_INLINE simd_f32 not_negative(simd_f32 value) {
    return simd_max(value, simd_splat_f32(0));
}

SIMD_INLINE simd_f32 squared(simd_f32 value) {
    return simd_mul(value, value);
}

typedef struct arrival {
    simd_f32 amount; /* exactly 0 outside the light's bounds */
    vectors way;     /* to the light */
    simd_f32 inverse_length;
} arrival;

SIMD_INLINE arrival light_arriving(const point_light *lamp, vectors position, vectors normal,
                                   bool is_spot) {
    vectors from = vectors_splat(lamp->position);
    vectors way = {simd_sub(from.x, position.x), simd_sub(from.y, position.y),
                   simd_sub(from.z, position.z)};
    simd_f32 square = vectors_dot(way, way), inverse_length = inverse_root(square);
    simd_f32 strength = not_negative(simd_linear(square, lamp->falloff, 1));
    if (is_spot) {
        simd_f32 cone = simd_mul_add(vectors_dot(way, vectors_splat(lamp->cone.along)),
                                     inverse_length, simd_splat_f32(lamp->cone.offset));
        strength = simd_mul(strength, simd_clamp(cone, 0, 1));
    }
    simd_f32 facing = simd_mul(squared(strength), vectors_dot(way, normal));
    return (arrival){not_negative(simd_mul(facing, inverse_length)), way, inverse_length};
}

#endif
