/* The seeded frame of vector shapes. Each order's numbers are rolled before it, since C leaves the
 * order of arguments open. */
#include <math.h>

#include "engine/base/util.h"
#include "tests/unit/render/busy_scene.h"

enum { WIDTH = 300, HEIGHT = 150, ORDERS = 60, POINTS = 8 };

typedef struct roll {
    uint32_t choices[8];
    sc_color color;
    float sizes[4]; /* from 0 to 1 */
    sc_vec2 points[POINTS];
    sc_rect area;
} roll;

static roll next_roll(uint64_t *state, bool is_wild) {
    roll made = {.color = busy_bits(state)};
    for (size_t i = 0; i < COUNT_OF(made.choices); i++)
        made.choices[i] = busy_bits(state);
    for (size_t i = 0; i < COUNT_OF(made.sizes); i++)
        made.sizes[i] = busy_number(state, is_wild, 0.02f, 1);
    for (int i = 0; i < POINTS; i++) {
        made.points[i].x = busy_number(state, is_wild, -40, WIDTH + 40);
        made.points[i].y = busy_number(state, is_wild, -40, HEIGHT + 40);
    }
    made.area = (sc_rect){made.points[0].x - 60, made.points[0].y - 40, 250 * made.sizes[2],
                          150 * made.sizes[3]};
    return made;
}

static void build_path(sc_channel *view, const roll *with) {
    const sc_vec2 *p = with->points;
    sc_begin_path(view);
    sc_move_to(view, p[0]);
    sc_cubic_to(view, p[1], p[2], p[3]);
    sc_line_to(view, p[4]);
    sc_quadratic_to(view, p[5], p[6]);
    if (with->choices[4] % 2)
        sc_close_path(view);
    sc_add_arc(view, p[7], 60 * with->sizes[1], with->sizes[2], 14 * with->sizes[3] - 7);
}

static void change_settings(sc_channel *view, const roll *with) {
    const sc_color_stop stops[] = {{0, with->color}, {0.4f, with->choices[5]}, {1, ~with->color}};
    sc_pop(view);
    sc_push(view);
    sc_set_blend(view, with->choices[0] % 12);
    if (with->choices[1] % 2)
        sc_transform(view, sc_v2(0.5f + with->sizes[0], with->sizes[1] - 0.5f),
                     sc_v2(with->sizes[2] - 0.5f, 0.5f + with->sizes[3]), sc_v2(9, -7));
    if (with->choices[2] % 4 == 0)
        sc_set_linear_gradient(view, with->points[1], with->points[2], stops, 3);
    if (with->choices[2] % 4 == 1)
        sc_set_radial_gradient(view, with->points[1], 200 * with->sizes[0], stops, 3);
    if (with->choices[3] % 3 == 0)
        sc_clip_rectangle(view, with->area, 50 * with->sizes[1]);
    if (with->choices[3] % 4 == 0) {
        build_path(view, with);
        sc_clip_path(view, with->choices[6] % 2);
    }
}

static void draw_triangles(sc_channel *view, const roll *with, sc_texture texture) {
    sc_vertex_2d corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = (sc_vertex_2d){with->points[i], 2 * with->sizes[i % 4] - 0.5f,
                                    with->sizes[(i + 1) % 4], with->choices[i < 3 ? i : 3]};
    sc_draw_triangles(view, &(sc_triangles){corners, 6,
                                            .texture = {with->choices[1] % 2 ? texture.id : 0},
                                            with->choices[2] % 2});
}

static void draw_shape(sc_channel *view, const roll *with, sc_texture texture) {
    const float *sizes = with->sizes;
    sc_pen pen = {20 * sizes[0],        with->choices[1] % 3,
                  with->choices[2] % 3, .dashes = {1 + 30 * sizes[1], 1 + 9 * sizes[2], 4},
                  with->choices[3] % 4, 99 * sizes[3]};
    build_path(view, with);
    switch (with->choices[0] % 12) {
    case 0:
        sc_rounded_rectangle(view, with->area, 40 * sizes[0], with->color);
        sc_outline(view, with->area, 40 * sizes[0], 9 * sizes[1], ~with->color);
        break;
    case 1:
        sc_box_shadow(view, with->area, 40 * sizes[0], 30 * sizes[1], with->color);
        break;
    case 2:
        sc_ellipse(view, with->points[0], sc_v2(90 * sizes[0], 60 * sizes[1]), with->color);
        sc_arc(view, with->points[1], 90 * sizes[0], sizes[1], 7 * sizes[2], 9 * sizes[3],
               SC_WHITE);
        break;
    case 3:
        sc_polyline(view, with->points, POINTS, 12 * sizes[0], with->color);
        sc_polygon(view, with->points, 5, ~with->color);
        break;
    case 4:
        sc_ring(view, with->points[0], 50 * sizes[0], 9 * sizes[1], with->color);
        sc_rectangle(view, with->area, with->color);
        break;
    case 5:
        draw_triangles(view, with, texture);
        break;
    case 6:
        sc_draw_sprite(view,
                       &(sc_sprite_desc){texture, .x = with->area.x, with->area.y,
                                         .scale = 20 * sizes[0], .rotation = sizes[1],
                                         .tint = with->color, .filter = SC_FILTER_SMOOTH_EDGES});
        break;
    case 7:
    case 8:
        sc_fill(view, with->choices[1] % 2, with->color);
        break;
    default:
        sc_stroke(view, &pen, with->color);
    }
}

uint64_t busy_shapes_hash(busy_scene scene, render_counts *counts) {
    offscreen *screen = offscreen_create_with(WIDTH, HEIGHT, scene.simd, 1 << 20);
    screen->threads = scene.threads;
    uint64_t state = scene.seed;
    sc_color texels[7 * 5];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = busy_bits(&state);
    sc_texture texture = offscreen_texture(screen, 7, 5, texels);
    sc_channel *view = offscreen_begin(screen);
    sc_clear(view, SC_RGB(90, 120, 60));
    sc_push(view);
    for (int i = 0; i < ORDERS; i++) {
        roll with = next_roll(&state, scene.is_wild);
        if (i % 4 == 3)
            change_settings(view, &with);
        else
            draw_shape(view, &with, texture);
    }
    return busy_finish(screen, counts);
}
