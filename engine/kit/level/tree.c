/* Builds the tree from the top down, by the surface area heuristic over a few bins. */
#include "engine/kit/level/level.h"

/* Below SHALLOW, a branch is just halved, which bounds the depth whatever the triangles are. */
enum { BINS = 12, LEAF_TRIANGLES = 4, SHALLOW = DEEPEST_BRANCH - 26 };

static const bounds nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void enclose(bounds *box, const bounds *more) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = more->low[axis] < box->low[axis] ? more->low[axis] : box->low[axis];
        box->high[axis] = more->high[axis] > box->high[axis] ? more->high[axis] : box->high[axis];
    }
}

static bounds bounds_of(const level_triangle *triangle) {
    bounds box = nothing;
    for (const sc_vec3 *at = triangle->corners; at < triangle->corners + 3; at++)
        enclose(&box, &(bounds){{at->x, at->y, at->z}, {at->x, at->y, at->z}});
    return box;
}

static float middle_of(const bounds *box, int axis) {
    return (box->low[axis] + box->high[axis]) / 2;
}

static float half_area(const bounds *box) {
    float x = box->high[0] - box->low[0], y = box->high[1] - box->low[1];
    return x * y + (x + y) * (box->high[2] - box->low[2]);
}

/* The triangles' middles are sorted into bins along one axis. */
typedef struct binning {
    int axis;
    float low, width;
} binning;

static int bin_of(const binning *bins, const bounds *box) {
    int bin = (int)((middle_of(box, bins->axis) - bins->low) / bins->width * BINS);
    return bin < BINS ? bin : BINS - 1;
}

/* Gives the first bin of the second child, and what that would cost. */
static int best_cut(const level_triangle *triangles, int count, const binning *bins, float *least) {
    bounds boxes[BINS], box = nothing;
    int counts[BINS] = {0}, best = 0;
    float costs[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = nothing;
    for (int i = 0; i < count; i++) {
        bounds own = bounds_of(&triangles[i]);
        enclose(&boxes[bin_of(bins, &own)], &own);
        counts[bin_of(bins, &own)]++;
    }
    for (int bin = BINS - 1, after = 0; bin > 0; bin--) {
        enclose(&box, &boxes[bin]);
        after += counts[bin];
        costs[bin] = half_area(&box) * (float)after;
    }
    box = nothing;
    for (int bin = 1, before = 0; bin < BINS; bin++) {
        enclose(&box, &boxes[bin - 1]);
        before += counts[bin - 1];
        float cost = costs[bin] + half_area(&box) * (float)before;
        if (cost < *least) {
            *least = cost;
            best = bin;
        }
    }
    return best;
}

/* Gives how many triangles go to the first child, which it moves to the front. */
static int split(level_triangle *triangles, int count, const bounds *middles) {
    binning chosen = {0};
    float least = INFINITY;
    int cut = 0, front = 0;
    for (int axis = 0; axis < 3; axis++) {
        binning bins = {axis, middles->low[axis], middles->high[axis] - middles->low[axis]};
        int bin = bins.width > 0 ? best_cut(triangles, count, &bins, &least) : 0;
        chosen = bin ? bins : chosen;
        cut = bin ? bin : cut;
    }
    for (int i = 0; cut && i < count; i++) {
        level_triangle moved = triangles[i];
        bounds own = bounds_of(&moved);
        if (bin_of(&chosen, &own) < cut) {
            triangles[i] = triangles[front];
            triangles[front++] = moved;
        }
    }
    return cut ? front : count / 2;
}

/* Branches are split in the order in which they were made, a level of the tree at a time. */
void level_build_tree(sc_level *level) {
    branch *branches = level->branches;
    branches[0] = (branch){nothing, 0, level->triangle_count};
    for (int index = 0, count = 1, depth = 0, level_end = 1; index < count; index++) {
        if (index == level_end) {
            level_end = count;
            depth++;
        }
        branch *at = &branches[index];
        bounds middles = nothing;
        for (int i = at->first; i < at->first + at->triangle_count; i++) {
            bounds own = bounds_of(&level->triangles[i]);
            float x = middle_of(&own, 0), y = middle_of(&own, 1), z = middle_of(&own, 2);
            enclose(&at->box, &own);
            enclose(&middles, &(bounds){{x, y, z}, {x, y, z}});
        }
        if (at->triangle_count <= LEAF_TRIANGLES)
            continue;
        int front = depth < SHALLOW
                        ? split(level->triangles + at->first, at->triangle_count, &middles)
                        : at->triangle_count / 2;
        branches[count] = (branch){nothing, at->first, front};
        branches[count + 1] = (branch){nothing, at->first + front, at->triangle_count - front};
        at->first = count;
        at->triangle_count = 0;
        count += 2;
    }
}
