/* Cuts a list of triangles into meshlets: runs of triangles with few enough vertices for a byte
 * to name each, and with a sphere round them, so that a run is culled and transformed as one. */
#ifndef ENGINE_RENDER_RESOURCES_MESHLETS_H
#define ENGINE_RENDER_RESOURCES_MESHLETS_H

#include "engine/render/resources/mesh.h"

typedef struct triangle_list {
    const sc_vertex *vertices;
    const sc_vec3 *normals; /* of any length; NULL gives each triangle its own */
    size_t vertex_count;
    const uint32_t *corners;
    size_t triangle_count;
    const sc_vec2 *light_map_coords; /* or NULL */
} triangle_list;

sc_vec3 meshlets_face_normal(const triangle_list *list, size_t triangle);

/* One block from malloc, or NULL. The triangles keep their order. */
mesh *meshlets_build(const triangle_list *list);

#endif
