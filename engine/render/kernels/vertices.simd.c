/* Transforms, projects and lights the vertices of a meshlet. */
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/pixels.h"

typedef struct vectors {
    simd_f32 x, y, z;
} vectors;

SIMD_INLINE simd_f32 load_field(const meshlet *part, vertex_field field, int first) {
    return (simd_f32)simd_load(meshlet_field(part, field) + first);
}

SIMD_INLINE vectors load_vectors(const meshlet *part, vertex_field x_field, int first) {
    return (vectors){load_field(part, x_field, first), load_field(part, x_field + 1, first),
                     load_field(part, x_field + 2, first)};
}

SIMD_INLINE simd_f32 dot_plus(vectors a, sc_vec3 b, float offset) {
    return simd_add(simd_add(simd_linear(a.x, b.x, offset), simd_scale(a.y, b.y)),
                    simd_scale(a.z, b.z));
}

SIMD_INLINE simd_u32 to_subpixels(simd_f32 position, simd_f32 inverse_depth, float center) {
    simd_f32 exact =
        simd_linear(simd_mul(position, inverse_depth), SUBPIXELS, subpixel_center(center));
    return (simd_u32)simd_add(exact, simd_splat_f32(ROUNDING_BIAS)) - ROUNDING_BIAS_BITS;
}

SIMD_INLINE simd_f32 texture_coordinate(const face_style *style, simd_f32 own, vectors position,
                                        sc_vec3 axis, float scroll) {
    simd_f32 value = style->is_mapped ? dot_plus(position, axis,
                                                 scroll - sc_vec3_dot(axis, style->mapping.origin))
                                      : simd_add(own, simd_splat_f32(scroll));
    return simd_clamp(value, -MAX_TEXTURE_REPEATS, MAX_TEXTURE_REPEATS);
}

SIMD_INLINE simd_f32 share_of_light(const vertex_transform *transform, vectors normal) {
    vectors turned = {dot_plus(normal, transform->normal_rows[0], 0),
                      dot_plus(normal, transform->normal_rows[1], 0),
                      dot_plus(normal, transform->normal_rows[2], 0)};
    simd_f32 square = simd_mul_add(turned.x, turned.x,
                                   simd_mul_add(turned.y, turned.y, simd_mul(turned.z, turned.z)));
    simd_f32 facing = dot_plus(turned, transform->style->light.towards_light, 0);
    return simd_clamp(facing / simd_sqrt(square), 0, 1);
}

SIMD_INLINE simd_u32 light_channel(simd_u32 colors, int channel, simd_f32 factor) {
    simd_f32 own = simd_to_float((simd_i32)(colors >> 8 * channel & 255));
    return (simd_u32)simd_truncate(simd_mul_add(own, factor, simd_splat_f32(0.5f)));
}

SIMD_INLINE simd_u32 light_colors(const lighting *light, simd_u32 colors, simd_f32 share) {
    simd_u32 lit[4] = {[3] = light_channel(colors, 3, simd_splat_f32(light->ambient[3]))};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        lit[i] = light_channel(colors, i, simd_linear(share, light->direct[i], light->ambient[i]));
    return simd_narrow(simd_interleave(lit[0] | lit[1] << 16, lit[2] | lit[3] << 16));
}

SIMD_INLINE simd_i32 is_within_guard(simd_f32 position, simd_f32 distance, float half_size) {
    return simd_abs(position) <= simd_scale(distance, half_size + GUARD_BAND);
}

void SIMD_NAME(render_transform_vertices)(const meshlet *part, const vertex_transform *transform,
                                          screen_vertex *vertices, clip_space *positions) {
    const face_style *style = transform->style;
    const viewpoint *eye = &style->scene->eye;
    for (int first = 0; first < part->vertex_count; first += SIMD_LANES) {
        vectors position = load_vectors(part, FIELD_X, first);
        simd_f32 x = dot_plus(position, transform->x.along, transform->x.offset);
        simd_f32 y = dot_plus(position, transform->y.along, transform->y.offset);
        simd_f32 distance =
            dot_plus(position, transform->distance.along, transform->distance.offset);
        simd_f32 inverse_depth = 1 / distance;
        simd_i32 is_safe = (distance >= eye->near) & (distance < MAX_CLIP_COORDINATE) &
                           is_within_guard(x, distance, eye->half_size.x) &
                           is_within_guard(y, distance, eye->half_size.y);
        simd_store_f32(positions->x + first, x);
        simd_store_f32(positions->y + first, y);

        simd_f32 u = texture_coordinate(style, load_field(part, FIELD_U, first), position,
                                        style->mapping.u_axis, style->scroll.x);
        simd_f32 v = texture_coordinate(style, load_field(part, FIELD_V, first), position,
                                        style->mapping.v_axis, style->scroll.y);
        simd_store_records(&vertices[first].inverse_depth, sizeof *vertices,
                           (simd_u32)inverse_depth, (simd_u32)u, (simd_u32)v, (simd_u32)distance);

        simd_f32 share = simd_splat_f32(0);
        if (style->is_lit)
            share = share_of_light(transform, load_vectors(part, FIELD_NORMAL_X, first));
        simd_u32 colors = (simd_u32)load_field(part, FIELD_COLOR, first);
        simd_store_records(&vertices[first].x, sizeof *vertices,
                           to_subpixels(x, inverse_depth, eye->center.x),
                           to_subpixels(y, inverse_depth, eye->center.y),
                           light_colors(&style->light, colors, share), (simd_u32)~is_safe);
    }
}
