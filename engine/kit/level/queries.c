/* Takes a ray or a capsule down the tree, nearer branches first. */
#include "engine/kit/level/level.h"

/* The middle of the shape goes as a ray, through boxes that are grown by its size. */
typedef struct probe {
    double middle[3], half_size[3], slowness[3];
} probe;

typedef struct waiting_branch {
    int index;
    double entry;
} waiting_branch;

static probe probe_for(const moving_shape *shape) {
    const vector *ends = shape->ends, way = shape->direction;
    const double from[3] = {ends[0].x, ends[0].y, ends[0].z},
                 to[3] = {ends[1].x, ends[1].y, ends[1].z};
    const double speeds[3] = {way.x, way.y, way.z};
    probe made;
    for (int axis = 0; axis < 3; axis++) {
        made.middle[axis] = (from[axis] + to[axis]) / 2;
        made.half_size[axis] = (fabs(to[axis] - from[axis]) / 2 + shape->radius) * (1 + 1e-5) +
                               1e-9 * (1 + fabs(made.middle[axis]));
        made.slowness[axis] = speeds[axis] != 0 ? 1 / speeds[axis] : 1e200;
    }
    return made;
}

/* How far it goes before it is in the box; infinitely, if it never is. */
static double entry_into(const probe *moving, const bounds *box) {
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double size = moving->half_size[axis], slowness = moving->slowness[axis];
        double low = (box->low[axis] - moving->middle[axis] - size) * slowness;
        double high = (box->high[axis] - moving->middle[axis] + size) * slowness;
        double first = low < high ? low : high, last = low < high ? high : low;
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
    }
    return enters <= leaves ? enters : INFINITY;
}

static const level_triangle *first_met(const sc_level *level, const moving_shape *shape,
                                       contact *found) {
    const level_triangle *met = NULL;
    probe moving = probe_for(shape);
    waiting_branch waiting[DEEPEST_BRANCH + 1];
    waiting[0] = (waiting_branch){0, 0};
    for (int count = level->triangle_count > 0; count > 0;) {
        if (waiting[--count].entry > found->distance)
            continue;
        const branch *at = &level->branches[waiting[count].index];
        for (int i = at->first; i < at->first + at->triangle_count; i++)
            if ((shape->radius > 0 ? triangle_meets_capsule
                                   : triangle_meets_ray)(&level->triangles[i], shape, found))
                met = &level->triangles[i];
        if (at->triangle_count > 0)
            continue;
        waiting_branch one = {at->first, entry_into(&moving, &level->branches[at->first].box)};
        waiting_branch other = {at->first + 1,
                                entry_into(&moving, &level->branches[at->first + 1].box)};
        waiting[count++] = one.entry < other.entry ? other : one;
        waiting[count++] = one.entry < other.entry ? one : other;
    }
    return met;
}

static sc_vec3 narrowed(vector point) {
    return sc_v3((float)point.x, (float)point.y, (float)point.z);
}

/* The shape's direction may have any length. */
static bool query(const sc_level *level, moving_shape shape, double reach, sc_level_hit *hit) {
    double length = sqrt(vector_dot(shape.direction, shape.direction));
    double size =
        vector_dot(shape.ends[0], shape.ends[0]) + vector_dot(shape.ends[1], shape.ends[1]);
    if (!level_is_usable(level) || !isfinite(length + size + shape.radius) || length == 0 ||
        !(reach >= 0))
        return false;
    shape.direction = vector_scale(shape.direction, 1 / length);
    contact found = {.distance = fmin(reach, SC_AUTO)};
    const level_triangle *met = first_met(level, &shape, &found);
    if (met && hit)
        *hit = (sc_level_hit){
            (float)found.distance, narrowed(found.point), narrowed(found.normal), met->part,
            met->number,           .piece = met->piece};
    return met != NULL;
}

bool sc_cast_level_ray(const sc_level *level, sc_ray3 ray, float reach, sc_level_hit *hit) {
    vector origin = vector_of(ray.origin);
    return query(level, (moving_shape){{origin, origin}, vector_of(ray.direction), 0}, reach, hit);
}

bool sc_sweep_capsule(const sc_level *level, sc_vec3 one_end, sc_vec3 other_end, float radius,
                      sc_vec3 motion, sc_level_hit *hit) {
    moving_shape capsule = {
        {vector_of(one_end), vector_of(other_end)}, vector_of(motion), fmax(radius, 1e-6)};
    return radius >= 0 && query(level, capsule, sc_vec3_length(motion), hit);
}

bool sc_sweep_sphere(const sc_level *level, sc_vec3 center, float radius, sc_vec3 motion,
                     sc_level_hit *hit) {
    return sc_sweep_capsule(level, center, center, radius, motion, hit);
}
