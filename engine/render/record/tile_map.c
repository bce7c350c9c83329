/* Tile maps: a sprite for each cell in view. */
#include "engine/render/record/sprite_effects.h"
#include "engine/render/record/tile_set.h"

#define TURNS (SC_TILE_FLIP_X | SC_TILE_FLIP_Y | SC_TILE_SWAP_XY)

/* A call that is under way. */
typedef struct map_drawing {
    const sc_tile_map *map;
    const tile_set *set;
    float scale;
    sc_vec2 cell;

    /* Of the last tile, which the next mostly shares. */
    const tile_sheet *sheet;
    sprite_look look;
    palette_lookup lookup;
} map_drawing;

/* ---- What is in view ---- */

typedef struct cell_range {
    int first, end;
} cell_range;

static cell_range cells_between(float low, float high, float origin, float cell_size, int count) {
    return (cell_range){
        (int)clamp_float((low - origin) / cell_size, 0, count),
        min_int((int)clamp_float((high - origin) / cell_size + 1, 0, count), count)};
}

static void find_cells_in_view(const sc_channel *view, const map_drawing *drawing,
                               cell_range *columns, cell_range *rows) {
    pixel_box clip = view->settings.clip;
    extent seen = EMPTY_EXTENT;
    for (int corner = 0; corner < 4; corner++)
        seen =
            extent_with(seen, channel_to_world(view, sc_v2(corner & 1 ? clip.right : clip.left,
                                                           corner & 2 ? clip.bottom : clip.top)));
    const sc_tile_map *map = drawing->map;
    extent reach = drawing->set->reach;
    float scale = drawing->scale;
    *columns =
        cells_between(seen.low.x - (reach.high.x - map->tile_width) * scale,
                      seen.high.x - reach.low.x * scale, map->x, drawing->cell.x, map->columns);
    *rows = cells_between(seen.low.y - reach.high.y * scale,
                          seen.high.y - (reach.low.y + map->tile_height) * scale, map->y,
                          drawing->cell.y, map->rows);
}

/* ---- One tile ---- */

static flat_plane reversed(flat_plane plane, int texels) {
    return (flat_plane){texels - plane.origin, -plane.across, -plane.down};
}

static parallelogram swapped(parallelogram shape) {
    return (parallelogram){shape.v,     shape.u,          shape.height,
                           shape.width, shape.is_upright, shape.reach};
}

/* It is laid out as a plain tile, so that it meets its neighbours as exactly. Only then are its
 * coordinates turned. */
static __attribute__((noinline)) void record_turned(sc_channel *view, const map_drawing *drawing,
                                                    sprite_corners corners, uint32_t turns) {
    bool is_swapped = turns & SC_TILE_SWAP_XY;
    sprite_look look = drawing->look;
    pixel_box source = look.source;
    sprite_effects effects = effects_of(0, &drawing->lookup, source);
    const sprite_effects *needed = effects.lookup.indices ? &effects : NULL;
    if (is_swapped)
        look.source = (pixel_box){source.top, source.left, source.bottom, source.right};
    sprite_snap_blit(&look, &corners);
    look.source = source;

    sprite_corners sideways = {corners.top_left, corners.bottom_left, corners.top_right};
    sprite placed = {0};
    pixel_box area;
    sprite_choose_level(&look, effects_level(needed, &look, is_swapped ? &sideways : &corners),
                        &placed);
    parallelogram shape = is_swapped ? swapped(placed.shape) : placed.shape;
    if (!sprite_place_shape(view, &corners, &shape, &area))
        return;
    if (turns & SC_TILE_FLIP_X)
        shape.u = reversed(shape.u, shape.width);
    if (turns & SC_TILE_FLIP_Y)
        shape.v = reversed(shape.v, shape.height);
    placed.shape = is_swapped ? swapped(shape) : shape;
    effects_append(view, &look, &placed, area, needed);
}

static bool use_sheet(sc_channel *view, map_drawing *drawing, const tile_sheet *sheet) {
    drawing->look.texture =
        sprite_texture_in(view, sheet->desc.texture, (sc_texture){0}, &drawing->lookup);
    drawing->sheet = drawing->look.texture ? sheet : NULL;
    return drawing->sheet;
}

static void record_tile(sc_channel *view, map_drawing *drawing, int column, int row,
                        uint32_t cell) {
    uint32_t number = cell & SC_TILE_NUMBER;
    if (!drawing->sheet || !tile_sheet_has(drawing->sheet, number)) {
        const tile_sheet *holder = tile_set_find(drawing->set, number);
        if (!channel_check(view, holder, "a cell names a tile past the end of the texture") ||
            !use_sheet(view, drawing, holder))
            return;
    }
    const sc_tile_map *map = drawing->map;
    const sc_tile_sheet *sheet = &drawing->sheet->desc;
    drawing->look.source = tile_sheet_source(drawing->sheet, number);
    int width = cell & SC_TILE_SWAP_XY ? sheet->tile_height : sheet->tile_width;
    int height = cell & SC_TILE_SWAP_XY ? sheet->tile_width : sheet->tile_height;
    /* From the cell's own edges, which its neighbours share to the bit. */
    sc_vec2 size = drawing->cell, offset = sheet->offset;
    float scale = drawing->scale;
    sprite_corners corners = sprite_corners_of(
        view, map->x + column * size.x + offset.x * scale,
        map->y + row * size.y + (offset.y + (map->tile_height - height)) * scale,
        map->x + (column + 1) * size.x + (offset.x + (width - map->tile_width)) * scale,
        map->y + (row + 1) * size.y + offset.y * scale);
    if (cell & TURNS || drawing->lookup.indices)
        record_turned(view, drawing, corners, cell);
    else
        sprite_record(view, &drawing->look, &corners);
}

/* ---- The whole map ---- */

static void record_cells(sc_channel *view, map_drawing *drawing) {
    const sc_tile_map *map = drawing->map;
    cell_range columns, rows;
    find_cells_in_view(view, drawing, &columns, &rows);
    channel_mark mark = channel_begin_group(view);
    for (int row = rows.first; row < rows.end && !channel_group_is_refused(view, &mark); row++)
        for (int column = columns.first; column < columns.end; column++) {
            size_t index = (size_t)row * map->columns + column;
            uint32_t cell = map->cells ? map->cells[index] : map->wide_cells[index];
            if (cell & SC_TILE_NUMBER)
                record_tile(view, drawing, column, row, cell);
        }
    channel_end_group(view, &mark);
}

static bool makes_sense(const sc_channel *view, const sc_tile_map *map, int widest, int tallest) {
    enum { MAX_CELLS_ACROSS = 1 << 24 };
    bool has_cells = (map->cells || (map->wide_cells && !has_rubbish(map))) && map->columns > 0 &&
                     map->columns <= MAX_CELLS_ACROSS && map->rows > 0 &&
                     map->rows <= MAX_CELLS_ACROSS;
    bool has_tiles = map->tile_width > 0 && map->tile_width <= widest && map->tile_height > 0 &&
                     map->tile_height <= tallest;
    return channel_check(view, has_cells,
                         "it needs `cells`, and from 1 to 16777216 columns and rows") &&
           channel_check(view, has_tiles,
                         "a tile must be at least a texel, and no larger than the texture") &&
           channel_check(view, map->scale >= 0 && map->scale < MAX_COORDINATE,
                         "the scale is negative, NaN or huge") &&
           channel_check(view, channel_in_range(channel_to_picture(view, sc_v2(map->x, map->y))),
                         BAD_POSITION);
}

static void record_from_set(sc_channel *view, map_drawing *drawing) {
    const sc_tile_map *map = drawing->map;
    drawing->set = objects_get(view->render->config.objects, &tile_set_type, map->tile_set.id);
    if (channel_check(view, drawing->set, "the tile set is destroyed, or was never made") &&
        makes_sense(view, map, SC_MAX_TEXTURE_SIZE, SC_MAX_TEXTURE_SIZE) &&
        !has_no_size(map->literal, drawing->cell))
        record_cells(view, drawing);
}

/* A bare texture is a set of one sheet. */
static void record_from_texture(sc_channel *view, map_drawing drawing) {
    const sc_tile_map *map = drawing.map;
    tile_sheet sheet = {.desc = {map->texture, map->tile_width, map->tile_height, .first = 1}};
    if (!use_sheet(view, &drawing, &sheet))
        return;
    pixel_box whole = image_area(drawing.look.texture);
    if (!makes_sense(view, map, whole.right, whole.bottom) ||
        has_no_size(map->literal, drawing.cell))
        return;
    sheet = tile_sheet_on(&sheet.desc, whole.right, whole.bottom);
    drawing.set = &(tile_set){&sheet, 1, tile_sheet_reach(&sheet)};
    record_cells(view, &drawing);
}

void sc_draw_tile_map(sc_channel *view, const sc_tile_map *map) {
    if (!channel_begin_flat(view, __func__) || !channel_check(view, map, NO_DESCRIPTION))
        return;
    float scale = float_or_default(map->literal, map->scale, 1);
    map_drawing drawing = {.map = map,
                           .scale = scale,
                           .cell = sc_vec2_scale(sc_v2(map->tile_width, map->tile_height), scale),
                           .look = {.tint = order_color(color_or_white(map->literal, map->tint)),
                                    .blend = view->settings.blend,
                                    .is_bilinear = filter_is_bilinear(map->filter)}};
    if (!map->texture.id && map->tile_set.id && !has_rubbish(map))
        record_from_set(view, &drawing);
    else
        record_from_texture(view, drawing);
}

sc_tile_map sc_default_tile_map(void) {
    return (sc_tile_map){.scale = 1, .tint = SC_WHITE, .literal = LITERAL_ZEROS};
}
