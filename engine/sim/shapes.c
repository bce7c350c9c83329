#include "engine/sim/shapes.h"

#include <math.h>
#include <stdlib.h>

#define DIRECTION_LENGTH (INT64_C(1) << 30)

/* Rounded down. Floating point only makes the first guess, so every machine agrees. */
static int64_t square_root(uint64_t value) {
    uint64_t root = (uint64_t)(int64_t)sqrt((double)value);
    while (root * root > value)
        root--;
    while ((root + 1) * (root + 1) <= value)
        root++;
    return (int64_t)root;
}

typedef struct vector {
    int64_t x, y, z;
} vector;

static uint64_t length_squared(vector v) {
    return (uint64_t)v.x * v.x + (uint64_t)v.y * v.y + (uint64_t)v.z * v.z;
}

static vector vector_of(const int64_t parts[AXES]) {
    return (vector){parts[0], parts[1], parts[2]};
}

/* Equal to the division of whole numbers, and faster: a double holds these operands exactly, and
 * its rounding is far too fine to carry the quotient past a whole number. */
static sc_point normal_along(vector v, int64_t length) {
    double divisor = (double)length / SC_NORMAL_LENGTH;
    return (sc_point){(int32_t)((double)v.x / divisor), (int32_t)((double)v.y / divisor),
                      (int32_t)((double)v.z / divisor)};
}

static sc_point normal_on_axis(int axis, bool positive) {
    int32_t length = positive ? SC_NORMAL_LENGTH : -SC_NORMAL_LENGTH;
    return (sc_point){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

/* ---- Limits ---- */

static bool is_within(int32_t coordinate) {
    return coordinate >= -SC_MAX_COORDINATE && coordinate <= SC_MAX_COORDINATE;
}

static bool is_in_world(const int32_t place[AXES]) {
    return is_within(place[0]) && is_within(place[1]) && is_within(place[2]);
}

bool shape_is_within_limits(const shape *tested) {
    return shape_is_absent(tested) ||
           (is_in_world(tested->center) && (uint32_t)tested->reach[0] <= SC_MAX_BODY_SIZE &&
            (uint32_t)tested->reach[1] <= SC_MAX_BODY_SIZE &&
            (uint32_t)tested->reach[2] <= SC_MAX_BODY_SIZE);
}

/* ---- Contacts ----
 * Each shape is a core, which is a box or a point, grown by a radius. So one test serves all. */

static int32_t core_overlap(const shape *a, const shape *b, int axis) {
    int32_t half_sizes = a->reach[axis] - a->radius + b->reach[axis] - b->radius;
    return half_sizes - abs(b->center[axis] - a->center[axis]);
}

/* The cores meet, so the shapes part along the axis on which they overlap least. */
static bool contact_of_cores(const shape *a, const shape *b, int dimensions, sc_contact *contact) {
    int best = 0;
    for (int axis = 1; axis < dimensions; axis++)
        if (core_overlap(a, b, axis) < core_overlap(a, b, best))
            best = axis;
    int32_t offset = b->center[best] - a->center[best];
    contact->normal = normal_on_axis(best, offset ? offset > 0 : contact->a < contact->b);
    contact->depth = core_overlap(a, b, best) + a->radius + b->radius;
    return contact->depth > 0;
}

static int32_t core_gap(const shape *a, const shape *b, int axis) {
    int32_t overlap = core_overlap(a, b, axis), apart = overlap < 0 ? -overlap : 0;
    return b->center[axis] > a->center[axis] ? apart : -apart;
}

static vector gap_between_cores(const shape *a, const shape *b, int dimensions) {
    if (a->radius && b->radius) /* the commonest pair, whose cores are points */
        return (vector){b->center[0] - a->center[0], b->center[1] - a->center[1],
                        b->center[2] - a->center[2]};
    return (vector){core_gap(a, b, 0), core_gap(a, b, 1),
                    dimensions == AXES ? core_gap(a, b, 2) : 0};
}

bool shape_contact(const shape *a, const shape *b, int dimensions, sc_contact *contact) {
    vector gap = gap_between_cores(a, b, dimensions);
    uint64_t squared = length_squared(gap);
    if (squared == 0)
        return contact_of_cores(a, b, dimensions, contact);

    int64_t radii = a->radius + b->radius;
    if (squared >= (uint64_t)(radii * radii))
        return false;
    int64_t distance = square_root(squared);
    contact->depth = (int32_t)(radii - distance);
    contact->normal = normal_along(gap, distance);
    return true;
}

/* ---- Rays ---- */

bool segment_from_ray(segment *made, const sc_ray *ray, int dimensions) {
    int32_t to[AXES];
    shape_read_point(made->from, ray->from, dimensions);
    shape_read_point(to, ray->to, dimensions);
    if (!is_in_world(made->from) || !is_in_world(to))
        return false;
    for (int axis = 0; axis < AXES; axis++)
        made->delta[axis] = (int64_t)to[axis] - made->from[axis];
    made->length = square_root(length_squared(vector_of(made->delta)));

    /* A short ray is stretched first, or its rounded length would spoil its direction. */
    int64_t stretch = DIRECTION_LENGTH / (made->length + 1) + 1;
    for (int axis = 0; axis < AXES; axis++)
        made->direction[axis] = made->delta[axis] * stretch;
    int64_t stretched_length = square_root(length_squared(vector_of(made->direction)));
    for (int axis = 0; axis < AXES && stretched_length > 0; axis++)
        made->direction[axis] = made->direction[axis] * DIRECTION_LENGTH / stretched_length;
    return true;
}

int32_t segment_coordinate(const segment *path, int axis, int64_t distance) {
    return (int32_t)(path->from[axis] +
                     (distance ? path->delta[axis] * distance / path->length : 0));
}

static segment_result report(const segment *path, int64_t distance, sc_point normal,
                             sc_ray_hit *hit) {
    hit->distance = (uint32_t)distance;
    hit->point =
        (sc_point){segment_coordinate(path, 0, distance), segment_coordinate(path, 1, distance),
                   segment_coordinate(path, 2, distance)};
    hit->normal = normal;
    return normal.x || normal.y || normal.z ? SEGMENT_ENTERS : SEGMENT_STARTS_INSIDE;
}

static segment_result meet_ball(const segment *path, const shape *ball, sc_ray_hit *hit) {
    uint64_t radius_squared = (uint64_t)ball->radius * ball->radius;
    int64_t offset[AXES], along = 0;
    for (int axis = 0; axis < AXES; axis++) {
        offset[axis] = (int64_t)ball->center[axis] - path->from[axis];
        along += offset[axis] * path->direction[axis];
    }
    if (length_squared(vector_of(offset)) < radius_squared)
        return report(path, 0, (sc_point){0}, hit);
    if (along <= 0)
        return SEGMENT_MISSES;

    along /= DIRECTION_LENGTH;
    int64_t aside[AXES];
    for (int axis = 0; axis < AXES; axis++)
        aside[axis] = path->direction[axis] * along / DIRECTION_LENGTH - offset[axis];
    if (length_squared(vector_of(aside)) >= radius_squared)
        return SEGMENT_MISSES;
    int64_t half_chord = square_root(radius_squared - length_squared(vector_of(aside)));
    int64_t distance = along > half_chord ? along - half_chord : 0;
    if (distance > path->length)
        return SEGMENT_MISSES;

    int64_t outwards[AXES];
    for (int axis = 0; axis < AXES; axis++)
        outwards[axis] =
            (aside[axis] * DIRECTION_LENGTH - path->direction[axis] * half_chord) / ball->radius;
    return report(path, distance, normal_along(vector_of(outwards), DIRECTION_LENGTH), hit);
}

static segment_result meet_box(const segment *path, const shape *box, sc_ray_hit *hit) {
    int64_t enters = 0, leaves = path->length;
    sc_point normal = {0};
    for (int axis = 0; axis < AXES; axis++) {
        int64_t offset = (int64_t)box->center[axis] - path->from[axis];
        int64_t ahead = path->delta[axis] < 0 ? -offset : offset, speed = llabs(path->delta[axis]);
        int64_t near = ahead - box->reach[axis], far = ahead + box->reach[axis];
        if (far < 0 || near > speed)
            return SEGMENT_MISSES;
        if (far < speed && far * path->length / speed < leaves)
            leaves = far * path->length / speed;
        if (near > 0 && near * path->length / speed >= enters) {
            enters = near * path->length / speed;
            normal = normal_on_axis(axis, path->delta[axis] < 0);
        }
    }
    return enters <= leaves ? report(path, enters, normal, hit) : SEGMENT_MISSES;
}

segment_result segment_meets(const segment *path, const shape *target, sc_ray_hit *hit) {
    return target->radius ? meet_ball(path, target, hit) : meet_box(path, target, hit);
}
