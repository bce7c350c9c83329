/* A map's memory, and finding its parts. */
#include "engine/kit/map/contents.h"

#include <stdlib.h>
#include <string.h>

#include <scanout/engine.h>

enum { BLOCK_BYTES = 64 << 10 };

typedef struct map_block {
    struct map_block *next;
    size_t used, size;
    double room[];
} map_block;

void *map_allocate(map_contents *contents, size_t count, size_t size, sc_error *error) {
    size_t limit = (size_t)MAX_MAP_MIB << 20;
    if (contents->allocated > limit || count > (limit - contents->allocated) / size) {
        sc_fail_as(error, SC_ERROR_UNSUPPORTED, "the map needs more than the limit of %d MiB",
                   MAX_MAP_MIB);
        return NULL;
    }
    size = (count * size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    map_block *block = contents->blocks;
    if (!block || size > block->size - block->used) {
        size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        if (!(block = calloc(1, sizeof *block + room))) {
            sc_fail_as(error, SC_ERROR_NO_MEMORY, "there is not enough memory for the map");
            return NULL;
        }
        *block = (map_block){contents->blocks, .size = room};
        contents->blocks = block;
        contents->allocated += room;
    }
    block->used += size;
    return (char *)block->room + block->used - size;
}

typedef struct whole_map {
    sc_map map;
    map_contents contents;
} whole_map;

static void release_map(void *object) {
    map_contents *contents = &((whole_map *)object)->contents;
    for (int i = 0; i < contents->picture_count; i++)
        sc_destroy_texture(contents->engine, contents->pictures[i].texture);
    for (int i = 0; i < contents->set_count; i++)
        sc_destroy_tile_set(contents->engine, contents->sets[i]->sheet);
    for (map_block *block = contents->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(contents->pictures);
    free(contents->sets);
}

sc_map *map_create(sc_engine *engine, sc_error *error) {
    whole_map *whole = sc_create_object(engine, sizeof *whole, release_map, error);
    if (!whole)
        return NULL;
    whole->contents.engine = engine;
    whole->map.contents = &whole->contents;
    return &whole->map;
}

bool map_may_change(const sc_map *map) {
    return sc_is_object(map, release_map);
}

void sc_destroy_map(sc_map *map) {
    sc_destroy_object(map, release_map);
}

/* ---- Layers ---- */

const sc_map_layer *map_layer(const sc_map *map, int index) {
    return map && index >= 0 && index < map->layer_count ? &map->layers[index] : NULL;
}

int sc_find_map_layer(const sc_map *map, const char *name) {
    for (int i = 0; name && map_layer(map, i); i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return i;
    return -1;
}

sc_vec2 map_layer_offset(const sc_map *map, int index) {
    sc_vec2 offset = {0, 0};
    for (const sc_map_layer *layer; (layer = map_layer(map, index)); index = layer->group)
        offset = sc_vec2_add(offset, layer->offset);
    return offset;
}

/* ---- Objects ---- */

static sc_map_object *find_object(const sc_map *map, const char *name, int id) {
    for (int i = 0; map_layer(map, i); i++)
        for (int j = 0; j < map->layers[i].object_count; j++) {
            sc_map_object *object = &map->layers[i].objects[j];
            if (name ? strcmp(object->name, name) == 0 : object->id == id)
                return object;
        }
    return NULL;
}

sc_map_object *sc_find_map_object(const sc_map *map, const char *name) {
    return name ? find_object(map, name, 0) : NULL;
}

sc_map_object *sc_get_map_object(const sc_map *map, int id) {
    return id > 0 ? find_object(map, NULL, id) : NULL;
}

/* ---- Tiles ---- */

static int compare_with_id(const void *id, const void *tile) {
    return *(const int *)id - ((const map_tile *)tile)->about.id;
}

map_tile *find_in_set(const tile_set *set, uint32_t id) {
    if (id < (uint32_t)set->tile_count && set->tiles[id].about.id == (int)id)
        return &set->tiles[id];
    return set->tile_count == 0 ? NULL
                                : bsearch(&(int){(int)id}, set->tiles, (size_t)set->tile_count,
                                          sizeof(map_tile), compare_with_id);
}

const map_tile *map_find_tile(const map_contents *contents, uint32_t gid) {
    gid &= SC_TILE_NUMBER;
    int low = 0;
    for (int high = contents->set_count; low < high;) {
        int middle = (low + high) / 2;
        if (contents->sets[middle]->first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    const tile_set *set = low > 0 ? contents->sets[low - 1] : NULL;
    return set ? find_in_set(set, gid - set->first_gid) : NULL;
}

const sc_map_tile *sc_get_map_tile(const sc_map *map, uint32_t gid) {
    const map_tile *tile = map && map->contents ? map_find_tile(map->contents, gid) : NULL;
    return tile ? &tile->about : NULL;
}
