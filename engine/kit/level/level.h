/* Inside a level: a bounding volume hierarchy over its triangles. */
#ifndef ENGINE_KIT_LEVEL_LEVEL_H
#define ENGINE_KIT_LEVEL_LEVEL_H

#include <math.h>
#include <scanout/engine.h>
#include <scanout/level.h>

enum { DEEPEST_BRANCH = 64 };

typedef struct bounds {
    float low[3], high[3];
} bounds;

typedef struct level_triangle {
    sc_vec3 corners[3];
    int part, number, piece;
} level_triangle;

/* With triangles it is a leaf. Otherwise its two children start at `first`. */
typedef struct branch {
    bounds box;
    int first, triangle_count;
} branch;

struct sc_level {
    level_triangle *triangles;
    int triangle_count;
    branch *branches; /* the root first */
};

/* One that has been destroyed is all zero. */
static inline bool level_is_usable(const sc_level *level) {
    return level && level->branches;
}

/* Reorders the triangles. `branches` has room for twice their number. */
void level_build_tree(sc_level *level);

/* ---- One triangle. Doubles keep rays from slipping between neighbours. ---- */

typedef struct vector {
    double x, y, z;
} vector;

/* A ray has no radius, and both ends at its origin. */
typedef struct moving_shape {
    vector ends[2], direction; /* of length 1 */
    double radius;
} moving_shape;

typedef struct contact {
    double distance;
    vector point, normal;
} contact;

/* Each fills `found` only if it meets the triangle within found->distance. */
bool triangle_meets_ray(const level_triangle *triangle, const moving_shape *ray, contact *found);
bool triangle_meets_capsule(const level_triangle *triangle, const moving_shape *capsule,
                            contact *found);

static inline vector vector_of(sc_vec3 point) {
    return (vector){point.x, point.y, point.z};
}

static inline vector vector_sub(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* `from` plus `way` times `share`. */
static inline vector vector_along(vector from, vector way, double share) {
    return (vector){from.x + way.x * share, from.y + way.y * share, from.z + way.z * share};
}

static inline vector vector_scale(vector way, double factor) {
    return (vector){way.x * factor, way.y * factor, way.z * factor};
}

static inline double vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif
