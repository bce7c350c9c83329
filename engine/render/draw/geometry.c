#include "engine/render/draw/geometry.h"

#include <string.h>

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

/* `open` is as an open_triangle has it. */
ALWAYS_INLINE void bin_triangle(binner *bins, const culling *rules, const vertex_batch *batch,
                                size_t first, size_t second, size_t third, unsigned open) {
    const screen_vertex *a = &batch->vertices[first], *b = &batch->vertices[second];
    const screen_vertex *c = &batch->vertices[third];
    int64_t area = twice_the_area(a, b, c);
    if (!(area > 0 ? rules->keeps_clockwise : area < 0 && rules->keeps_counter_clockwise))
        return;

    int left = max_int(first_pixel_from(min_int(min_int(a->x, b->x), c->x)), rules->left);
    int right = min_int(max_int(max_int(a->x, b->x), c->x) >> SUBPIXEL_BITS, rules->right);
    if (left > right + 2) /* beside the view, even as an outline */
        return;
    int top = max_int(first_pixel_from(min_int(min_int(a->y, b->y), c->y)), rules->top);
    int bottom = min_int(max_int(max_int(a->y, b->y), c->y) >> SUBPIXEL_BITS, rules->bottom);
    /* One that lies between two rows or columns may still be what a mesh's outline is made of. */
    bool is_outline = ((left > right) ^ (top > bottom)) & (open != 0);
    if (is_outline) {
        left = max_int(left - 1, rules->left);
        top = max_int(top - 1, rules->top);
        right = min_int(right + 1, rules->right);
        bottom = min_int(bottom + 1, rules->bottom);
    }
    if (left > right || top > bottom ||
        min_float(min_float(a->distance, b->distance), c->distance) > rules->farthest)
        return;
    *bins_add(bins, left, top, right, bottom) =
        (bin_entry){batch,
                    is_outline ? ORDER_NOTE : ORDER_GEOMETRY,
                    is_outline ? LAYER_OUTLINE : rules->layer,
                    {first, area > 0 ? second : third, area > 0 ? third : second},
                    .open_edges = area > 0 ? open : open >> 2 | (open & 2) | (open & 1) << 2};
}

static vertex_batch *new_batch(binner *bins, const face_style *style, int vertex_count) {
    size_t each = sizeof(screen_vertex) + (style->is_per_pixel ? sizeof(surface_vertex) : 0);
    vertex_batch *batch = bins_take(bins, sizeof *batch + vertex_count * each);
    if (!batch)
        return NULL;
    batch->item.style = style;
    batch->surfaces = style->is_per_pixel ? (surface_vertex *)&batch->vertices[vertex_count] : NULL;
    return batch;
}

/* False if a corner is too far away. */
static bool bin_clipped(binner *bins, const culling *rules, const vertex_batch *whole,
                        const uint8_t corners[3], unsigned open) {
    clipped_face face;
    int count = clip_triangle(whole, &bins->positions, corners, &face);
    vertex_batch *batch = count >= 3 ? new_batch(bins, whole->item.style, count) : NULL;
    if (!batch)
        return count != CLIP_NOT_FINITE;
    memcpy(batch->vertices, face.points, count * sizeof *face.points);
    if (batch->surfaces)
        memcpy(batch->surfaces, face.surfaces, count * sizeof *face.surfaces);
    for (int i = 2; i < count; i++) {
        unsigned a = face.on_edges[0] & open, b = face.on_edges[i - 1] & open,
                 c = face.on_edges[i] & open;
        bin_triangle(bins, rules, batch, 0, i - 1, i,
                     ((a & b) != 0) | ((b & c) != 0) << 1 | ((c & a) != 0) << 2);
    }
    return true;
}

ALWAYS_INLINE bool bin_corners(binner *bins, const culling *rules, const vertex_batch *batch,
                               const uint8_t *corners, unsigned open) {
    const screen_vertex *vertices = batch->vertices;
    if (vertices[corners[0]].needs_clipping | vertices[corners[1]].needs_clipping |
        vertices[corners[2]].needs_clipping)
        return bin_clipped(bins, rules, batch, corners, open);
    bin_triangle(bins, rules, batch, corners[0], corners[1], corners[2], open);
    return true;
}

/* `backs` is for the other winding, or NULL. */
ALWAYS_INLINE void bin_sides(binner *bins, const culling *rules, const vertex_batch *batch,
                             const vertex_batch *backs, const uint8_t *corners, unsigned open) {
    if (!bin_corners(bins, rules, batch, corners, open)) {
        bins->invalid++;
    } else if (backs) {
        culling reversed = *rules;
        reversed.keeps_clockwise = rules->keeps_counter_clockwise;
        reversed.keeps_counter_clockwise = rules->keeps_clockwise;
        bin_corners(bins, &reversed, backs, corners, open);
    }
}

static const vertex_batch *transformed(binner *bins, const meshlet *part,
                                       const vertex_transform *transform) {
    int whole_vectors = (part->vertex_count + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES;
    vertex_batch *batch = new_batch(bins, transform->style, whole_vectors * SIMD_MAX_LANES);
    if (batch)
        bins->kernels->transform_vertices(part, transform, batch, &bins->positions);
    return batch;
}

/* The backs of lit faces get vertices of their own, whose normals are turned round. */
static const vertex_batch *transformed_backs(binner *bins, const meshlet *part,
                                             vertex_transform transform) {
    for (int i = 0; i < 3; i++)
        transform.normal_rows[i] = sc_vec3_scale(transform.normal_rows[i], -1);
    return transformed(bins, part, &transform);
}

static void bin_meshlet(binner *bins, const meshlet *part, const vertex_transform *transform,
                        culling rules) {
    const face_style *style = transform->style;
    const vertex_batch *batch = transformed(bins, part, transform), *backs = NULL;
    if (!batch)
        return;
    if (style->is_two_sided && style->is_lit)
        backs = transformed_backs(bins, part, *transform);
    const uint8_t *corners = meshlet_corners(part), *end = corners + 3 * part->triangle_count;
    if (style->scene->eye.is_antialiased) {
        open_edges_find(&bins->edges, part, batch, &bins->positions, backs || rules.keeps_clockwise,
                        backs || rules.keeps_counter_clockwise);
        const open_triangle *listed = bins->edges.triangles;
        for (int left = bins->edges.count; left > 0; left--, listed++)
            bin_sides(bins, &rules, batch, backs, listed->corners, listed->open);
    } else if (backs) {
        for (; corners < end; corners += 3)
            bin_sides(bins, &rules, batch, backs, corners, 0);
    } else {
        for (; corners < end; corners += 3)
            bin_sides(bins, &rules, batch, NULL, corners, 0);
    }
}

/* Those that are worked out for each vertex, and reach the sphere. */
static uint32_t point_lights_near(const face_style *style, sc_vec3 center, float radius) {
    sc_vec3 located = viewpoint_locate(&style->scene->eye, center);
    uint32_t chosen = 0;
    for (int i = 0; i < style->point_lights->count; i++) {
        const point_light *lamp = &style->point_lights->lights[i];
        sc_vec3 way = sc_vec3_sub(lamp->bounds.center, located);
        float reach = lamp->bounds.radius + radius;
        if (sc_vec3_dot(way, way) < reach * reach)
            chosen |= 1u << i;
    }
    return style->is_per_pixel ? chosen & style->point_lights->per_vertex : chosen;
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

static void bin_in_style(binner *bins, const geometry_order *geometry, const face_style *style) {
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

    pixel_box area = style->scene->header.area;
    bool keeps_backs = style->is_two_sided && !style->is_lit;
    culling rules = {.left = area.left,
                     .top = area.top,
                     .right = area.right - 1,
                     .bottom = area.bottom - 1,
                     .farthest = eye->far,
                     .keeps_clockwise = keeps_backs || is_mirrored,
                     .keeps_counter_clockwise = keeps_backs || !is_mirrored,
                     .layer = style->layer};
    for (int i = 0; i < geometry->meshlet_count; i++) {
        const meshlet *part = &geometry->meshlets[i];
        if (geometry->posed)
            part = bins->kernels->pose_meshlet(part, geometry->posed, &bins->posed);
        sc_vec3 center = sc_mat4_point(&geometry->transform, part->bounds.center);
        if (!viewpoint_sees(eye, center, part->bounds.radius * scale))
            continue;
        if (style->point_lights)
            transform.point_lights = point_lights_near(style, center, part->bounds.radius * scale);
        bin_meshlet(bins, part, &transform, rules);
    }
}

void geometry_bin(binner *bins, const geometry_order *geometry) {
    bin_in_style(bins, geometry, geometry->item.style);
}

/* The sun sees both sides of everything, and needs a texture only for its holes. */
static const face_style *caster_style(binner *bins, const face_style *seen) {
    bool has_holes = seen->layer == LAYER_CUTOUT;
    if (!has_holes && bins->solid_caster)
        return bins->solid_caster;
    face_style *style = bins_take(bins, sizeof *style);
    if (!style)
        return NULL;
    *style = has_holes ? *seen : (face_style){.layer = LAYER_OPAQUE};
    style->scene = &seen->casts_into->sun;
    style->is_general = !has_holes;
    style->is_two_sided = true;
    style->is_lit = style->is_per_pixel = false;
    style->point_lights = NULL;
    style->depth_scale = 1;
    if (!has_holes)
        bins->solid_caster = style;
    return style;
}

void geometry_bin_shadow(binner *bins, const geometry_order *geometry) {
    const face_style *seen = geometry->item.style;
    const face_style *style = seen->casts_into ? caster_style(bins, seen) : NULL;
    if (style)
        bin_in_style(bins, geometry, style);
}
