/* The vector scenes, drawn by Cairo. */
#include <cairo.h>
#include <math.h>

#include "tools/bench/peers/peer.h"

static cairo_t *context;

bool peer_start(const bench_scene *scene, uint32_t *screen) {
    context = cairo_create(cairo_image_surface_create_for_data(
        (unsigned char *)screen, CAIRO_FORMAT_RGB24, BENCH_WIDTH, BENCH_HEIGHT, BENCH_WIDTH * 4));
    cairo_set_line_width(context, BENCH_CHART_WIDTH);
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND);
    return scene->shapes && cairo_status(context) == CAIRO_STATUS_SUCCESS;
}

static void set_color(sc_color color) {
    cairo_set_source_rgba(context, (color >> 16 & 255) / 255., (color >> 8 & 255) / 255.,
                          (color & 255) / 255., (color >> 24) / 255.);
}

static void draw_card(const bench_shape *card) {
    float radius = card->radius, left = card->area.x + radius, top = card->area.y + radius;
    float right = left + card->area.width - 2 * radius;
    float bottom = top + card->area.height - 2 * radius;
    cairo_arc(context, right, top, radius, -M_PI_2, 0);
    cairo_arc(context, right, bottom, radius, 0, M_PI_2);
    cairo_arc(context, left, bottom, radius, M_PI_2, M_PI);
    cairo_arc(context, left, top, radius, M_PI, 3 * M_PI_2);
    cairo_fill(context);
}

static void draw_blob(const sc_vec2 *at) {
    cairo_move_to(context, at->x, at->y);
    for (int curve = 0; curve < BENCH_BLOB_CURVES; curve++, at += 3)
        cairo_curve_to(context, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y);
    cairo_fill(context);
}

static void draw_chart(const sc_vec2 *points) {
    for (int i = 0; i < BENCH_CHART_POINTS; i++)
        cairo_line_to(context, points[i].x, points[i].y);
    cairo_stroke(context);
}

void peer_draw(const bench_scene *scene) {
    set_color(BENCH_BACKGROUND);
    cairo_paint(context);
    for (const bench_shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count;
         shape++) {
        set_color(shape->color);
        if (scene->kind == SCENE_CARDS)
            draw_card(shape);
        else if (scene->kind == SCENE_BLOBS)
            draw_blob(shape->points);
        else
            draw_chart(shape->points);
    }
}

void peer_finish(uint32_t *screen) {
    (void)screen;
}
