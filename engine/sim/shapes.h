/* The narrow phase: exact tests between two shapes, and between a shape and a ray. */
#ifndef ENGINE_SIM_SHAPES_H
#define ENGINE_SIM_SHAPES_H

#include <scanout/collision.h>

enum { AXES = 3 };

/* A body, as the broad and narrow phases want it. In 2D, the third axis is all zero. */
typedef struct shape {
    int32_t center[AXES];
    int32_t reach[AXES]; /* half the size of the box around it */
    int32_t radius;      /* 0 for a box */
    uint16_t groups, ignores;
} shape;

static inline void shape_read_point(int32_t place[AXES], sc_point point, int dimensions) {
    place[0] = point.x;
    place[1] = point.y;
    place[2] = dimensions == AXES ? point.z : 0;
}

static inline shape shape_of(const sc_body *body, int dimensions) {
    int32_t radius = body->radius;
    shape made = {.radius = radius, .groups = body->groups, .ignores = body->ignores};
    shape_read_point(made.center, body->center, dimensions);
    shape_read_point(made.reach, radius ? (sc_point){radius, radius, radius} : body->half_size,
                     dimensions);
    return made;
}

/* The limits are those of collision.h. */
bool shape_is_within_limits(const shape *tested);

static inline bool shape_is_absent(const shape *tested) {
    return (tested->reach[0] | tested->reach[1] | tested->reach[2]) == 0;
}

/* Fills in the depth and normal of a contact whose `a` and `b` are set, if there is one. The boxes
 * around the two shapes must meet. */
bool shape_contact(const shape *a, const shape *b, int dimensions, sc_contact *contact);

typedef struct segment {
    int32_t from[AXES];
    int64_t delta[AXES];
    int64_t direction[AXES]; /* a unit vector in fixed point */
    int64_t length;
} segment;

/* Rounding puts a hit at most this far outside its shape. */
enum { SEGMENT_TOLERANCE = 16 };

/* Returns false if an end is past the limits. */
bool segment_from_ray(segment *made, const sc_ray *ray, int dimensions);
int32_t segment_coordinate(const segment *path, int axis, int64_t distance);

typedef enum segment_result {
    SEGMENT_MISSES,
    SEGMENT_ENTERS,
    SEGMENT_STARTS_INSIDE
} segment_result;

/* Unless it misses, fills in all of the hit but its body. */
segment_result segment_meets(const segment *path, const shape *target, sc_ray_hit *hit);

#endif
