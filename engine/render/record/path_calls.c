/* The public calls that build, keep and draw paths. */
#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/render/paths/outline.h"
#include "engine/render/record/paths.h"

/* ---- Building ---- */

void sc_begin_path(sc_channel *view) {
    if (channel_is_open(view))
        path_clear(&view->path);
}

void sc_move_to(sc_channel *view, sc_vec2 point) {
    if (channel_is_open(view))
        path_move(&view->path, point);
}

void sc_line_to(sc_channel *view, sc_vec2 point) {
    if (channel_is_open(view))
        path_line(&view->path, point);
}

void sc_quadratic_to(sc_channel *view, sc_vec2 control, sc_vec2 point) {
    if (channel_is_open(view))
        path_quadratic(&view->path, control, point);
}

void sc_cubic_to(sc_channel *view, sc_vec2 first_control, sc_vec2 second_control, sc_vec2 point) {
    if (channel_is_open(view))
        path_cubic(&view->path, first_control, second_control, point);
}

void sc_add_arc(sc_channel *view, sc_vec2 center, float radius, float start, float sweep) {
    if (channel_begin(view, __func__) &&
        channel_check(view, radius >= 0, "the radius is negative or NaN"))
        path_arc(&view->path, center, sc_v2(radius, radius), start, sweep);
}

void sc_add_rectangle(sc_channel *view, sc_rect area, float radius) {
    if (channel_begin(view, __func__) && path_box_is_usable(view, area, radius))
        path_rectangle(&view->path, area, radius);
}

void sc_close_path(sc_channel *view) {
    if (channel_is_open(view))
        path_close(&view->path);
}

/* ---- Drawing ---- */

void sc_fill(sc_channel *view, sc_fill_rule rule, sc_color color) {
    if (channel_begin_flat(view, __func__))
        path_record_shape(view, &view->path, rule, NULL, color);
}

sc_pen sc_default_pen(void) {
    return (sc_pen){.width = 1, .miter_limit = 4, .literal = LITERAL_ZEROS};
}

/* By the control points, and with every subpath closed, so never too short. */
static double length_at_most(const path_data *path) {
    double length = 0;
    for (int i = 1; i < path->point_count; i++)
        length += sc_vec2_length(sc_vec2_sub(path->points[i], path->points[i - 1]));
    for (int i = 0; i < path->verb_count; i++)
        if (path->verbs[i] == PATH_CLOSE)
            return 2 * length;
    return length;
}

static bool dashes_make_sense(const sc_channel *view, const sc_pen *pen) {
    bool are_lengths = pen->dash_count > 0 && pen->dash_count <= SC_MAX_DASHES;
    for (int i = 0; are_lengths && i < pen->dash_count; i++)
        are_lengths = pen->dashes[i] >= 0 && pen->dashes[i] < INFINITY;
    if (!channel_check(view, are_lengths && pen_period(pen) > 0 && isfinite(pen->dash_offset),
                       "the dashes must be up to 16 lengths, not negative or NaN, and not all 0"))
        return false;
    int in_period = pen->dash_count % 2 ? pen->dash_count : pen->dash_count / 2;
    double dashes = length_at_most(&view->path.data) / pen_period(pen) * in_period;
    return channel_check(view, view->path.fault || dashes <= 2 * SC_MAX_PATH_SEGMENTS,
                         "the stroke has over 500000 dashes; make them longer, or it shorter");
}

static bool shows_nothing(const path_builder *path, const sc_pen *pen) {
    return path->data.verb_count > 1 && pen->cap != SC_CAP_ROUND && pen->cap != SC_CAP_SQUARE &&
           path->bounds.low.x == path->bounds.high.x && path->bounds.low.y == path->bounds.high.y;
}

void sc_stroke(sc_channel *view, const sc_pen *given, sc_color color) {
    if (!channel_begin_flat(view, __func__))
        return;
    sc_pen pen = given ? *given : sc_default_pen();
    pen.width = float_or_default(pen.literal, pen.width, 1);
    pen.miter_limit = float_or_default(pen.literal, pen.miter_limit, 4);
    if (!channel_check(view, pen.width >= 0 && pen.miter_limit >= 0,
                       "the pen's width or miter limit is negative or NaN") ||
        (pen.dash_count != 0 && !dashes_make_sense(view, &pen)) ||
        !channel_check(view, view->path.fault || !shows_nothing(&view->path, &pen),
                       "the path has no length; for a dot, give the pen a round or square `cap`"))
        return;
    pen.miter_limit = clamp_float(pen.miter_limit, 1, 400);
    if (pen.width > 0)
        path_record_shape(view, &view->path, SC_FILL_NONZERO, &pen, color);
}

/* ---- Keeping. Orders copy their paths, so a kept one may go at any time. ---- */

static void destroy_path(void *path) {
    path_free(path);
    free(path);
}

static const object_type path_type = {.destroy = destroy_path};

static sc_path keep(renderer *render, const path_builder *path, sc_error *error) {
    path_builder *copy = calloc(1, sizeof *copy);
    if (copy)
        path_append(copy, path);
    if (copy && copy->fault) {
        destroy_path(copy);
        copy = NULL;
    }
    if (!copy) {
        fail_no_memory(error);
        return (sc_path){0};
    }
    return (sc_path){objects_add(render->config.objects, &path_type, copy, error)};
}

sc_path sc_create_path(sc_engine *engine, const char *svg_path_data, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(svg_path_data, error))
        return (sc_path){0};
    path_builder read = {0};
    sc_path made = {0};
    if (path_read_svg(&read, svg_path_data, error))
        made = keep(engine->render, &read, error);
    path_free(&read);
    return made;
}

sc_path sc_copy_path(sc_channel *view, sc_error *error) {
    if (!channel_is_open(view))
        fail_invalid(error, "sc_copy_path: the channel is NULL, closed, or another thread's");
    else if (view->path.fault)
        fail_invalid(error, "sc_copy_path: %s", path_complaint(&view->path));
    else
        return keep(view->render, &view->path, error);
    return (sc_path){0};
}

void sc_destroy_path(sc_engine *engine, sc_path handle) {
    path_builder *unwanted =
        may_call(engine) ? objects_remove(&engine->objects, &path_type, handle.id) : NULL;
    if (unwanted)
        destroy_path(unwanted);
}

void sc_add_path(sc_channel *view, sc_path handle) {
    if (!channel_begin(view, __func__))
        return;
    const path_builder *kept = objects_get(view->render->config.objects, &path_type, handle.id);
    if (channel_check(view, kept, "the path is destroyed, or was never made"))
        path_append(&view->path, kept);
}
