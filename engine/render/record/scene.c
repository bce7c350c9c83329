/* The camera, light, fog, sky and materials. */
#include "engine/render/record/style.h"

#include <string.h>

#include "engine/math/axes.h"
#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/sprites.h"

#define NEAREST 1e-5f
#define FARTHEST 1e9f
#define NARROWEST_VIEW 1e-3f

static float sum_of(sc_vec3 vector) {
    return vector.x + vector.y + vector.z;
}

sc_camera sc_default_camera(void) {
    return (sc_camera){.up = {0, 1, 0},
                       .field_of_view = SC_PI / 3,
                       .near = 0.1f,
                       .far = 1000,
                       .literal = LITERAL_ZEROS};
}

static sc_camera with_defaults(const sc_camera *camera) {
    sc_camera full = camera ? *camera : (sc_camera){0}, usual = sc_default_camera();
    full.field_of_view = float_or_default(full.literal, full.field_of_view, usual.field_of_view);
    full.near = float_or_default(full.literal, full.near, usual.near);
    full.far = float_or_default(full.literal, full.far, usual.far);
    full.far = full.far > FARTHEST ? FARTHEST : full.far;
    return full;
}

static bool makes_sense(const sc_channel *view, const sc_camera *camera) {
    float sum = sum_of(camera->position) - sum_of(camera->target) + sum_of(camera->up);
    return channel_check(view, isfinite(sum), "the position, target or up is NaN or infinite") &&
           channel_check(view,
                         camera->field_of_view >= NARROWEST_VIEW &&
                             camera->field_of_view <= SC_PI - NARROWEST_VIEW,
                         "the field of view is not between 0 and SC_PI; give it in radians") &&
           channel_check(view, camera->near >= NEAREST && camera->far > camera->near,
                         "`near` must be at least 0.00001, and `far` beyond it");
}

/* A camera that makes no sense sees nothing. */
void sc_set_camera(sc_channel *view, const sc_camera *camera) {
    if (!channel_begin_flat(view, __func__))
        return;
    viewpoint *eye = &view->settings.eye;
    sc_camera full = with_defaults(camera);
    if (!makes_sense(view, &full)) {
        *eye = (viewpoint){.near = INFINITY};
        return;
    }
    sc_rect viewport = view->settings.viewport;
    axes turned = axes_looking(sc_vec3_sub(full.target, full.position), full.up);
    sc_vec2 half = {viewport.width / 2, viewport.height / 2};
    float focal = half.y * sc_cos(full.field_of_view / 2) / sc_sin(full.field_of_view / 2);
    *eye = (viewpoint){.position = full.position,
                       .right = turned.right,
                       .up = turned.up,
                       .forward = turned.forward,
                       .center = {viewport.x + half.x, viewport.y + half.y},
                       .half_size = half,
                       .focal = focal,
                       .near = full.near,
                       .far = full.far,
                       .side_normal = sc_vec2_normalize(sc_v2(focal, half.x)),
                       .top_normal = sc_vec2_normalize(sc_v2(focal, half.y))};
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

bool sc_sphere_in_view(const sc_channel *view, sc_vec3 center, float radius) {
    return channel_is_open(view) && viewpoint_sees(&view->settings.eye, center, radius);
}

void sc_set_light(sc_channel *view, const sc_light *light) {
    if (!channel_begin(view, __func__))
        return;
    view->settings.has_light = light && channel_check(view, isfinite(sum_of(light->direction)),
                                                      "the direction is NaN or infinite");
    if (view->settings.has_light) {
        view->settings.light = *light;
        view->settings.light.direction = sc_vec3_normalize(light->direction);
    }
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

/* ---- Styles ---- */

sc_material sc_default_material(void) {
    return (sc_material){.color = SC_WHITE, .literal = LITERAL_ZEROS};
}

static float channel_of(sc_color color, int index) {
    return (float)(color >> 8 * index & 255) * (1.f / 255);
}

static void mix_light(face_style *style, const sc_light *light, sc_color color) {
    for (int i = 0; i < 3; i++) {
        float own = channel_of(color, i);
        style->light.ambient[i] = light ? own * channel_of(light->ambient, i) : own;
        style->light.direct[i] = light ? own * channel_of(light->color, i) : 0;
    }
    style->light.ambient[3] = channel_of(color, 3);
    if (light)
        style->light.towards_light = sc_vec3_scale(light->direction, -1);
}

/* Whole repeats change nothing, but would use up the precision of u and v. A few do no harm. */
static float without_repeats(float scroll) {
    return fabsf(scroll) < 4 ? scroll : scroll - truncf(scroll);
}

static bool describe(sc_channel *view, style_choice choice, face_style *style) {
    static const sc_material plain;
    const sc_material *material = choice.material ? choice.material : &plain;
    const sc_mapping *mapping = &material->mapping;
    if (material->texture.id && !(style->texture = sprite_texture(view, material->texture)))
        return false;
    float axes_size = sc_vec3_dot(mapping->u_axis, mapping->u_axis) +
                      sc_vec3_dot(mapping->v_axis, mapping->v_axis);
    float sum = axes_size + sum_of(mapping->origin) + material->scroll.x + material->scroll.y;
    if (!channel_check(view, isfinite(sum), "the material's mapping or scroll is NaN or infinite"))
        return false;

    sc_blend blend = channel_blend_or(material->blend, choice.default_blend);
    style->header.blend = material->alpha_test ? SC_BLEND_OPAQUE : blend;
    style->layer = material->alpha_test       ? LAYER_CUTOUT
                   : blend == SC_BLEND_OPAQUE ? LAYER_OPAQUE
                                              : LAYER_BLENDED;
    style->is_bilinear = filter_is_bilinear(material->filter);
    style->is_clamped = material->clamp;
    style->is_two_sided = material->two_sided;
    style->is_lit = choice.can_be_lit && view->settings.has_light && !material->unlit;
    style->is_fogged = !material->no_fog;
    style->is_mapped = axes_size > 0;
    style->mapping = *mapping;
    style->scroll = material->clamp ? material->scroll
                                    : sc_v2(without_repeats(material->scroll.x),
                                            without_repeats(material->scroll.y));
    mix_light(style, style->is_lit ? &view->settings.light : NULL,
              color_or_white(material->literal, material->color));
    return true;
}

static const scene *present_scene(sc_channel *view) {
    if (view->cursor.scene)
        return view->cursor.scene;
    scene *started =
        channel_append(view, ORDER_NOTE, sizeof *started, 0, view->settings.clip, SC_BLEND_OPAQUE);
    if (started)
        *started = (scene){started->header, view->settings.eye, view->settings.fog};
    return view->cursor.scene = started;
}

static bool is_same(const face_style *last, const face_style *wanted) {
    size_t start = sizeof(order);
    return last && last->header.blend == wanted->header.blend &&
           memcmp((const char *)last + start, (const char *)wanted + start, sizeof *last - start) ==
               0;
}

const face_style *scene_style(sc_channel *view, style_choice choice) {
    if (box_is_empty(view->settings.clip) || view->settings.eye.near > view->settings.eye.far)
        return NULL;
    face_style wanted;
    memset(&wanted, 0, sizeof wanted);
    if (!describe(view, choice, &wanted) || !(wanted.scene = present_scene(view)))
        return NULL;
    if (is_same(view->cursor.style, &wanted))
        return view->cursor.style;

    face_style *style = channel_append(view, ORDER_NOTE, sizeof *style, 0, view->settings.clip,
                                       wanted.header.blend);
    if (!style)
        return NULL;
    wanted.header = style->header;
    return view->cursor.style = memcpy(style, &wanted, sizeof *style);
}

void *scene_append(sc_channel *view, const face_style *style, order_kind kind, size_t bytes,
                   int weight, pixel_box area) {
    scene_item *item = channel_append(view, kind, bytes, weight, area, style->header.blend);
    if (item)
        item->style = style;
    return item;
}

void sc_draw_sky(sc_channel *view, const sc_sky *sky) {
    if (!channel_begin(view, __func__) || !channel_check(view, sky, NO_DESCRIPTION))
        return;
    sc_material material = {.texture = sky->texture, .filter = sky->filter, .no_fog = true};
    const face_style *style = scene_style(view, (style_choice){&material, SC_BLEND_OPAQUE, false});
    sky_order *drawn =
        style ? scene_append(view, style, ORDER_SKY, sizeof *drawn, 1, view->settings.clip) : NULL;
    if (drawn)
        *drawn = (sky_order){drawn->item, sky->zenith, sky->horizon, sky->ground};
}
