/* Tile maps: a sprite for each cell in view. */
#include "engine/render/record/sprites.h"

typedef struct cell_range {
    int first, end;
} cell_range;

static cell_range cells_between(float low, float high, float origin, float cell_size, int count) {
    return (cell_range){
        (int)clamp_float((low - origin) / cell_size, 0, count),
        min_int((int)clamp_float((high - origin) / cell_size + 1, 0, count), count)};
}

static void find_cells_in_view(const sc_channel *view, const sc_tile_map *map, sc_vec2 cell,
                               cell_range *columns, cell_range *rows) {
    pixel_box clip = view->settings.clip;
    sc_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        sc_vec2 point = channel_to_world(
            view, sc_v2(corner & 1 ? clip.right : clip.left, corner & 2 ? clip.bottom : clip.top));
        low = sc_v2(min_float(low.x, point.x), min_float(low.y, point.y));
        high = sc_v2(max_float(high.x, point.x), max_float(high.y, point.y));
    }
    *columns = cells_between(low.x, high.x, map->x, cell.x, map->columns);
    *rows = cells_between(low.y, high.y, map->y, cell.y, map->rows);
}

static bool makes_sense(const sc_channel *view, const sc_tile_map *map, const image *texture) {
    enum { MAX_CELLS_ACROSS = 1 << 24 };
    bool has_cells = map->cells && map->columns > 0 && map->columns <= MAX_CELLS_ACROSS &&
                     map->rows > 0 && map->rows <= MAX_CELLS_ACROSS;
    bool has_tiles = map->tile_width > 0 && map->tile_width <= texture->levels[0].width &&
                     map->tile_height > 0 && map->tile_height <= texture->levels[0].height;
    return channel_check(view, has_cells,
                         "it needs `cells`, and from 1 to 16777216 columns and rows") &&
           channel_check(view, has_tiles,
                         "a tile must be at least a texel, and no larger than the texture") &&
           channel_check(view, map->scale >= 0 && map->scale < MAX_COORDINATE,
                         "the scale is negative, NaN or huge") &&
           channel_check(view, channel_in_range(channel_to_picture(view, sc_v2(map->x, map->y))),
                         BAD_POSITION);
}

static bool find_tile(const sc_tile_map *map, int index, sprite_look *look) {
    const image_level *whole = &look->texture->levels[0];
    int across = whole->width / map->tile_width;
    int left = index % across * map->tile_width, top = index / across * map->tile_height;
    if (top + map->tile_height > whole->height)
        return false;
    look->source = (pixel_box){left, top, left + map->tile_width, top + map->tile_height};
    return true;
}

void sc_draw_tile_map(sc_channel *view, const sc_tile_map *map) {
    if (!channel_begin_flat(view, __func__) || !channel_check(view, map, NO_DESCRIPTION))
        return;
    sprite_look look = {.texture = sprite_texture(view, map->texture),
                        .tint = order_color(color_or_white(map->literal, map->tint)),
                        .blend = view->settings.blend,
                        .is_bilinear = filter_is_bilinear(map->filter)};
    if (!look.texture || !makes_sense(view, map, look.texture))
        return;

    sc_vec2 cell = sc_vec2_scale(sc_v2(map->tile_width, map->tile_height),
                                 float_or_default(map->literal, map->scale, 1));
    if (has_no_size(map->literal, cell))
        return;
    cell_range columns, rows;
    find_cells_in_view(view, map, cell, &columns, &rows);
    channel_mark mark = channel_begin_group(view);
    for (int row = rows.first; row < rows.end && !channel_group_is_refused(view, &mark); row++)
        for (int column = columns.first; column < columns.end; column++) {
            int number = map->cells[(size_t)row * map->columns + column];
            if (number == 0 || !channel_check(view, find_tile(map, number - 1, &look),
                                              "a cell names a tile past the end of the texture"))
                continue;
            sprite_corners corners =
                sprite_corners_of(view, map->x + column * cell.x, map->y + row * cell.y,
                                  map->x + (column + 1) * cell.x, map->y + (row + 1) * cell.y);
            sprite_record(view, &look, &corners);
        }
    channel_end_group(view, &mark);
}

sc_tile_map sc_default_tile_map(void) {
    return (sc_tile_map){.scale = 1, .tint = SC_WHITE, .literal = LITERAL_ZEROS};
}
