#include "engine/render/paths/path.h"

#include <stdlib.h>
#include <string.h>

/* No transform could bring such a point into the picture, and its square still fits a float. */
#define WILDEST_COORDINATE 1e18f

/* A cubic strays from this much of a circle by four millionths of the radius. */
#define LONGEST_ARC (SC_PI / 4)

/* From a corner to the control points of the quarter circle that rounds it, in radii. */
#define CORNER_CONTROL 0.44808f

void path_clear(path_builder *path) {
    path->data.point_count = path->data.verb_count = 0;
    path->fault = PATH_SOUND;
}

void path_free(path_builder *path) {
    free(path->data.points);
    free(path->data.verbs);
}

const char *path_complaint(const path_builder *path) {
    static const char *const complaints[] = {
        [PATH_WILD] = "a point of the path is NaN or huge",
        [PATH_TOO_LONG] = "the path has over 500000 segments; split it into several",
        [PATH_NO_MEMORY] = "there is no memory for the path"};
    return complaints[path->fault];
}

static bool is_open(const path_builder *path) {
    return path->data.verb_count > 0 && path->data.verbs[path->data.verb_count - 1] != PATH_CLOSE;
}

sc_vec2 path_position(const path_builder *path) {
    if (path->data.verb_count == 0)
        return sc_v2(0, 0);
    return is_open(path) ? path->data.points[path->data.point_count - 1] : path->start;
}

/* The move that starts the first subpath is no segment. */
static bool make_room(path_builder *path, int verbs, int points) {
    path_data *data = &path->data;
    if (path->fault)
        return false;
    if (verbs > SC_MAX_PATH_SEGMENTS + 1 - data->verb_count) {
        path->fault = PATH_TOO_LONG;
        return false;
    }
    if (data->verb_count == 0)
        path->bounds = EMPTY_EXTENT;
    size_t all_verbs = data->verb_count + verbs, all_points = data->point_count + points;
    if ((all_verbs > path->verb_capacity || all_points > path->point_capacity) &&
        !(array_reserve(&data->verbs, &path->verb_capacity, all_verbs, 1) &&
          array_reserve(&data->points, &path->point_capacity, all_points, sizeof(sc_vec2))))
        path->fault = PATH_NO_MEMORY;
    return !path->fault;
}

static void put_point(path_builder *path, sc_vec2 point) {
    if (!(fabsf(point.x) + fabsf(point.y) < WILDEST_COORDINATE))
        path->fault = PATH_WILD;
    path->bounds = extent_with(path->bounds, point);
    path->data.points[path->data.point_count++] = point;
}

static void put_verb(path_builder *path, path_verb verb) {
    path->data.verbs[path->data.verb_count++] = verb;
}

void path_move(path_builder *path, sc_vec2 point) {
    if (!make_room(path, 1, 1))
        return;
    put_verb(path, PATH_MOVE);
    put_point(path, point);
    path->start = point;
}

static bool begin_segment(path_builder *path, path_verb verb, sc_vec2 first_point) {
    if (!is_open(path))
        path_move(path, path->data.verb_count > 0 ? path->start : first_point);
    if (!make_room(path, 1, 3))
        return false;
    put_verb(path, verb);
    put_point(path, first_point);
    return true;
}

void path_line(path_builder *path, sc_vec2 point) {
    if (path->data.verb_count == 0)
        path_move(path, point);
    else
        begin_segment(path, PATH_LINE, point);
}

void path_cubic(path_builder *path, sc_vec2 first, sc_vec2 second, sc_vec2 point) {
    if (!begin_segment(path, PATH_CUBIC, first))
        return;
    put_point(path, second);
    put_point(path, point);
}

static sc_vec2 towards(sc_vec2 from, sc_vec2 to, float share) {
    return sc_v2(sc_lerp(from.x, to.x, share), sc_lerp(from.y, to.y, share));
}

void path_quadratic(path_builder *path, sc_vec2 control, sc_vec2 point) {
    sc_vec2 from = path->data.verb_count > 0 ? path_position(path) : control;
    path_cubic(path, towards(from, control, 2.f / 3), towards(point, control, 2.f / 3), point);
}

void path_close(path_builder *path) {
    if (is_open(path) && make_room(path, 1, 0))
        put_verb(path, PATH_CLOSE);
}

/* ---- Arcs ---- */

static sc_vec2 on_unit_circle(float angle) {
    return sc_v2(sc_cos(angle), sc_sin(angle));
}

static sc_vec2 tangent_of(const affine *frame, sc_vec2 unit, float length) {
    return affine_direction(frame, sc_v2(-unit.y * length, unit.x * length));
}

void path_continue_arc(path_builder *path, const affine *frame, float start, float sweep,
                       sc_vec2 end) {
    int pieces = 1 + (int)clamp_float(fabsf(sweep) / LONGEST_ARC - 0.001f, 0, 7);
    float step = sweep / (float)pieces, handle = 4.f / 3 * sc_sin(step / 4) / sc_cos(step / 4);
    sc_vec2 unit = on_unit_circle(start), from = path_position(path);
    for (int i = 1; i <= pieces; i++) {
        sc_vec2 first = sc_vec2_add(from, tangent_of(frame, unit, handle));
        unit = on_unit_circle(start + step * (float)i);
        from = i == pieces ? end : affine_point(frame, unit);
        path_cubic(path, first, sc_vec2_sub(from, tangent_of(frame, unit, handle)), from);
    }
}

void path_arc(path_builder *path, sc_vec2 center, sc_vec2 radii, float start, float sweep) {
    affine frame = {{radii.x, 0}, {0, radii.y}, center};
    sc_vec2 first = affine_point(&frame, on_unit_circle(start));
    (is_open(path) ? path_line : path_move)(path, first);
    if (fabsf(sweep) >= 2 * SC_PI)
        path_continue_arc(path, &frame, start, copysignf(2 * SC_PI, sweep), first);
    else
        path_continue_arc(path, &frame, start, sweep,
                          affine_point(&frame, on_unit_circle(start + sweep)));
}

/* ---- Whole subpaths ---- */

void path_rectangle(path_builder *path, sc_rect area, float radius) {
    static const sc_vec2 headings[5] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float right = area.x + area.width, bottom = area.y + area.height;
    const sc_vec2 corners[4] = {
        {area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}};
    radius = min_float(min_float(area.width, area.height) / 2, radius);
    if (!make_room(path, radius <= 0 ? 5 : 9, 16))
        return;
    for (int i = 0; i < 4; i++) {
        sc_vec2 in = sc_vec2_scale(headings[i], radius);
        sc_vec2 out = sc_vec2_scale(headings[i + 1], radius);
        put_verb(path, i == 0 ? PATH_MOVE : PATH_LINE);
        put_point(path, radius <= 0 ? corners[i] : sc_vec2_sub(corners[i], in));
        if (i == 0)
            path->start = path_position(path);
        if (radius <= 0)
            continue;
        put_verb(path, PATH_CUBIC);
        put_point(path, sc_vec2_sub(corners[i], sc_vec2_scale(in, CORNER_CONTROL)));
        put_point(path, sc_vec2_add(corners[i], sc_vec2_scale(out, CORNER_CONTROL)));
        put_point(path, sc_vec2_add(corners[i], out));
    }
    put_verb(path, PATH_CLOSE);
}

void path_polyline(path_builder *path, const sc_vec2 *points, int count) {
    if (!make_room(path, count, count))
        return;
    path->start = points[0];
    for (int i = 0; i < count; i++) {
        put_verb(path, i == 0 ? PATH_MOVE : PATH_LINE);
        put_point(path, points[i]);
    }
}

void path_append(path_builder *path, const path_builder *more) {
    path_data *data = &path->data;
    const path_data *added = &more->data;
    if (added->verb_count == 0 || !make_room(path, added->verb_count, added->point_count))
        return;
    memcpy(data->verbs + data->verb_count, added->verbs, added->verb_count);
    memcpy(data->points + data->point_count, added->points, added->point_count * sizeof(sc_vec2));
    data->verb_count += added->verb_count;
    data->point_count += added->point_count;
    path->bounds = extent_with(extent_with(path->bounds, more->bounds.low), more->bounds.high);
    path->start = more->start;
}
