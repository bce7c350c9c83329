/* Cuts a polygon, concave or not, into triangles. */
#ifndef ENGINE_ASSETS_MODEL_POLYGON_H
#define ENGINE_ASSETS_MODEL_POLYGON_H

#include <scanout/math.h>

typedef struct polygon_corner {
    sc_vec3 position;
    uint32_t vertex; /* what the triangles name it by */

    double x, y; /* the rest is scratch */
    uint32_t previous, next;
    bool is_reflex;
} polygon_corner;

/* As long as twice the polygon's area, and pointing out of its front. */
sc_vec3 polygon_normal(const polygon_corner *corners, uint32_t count);

/* Writes count - 2 triangles, facing as the polygon does. Concave ones cost work, which is taken
 * from *budget; returns false if that runs out. */
bool polygon_triangulate(polygon_corner *corners, uint32_t count, uint32_t *indices,
                         int64_t *budget);

#endif
