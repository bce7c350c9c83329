/* Vectors, quaternions and matrices. Any thread may call these.
 *
 * Space is right-handed: x to the right, y up, and -z ahead. Angles are in radians. Results are
 * the same on every machine, if the program is compiled with -ffp-contract=off. */
#ifndef SCANOUT_MATH_H
#define SCANOUT_MATH_H

#include <scanout/base.h>

#define SC_PI 3.14159265358979323846f

typedef struct sc_vec2 {
    float x, y;
} sc_vec2;

typedef struct sc_vec3 {
    float x, y, z;
} sc_vec3;

/* A rotation. All zero counts as no rotation. */
typedef struct sc_quat {
    float x, y, z, w;
} sc_quat;

/* Column by column, so m[12], m[13] and m[14] are the translation. */
typedef struct sc_mat4 {
    float m[16];
} sc_mat4;

/* Half a line in space. */
typedef struct sc_ray3 {
    sc_vec3 origin, direction;
} sc_ray3;

/* ---- Numbers ---- */

/* As sinf, cosf and atan2f, whose last bit depends on the machine. */
SC_API float sc_sin(float angle);
SC_API float sc_cos(float angle);
SC_API float sc_atan2(float y, float x);

/* `from` at 0 and `to` at 1. */
SC_INLINE float sc_lerp(float from, float to, float amount) {
    return from + (to - from) * amount;
}

/* `value`, kept from `low` to `high`. What is not a number gives `low`. */
SC_INLINE float sc_clamp(float value, float low, float high) {
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* As sc_lerp, for all four channels of a colour; `amount` is kept between 0 and 1. */
SC_API sc_color sc_mix_colors(sc_color from, sc_color to, float amount);

/* `color` with its alpha multiplied by `opacity`, which is kept between 0 and 1. Black that has
 * faded out gives SC_TRANSPARENT, here and in a mix. */
SC_API sc_color sc_with_opacity(sc_color color, float opacity);

/* ---- Vectors ---- */

/* A vector from its parts. */
SC_INLINE sc_vec2 sc_v2(float x, float y) {
    sc_vec2 vector = {x, y};
    return vector;
}

/* The sum. */
SC_INLINE sc_vec2 sc_vec2_add(sc_vec2 a, sc_vec2 b) {
    return sc_v2(a.x + b.x, a.y + b.y);
}

/* The way from `b` to `a`. */
SC_INLINE sc_vec2 sc_vec2_sub(sc_vec2 a, sc_vec2 b) {
    return sc_v2(a.x - b.x, a.y - b.y);
}

/* Each part times `factor`. */
SC_INLINE sc_vec2 sc_vec2_scale(sc_vec2 vector, float factor) {
    return sc_v2(vector.x * factor, vector.y * factor);
}

/* `from` at 0 and `to` at 1. */
SC_INLINE sc_vec2 sc_vec2_lerp(sc_vec2 from, sc_vec2 to, float amount) {
    return sc_vec2_add(from, sc_vec2_scale(sc_vec2_sub(to, from), amount));
}

/* The dot product. */
SC_INLINE float sc_vec2_dot(sc_vec2 a, sc_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* A vector from its parts. */
SC_INLINE sc_vec3 sc_v3(float x, float y, float z) {
    sc_vec3 vector = {x, y, z};
    return vector;
}

/* The sum. */
SC_INLINE sc_vec3 sc_vec3_add(sc_vec3 a, sc_vec3 b) {
    return sc_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

/* The way from `b` to `a`. */
SC_INLINE sc_vec3 sc_vec3_sub(sc_vec3 a, sc_vec3 b) {
    return sc_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

/* Each part times `factor`. */
SC_INLINE sc_vec3 sc_vec3_scale(sc_vec3 vector, float factor) {
    return sc_v3(vector.x * factor, vector.y * factor, vector.z * factor);
}

/* `from` at 0 and `to` at 1. */
SC_INLINE sc_vec3 sc_vec3_lerp(sc_vec3 from, sc_vec3 to, float amount) {
    return sc_vec3_add(from, sc_vec3_scale(sc_vec3_sub(to, from), amount));
}

/* The dot product. */
SC_INLINE float sc_vec3_dot(sc_vec3 a, sc_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The cross product: x and y give z. */
SC_INLINE sc_vec3 sc_vec3_cross(sc_vec3 a, sc_vec3 b) {
    return sc_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The distance from the origin. */
SC_API float sc_vec2_length(sc_vec2 vector);
SC_API float sc_vec3_length(sc_vec3 vector);

/* The same direction with length 1. Zero stays zero. */
SC_API sc_vec2 sc_vec2_normalize(sc_vec2 vector);
SC_API sc_vec3 sc_vec3_normalize(sc_vec3 vector);

/* ---- Rectangles, which hold their top and left edges but not the other two ---- */

/* Whether the point is inside. */
SC_INLINE bool sc_rect_contains(sc_rect area, sc_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

/* Whether one reaches into the other. Two that only touch do not. */
SC_INLINE bool sc_rects_overlap(sc_rect a, sc_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* ---- Rotations ---- */

/* Counter-clockwise, seen from the tip of `axis`. */
SC_API sc_quat sc_quat_axis_angle(sc_vec3 axis, float angle);

/* Rolls about z, then pitches about x (nose up), then yaws about y (to the left). */
SC_API sc_quat sc_quat_euler(float yaw, float pitch, float roll);

/* Turns -z to point along `forward`, with y as near to `up` as can be. */
SC_API sc_quat sc_quat_look(sc_vec3 forward, sc_vec3 up);

/* `second` after `first`. */
SC_API sc_quat sc_quat_multiply(sc_quat second, sc_quat first);

/* The rotation that undoes this one. */
SC_API sc_quat sc_quat_inverse(sc_quat rotation);

/* Part of the shortest way from one rotation to another, at an even speed. */
SC_API sc_quat sc_quat_slerp(sc_quat from, sc_quat to, float amount);

/* The vector, turned about the origin. */
SC_API sc_vec3 sc_quat_rotate(sc_quat rotation, sc_vec3 vector);

/* ---- Matrices, for placing things. The last row is always 0, 0, 0, 1. ---- */

/* Matrices that do nothing, or only one thing. */
SC_API sc_mat4 sc_mat4_identity(void);
SC_API sc_mat4 sc_mat4_translation(sc_vec3 offset);
SC_API sc_mat4 sc_mat4_rotation(sc_quat rotation);
SC_API sc_mat4 sc_mat4_scaling(sc_vec3 factors);

/* Scales, then rotates, then moves to `position`. */
SC_API sc_mat4 sc_mat4_place(sc_vec3 position, sc_quat rotation, float scale);

/* `second` after `first`. */
SC_API sc_mat4 sc_mat4_multiply(sc_mat4 second, sc_mat4 first);

/* A matrix that has no inverse gives the identity. */
SC_API sc_mat4 sc_mat4_inverse(sc_mat4 matrix);

/* A point is moved by the translation, and a direction is not. NULL changes neither. */
SC_API sc_vec3 sc_mat4_point(const sc_mat4 *matrix, sc_vec3 point);
SC_API sc_vec3 sc_mat4_direction(const sc_mat4 *matrix, sc_vec3 direction);

#endif
