/* The sun, its shadow map, and point lights. */
#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/style.h"

#define BRIGHTEST 1e4f
#define LONGEST_REACH 1e9f
#define SHARPEST_CONE 1e-4f /* the least difference between the cosines of a spot's angles */

/* The sun's camera stands this many of the map's radii from its centre. Farther would let more
 * distant things cast shadows, but would leave fewer bits for depth. */
#define SUN_DISTANCE 14.f

enum { SMALLEST_SHADOW_MAP = 16, USUAL_SHADOW_MAP = 1024, LARGEST_SHADOW_MAP = 4096 };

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

/* ---- Point lights ---- */

sc_point_light sc_default_point_light(void) {
    return (sc_point_light){.color = SC_WHITE,
                            .intensity = 1,
                            .range = 10,
                            .outer_angle = SC_PI / 4,
                            .literal = LITERAL_ZEROS};
}

static sc_point_light with_defaults(sc_point_light given) {
    sc_point_light usual = sc_default_point_light();
    given.color = color_or_white(given.literal, given.color);
    given.intensity = float_or_default(given.literal, given.intensity, usual.intensity);
    given.range = float_or_default(given.literal, given.range, usual.range);
    given.outer_angle = float_or_default(given.literal, given.outer_angle, usual.outer_angle);
    return given;
}

static bool gives_light(const sc_channel *view, const sc_point_light *lamp) {
    float sum = sum_of(lamp->position) + sum_of(lamp->direction) + lamp->inner_angle;
    return channel_check(view, isfinite(sum),
                         "a position, direction or angle is NaN or infinite") &&
           channel_check(view, lamp->intensity >= 0 && lamp->range >= 0,
                         "an intensity or range is negative or NaN") &&
           channel_check(view, lamp->outer_angle >= 0 && lamp->outer_angle <= SC_PI,
                         "an outer angle is not between 0 and SC_PI; give it in radians") &&
           lamp->range >= NEAREST && lamp->intensity > 0;
}

static void shape_cone(point_light *made, const sc_point_light *lamp) {
    sc_vec3 axis = sc_vec3_normalize(lamp->direction);
    made->is_spot = sc_vec3_dot(axis, axis) > 0;
    if (!made->is_spot)
        return;
    float outer = sc_cos(lamp->outer_angle);
    float inner = sc_cos(clamp_float(lamp->inner_angle, 0, lamp->outer_angle));
    float steepness = 1 / max_float(inner - outer, SHARPEST_CONE);
    made->cone = (linear_form){sc_vec3_scale(axis, -steepness), -outer * steepness};
    if (outer > 0.5f) {
        /* The sphere through the cone's tip and rim is then the smaller. */
        made->bounds.radius /= 2 * outer;
        made->bounds.center = sc_vec3_add(lamp->position, sc_vec3_scale(axis, made->bounds.radius));
    }
}

static point_light point_light_of(const sc_point_light *lamp) {
    float range = min_float(lamp->range, LONGEST_REACH);
    point_light made = {.position = lamp->position,
                        .falloff = -1 / (range * range),
                        .bounds = {lamp->position, range}};
    for (int i = 0; i < 3; i++)
        made.color[i] = channel_of(lamp->color, i) * min_float(lamp->intensity, BRIGHTEST);
    shape_cone(&made, lamp);
    made.bounds.radius *= 1.01f; /* so that culling never changes a pixel, whatever is rounded */
    return made;
}

static light_set *append_lights(sc_channel *view, int room) {
    size_t bytes = sizeof(light_set) + room * sizeof(point_light);
    light_set *set =
        channel_append(view, ORDER_NOTE, bytes, 0, view->settings.clip, SC_BLEND_OPAQUE);
    if (set)
        *set = (light_set){.header = set->header};
    return set;
}

void sc_set_point_lights(sc_channel *view, const sc_point_light *lights, int count) {
    if (!channel_begin(view, __func__))
        return;
    view->settings.point_lights = NULL;
    if (count == 0 ||
        !channel_check(view, lights && count > 0, "the array is NULL, or the count negative"))
        return;
    if (!channel_check(view, count <= SC_MAX_POINT_LIGHTS,
                       "only the first 32 shine; set those near each thing before drawing it"))
        count = SC_MAX_POINT_LIGHTS;
    light_set *set = append_lights(view, count);
    for (int i = 0; set && i < count; i++) {
        sc_point_light lamp = with_defaults(lights[i]);
        if (!gives_light(view, &lamp))
            continue;
        set->per_vertex |= (uint32_t)lamp.per_vertex << set->count;
        set->lights[set->count++] = point_light_of(&lamp);
    }
    view->settings.point_lights = set;
}

const light_set *scene_point_lights(sc_channel *view) {
    const light_set *given = view->settings.point_lights;
    const viewpoint *eye = &view->settings.eye;
    if (view->cursor.given_lights == given)
        return view->cursor.seen_lights;
    light_set *seen = append_lights(view, given->count);
    if (!seen)
        return NULL;
    for (int i = 0; i < given->count; i++) {
        point_light lamp = given->lights[i];
        lamp.position = viewpoint_locate(eye, lamp.position);
        lamp.bounds.center = viewpoint_locate(eye, lamp.bounds.center);
        lamp.cone.along = viewpoint_turn(eye, lamp.cone.along);
        seen->lights[seen->count++] = lamp;
    }
    seen->per_vertex = given->per_vertex;
    view->cursor.given_lights = given;
    return view->cursor.seen_lights = seen;
}

/* ---- Shadows ---- */

void sc_set_shadows(sc_channel *view, const sc_shadows *shadows) {
    if (!channel_begin(view, __func__))
        return;
    view->settings.shadow_size = 0;
    if (!shadows)
        return;
    int size = shadows->size ? shadows->size : USUAL_SHADOW_MAP;
    if (!channel_check(view, isfinite(sum_of(shadows->center)), "the centre is NaN or infinite") ||
        !channel_check(view, shadows->radius >= NEAREST && shadows->radius <= LONGEST_REACH,
                       "the radius must be from 0.00001 to 1e9") ||
        !channel_check(view, size >= SMALLEST_SHADOW_MAP && size <= LARGEST_SHADOW_MAP,
                       "the size must be from 16 to 4096"))
        return;
    view->settings.shadowed = (sphere){shadows->center, shadows->radius * SHADOW_FADE_RADIUS};
    view->settings.shadow_size = size;
}

bool scene_may_shadow(const sc_channel *view, sc_vec3 center, float radius) {
    const channel_settings *settings = &view->settings;
    if (settings->shadow_size == 0)
        return false;
    if (view->cursor.scene && view->cursor.shadow)
        return viewpoint_sees(&view->cursor.shadow->sun.eye, center, radius);
    sc_vec3 offset = sc_vec3_sub(center, settings->shadowed.center);
    return settings->has_light &&
           sc_vec3_length(sc_vec3_cross(offset, settings->light.direction)) <=
               radius + 1.5f * settings->shadowed.radius;
}

/* Moves a point along an axis to a whole number of steps, so that the edges of shadows stand still
 * while the sphere moves. */
static sc_vec3 snapped(sc_vec3 point, sc_vec3 axis, float step) {
    float along = sc_vec3_dot(point, axis);
    return sc_vec3_add(point, sc_vec3_scale(axis, floorf(along / step + 0.5f) * step - along));
}

static linear_form form_from_view(const viewpoint *eye, sc_vec3 origin, sc_vec3 axis) {
    return (linear_form){viewpoint_turn(eye, axis),
                         sc_vec3_dot(sc_vec3_sub(eye->position, origin), axis)};
}

static void aim_sun(shadow_map *map, const channel_settings *settings,
                    const scene_kernels *kernels) {
    int size = settings->shadow_size;
    float radius = settings->shadowed.radius, texel = 2 * radius / (float)size;
    axes turned = axes_looking(settings->light.direction, sc_v3(0, 1, 0));
    sc_vec3 center =
        snapped(snapped(settings->shadowed.center, turned.right, texel), turned.up, texel);
    float distance = SUN_DISTANCE * radius;
    sc_camera camera = {.position = sc_vec3_sub(center, sc_vec3_scale(turned.forward, distance)),
                        .near = radius / 16,
                        .far = distance + radius,
                        .orthographic_height = 2 * radius};
    *map = (shadow_map){
        .sun = {map->sun.header, camera_viewpoint(&camera, turned, (sc_rect){0, 0, size, size}),
                .kernels = kernels},
        .direction = settings->light.direction,
        .size = size,
        .radius = radius,
        .x = form_from_view(&settings->eye, center, sc_vec3_scale(turned.right, 1 / texel)),
        .y = form_from_view(&settings->eye, center, sc_vec3_scale(turned.up, -1 / texel)),
        .depth = form_from_view(&settings->eye, center, sc_vec3_scale(turned.forward, 1 / texel))};
}

shadow_map *scene_shadow_map(sc_channel *view) {
    const channel_settings *settings = &view->settings;
    if (settings->shadow_size == 0)
        return NULL;
    if (view->cursor.shadow || !settings->has_light)
        return view->cursor.shadow;
    view->cursor.weight_left = 0; /* a segment casts into one map only */
    pixel_box area = {0, 0, settings->shadow_size, settings->shadow_size};
    shadow_map *map = channel_append(view, ORDER_NOTE, sizeof *map, 0, area, SC_BLEND_OPAQUE);
    if (map)
        aim_sun(map, settings, view->cursor.scene->kernels);
    return view->cursor.shadow = map;
}
