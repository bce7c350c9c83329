/* Where the cells of each orientation lie. Tiled rounds halves of odd sizes down, and so do these.
 */
#ifndef ENGINE_KIT_MAP_GRID_H
#define ENGINE_KIT_MAP_GRID_H

#include <scanout/map.h>

enum { MAX_CELL_CORNERS = 6 };

typedef struct map_grid {
    sc_map_orientation orientation;
    sc_vec2 size;   /* of a cell */
    sc_vec2 step;   /* from a column or row to the next */
    float tip;      /* staggered and hexagonal: how far a line reaches into the next */
    float origin_x; /* isometric: of the top corner */
    bool staggers_x, staggers_even;    /* staggered and hexagonal */
    bool draws_leftward, draws_upward; /* orthogonal */
} map_grid;

/* Both ends are included. */
typedef struct cell_range {
    sc_map_cell first, last;
} cell_range;

cell_range cell_range_union(cell_range a, cell_range b);

/* Sets the sizes, once the rest is set. `side` is a hexagon's. */
void grid_measure(map_grid *grid, const sc_map *map, int side);

/* The top left corner of the box round a cell. */
sc_vec2 grid_cell_corner(const map_grid *grid, sc_map_cell cell);
sc_map_cell grid_cell_at(const map_grid *grid, sc_vec2 point);

/* Clockwise, from that corner. Gives their number. */
int grid_cell_outline(const map_grid *grid, sc_vec2 corners[MAX_CELL_CORNERS]);
sc_rect grid_bounds(const map_grid *grid, cell_range range);

/* Objects of an isometric map are stored along its axes, a cell's height to a cell. This gives such
 * a step as it is drawn. On other maps it changes nothing. */
sc_vec2 grid_project(const map_grid *grid, sc_vec2 step);

/* Cells that are drawn one after another. */
typedef struct cell_run {
    sc_map_cell first, step;
    int count;
} cell_run;

typedef void run_visitor(cell_run run, void *user);

/* Visits, in the order of drawing, the cells within `range` that may touch `area`. False, with none
 * visited, if they are too many. */
bool grid_visit(const map_grid *grid, cell_range range, sc_rect area, run_visitor *visit,
                void *user);

#endif
