#include "engine/render/draw/open_edges.h"

#include <string.h>

enum { EDGE_ON, CLOCKWISE, COUNTER_CLOCKWISE, STAMP_STEP };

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

/* Each gets its mark for now. Whether one is wanted cannot be guessed, so no branch asks. */
static int list_wanted(open_triangle *listed, const meshlet *part, const vertex_batch *batch,
                       const clip_space *positions, unsigned wanted, unsigned stamp) {
    const size_t is_wanted[] = {wanted >> EDGE_ON & 1, wanted >> CLOCKWISE & 1,
                                wanted >> COUNTER_CLOCKWISE & 1};
    open_triangle *next = listed;
    const uint8_t *corners = meshlet_corners(part), *end = corners + 3 * part->triangle_count;
    for (; corners < end; corners += 3) {
        const screen_vertex *a = &batch->vertices[corners[0]], *b = &batch->vertices[corners[1]];
        const screen_vertex *c = &batch->vertices[corners[2]];
        memcpy(next->corners, corners, 3);
        if (__builtin_expect(a->needs_clipping | b->needs_clipping | c->needs_clipping, false)) {
            double area = unclipped_area(batch, positions, corners);
            next++->open = stamp + facing_of(area > 0, area < 0);
        } else {
            int64_t area = twice_the_area(a, b, c);
            unsigned facing = facing_of(area > 0, area < 0);
            next->open = stamp + facing;
            next += is_wanted[facing];
        }
    }
    return (int)(next - listed);
}

void open_edges_find(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                     const clip_space *positions, bool wants_clockwise,
                     bool wants_counter_clockwise) {
    if (finder->stamp > UINT8_MAX - 2 * STAMP_STEP) {
        memset(finder->edges, 0, sizeof finder->edges);
        finder->stamp = 0;
    }
    int stamp = finder->stamp += STAMP_STEP;
    unsigned wanted = wants_clockwise << CLOCKWISE | wants_counter_clockwise << COUNTER_CLOCKWISE;
    finder->count = list_wanted(finder->triangles, part, batch, positions, wanted, stamp);
    const open_triangle *end = finder->triangles + finder->count;
    for (const open_triangle *at = finder->triangles; at < end; at++) {
        size_t a = at->corners[0], b = at->corners[1], c = at->corners[2];
        finder->edges[a][b] = finder->edges[b][c] = finder->edges[c][a] = at->open;
    }
    for (open_triangle *at = finder->triangles; at < end; at++) {
        size_t a = at->corners[0], b = at->corners[1], c = at->corners[2];
        uint8_t own = at->open;
        at->open = (finder->edges[b][a] != own) | (finder->edges[c][b] != own) << 1 |
                   (finder->edges[a][c] != own) << 2;
    }
}
