/* Drawing the sky. */
#include "sky.h"

#include <math.h>

/* Things in the sky move with the camera, as far off as the land lets them be. */
#define SKY_DEPTH 0.86f

enum { CUTS = 6 };

/* Upright cuts through the part of a picture that is not clear: u, and half of the height in v.
 * Blending costs as much for a clear pixel as for any other. */
static const sc_vec2 planet_outline[CUTS] = {{0, 0.09f},      {0.268f, 0.21f}, {0.404f, 0.47f},
                                             {0.596f, 0.47f}, {0.732f, 0.21f}, {1, 0.09f}};
static const sc_vec2 sun_outline[CUTS] = {{0, 0.14f},    {0.14f, 0.37f}, {0.37f, 0.5f},
                                          {0.63f, 0.5f}, {0.86f, 0.37f}, {1, 0.14f}};

static void draw_in_sky(const scene *stage, const sc_material *material, const sc_vec2 *outline,
                        sc_vec3 direction, sc_vec2 size, float tilt) {
    sc_quat facing = sc_quat_multiply(sc_quat_look(direction, UP), sc_quat_euler(0, 0, tilt));
    sc_vertex points[2 * CUTS];
    for (int i = 0; i < COUNT_OF(points); i++) {
        sc_vec2 cut = outline[i / 2];
        float down = i % 2 ? cut.y : -cut.y;
        sc_vec3 local = {(cut.x - 0.5f) * size.x, -down * size.y, -1};
        points[i] =
            (sc_vertex){.position = moved(stage->camera.position, sc_quat_rotate(facing, local),
                                          SKY_DEPTH * stage->camera.far),
                        .u = cut.x,
                        .v = 0.5f + down};
    }
    sc_draw_quad_strip(stage->view, material, points, COUNT_OF(points));
}

/* They are drawn one by one, since a texel of the panorama is several pixels wide. */
static void draw_stars(const scene *stage) {
    const climate *weather = stage->weather;
    float distance = SKY_DEPTH * stage->camera.far, time = moment_seconds(stage->now);
    float lines = sc_view_size(stage->view).y;
    float pixel = fmaxf(distance * stage->camera.field_of_view / lines, 0.9f);
    int count = (int)((float)weather->stars * saturated(lines / 800)); /* or they look like snow */
    sc_material material = glowing(stage, TEXTURE_GLOW);
    material.no_fog = true;
    sprite_batch batch;
    batch_begin(&batch, stage, material);
    sc_random dice = {0};
    for (int i = 0; i < count; i++) {
        sc_vec3 direction = sc_vec3_normalize(to_space(roll_offset(&dice, UNIT, UNIT)));
        direction.y = fabsf(direction.y);
        float size = sc_random_float(&dice, 0.3f, 1);
        sc_vec3 at = moved(stage->camera.position, direction, distance);
        if (!sc_sphere_in_view(stage->view, at, 0) ||
            distance_between(direction, weather->towards_planet) < 0.25f * weather->planet_size)
            continue;
        float light = size * smooth_step(0.12f, 0.4f, direction.y) *
                      (0.85f + 0.15f * sc_sin(3 * time + (float)i));
        batch_add(&batch, (sc_billboard){.position = at,
                                         .width = pixel * (2.5f + 4 * size * size * size),
                                         .color = sc_with_opacity(PALE, light)});
    }
    batch_flush(&batch);
}

void sky_draw(const scene *stage) {
    const climate *weather = stage->weather;
    const sc_texture *textures = stage->surroundings->textures;
    sc_draw_sky(stage->view, &(sc_sky){.texture = textures[SCENERY_SKY], .filter = stage->filter});
    draw_stars(stage);
    sc_material planet = {.texture = textures[SCENERY_PLANET],
                          .filter = stage->soft_filter,
                          .blend = SC_BLEND_ALPHA,
                          .clamp = true,
                          .unlit = true,
                          .no_fog = true};
    draw_in_sky(stage, &planet, planet_outline, weather->towards_planet,
                sc_v2(weather->planet_size, weather->planet_size / 2), weather->planet_tilt);
    sc_material sun = glowing(stage, TEXTURE_FLARE);
    sun.color = weather->sun_disc;
    sun.no_fog = true;
    draw_in_sky(stage, &sun, sun_outline, weather->towards_sun,
                sc_v2(weather->sun_size, weather->sun_size), 0.3f);
}
