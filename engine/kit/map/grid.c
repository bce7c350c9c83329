#include "engine/kit/map/grid.h"

#include <math.h>
#include <string.h>

enum { FAR_INDEX = 1 << 28, MAX_VISITED_CELLS = 1 << 26 };

static bool is_staggered(const map_grid *grid) {
    return grid->orientation == SC_MAP_STAGGERED || grid->orientation == SC_MAP_HEXAGONAL;
}

/* Of a column if x is staggered, and otherwise of a row. */
static bool is_shifted(const map_grid *grid, int index) {
    return (index % 2 != 0) != grid->staggers_even;
}

/* The number of the interval that holds `place`, short of overflow. NaN is far off. */
static int index_at(double place, double interval) {
    return (int)fmin(fmax(floor(place / interval), -FAR_INDEX), FAR_INDEX);
}

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int greater(int a, int b) {
    return a > b ? a : b;
}

cell_range cell_range_union(cell_range a, cell_range b) {
    return (cell_range){{lesser(a.first.column, b.first.column), lesser(a.first.row, b.first.row)},
                        {greater(a.last.column, b.last.column), greater(a.last.row, b.last.row)}};
}

void grid_measure(map_grid *grid, const sc_map *map, int side) {
    grid->step = grid->size = sc_v2(map->tile_width, map->tile_height);
    if (grid->orientation == SC_MAP_ISOMETRIC) {
        grid->step = sc_vec2_scale(grid->size, 0.5f);
        grid->origin_x = floorf(map->rows * grid->step.x);
    } else if (is_staggered(grid)) {
        grid->step = grid->size =
            sc_v2(fmaxf(map->tile_width & ~1, 2), fmaxf(map->tile_height & ~1, 2));
        float *step = grid->staggers_x ? &grid->step.x : &grid->step.y;
        grid->tip = truncf((*step - side) / 2);
        *step = grid->tip + side;
    }
}

sc_vec2 grid_cell_corner(const map_grid *grid, sc_map_cell cell) {
    float column = cell.column, row = cell.row;
    if (grid->orientation == SC_MAP_ISOMETRIC)
        return sc_v2((column - row - 1) * grid->step.x + grid->origin_x,
                     (column + row) * grid->step.y);
    if (is_staggered(grid) && grid->staggers_x && is_shifted(grid, cell.column))
        row += 0.5f;
    if (is_staggered(grid) && !grid->staggers_x && is_shifted(grid, cell.row))
        column += 0.5f;
    return sc_v2(column * grid->step.x, row * grid->step.y);
}

static sc_vec2 swapped_if(bool is_swapped, sc_vec2 point) {
    return is_swapped ? sc_v2(point.y, point.x) : point;
}

/* Worked out for staggered rows. The pointed tops of one row reach into the row before. */
static sc_map_cell staggered_cell_at(const map_grid *grid, sc_vec2 point) {
    sc_vec2 size = swapped_if(grid->staggers_x, grid->size);
    float step = swapped_if(grid->staggers_x, grid->step).y;
    point = swapped_if(grid->staggers_x, point);

    int row = index_at(point.y, step);
    double across = point.x / (double)size.x - (is_shifted(grid, row) ? 0.5 : 0);
    double edge = (size.y - step) * fabs(2 * (across - floor(across)) - 1);
    if (point.y - (double)row * step < edge)
        across += is_shifted(grid, --row) ? -0.5 : 0.5;
    int column = index_at(across, 1);
    return grid->staggers_x ? (sc_map_cell){row, column} : (sc_map_cell){column, row};
}

sc_map_cell grid_cell_at(const map_grid *grid, sc_vec2 point) {
    if (is_staggered(grid))
        return staggered_cell_at(grid, point);
    if (grid->orientation == SC_MAP_ORTHOGONAL)
        return (sc_map_cell){index_at(point.x, grid->size.x), index_at(point.y, grid->size.y)};
    double across = ((double)point.x - grid->origin_x) / grid->size.x;
    double down = (double)point.y / grid->size.y;
    return (sc_map_cell){index_at(down + across, 1), index_at(down - across, 1)};
}

int grid_cell_outline(const map_grid *grid, sc_vec2 corners[MAX_CELL_CORNERS]) {
    float width = grid->size.x, height = grid->size.y;
    if (grid->orientation == SC_MAP_ORTHOGONAL) {
        memcpy(corners, (sc_vec2[]){{0, 0}, {width, 0}, {width, height}, {0, height}},
               4 * sizeof *corners);
        return 4;
    }
    /* A diamond is a hexagon with two sides of no length. */
    sc_vec2 far = grid->step, near = sc_vec2_sub(grid->size, far);
    const sc_vec2 flat_top[] = {{0, height / 2},     {near.x, 0},     {far.x, 0},
                                {width, height / 2}, {far.x, height}, {near.x, height}};
    const sc_vec2 pointed_top[] = {{width / 2, 0},      {width, near.y}, {width, far.y},
                                   {width / 2, height}, {0, far.y},      {0, near.y}};
    memcpy(corners, grid->staggers_x ? flat_top : pointed_top, sizeof flat_top);
    return MAX_CELL_CORNERS;
}

sc_rect grid_bounds(const map_grid *grid, cell_range range) {
    float columns = range.last.column - range.first.column + 1;
    float rows = range.last.row - range.first.row + 1;
    sc_vec2 size = grid->size, step = grid->step;
    if (grid->orientation == SC_MAP_ISOMETRIC)
        return (sc_rect){truncf((range.first.column - range.last.row - 1) * step.x) +
                             grid->origin_x,
                         truncf((range.first.column + range.first.row) * step.y),
                         floorf((columns + rows) * step.x), floorf((columns + rows) * step.y)};
    sc_rect bounds = {range.first.column * step.x, range.first.row * step.y, columns * step.x,
                      rows * step.y};
    *(grid->staggers_x ? &bounds.width : &bounds.height) += grid->tip;
    if (is_staggered(grid) && grid->staggers_x && columns > 1)
        bounds.height += size.y / 2;
    if (is_staggered(grid) && !grid->staggers_x && rows > 1)
        bounds.width += size.x / 2;
    return bounds;
}

sc_vec2 grid_project(const map_grid *grid, sc_vec2 step) {
    if (grid->orientation != SC_MAP_ISOMETRIC)
        return step;
    return sc_v2((step.x - step.y) * grid->step.x / grid->size.y, (step.x + step.y) / 2);
}

/* ---- The order of drawing ---- */

typedef struct span {
    int first, last;
} span;

static span overlap(span a, span b) {
    return (span){greater(a.first, b.first), lesser(a.last, b.last)};
}

static int length_of(span indices) {
    return indices.last < indices.first ? 0 : indices.last - indices.first + 1;
}

/* Which of some things that are `step` apart, and `size` long, touch an interval. */
static span touching(double start, double length, double step, double size) {
    return (span){index_at(start - size, step) + 1, index_at(start + length, step)};
}

/* A line of the picture has one sum of column and row, and a difference that grows by two. */
static bool visit_isometric(const map_grid *grid, span columns, span rows, sc_rect area,
                            run_visitor *visit, void *user) {
    span sums = overlap(touching(area.y, area.height, grid->step.y, grid->size.y),
                        (span){columns.first + rows.first, columns.last + rows.last});
    span differences = overlap(
        touching(area.x - grid->origin_x + grid->step.x, area.width, grid->step.x, grid->size.x),
        (span){columns.first - rows.last, columns.last - rows.first});
    if ((int64_t)length_of(sums) * length_of(differences) / 2 > MAX_VISITED_CELLS)
        return false;
    for (int sum = sums.first; sum <= sums.last; sum++) {
        span line = {index_at(sum + differences.first + 1, 2), index_at(sum + differences.last, 2)};
        line = overlap(overlap(line, columns), (span){sum - rows.last, sum - rows.first});
        visit((cell_run){{line.first, sum - line.first}, {1, -1}, length_of(line)}, user);
    }
    return true;
}

bool grid_visit(const map_grid *grid, cell_range range, sc_rect area, run_visitor *visit,
                void *user) {
    span columns = {range.first.column, range.last.column},
         rows = {range.first.row, range.last.row};
    if (grid->orientation == SC_MAP_ISOMETRIC)
        return visit_isometric(grid, columns, rows, area, visit, user);

    sc_vec2 size = sc_vec2_scale(grid->size, is_staggered(grid) ? 1.5f : 1);
    columns = overlap(columns, touching(area.x, area.width, grid->step.x, size.x));
    rows = overlap(rows, touching(area.y, area.height, grid->step.y, size.y));
    int count = length_of(columns);
    if ((int64_t)count * length_of(rows) > MAX_VISITED_CELLS)
        return false;
    for (int i = 0; i < length_of(rows); i++) {
        int row = grid->draws_upward ? rows.last - i : rows.first + i;
        if (grid->staggers_x) { /* the higher half of the row, and then the lower */
            int high = is_shifted(grid, columns.first), low = !high;
            visit((cell_run){{columns.first + high, row}, {2, 0}, (count + low) / 2}, user);
            visit((cell_run){{columns.first + low, row}, {2, 0}, (count + high) / 2}, user);
        } else if (grid->draws_leftward) {
            visit((cell_run){{columns.last, row}, {-1, 0}, count}, user);
        } else {
            visit((cell_run){{columns.first, row}, {1, 0}, count}, user);
        }
    }
    return true;
}
