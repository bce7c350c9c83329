/* Ear clipping: again and again, cut off a convex corner whose triangle holds no other corner. */
#include "engine/assets/model/polygon.h"

#include <math.h>

typedef struct outline {
    polygon_corner *corners;
    uint32_t count, reflex_count; /* of the corners that are left */
} outline;

sc_vec3 polygon_normal(const polygon_corner *corners, uint32_t count) {
    sc_vec3 sum = {0}, origin = corners[0].position;
    for (uint32_t i = 2; i < count; i++)
        sum = sc_vec3_add(sum, sc_vec3_cross(sc_vec3_sub(corners[i - 1].position, origin),
                                             sc_vec3_sub(corners[i].position, origin)));
    return sum;
}

/* Drops the axis that the polygon faces most, so that it runs counter-clockwise in x and y. */
static void flatten(polygon_corner *corners, uint32_t count) {
    sc_vec3 normal = polygon_normal(corners, count);
    float facing[3] = {normal.x, normal.y, normal.z};
    int axis = fabsf(facing[0]) > fabsf(facing[1]) ? 0 : 1;
    if (fabsf(facing[2]) > fabsf(facing[axis]))
        axis = 2;
    for (uint32_t i = 0; i < count; i++) {
        polygon_corner *corner = &corners[i];
        float at[3] = {corner->position.x, corner->position.y, corner->position.z};
        corner->x = at[(axis + 1) % 3];
        corner->y = facing[axis] < 0 ? -at[(axis + 2) % 3] : at[(axis + 2) % 3];
        corner->previous = (i + count - 1) % count;
        corner->next = (i + 1) % count;
        corner->is_reflex = false;
    }
}

/* Positive for a turn to the left. */
static double turn(const polygon_corner *from, const polygon_corner *via,
                   const polygon_corner *to) {
    return (via->x - from->x) * (to->y - from->y) - (via->y - from->y) * (to->x - from->x);
}

/* A straight corner counts as reflex: it is no ear, and it may lie on the edge of one. */
static void classify(outline *shape, uint32_t index) {
    polygon_corner *corner = &shape->corners[index];
    shape->reflex_count -= corner->is_reflex;
    corner->is_reflex =
        turn(&shape->corners[corner->previous], corner, &shape->corners[corner->next]) <= 0;
    shape->reflex_count += corner->is_reflex;
}

static bool coincide(const polygon_corner *one, const polygon_corner *other) {
    return one->x == other->x && one->y == other->y;
}

/* An outline with a hole passes twice through the ends of the cut that leads to it. */
static bool is_ear(const outline *shape, uint32_t index, int64_t *budget) {
    const polygon_corner *corners = shape->corners, *tip = &corners[index];
    const polygon_corner *before = &corners[tip->previous], *after = &corners[tip->next];
    --*budget;
    if (tip->is_reflex)
        return coincide(tip, after);
    if (shape->reflex_count == 0)
        return true;
    for (const polygon_corner *other = &corners[after->next]; other != before;
         other = &corners[other->next]) {
        --*budget;
        if (other->is_reflex && !coincide(other, before) && !coincide(other, tip) &&
            !coincide(other, after) && turn(before, tip, other) >= 0 &&
            turn(tip, after, other) >= 0 && turn(after, before, other) >= 0)
            return false;
    }
    return true;
}

static uint32_t *cut_off(outline *shape, uint32_t index, uint32_t *indices) {
    polygon_corner *corners = shape->corners, *tip = &corners[index];
    *indices++ = corners[tip->previous].vertex;
    *indices++ = tip->vertex;
    *indices++ = corners[tip->next].vertex;
    corners[tip->previous].next = tip->next;
    corners[tip->next].previous = tip->previous;
    shape->count--;
    shape->reflex_count -= tip->is_reflex;
    classify(shape, tip->previous);
    classify(shape, tip->next);
    return indices;
}

bool polygon_triangulate(polygon_corner *corners, uint32_t count, uint32_t *indices,
                         int64_t *budget) {
    outline shape = {corners, count, 0};
    flatten(corners, count);
    for (uint32_t i = 0; i < count; i++)
        classify(&shape, i);

    /* One that crosses itself, or has no area, may have no ear: then any corner will do. */
    for (uint32_t index = 1, misses = 0; shape.count >= 3; index = corners[index].next) {
        if (*budget < 0)
            return false;
        if (shape.count == 3 || misses++ == shape.count || is_ear(&shape, index, budget)) {
            indices = cut_off(&shape, index, indices);
            misses = 0;
        }
    }
    return true;
}
