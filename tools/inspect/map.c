#include "tools/inspect/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/scanout.h>

#include "engine/base/json.h"
#include "engine/base/lines.h"
#include "engine/base/util.h"

enum { PIECE_SIDE = 1024, MAX_PICTURE_PIXELS = 1 << 28, ORDER_BYTES = 256 << 20 };

/* Tiled moves a picture that lies halfway between pixels to the later, and the engine would not. */
#define HALVES_GO_UP (1.f / 512)

static bool has_text(const asset_file *file, const char *text) {
    return memmem(file->bytes, file->size, text, strlen(text));
}

bool is_tiled_file(const asset_file *file) {
    static const char *const endings[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_same(strrchr(file->name, '.'), endings[i]))
            return true;
    return !memchr(file->bytes, 0, file->size) &&
           (has_text(file, "\"tilewidth\"") || has_text(file, " tilewidth="));
}

/* ---- The picture ---- */

/* As tmxrasterizer has it: the cells, and room for the layers' offsets. */
static sc_rect picture_area(const sc_map *map) {
    sc_vec2 low = {0, 0}, high = {0, 0};
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind == SC_LAYER_GROUP)
            continue;
        sc_vec2 offset = {0, 0};
        for (int outer = i; outer >= 0; outer = map->layers[outer].group)
            offset = sc_vec2_add(offset, map->layers[outer].offset);
        low = sc_v2(fminf(low.x, floorf(offset.x)), fminf(low.y, floorf(offset.y)));
        high = sc_v2(fmaxf(high.x, ceilf(offset.x)), fmaxf(high.y, ceilf(offset.y)));
    }
    return (sc_rect){map->bounds.x + low.x, map->bounds.y + low.y,
                     map->bounds.width + high.x - low.x, map->bounds.height + high.y - low.y};
}

static bool draw_piece(sc_engine *engine, const sc_map *map, sc_rect area, sc_color *pixels,
                       size_t pitch, sc_error *error) {
    sc_texture target = sc_create_texture(
        engine, &(sc_texture_desc){(int)area.width, (int)area.height, .kind = SC_TEXTURE_TARGET},
        error);
    sc_channel *view = target.id ? sc_open_target(engine, target, error) : NULL;
    sc_translate(view, sc_v2(-area.x, -area.y));
    sc_translate(view, sc_v2(HALVES_GO_UP, HALVES_GO_UP));
    sc_draw_map(view, map, 0);
    sc_close_channel(view);
    bool is_drawn = view && sc_read_texture(engine, target, pixels, pitch, error);
    sc_destroy_texture(engine, target);
    return is_drawn;
}

static bool write_picture(sc_engine *engine, sc_map *map, const char *out, sc_error *error) {
    sc_rect area = picture_area(map);
    if (area.width < 1 || area.height < 1 || area.width * area.height > MAX_PICTURE_PIXELS)
        return fail_unsupported(error,
                                "the map is %.0f by %.0f pixels, and a picture may have from 1 to "
                                "%d million; leave out --out",
                                area.width, area.height, MAX_PICTURE_PIXELS / 1000000);
    for (int i = 0; i < map->layer_count; i++)
        map->layers[i].parallax = sc_v2(1, 1);
    int width = (int)area.width, height = (int)area.height;
    sc_color *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    bool is_well = pixels || fail_no_memory(error);
    for (int y = 0; y < height && is_well; y += PIECE_SIDE)
        for (int x = 0; x < width && is_well; x += PIECE_SIDE) {
            sc_rect piece = {area.x + x, area.y + y, min_int(PIECE_SIDE, width - x),
                             min_int(PIECE_SIDE, height - y)};
            is_well = draw_piece(engine, map, piece, pixels + (size_t)y * (size_t)width + x,
                                 (size_t)width * sizeof *pixels, error);
        }
    is_well = is_well && sc_save_bitmap(&(sc_bitmap){width, height, .pixels = pixels}, out, error);
    free(pixels);
    return is_well;
}

/* ---- The description ---- */

static void describe_layer(const sc_map_layer *layer, json_writer *json) {
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    json_begin_object(json, NULL);
    json_text(json, "name", layer->name);
    json_text(json, "kind", kinds[layer->kind]);
    json_bool(json, "visible", layer->visible);
    if (layer->group >= 0)
        json_integer(json, "group", layer->group);
    if (layer->kind == SC_LAYER_OBJECTS)
        json_integer(json, "objects", layer->object_count);
    json_end_object(json);
}

static void describe_map(const sc_map *map, json_writer *json) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    json_begin_object(json, NULL);
    json_text(json, "kind", "map");
    json_text(json, "format", "Tiled");
    json_text(json, "orientation", orientations[map->orientation]);
    json_bool(json, "infinite", map->infinite);
    json_integer(json, "columns", map->columns);
    json_integer(json, "rows", map->rows);
    json_integer(json, "tile_width", map->tile_width);
    json_integer(json, "tile_height", map->tile_height);
    json_number(json, "width", map->bounds.width);
    json_number(json, "height", map->bounds.height);
    json_begin_array(json, "layers");
    for (int i = 0; i < map->layer_count; i++)
        describe_layer(&map->layers[i], json);
    json_end_array(json);
    json_end_object(json);
}

bool inspect_map(const asset_file *file, const char *out, sc_error *error) {
    static const char *const options[] = {"--headless", "--mode=64x64", NULL};
    sc_game game = {"scanout-inspect", .channels = 1, .channel_bytes = ORDER_BYTES,
                    .engine_options = options};
    sc_engine *engine = sc_open(&game, 0, NULL, &(int){0});
    if (!engine)
        return sc_fail(error, "cannot start the engine to load %s", file->name);
    char path[PATH_MAX + 2]; /* so that nothing is searched for */
    snprintf(path, sizeof path, "%s%s", *file->name == '/' ? "" : "./", file->name);
    sc_map *map = sc_load_map(engine, path, error);
    bool is_done = map && (!out || write_picture(engine, map, out, error));
    if (is_done)
        describe_map(map, &(json_writer){.file = stdout});
    sc_close(engine);
    return is_done;
}
