/* The short calls that make a path and draw it. */
#include "engine/render/record/paths.h"

void sc_rounded_rectangle(sc_channel *view, sc_rect area, float radius, sc_color color) {
    if (!channel_begin_flat(view, __func__) || !path_box_is_usable(view, area, radius))
        return;
    path_builder *path = path_scratch(view);
    path_rectangle(path, area, radius);
    path_record_shape(view, path, SC_FILL_NONZERO, NULL, color);
}

static sc_rect grown(sc_rect area, float margin) {
    return (sc_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                     area.height + 2 * margin};
}

static float fitting_radius(sc_rect area, float radius) {
    return min_float(radius, min_float(area.width, area.height) / 2);
}

/* The inner rectangle is turned over, so that it runs the other way and makes a hole. */
void sc_outline(sc_channel *view, sc_rect area, float radius, float width, sc_color color) {
    if (!channel_begin_flat(view, __func__) || !path_box_is_usable(view, area, radius) ||
        !channel_check(view, width >= 0, "the border's width is negative or NaN") || width == 0)
        return;
    path_builder *path = path_scratch(view);
    path_rectangle(path, area, radius);
    sc_rect inner = grown(area, -width);
    int first = path->data.point_count;
    if (inner.width > 0 && inner.height > 0)
        path_rectangle(path, inner, fitting_radius(area, radius) - width);
    for (int i = first; i < path->data.point_count; i++)
        path->data.points[i].x = 2 * area.x + area.width - path->data.points[i].x;
    path_record_shape(view, path, SC_FILL_NONZERO, NULL, color);
}

/* A Gaussian whose deviation is half the blur. The kernel's curve matches it best over this many
 * deviations, and it rounds a sharp corner off as a radius of this many would. */
#define DEVIATIONS_ACROSS 5.1f
#define DEVIATIONS_IN_CORNER 1.4f

void sc_box_shadow(sc_channel *view, sc_rect area, float radius, float blur, sc_color color) {
    if (!channel_begin_flat(view, __func__) || !path_box_is_usable(view, area, radius) ||
        !channel_check(view, blur >= 0, "the blur is negative or NaN"))
        return;
    const flat_camera *camera = &view->settings.camera;
    float deviation = max_float(blur / 2, 0.3f / max_float(camera->zoom, 1e-9f));
    float unit = deviation * DEVIATIONS_ACROSS;
    sc_vec2 size = {area.width / unit, area.height / unit};
    float corner =
        fitting_radius(area, sc_vec2_length(sc_v2(radius, deviation * DEVIATIONS_IN_CORNER))) /
        unit;
    path_paint details = {.shadow = {{size.x / 2, size.y / 2}, corner}};
    affine frame = {{unit, 0}, {0, unit}, {area.x + area.width / 2, area.y + area.height / 2}};
    path_builder *path = path_scratch(view);
    path_rectangle(path, grown(area, unit / 2), 0);
    sc_blend blend =
        view->settings.blend == SC_BLEND_OPAQUE ? SC_BLEND_ALPHA : view->settings.blend;
    path_record(view, path,
                &(path_look){PAINT_SHADOW, order_color(color), blend, .transform = &camera->map,
                             affine_within(&camera->map, frame), &details});
}

void sc_ellipse(sc_channel *view, sc_vec2 center, sc_vec2 radii, sc_color color) {
    if (!channel_begin_flat(view, __func__) ||
        !path_box_is_usable(view, (sc_rect){0, 0, radii.x, radii.y}, 0))
        return;
    path_builder *path = path_scratch(view);
    path_arc(path, center, radii, 0, 2 * SC_PI);
    path_record_shape(view, path, SC_FILL_NONZERO, NULL, color);
}

void sc_arc(sc_channel *view, sc_vec2 center, float radius, float start, float sweep, float width,
            sc_color color) {
    if (!channel_begin_flat(view, __func__) ||
        !channel_check(view, radius >= 0, "the radius is negative or NaN"))
        return;
    path_builder *path = path_scratch(view);
    path_arc(path, center, sc_v2(radius, radius), start, sweep);
    if (fabsf(sweep) >= 2 * SC_PI)
        path_close(path);
    path_record_line(view, path, width, color);
}

void sc_polyline(sc_channel *view, const sc_vec2 *points, int count, float width, sc_color color) {
    if (!channel_begin_flat(view, __func__) || count == 0 ||
        !channel_check(view, points && count > 0,
                       "the points are NULL, or their count is negative"))
        return;
    path_builder *path = path_scratch(view);
    path_polyline(path, points, count);
    if (count == 1)
        path_close(path);
    path_record_line(view, path, width, color);
}
