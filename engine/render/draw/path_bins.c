/* The outline is pressed into the order's area, which changes no winding number inside it. Then it
 * is walked from tile to tile in fixed point, so that it stays closed however its points round.
 *
 * A tile also needs what lies to its left. That is a whole winding number at its top, from the
 * crossings of that line; and it changes wherever the outline crosses the tile's left side, which
 * an edge from there to the bottom stands for. */
#include "engine/render/draw/path_bins.h"

#include <string.h>

#include "engine/render/paths/outline.h"

/* In pixels. */
#define TOLERANCE 0.1f

enum {
    TILE_SPAN = TILE_WIDTH * PATH_SUBPIXELS,
    TILE_DEPTH = TILE_HEIGHT * PATH_SUBPIXELS,
    LONGEST_CHAIN = 254
};

enum { OUT_LEFT = 1, OUT_RIGHT = 2, OUT_ABOVE = 4, OUT_BELOW = 8 };

/* In subpixels from the corner of the area's first tile. */
typedef struct grid_point {
    int32_t x, y;
} grid_point;

typedef struct walker {
    outline_sink sink;
    binner *bins;
    affine transform; /* to subpixels */
    extent area;
    int columns; /* of bins->cells */

    bool is_in_polygon;
    sc_vec2 first, last;
    int last_outside;

    grid_point at;
    int column, row;
    int count;
    path_vertex vertices[LONGEST_CHAIN + 2];
} walker;

/* ---- From tile to tile ---- */

static path_cell *cell_at(const walker *walk, int column, int row) {
    return &walk->bins->cells[row * walk->columns + column];
}

static void end_chain(walker *walk) {
    size_t bytes = walk->count * sizeof(path_vertex);
    path_chain *chain = walk->count > 1 ? bins_take(walk->bins, sizeof *chain + bytes) : NULL;
    if (chain) {
        path_cell *cell = cell_at(walk, walk->column, walk->row);
        chain->next = cell->chains;
        chain->count = walk->count;
        memcpy(chain->vertices, walk->vertices, bytes);
        cell->chains = chain;
    }
    walk->sink.has_failed |= !chain && walk->count > 1;
    walk->count = 0;
}

static inline void put_vertex(walker *walk, int x, int y) {
    walk->vertices[walk->count++] =
        (path_vertex){x - walk->column * TILE_SPAN, y - walk->row * TILE_DEPTH};
}

/* Where the line from (a, a_along) to (b, b_along) has reached `along`. It is the same from either
 * end, so that an edge and its reverse cancel. */
static double crossing(double a, double a_along, double b, double b_along, double along) {
    return (a * (b_along - along) + b * (along - a_along)) / (b_along - a_along);
}

static void step_sideways(walker *walk, grid_point from, grid_point to, int x) {
    int top = walk->row * TILE_DEPTH, bottom = top + TILE_DEPTH;
    int y = clamp_int((int)(crossing(from.y, from.x, to.y, to.x, x) + 0.5), top, bottom);
    bool goes_right = to.x > from.x;
    put_vertex(walk, x, y);
    if (!goes_right)
        put_vertex(walk, x, bottom);
    end_chain(walk);
    walk->column += goes_right ? 1 : -1;
    if (goes_right)
        put_vertex(walk, x, bottom);
    put_vertex(walk, x, y);
}

static void step_up_or_down(walker *walk, grid_point from, grid_point to, int y) {
    int left = walk->column * TILE_SPAN, way = to.y > from.y ? 1 : -1;
    int x = clamp_int((int)(crossing(from.x, from.y, to.x, to.y, y) + 0.5), left, left + TILE_SPAN);
    put_vertex(walk, x, y);
    end_chain(walk);
    cell_at(walk, walk->column, y / TILE_DEPTH)->crossings += way;
    walk->row += way;
    put_vertex(walk, x, y);
}

static void cross_tiles(walker *walk, grid_point to) {
    grid_point from = walk->at;
    int column = to.x / TILE_SPAN, row = to.y / TILE_DEPTH;
    while (walk->column != column || walk->row != row) {
        int x = (walk->column + (to.x > from.x)) * TILE_SPAN;
        int y = (walk->row + (to.y > from.y)) * TILE_DEPTH;
        bool side_comes_first = fabs((double)(x - from.x) * (to.y - from.y)) <
                                fabs((double)(y - from.y) * (to.x - from.x));
        if (walk->row == row || (walk->column != column && side_comes_first))
            step_sideways(walk, from, to, x);
        else
            step_up_or_down(walk, from, to, y);
    }
}

static inline void walk_to(walker *walk, grid_point to) {
    if (walk->count >= LONGEST_CHAIN) {
        end_chain(walk);
        put_vertex(walk, walk->at.x, walk->at.y);
    }
    if ((to.x ^ walk->at.x) >= TILE_SPAN || (to.y ^ walk->at.y) >= TILE_DEPTH)
        cross_tiles(walk, to);
    put_vertex(walk, to.x, to.y);
    walk->at = to;
}

/* ---- Into the area ---- */

static inline int sides_outside(const walker *walk, sc_vec2 point) {
    extent area = walk->area;
    return !(point.x >= area.low.x) * OUT_LEFT | (point.x > area.high.x) * OUT_RIGHT |
           !(point.y >= area.low.y) * OUT_ABOVE | (point.y > area.high.y) * OUT_BELOW;
}

static inline grid_point rounded(sc_vec2 point) {
    return (grid_point){(int)(point.x + 0.5f), (int)(point.y + 0.5f)};
}

static grid_point pressed_in(const walker *walk, sc_vec2 point) {
    extent area = walk->area;
    return rounded(sc_v2(clamp_float(point.x, area.low.x, area.high.x),
                         clamp_float(point.y, area.low.y, area.high.y)));
}

/* The line bends where it crosses any of the four lines that the area's sides lie on. */
static void walk_past_sides(walker *walk, sc_vec2 from, sc_vec2 to, int crossed) {
    const float lines[4] = {walk->area.low.x, walk->area.high.x, walk->area.low.y,
                            walk->area.high.y};
    struct {
        double share;
        sc_vec2 point;
    } bends[4];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        if (!(crossed >> side & 1))
            continue;
        float line = lines[side];
        double share =
            side < 2 ? crossing(0, from.x, 1, to.x, line) : crossing(0, from.y, 1, to.y, line);
        int place = count++;
        for (; place > 0 && bends[place - 1].share > share; place--)
            bends[place] = bends[place - 1];
        bends[place].share = share;
        bends[place].point = side < 2
                                 ? sc_v2(line, (float)crossing(from.y, from.x, to.y, to.x, line))
                                 : sc_v2((float)crossing(from.x, from.y, to.x, to.y, line), line);
    }
    for (int i = 0; i < count; i++)
        walk_to(walk, pressed_in(walk, bends[i].point));
}

static inline void line_to(walker *walk, sc_vec2 to) {
    int outside = sides_outside(walk, to);
    if (outside | walk->last_outside) {
        walk_past_sides(walk, walk->last, to, outside ^ walk->last_outside);
        grid_point end = pressed_in(walk, to);
        if (end.x != walk->at.x || end.y != walk->at.y)
            walk_to(walk, end);
    } else {
        walk_to(walk, rounded(to));
    }
    walk->last = to;
    walk->last_outside = outside;
}

static void start_polygon(walker *walk, sc_vec2 point) {
    walk->is_in_polygon = true;
    walk->first = walk->last = point;
    walk->last_outside = sides_outside(walk, point);
    walk->at = pressed_in(walk, point);
    walk->column = walk->at.x / TILE_SPAN;
    walk->row = walk->at.y / TILE_DEPTH;
    put_vertex(walk, walk->at.x, walk->at.y);
}

static void add_points(outline_sink *sink, const sc_vec2 *points, int count, bool is_last) {
    walker *walk = (walker *)sink;
    const affine transform = walk->transform;
    int next = 0;
    if (!walk->is_in_polygon && count > 0)
        start_polygon(walk, affine_point(&transform, points[next++]));
    for (; next < count && !sink->has_failed; next++)
        line_to(walk, affine_point(&transform, points[next]));
    if (is_last && walk->is_in_polygon) {
        line_to(walk, walk->first);
        end_chain(walk);
        walk->is_in_polygon = false;
    }
}

/* ---- A whole path ---- */

/* A clip has work to do outside its shape, and none inside. */
static bool is_needed(const path_order *path, const path_cell *cell, int winding) {
    bool is_inside = path->is_even_odd ? winding & 1 : winding != 0;
    return cell->chains || is_inside != paint_is_clip(path->paint);
}

static void list_tiles(const walker *walk, const path_order *path, pixel_box tiles) {
    for (int row = 0; row < box_height(tiles); row++) {
        const path_cell *cell = cell_at(walk, 0, row);
        for (int column = tiles.left, winding = 0; column < tiles.right; column++, cell++) {
            path_tile *part =
                is_needed(path, cell, winding) ? bins_take(walk->bins, sizeof *part) : NULL;
            if (part) {
                int x = column * TILE_WIDTH, y = (tiles.top + row) * TILE_HEIGHT;
                *part = (path_tile){path, cell->chains, winding};
                *bins_add(walk->bins, x, y, x, y) =
                    (bin_entry){.item = part,
                                .kind = ORDER_PATH,
                                .layer = LAYER_FLAT,
                                .hides_nothing = cell->chains && !paint_is_clip(path->paint)};
            }
            winding += cell->crossings;
        }
    }
}

void path_bin(binner *bins, const path_order *path) {
    _Static_assert(!(TILE_SPAN & (TILE_SPAN - 1)) && !(TILE_DEPTH & (TILE_DEPTH - 1)),
                   "walk_to compares the high bits");
    pixel_box area = path->header.area;
    pixel_box tiles = {area.left / TILE_WIDTH, area.top / TILE_HEIGHT, tiles_across(area.right),
                       tiles_down(area.bottom)};
    extent pixels = {{area.left, area.top}, {area.right, area.bottom}};
    const affine to_grid = {{PATH_SUBPIXELS, 0},
                            {0, PATH_SUBPIXELS},
                            {(float)(-tiles.left * TILE_SPAN), (float)(-tiles.top * TILE_DEPTH)}};
    walker walk;
    walk.sink = (outline_sink){add_points, TOLERANCE / path->stretch,
                               .visible = affine_extent(&path->transform, pixels, affine_source)};
    walk.bins = bins;
    walk.transform = affine_within(&to_grid, path->transform);
    walk.area = (extent){affine_point(&to_grid, pixels.low), affine_point(&to_grid, pixels.high)};
    walk.is_in_polygon = false;
    walk.count = 0;

    /* The area's right and bottom sides may belong to one more column and row. */
    walk.columns = box_width(tiles) + 1;
    memset(bins->cells, 0, sizeof(path_cell) * walk.columns * (box_height(tiles) + 1));
    if (path->pen)
        outline_stroke(&path->data, path->pen, &walk.sink);
    else
        outline_fill(&path->data, &walk.sink);
    if (!walk.sink.has_failed)
        list_tiles(&walk, path, tiles);
}
