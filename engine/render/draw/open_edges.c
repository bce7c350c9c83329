#include "engine/render/draw/open_edges.h"

#include <math.h>
#include <string.h>

enum { EDGE_ON, CLOCKWISE, COUNTER_CLOCKWISE, STAMP_STEP };

#define STEEPEST_SLANT 2.f /* a tangent */
#define LARGEST_SMOOTH_AREA (256.f * SUBPIXELS * SUBPIXELS)

/* The sign that its area has on the screen, even if a corner is behind the camera. */
static double unclipped_area(const vertex_batch *batch, const clip_space *positions,
                             const uint8_t corners[3]) {
    bool is_orthographic = batch->item.style->scene->eye.is_orthographic;
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        int b = corners[(i + 1) % 3], c = corners[(i + 2) % 3];
        sum +=
            (is_orthographic ? 1 : batch->vertices[corners[i]].distance) *
            ((double)positions->x[b] * positions->y[c] - (double)positions->y[b] * positions->x[c]);
    }
    return sum;
}

ALWAYS_INLINE unsigned facing_of(bool is_clockwise, bool is_counter_clockwise) {
    return is_clockwise * CLOCKWISE + is_counter_clockwise * COUNTER_CLOCKWISE;
}

/* Marks every edge, and lists the wanted triangles with their marks. Whether one is wanted cannot
 * be guessed, so no branch asks. */
static void mark_edges(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                       const clip_space *positions, const size_t is_wanted[STAMP_STEP]) {
    open_triangle *next = finder->triangles;
    const unsigned stamp = finder->stamp;
    const uint8_t *corners = meshlet_corners(part), *end = corners + 3 * part->triangle_count;
    for (; corners < end; corners += 3) {
        size_t first = corners[0], second = corners[1], third = corners[2], is_kept = 1;
        const screen_vertex *a = &batch->vertices[first], *b = &batch->vertices[second];
        const screen_vertex *c = &batch->vertices[third];
        unsigned facing;
        if (__builtin_expect(a->needs_clipping | b->needs_clipping | c->needs_clipping, false)) {
            double area = unclipped_area(batch, positions, corners);
            facing = facing_of(area > 0, area < 0);
        } else {
            int64_t area = twice_the_area(a, b, c);
            facing = facing_of(area > 0, area < 0);
            is_kept = is_wanted[facing];
        }
        memcpy(next->corners, corners, 3);
        next->open = finder->edges[first][second] = finder->edges[second][third] =
            finder->edges[third][first] = stamp + facing;
        next += is_kept;
    }
    finder->count = (int)(next - finder->triangles);
}

/* If a small triangle is this little slanted, a smooth surface does not turn away at its edge. The
 * slant is measured roughly, and never too low. */
ALWAYS_INLINE bool faces_camera(const vertex_batch *batch, const open_triangle *triangle,
                                const viewpoint *eye) {
    const screen_vertex *a = &batch->vertices[triangle->corners[0]];
    const screen_vertex *b = &batch->vertices[triangle->corners[1]];
    const screen_vertex *c = &batch->vertices[triangle->corners[2]];
    if (a->needs_clipping | b->needs_clipping | c->needs_clipping)
        return false;
    sc_vec3 first = {(float)(b->x - a->x), (float)(b->y - a->y),
                     b->inverse_depth - a->inverse_depth};
    sc_vec3 second = {(float)(c->x - a->x), (float)(c->y - a->y),
                      c->inverse_depth - a->inverse_depth};
    sc_vec3 normal = sc_vec3_cross(first, second);
    float area = fabsf(normal.z),
          slant = (fabsf(normal.x) + fabsf(normal.y)) * (eye->focal * SUBPIXELS);
    return (area < LARGEST_SMOOTH_AREA) &
           (slant < STEEPEST_SLANT * area * (eye->is_orthographic ? 1 : a->inverse_depth));
}

void open_edges_find(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                     const clip_space *positions, bool wants_clockwise,
                     bool wants_counter_clockwise) {
    if (finder->stamp > UINT8_MAX - 2 * STAMP_STEP) {
        memset(finder->edges, 0, sizeof finder->edges);
        finder->stamp = 0;
    }
    const unsigned stamp = finder->stamp += STAMP_STEP;
    mark_edges(finder, part, batch, positions,
               (const size_t[]){false, wants_clockwise, wants_counter_clockwise});
    const viewpoint eye = batch->item.style->scene->eye;
    const uint8_t *is_inner = part->is_inner;
    for (open_triangle *at = finder->triangles, *end = at + finder->count; at < end; at++) {
        size_t a = at->corners[0], b = at->corners[1], c = at->corners[2];
        unsigned own = at->open, ab = finder->edges[b][a], bc = finder->edges[c][b],
                 ca = finder->edges[a][c];
        unsigned open = (ab != own) | (bc != own) << 1 | (ca != own) << 2;
        /* An edge with no neighbour here has one in another meshlet, if an end of it is inner. */
        if (is_inner && ((ab < stamp) | (bc < stamp) | (ca < stamp)) &&
            faces_camera(batch, at, &eye))
            open &= ~(((ab < stamp) & (is_inner[a] | is_inner[b])) |
                      ((bc < stamp) & (is_inner[b] | is_inner[c])) << 1 |
                      ((ca < stamp) & (is_inner[c] | is_inner[a])) << 2);
        at->open = open;
    }
}
