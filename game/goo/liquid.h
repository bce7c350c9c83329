/* Painting blobs as glossy liquid, in three passes that each run on every core.
 *
 * 1. heights.c sums the blobs into a height map for each owner, on a grid of nodes.
 * 2. lighting.c works out the surface's slope, colour and shadow at each node.
 * 3. liquid.c interpolates those for each pixel, and adds what must be sharp: the edge, the glints,
 *    and the floor seen through the liquid. */
#ifndef GOO_LIQUID_H
#define GOO_LIQUID_H

#include "quads.h"
#include "world.h"

enum {
    RED,
    GREEN,
    BLUE,
    COLOR_PARTS,
    MOST_CELLS_ACROSS = 256,
    GRID_BORDER = 8, /* empty nodes all round, so that no pass tests for the edge */
    FLOOR_BORDER = 32
};

/* The way to the lamp, which is at the top left. */
#define LAMP_X (-0.6f)
#define LAMP_Y (-0.8f)

/* What the lighting leaves at each node for the pixels. */
enum { NODE_DEPTH = COLOR_PARTS, NODE_TILT_X, NODE_TILT_Y, NODE_SHADE, NODE_VALUES };

extern const sc_color OWNER_COLORS[OWNERS];

/* Blobs to paint, part of the way from one tick to the next. */
typedef struct puddle {
    const blob *earlier, *blobs;
    int count;
    float fraction;
    float width; /* of the picture, in the blobs' units */
} puddle;

typedef struct liquid {
    int width, height; /* in pixels */
    int cell;          /* pixels from node to node: a multiple of QUAD */
    int columns, rows; /* of nodes */
    int stride;        /* floats from one row of a plane to the next */
    float *heights[OWNERS];
    float *total, *surface; /* all owners together: plain, and with a crease where two meet */
    float *nodes[NODE_VALUES];
    float *memory;   /* which holds all those planes */
    sc_color *floor; /* with FLOOR_BORDER more pixels on every side */
    sc_texture texture;
} liquid;

/* Makes the picture this size. `paint` must be zeroed, or have had another size. */
bool resize_liquid(liquid *paint, sc_engine *engine, int width, int height, sc_error *error);
void free_liquid(liquid *paint, sc_engine *engine);

/* Leaves the picture in paint->texture. */
bool paint_liquid(liquid *paint, sc_engine *engine, const puddle *shown, sc_error *error);

/* ---- The passes ---- */

void sum_heights(const liquid *paint, sc_engine *engine, const puddle *shown);
void light_nodes(const liquid *paint, sc_engine *engine);
void paint_floor(const liquid *paint, sc_engine *engine);

static inline int floor_stride(const liquid *paint) {
    return paint->columns * paint->cell + 2 * FLOOR_BORDER;
}

static inline sc_color *floor_at(const liquid *paint, int x, int y) {
    return paint->floor + (y + FLOOR_BORDER) * floor_stride(paint) + x + FLOOR_BORDER;
}

#endif
