/* Which edges of a meshlet's triangles need smoothing: those that no other triangle shares, and
 * those where the surface turns away from the camera. */
#ifndef ENGINE_RENDER_DRAW_OPEN_EDGES_H
#define ENGINE_RENDER_DRAW_OPEN_EDGES_H

#include "engine/render/kernels/vertices.h"

/* A worker's. It starts as zeros. */
typedef struct edge_finder {
    /* From each vertex to each other: `stamp` plus the facing of the triangle with that edge. Each
     * meshlet has a new stamp, so the table is seldom cleared. */
    uint8_t edges[MESHLET_VERTICES][MESHLET_VERTICES];
    uint8_t stamp;
    uint8_t open[MESHLET_TRIANGLES]; /* a bit for the edge from each corner to the next */
} edge_finder;

/* Fills `open`. */
void open_edges_find(edge_finder *finder, const meshlet *part, const vertex_batch *batch,
                     const clip_space *positions);

#endif
