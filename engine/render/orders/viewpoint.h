/* What a camera sees. Any thread. */
#ifndef ENGINE_RENDER_ORDERS_VIEWPOINT_H
#define ENGINE_RENDER_ORDERS_VIEWPOINT_H

#include <math.h>

#include "engine/render/orders/orders.h"

/* A direction in the camera's space: to the right, up and ahead. */
static inline sc_vec3 viewpoint_turn(const viewpoint *eye, sc_vec3 direction) {
    return sc_v3(sc_vec3_dot(direction, eye->right), sc_vec3_dot(direction, eye->up),
                 sc_vec3_dot(direction, eye->forward));
}

/* A point in that space. */
static inline sc_vec3 viewpoint_locate(const viewpoint *eye, sc_vec3 point) {
    return viewpoint_turn(eye, sc_vec3_sub(point, eye->position));
}

/* Pixels for each unit. */
static inline float viewpoint_scale(const viewpoint *eye, float distance) {
    return eye->is_orthographic ? eye->focal : eye->focal / distance;
}

static inline sc_vec2 viewpoint_project(const viewpoint *eye, sc_vec3 located) {
    float scale = viewpoint_scale(eye, located.z);
    return sc_v2(eye->center.x + located.x * scale, eye->center.y - located.y * scale);
}

/* The step in the world that moves a point at this distance by so many pixels. */
static inline sc_vec3 viewpoint_aside(const viewpoint *eye, sc_vec2 pixels, float distance) {
    float scale = viewpoint_scale(eye, distance);
    return sc_vec3_sub(sc_vec3_scale(eye->right, pixels.x / scale),
                       sc_vec3_scale(eye->up, pixels.y / scale));
}

/* What is interpolated and compared for depth. It changes evenly over the screen, and is greater
 * for what is nearer. Without perspective, minus the distance stands in for its inverse. */
static inline float viewpoint_inverse_depth(const viewpoint *eye, float distance) {
    return eye->is_orthographic ? -distance : 1 / distance;
}

static inline bool viewpoint_sees(const viewpoint *eye, sc_vec3 center, float radius) {
    sc_vec3 at = viewpoint_locate(eye, center);
    return at.z + radius >= eye->near && at.z - radius <= eye->far &&
           fabsf(at.x) * eye->side_normal.x - at.z * eye->side_normal.y <= radius + eye->reach.x &&
           fabsf(at.y) * eye->top_normal.x - at.z * eye->top_normal.y <= radius + eye->reach.y;
}

#endif
