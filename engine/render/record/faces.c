/* Meshes, and faces and strips that last one frame. */
#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/meshes.h"
#include "engine/render/record/style.h"

/* An even number, so that each piece of a long strip starts the same way round. */
enum { STRIP_PIECE_TRIANGLES = MESHLET_VERTICES - 2 };

/* By Gershgorin's circles. It is exact unless the transform shears. */
float mesh_largest_scale(const sc_mat4 *transform) {
    const float *m = transform->m;
    sc_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    float xy = fabsf(sc_vec3_dot(x, y)), yz = fabsf(sc_vec3_dot(y, z));
    float zx = fabsf(sc_vec3_dot(z, x));
    return sqrtf(max_float(max_float(sc_vec3_dot(x, x) + xy + zx, sc_vec3_dot(y, y) + xy + yz),
                           sc_vec3_dot(z, z) + yz + zx));
}

static void record_meshlets(sc_channel *view, const face_style *style, const mesh *shape,
                            const sc_mat4 *transform, float scale, const posing *posed) {
    for (int first = 0; first < shape->meshlet_count; first += MESHLETS_PER_ORDER) {
        int count = min_int(shape->meshlet_count - first, MESHLETS_PER_ORDER), weight = 0;
        for (int i = 0; i < count; i++)
            weight += shape->meshlets[first + i].triangle_count;
        geometry_order *geometry = scene_append(view, style, ORDER_GEOMETRY, sizeof *geometry,
                                                weight, view->settings.clip);
        if (!geometry)
            return;
        *geometry = (geometry_order){
            geometry->item, &shape->meshlets[first], count, scale, *transform, posed};
    }
}

void render_draw_mesh(sc_channel *view, const char *call, sc_mesh handle,
                      const sc_material *material, const sc_mat4 *transform, const stance *how) {
    if (!channel_begin(view, call))
        return;
    mesh *shape = objects_get(view->render->config.objects, &mesh_type, handle.id);
    if (!channel_check(view, shape, "the mesh is destroyed, or was never made"))
        return;
    sc_mat4 placing = transform ? *transform : sc_mat4_identity();
    bool is_posed = how && shape->rig;
    sphere bounds = is_posed ? rig_bounds(shape, how) : shape->bounds;
    sc_vec3 center = sc_mat4_point(&placing, bounds.center);
    float scale = mesh_largest_scale(&placing);
    if (!channel_check(view, isfinite(center.x + center.y + center.z + scale),
                       "the transform holds NaN or an infinity") ||
        !viewpoint_sees(&view->settings.eye, center, bounds.radius * scale))
        return;

    const face_style *style = scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, true});
    if (!style)
        return;
    posing *posed = is_posed ? channel_take_memory(view, posing_bytes(shape)) : NULL;
    if (posed)
        posing_fill(posed, shape, how, bounds);
    else if (is_posed)
        return;
    resource_use(&view->render->clock, &shape->lifetime);
    channel_mark mark = channel_begin_group(view);
    record_meshlets(view, style, shape, &placing, scale, posed);
    channel_end_group(view, &mark);
}

float render_mesh_distance(const sc_channel *view, sc_mesh handle, const sc_mat4 *transform,
                           const stance *how) {
    const mesh *shape = objects_get(view->render->config.objects, &mesh_type, handle.id);
    if (!shape)
        return 0;
    sphere bounds = how && shape->rig ? rig_bounds(shape, how) : shape->bounds;
    return viewpoint_locate(&view->settings.eye, sc_mat4_point(transform, bounds.center)).z;
}

void sc_draw_mesh(sc_channel *view, sc_mesh handle, const sc_material *material,
                  const sc_mat4 *transform) {
    render_draw_mesh(view, __func__, handle, material, transform, NULL);
}

/* The order is followed by a meshlet of its own. */
static void record_points(sc_channel *view, const face_style *style, sc_topology topology,
                          const sc_vertex *points, int count, sc_vec3 normal) {
    int triangles = count - 2;
    size_t bytes = sizeof(geometry_order) + sizeof(meshlet) + meshlet_bytes(count, triangles);
    geometry_order *geometry =
        scene_append(view, style, ORDER_GEOMETRY, bytes, triangles, view->settings.clip);
    if (!geometry)
        return;
    meshlet *part = (meshlet *)(geometry + 1);
    *geometry = (geometry_order){geometry->item, part, 1, 1, sc_mat4_identity(), NULL};
    *part = (meshlet){(uint32_t *)(part + 1), count, triangles, {.radius = INFINITY}};
    for (int i = 0; i < count; i++)
        meshlet_set_vertex(part, i, &points[i], normal);
    uint8_t *corners = meshlet_corners(part);
    for (int triangle = 0; triangle < triangles; triangle++) {
        size_t chosen[3];
        mesh_triangle_at(topology, triangle, chosen);
        for (int i = 0; i < 3; i++)
            *corners++ = chosen[i];
    }
}

static bool are_usable(const sc_channel *view, const sc_vertex *points, int count) {
    if (!channel_check(view, points && count >= 3, "it needs at least 3 points"))
        return false;
    bool is_finite = true;
    for (int i = 0; is_finite && i < count; i++)
        is_finite = mesh_vertex_is_finite(&points[i]);
    return channel_check(view, is_finite, "a point holds NaN or an infinity");
}

void sc_draw_face(sc_channel *view, const sc_material *material, const sc_vertex *points,
                  int count) {
    if (!channel_begin(view, __func__) ||
        !channel_check(view, count <= SC_MAX_FACE_POINTS, "a face has at most 6 points") ||
        !are_usable(view, points, count))
        return;
    const face_style *style = scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, true});
    if (!style)
        return;
    sc_vec3 normal = {0};
    for (int i = 2; style->is_lit && i < count; i++)
        normal = sc_vec3_add(
            normal, mesh_normal_of(points[0].position, points[i - 1].position, points[i].position));
    record_points(view, style, SC_FACES, points, count, sc_vec3_normalize(normal));
}

static void record_strip(sc_channel *view, const sc_material *material, const sc_vertex *points,
                         int count) {
    if (!are_usable(view, points, count))
        return;
    const face_style *style = scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, false});
    if (!style)
        return;
    channel_mark mark = channel_begin_group(view);
    for (; count > 2; count -= STRIP_PIECE_TRIANGLES) {
        record_points(view, style, SC_TRIANGLE_STRIP, points, min_int(count, MESHLET_VERTICES),
                      sc_v3(0, 0, 0));
        points += min_int(count, STRIP_PIECE_TRIANGLES);
    }
    channel_end_group(view, &mark);
}

void sc_draw_triangle_strip(sc_channel *view, const sc_material *material, const sc_vertex *points,
                            int count) {
    if (channel_begin(view, __func__))
        record_strip(view, material, points, count);
}

void sc_draw_quad_strip(sc_channel *view, const sc_material *material, const sc_vertex *points,
                        int count) {
    if (channel_begin(view, __func__) &&
        channel_check(view, count % 2 == 0, "the points must come in pairs"))
        record_strip(view, material, points, count);
}
