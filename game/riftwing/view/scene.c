/* The light, and ways of drawing that the view's parts share. */
#include "scene.h"

#include "../art/palette.h"

#define SHADOW_RADIUS 170.0f

void scene_choose_quality(scene *stage, bool smooth) {
    /* A small view usually means a slow board, and its pixels are about as coarse as the texels. */
    enum { SMALL_VIEW = 400, MODEST_VIEW = 540, LARGE_VIEW = 720 };
    static const float reach[QUALITY_COUNT] = {
        [QUALITY_LOW] = 1, [QUALITY_MEDIUM] = 1.3f, [QUALITY_HIGH] = 2};
    landscape_kind land = stage->now.state->setup.landscape;
    stage->weather = climate_of(land);
    stage->surroundings = &stage->assets->landscapes[land];

    float height = sc_view_size(stage->view).y;
    bool is_low = stage->level == QUALITY_LOW;
    stage->filter =
        smooth && (height > SMALL_VIEW || !is_low) ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST;
    /* The soft textures have about a texel for each pixel of a modest view. */
    stage->soft_filter = is_low && height <= MODEST_VIEW ? SC_FILTER_NEAREST : stage->filter;
    stage->camera.far =
        VIEW_DISTANCE * sc_lerp(0.8f, 1, smooth_step(SMALL_VIEW, LARGE_VIEW, height));
    stage->camera.antialias = !is_low;
    stage->detail_distance = (380 + 0.3f * height) * reach[stage->level];
    if (stage->level == QUALITY_HIGH) {
        sc_vec3 ahead =
            sc_vec3_normalize(sc_vec3_sub(stage->camera.target, stage->camera.position));
        stage->shadows =
            (sc_shadows){.center = moved(stage->camera.position, ahead, 0.75f * SHADOW_RADIUS),
                         .radius = SHADOW_RADIUS,
                         .size = height >= LARGE_VIEW ? 2048 : 1024};
    }
}

void scene_begin(const scene *stage) {
    sc_set_camera(stage->view, &stage->camera);
    sc_set_fog(stage->view,
               &(sc_fog){.color = stage->weather->haze, .start = 220, .end = stage->camera.far});
    scene_set_light(stage, stage->weather->on_ships);
    if (stage->shadows.radius > 0)
        sc_set_shadows(stage->view, &stage->shadows);
}

void scene_set_light(const scene *stage, lighting light) {
    sc_set_light(stage->view,
                 &(sc_light){.direction = sc_vec3_scale(stage->weather->towards_sun, -1),
                             .color = light.sun,
                             .ambient = light.shade});
}

void draw_model(const scene *stage, const model *shape, const sc_mat4 *place, bool flash) {
    sc_material plated = {.texture = stage->assets->textures[TEXTURE_PANELS],
                          .filter = stage->filter,
                          .shading = SC_SHADING_PER_VERTEX};
    if (stage->level == QUALITY_HIGH) {
        plated.shading = SC_SHADING_PER_PIXEL;
        plated.specular = SC_RGB(130, 130, 140);
        plated.shininess = 20;
    }
    sc_material shining = {.unlit = true};
    if (shape->body.id)
        sc_draw_mesh(stage->view, shape->body, flash ? &shining : &plated, place);
    if (shape->lamps.id)
        sc_draw_mesh(stage->view, shape->lamps, &shining, place);
}

sc_material glowing(const scene *stage, texture_name texture) {
    return (sc_material){.texture = stage->assets->textures[texture],
                         .filter = stage->soft_filter,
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

/* The glow is cut off by `trim` of its height at each end. */
static void draw_stretched_glow(const scene *stage, sc_vec3 tail, sc_vec3 head, float width,
                                sc_color color, sc_blend blend, float trim) {
    sc_vec3 side = sc_vec3_normalize(
        sc_vec3_cross(sc_vec3_sub(head, tail), sc_vec3_sub(head, stage->camera.position)));
    float reach = GLOW_REACH * width / 2;
    sc_vertex points[] = {{moved(tail, side, -reach), GLOW_MARGIN, trim, color},
                          {moved(tail, side, reach), 1 - GLOW_MARGIN, trim, color},
                          {moved(head, side, -reach), GLOW_MARGIN, 1 - trim, color},
                          {moved(head, side, reach), 1 - GLOW_MARGIN, 1 - trim, color}};
    sc_material material = glowing(stage, TEXTURE_GLOW);
    material.blend = blend;
    sc_draw_quad_strip(stage->view, &material, points, COUNT_OF(points));
}

void draw_streak(const scene *stage, sc_vec3 tail, sc_vec3 head, float width, sc_color color,
                 sc_blend blend) {
    draw_stretched_glow(stage, sc_vec3_lerp(tail, head, GLOW_MARGIN),
                        sc_vec3_lerp(head, tail, GLOW_MARGIN), width, color, blend, GLOW_MARGIN);
}

void draw_ray(const scene *stage, sc_vec3 tail, sc_vec3 head, float width, sc_color color,
              sc_blend blend) {
    draw_stretched_glow(stage, tail, head, width, color, blend, 0.5f);
}
