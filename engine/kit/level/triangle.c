/* Where a ray or a capsule first meets one triangle. */
#include "engine/kit/level/level.h"

enum { MOST_ADVANCES = 32 };

/* Neighbours overlap by this share of their size. */
#define EDGE_SLACK 1e-9
/* What closes in more slowly than this only slides along. */
#define LEAST_APPROACH 1e-5

typedef struct face {
    vector corners[3], normal; /* which has length 1, or 0 if it has no area */
} face;

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector normalized(vector way) {
    double length = sqrt(vector_dot(way, way));
    return vector_scale(way, length > 0 ? 1 / length : 0);
}

static vector against(vector normal, vector direction) {
    return vector_scale(normal, vector_dot(normal, direction) > 0 ? -1 : 1);
}

/* Möller and Trumbore's test. */
bool triangle_meets_ray(const level_triangle *triangle, const moving_shape *ray, contact *found) {
    vector corner = vector_of(triangle->corners[0]), from = vector_sub(ray->ends[0], corner);
    vector first = vector_sub(vector_of(triangle->corners[1]), corner);
    vector second = vector_sub(vector_of(triangle->corners[2]), corner);
    vector aside = cross(ray->direction, second), across = cross(from, first);
    double scale = 1 / vector_dot(first, aside);
    double u = vector_dot(from, aside) * scale, v = vector_dot(ray->direction, across) * scale;
    double distance = vector_dot(second, across) * scale;
    if (!(u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK && distance >= 0 &&
          distance <= found->distance))
        return false;
    vector normal = normalized(cross(first, second));
    if (vector_dot(normal, normal) == 0)
        return false;
    *found = (contact){distance, vector_along(ray->ends[0], ray->direction, distance),
                       against(normal, ray->direction)};
    return true;
}

/* ---- The nearest points of a segment and a triangle ---- */

typedef struct nearest {
    vector on_face, gap; /* which leads from there to the segment */
    double square;
} nearest;

static void consider(nearest *best, vector on_face, vector on_segment) {
    vector gap = vector_sub(on_segment, on_face);
    if (vector_dot(gap, gap) < best->square)
        *best = (nearest){on_face, gap, vector_dot(gap, gap)};
}

static double share_of(double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

static void consider_edge(nearest *best, vector start, vector edge, vector end, vector axis) {
    vector between = vector_sub(end, start);
    double edges = vector_dot(edge, edge), axes = vector_dot(axis, axis),
           both = vector_dot(edge, axis);
    double on_edge = vector_dot(edge, between), on_axis = vector_dot(axis, between);
    double s = share_of(on_edge * axes - on_axis * both, edges * axes - both * both);
    double t = share_of(s * both - on_axis, axes);
    s = share_of(on_edge + t * both, edges);
    consider(best, vector_along(start, edge, s), vector_along(end, axis, t));
}

static bool lies_over(const face *flat, vector point) {
    for (int i = 0; i < 3; i++) {
        vector edge = vector_sub(flat->corners[(i + 1) % 3], flat->corners[i]);
        if (!(vector_dot(cross(edge, vector_sub(point, flat->corners[i])), flat->normal) > 0))
            return false;
    }
    return true;
}

static nearest nearest_points(const face *flat, vector end, vector axis) {
    nearest best = {.square = INFINITY};
    for (int i = 0; i < 3; i++)
        consider_edge(&best, flat->corners[i],
                      vector_sub(flat->corners[(i + 1) % 3], flat->corners[i]), end, axis);
    double height = vector_dot(vector_sub(end, flat->corners[0]), flat->normal);
    double rise = vector_dot(axis, flat->normal);
    double lowest = rise > 0 ? share_of(-height, rise) : share_of(height, -rise);
    vector point = vector_along(end, axis, lowest);
    if (lies_over(flat, point))
        consider(&best, vector_along(point, flat->normal, -(height + rise * lowest)), point);
    return best;
}

/* How far it must go at least. That alone rules most triangles out. */
static double distance_to_plane(const face *flat, const moving_shape *capsule) {
    double one = vector_dot(vector_sub(capsule->ends[0], flat->corners[0]), flat->normal);
    double other = vector_dot(vector_sub(capsule->ends[1], flat->corners[0]), flat->normal);
    double gap = (fabs(one) < fabs(other) ? fabs(one) : fabs(other)) - capsule->radius;
    double approach = vector_dot(capsule->direction, flat->normal) * (one > 0 ? -1 : 1);
    if (one * other <= 0 || gap <= 0)
        return 0;
    return approach > 0 ? gap / approach : INFINITY;
}

/* The gap between two convex shapes is a convex function of how far one has moved. So Newton's
 * steps never pass the first touch, and a gap that is not closing never will. */
bool triangle_meets_capsule(const level_triangle *triangle, const moving_shape *capsule,
                            contact *found) {
    face flat;
    for (int i = 0; i < 3; i++)
        flat.corners[i] = vector_of(triangle->corners[i]);
    flat.normal = normalized(cross(vector_sub(flat.corners[1], flat.corners[0]),
                                   vector_sub(flat.corners[2], flat.corners[0])));
    vector axis = vector_sub(capsule->ends[1], capsule->ends[0]);
    double distance = distance_to_plane(&flat, capsule), touch = capsule->radius * 1e-6;
    for (int i = 0; distance <= found->distance; i++) {
        nearest near = nearest_points(
            &flat, vector_along(capsule->ends[0], capsule->direction, distance), axis);
        double gap = sqrt(near.square);
        vector normal = vector_scale(near.gap, 1 / gap);
        if (gap <= touch) /* the axis itself goes through the triangle */
            normal = against(flat.normal,
                             vector_sub(near.on_face, vector_along(capsule->ends[0], axis, 0.5)));
        double approach = -vector_dot(normal, capsule->direction);
        if (!(approach > LEAST_APPROACH))
            return false;
        if (gap - capsule->radius <= touch || i == MOST_ADVANCES) {
            *found = (contact){distance, near.on_face, normal};
            return true;
        }
        distance += (gap - capsule->radius) / approach;
    }
    return false;
}
