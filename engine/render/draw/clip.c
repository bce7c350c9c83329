#include "engine/render/draw/clip.h"

#include <math.h>
#include <string.h>

#include "engine/render/orders/viewpoint.h"

enum { AT_X, AT_Y, AT_DISTANCE, AT_U, AT_V, AT_COLOR, AT_SHARES = AT_COLOR + 4 };
enum { VALUE_COUNT = AT_SHARES + 3, PLANE_COUNT = 5 };

typedef struct clip_point {
    double values[VALUE_COUNT];
    const screen_vertex *projected; /* NULL if it is new, or needed clipping */
} clip_point;

/* What is kept has x * at[AT_X] + y * at[AT_Y] + distance * at[AT_DISTANCE] + offset >= 0. */
typedef struct clip_plane {
    double x, y, distance, offset;
} clip_plane;

static double side_of(const clip_plane *plane, const clip_point *point) {
    return plane->x * point->values[AT_X] + plane->y * point->values[AT_Y] +
           plane->distance * point->values[AT_DISTANCE] + plane->offset;
}

static void cut(clip_point *made, const clip_point *kept, const clip_point *lost, double kept_side,
                double lost_side) {
    double share = kept_side / (kept_side - lost_side);
    for (int i = 0; i < VALUE_COUNT; i++)
        made->values[i] = kept->values[i] + (lost->values[i] - kept->values[i]) * share;
    made->projected = NULL;
}

/* Rounding can make a sliver cross a plane more than twice. What would not fit is left off. */
static int clip_against(const clip_plane *plane, clip_point points[MAX_CLIPPED_POINTS], int count) {
    double sides[MAX_CLIPPED_POINTS];
    int inside = 0;
    for (int i = 0; i < count; i++)
        inside += (sides[i] = side_of(plane, &points[i])) >= 0;
    if (inside == 0 || inside == count)
        return inside;

    clip_point rest[2 * MAX_CLIPPED_POINTS];
    int made = 0;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        if (sides[i] >= 0)
            rest[made++] = points[i];
        if (sides[i] >= 0 && sides[next] < 0)
            cut(&rest[made++], &points[i], &points[next], sides[i], sides[next]);
        else if (sides[i] < 0 && sides[next] >= 0)
            cut(&rest[made++], &points[next], &points[i], sides[next], sides[i]);
    }
    made = min_int(made, MAX_CLIPPED_POINTS);
    memcpy(points, rest, made * sizeof *points);
    return made;
}

static int32_t to_subpixels(double offset, float half_size, float center) {
    float reach = half_size + GUARD_BAND;
    float biased = clamp_float(offset, -reach, reach) * SUBPIXELS + subpixel_center(center);
    biased += ROUNDING_BIAS;
    int32_t bits;
    memcpy(&bits, &biased, sizeof bits);
    return bits - ROUNDING_BIAS_BITS;
}

static screen_vertex project(const clip_point *point, const face_style *style) {
    const viewpoint *eye = &style->scene->eye;
    if (point->projected)
        return *point->projected;
    const double *at = point->values;
    float distance = max_float(at[AT_DISTANCE], eye->near);
    float divisor = eye->is_orthographic ? 1 : distance;
    screen_vertex vertex = {.inverse_depth =
                                viewpoint_inverse_depth(eye, distance) * style->depth_scale,
                            .u = at[AT_U],
                            .v = at[AT_V],
                            .distance = distance,
                            .x = to_subpixels(at[AT_X] / divisor, eye->half_size.x, eye->center.x),
                            .y = to_subpixels(at[AT_Y] / divisor, eye->half_size.y, eye->center.y)};
    for (int i = 0; i < 4; i++)
        vertex.color |= (uint32_t)(at[AT_COLOR + i] + 0.5) << 8 * i;
    return vertex;
}

/* From the shares that the triangle's corners have in the point. */
static surface_vertex surface_at(const clip_point *point, const surface_vertex *surfaces,
                                 const uint8_t corners[3]) {
    surface_vertex sum = {0};
    for (int corner = 0; corner < 3; corner++) {
        const surface_vertex *own = &surfaces[corners[corner]];
        float share = (float)point->values[AT_SHARES + corner];
        for (int i = 0; i < 3; i++) {
            sum.normal[i] += own->normal[i] * share;
            sum.light[i] += own->light[i] * share;
        }
        sum.light_map_u += own->light_map_u * share;
        sum.light_map_v += own->light_map_v * share;
    }
    return sum;
}

static bool is_finite(float x, float y, float distance) {
    return fabsf(x) + fabsf(y) + fabsf(distance) < MAX_CLIP_COORDINATE;
}

static bool read_point(clip_point *point, const screen_vertex *vertex, float x, float y) {
    *point = (clip_point){{x, y, vertex->distance, vertex->u, vertex->v},
                          vertex->needs_clipping ? NULL : vertex};
    for (int i = 0; i < 4; i++)
        point->values[AT_COLOR + i] = vertex->color >> 8 * i & 255;
    return is_finite(x, y, vertex->distance);
}

/* Most that need clipping pass close by the camera, and are wholly beside its view. */
static bool is_beside_view(const viewpoint *eye, const screen_vertex *vertices,
                           const clip_space *positions, const uint8_t corners[3]) {
    const float margin = 4; /* pixels */
    unsigned beside = 15;
    for (int i = 0; i < 3; i++) {
        float x = positions->x[corners[i]], y = positions->y[corners[i]];
        float distance = vertices[corners[i]].distance;
        if (!is_finite(x, y, distance))
            return false;
        float divisor = eye->is_orthographic ? 1 : distance;
        float across = (eye->half_size.x + margin) * divisor;
        float down = (eye->half_size.y + margin) * divisor;
        beside &= (x > across) | (x < -across) << 1 | (y > down) << 2 | (y < -down) << 3;
    }
    return beside != 0;
}

int clip_triangle(const vertex_batch *batch, const clip_space *positions, const uint8_t corners[3],
                  clipped_face *face) {
    const viewpoint *eye = &batch->item.style->scene->eye;
    const screen_vertex *vertices = batch->vertices;
    if (vertices[corners[0]].distance < eye->near && vertices[corners[1]].distance < eye->near &&
        vertices[corners[2]].distance < eye->near)
        return 0;
    if (is_beside_view(eye, vertices, positions, corners))
        return 0;

    clip_point rest[MAX_CLIPPED_POINTS];
    for (int i = 0; i < 3; i++) {
        if (!read_point(&rest[i], &vertices[corners[i]], positions->x[corners[i]],
                        positions->y[corners[i]]))
            return CLIP_NOT_FINITE;
        rest[i].values[AT_SHARES + i] = 1;
    }
    double flat = eye->is_orthographic, deep = 1 - flat;
    double across = eye->half_size.x + GUARD_BAND, down = eye->half_size.y + GUARD_BAND;
    const clip_plane planes[PLANE_COUNT] = {{0, 0, 1, -eye->near},
                                            {1, 0, across * deep, across * flat},
                                            {-1, 0, across * deep, across * flat},
                                            {0, 1, down * deep, down * flat},
                                            {0, -1, down * deep, down * flat}};
    int count = 3;
    for (int i = 0; i < PLANE_COUNT && count > 0; i++)
        count = clip_against(&planes[i], rest, count);
    for (int i = 0; i < count; i++) {
        const double *shares = &rest[i].values[AT_SHARES];
        face->points[i] = project(&rest[i], batch->item.style);
        face->on_edges[i] = (shares[2] == 0) | (shares[0] == 0) << 1 | (shares[1] == 0) << 2;
        if (batch->surfaces)
            face->surfaces[i] = surface_at(&rest[i], batch->surfaces, corners);
    }
    return count;
}
