/* Cuts a triangle at the near plane and the guard band, by Sutherland and Hodgman's method: the
 * outline is walked once for each plane, and an edge that crosses it is cut from its inner end. */
#ifndef ENGINE_RENDER_DRAW_CLIP_H
#define ENGINE_RENDER_DRAW_CLIP_H

#include "engine/render/draw/bins.h"

enum { CLIP_NOT_FINITE = -1 };

typedef struct clipped_face {
    screen_vertex points[MAX_CLIPPED_POINTS];
    surface_vertex surfaces[MAX_CLIPPED_POINTS]; /* if the batch has any */
    uint8_t on_edges[MAX_CLIPPED_POINTS]; /* a bit for each of the triangle's that a point is on */
} clipped_face;

/* Returns how many points the convex rest has. Triangles that share an edge cut it at the very
 * same points, so no crack opens. */
int clip_triangle(const vertex_batch *batch, const clip_space *positions, const uint8_t corners[3],
                  clipped_face *face);

#endif
