/* Where tiles' pictures and objects' shapes lie. Drawing, asking and collision all go by these. */
#ifndef ENGINE_KIT_MAP_SHAPES_H
#define ENGINE_KIT_MAP_SHAPES_H

#include "engine/kit/map/contents.h"

/* A picture is scaled to `size`, flipped, and then turned about its centre. */
typedef struct placement {
    sc_vec2 center, size;
    float rotation;
    bool flip_x, flip_y;
} placement;

/* `shown` is the tile, or a frame of its animation. Both are in the layer's coordinates. */
placement place_in_cell(const map_grid *grid, sc_map_cell cell, uint32_t gid, const map_tile *tile,
                        const map_tile *shown);
placement place_as_object(const map_grid *grid, const sc_map_object *object, const map_tile *tile,
                          const map_tile *shown);

/* Where a point of the tile's own pixels comes to be. */
sc_vec2 placed_point(const placement *place, const map_tile *tile, sc_vec2 point);

/* A round shape is taken as a polygon. `map` is NULL for a shape of a tile. */
int outline_length(const sc_map_object *object);
sc_vec2 outline_point(const sc_map *map, const sc_map_object *object, int index);

#endif
