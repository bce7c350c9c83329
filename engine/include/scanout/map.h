/* Maps from the Tiled editor, as TMX or JSON: loading, drawing, asking what is where, and moving a
 * box through solid tiles.
 *
 * Places are in the map's pixels, as Tiled draws them, whatever the orientation. Parallax moves
 * only the picture. A layer is named by its index, and a wrong one is harmless. The game may change
 * the fields that are marked so. While nothing changes a map, any thread may ask about it and move
 * boxes through it.
 *
 * `properties` is never NULL: read it with sc_data_number and sc_data_text. A colour is both a text
 * and an sc_color, an object is its id, a class is an SC_DATA_OBJECT and a list an SC_DATA_ARRAY.
 */
#ifndef SCANOUT_MAP_H
#define SCANOUT_MAP_H

#include <scanout/data.h>
#include <scanout/draw.h>

/* ---- What a map holds ---- */

/* A gid is Tiled's number for a tile, or 0 for none, with the SC_TILE_ flips of draw.h added. On a
 * hexagonal map, these two take the place of SC_TILE_SWAP_XY. */
#define SC_TILE_HEX_60 0x20000000u
#define SC_TILE_HEX_120 0x10000000u

typedef enum sc_map_shape {
    SC_MAP_RECTANGLE,
    SC_MAP_ELLIPSE,
    SC_MAP_CAPSULE,
    SC_MAP_POINT,
    SC_MAP_POLYGON,
    SC_MAP_POLYLINE,
    SC_MAP_TEXT,
    SC_MAP_TILE /* the only one that is drawn */
} sc_map_shape;

/* What it does not say itself comes from its template, and then from its tile. */
typedef struct sc_map_object {
    const char *name, *class_name; /* Tiled has called the second "type" too */
    const sc_data *properties;
    const char *text;      /* of an SC_MAP_TEXT; otherwise empty */
    const sc_vec2 *points; /* of a polygon or polyline, from `position` */
    int point_count;
    int id, layer;
    sc_map_shape shape;

    /* The game may change these. */
    sc_vec2 position; /* in its layer; of a tile, the point that the tile set aligns it by */
    sc_vec2 size;     /* on an isometric map, a rectangle's or ellipse's is along the grid */
    float rotation;   /* in radians, clockwise about `position` */
    float opacity;
    uint32_t gid;
    bool visible;
    SC_RESERVED(8);
} sc_map_object;

typedef enum sc_solidity {
    SC_SOLID,
    SC_NOT_SOLID, /* its property "solid" is false, or is true only for others of its tile set */
    SC_ONE_WAY    /* its property "one_way" is true: it stops only what comes down on it */
} sc_solidity;

typedef struct sc_map_tile {
    const char *tile_set, *class_name;
    const sc_data *properties, *tile_set_properties;
    const sc_map_object *shapes; /* from Tiled's collision editor, in the tile's own pixels */
    int shape_count;
    int id; /* in its tile set */
    uint32_t gid;
    sc_solidity solidity;
    sc_texture texture;
    sc_rect source;
    SC_RESERVED(8);
} sc_map_tile;

typedef enum sc_map_layer_kind {
    SC_LAYER_TILES,
    SC_LAYER_OBJECTS,
    SC_LAYER_IMAGE,
    SC_LAYER_GROUP
} sc_map_layer_kind;

typedef struct sc_map_layer {
    const char *name, *class_name;
    const sc_data *properties;
    sc_map_object *objects; /* in the order of drawing */
    int object_count;
    int id;
    int group; /* the index of the group that it is in, or -1 */
    sc_map_layer_kind kind;
    sc_texture image;

    /* The game may change these. A group's apply to its layers too. */
    sc_vec2 offset;
    sc_vec2 parallax; /* 1 moves with the map, and 0 stays in the view */
    sc_color tint;
    float opacity;
    sc_blend blend; /* of this layer alone */
    bool visible;
    bool repeat_x, repeat_y; /* of the image */
    SC_RESERVED(8);
} sc_map_layer;

typedef enum sc_map_orientation {
    SC_MAP_ORTHOGONAL,
    SC_MAP_ISOMETRIC,
    SC_MAP_STAGGERED,
    SC_MAP_HEXAGONAL
} sc_map_orientation;

typedef struct sc_map {
    struct sc_map_contents *contents; /* the library's */
    const char *class_name;
    const sc_data *properties;
    sc_map_layer *layers; /* from the bottom up, with a group before its own */
    int layer_count;
    sc_map_orientation orientation;
    int columns, rows; /* an infinite map has cells outside these too */
    int tile_width, tile_height;
    bool infinite;
    sc_rect bounds;      /* round all its cells */
    sc_color background; /* or 0; it is not drawn */

    /* The game may change these. */
    sc_vec2 parallax_origin; /* with this in the middle of the view, no layer is displaced */
    sc_filter filter;
    SC_RESERVED(16);
} sc_map;

/* ---- Loading ---- */

/* Loads it with its tile sets, templates and images, by a name as assets.h describes. */
SC_API sc_map *sc_load_map(sc_engine *engine, const char *name, sc_error *error);

/* Destroys it with its layers, objects and textures, as sc_close does. */
SC_API void sc_destroy_map(sc_map *map);

/* The first of that name; -1 or NULL if there is none. */
SC_API int sc_find_map_layer(const sc_map *map, const char *name);
SC_API sc_map_object *sc_find_map_object(const sc_map *map, const char *name);

/* By its id, which is what a property of type "object" holds; or NULL. */
SC_API sc_map_object *sc_get_map_object(const sc_map *map, int id);

/* NULL if that is no tile's gid. */
SC_API const sc_map_tile *sc_get_map_tile(const sc_map *map, uint32_t gid);

/* ---- Drawing, under the 2D camera and the transform. `seconds` is the time for animated tiles.
 * Only the cells in view cost anything. ---- */

/* Every visible layer. */
SC_API void sc_draw_map(sc_channel *view, const sc_map *map, double seconds);

/* One layer or group, if it is visible, so that the game can draw between them. */
SC_API void sc_draw_map_layer(sc_channel *view, const sc_map *map, int layer_index, double seconds);

/* One tile object as its layer would draw it, even if either is hidden. It may be a copy. */
SC_API void sc_draw_map_object(sc_channel *view, const sc_map *map, const sc_map_object *object,
                               double seconds);

/* ---- What is where. These allow for the layer's offset, and see what is hidden too. ---- */

typedef struct sc_map_cell {
    int column, row;
} sc_map_cell;

/* From a point to the cell that holds it, which may be outside the map, and back. */
SC_API sc_map_cell sc_map_cell_at(const sc_map *map, int layer_index, sc_vec2 point);
SC_API sc_vec2 sc_map_cell_center(const sc_map *map, int layer_index, sc_map_cell cell);

/* What a cell of a tile layer holds. Only an infinite map can be set outside its size. */
SC_API uint32_t sc_map_gid(const sc_map *map, int layer_index, sc_map_cell cell);
SC_API bool sc_set_map_gid(sc_map *map, int layer_index, sc_map_cell cell, uint32_t gid,
                           sc_error *error);

/* The tile in the cell that holds the point, or NULL. */
SC_API const sc_map_tile *sc_map_tile_at(const sc_map *map, int layer_index, sc_vec2 point);

/* The topmost object of the layer whose shape holds the point, or NULL. */
SC_API sc_map_object *sc_map_object_at(const sc_map *map, int layer_index, sc_vec2 point);

/* The upright box round an object. */
SC_API sc_rect sc_map_object_bounds(const sc_map *map, const sc_map_object *object);

/* ---- Moving through solid tiles ---- */

typedef struct sc_map_move {
    sc_rect box; /* where it ended */
    bool hit_left, hit_right, hit_top, hit_bottom;
    sc_map_cell wall, floor; /* what stopped it across; and what stopped it going down or up */
    SC_RESERVED(8);
} sc_map_move;

/* Moves a box across and then down or up, as far as a tile layer lets it, at any speed. A tile is
 * as solid as its collision shapes, or else fills its cell. Going across, the box slides along
 * slopes of up to 50 degrees. One that starts inside a tile can leave it. */
SC_API sc_map_move sc_move_through_map(const sc_map *map, int layer_index, sc_rect box,
                                       sc_vec2 motion);

#endif
