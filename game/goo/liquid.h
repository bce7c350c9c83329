/* Painting blobs as glossy liquid, in three passes that each run on every core.
 *
 * 1. heights.c sums the blobs into a height map for each owner, on a grid of nodes.
 * 2. lighting.c works out the surface's slope, colour, markings and shadow at each node.
 * 3. liquid.c interpolates those for each pixel, and adds what must be sharp: the edge, the glints,
 *    the markings, and the floor seen through the liquid.
 *
 * floor.c paints what never moves, once for each round. */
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
enum { NODE_DEPTH = COLOR_PARTS, NODE_TILT_X, NODE_TILT_Y, NODE_SHADE, NODE_MARK, NODE_VALUES };

/* Round the dish, and behind the interface. */
#define BENCH_COLOR SC_RGB(11, 15, 26)

/* Each goo has its own markings as well as its own colour. */
enum { LIME, CHERRY, HONEY, INK }; /* plain, spotted, striped and ringed */

extern const sc_color OWNER_COLORS[OWNERS];

/* What the liquid lies on. */
typedef struct stage {
    int width, height;   /* in pixels; the width is a multiple of QUAD */
    float scale;         /* pixels for each of the blobs' units */
    bool is_upright;     /* x and y are swapped */
    const arena *ground; /* NULL for a bare floor with no rim */
} stage;

/* Blobs to paint, part of the way from one tick to the next. */
typedef struct puddle {
    const blob *earlier, *blobs;
    int count;
    float fraction;
    sc_vec2 centers[MAX_GOOS]; /* which the markings follow */
} puddle;

typedef struct liquid {
    int width, height; /* in pixels */
    float scale;
    bool is_upright;
    arena_kind painted; /* ARENAS for the bare floor */
    float across;      /* the width of a 16:9 picture of the same area: the measure of all detail */
    int cell;          /* pixels from node to node: a multiple of QUAD */
    int columns, rows; /* of nodes */
    int stride;        /* floats from one row of a plane to the next */
    float *heights[OWNERS];
    float *total, *surface; /* all owners together: plain, and with a crease where two meet */
    float *open;            /* 0 where something solid stands, rising to 1 beside it */
    float *nodes[NODE_VALUES];
    float *memory;   /* which holds all those planes */
    sc_color *floor; /* with FLOOR_BORDER more pixels on every side; see floor.c for the alpha */
    sc_texture texture;
} liquid;

/* It does nothing if the stage is as it was. `paint` must be zeroed, or have had another. */
bool set_stage(liquid *paint, sc_engine *engine, const stage *wanted, sc_error *error);
void free_liquid(liquid *paint, sc_engine *engine);

/* Leaves the picture in paint->texture. */
bool paint_liquid(liquid *paint, sc_engine *engine, const puddle *shown, sc_error *error);

/* ---- The passes ---- */

void sum_heights(const liquid *paint, sc_engine *engine, const puddle *shown);
void light_nodes(const liquid *paint, sc_engine *engine, const puddle *shown);
void paint_floor(const liquid *paint, sc_engine *engine, const arena *ground);

static inline float nodes_across(const liquid *paint) {
    return paint->across / (float)paint->cell;
}

static inline sc_vec2 place_on_grid(const liquid *paint, sc_vec2 position) {
    return sc_vec2_scale(swapped_if(paint->is_upright, position),
                         paint->scale / (float)paint->cell);
}

static inline int floor_stride(const liquid *paint) {
    return paint->columns * paint->cell + 2 * FLOOR_BORDER;
}

static inline sc_color *floor_at(const liquid *paint, int x, int y) {
    return paint->floor + (y + FLOOR_BORDER) * floor_stride(paint) + x + FLOOR_BORDER;
}

#endif
