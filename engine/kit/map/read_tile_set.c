/* Tile sets: sheets and collections of images, in the map or in files of their own. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/kit/map/reader.h"
#include "engine/kit/map/shapes.h"

enum { MAX_TILE_SETS = 4096, MAX_TILES = 1 << 20, MAX_FRAMES = 4096 };

/* ---- The tiles ---- */

static bool make_tiles(map_reader *reader, tile_set *set, int count) {
    if (reader_check_limit(reader, reader->tiles += count, MAX_TILES, "tiles"))
        set->tiles = reader_allocate(reader, (size_t)count, sizeof(map_tile));
    set->tile_count = set->tiles ? count : 0;
    return set->tiles;
}

/* As in Tiled, the image's real size counts, and not what the file says of it. */
static void cut_sheet(map_reader *reader, const sc_data *node, sc_texture sheet, tile_set *set) {
    int width = read_int(reader, node, "tilewidth", 0, 1, SC_MAX_TEXTURE_SIZE);
    int height = read_int(reader, node, "tileheight", 0, 1, SC_MAX_TEXTURE_SIZE);
    int margin = read_int(reader, node, "margin", 0, 0, SC_MAX_TEXTURE_SIZE);
    int spacing = read_int(reader, node, "spacing", 0, 0, SC_MAX_TEXTURE_SIZE);
    sc_engine *engine = reader->contents->engine;
    int columns = (sc_texture_width(engine, sheet) - margin + spacing) / (width + spacing);
    int rows = (sc_texture_height(engine, sheet) - margin + spacing) / (height + spacing);
    if (columns < 1 || rows < 1 || !make_tiles(reader, set, columns * rows))
        return;
    set->sheet = sc_create_tile_set(
        engine, &(sc_tile_sheet){sheet, width, height, margin, .spacing = spacing}, 1,
        &reader->error);
    reader_check(reader, set->sheet.id);
    for (int id = 0; id < set->tile_count; id++) {
        int left = margin + id % columns * (width + spacing);
        int top = margin + id / columns * (height + spacing);
        set->tiles[id].about =
            (sc_map_tile){.id = id, .texture = sheet, .source = {left, top, width, height}};
    }
}

static int compare_tiles(const void *one, const void *other) {
    return ((const map_tile *)one)->about.id - ((const map_tile *)other)->about.id;
}

static int read_id(map_reader *reader, const sc_data *node, const char *key) {
    return read_int(reader, node, key, -1, 0, SC_TILE_NUMBER);
}

static void gather_collection(map_reader *reader, item_list items, tile_set *set) {
    if (!make_tiles(reader, set, count_items(items)))
        return;
    const sc_engine *engine = reader->contents->engine;
    for (int i = 0; i < set->tile_count; i++) {
        const sc_data *node = next_item(&items);
        sc_map_tile *tile = &set->tiles[i].about;
        tile->id = read_id(reader, node, "id");
        tile->texture = read_picture(reader, node);
        int width = sc_texture_width(engine, tile->texture);
        int height = sc_texture_height(engine, tile->texture);
        int left = read_int(reader, node, "x", 0, 0, SC_MAX_TEXTURE_SIZE);
        int top = read_int(reader, node, "y", 0, 0, SC_MAX_TEXTURE_SIZE);
        tile->source =
            (sc_rect){left, top, fminf(read_float(reader, node, "width", width), width - left),
                      fminf(read_float(reader, node, "height", height), height - top)};
        set->tiles[i].is_whole_image = tile->source.width == width && tile->source.height == height;
        if (tile->source.width < 1 || tile->source.height < 1) {
            reader_warn(reader, "tile %d has no picture, or lies outside it", tile->id);
            *tile = (sc_map_tile){.id = tile->id, .source = {0, 0, 1, 1}};
        }
    }
    qsort(set->tiles, (size_t)set->tile_count, sizeof(map_tile), compare_tiles);
}

static void read_animation(map_reader *reader, const sc_data *node, map_tile *tile) {
    item_list items = {sc_data_find(node, "animation"), "frame", 0};
    int count = count_items(items);
    if (!reader_check_limit(reader, count, MAX_FRAMES, "frames of one tile"))
        return;
    tile_frame *frames = reader_allocate(reader, (size_t)count, sizeof *frames);
    tile->frames = frames;
    tile->frame_count = 0;
    double end = 0;
    for (const sc_data *item; frames && isfinite(end) && (item = next_item(&items));) {
        int id = read_id(reader, item, "tileid");
        const map_tile *shown = find_in_set(tile->set, (uint32_t)id);
        if (!shown)
            reader_warn(reader, "tile %d has the frame %d, which is no tile", tile->about.id, id);
        int duration = read_int(reader, item, "duration", 0, 0, INT32_MAX);
        end += duration > 0 ? (double)duration : INFINITY;
        frames[tile->frame_count++] = (tile_frame){shown ? shown : tile, end};
    }
}

static void describe_tile(map_reader *reader, const sc_data *node, tile_set *set) {
    map_tile *tile = find_in_set(set, (uint32_t)read_id(reader, node, "id"));
    if (!tile) /* Tiled keeps what it knew of tiles that a smaller sheet no longer has */
        return;
    tile->about.class_name = read_name(reader, node, "class", read_name(reader, node, "type", ""));
    tile->about.properties = read_properties(reader, node);
    read_collision_shapes(reader, sc_data_find(node, "objectgroup"), &tile->about);
    read_animation(reader, node, tile);
}

static void settle_solidity(tile_set *set) {
    bool some_are_marked = false;
    for (int i = 0; i < set->tile_count; i++)
        some_are_marked |= read_flag(set->tiles[i].about.properties, "solid", false);
    for (int i = 0; i < set->tile_count; i++) {
        sc_map_tile *tile = &set->tiles[i].about;
        bool is_solid = read_flag(tile->properties, "solid", !some_are_marked);
        tile->solidity = read_flag(tile->properties, "one_way", false) ? SC_ONE_WAY
                         : is_solid                                    ? SC_SOLID
                                                                       : SC_NOT_SOLID;
    }
}

/* Enough for any flip or turn, of its picture and of its shapes. */
static float overhang_of(const map_grid *grid, const map_tile *tile) {
    sc_vec2 own = {tile->about.source.width, tile->about.source.height};
    sc_vec2 size = tile->set->fits_grid ? grid->size : own;
    float beyond = 0;
    for (int i = 0; i < tile->about.shape_count; i++)
        for (int j = 0; j < outline_length(&tile->about.shapes[i]); j++) {
            sc_vec2 point = outline_point(NULL, &tile->about.shapes[i], j);
            beyond = fmaxf(beyond, fmaxf(-point.x, point.x - own.x));
            beyond = fmaxf(beyond, fmaxf(-point.y, point.y - own.y));
        }
    float scale = fmaxf(size.x / own.x, size.y / own.y);
    for (int i = 0; i < tile->frame_count; i++) {
        sc_rect frame = tile->frames[i].tile->about.source;
        scale = fmaxf(scale, fmaxf(size.x / frame.width, size.y / frame.height));
    }
    float longest = fmaxf(size.x, size.y), shift = sc_vec2_length(tile->set->offset);
    float turning = grid->orientation == SC_MAP_HEXAGONAL ? longest / 2 + beyond * scale : 0;
    return fmaxf(longest - fminf(grid->size.x, grid->size.y), 0) + turning +
           (shift + beyond) * scale;
}

/* ---- The set ---- */

static sc_vec2 read_alignment(map_reader *reader, const sc_data *node) {
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    int place = read_choice(reader, node, "objectalignment", names) - 1;
    if (place < 0)
        return sc_v2(reader->map->orientation == SC_MAP_ISOMETRIC ? 0.5f : 0, 1);
    int column = place % 3, row = place / 3;
    return sc_v2(column / 2.f, row / 2.f);
}

static void fill_set(map_reader *reader, const sc_data *node, tile_set *set) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    set->offset = read_point(reader, sc_data_find(node, "tileoffset"), "x", "y", sc_v2(0, 0));
    set->alignment = read_alignment(reader, node);
    set->fits_grid = read_choice(reader, node, "tilerendersize", sizes);
    set->keeps_aspect = read_choice(reader, node, "fillmode", fills);

    item_list items = items_of(node, "tiles", "tile");
    if (sc_data_find(node, "tileproperties") ||
        (items.parent && items.parent->kind == SC_DATA_OBJECT))
        reader_fail(reader, SC_ERROR_UNSUPPORTED,
                    "this JSON is from before Tiled 1.2; open it in Tiled and save it again");
    sc_texture sheet = read_picture(reader, node);
    if (sheet.id)
        cut_sheet(reader, node, sheet, set);
    else
        gather_collection(reader, items, set);

    const char *name = read_name(reader, node, "name", "");
    const sc_data *set_properties = read_properties(reader, node);
    for (int i = 0; i < set->tile_count; i++) {
        map_tile *tile = &set->tiles[i];
        tile->set = set;
        tile->about.tile_set = name;
        tile->about.tile_set_properties = set_properties;
        tile->about.class_name = "";
        tile->about.properties = read_properties(reader, NULL);
        tile->about.gid = set->first_gid + (uint32_t)tile->about.id;
    }
    for (const sc_data *item; !reader->has_failed && (item = next_item(&items));)
        describe_tile(reader, item, set);
    settle_solidity(set);
    for (int i = 0; i < set->tile_count; i++)
        set->tiles[i].overhang = overhang_of(&reader->contents->grid, &set->tiles[i]);
}

/* It is in `file`, or else in `node`. */
static const tile_set *add_set(map_reader *reader, const sc_data *node, const char *file,
                               uint32_t first_gid) {
    map_contents *contents = reader->contents;
    tile_set *set = reader_allocate(reader, 1, sizeof *set);
    if (!set || !reader_check_limit(reader, contents->set_count + 1, MAX_TILE_SETS, "tile sets") ||
        !reader_grow(reader, &contents->sets, contents->set_count, sizeof(tile_set *)))
        return NULL;
    *set = (tile_set){.file = file, .first_gid = first_gid};
    const char *user = reader->file;
    const sc_data *root = file ? reader_open(reader, file, "tileset").root : NULL;
    reader->file = file ? file : user;
    fill_set(reader, file ? root : node, set);
    reader->file = user;
    sc_destroy_data(root);

    int place = contents->set_count++;
    for (; place > 0 && contents->sets[place - 1]->first_gid > first_gid; place--)
        contents->sets[place] = contents->sets[place - 1];
    contents->sets[place] = set;
    return reader->has_failed ? NULL : set;
}

static const char *file_of_set(map_reader *reader, const sc_data *node) {
    const char *source = sc_data_text(node, "source", NULL);
    return source ? reader_find_file(reader, source) : NULL;
}

void read_tile_set(map_reader *reader, const sc_data *node) {
    int first_gid = read_int(reader, node, "firstgid", 0, 1, SC_TILE_NUMBER);
    add_set(reader, node, file_of_set(reader, node), (uint32_t)first_gid);
}

const tile_set *require_tile_set(map_reader *reader, const sc_data *node) {
    const char *file = file_of_set(reader, node);
    uint32_t free_gid = 1;
    for (int i = 0; i < reader->contents->set_count; i++) {
        const tile_set *set = reader->contents->sets[i];
        if (file && set->file && strcmp(set->file, file) == 0)
            return set;
        free_gid =
            1 + (set->tile_count > 0 ? set->tiles[set->tile_count - 1].about.gid : set->first_gid);
    }
    return reader_check_limit(reader, free_gid, SC_TILE_NUMBER, "gids")
               ? add_set(reader, node, file, free_gid)
               : NULL;
}

const map_tile *reader_find_tile(map_reader *reader, uint32_t gid) {
    const map_tile *tile = map_find_tile(reader->contents, gid);
    if (!tile && (gid & SC_TILE_NUMBER) && reader->unknown_tiles++ == 0)
        reader->first_unknown_gid = gid & SC_TILE_NUMBER;
    return tile;
}
