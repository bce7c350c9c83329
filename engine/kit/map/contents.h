/* What lies behind an sc_map. */
#ifndef ENGINE_KIT_MAP_CONTENTS_H
#define ENGINE_KIT_MAP_CONTENTS_H

#include <stdatomic.h>

#include <scanout/map.h>

#include "engine/kit/map/grid.h"

enum {
    MAX_MAP_MIB = 1024,
    MAX_CELL_INDEX = 1 << 22, /* either way, on an infinite map */
    CHUNK_SIDE = 16           /* as in Tiled, whose infinite maps end where its chunks do */
};

typedef struct map_tile map_tile;

typedef struct tile_frame {
    const map_tile *tile;
    double end; /* in milliseconds from the start; infinite if the animation stops here */
} tile_frame;

typedef struct tile_set {
    const char *file; /* if it has its own */
    uint32_t first_gid;
    map_tile *tiles; /* by id, which may have gaps */
    int tile_count;
    sc_tile_set sheet; /* unless it is a collection of images */
    sc_vec2 offset;
    sc_vec2 alignment; /* of objects, from (0, 0) at the top left to (1, 1) */
    bool fits_grid, keeps_aspect;
} tile_set;

struct map_tile {
    sc_map_tile about;
    const tile_set *set;
    const tile_frame *frames;
    int frame_count;
    bool is_whole_image;
    float overhang; /* the most that it can reach out of its cell */
};

typedef struct chunk {
    sc_map_cell place; /* in chunks */
    uint32_t gids[CHUNK_SIDE][CHUNK_SIDE];
} chunk;

/* The cells of a layer: a hash table of the chunks that have ever held a tile. */
typedef struct cell_store {
    chunk **slots;
    size_t slot_count, chunk_count;
    cell_range range; /* round the chunks */
    float overhang;   /* of any of its tiles */
} cell_store;

typedef struct map_picture {
    const char *file;
    sc_color key; /* the colour that was made transparent, or 0 */
    sc_texture texture;
} map_picture;

typedef struct sc_map_contents {
    sc_engine *engine;
    map_grid grid;
    cell_store *cells; /* for each layer */
    tile_set **sets;   /* by first gid */
    int set_count;
    map_picture *pictures;
    int picture_count;
    bool has_warned_of_view;
    atomic_bool has_warned_of_layer;

    struct map_block *blocks; /* all the memory but `sets` and `pictures` */
    size_t allocated;
} map_contents;

/* ---- contents.c ---- */

/* A map that has been destroyed is all zero, which is all that the calls that only ask go by. */
sc_map *map_create(sc_engine *engine, sc_error *error);
bool map_may_change(const sc_map *map);

/* Zeroed memory that lasts as long as the map. */
void *map_allocate(map_contents *contents, size_t count, size_t size, sc_error *error);

/* NULL if there is none. */
const sc_map_layer *map_layer(const sc_map *map, int index);
map_tile *find_in_set(const tile_set *set, uint32_t id);
const map_tile *map_find_tile(const map_contents *contents, uint32_t gid);

/* With those of its groups. */
sc_vec2 map_layer_offset(const sc_map *map, int index);

/* ---- cells.c ---- */

/* `tile` is the gid's, or NULL. */
bool cells_set(map_contents *contents, cell_store *cells, sc_map_cell cell, uint32_t gid,
               const map_tile *tile, sc_error *error);

typedef void cell_visitor(sc_map_cell cell, uint32_t gid, const map_tile *tile, void *user);

/* Visits each tile that may reach into `area`, in the order of drawing. False, with none visited,
 * if the area has far more cells than a screen has pixels. */
bool cells_visit(const sc_map *map, int index, sc_rect area, cell_visitor *visit, void *user);

#endif
