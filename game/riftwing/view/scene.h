/* What every part of one 3D view is drawn with. */
#ifndef RIFTWING_SCENE_H
#define RIFTWING_SCENE_H

#include "../art/art.h"
#include "../art/climate.h"
#include "quality.h"
#include "space.h"

typedef struct scene {
    sc_channel *view;
    const art *assets;
    moment now;
    sc_camera camera;
    quality level;

    const climate *weather;
    const scenery *surroundings;
    sc_filter filter;
    sc_filter soft_filter; /* for smoke, glows and the planet, which have no hard edges */
    sc_shadows shadows;    /* of no radius, if there are none */
    float detail_distance; /* beyond this, things are drawn more simply */
} scene;

/* Fills in the second part, and how far the camera sees, to suit the level and the size of the
 * view. */
void scene_choose_quality(scene *stage, bool smooth);

/* Sets the camera, light, shadows and fog. */
void scene_begin(const scene *stage);

/* For what is drawn next. A scene begins with the light for ships. */
void scene_set_light(const scene *stage, lighting light);

/* With `flash`, the body shines too. */
void draw_model(const scene *stage, const model *shape, const sc_mat4 *place, bool flash);

/* For a sprite that gives light. */
sc_material glowing(const scene *stage, texture_name texture);

/* Gathers billboards of one material, to draw many with each call. */
typedef struct sprite_batch {
    sc_channel *view;
    sc_material material;
    sc_billboard sprites[256];
    int count;
} sprite_batch;

void batch_begin(sprite_batch *batch, const scene *stage, sc_material material);
void batch_add(sprite_batch *batch, sc_billboard sprite);
void batch_flush(sprite_batch *batch);

/* A streak of light from `tail` to `head`, turned to face the camera. */
void draw_streak(const scene *stage, sc_vec3 tail, sc_vec3 head, float width, sc_color color,
                 sc_blend blend);
/* The same, but as bright at its ends as in the middle. */
void draw_ray(const scene *stage, sc_vec3 tail, sc_vec3 head, float width, sc_color color,
              sc_blend blend);

#endif
