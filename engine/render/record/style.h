/* What the 3D calls share. */
#ifndef ENGINE_RENDER_RECORD_STYLE_H
#define ENGINE_RENDER_RECORD_STYLE_H

#include "engine/math/axes.h"
#include "engine/render/record/channel.h"

#define NEAREST 1e-5f

/* What a style is for. Each can do all that those before it can. */
typedef enum style_subject {
    SUBJECT_SPRITE, /* a sky or billboard */
    SUBJECT_LINE,   /* made of triangles, and so it can be shaded for each pixel */
    SUBJECT_STRIP,  /* casts shadows */
    SUBJECT_SURFACE /* has normals, and so it is lit */
} style_subject;

typedef struct style_choice {
    const sc_material *material; /* or NULL */
    sc_blend default_blend;
    style_subject subject;
} style_choice;

/* Records the scene and the style, unless they are the last ones. NULL, after any counting, if
 * nothing can be drawn. */
const face_style *scene_style(sc_channel *view, style_choice choice);

/* As channel_append. */
void *scene_append(sc_channel *view, const face_style *style, order_kind kind, size_t bytes,
                   int weight, pixel_box area);

/* The camera has no defaults left, and its `target` and `up` are not read. */
viewpoint camera_viewpoint(const sc_camera *camera, axes turned, sc_rect viewport);

/* For the scene that is under way; each is recorded when it is first asked for. The lights are in
 * the camera's space. NULL if there is none, or no room. */
const light_set *scene_point_lights(sc_channel *view);
shadow_map *scene_shadow_map(sc_channel *view);

/* False if nothing in the sphere can cast a shadow. */
bool scene_may_shadow(const sc_channel *view, sc_vec3 center, float radius);

/* It is finite only if all three are. */
static inline float sum_of(sc_vec3 vector) {
    return vector.x + vector.y + vector.z;
}

/* From 0 to 1, blue first. */
static inline float channel_of(sc_color color, int index) {
    return (float)(color >> 8 * index & 255) * (1.f / 255);
}

#endif
