/* The sun, its shadows and point lights, for each pixel. */
#include "engine/render/kernels/fragments.h"

#include <math.h>

/* ---- Shadows ---- */

/* In texels: how far a pixel is lifted off its face, and moved towards the sun, so that the face
 * does not shadow itself. The filter reaches two texels aside, which matters more as it slants. */
#define LIFT_ALWAYS 0.5f
#define LIFT_WHEN_SLANTED 2.3f
#define SUNWARD_BIAS 0.5f

enum { FILTER_TEXELS = 4, FILTER_ONE = 64, FILTER_SUM = 3 * FILTER_ONE * 3 * FILTER_ONE };

/* The first of the filter's texels, times FILTER_ONE. */
SIMD_INLINE simd_u32 filter_start(simd_f32 from_center, int size) {
    simd_f32 place = simd_linear(from_center, FILTER_ONE, ((float)size / 2 - 1.5f) * FILTER_ONE);
    return (simd_u32)simd_truncate(
        simd_clamp(place, 0, (float)(size - FILTER_TEXELS) * FILTER_ONE));
}

/* How much of a square three texels wide is nearer to the sun than the pixel, from 0 to 1. */
SIMD_INLINE simd_f32 share_in_shadow(const shadow_map *map, vectors place) {
    simd_u32 x = filter_start(place.x, map->size), y = filter_start(place.y, map->size);
    float unit = SHADOW_FARTHEST / (float)map->size;
    simd_u32 own = (simd_u32)simd_truncate(
        simd_clamp(simd_linear(place.z, unit, SHADOW_FARTHEST / 2.f - SUNWARD_BIAS * unit), 0,
                   SHADOW_FARTHEST));
    simd_i16 depth = (simd_i16)simd_join_low(own, own);
    simd_spilled room;
    const uint32_t *offsets =
        simd_spill(&room, simd_offsets(simd_join_low(x / FILTER_ONE, y / FILTER_ONE), map->pitch));

    x %= FILTER_ONE;
    y %= FILTER_ONE;
    simd_u32 whole = simd_splat(FILTER_ONE);
    simd_i16 last_row = (simd_i16)simd_join_low(y, y), middle = (simd_i16){0} + FILTER_ONE;
    simd_i16 left = {0}, right = {0};
#pragma GCC unroll 4
    for (int row = 0; row < FILTER_TEXELS; row++) {
        simd_u32 pairs[2];
        simd_gather_fours(map->texels + row * map->pitch, offsets, pairs);
        simd_i16 weight = row == 0 ? middle - last_row : row < 3 ? middle : last_row;
        left += (depth > (simd_i16)pairs[0]) & weight;
        right += (depth > (simd_i16)pairs[1]) & weight;
    }
    simd_u32 sums = (simd_u32)(left * (simd_i16)simd_join_low(whole - x, whole) +
                               right * (simd_i16)simd_join_low(whole, x));
    return simd_scale(simd_to_float((simd_i32)simd_offsets(sums, 1)), 1.f / FILTER_SUM);
}

/* `facing` is the share of the sun that would fall on the pixels without shadows. */
SIMD_INLINE simd_f32 past_shadows(const shadow_map *map, const fragment *pixels, simd_f32 facing) {
    simd_i32 matters = pixels->shows & (facing > 0);
    if (!simd_any(matters))
        return facing;
    float radius = (float)map->size / 2, texel = map->radius / radius;
    simd_f32 slant = simd_sqrt(not_negative(simd_sub(simd_splat_f32(1), squared(facing))));
    simd_f32 lift = simd_linear(slant, LIFT_WHEN_SLANTED * texel, LIFT_ALWAYS * texel);
    vectors lifted = vectors_mul_add(pixels->normal, lift, pixels->position);
    vectors place = {dot_plus(lifted, map->x.along, map->x.offset),
                     dot_plus(lifted, map->y.along, map->y.offset),
                     dot_plus(lifted, map->depth.along, map->depth.offset)};
    const float steepness = 1 / (1 - 1 / (SHADOW_FADE_RADIUS * SHADOW_FADE_RADIUS));
    simd_f32 strength = simd_clamp(
        simd_linear(vectors_dot(place, place), -steepness / (radius * radius), steepness), 0, 1);
    if (!simd_any(matters & (strength > 0)))
        return facing;
    return simd_sub(facing, simd_mul(simd_mul(facing, strength), share_in_shadow(map, place)));
}

/* ---- Lights ---- */

/* Stands in for cosine^shininess, and has the same slope at its peak. */
SIMD_INLINE simd_f32 highlight(simd_f32 cosine, float shininess) {
    return squared(
        squared(simd_clamp(simd_linear(cosine, shininess / 4, 1 - shininess / 4), 0, 1)));
}

SIMD_INLINE void add_light(simd_f32 sums[3], simd_f32 amount, const float color[3]) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        sums[i] = simd_add(sums[i], simd_scale(amount, color[i]));
}

static void find_geometry(fragment_batch *batch) {
    const scene_tile *stage = batch->stage;
    const viewpoint *eye = &stage->scene->eye;
    bool is_specular = batch->style->pixels.specular;
    float step = 1 / eye->focal;
    float left = ((float)stage->canvas->area.left + 0.5f - eye->center.x) * step;
    float top = (eye->center.y - 0.5f - (float)stage->canvas->area.top) * step;
    for (fragment *pixels = batch->fragments; pixels < batch->fragments + batch->count; pixels++) {
        simd_f32 distance = pixels->at[ATTRIBUTE_DISTANCE];
        vectors sight = {simd_linear(simd_count_from(pixels->x), step, left),
                         simd_splat_f32(top - (float)pixels->y * step), simd_splat_f32(1)};
        if (stage->is_orthographic) {
            pixels->position = (vectors){sight.x, sight.y, distance};
            sight.x = sight.y = simd_splat_f32(0);
        } else {
            pixels->position = vectors_scale(sight, distance);
        }
        const simd_f32 *at = &pixels->at[ATTRIBUTE_NORMAL];
        vectors normal = pixels->normal = vectors_normalize((vectors){at[0], at[1], at[2]});
        if (is_specular) {
            sight = vectors_normalize(sight);
            pixels->mirrored =
                vectors_mul_add(normal, simd_scale(vectors_dot(sight, normal), -2), sight);
        }
    }
}

static void add_sun(fragment_batch *batch) {
    const pixel_shading *shading = &batch->style->pixels;
    const shadow_map *map = batch->style->shadow;
    vectors towards = vectors_splat(shading->light.towards_light);
    for (fragment *pixels = batch->fragments; pixels < batch->fragments + batch->count; pixels++) {
        simd_f32 amount = not_negative(vectors_dot(pixels->normal, towards));
        if (map && map->texels)
            amount = past_shadows(map, pixels, amount);
        add_light(pixels->light, amount, shading->light.direct);
        if (!shading->specular)
            continue;
        amount =
            simd_mul(amount, highlight(vectors_dot(pixels->mirrored, towards), shading->shininess));
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            pixels->shine[i] = simd_scale(amount, shading->light.direct[i]);
    }
}

SIMD_INLINE void add_point_light(fragment_batch *batch, point_light lamp, bool is_spot,
                                 bool is_specular) {
    float shininess = batch->style->pixels.shininess;
    for (fragment *pixels = batch->fragments, *end = pixels + batch->count; pixels < end;
         pixels++) {
        arrival light = light_arriving(&lamp, pixels->position, pixels->normal, is_spot);
        add_light(pixels->light, light.amount, lamp.color);
        if (!is_specular)
            continue;
        simd_f32 cosine = simd_mul(vectors_dot(pixels->mirrored, light.way), light.inverse_length);
        add_light(pixels->shine, simd_mul(light.amount, highlight(cosine, shininess)), lamp.color);
    }
}

/* ---- Culling: to the tile's part of the view, and then to the box round a batch ---- */

/* How far a point is on the positive side of the plane that the camera sees as a line, so many
 * pixels from the centre. */
static float beyond_line(const viewpoint *eye, float aside, float distance, float pixels) {
    float slope = pixels / eye->focal;
    return eye->is_orthographic ? aside - slope
                                : (aside - slope * distance) / sqrtf(1 + slope * slope);
}

static uint32_t lights_in_tile(scene_tile *stage, const light_set *set) {
    if (stage->culled_lights == set)
        return stage->lights_in_tile;
    const viewpoint *eye = &stage->scene->eye;
    pixel_box area = stage->canvas->area;
    uint32_t kept = 0;
    for (int i = 0; i < set->count; i++) {
        sc_vec3 at = set->lights[i].bounds.center;
        float radius = set->lights[i].bounds.radius;
        if (beyond_line(eye, at.x, at.z, (float)area.left - eye->center.x) >= -radius &&
            beyond_line(eye, at.x, at.z, (float)area.right - eye->center.x) <= radius &&
            beyond_line(eye, -at.y, at.z, (float)area.top - eye->center.y) >= -radius &&
            beyond_line(eye, -at.y, at.z, (float)area.bottom - eye->center.y) <= radius)
            kept |= 1u << i;
    }
    stage->culled_lights = set;
    return stage->lights_in_tile = kept & ~set->per_vertex;
}

/* Each lane has a box of its own, round the pixels that it holds. */
typedef struct lane_boxes {
    vectors low, high;
} lane_boxes;

SIMD_INLINE void enclose(simd_f32 *low, simd_f32 *high, simd_f32 value, simd_i32 shows) {
    simd_f32 or_nan = (simd_f32)((simd_i32)value | ~shows);
    *low = simd_min(or_nan, *low);
    *high = simd_max(or_nan, *high);
}

SIMD_INLINE lane_boxes boxes_of(const fragment_batch *batch) {
    lane_boxes boxes = {vectors_splat(sc_v3(INFINITY, INFINITY, INFINITY)),
                        vectors_splat(sc_v3(-INFINITY, -INFINITY, -INFINITY))};
    for (const fragment *pixels = batch->fragments; pixels < batch->fragments + batch->count;
         pixels++) {
        enclose(&boxes.low.x, &boxes.high.x, pixels->position.x, pixels->shows);
        enclose(&boxes.low.y, &boxes.high.y, pixels->position.y, pixels->shows);
        enclose(&boxes.low.z, &boxes.high.z, pixels->position.z, pixels->shows);
    }
    return boxes;
}

SIMD_INLINE simd_f32 gap_between(simd_f32 low, simd_f32 high, simd_f32 point) {
    return not_negative(simd_max(simd_sub(low, point), simd_sub(point, high)));
}

SIMD_INLINE bool touches(const lane_boxes *boxes, sphere bounds) {
    vectors center = vectors_splat(bounds.center);
    vectors gap = {gap_between(boxes->low.x, boxes->high.x, center.x),
                   gap_between(boxes->low.y, boxes->high.y, center.y),
                   gap_between(boxes->low.z, boxes->high.z, center.z)};
    return simd_any(vectors_dot(gap, gap) < bounds.radius * bounds.radius);
}

static void add_point_lights(fragment_batch *batch, const light_set *set) {
    uint32_t left = lights_in_tile(batch->stage, set);
    if (!left)
        return;
    bool is_specular = batch->style->pixels.specular;
    for (lane_boxes boxes = boxes_of(batch); left; left &= left - 1) {
        const point_light *lamp = &set->lights[__builtin_ctz(left)];
        if (!touches(&boxes, lamp->bounds))
            continue;
        if (lamp->is_spot)
            add_point_light(batch, *lamp, true, is_specular);
        else if (is_specular)
            add_point_light(batch, *lamp, false, true);
        else
            add_point_light(batch, *lamp, false, false);
    }
}

void fragments_light(fragment_batch *batch) {
    find_geometry(batch);
    add_sun(batch);
    if (batch->style->point_lights)
        add_point_lights(batch, batch->style->point_lights);
}
