/* The map and its layers. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/map/reader.h"

enum { MAX_LAYERS = 1 << 14, MAX_GROUP_DEPTH = 64, NO_LAYER = -1 };

static void read_grid(map_reader *reader, const sc_data *root) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL}, *const parities[] = {"odd", "even", NULL};
    sc_map *map = reader->map;
    map_grid *grid = &reader->contents->grid;
    map->orientation = grid->orientation = read_choice(reader, root, "orientation", orientations);
    map->infinite = read_flag(root, "infinite", false);
    map->columns = read_int(reader, root, "width", map->infinite ? 0 : -1, 0, MAX_CELL_INDEX);
    map->rows = read_int(reader, root, "height", map->infinite ? 0 : -1, 0, MAX_CELL_INDEX);
    map->tile_width = read_int(reader, root, "tilewidth", 0, 1, SC_MAX_TEXTURE_SIZE);
    map->tile_height = read_int(reader, root, "tileheight", 0, 1, SC_MAX_TEXTURE_SIZE);
    int side = 0;
    if (map->orientation == SC_MAP_ORTHOGONAL) {
        int order = read_choice(reader, root, "renderorder", orders);
        grid->draws_upward = order & 1;
        grid->draws_leftward = order & 2;
    } else if (map->orientation != SC_MAP_ISOMETRIC) {
        grid->staggers_x = read_choice(reader, root, "staggeraxis", axes);
        grid->staggers_even = read_choice(reader, root, "staggerindex", parities);
    }
    if (map->orientation == SC_MAP_HEXAGONAL)
        side = read_int(reader, root, "hexsidelength", 0, 0, SC_MAX_TEXTURE_SIZE);
    grid_measure(grid, map, side);
}

static sc_rect bounds_of(const sc_map *map) {
    cell_range range = {{0, 0},
                        {map->infinite ? 0 : map->columns - 1, map->infinite ? 0 : map->rows - 1}};
    for (int i = 0, found = 0; map->infinite && i < map->layer_count; i++) {
        const cell_store *cells = &map->contents->cells[i];
        if (cells->chunk_count > 0)
            range = found++ ? cell_range_union(range, cells->range) : cells->range;
    }
    return grid_bounds(&map->contents->grid, range);
}

/* ---- Layers ---- */

/* Gives an sc_map_layer_kind, or NO_LAYER. */
static int kind_of_layer(const sc_data *node) {
    static const char *const names[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const char *name = is_xml(node) ? node->name : sc_data_text(node, "type", "");
    for (int kind = SC_LAYER_TILES; kind <= SC_LAYER_GROUP; kind++)
        if (strcmp(name, names[kind]) == 0)
            return kind;
    return strcmp(name, "layer") == 0 ? SC_LAYER_TILES : NO_LAYER;
}

static void warn_of_unknown(const map_reader *reader, const sc_data *node) {
    const char *name = is_xml(node) ? node->name : sc_data_text(node, "type", "");
    if (strcmp(name, "tileset") != 0 && strcmp(name, "properties") != 0 &&
        strcmp(name, "editorsettings") != 0)
        reader_warn(reader, "a layer of the kind \"%.40s\" is not supported, and is left out",
                    name);
}

static sc_blend read_blend(const map_reader *reader, const sc_data *node, const char *layer_name) {
    const char *mode = sc_data_text(node, "mode", "normal");
    if (strcmp(mode, "add") == 0)
        return SC_BLEND_ADD;
    if (strcmp(mode, "multiply") == 0)
        return SC_BLEND_MULTIPLY;
    if (strcmp(mode, "normal") != 0)
        reader_warn(reader,
                    "the layer \"%s\" is drawn normally, as the blend mode \"%.40s\" is not "
                    "supported; add and multiply are",
                    layer_name, mode);
    return SC_BLEND_DEFAULT;
}

static void read_layer(map_reader *reader, const sc_data *node, int index, int group) {
    sc_map_layer *layer = &reader->map->layers[index];
    layer->kind = kind_of_layer(node);
    layer->group = group;
    layer->id = read_int(reader, node, "id", 0, 0, INT32_MAX);
    layer->name = read_name(reader, node, "name", "");
    layer->class_name = read_name(reader, node, "class", "");
    layer->properties = read_properties(reader, node);
    sc_vec2 old_offset = {0, 0}; /* an image layer once had a position instead */
    if (layer->kind == SC_LAYER_IMAGE)
        old_offset = read_point(reader, node, "x", "y", old_offset);
    layer->offset = read_point(reader, node, "offsetx", "offsety", old_offset);
    layer->parallax = read_point(reader, node, "parallaxx", "parallaxy", sc_v2(1, 1));
    layer->tint = read_color(reader, node, "tintcolor", SC_WHITE);
    layer->opacity = read_float(reader, node, "opacity", 1);
    layer->blend = read_blend(reader, node, layer->name);
    layer->visible = read_flag(node, "visible", true);
    layer->repeat_x = read_flag(node, "repeatx", false);
    layer->repeat_y = read_flag(node, "repeaty", false);
    if (layer->kind == SC_LAYER_TILES)
        read_cells(reader, node, index);
    else if (layer->kind == SC_LAYER_OBJECTS)
        read_objects(reader, node, index);
    else if (layer->kind == SC_LAYER_IMAGE)
        layer->image = read_picture(reader, node);
}

/* Gives their number. It reads them if the map has room for them, and otherwise checks limits. */
static int walk_layers(map_reader *reader, const sc_data *root) {
    struct {
        item_list items;
        int group;
    } open[MAX_GROUP_DEPTH + 1] = {{items_of(root, "layers", NULL), NO_LAYER}};
    int count = 0;
    for (int depth = 0; depth >= 0 && !reader->has_failed;) {
        const sc_data *node = next_item(&open[depth].items);
        if (!node) {
            depth--;
        } else if (kind_of_layer(node) == NO_LAYER) {
            if (reader->map->layers)
                warn_of_unknown(reader, node);
        } else {
            if (reader->map->layers)
                read_layer(reader, node, count, open[depth].group);
            else if (kind_of_layer(node) == SC_LAYER_TILES)
                count_cells(reader, node);
            if (kind_of_layer(node) == SC_LAYER_GROUP &&
                reader_check_limit(reader, depth + 1, MAX_GROUP_DEPTH,
                                   "groups inside each other")) {
                open[++depth].items = items_of(node, "layers", NULL);
                open[depth].group = count;
            }
            count++;
        }
    }
    return count;
}

/* ---- The whole ---- */

static void read_map(map_reader *reader, const sc_data *root) {
    sc_map *map = reader->map;
    read_grid(reader, root);
    int count = walk_layers(reader, root);
    reader_check_limit(reader, count, MAX_LAYERS, "layers");
    map->class_name = read_name(reader, root, "class", "");
    map->properties = read_properties(reader, root);
    map->background = read_color(reader, root, "backgroundcolor", 0);
    map->parallax_origin =
        read_point(reader, root, "parallaxoriginx", "parallaxoriginy", sc_v2(0, 0));
    item_list sets = items_of(root, "tilesets", "tileset");
    for (const sc_data *item; !reader->has_failed && (item = next_item(&sets));)
        read_tile_set(reader, item);

    map->layers = reader_allocate(reader, (size_t)count, sizeof(sc_map_layer));
    map->contents->cells = reader_allocate(reader, (size_t)count, sizeof(cell_store));
    map->layer_count = walk_layers(reader, root);
    map->bounds = bounds_of(map);
    if (reader->unknown_tiles > 0)
        reader_warn(reader,
                    "%lld cells or objects are not drawn, as no tile set has their tile; "
                    "the first has the gid %u",
                    (long long)reader->unknown_tiles, reader->first_unknown_gid);
}

sc_map *sc_load_map(sc_engine *engine, const char *name, sc_error *error) {
    if (!name) {
        sc_fail_as(error, SC_ERROR_INVALID, "sc_load_map needs the name of a file");
        return NULL;
    }
    sc_map *map = map_create(engine, error);
    if (!map)
        return NULL;
    map_reader reader = {map, map->contents, .file = name};
    const sc_data *root = reader_open(&reader, name, "map").root;
    if (root)
        read_map(&reader, root);
    sc_destroy_data(root);
    for (int i = 0; i < reader.template_count; i++)
        sc_destroy_data(reader.templates[i].document.root);
    free(reader.templates);
    if (!reader.has_failed)
        return map;
    sc_destroy_map(map);
    sc_fail_plain(error, sc_get_error_kind(&reader.error), reader.error.message);
    return NULL;
}
