/* A slow reference for 3D pictures. It casts a ray for each pixel, in doubles, follows the formulas
 * of docs/3d.md, and shares no code with the renderer. */
#ifndef TESTS_RAY_TRACER_H
#define TESTS_RAY_TRACER_H

#include <scanout/scene.h>

enum { TRACED_TEXTURE_SIZE = 32, TRACED_TRIANGLES = 400, TRACED_LIGHTS = 10 };

typedef struct traced_texture {
    sc_color texels[TRACED_TEXTURE_SIZE * TRACED_TEXTURE_SIZE];
} traced_texture;

/* In the world's space. */
typedef struct traced_vertex {
    sc_vertex own;
    sc_vec3 normal;
    sc_vec2 light_map_coords;
} traced_vertex;

/* Its `shading` is never SC_SHADING_AUTO, and its textures are bilinear. */
typedef struct traced_material {
    sc_material own;
    const traced_texture *texture, *emission_texture, *light_map;
} traced_material;

typedef struct traced_triangle {
    traced_vertex corners[3];
    const traced_material *material;
} traced_triangle;

/* No field is left to its default. A fog's `end` or the shadows' radius of 0 means none. */
typedef struct traced_world {
    int width, height;
    sc_color background;
    sc_camera camera;
    sc_fog fog;
    sc_light sun;
    sc_shadows shadows;
    sc_point_light lights[TRACED_LIGHTS];
    int light_count, triangle_count;
    traced_triangle triangles[TRACED_TRIANGLES];
} traced_world;

typedef struct traced_pixel {
    sc_color color;
    uint32_t sight; /* equal for pixels that see the same sides of the same things */
    bool is_unsure; /* it is near the edge of a shadow */
    bool is_shadowed;
} traced_pixel;

traced_pixel trace_pixel(const traced_world *world, int x, int y);

#endif
