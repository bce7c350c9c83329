/* What a camera sees. Any thread. */
#ifndef ENGINE_RENDER_ORDERS_VIEWPOINT_H
#define ENGINE_RENDER_ORDERS_VIEWPOINT_H

#include <math.h>

#include "engine/render/orders/orders.h"

/* How far a point is to the right of the camera, above it and ahead of it. */
static inline sc_vec3 viewpoint_locate(const viewpoint *eye, sc_vec3 point) {
    sc_vec3 offset = sc_vec3_sub(point, eye->position);
    return sc_v3(sc_vec3_dot(offset, eye->right), sc_vec3_dot(offset, eye->up),
                 sc_vec3_dot(offset, eye->forward));
}

static inline sc_vec2 viewpoint_project(const viewpoint *eye, sc_vec3 located) {
    float scale = eye->focal / located.z;
    return sc_v2(eye->center.x + located.x * scale, eye->center.y - located.y * scale);
}

static inline bool viewpoint_sees(const viewpoint *eye, sc_vec3 center, float radius) {
    sc_vec3 at = viewpoint_locate(eye, center);
    return at.z + radius >= eye->near && at.z - radius <= eye->far &&
           fabsf(at.x) * eye->side_normal.x - at.z * eye->side_normal.y <= radius &&
           fabsf(at.y) * eye->top_normal.x - at.z * eye->top_normal.y <= radius;
}

#endif
