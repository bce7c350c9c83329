#include "engine/render/draw/geometry.h"

#include "engine/render/draw/clip.h"
#include "engine/render/kernels/kernels.h"
#include "engine/render/orders/viewpoint.h"

/* What decides whether a triangle is drawn. */
typedef struct culling {
    int left, top, right, bottom; /* all included */
    float farthest;
    bool keeps_clockwise, keeps_counter_clockwise;
    uint8_t layer;
} culling;

static inline __attribute__((always_inline)) void bin_triangle(binner *bins, const culling *rules,
                                                               const vertex_batch *batch, int first,
                                                               int second, int third) {
    const screen_vertex *a = &batch->vertices[first], *b = &batch->vertices[second];
    const screen_vertex *c = &batch->vertices[third];
    int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
    if (!(area > 0 ? rules->keeps_clockwise : area < 0 && rules->keeps_counter_clockwise))
        return;

    int left = (min_int(min_int(a->x, b->x), c->x) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    int top = (min_int(min_int(a->y, b->y), c->y) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    left = max_int(left, rules->left);
    top = max_int(top, rules->top);
    int right = min_int(max_int(max_int(a->x, b->x), c->x) >> SUBPIXEL_BITS, rules->right);
    int bottom = min_int(max_int(max_int(a->y, b->y), c->y) >> SUBPIXEL_BITS, rules->bottom);
    if (left > right || top > bottom ||
        min_float(min_float(a->distance, b->distance), c->distance) > rules->farthest)
        return;
    *bins_add(bins, left, top, right, bottom) =
        (bin_entry){batch,
                    ORDER_GEOMETRY,
                    rules->layer,
                    {first, area > 0 ? second : third, area > 0 ? third : second}};
}

static vertex_batch *new_batch(binner *bins, const face_style *style, int vertex_count) {
    vertex_batch *batch = bins_take(bins, sizeof *batch + vertex_count * sizeof(screen_vertex));
    if (batch)
        batch->item.style = style;
    return batch;
}

static void bin_clipped(binner *bins, const culling *rules, const vertex_batch *whole,
                        const uint8_t corners[3]) {
    screen_vertex points[MAX_CLIPPED_POINTS];
    int count = clip_triangle(whole, &bins->positions, corners, points);
    bins->invalid += count == CLIP_NOT_FINITE;
    vertex_batch *batch = count >= 3 ? new_batch(bins, whole->item.style, count) : NULL;
    if (!batch)
        return;
    for (int i = 0; i < count; i++)
        batch->vertices[i] = points[i];
    for (int i = 2; i < count; i++)
        bin_triangle(bins, rules, batch, 0, i - 1, i);
}

static void bin_meshlet(binner *bins, const meshlet *part, const vertex_transform *transform,
                        culling rules) {
    int whole_vectors = (part->vertex_count + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES;
    vertex_batch *batch = new_batch(bins, transform->style, whole_vectors * SIMD_MAX_LANES);
    if (!batch)
        return;
    bins->kernels->transform_vertices(part, transform, batch->vertices, &bins->positions);

    const screen_vertex *vertices = batch->vertices;
    const uint8_t *corners = meshlet_corners(part), *end = corners + 3 * part->triangle_count;
    for (; corners < end; corners += 3) {
        if (vertices[corners[0]].needs_clipping | vertices[corners[1]].needs_clipping |
            vertices[corners[2]].needs_clipping)
            bin_clipped(bins, &rules, batch, corners);
        else
            bin_triangle(bins, &rules, batch, corners[0], corners[1], corners[2]);
    }
}

/* The columns are the mesh's axes, and its position as seen from the camera's. */
static linear_form form_along(sc_vec3 axis, const sc_vec3 columns[4]) {
    return (linear_form){{sc_vec3_dot(axis, columns[0]), sc_vec3_dot(axis, columns[1]),
                          sc_vec3_dot(axis, columns[2])},
                         sc_vec3_dot(axis, columns[3])};
}

/* Normals go by the cofactors, which keeps them upright on a mesh that is stretched. */
static void transform_normals(vertex_transform *transform, const sc_vec3 columns[3], float factor) {
    sc_vec3 x = sc_vec3_scale(sc_vec3_cross(columns[1], columns[2]), factor);
    sc_vec3 y = sc_vec3_scale(sc_vec3_cross(columns[2], columns[0]), factor);
    sc_vec3 z = sc_vec3_scale(sc_vec3_cross(columns[0], columns[1]), factor);
    transform->normal_rows[0] = sc_v3(x.x, y.x, z.x);
    transform->normal_rows[1] = sc_v3(x.y, y.y, z.y);
    transform->normal_rows[2] = sc_v3(x.z, y.z, z.z);
}

void geometry_bin(binner *bins, const geometry_order *geometry) {
    const face_style *style = geometry->item.style;
    const viewpoint *eye = &style->scene->eye;
    const float *m = geometry->transform.m;
    sc_vec3 columns[4] = {{m[0], m[1], m[2]},
                          {m[4], m[5], m[6]},
                          {m[8], m[9], m[10]},
                          sc_vec3_sub(sc_v3(m[12], m[13], m[14]), eye->position)};
    bool is_mirrored = sc_vec3_dot(sc_vec3_cross(columns[0], columns[1]), columns[2]) < 0;
    vertex_transform transform = {.style = style,
                                  .x = form_along(sc_vec3_scale(eye->right, eye->focal), columns),
                                  .y = form_along(sc_vec3_scale(eye->up, -eye->focal), columns),
                                  .distance = form_along(eye->forward, columns)};
    float scale = geometry->largest_scale;
    if (style->is_lit)
        transform_normals(&transform, columns, (is_mirrored ? -1 : 1) / (scale * scale));

    pixel_box area = geometry->item.header.area;
    culling rules = {.left = area.left,
                     .top = area.top,
                     .right = area.right - 1,
                     .bottom = area.bottom - 1,
                     .farthest = eye->far,
                     .keeps_clockwise = style->is_two_sided || is_mirrored,
                     .keeps_counter_clockwise = style->is_two_sided || !is_mirrored,
                     .layer = style->layer};
    for (int i = 0; i < geometry->meshlet_count; i++) {
        const meshlet *part = &geometry->meshlets[i];
        if (geometry->posed)
            part = bins->kernels->pose_meshlet(part, geometry->posed, &bins->posed);
        if (viewpoint_sees(eye, sc_mat4_point(&geometry->transform, part->bounds.center),
                           part->bounds.radius * scale))
            bin_meshlet(bins, part, &transform, rules);
    }
}
