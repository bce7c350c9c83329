/* Which edges of a meshlet's triangles need smoothing: those that no other triangle shares, and
 * those where the surface turns away from the camera. */
#ifndef ENGINE_RENDER_DRAW_OPEN_EDGES_H
#define ENGINE_RENDER_DRAW_OPEN_EDGES_H

#include "engine/render/kernels/vertices.h"

typedef struct open_triangle {
    uint8_t corners[3];
    uint8_t open; /* a bit for the edge from each corner to the next */
} open_triangle;

/* A worker's. It starts as zeros. */
typedef struct edge_finder {
    /* From each vertex to each other: `stamp` plus the facing of the triangle with that edge. Each
     * meshlet has a new stamp, so the table is seldom cleared. */
    uint8_t edges[MESHLET_VERTICES][MESHLET_VERTICES];
    uint8_t stamp;

    int count;
    open_triangle triangles[MESHLET_TRIANGLES + 1];
} edge_finder;

/* Lists the triangles that may have a winding that is wanted. */
void open_edges_find(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                     const clip_space *positions, bool wants_clockwise,
                     bool wants_counter_clockwise);

#endif
