/* Reading Tiled's files. TMX and JSON hold the same things under nearly the same names, so one
 * reader takes both. A failure sticks: what is read after it is a harmless default. */
#ifndef ENGINE_KIT_MAP_READER_H
#define ENGINE_KIT_MAP_READER_H

#include "engine/kit/map/contents.h"

#define MAX_PLACE 1e9

typedef struct map_document {
    const char *file;
    const sc_data *root;
} map_document;

typedef struct object_template {
    const char *user, *reference; /* as it was first asked for */
    map_document document;
    const tile_set *set; /* of its tile, once that has been needed */
} object_template;

typedef struct map_reader {
    sc_map *map;
    map_contents *contents;
    const char *file; /* that is being read */
    sc_error error;
    bool has_failed;

    object_template *templates;
    int template_count;
    int64_t cells, tiles, texels; /* so far, for the limits */
    int64_t unknown_tiles;
    uint32_t first_unknown_gid;
} map_reader;

/* ---- reader.c ---- */

/* Keeps the first failure, after the file's name. Gives false. */
bool reader_fail(map_reader *reader, sc_error_kind kind, const char *format, ...) SC_PRINTF(3);
void reader_warn(const map_reader *reader, const char *format, ...) SC_PRINTF(2);

/* For a call that has filled reader->error if it failed. Gives `is_well`. */
bool reader_check(map_reader *reader, bool is_well);
bool reader_check_limit(map_reader *reader, int64_t count, int64_t limit, const char *things);

/* In the map's memory. After any failure they give NULL and "". */
void *reader_allocate(map_reader *reader, size_t count, size_t size);
const char *reader_copy(map_reader *reader, const char *text);

/* Makes room for one more item in an array from malloc, given the address of its pointer. */
bool reader_grow(map_reader *reader, void *array_pointer, int count, size_t item_size);

/* The name of a file that the present one refers to, in the map's memory; or NULL. */
const char *reader_find_file(map_reader *reader, const char *reference);

/* `kind` is "map", "tileset" or "template". The caller frees the root, which is NULL on failure. */
map_document reader_open(map_reader *reader, const char *file, const char *kind);

static inline bool is_xml(const sc_data *node) {
    return node && node->kind == SC_DATA_ELEMENT;
}

/* The items of the JSON array `key`, or the XML elements `tag`; with no tag, all elements. */
typedef struct item_list {
    const sc_data *parent;
    const char *tag;
    int next;
} item_list;

item_list items_of(const sc_data *node, const char *key, const char *tag);
const sc_data *next_item(item_list *items);
int count_items(item_list items);

/* A value that is there must be in range. A fallback that is not says that it has to be there. */
double read_number(map_reader *reader, const sc_data *node, const char *key, double fallback,
                   double low, double high);
int read_int(map_reader *reader, const sc_data *node, const char *key, int fallback, int low,
             int high);
float read_float(map_reader *reader, const sc_data *node, const char *key, float fallback);
sc_vec2 read_point(map_reader *reader, const sc_data *node, const char *x_key, const char *y_key,
                   sc_vec2 fallback);
bool read_flag(const sc_data *node, const char *key, bool fallback);
sc_color read_color(map_reader *reader, const sc_data *node, const char *key, sc_color fallback);

/* Its place among `choices`, which end with NULL. The first is the default. */
int read_choice(map_reader *reader, const sc_data *node, const char *key,
                const char *const *choices);
const char *read_name(map_reader *reader, const sc_data *node, const char *key,
                      const char *fallback);

/* ---- The parts ---- */

/* Never NULL. A merge has all of `own`, and those of `inherited` that it lacks. */
const sc_data *read_properties(map_reader *reader, const sc_data *node);
const sc_data *merge_properties(map_reader *reader, const sc_data *own, const sc_data *inherited);

/* The image of a tile set, a tile or a layer; none if it has none. */
sc_texture read_picture(map_reader *reader, const sc_data *node);

void read_tile_set(map_reader *reader, const sc_data *node);

/* The set that a template names. If the map has not got it, it is added. */
const tile_set *require_tile_set(map_reader *reader, const sc_data *node);

/* Counts a gid that is no tile's, for a warning at the end. */
const map_tile *reader_find_tile(map_reader *reader, uint32_t gid);

/* The first checks the limits, before any layer is unpacked. */
void count_cells(map_reader *reader, const sc_data *node);
void read_cells(map_reader *reader, const sc_data *node, int index);
void read_objects(map_reader *reader, const sc_data *node, int index);
void read_collision_shapes(map_reader *reader, const sc_data *node, sc_map_tile *tile);

#endif
