/* The title's flight and its chrome. */
#include "logo.h"

#include "../art/palette.h"

#include <math.h>

#define DUSK SC_RGB(24, 20, 110)
#define LOGO_WIDTH 8.6f
#define LENS 0.5f /* radians from top to bottom */

/* A spark of light runs along the letters now and then. */
static void draw_glint(sc_channel *view, const art *assets, const sc_mat4 *place, float seconds) {
    float progress = fmodf(seconds, 5) - 2;
    if (progress <= 0 || progress >= 1)
        return;
    sc_billboard glint = {
        .position = sc_mat4_point(place, sc_v3((progress - 0.47f) * LOGO_WIDTH, 0.58f, 0.5f)),
        .width = 0.1f + 2.6f * sc_sin(SC_PI * progress),
        .rotation = 2 * progress};
    sc_material light = {.texture = assets->textures[TEXTURE_FLARE],
                         .filter = SC_FILTER_BILINEAR,
                         .blend = SC_BLEND_ADD};
    sc_draw_billboards(view, &light, &glint, 1);
}

void logo_draw(sc_channel *view, const art *assets, float arrival, float seconds) {
    sc_vec2 size = sc_view_size(view);
    float height =
        LOGO_WIDTH / fminf(0.86f * size.x / size.y, 1.25f); /* of the view, at the logo */
    float distance = height / LENS, coming = 1 - saturated(arrival);
    coming *= coming * coming;
    sc_color shade = sc_with_opacity(DUSK, 0.62f * saturated(arrival)),
             clear = sc_with_opacity(DUSK, 0);
    sc_gradient(view, (sc_rect){0, 0, size.x, 0.55f * size.y}, shade, shade, clear, clear);
    sc_set_camera(view,
                  &(sc_camera){.position = {0, 0, distance}, .field_of_view = LENS, .near = 1});
    sc_set_light(view, &(sc_light){.direction = {0.4f, 0.5f, -0.6f},
                                   .color = SC_WHITE,
                                   .ambient = SC_RGB(90, 80, 120)});

    sc_quat turn =
        sc_quat_euler(0.10f * sc_sin(0.7f * seconds) + 2 * SC_PI * coming, -0.06f, -0.8f * coming);
    sc_mat4 place = sc_mat4_place(sc_v3(0, 0.27f * height, -160 * coming), turn, 1);
    sc_material chrome = {
        .texture = assets->textures[TEXTURE_CHROME],
        .filter = SC_FILTER_BILINEAR,
        .mapping = {.origin = {0, 0.66f, 0}, .u_axis = {0.25f, 0, 0}, .v_axis = {0, -0.76f, 0}},
        .scroll = {fmodf(0.06f * seconds, 1), 0},
        .unlit = true};
    sc_draw_mesh(view, assets->logo.body, NULL, &place);
    sc_draw_mesh(view, assets->logo.lamps, &chrome, &place);
    draw_glint(view, assets, &place, seconds);
}
