/* The 3D camera, and the fog before it. */
#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/style.h"

#define FARTHEST 1e9f
#define NARROWEST_VIEW 1e-3f

sc_camera sc_default_camera(void) {
    return (sc_camera){.up = {0, 1, 0},
                       .field_of_view = SC_PI / 3,
                       .near = 0.1f,
                       .far = 1000,
                       .literal = LITERAL_ZEROS};
}

static sc_camera with_defaults(const sc_camera *camera) {
    sc_camera full = camera ? *camera : (sc_camera){0}, usual = sc_default_camera();
    if (has_rubbish(&full)) {
        full.orthographic_height = 0;
        full.antialias = false;
    }
    full.field_of_view = float_or_default(full.literal, full.field_of_view, usual.field_of_view);
    full.near = float_or_default(full.literal, full.near, usual.near);
    full.far = float_or_default(full.literal, full.far, usual.far);
    full.far = full.far > FARTHEST ? FARTHEST : full.far;
    if (full.orthographic_height != 0 && full.near == 0)
        full.near = NEAREST;
    return full;
}

/* NULL if it makes sense. */
static const char *complaint_about(const sc_camera *camera) {
    float height = camera->orthographic_height, angle = camera->field_of_view;
    if (!isfinite(sum_of(camera->position) - sum_of(camera->target) + sum_of(camera->up)))
        return "the position, target or up is NaN or infinite";
    if (height != 0 && !(height >= NEAREST && height <= FARTHEST))
        return "`orthographic_height` must be 0, or from 0.00001 to 1e9";
    if (height == 0 && !(angle >= NARROWEST_VIEW && angle <= SC_PI - NARROWEST_VIEW))
        return "the field of view is not between 0 and SC_PI; give it in radians";
    if (!(camera->near >= NEAREST && camera->far > camera->near))
        return "`near` must be at least 0.00001, and `far` beyond it";
    return NULL;
}

static axes axes_of(const sc_camera *camera) {
    return axes_looking(sc_vec3_sub(camera->target, camera->position), camera->up);
}

viewpoint camera_viewpoint(const sc_camera *camera, axes turned, sc_rect viewport) {
    sc_vec2 half = {viewport.width / 2, viewport.height / 2};
    viewpoint eye = {.position = camera->position,
                     .right = turned.right,
                     .up = turned.up,
                     .forward = turned.forward,
                     .center = {viewport.x + half.x, viewport.y + half.y},
                     .half_size = half,
                     .near = camera->near,
                     .far = camera->far,
                     .is_orthographic = camera->orthographic_height != 0,
                     .is_antialiased = camera->antialias != 0};
    if (eye.is_orthographic) {
        eye.focal = viewport.height / camera->orthographic_height;
        eye.side_normal = eye.top_normal = sc_v2(1, 0);
        eye.reach = sc_vec2_scale(half, 1 / eye.focal);
    } else {
        eye.focal = half.y * sc_cos(camera->field_of_view / 2) / sc_sin(camera->field_of_view / 2);
        eye.side_normal = sc_vec2_normalize(sc_v2(eye.focal, half.x));
        eye.top_normal = sc_vec2_normalize(sc_v2(eye.focal, half.y));
    }
    return eye;
}

/* A camera that makes no sense sees nothing. */
void sc_set_camera(sc_channel *view, const sc_camera *camera) {
    if (!channel_begin_flat(view, __func__))
        return;
    sc_camera full = with_defaults(camera);
    const char *complaint = complaint_about(&full);
    if (!channel_check(view, !complaint, complaint)) {
        view->settings.eye = (viewpoint){.near = INFINITY};
        return;
    }
    view->settings.eye = camera_viewpoint(&full, axes_of(&full), view->settings.viewport);
}

bool sc_project(const sc_channel *view, sc_vec3 point, sc_vec2 *pixel) {
    if (!channel_is_open(view))
        return false;
    const channel_settings *settings = &view->settings;
    sc_vec3 located = viewpoint_locate(&settings->eye, point);
    if (!(located.z >= settings->eye.near))
        return false;
    if (pixel)
        *pixel = sc_vec2_sub(viewpoint_project(&settings->eye, located),
                             sc_v2(settings->viewport.x, settings->viewport.y));
    return true;
}

sc_ray3 sc_camera_ray(const sc_camera *camera, sc_rect viewport, sc_vec2 point) {
    sc_camera full = with_defaults(camera);
    if (complaint_about(&full) || !(viewport.height > 0))
        return (sc_ray3){0};
    viewpoint eye = camera_viewpoint(&full, axes_of(&full), viewport);
    sc_vec3 aside = viewpoint_aside(&eye, sc_vec2_sub(point, eye.center), 1);
    if (eye.is_orthographic)
        return (sc_ray3){sc_vec3_add(eye.position, aside), eye.forward};
    return (sc_ray3){eye.position, sc_vec3_normalize(sc_vec3_add(eye.forward, aside))};
}

bool sc_sphere_in_view(const sc_channel *view, sc_vec3 center, float radius) {
    return channel_is_open(view) && viewpoint_sees(&view->settings.eye, center, radius);
}

void sc_set_fog(sc_channel *view, const sc_fog *fog) {
    if (!channel_begin(view, __func__))
        return;
    fog_ramp ramp = {.offset = 1};
    if (fog && channel_check(view, fog->end > fog->start && isfinite(fog->end - fog->start),
                             "`end` must be beyond `start`, and both finite")) {
        float depth = max_float(fog->end - fog->start, NEAREST);
        ramp = (fog_ramp){fog->end / depth, -1 / depth, fog->color | ALPHA_BITS};
    }
    view->settings.fog = ramp;
    if (view->cursor.scene)
        view->cursor.scene->fog = ramp;
}
