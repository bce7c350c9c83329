/* The sky and the light, and ways of drawing that the view's parts share. */
#include "scene.h"

#include "../art/palette.h"

/* Things in the sky move with the camera, as far off as the land lets them be. */
#define SKY_DEPTH 0.86f

static void draw_in_sky(const scene *stage, const sc_material *material, sc_vec3 direction,
                        sc_vec2 size, float tilt) {
    static const sc_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    sc_quat facing = sc_quat_multiply(sc_quat_look(direction, UP), sc_quat_euler(0, 0, tilt));
    sc_vertex points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        sc_vec3 local = {(corners[i].x - 0.5f) * size.x, (0.5f - corners[i].y) * size.y, -1};
        points[i] =
            (sc_vertex){.position = moved(stage->camera.position, sc_quat_rotate(facing, local),
                                          SKY_DEPTH * stage->camera.far),
                        .u = corners[i].x,
                        .v = corners[i].y};
    }
    sc_draw_face(stage->view, material, points, COUNT_OF(points));
}

static void draw_sky(const scene *stage) {
    const sc_texture *textures = stage->assets->textures;
    sc_draw_sky(stage->view, &(sc_sky){.texture = textures[TEXTURE_SKY], .filter = stage->filter});
    sc_material planet = {.texture = textures[TEXTURE_PLANET],
                          .filter = stage->filter,
                          .blend = SC_BLEND_ALPHA,
                          .clamp = true,
                          .unlit = true,
                          .no_fog = true};
    draw_in_sky(stage, &planet, sc_v3(0.55f, 0.36f, -0.75f), sc_v2(0.62f, 0.31f), -0.38f);
    sc_material sun = glowing(stage, TEXTURE_FLARE);
    sun.color = SUNLIGHT;
    sun.no_fog = true;
    draw_in_sky(stage, &sun, TOWARDS_SUN, sc_v2(0.3f, 0.3f), 0.3f);
}

void scene_choose_quality(scene *stage, bool smooth) {
    /* A small view usually means a slow board, and its pixels are about as coarse as the texels. */
    enum { SMALL_VIEW = 400, LARGE_VIEW = 720 };
    float height = sc_view_size(stage->view).y;
    stage->filter = smooth && height > SMALL_VIEW ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST;
    stage->camera.far =
        VIEW_DISTANCE * sc_lerp(0.8f, 1, smooth_step(SMALL_VIEW, LARGE_VIEW, height));
    stage->detail_distance = 380 + 0.3f * height;
}

void scene_begin(const scene *stage) {
    sc_set_camera(stage->view, &stage->camera);
    sc_set_fog(stage->view, &(sc_fog){.color = HAZE_COLOR, .start = 220, .end = stage->camera.far});
    sc_set_light(stage->view, &(sc_light){.direction = sc_vec3_scale(TOWARDS_SUN, -1),
                                          .color = color_scaled(SUNLIGHT, 0.66f),
                                          .ambient = SC_RGB(170, 164, 196)});
    draw_sky(stage);
}

void draw_model(const scene *stage, const model *shape, const sc_mat4 *place, bool flash) {
    sc_material plated = {.texture = stage->assets->textures[TEXTURE_PANELS],
                          .filter = stage->filter};
    sc_material shining = {.unlit = true};
    if (shape->body.id)
        sc_draw_mesh(stage->view, shape->body, flash ? &shining : &plated, place);
    if (shape->lamps.id)
        sc_draw_mesh(stage->view, shape->lamps, &shining, place);
}

sc_material glowing(const scene *stage, texture_name texture) {
    return (sc_material){.texture = stage->assets->textures[texture],
                         .filter = stage->filter,
                         .blend = SC_BLEND_ADD,
                         .clamp = true,
                         .two_sided = true,
                         .unlit = true};
}

void batch_begin(sprite_batch *batch, const scene *stage, sc_material material) {
    batch->view = stage->view;
    batch->material = material;
    batch->count = 0;
}

void batch_add(sprite_batch *batch, sc_billboard sprite) {
    if (batch->count == COUNT_OF(batch->sprites))
        batch_flush(batch);
    batch->sprites[batch->count++] = sprite;
}

void batch_flush(sprite_batch *batch) {
    if (batch->count)
        sc_draw_billboards(batch->view, &batch->material, batch->sprites, batch->count);
    batch->count = 0;
}

void draw_streak(const scene *stage, sc_vec3 tail, sc_vec3 head, float width, sc_color color,
                 sc_blend blend) {
    sc_vec3 side = sc_vec3_normalize(
        sc_vec3_cross(sc_vec3_sub(head, tail), sc_vec3_sub(head, stage->camera.position)));
    sc_vertex points[] = {{moved(tail, side, -width / 2), 0, 0, color},
                          {moved(tail, side, width / 2), 1, 0, color},
                          {moved(head, side, -width / 2), 0, 1, color},
                          {moved(head, side, width / 2), 1, 1, color}};
    sc_material material = glowing(stage, TEXTURE_GLOW);
    material.blend = blend;
    sc_draw_quad_strip(stage->view, &material, points, COUNT_OF(points));
}
