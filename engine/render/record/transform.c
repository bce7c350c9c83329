/* The 2D camera, and the transforms within it. */
#include "engine/render/record/channel.h"

void sc_set_camera_2d(sc_channel *view, const sc_camera_2d *camera) {
    if (!channel_is_open(view))
        return;
    sc_rect viewport = view->settings.viewport;
    flat_camera *flat = &view->settings.camera;
    *flat = (flat_camera){{{1, 0}, {0, 1}, {viewport.x, viewport.y}}, 1, .keeps_shapes = true};
    if (!camera)
        return;

    /* A camera that makes no sense spoils every position, and so each order is counted. */
    float zoom = float_or_default(camera->literal, camera->zoom, 1);
    if (!(zoom > 0 && isfinite(zoom + camera->rotation + camera->center.x + camera->center.y))) {
        render_complain(
            view->render, __func__,
            "the zoom is not above 0, or a number is NaN, so nothing is drawn through it");
        zoom = NAN;
    }
    float cosine = zoom * sc_cos(camera->rotation), sine = zoom * sc_sin(camera->rotation);
    *flat = (flat_camera){{{cosine, -sine}, {sine, cosine}, {0, 0}}, zoom, .keeps_shapes = true};
    sc_vec2 middle = {viewport.x + viewport.width / 2, viewport.y + viewport.height / 2};
    flat->map.origin = sc_vec2_sub(middle, channel_to_picture(view, camera->center));
}

sc_camera_2d sc_default_camera_2d(void) {
    return (sc_camera_2d){.zoom = 1, .literal = LITERAL_ZEROS};
}

sc_vec2 channel_to_world(const sc_channel *view, sc_vec2 pixel) {
    const flat_camera *camera = &view->settings.camera;
    if (!camera->keeps_shapes)
        return affine_source(&camera->map, pixel);
    sc_vec2 moved = sc_vec2_scale(sc_vec2_sub(pixel, camera->map.origin), 1 / camera->zoom);
    float cosine = camera->map.x_axis.x / camera->zoom, sine = camera->map.y_axis.x / camera->zoom;
    return sc_v2(moved.x * cosine - moved.y * sine, moved.y * cosine + moved.x * sine);
}

/* A point of the picture in the channel's pixels, which differ in the interface. */
static sc_vec2 from_picture(const sc_channel *view, sc_vec2 point) {
    sc_rect picture = view->settings.picture;
    const recording *frame = view->render->recording;
    if (view->settings.pass == INTERFACE_PASS)
        point = sc_v2(picture.x + point.x * picture.width / (float)frame->width,
                      picture.y + point.y * picture.height / (float)frame->height);
    return point;
}

sc_vec2 sc_picture_to_world(const sc_channel *view, sc_vec2 point) {
    return channel_is_open(view) ? channel_to_world(view, from_picture(view, point)) : point;
}

sc_rect sc_view_area(const sc_channel *view) {
    if (!channel_is_open(view))
        return (sc_rect){0};
    sc_rect viewport = view->settings.viewport;
    sc_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        sc_vec2 point =
            channel_to_world(view, sc_v2(viewport.x + (corner & 1 ? viewport.width : 0),
                                         viewport.y + (corner & 2 ? viewport.height : 0)));
        low = sc_v2(min_float(low.x, point.x), min_float(low.y, point.y));
        high = sc_v2(max_float(high.x, point.x), max_float(high.y, point.y));
    }
    sc_rect area = {low.x, low.y, high.x - low.x, high.y - low.y};
    return isfinite(area.width) && isfinite(area.height) ? area : (sc_rect){0};
}

static void transform(sc_channel *view, const char *call, affine inner) {
    if (!channel_admits(view, call))
        return;
    flat_camera *camera = &view->settings.camera;
    camera->map = affine_within(&camera->map, inner);
    sc_vec2 x = camera->map.x_axis, y = camera->map.y_axis;
    camera->has_transform = true;
    camera->zoom = affine_stretch(&camera->map);
    camera->keeps_shapes = x.x == y.y && x.y == -y.x && camera->zoom > 0;
    if (!isfinite(camera->zoom + camera->map.origin.x + camera->map.origin.y))
        render_complain(view->render, call,
                        "a number is NaN or huge, so nothing is drawn through the transform");
}

void sc_transform(sc_channel *view, sc_vec2 x_axis, sc_vec2 y_axis, sc_vec2 origin) {
    transform(view, __func__, (affine){x_axis, y_axis, origin});
}

void sc_translate(sc_channel *view, sc_vec2 offset) {
    transform(view, __func__, (affine){{1, 0}, {0, 1}, offset});
}

void sc_rotate(sc_channel *view, float angle) {
    float cosine = sc_cos(angle), sine = sc_sin(angle);
    transform(view, __func__, (affine){{cosine, sine}, {-sine, cosine}, {0, 0}});
}

void sc_scale(sc_channel *view, sc_vec2 factors) {
    transform(view, __func__, (affine){{factors.x, 0}, {0, factors.y}, {0, 0}});
}
