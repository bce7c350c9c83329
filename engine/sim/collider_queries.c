/* Asking a collider what lies in a shape or along a ray. Nothing here writes to the collider. */
#include "engine/base/util.h"
#include "engine/sim/collider.h"

/* ---- Shapes ---- */

typedef struct probing {
    shape probe;
    int dimensions;
    int32_t *found;
    int count, capacity;
} probing;

/* `found` is a heap until the search ends, with the highest index on top. */
static void add_to_heap(int32_t *heap, int count, int32_t body) {
    int at = count;
    for (; at > 0 && heap[(at - 1) / 2] < body; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = body;
}

static void replace_top(int32_t *heap, int count, int32_t body) {
    int at = 0;
    for (int child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] < body)
            break;
        heap[at] = heap[child];
    }
    heap[at] = body;
}

static void sort_heap(int32_t *heap, int count) {
    while (--count > 0) {
        int32_t highest = heap[0];
        replace_top(heap, count, heap[count]);
        heap[count] = highest;
    }
}

static void note_if_touching(void *context, int32_t body, const shape *other) {
    probing *work = context;
    if (!shape_contact(&work->probe, other, work->dimensions, &(sc_contact){0}))
        return;
    if (work->count < work->capacity)
        add_to_heap(work->found, work->count, body);
    else if (work->capacity > 0 && body < work->found[0])
        replace_top(work->found, work->capacity, body);
    work->count++;
}

int sc_find_bodies(const sc_collider *collider, const sc_body *probe, int32_t *found,
                   int capacity) {
    if (!object_is(collider, &collider_type) || !probe)
        return 0;
    probing work = {.probe = shape_of(probe, collider->sorted.dimensions),
                    .dimensions = collider->sorted.dimensions,
                    .found = found,
                    .capacity = found ? max_int(capacity, 0) : 0};
    if (!shape_is_within_limits(&work.probe) || shape_is_absent(&work.probe))
        return 0;
    sweep_search search = {
        .sorted = &collider->sorted, .visit = note_if_touching, .context = &work};
    sweep_find(&search, &work.probe);
    sort_heap(work.found, min_int(work.count, work.capacity));
    return work.count;
}

/* ---- Rays ----
 * The box around a long, slanting ray holds most of the world, so the ray is searched in pieces. */

enum { PIECE_IN_REACHES = 16, MAX_PIECES = 64 };

typedef struct casting {
    segment path;
    bool leaves_start, has_hit;
    sc_ray_hit nearest;
} casting;

static void note_if_nearer(void *context, int32_t body, const shape *target) {
    casting *work = context;
    sc_ray_hit hit = {.body = body};
    segment_result result = segment_meets(&work->path, target, &hit);
    if (result == SEGMENT_MISSES || (result == SEGMENT_STARTS_INSIDE && work->leaves_start))
        return;
    if (!work->has_hit || hit.distance < work->nearest.distance ||
        (hit.distance == work->nearest.distance && body < work->nearest.body))
        work->nearest = hit;
    work->has_hit = true;
}

static shape box_around_piece(const segment *path, int64_t start, int64_t end, uint16_t ignores) {
    shape box = {.ignores = ignores};
    for (int axis = 0; axis < AXES; axis++) {
        int64_t from = segment_coordinate(path, axis, start);
        int64_t to = segment_coordinate(path, axis, end);
        box.center[axis] = (int32_t)((from + to) / 2);
        box.reach[axis] = (int32_t)((from < to ? to - from : from - to) / 2 + SEGMENT_TOLERANCE);
    }
    return box;
}

bool sc_cast_ray(const sc_collider *collider, const sc_ray *ray, sc_ray_hit *hit) {
    if (!object_is(collider, &collider_type) || !ray || collider->sorted.count == 0)
        return false;
    const sweep *sorted = &collider->sorted;
    casting work = {.leaves_start = ray->leaves_start};
    if (!segment_from_ray(&work.path, ray, sorted->dimensions))
        return false;

    sweep_search search = {.sorted = sorted, .visit = note_if_nearer, .context = &work};
    int64_t length = work.path.length;
    int pieces = min_int((int)(length / PIECE_IN_REACHES / sorted->mean_reach) + 1, MAX_PIECES);
    for (int piece = 0; piece < pieces; piece++) {
        int64_t start = length * piece / pieces, end = length * (piece + 1) / pieces;
        if (work.has_hit && work.nearest.distance < start)
            break;
        shape box = box_around_piece(&work.path, start, end, ray->ignores);
        sweep_find(&search, &box);
    }
    if (work.has_hit && hit)
        *hit = work.nearest;
    return work.has_hit;
}
