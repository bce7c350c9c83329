/* Drawing a map: a sprite for each tile, object and image in view. */
#include <math.h>

#include <scanout/engine.h>
#include <scanout/shapes.h>

#include "engine/kit/map/shapes.h"

enum { MAX_REPEATS = 1 << 20 };

#define FLIPS (SC_TILE_FLIP_X | SC_TILE_FLIP_Y | SC_TILE_SWAP_XY)

/* A layer that is being drawn, with all that its groups add. */
typedef struct layer_view {
    sc_channel *view;
    const sc_map *map;
    double milliseconds;
    sc_vec2 offset;
    bool is_visible;
    sc_sprite_desc look;
} layer_view;

static sc_color multiplied(sc_color a, sc_color b) {
    sc_color product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static layer_view view_layer(sc_channel *view, const sc_map *map, int index, double seconds) {
    layer_view seen = {view,
                       map,
                       seconds * 1000,
                       map_layer_offset(map, index),
                       .is_visible = true,
                       sc_default_sprite_desc()};
    seen.look.filter = map->filter;
    sc_vec2 parallax = {1, 1};
    float opacity = 1;
    for (const sc_map_layer *layer; (layer = map_layer(map, index)); index = layer->group) {
        parallax = sc_v2(parallax.x * layer->parallax.x, parallax.y * layer->parallax.y);
        opacity *= layer->opacity;
        seen.look.tint = multiplied(seen.look.tint, layer->tint);
        seen.is_visible &= layer->visible;
    }
    seen.look.tint = sc_with_opacity(seen.look.tint, opacity);
    sc_rect area = sc_view_area(view);
    seen.offset.x += (1 - parallax.x) * (area.x + area.width / 2 - map->parallax_origin.x);
    seen.offset.y += (1 - parallax.y) * (area.y + area.height / 2 - map->parallax_origin.y);
    return seen;
}

/* Until sc_pop. */
static void enter_layer(const layer_view *seen, const sc_map_layer *layer) {
    sc_push(seen->view);
    sc_translate(seen->view, seen->offset);
    if (layer->blend != SC_BLEND_DEFAULT)
        sc_set_blend(seen->view, layer->blend);
}

/* ---- Tiles and objects ---- */

static const map_tile *frame_at(const map_tile *tile, double milliseconds) {
    if (tile->frame_count == 0)
        return tile;
    double length = tile->frames[tile->frame_count - 1].end;
    double moment = fmod(milliseconds, length);
    if (moment < 0 && isfinite(length))
        moment += length;
    int frame = 0;
    while (frame + 1 < tile->frame_count && moment >= tile->frames[frame].end)
        frame++;
    return tile->frames[frame].tile;
}

static void draw_placed(const layer_view *seen, const map_tile *shown, placement place,
                        float opacity) {
    if (!shown->about.texture.id)
        return;
    sc_sprite_desc sprite = seen->look;
    sprite.texture = shown->about.texture;
    sprite.source = shown->about.source;
    sprite.pivot = sc_v2(0.5f, 0.5f);
    sprite.x = place.center.x;
    sprite.y = place.center.y;
    sprite.width = fabsf(place.size.x);
    sprite.height = fabsf(place.size.y);
    sprite.rotation = place.rotation;
    sprite.flip_x = place.flip_x != (place.size.x < 0);
    sprite.flip_y = place.flip_y != (place.size.y < 0);
    sprite.fade = 1 - opacity;
    sc_draw_sprite(seen->view, &sprite);
}

/* Flipped sprites can leave a seam between them, where the flipped cells of a tile map do not.
 * False for what a tile map cannot draw. */
static bool draw_as_tile_map(const layer_view *seen, const map_tile *shown, placement place,
                             uint32_t gid) {
    sc_rect source = shown->about.source;
    float scale = place.size.x / source.width;
    bool is_in_sheet = shown->set->sheet.id;
    if (!(is_in_sheet || shown->is_whole_image) || place.size.y / source.height != scale ||
        seen->map->orientation == SC_MAP_HEXAGONAL)
        return false;
    sc_vec2 box = gid & SC_TILE_SWAP_XY ? sc_v2(place.size.y, place.size.x) : place.size;
    uint32_t cell = (gid & FLIPS) | (is_in_sheet ? (uint32_t)shown->about.id + 1 : 1);
    sc_tile_map one = sc_default_tile_map();
    one.texture = is_in_sheet ? (sc_texture){0} : shown->about.texture;
    one.tile_set = shown->set->sheet;
    one.tile_width = (int)source.width;
    one.tile_height = (int)source.height;
    one.wide_cells = &cell;
    one.columns = one.rows = 1;
    one.x = place.center.x - box.x / 2;
    one.y = place.center.y + box.y / 2 - place.size.y;
    one.scale = scale;
    one.tint = seen->look.tint;
    one.filter = seen->look.filter;
    sc_draw_tile_map(seen->view, &one);
    return true;
}

static void draw_cell(sc_map_cell cell, uint32_t gid, const map_tile *tile, void *user) {
    const layer_view *seen = user;
    const map_tile *shown = frame_at(tile, seen->milliseconds);
    placement place = place_in_cell(&seen->map->contents->grid, cell, gid, tile, shown);
    if (!(gid & FLIPS) || !draw_as_tile_map(seen, shown, place, gid))
        draw_placed(seen, shown, place, 1);
}

static void draw_object(const layer_view *seen, const sc_map_object *object) {
    const map_contents *contents = seen->map->contents;
    const map_tile *tile = map_find_tile(contents, object->gid);
    if (!tile)
        return;
    const map_tile *shown = frame_at(tile, seen->milliseconds);
    draw_placed(seen, shown, place_as_object(&contents->grid, object, tile, shown),
                object->opacity);
}

/* ---- Images. False if they repeat too often. ---- */

static bool draw_image(const layer_view *seen, const sc_map_layer *layer, sc_rect area) {
    sc_sprite_desc sprite = seen->look;
    sprite.texture = layer->image;
    float width = sc_texture_width(seen->map->contents->engine, layer->image);
    float height = sc_texture_height(seen->map->contents->engine, layer->image);
    if (width == 0)
        return true;
    float left = layer->repeat_x ? floorf(area.x / width) * width : 0;
    float top = layer->repeat_y ? floorf(area.y / height) * height : 0;
    float columns = layer->repeat_x ? floorf((area.x + area.width - left) / width) + 1 : 1;
    float rows = layer->repeat_y ? floorf((area.y + area.height - top) / height) + 1 : 1;
    if (!(columns >= 1 && rows >= 1 && columns * rows <= MAX_REPEATS))
        return false;
    for (int row = 0; row < (int)rows; row++)
        for (int column = 0; column < (int)columns; column++) {
            sprite.x = left + column * width;
            sprite.y = top + row * height;
            sc_draw_sprite(seen->view, &sprite);
        }
    return true;
}

/* ---- Layers ---- */

static void draw_layer(sc_channel *view, const sc_map *map, int index, double seconds) {
    const sc_map_layer *layer = &map->layers[index];
    layer_view seen = view_layer(view, map, index, seconds);
    if (!seen.is_visible || seen.look.tint >> 24 == 0 || layer->kind == SC_LAYER_GROUP)
        return;
    enter_layer(&seen, layer);
    sc_rect area = sc_view_area(view);
    bool is_drawn = area.width == 0 || (layer->kind == SC_LAYER_IMAGE
                                            ? draw_image(&seen, layer, area)
                                            : cells_visit(map, index, area, draw_cell, &seen));
    for (int i = 0; i < layer->object_count; i++)
        if (layer->objects[i].visible)
            draw_object(&seen, &layer->objects[i]);
    sc_pop(view);

    if (!is_drawn && !map->contents->has_warned_of_view) {
        map->contents->has_warned_of_view = true;
        sc_log(map->contents->engine,
               "the layer \"%s\" is not drawn, as millions of its cells are in view; zoom in",
               layer->name);
    }
}

void sc_draw_map(sc_channel *view, const sc_map *map, double seconds) {
    for (int i = 0; map_layer(map, i); i++)
        draw_layer(view, map, i, seconds);
}

/* A group's layers follow it, so the first whose group comes before it is not one of them. */
void sc_draw_map_layer(sc_channel *view, const sc_map *map, int layer_index, double seconds) {
    for (int i = layer_index;
         map_layer(map, i) && (i == layer_index || map->layers[i].group >= layer_index); i++)
        draw_layer(view, map, i, seconds);
}

void sc_draw_map_object(sc_channel *view, const sc_map *map, const sc_map_object *object,
                        double seconds) {
    if (!map_may_change(map) || !object || !map_layer(map, object->layer))
        return;
    layer_view seen = view_layer(view, map, object->layer, seconds);
    enter_layer(&seen, &map->layers[object->layer]);
    draw_object(&seen, object);
    sc_pop(view);
}
