/* Geometry as the kernels read it: in meshlets, which are small enough to stay in the cache, to
 * be culled one by one, and to be shared out among threads. */
#ifndef ENGINE_RENDER_RESOURCES_MESH_H
#define ENGINE_RENDER_RESOURCES_MESH_H

#include <scanout/scene.h>

#include <string.h>

#include "engine/base/util.h"
#include "engine/render/resources/resource.h"

enum { MESHLET_VERTICES = 256, MESHLET_TRIANGLES = 512 };

typedef enum vertex_field {
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_U,
    FIELD_V,
    FIELD_COLOR,
    FIELD_NORMAL_X,
    FIELD_NORMAL_Y,
    FIELD_NORMAL_Z,
    FIELD_COUNT
} vertex_field;

typedef struct sphere {
    sc_vec3 center;
    float radius;
} sphere;

typedef struct meshlet {
    uint32_t *fields; /* every x, then every y and so on, and after them the corners */
    int vertex_count, triangle_count;
    sphere bounds;
    const float *light_map_u, *light_map_v; /* NULL if they are the fields' u and v */
    const uint8_t
        *is_inner; /* 1 for each vertex that smooth faces surround; NULL if none is known */
} meshlet;

typedef struct mesh {
    resource lifetime;
    sphere bounds;
    const uint32_t *sources; /* for each vertex of each meshlet: which of those given it is */
    size_t source_count;
    bool is_flat;
    struct mesh_rig *rig; /* NULL, or its own */
    int meshlet_count;
    meshlet meshlets[];
} mesh;

static inline size_t meshlet_bytes(int vertex_count, int triangle_count) {
    return (vertex_count * FIELD_COUNT + (triangle_count * 3 + 3) / 4) * sizeof(uint32_t);
}

static inline uint32_t *meshlet_field(const meshlet *part, vertex_field field) {
    return part->fields + field * part->vertex_count;
}

static inline float meshlet_number(const meshlet *part, vertex_field field, int slot) {
    float number;
    memcpy(&number, meshlet_field(part, field) + slot, sizeof number);
    return number;
}

static inline sc_vec3 meshlet_vector(const meshlet *part, vertex_field x_field, int slot) {
    return sc_v3(meshlet_number(part, x_field, slot), meshlet_number(part, x_field + 1, slot),
                 meshlet_number(part, x_field + 2, slot));
}

/* Three vertex numbers for each triangle. */
static inline uint8_t *meshlet_corners(const meshlet *part) {
    return (uint8_t *)meshlet_field(part, FIELD_COUNT);
}

void meshlet_set_vertex(const meshlet *part, int index, const sc_vertex *vertex, sc_vec3 normal);

/* Which of a row of points make its triangle `index`. SC_FACES stands for one face. */
void mesh_triangle_at(sc_topology topology, size_t index, size_t points[3]);
size_t mesh_triangles_in(sc_topology topology, size_t point_count);

/* As long as twice the triangle's area. */
sc_vec3 mesh_normal_of(sc_vec3 first, sc_vec3 second, sc_vec3 third);

bool mesh_vertex_is_finite(const sc_vertex *vertex);

/* No direction is stretched more than this. */
float mesh_largest_scale(const sc_mat4 *transform);

static inline bool mesh_is_mirrored(const sc_mat4 *transform) {
    const float *m = transform->m;
    return sc_vec3_dot(sc_vec3_cross(sc_v3(m[0], m[1], m[2]), sc_v3(m[4], m[5], m[6])),
                       sc_v3(m[8], m[9], m[10])) < 0;
}

/* Grows a box to hold the point. */
static inline void mesh_enclose(sc_vec3 *low, sc_vec3 *high, sc_vec3 at) {
    *low = sc_v3(min_float(low->x, at.x), min_float(low->y, at.y), min_float(low->z, at.z));
    *high = sc_v3(max_float(high->x, at.x), max_float(high->y, at.y), max_float(high->z, at.z));
}

#endif
