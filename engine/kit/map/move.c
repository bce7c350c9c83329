/* Moving a box through solid tiles. It is swept along one axis at a time against the edges of their
 * outlines, so no speed carries it through one, and it never catches on a seam. */
#include <float.h>
#include <math.h>

#include <scanout/engine.h>

#include "engine/kit/map/shapes.h"

enum { X, Y, MAX_SLOPES_IN_A_MOVE = 8 };

#define STEEPEST_SLOPE 1.2 /* 50 degrees */
#define THINNEST_SKIN (1. / 1024)

/* In the layer's coordinates. */
typedef struct mover {
    const sc_map *map;
    int layer;
    double low[2], size[2];
    double skin; /* an overlap that is only rounding */
} mover;

typedef struct sweep {
    const mover *box;
    int axis;
    double sign;

    double distance; /* that is free, so far */
    bool is_blocked;
    sc_map_cell cell;
    double slope; /* of the edge that blocks it, as y over x */
} sweep;

/* Seen with y downwards, the solid lies to the right of the way from `from` to `to`. */
static void meet_edge(sweep *swept, sc_map_cell cell, sc_vec2 from, sc_vec2 to) {
    const mover *box = swept->box;
    int along = swept->axis, across = !along;
    double start[2] = {from.x, from.y}, way[2] = {(double)to.x - from.x, (double)to.y - from.y};
    double outwards = along == X ? way[Y] : -way[X];
    if (!(outwards * swept->sign < 0))
        return;

    /* The part of the edge that lies in the box's path. */
    double skin = fmin(box->skin, box->size[across] / 2);
    double near = (box->low[across] + skin - start[across]) / way[across];
    double far = (box->low[across] + box->size[across] - skin - start[across]) / way[across];
    double first = fmax(fmin(near, far), 0), last = fmin(fmax(near, far), 1);
    if (first > last)
        return;
    double front = box->low[along] + (swept->sign > 0 ? box->size[along] : 0);
    double nearest = start[along] + way[along] * (way[along] * swept->sign > 0 ? first : last);
    double distance = (nearest - front) * swept->sign;
    if (distance < -4 * box->skin || distance > swept->distance)
        return;

    /* Where a slope and a wall are equally near, the slope may lead over the wall. */
    double slope = way[X] == 0 ? INFINITY : way[Y] / way[X];
    bool is_tie = swept->is_blocked && distance == swept->distance;
    if (is_tie && fabs(slope) >= fabs(swept->slope))
        return;
    *swept = (sweep){box, along, swept->sign, distance, true, cell, slope};
}

static sc_vec2 shape_point(const placement *place, const map_tile *tile, const sc_map_object *shape,
                           int index) {
    return placed_point(place, tile, outline_point(NULL, shape, index % outline_length(shape)));
}

static void meet_shape(sweep *swept, sc_map_cell cell, const placement *place, const map_tile *tile,
                       const sc_map_object *shape) {
    bool is_line = shape->shape == SC_MAP_POLYLINE;
    int edges = outline_length(shape) - is_line;
    double clockwise_area = 0;
    for (int i = 0; i < edges && !is_line; i++) {
        sc_vec2 from = shape_point(place, tile, shape, i),
                to = shape_point(place, tile, shape, i + 1);
        clockwise_area += ((double)from.x + to.x - 2. * place->center.x) * ((double)to.y - from.y);
    }
    for (int i = 0; i < edges; i++) {
        sc_vec2 one = shape_point(place, tile, shape, i);
        sc_vec2 other = shape_point(place, tile, shape, i + 1);
        if (clockwise_area >= 0)
            meet_edge(swept, cell, one, other);
        if (clockwise_area <= 0)
            meet_edge(swept, cell, other, one);
    }
}

static void meet_tile(sc_map_cell cell, uint32_t gid, const map_tile *tile, void *user) {
    sweep *swept = user;
    const map_grid *grid = &swept->box->map->contents->grid;
    bool is_falling = swept->axis == Y && swept->sign > 0;
    if (tile->about.solidity == SC_NOT_SOLID || (tile->about.solidity == SC_ONE_WAY && !is_falling))
        return;
    if (tile->about.shape_count > 0 && tile->about.texture.id) {
        placement place = place_in_cell(grid, cell, gid, tile, tile);
        for (int i = 0; i < tile->about.shape_count; i++)
            meet_shape(swept, cell, &place, tile, &tile->about.shapes[i]);
        return;
    }
    sc_vec2 origin = grid_cell_corner(grid, cell), corners[MAX_CELL_CORNERS];
    for (int i = 0, count = grid_cell_outline(grid, corners); i < count; i++)
        meet_edge(swept, cell, sc_vec2_add(origin, corners[i]),
                  sc_vec2_add(origin, corners[(i + 1) % count]));
}

static sweep advance(mover *box, int axis, double distance) {
    sweep swept = {box, axis, distance < 0 ? -1 : 1, .distance = fabs(distance)};
    if (distance == 0)
        return swept;
    double low[2] = {box->low[X], box->low[Y]}, size[2] = {box->size[X], box->size[Y]};
    low[axis] += fmin(distance, 0);
    size[axis] += fabs(distance);
    sc_rect path = {(float)low[X], (float)low[Y], (float)size[X], (float)size[Y]};
    cells_visit(box->map, box->layer, path, meet_tile, &swept);
    box->low[axis] += swept.sign * swept.distance;
    return swept;
}

/* A slope is passed as a step: away from it, across, and back as far as there is room. */
static sweep advance_over_slopes(mover *box, double distance) {
    double goal = box->low[X] + distance;
    sweep swept = advance(box, X, distance);
    for (int i = 0; i < MAX_SLOPES_IN_A_MOVE && swept.is_blocked; i++) {
        double left = goal - box->low[X];
        if (fabs(swept.slope) > STEEPEST_SLOPE || left * distance <= 0)
            break;
        /* No further than a cell at a time, or a fast box would leap the wall beyond a slope. */
        double stride = copysign(fmin(fabs(left), box->map->contents->grid.size.x / 2), left);
        double rise = stride * swept.slope;
        sweep away = advance(box, Y, rise + copysign(box->skin, rise));
        advance(box, X, stride);
        advance(box, Y, -away.sign * away.distance);
        swept = advance(box, X, goal - box->low[X]);
    }
    return swept;
}

static void warn_of_layer(const sc_map *map, int index) {
    if (map && map->contents && !atomic_exchange(&map->contents->has_warned_of_layer, true))
        sc_log(map->contents->engine,
               "sc_move_through_map: %d is not a tile layer, so nothing is solid; check the "
               "layer's name, and its capitals",
               index);
}

sc_map_move sc_move_through_map(const sc_map *map, int layer_index, sc_rect box, sc_vec2 motion) {
    sc_map_move move = {.box = box};
    float reach = fabsf(box.x) + fabsf(box.y) + box.width + box.height;
    if (!isfinite(reach + fabsf(motion.x) + fabsf(motion.y)) || box.width < 0 || box.height < 0)
        return move;
    const sc_map_layer *layer = map_layer(map, layer_index);
    if (!layer || layer->kind != SC_LAYER_TILES) {
        warn_of_layer(map, layer_index);
        move.box.x += motion.x;
        move.box.y += motion.y;
        return move;
    }
    sc_vec2 offset = map_layer_offset(map, layer_index);
    mover moved = {map,
                   layer_index,
                   {(double)box.x - offset.x, (double)box.y - offset.y},
                   {box.width, box.height},
                   fmax(THINNEST_SKIN, (double)reach * FLT_EPSILON)};
    sweep across = advance_over_slopes(&moved, motion.x), down = advance(&moved, Y, motion.y);
    return (sc_map_move){
        {(float)(moved.low[X] + offset.x), (float)(moved.low[Y] + offset.y), box.width, box.height},
        .hit_left = across.is_blocked && motion.x < 0,
        .hit_right = across.is_blocked && motion.x > 0,
        .hit_top = down.is_blocked && motion.y < 0,
        .hit_bottom = down.is_blocked && motion.y > 0,
        .wall = across.cell,
        .floor = down.cell};
}
