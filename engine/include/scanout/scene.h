/* Drawing in three dimensions.
 *
 * sc_set_camera starts a scene. In a scene, opaque things hide one another by depth, in whatever
 * order they come. Blended things are drawn after them, in the order given; they are hidden by the
 * opaque ones, and hide nothing. The next camera, viewport, clip rectangle or 2D order ends the
 * scene, and what follows is drawn over it. So draw the world first and the interface afterwards.
 *
 * A face's front is the side from which its points run counter-clockwise. */
#ifndef SCANOUT_SCENE_H
#define SCANOUT_SCENE_H

#include <scanout/draw.h>

/* ---- Camera, light and fog, which last until the channel is closed, and the sky ---- */

typedef struct sc_camera {
    sc_vec3 position;
    sc_vec3 target;      /* the point that it looks at; if that is `position`, it looks along -z */
    sc_vec3 up;          /* default: y */
    float field_of_view; /* from top to bottom; default 60 degrees, SC_PI / 3 */
    float near, far;     /* nothing is drawn outside these distances; default 0.1 and 1000 */
    uint32_t literal;    /* set by sc_default_camera */
    /* If not 0, there is no perspective, and the view is this many units from top to bottom. */
    float orthographic_height;
    uint32_t antialias; /* true smooths the edges of faces and lines */
    SC_RESERVED(3);
} sc_camera;

/* The defaults, after which a field of view, `near` or `far` of 0 shows nothing. */
SC_API sc_camera sc_default_camera(void);

/* Starts a scene that fills the viewport. NULL, the default, looks from the origin along -z. */
SC_API void sc_set_camera(sc_channel *view, const sc_camera *camera);

/* Where a point of the world falls in the viewport. False if it is behind the near plane. */
SC_API bool sc_project(const sc_channel *view, sc_vec3 point, sc_vec2 *pixel);

/* What lies under a point, such as the mouse, when the camera's scene fills `viewport`. Both are in
 * the picture's pixels. The ray starts level with the camera, and its direction has length 1, or 0
 * if the camera makes no sense. Any thread. */
SC_API sc_ray3 sc_camera_ray(const sc_camera *camera, sc_rect viewport, sc_vec2 point);

/* False if no part of the sphere can be seen. Meshes make this test by themselves. */
SC_API bool sc_sphere_in_view(const sc_channel *view, sc_vec3 center, float radius);

/* A vertex's colour is multiplied by `ambient` plus the part of `color` that falls on it. */
typedef struct sc_light {
    sc_vec3 direction; /* in which the light travels */
    sc_color color;
    sc_color ambient;
    SC_RESERVED(6);
} sc_light;

/* For what follows. NULL, the default, leaves vertex colours as they are. */
SC_API void sc_set_light(sc_channel *view, const sc_light *light);

#define SC_MAX_POINT_LIGHTS 32

/* A lamp. At a distance d it gives color * intensity * (1 - (d / range)^2)^2. */
typedef struct sc_point_light {
    sc_vec3 position;
    sc_color color;  /* default white */
    float intensity; /* default 1 */
    float range;     /* default 10 */
    /* A direction makes it a spot light, which fades out between two angles from that axis. */
    sc_vec3 direction;
    float inner_angle, outer_angle; /* default 0 and SC_PI / 4 */
    bool per_vertex;                /* cheaper, and with no highlight on any material */
    uint32_t literal;               /* set by sc_default_point_light */
    SC_RESERVED(4);
} sc_point_light;

/* The defaults, after which a colour, intensity, range or outer angle of 0 gives no light. */
SC_API sc_point_light sc_default_point_light(void);

/* Up to SC_MAX_POINT_LIGHTS for what follows, in place of the last ones; they are copied. They add
 * to sc_set_light's light, or without that to darkness. They cast no shadows. */
SC_API void sc_set_point_lights(sc_channel *view, const sc_point_light *lights, int count);

/* Where shadows fall. The smaller the sphere, the sharper they are, so let it follow the player. */
typedef struct sc_shadows {
    sc_vec3 center;
    float radius;
    int size; /* of the shadow map, from 16 to 4096 texels; default 1024 */
    SC_RESERVED(6);
} sc_shadows;

/* Makes sc_set_light's light cast soft shadows from the opaque and cut-out meshes, faces and strips
 * that follow, seen or not. A scene has one shadow map, for the sphere and the light's direction
 * that it first draws with. NULL, the default, means none. */
SC_API void sc_set_shadows(sc_channel *view, const sc_shadows *shadows);

typedef struct sc_fog {
    sc_color color;
    float start, end; /* it thickens evenly between these distances ahead of the camera */
    SC_RESERVED(4);
} sc_fog;

/* For the whole scene, so set it before drawing. NULL, the default, means none. */
SC_API void sc_set_fog(sc_channel *view, const sc_fog *fog);

typedef struct sc_sky {
    sc_color zenith, horizon, ground; /* a gradient, from straight up to straight down */
    sc_texture texture; /* or a panorama: u runs once round, v from zenith to ground */
    sc_filter filter;
    SC_RESERVED(6);
} sc_sky;

/* Fills what the scene leaves uncovered, and costs only there. No sc_clear is needed. */
SC_API void sc_draw_sky(sc_channel *view, const sc_sky *sky);

typedef struct sc_cube_map {
    /* Right, left, top, bottom, front and back, as the default camera would see them by turning.
     * Or only the first, with all six in it: in that order in a row, a column, or two rows of
     * three, or as a cross that is four faces wide or four high. */
    sc_texture faces[6];
    sc_filter filter;
    SC_RESERVED(6);
} sc_cube_map;

/* As sc_draw_sky, with a picture on each side of a cube. */
SC_API void sc_draw_cube_sky(sc_channel *view, const sc_cube_map *cube);

/* ---- What things are made of ---- */

typedef struct sc_vertex {
    sc_vec3 position;
    float u, v;     /* (0, 0) is the texture's top left corner and (1, 1) its bottom right */
    sc_color color; /* multiplies the texture; 0 means white, so fade out by alpha alone */
} sc_vertex;

/* Lays a texture over space, so that many faces share it and need no u and v of their own. A point
 * p, in its mesh's space, gets u = dot(p - origin, u_axis) and v = dot(p - origin, v_axis). */
typedef struct sc_mapping {
    sc_vec3 origin, u_axis, v_axis;
} sc_mapping;

typedef enum sc_shading {
    /* For each pixel under point lights or shadows, or if the material has what needs it. */
    SC_SHADING_AUTO,
    SC_SHADING_PER_VERTEX, /* fastest: no highlight, emission, light map or shadow on it */
    SC_SHADING_PER_PIXEL
} sc_shading;

/* A NULL material means the defaults: opaque, and the colour of the vertices. */
typedef struct sc_material {
    sc_texture texture;
    sc_color color; /* multiplies the vertices' colours; default white */
    sc_filter filter;
    sc_blend blend;
    sc_mapping mapping; /* default: the vertices' own u and v */
    sc_vec2 scroll;     /* added to u and v */
    bool clamp;         /* stretch the texture's edge instead of repeating it */
    bool alpha_test;    /* opaque, with holes where the texture's alpha is under a half */
    bool two_sided;     /* draw the backs too, lit as backs */
    bool unlit;         /* ignore lights and shadows */
    bool no_fog;
    uint32_t literal; /* set by sc_default_material */

    /* These four are shaded for each pixel. Billboards ignore them. */
    sc_color specular; /* the colour of highlights; default: none */
    sc_color emission; /* added to the lit colour; default: none, or white with a texture */
    sc_texture emission_texture; /* multiplies `emission`, and lies as `texture` does */
    sc_texture light_map;        /* stands in for the ambient light; see `light_map_coords` */

    uint8_t shininess;  /* Phong's exponent: the higher, the smaller a highlight; default 32 */
    uint8_t shading;    /* an sc_shading */
    uint8_t depth_bias; /* for decals: each step counts as nearer by 1/2048 of the distance */
    bool casts_no_shadow;
    SC_RESERVED(2);
} sc_material;

/* The defaults, after which a colour of 0 is transparent black. */
SC_API sc_material sc_default_material(void);

/* ---- Meshes, which are made once and cost little to draw ---- */

#define SC_MAX_FACE_POINTS 6

typedef struct sc_mesh {
    uint32_t id;
} sc_mesh;

typedef enum sc_topology {
    SC_TRIANGLES,
    SC_TRIANGLE_STRIP, /* each point after the second adds a triangle; 0, 1, 2 is a front */
    SC_QUAD_STRIP,     /* each pair after the first adds a quad; 0, 1, 3, 2 is a front */
    SC_FACES           /* flat and convex, each of as many points as `face_sizes` says */
} sc_topology;

typedef struct sc_mesh_desc {
    const sc_vertex *vertices;
    size_t vertex_count;
    const sc_vec3 *normals;  /* one for each vertex; default: the mean of the faces that share it */
    const uint32_t *indices; /* default: the vertices in their order */
    size_t index_count;
    sc_topology topology;
    const uint8_t *face_sizes; /* for SC_FACES: from 3 to SC_MAX_FACE_POINTS each */
    size_t face_count;
    bool flat;                       /* light each face evenly, by its own normal */
    const sc_vec2 *light_map_coords; /* from 0 to 1, for each vertex; default: its u and v */
    SC_RESERVED(9 - 2 * sizeof(void *) / 4);
} sc_mesh_desc;

/* Copies everything. An index past the end, or a number that is not finite, is an error. */
SC_API sc_mesh sc_create_mesh(sc_engine *engine, const sc_mesh_desc *desc, sc_error *error);

/* Gives a mesh a new shape, of any size, at the cost of creating one. What has been drawn already
 * keeps the old shape, as the mesh does after a failure. */
SC_API bool sc_update_mesh(sc_engine *engine, sc_mesh handle, const sc_mesh_desc *desc,
                           sc_error *error);

/* A mesh as triangles. The vertices keep their order, but those that no face uses are left out. */
typedef struct sc_mesh_data {
    sc_vertex *vertices;
    size_t vertex_count;
    sc_vec3 *normals;  /* of length 1; NULL if the mesh is flat */
    uint32_t *indices; /* three for each triangle */
    size_t index_count;
    sc_vec2 *light_map_coords; /* NULL if it was given none */
    SC_RESERVED(8);
} sc_mesh_data;

/* A copy, in one block that the game must free(). */
SC_API sc_mesh_data *sc_read_mesh(sc_engine *engine, sc_mesh handle, sc_error *error);

/* The handle is stale at once. The memory is freed after the last frame that shows it. */
SC_API void sc_destroy_mesh(sc_engine *engine, sc_mesh handle);

/* `transform` takes the mesh into the world; NULL leaves it where it is. */
SC_API void sc_draw_mesh(sc_channel *view, sc_mesh handle, const sc_material *material,
                         const sc_mat4 *transform);

/* ---- Geometry that changes every frame, given in the world's space ---- */

/* A flat, convex face of 3 to SC_MAX_FACE_POINTS points, lit by its own normal. */
SC_API void sc_draw_face(sc_channel *view, const sc_material *material, const sc_vertex *points,
                         int count);

/* Strips as sc_topology describes them, for trails and beams. They are not lit. */
SC_API void sc_draw_triangle_strip(sc_channel *view, const sc_material *material,
                                   const sc_vertex *points, int count);
SC_API void sc_draw_quad_strip(sc_channel *view, const sc_material *material,
                               const sc_vertex *points, int count);

/* A line from each even point to the next, `width` pixels wide at any distance. They are not lit,
 * and cast no shadows. */
SC_API void sc_draw_lines(sc_channel *view, const sc_material *material, const sc_vertex *points,
                          int count, float width);

/* A picture that always faces the camera. */
typedef struct sc_billboard {
    sc_vec3 position;    /* of its centre */
    float width, height; /* in the world's units; the default height is the width */
    float rotation;      /* clockwise */
    sc_color color;      /* default white */
    sc_rect source;      /* in texels; default: the whole texture */
    uint32_t literal;    /* set by sc_default_billboard */
    SC_RESERVED(2);
} sc_billboard;

/* The defaults, one unit wide and with SC_AUTO for the other sizes. A size of 0 then draws nothing,
 * and a colour of 0 is transparent. */
SC_API sc_billboard sc_default_billboard(void);

/* One tree, or a cloud of particles. They are not lit, and are alpha-blended unless the material
 * says otherwise; alpha-blended ones are drawn from back to front. */
SC_API void sc_draw_billboards(sc_channel *view, const sc_material *material,
                               const sc_billboard *billboards, int count);

#endif
