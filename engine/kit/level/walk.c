/* A character that collides and slides. On the ground, each stride goes up a step, along, and down
 * again; in the air, along and then up or down. */
#include "engine/kit/level/level.h"

enum { MOST_SLIDES = 4, MOST_STRIDES = 64 };

/* In radii. */
#define SKIN 0.01f /* the gap that it keeps, so that the next sweep starts clear */
#define LONGEST_STRIDE 0.5f
#define LEDGE_DEPTH 0.05f

typedef struct body {
    const sc_level *level;
    const sc_walker *walker;
    float least_up; /* of the normal of ground that it can stand on */
} body;

sc_walker sc_default_walker(void) {
    return (sc_walker){
        .radius = 0.3f, .height = 1.8f, .step_height = 0.35f, .steepest = 0.85f, .gravity = 20};
}

/* Moves the feet until the capsule is just short of something, and gives whether it is. */
static bool advance(const body *me, sc_vec3 *feet, sc_vec3 motion, sc_level_hit *hit) {
    float radius = me->walker->radius, length = sc_vec3_length(motion);
    sc_vec3 low = {feet->x, feet->y + radius, feet->z};
    sc_vec3 high = {feet->x, feet->y + fmaxf(me->walker->height - radius, radius), feet->z};
    if (!sc_sweep_capsule(me->level, low, high, radius, motion, hit)) {
        *feet = sc_vec3_add(*feet, motion);
        return false;
    }
    float approach = -sc_vec3_dot(motion, hit->normal) / length;
    hit->distance = fmaxf(hit->distance - SKIN * radius / approach, 0);
    *feet = sc_vec3_add(*feet, sc_vec3_scale(motion, hit->distance / length));
    return true;
}

/* On an edge, the capsule's own normal slants. The face just behind the edge decides. */
static bool can_stand_on(const body *me, const sc_level_hit *hit) {
    if (hit->normal.y >= me->least_up || hit->normal.y <= 0)
        return hit->normal.y > 0;
    float depth = LEDGE_DEPTH * me->walker->radius;
    sc_vec3 inwards = sc_vec3_normalize(sc_v3(-hit->normal.x, 0, -hit->normal.z));
    sc_vec3 above = sc_vec3_add(hit->point, sc_v3(inwards.x * depth, 4 * depth, inwards.z * depth));
    sc_level_hit ledge;
    return sc_cast_level_ray(me->level, (sc_ray3){above, {0, -1, 0}}, 8 * depth, &ledge) &&
           ledge.normal.y >= me->least_up && ledge.point.y > hit->point.y - 2 * depth;
}

static sc_vec3 along_plane(sc_vec3 motion, sc_vec3 normal) {
    return sc_vec3_sub(motion, sc_vec3_scale(normal, sc_vec3_dot(motion, normal)));
}

/* What is left of a motion after a hit. Between two planes it follows their crease. */
static sc_vec3 deflect(sc_vec3 motion, float gone, sc_vec3 normal, sc_vec3 normal_before) {
    motion = sc_vec3_scale(motion, 1 - gone / sc_vec3_length(motion));
    sc_vec3 sliding = along_plane(motion, normal);
    if (sc_vec3_dot(sliding, normal_before) >= -1e-4f * sc_vec3_length(sliding))
        return sliding;
    sc_vec3 crease = sc_vec3_normalize(sc_vec3_cross(normal, normal_before));
    return sc_vec3_scale(crease, sc_vec3_dot(motion, crease));
}

/* What is too steep to stand on counts as an upright wall, so pushing at it gains no height. */
static sc_vec3 slide_along(const body *me, sc_vec3 feet, sc_vec3 motion) {
    sc_vec3 before = {0, 0, 0};
    sc_level_hit hit;
    for (int i = 0; i < MOST_SLIDES && advance(me, &feet, motion, &hit); i++) {
        sc_vec3 normal = hit.normal;
        if (normal.y < me->least_up)
            normal = sc_vec3_normalize(sc_v3(normal.x, 0, normal.z));
        motion = deflect(motion, hit.distance, normal, before);
        before = normal;
    }
    return feet;
}

/* False if there is no ground within a step of where that leads. */
static bool stride(const body *me, sc_vec3 *feet, sc_vec3 motion, float lift) {
    float step = me->walker->step_height, skin = SKIN * me->walker->radius;
    sc_vec3 moved = *feet;
    sc_level_hit hit;
    advance(me, &moved, sc_v3(0, lift, 0), &hit);
    moved = slide_along(me, moved, motion);
    float drop = moved.y - feet->y + step + sc_vec3_length(motion) + 2 * skin;
    if (!advance(me, &moved, sc_v3(0, -drop, 0), &hit) || !can_stand_on(me, &hit) ||
        (hit.normal.y < me->least_up && hit.point.y > feet->y + step + skin))
        return false;
    *feet = moved;
    return true;
}

/* The feet are lifted only if that gets them further. */
static bool keep_to_ground(const body *me, sc_vec3 *feet, sc_vec3 motion) {
    sc_vec3 low = *feet, high = *feet;
    bool stays_low = stride(me, &low, motion, 0);
    float whole = sc_vec3_dot(motion, motion);
    float gained = stays_low ? sc_vec3_dot(sc_vec3_sub(low, *feet), motion) : -INFINITY;
    bool steps_up = gained < 0.99f * whole && stride(me, &high, motion, me->walker->step_height) &&
                    sc_vec3_dot(sc_vec3_sub(high, *feet), motion) > gained + 0.01f * whole;
    *feet = steps_up ? high : low;
    return stays_low || steps_up;
}

/* Gives whether it has landed. Wedged between two slopes, it has. */
static bool fall(const body *me, sc_walker *walker, float seconds) {
    float start = walker->position.y, wanted = walker->velocity.y * seconds;
    sc_vec3 motion = {0, wanted, 0}, before = {0, 0, 0};
    sc_level_hit hit;
    int hits = 0;
    for (; hits < MOST_SLIDES && advance(me, &walker->position, motion, &hit); hits++) {
        if (wanted > 0 || can_stand_on(me, &hit)) {
            walker->velocity.y = 0;
            return wanted < 0;
        }
        motion = deflect(motion, hit.distance, hit.normal, before);
        before = hit.normal;
    }
    if (hits < 2 || walker->position.y - start < wanted * 0.01f)
        return false;
    walker->velocity.y = 0;
    return true;
}

static bool makes_sense(const sc_walker *walker, float seconds) {
    float sum = sc_vec3_length(walker->position) + sc_vec3_length(walker->velocity) +
                walker->radius + walker->height + walker->step_height + walker->steepest +
                walker->gravity;
    return fabsf(sum) < 1e15f && seconds > 0 && walker->radius > 0 && walker->step_height >= 0;
}

void sc_walk(const sc_level *level, sc_walker *walker, float seconds) {
    if (!level_is_usable(level) || !walker || !makes_sense(walker, seconds))
        return;
    const body me = {level, walker, fmaxf(sc_cos(walker->steepest), 0.01f)};
    seconds = fminf(seconds, 1);
    sc_vec3 motion = {walker->velocity.x * seconds, 0, walker->velocity.z * seconds};
    float needed = fmaxf(sc_vec3_length(motion) / (LONGEST_STRIDE * walker->radius), 30 * seconds);
    int strides = 1 + (int)fminf(needed, MOST_STRIDES - 1);
    motion = sc_vec3_scale(motion, 1 / (float)strides);
    seconds /= (float)strides;
    for (int i = 0; i < strides; i++) {
        if (walker->is_on_ground && walker->velocity.y <= 0 &&
            keep_to_ground(&me, &walker->position, motion)) {
            walker->velocity.y = 0;
            continue;
        }
        walker->position = slide_along(&me, walker->position, motion);
        walker->velocity.y -= walker->gravity * seconds;
        walker->is_on_ground = fall(&me, walker, seconds);
    }
}
