/* Transforms, projects and lights the vertices of a meshlet. */
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/light.h"

SIMD_INLINE simd_f32 load_field(const meshlet *part, vertex_field field, int first) {
    return (simd_f32)simd_load(meshlet_field(part, field) + first);
}

SIMD_INLINE vectors load_vectors(const meshlet *part, vertex_field x_field, int first) {
    return (vectors){load_field(part, x_field, first), load_field(part, x_field + 1, first),
                     load_field(part, x_field + 2, first)};
}

SIMD_INLINE simd_u32 to_subpixels(simd_f32 position, simd_f32 weight, float center) {
    simd_f32 exact = simd_linear(simd_mul(position, weight), SUBPIXELS, subpixel_center(center));
    return (simd_u32)simd_add(exact, simd_splat_f32(ROUNDING_BIAS)) - ROUNDING_BIAS_BITS;
}

SIMD_INLINE simd_f32 texture_coordinate(const face_style *style, bool is_mapped, simd_f32 own,
                                        vectors position, sc_vec3 axis, float scroll) {
    simd_f32 value =
        is_mapped ? dot_plus(position, axis, scroll - sc_vec3_dot(axis, style->mapping.origin))
                  : simd_add(own, simd_splat_f32(scroll));
    return simd_clamp(value, -MAX_TEXTURE_REPEATS, MAX_TEXTURE_REPEATS);
}

SIMD_INLINE vectors world_normals(const meshlet *part, const vertex_transform *transform,
                                  int first) {
    vectors normal = load_vectors(part, FIELD_NORMAL_X, first);
    return (vectors){dot_plus(normal, transform->normal_rows[0], 0),
                     dot_plus(normal, transform->normal_rows[1], 0),
                     dot_plus(normal, transform->normal_rows[2], 0)};
}

SIMD_INLINE simd_f32 share_of_light(const lighting *light, vectors normal) {
    simd_f32 facing = dot_plus(normal, light->towards_light, 0);
    return simd_clamp(facing / simd_sqrt(vectors_dot(normal, normal)), 0, 1);
}

SIMD_INLINE simd_u32 light_channel(simd_u32 colors, int channel, simd_f32 factor) {
    simd_f32 own = simd_to_float((simd_i32)(colors >> 8 * channel & 255));
    return (simd_u32)simd_truncate(simd_mul_add(own, factor, simd_splat_f32(0.5f)));
}

/* `more` is the light of point lights, or NULL. */
SIMD_INLINE simd_u32 light_colors(const lighting *light, simd_u32 colors, simd_f32 share,
                                  const simd_f32 *more) {
    simd_u32 lit[4] = {[3] = light_channel(colors, 3, simd_splat_f32(light->ambient[3]))};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        simd_f32 factor = simd_linear(share, light->direct[i], light->ambient[i]);
        if (more)
            factor = simd_add(factor, simd_scale(more[i], light->own[i]));
        lit[i] = light_channel(colors, i, factor);
    }
    return simd_narrow(simd_interleave(lit[0] | lit[1] << 16, lit[2] | lit[3] << 16));
}

static void sum_point_lights(const vertex_transform *transform, vectors position, vectors normal,
                             simd_f32 sums[3]) {
    for (uint32_t left = transform->point_lights; left; left &= left - 1) {
        const point_light *lamp = &transform->style->point_lights->lights[__builtin_ctz(left)];
        simd_f32 amount = light_arriving(lamp, position, normal, lamp->is_spot).amount;
        for (int i = 0; i < 3; i++)
            sums[i] = simd_add(sums[i], simd_scale(amount, lamp->color[i]));
    }
    for (int i = 0; i < 3; i++)
        sums[i] = simd_clamp(sums[i], 0, BRIGHTEST_LIGHT);
}

SIMD_INLINE simd_u32 light_map_coordinate(const meshlet *part, const float *own, vertex_field field,
                                          int first) {
    simd_f32 value = own ? simd_load_f32(own + first) : load_field(part, field, first);
    return (simd_u32)simd_clamp(value, -MAX_TEXTURE_REPEATS, MAX_TEXTURE_REPEATS);
}

/* For vertices under point lights, or shaded for each pixel. Returns their colours. */
static simd_u32 light_fully(const meshlet *part, const vertex_transform *transform, int first,
                            vectors position, surface_vertex *surfaces) {
    const face_style *style = transform->style;
    const viewpoint *eye = &style->scene->eye;
    vectors in_world = world_normals(part, transform, first);
    vectors normal = vectors_normalize((vectors){dot_plus(in_world, eye->right, 0),
                                                 dot_plus(in_world, eye->up, 0),
                                                 dot_plus(in_world, eye->forward, 0)});
    simd_f32 sums[3] = {0};
    if (transform->point_lights)
        sum_point_lights(transform, position, normal, sums);
    simd_u32 colors = (simd_u32)load_field(part, FIELD_COLOR, first);
    if (!surfaces)
        return light_colors(&style->light, colors, share_of_light(&style->light, in_world), sums);

    simd_store_records(surfaces[first].normal, sizeof *surfaces, (simd_u32)normal.x,
                       (simd_u32)normal.y, (simd_u32)normal.z,
                       light_map_coordinate(part, part->light_map_u, FIELD_U, first));
    simd_store_records(surfaces[first].light, sizeof *surfaces, (simd_u32)sums[0],
                       (simd_u32)sums[1], (simd_u32)sums[2],
                       light_map_coordinate(part, part->light_map_v, FIELD_V, first));
    return light_colors(&style->light, colors, simd_splat_f32(0), NULL);
}

SIMD_INLINE simd_i32 is_within_guard(simd_f32 position, simd_f32 divisor, float half_size) {
    return simd_abs(position) <= simd_scale(divisor, half_size + GUARD_BAND);
}

/* A constant `is_plain` makes a loop with no branch, for perspective and vertices that are used as
 * they are. What it reads is copied first, or every store would have it read again. */
SIMD_INLINE void transform_all(const meshlet *part, const vertex_transform *transform,
                               vertex_batch *batch, clip_space *positions, bool is_plain) {
    screen_vertex *vertices = batch->vertices;
    const face_style *style = transform->style;
    const viewpoint eye = style->scene->eye;
    const meshlet fields = *part;
    const linear_form to_x = transform->x, to_y = transform->y, to_distance = transform->distance;
    const sc_vec2 scroll = style->scroll;
    const float depth_scale = style->depth_scale;
    bool is_orthographic = !is_plain && eye.is_orthographic,
         is_mapped = !is_plain && style->is_mapped;
    for (int first = 0; first < fields.vertex_count; first += SIMD_LANES) {
        vectors position = load_vectors(&fields, FIELD_X, first);
        simd_f32 x = dot_plus(position, to_x.along, to_x.offset);
        simd_f32 y = dot_plus(position, to_y.along, to_y.offset);
        simd_f32 distance = dot_plus(position, to_distance.along, to_distance.offset);
        simd_f32 divisor = is_orthographic ? simd_splat_f32(1) : distance, weight = 1 / divisor;
        simd_f32 inverse_depth =
            is_orthographic ? simd_scale(distance, -depth_scale) : simd_scale(weight, depth_scale);
        simd_i32 is_safe = (distance >= eye.near) & (distance < MAX_CLIP_COORDINATE) &
                           is_within_guard(x, divisor, eye.half_size.x) &
                           is_within_guard(y, divisor, eye.half_size.y);
        simd_f32 u = texture_coordinate(style, is_mapped, load_field(&fields, FIELD_U, first),
                                        position, style->mapping.u_axis, scroll.x);
        simd_f32 v = texture_coordinate(style, is_mapped, load_field(&fields, FIELD_V, first),
                                        position, style->mapping.v_axis, scroll.y);
        simd_u32 colors = (simd_u32)load_field(&fields, FIELD_COLOR, first);
        simd_store_f32(positions->x + first, x);
        simd_store_f32(positions->y + first, y);
        simd_store_records(&vertices[first].inverse_depth, sizeof *vertices,
                           (simd_u32)inverse_depth, (simd_u32)u, (simd_u32)v, (simd_u32)distance);

        if (!is_plain && (batch->surfaces || transform->point_lights)) {
            vectors located = {simd_scale(x, 1 / eye.focal), simd_scale(y, -1 / eye.focal),
                               distance};
            colors = light_fully(part, transform, first, located, batch->surfaces);
        } else if (!is_plain) {
            simd_f32 share = simd_splat_f32(0);
            if (style->is_lit)
                share = share_of_light(&style->light, world_normals(&fields, transform, first));
            colors = light_colors(&style->light, colors, share, NULL);
        }
        simd_store_records(&vertices[first].x, sizeof *vertices,
                           to_subpixels(x, weight, eye.center.x),
                           to_subpixels(y, weight, eye.center.y), colors, (simd_u32)~is_safe);
    }
}

void SIMD_NAME(render_transform_vertices)(const meshlet *part, const vertex_transform *transform,
                                          vertex_batch *batch, clip_space *positions) {
    const face_style *style = transform->style;
    const float *ambient = style->light.ambient;
    bool keeps_colors = !style->is_lit && !batch->surfaces && !transform->point_lights &&
                        ambient[0] == 1 && ambient[1] == 1 && ambient[2] == 1 && ambient[3] == 1;
    if (keeps_colors && !style->is_mapped && !style->scene->eye.is_orthographic)
        transform_all(part, transform, batch, positions, true);
    else
        transform_all(part, transform, batch, positions, false);
}
