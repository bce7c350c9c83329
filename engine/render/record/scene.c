/* Scenes, and the styles that materials and lights make in them. */
#include "engine/render/record/style.h"

#include <stddef.h>
#include <string.h>

#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/sprites.h"

#define DEPTH_BIAS_STEP (1.f / 2048)
#define USUAL_SHININESS 32

sc_material sc_default_material(void) {
    return (sc_material){.color = SC_WHITE, .literal = LITERAL_ZEROS};
}

/* Whole repeats change nothing, but would use up the precision of u and v. A few do no harm. */
static float without_repeats(float scroll) {
    return fabsf(scroll) < 4 ? scroll : scroll - truncf(scroll);
}

static sc_material without_rubbish(const sc_material *given) {
    sc_material material = {0};
    if (given)
        memcpy(&material, given,
               has_rubbish(given) ? offsetof(sc_material, specular) : sizeof material);
    return material;
}

static bool find_texture(sc_channel *view, sc_texture handle, const image **found) {
    return !handle.id || (*found = sprite_texture(view, handle));
}

static bool describe(sc_channel *view, const sc_material *material, style_choice choice,
                     face_style *style) {
    const sc_mapping *mapping = &material->mapping;
    if (!find_texture(view, material->texture, &style->texture))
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
    style->is_two_sided = material->two_sided || choice.subject == SUBJECT_LINE;
    style->is_fogged = !material->no_fog;
    style->is_mapped = axes_size > 0;
    style->mapping = *mapping;
    style->scroll = material->clamp ? material->scroll
                                    : sc_v2(without_repeats(material->scroll.x),
                                            without_repeats(material->scroll.y));
    float nearer = 1 + (float)material->depth_bias * DEPTH_BIAS_STEP;
    style->depth_scale = view->settings.eye.is_orthographic ? 1 / nearer : nearer;
    return true;
}

/* ---- Light ---- */

static lighting lighting_of(const sc_channel *view, bool is_lit, sc_color color) {
    const sc_light *light = &view->settings.light;
    bool has_sun = is_lit && view->settings.has_light;
    lighting made = {.ambient[3] = channel_of(color, 3)};
    for (int i = 0; i < 3; i++) {
        float own = made.own[i] = channel_of(color, i);
        made.ambient[i] = has_sun ? own * channel_of(light->ambient, i) : is_lit ? 0 : own;
        made.direct[i] = has_sun ? own * channel_of(light->color, i) : 0;
    }
    if (has_sun)
        made.towards_light = sc_vec3_scale(light->direction, -1);
    return made;
}

static bool has_color(sc_color color) {
    return color & ~ALPHA_BITS;
}

static bool wants_pixels(const sc_material *material, const face_style *style) {
    if (material->shading == SC_SHADING_PER_VERTEX)
        return false;
    return has_color(material->emission) || material->emission_texture.id ||
           material->light_map.id ||
           (style->is_lit && (material->shading == SC_SHADING_PER_PIXEL || style->point_lights ||
                              style->shadow || has_color(material->specular)));
}

static bool describe_pixels(sc_channel *view, const sc_material *material, face_style *style) {
    pixel_shading *pixels = &style->pixels;
    pixels->light = lighting_of(view, style->is_lit, SC_WHITE);
    pixels->light.towards_light = viewpoint_turn(&view->settings.eye, pixels->light.towards_light);
    pixels->specular = style->is_lit ? material->specular & ~ALPHA_BITS : 0;
    pixels->shininess = material->shininess ? material->shininess : USUAL_SHININESS;
    pixels->emission =
        material->emission_texture.id && !material->emission ? SC_WHITE : material->emission;
    pixels->emission &= ~ALPHA_BITS;
    return find_texture(view, material->emission_texture, &pixels->emission_texture) &&
           find_texture(view, material->light_map, &pixels->light_map);
}

static void describe_shadows(sc_channel *view, const sc_material *material, face_style *style) {
    shadow_map *map = scene_shadow_map(view);
    if (!map)
        return;
    if (style->layer != LAYER_BLENDED && !material->casts_no_shadow)
        style->casts_into = map;
    sc_vec3 turn = sc_vec3_sub(map->direction, view->settings.light.direction);
    if (style->is_lit && view->settings.has_light && sc_vec3_dot(turn, turn) == 0)
        style->shadow = map;
}

static bool describe_light(sc_channel *view, const sc_material *material, style_subject subject,
                           face_style *style) {
    const channel_settings *settings = &view->settings;
    style->is_lit = subject == SUBJECT_SURFACE && !material->unlit &&
                    (settings->has_light || settings->point_lights);
    if (style->is_lit && settings->point_lights &&
        !(style->point_lights = scene_point_lights(view)))
        return false;
    if (subject >= SUBJECT_STRIP)
        describe_shadows(view, material, style);

    style->is_per_pixel = subject >= SUBJECT_LINE && wants_pixels(material, style);
    if (style->is_per_pixel && !describe_pixels(view, material, style))
        return false;
    style->is_trilinear =
        subject >= SUBJECT_LINE && material->filter == SC_FILTER_TRILINEAR &&
        (image_has_mipmaps(style->texture) || image_has_mipmaps(style->pixels.emission_texture));
    style->is_general = style->is_per_pixel || style->is_trilinear;
    style->light = lighting_of(view, style->is_lit && !style->is_per_pixel,
                               color_or_white(material->literal, material->color));
    return true;
}

/* ---- Recording ---- */

static const scene *present_scene(sc_channel *view) {
    if (view->cursor.scene)
        return view->cursor.scene;
    scene *started =
        channel_append(view, ORDER_NOTE, sizeof *started, 0, view->settings.clip, SC_BLEND_OPAQUE);
    if (started)
        *started = (scene){started->header, view->settings.eye, view->settings.fog,
                           SIMD_PICK(scene_kernel_table, view->render->config.simd)};
    view->cursor.given_lights = NULL;
    view->cursor.shadow = NULL;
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
    sc_material material = without_rubbish(choice.material);
    if (!describe(view, &material, choice, &wanted) || !(wanted.scene = present_scene(view)) ||
        !describe_light(view, &material, choice.subject, &wanted))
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
    if (!item)
        return NULL;
    item->style = style;
    if (style->casts_into)
        view->cursor.segment->shadow = style->casts_into;
    return item;
}
