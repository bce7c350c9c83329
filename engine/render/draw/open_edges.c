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

static int facing_of(const vertex_batch *batch, const clip_space *positions,
                     const uint8_t corners[3]) {
    const screen_vertex *a = &batch->vertices[corners[0]], *b = &batch->vertices[corners[1]];
    const screen_vertex *c = &batch->vertices[corners[2]];
    if (a->needs_clipping | b->needs_clipping | c->needs_clipping) {
        double area = unclipped_area(batch, positions, corners);
        return (area > 0) * CLOCKWISE + (area < 0) * COUNTER_CLOCKWISE;
    }
    int64_t area = twice_the_area(a, b, c);
    return (area > 0) * CLOCKWISE + (area < 0) * COUNTER_CLOCKWISE;
}

void open_edges_find(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                     const clip_space *positions) {
    if (finder->stamp > UINT8_MAX - 2 * STAMP_STEP) {
        memset(finder->edges, 0, sizeof finder->edges);
        finder->stamp = 0;
    }
    int stamp = finder->stamp += STAMP_STEP, count = part->triangle_count;
    const uint8_t *corners = meshlet_corners(part);
    for (int i = 0; i < count; i++, corners += 3) {
        int a = corners[0], b = corners[1], c = corners[2];
        finder->open[i] = finder->edges[a][b] = finder->edges[b][c] = finder->edges[c][a] =
            stamp + facing_of(batch, positions, corners);
    }
    corners = meshlet_corners(part);
    for (int i = 0; i < count; i++, corners += 3) {
        int a = corners[0], b = corners[1], c = corners[2], own = finder->open[i];
        finder->open[i] = (finder->edges[b][a] != own) | (finder->edges[c][b] != own) << 1 |
                          (finder->edges[a][c] != own) << 2;
    }
}
