/* The cells of tile layers. */
#include <stdlib.h>

#include "engine/kit/map/contents.h"

enum { FIRST_SLOT_COUNT = 16 };

static int within_chunk(int index) {
    return (int)((unsigned)index % CHUNK_SIDE);
}

static sc_map_cell place_of_chunk(sc_map_cell cell) {
    return (sc_map_cell){(cell.column - within_chunk(cell.column)) / CHUNK_SIDE,
                         (cell.row - within_chunk(cell.row)) / CHUNK_SIDE};
}

static bool is_at(const chunk *piece, sc_map_cell place) {
    return piece->place.column == place.column && piece->place.row == place.row;
}

/* Where that chunk is, or would go. */
static chunk **slot_for(const cell_store *cells, sc_map_cell place) {
    uint32_t hash = (uint32_t)place.column * 0x9e3779b1u + (uint32_t)place.row * 0x85ebca77u;
    for (size_t i = hash ^ hash >> 15;; i++) {
        chunk **slot = &cells->slots[i & (cells->slot_count - 1)];
        if (!*slot || is_at(*slot, place))
            return slot;
    }
}

static chunk *find_chunk(const cell_store *cells, sc_map_cell cell) {
    return cells->chunk_count > 0 ? *slot_for(cells, place_of_chunk(cell)) : NULL;
}

static uint32_t *gid_in(chunk *piece, sc_map_cell cell) {
    return &piece->gids[within_chunk(cell.row)][within_chunk(cell.column)];
}

static bool grow_table(map_contents *contents, cell_store *cells, sc_error *error) {
    cell_store grown = *cells;
    grown.slot_count = cells->slot_count > 0 ? 2 * cells->slot_count : FIRST_SLOT_COUNT;
    if (!(grown.slots = map_allocate(contents, grown.slot_count, sizeof(chunk *), error)))
        return false;
    for (size_t i = 0; i < cells->slot_count; i++)
        if (cells->slots[i])
            *slot_for(&grown, cells->slots[i]->place) = cells->slots[i];
    *cells = grown;
    return true;
}

static chunk *add_chunk(map_contents *contents, cell_store *cells, sc_map_cell place,
                        sc_error *error) {
    if (2 * cells->chunk_count >= cells->slot_count && !grow_table(contents, cells, error))
        return NULL;
    chunk *added = map_allocate(contents, 1, sizeof *added, error);
    if (!added)
        return NULL;
    added->place = place;
    sc_map_cell first = {place.column * CHUNK_SIDE, place.row * CHUNK_SIDE};
    cell_range range = {first, {first.column + CHUNK_SIDE - 1, first.row + CHUNK_SIDE - 1}};
    cells->range = cells->chunk_count++ > 0 ? cell_range_union(cells->range, range) : range;
    return *slot_for(cells, place) = added;
}

bool cells_set(map_contents *contents, cell_store *cells, sc_map_cell cell, uint32_t gid,
               const map_tile *tile, sc_error *error) {
    chunk *piece = find_chunk(cells, cell);
    if (!piece && gid == 0)
        return true;
    if (!piece && !(piece = add_chunk(contents, cells, place_of_chunk(cell), error)))
        return false;
    *gid_in(piece, cell) = gid;
    if (tile && tile->overhang > cells->overhang)
        cells->overhang = tile->overhang;
    return true;
}

/* ---- Visiting ---- */

typedef struct cell_tour {
    const map_contents *contents;
    const cell_store *cells;
    cell_visitor *visit;
    void *user;
} cell_tour;

static void visit_run(cell_run run, void *user) {
    const cell_tour *tour = user;
    sc_map_cell cell = run.first;
    chunk *piece = NULL;
    for (int i = 0; i < run.count; i++, cell.column += run.step.column, cell.row += run.step.row) {
        if (!piece || !is_at(piece, place_of_chunk(cell)))
            piece = find_chunk(tour->cells, cell);
        uint32_t gid = piece ? *gid_in(piece, cell) : 0;
        const map_tile *tile = gid ? map_find_tile(tour->contents, gid) : NULL;
        if (tile)
            tour->visit(cell, gid, tile, tour->user);
    }
}

bool cells_visit(const sc_map *map, int index, sc_rect area, cell_visitor *visit, void *user) {
    const cell_store *cells = &map->contents->cells[index];
    float margin = cells->overhang + 1; /* for rounding */
    area = (sc_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                     area.height + 2 * margin};
    return cells->chunk_count == 0 ||
           grid_visit(&map->contents->grid, cells->range, area, visit_run,
                      &(cell_tour){map->contents, cells, visit, user});
}

/* ---- The public calls ---- */

sc_map_cell sc_map_cell_at(const sc_map *map, int layer_index, sc_vec2 point) {
    if (!map || !map->contents)
        return (sc_map_cell){0, 0};
    return grid_cell_at(&map->contents->grid,
                        sc_vec2_sub(point, map_layer_offset(map, layer_index)));
}

sc_vec2 sc_map_cell_center(const sc_map *map, int layer_index, sc_map_cell cell) {
    if (!map || !map->contents)
        return sc_v2(0, 0);
    const map_grid *grid = &map->contents->grid;
    sc_vec2 center = sc_vec2_add(grid_cell_corner(grid, cell), sc_vec2_scale(grid->size, 0.5f));
    return sc_vec2_add(center, map_layer_offset(map, layer_index));
}

uint32_t sc_map_gid(const sc_map *map, int layer_index, sc_map_cell cell) {
    chunk *piece =
        map_layer(map, layer_index) ? find_chunk(&map->contents->cells[layer_index], cell) : NULL;
    return piece ? *gid_in(piece, cell) : 0;
}

static bool has_cell(const sc_map *map, sc_map_cell cell) {
    if (map->infinite)
        return llabs(cell.column) <= MAX_CELL_INDEX && llabs(cell.row) <= MAX_CELL_INDEX;
    return cell.column >= 0 && cell.column < map->columns && cell.row >= 0 && cell.row < map->rows;
}

bool sc_set_map_gid(sc_map *map, int layer_index, sc_map_cell cell, uint32_t gid, sc_error *error) {
    const sc_map_layer *layer = map_may_change(map) ? map_layer(map, layer_index) : NULL;
    if (!layer || layer->kind != SC_LAYER_TILES)
        return sc_fail_as(error, SC_ERROR_INVALID,
                          "sc_set_map_gid needs a map, and the index of a tile layer in it");
    if (!has_cell(map, cell))
        return sc_fail_as(error, SC_ERROR_INVALID, "column %d, row %d is outside the map",
                          cell.column, cell.row);
    const map_tile *tile = map_find_tile(map->contents, gid);
    if (gid && !tile)
        return sc_fail_as(error, SC_ERROR_INVALID, "no tile of the map has the gid %u",
                          gid & SC_TILE_NUMBER);
    return cells_set(map->contents, &map->contents->cells[layer_index], cell, gid, tile, error);
}

const sc_map_tile *sc_map_tile_at(const sc_map *map, int layer_index, sc_vec2 point) {
    return sc_get_map_tile(map,
                           sc_map_gid(map, layer_index, sc_map_cell_at(map, layer_index, point)));
}
