/* Meshes, and faces, strips and lines that last one frame. */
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
        *geometry = (geometry_order){geometry->item, &shape->meshlets[first], count, scale,
                                     *transform,     shape->lifetime.version, posed};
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
        !(viewpoint_sees(&view->settings.eye, center, bounds.radius * scale) ||
          scene_may_shadow(view, center, bounds.radius * scale)))
        return;

    const face_style *style =
        scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, SUBJECT_SURFACE});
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

/* The order is followed by a meshlet of its own. Returns its corners to be filled in, or NULL. */
static uint8_t *record_vertices(sc_channel *view, const face_style *style, const sc_vertex *points,
                                int count, int triangles, sc_vec3 normal) {
    size_t bytes = sizeof(geometry_order) + sizeof(meshlet) + meshlet_bytes(count, triangles);
    geometry_order *geometry =
        scene_append(view, style, ORDER_GEOMETRY, bytes, triangles, view->settings.clip);
    if (!geometry)
        return NULL;
    meshlet *part = (meshlet *)(geometry + 1);
    *geometry = (geometry_order){geometry->item, part, 1, 1, sc_mat4_identity(), 0, NULL};
    *part = (meshlet){(uint32_t *)(part + 1), count, triangles, .bounds.radius = INFINITY};
    for (int i = 0; i < count; i++)
        meshlet_set_vertex(part, i, &points[i], normal);
    return meshlet_corners(part);
}

static void record_points(sc_channel *view, const face_style *style, sc_topology topology,
                          const sc_vertex *points, int count, sc_vec3 normal) {
    uint8_t *corners = record_vertices(view, style, points, count, count - 2, normal);
    for (int triangle = 0; corners && triangle < count - 2; triangle++) {
        size_t chosen[3];
        mesh_triangle_at(topology, triangle, chosen);
        for (int i = 0; i < 3; i++)
            *corners++ = chosen[i];
    }
}

static bool are_finite(const sc_channel *view, const sc_vertex *points, int count) {
    bool is_finite = true;
    for (int i = 0; is_finite && i < count; i++)
        is_finite = mesh_vertex_is_finite(&points[i]);
    return channel_check(view, is_finite, "a point holds NaN or an infinity");
}

static bool are_usable(const sc_channel *view, const sc_vertex *points, int count) {
    return channel_check(view, points && count >= 3, "it needs at least 3 points") &&
           are_finite(view, points, count);
}

void sc_draw_face(sc_channel *view, const sc_material *material, const sc_vertex *points,
                  int count) {
    if (!channel_begin(view, __func__) ||
        !channel_check(view, count <= SC_MAX_FACE_POINTS, "a face has at most 6 points") ||
        !are_usable(view, points, count))
        return;
    const face_style *style =
        scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, SUBJECT_SURFACE});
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
    const face_style *style =
        scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, SUBJECT_STRIP});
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

/* ---- Lines, each of which is a quad that faces the camera ---- */

enum { LINES_PER_PIECE = MESHLET_VERTICES / 4, WIDEST_LINE = 1024 };

/* Brings an end that is before the near plane up to it. */
static void shorten(sc_vertex *end, const sc_vertex *other, float share) {
    *end = (sc_vertex){sc_vec3_lerp(end->position, other->position, share),
                       sc_lerp(end->u, other->u, share), sc_lerp(end->v, other->v, share),
                       sc_mix_colors(end->color ? end->color : SC_WHITE,
                                     other->color ? other->color : SC_WHITE, share)};
}

/* Its ends are square, so that lines meet without a notch. False if it is behind the camera. */
static bool widen(const viewpoint *eye, const sc_vertex line[2], float width, sc_vertex quad[4]) {
    sc_vertex ends[2] = {line[0], line[1]};
    sc_vec3 at[2] = {viewpoint_locate(eye, line[0].position),
                     viewpoint_locate(eye, line[1].position)};
    if (!(at[0].z >= eye->near || at[1].z >= eye->near))
        return false;
    for (int i = 0; i < 2; i++) {
        if (at[i].z >= eye->near)
            continue;
        float share = (eye->near - at[i].z) / (at[!i].z - at[i].z);
        shorten(&ends[i], &ends[!i], share);
        at[i] = sc_vec3_lerp(at[i], at[!i], share);
        at[i].z = eye->near;
    }
    sc_vec2 way = sc_vec2_sub(viewpoint_project(eye, at[1]), viewpoint_project(eye, at[0]));
    way = sc_vec2_scale(way.x == 0 && way.y == 0 ? sc_v2(1, 0) : sc_vec2_normalize(way), width / 2);
    for (int i = 0; i < 4; i++) {
        float along = i / 2 ? 1 : -1, across = i % 2 ? 1 : -1;
        sc_vec2 pixels = {way.x * along - way.y * across, way.y * along + way.x * across};
        quad[i] = ends[i / 2];
        quad[i].position = sc_vec3_add(quad[i].position, viewpoint_aside(eye, pixels, at[i / 2].z));
    }
    return true;
}

static void record_quads(sc_channel *view, const face_style *style, const sc_vertex *points,
                         int count) {
    static const uint8_t halves[] = {0, 1, 2, 2, 1, 3};
    uint8_t *corners = record_vertices(view, style, points, count, count / 2, sc_v3(0, 0, 0));
    for (int first = 0; corners && first < count; first += 4)
        for (size_t i = 0; i < COUNT_OF(halves); i++)
            *corners++ = first + halves[i];
}

void sc_draw_lines(sc_channel *view, const sc_material *material, const sc_vertex *points,
                   int count, float width) {
    if (!channel_begin(view, __func__) || count == 0 || width == 0 ||
        !channel_check(view, points && count > 0 && count % 2 == 0,
                       "the points must come in pairs") ||
        !channel_check(view, width > 0 && width <= WIDEST_LINE,
                       "the width must be from 0 to 1024 pixels") ||
        !are_finite(view, points, count))
        return;
    const face_style *style =
        scene_style(view, (style_choice){material, SC_BLEND_OPAQUE, SUBJECT_LINE});
    if (!style)
        return;
    channel_mark mark = channel_begin_group(view);
    for (int next = 0; next < count;) {
        sc_vertex quads[4 * LINES_PER_PIECE];
        int made = 0;
        for (; next < count && made < (int)COUNT_OF(quads); next += 2)
            made += 4 * widen(&view->settings.eye, &points[next], width, &quads[made]);
        if (made > 0)
            record_quads(view, style, quads, made);
    }
    channel_end_group(view, &mark);
}
