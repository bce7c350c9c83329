#include "engine/kit/map/shapes.h"

#include <math.h>

enum { POINTS_OF_A_QUARTER = 9 };

#define QUARTER_TURN (SC_PI / 2)

/* Quarter turns are exact, so that turned tiles meet their neighbours. */
static sc_vec2 turned(sc_vec2 point, float angle) {
    if (angle == 0)
        return point;
    float cosine = sc_cos(angle), sine = sc_sin(angle);
    cosine = fabsf(cosine) < 1e-6f ? 0 : cosine;
    sine = fabsf(sine) < 1e-6f ? 0 : sine;
    return sc_v2(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine);
}

/* ---- Tiles ---- */

static placement place_in_box(const map_grid *grid, sc_rect box, uint32_t gid,
                              const map_tile *shown) {
    sc_rect source = shown->about.source;
    sc_vec2 scale = {box.width / source.width, box.height / source.height};
    placement place = {.size = {box.width, box.height},
                       .flip_x = gid & SC_TILE_FLIP_X,
                       .flip_y = gid & SC_TILE_FLIP_Y};
    if (shown->set->keeps_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        place.size = sc_v2(source.width * scale.x, source.height * scale.y);
    }
    place.center = sc_v2(box.x + box.width / 2 + shown->set->offset.x * scale.x,
                         box.y + box.height / 2 + shown->set->offset.y * scale.y);

    if (grid->orientation == SC_MAP_HEXAGONAL) {
        int sixths = (gid & SC_TILE_HEX_60 ? 1 : 0) + (gid & SC_TILE_HEX_120 ? 2 : 0);
        place.rotation = sixths * (SC_PI / 3);
    } else if (gid & SC_TILE_SWAP_XY) {
        place.rotation = QUARTER_TURN;
        place.flip_x = gid & SC_TILE_FLIP_Y;
        place.flip_y = !(gid & SC_TILE_FLIP_X);
        float shift = (box.height - box.width) / 2; /* to keep the bottom left corner */
        place.center = sc_vec2_add(place.center, sc_v2(shift, shift));
    }
    return place;
}

placement place_in_cell(const map_grid *grid, sc_map_cell cell, uint32_t gid, const map_tile *tile,
                        const map_tile *shown) {
    sc_vec2 corner = grid_cell_corner(grid, cell);
    if (grid->orientation ==
        SC_MAP_ISOMETRIC) /* Tiled has tiles half a pixel lower if they are odd */
        corner.y += grid->step.y - floorf(grid->step.y);
    sc_vec2 size = tile->set->fits_grid
                       ? grid->size
                       : sc_v2(tile->about.source.width, tile->about.source.height);
    return place_in_box(grid, (sc_rect){corner.x, corner.y + grid->size.y - size.y, size.x, size.y},
                        gid, shown);
}

placement place_as_object(const map_grid *grid, const sc_map_object *object, const map_tile *tile,
                          const map_tile *shown) {
    sc_vec2 size = object->size, alignment = tile->set->alignment;
    sc_rect box = {-alignment.x * size.x, -alignment.y * size.y, size.x, size.y};
    placement place = place_in_box(grid, box, object->gid, shown);
    place.center = sc_vec2_add(object->position, turned(place.center, object->rotation));
    place.rotation += object->rotation;
    return place;
}

sc_vec2 placed_point(const placement *place, const map_tile *tile, sc_vec2 point) {
    sc_rect source = tile->about.source;
    sc_vec2 from_center = {(point.x - source.width / 2) * place->size.x / source.width,
                           (point.y - source.height / 2) * place->size.y / source.height};
    from_center.x *= place->flip_x ? -1 : 1;
    from_center.y *= place->flip_y ? -1 : 1;
    return sc_vec2_add(place->center, turned(from_center, place->rotation));
}

/* ---- Outlines ---- */

static bool is_round(const sc_map_object *object) {
    return object->shape == SC_MAP_ELLIPSE || object->shape == SC_MAP_CAPSULE;
}

int outline_length(const sc_map_object *object) {
    if (object->shape == SC_MAP_POLYGON || object->shape == SC_MAP_POLYLINE)
        return object->point_count;
    return object->shape == SC_MAP_POINT ? 1 : is_round(object) ? 4 * POINTS_OF_A_QUARTER : 4;
}

static sc_vec2 corner_of(sc_vec2 size, int corner) {
    return sc_v2(corner == 1 || corner == 2 ? size.x : 0, corner >= 2 ? size.y : 0);
}

/* Both round shapes are rectangles with rounded corners. */
static sc_vec2 round_point(const sc_map_object *object, int index) {
    sc_vec2 radii = sc_vec2_scale(object->size, 0.5f);
    if (object->shape == SC_MAP_CAPSULE)
        radii.x = radii.y = fminf(radii.x, radii.y);
    int corner = index / POINTS_OF_A_QUARTER;
    float quarters = corner + (float)(index % POINTS_OF_A_QUARTER) / (POINTS_OF_A_QUARTER - 1);
    sc_vec2 way = turned(sc_v2(-1, 0), quarters * QUARTER_TURN);
    sc_vec2 inset = corner_of(sc_vec2_sub(object->size, sc_vec2_scale(radii, 2)), corner);
    return sc_v2(inset.x + radii.x * (1 + way.x), inset.y + radii.y * (1 + way.y));
}

sc_vec2 outline_point(const sc_map *map, const sc_map_object *object, int index) {
    const map_tile *tile = map ? map_find_tile(map->contents, object->gid) : NULL;
    if (tile && tile->about.texture.id && object->shape == SC_MAP_TILE) {
        placement place = place_as_object(&map->contents->grid, object, tile, tile);
        sc_vec2 size = {tile->about.source.width, tile->about.source.height};
        return placed_point(&place, tile, corner_of(size, index));
    }
    sc_vec2 point;
    if (object->shape == SC_MAP_POLYGON || object->shape == SC_MAP_POLYLINE) {
        point = object->points[index];
    } else {
        point = is_round(object) ? round_point(object, index) : corner_of(object->size, index);
        if (map && object->shape != SC_MAP_TEXT)
            point = grid_project(&map->contents->grid, point);
    }
    return sc_vec2_add(object->position, turned(point, object->rotation));
}

/* ---- The public calls ---- */

sc_rect sc_map_object_bounds(const sc_map *map, const sc_map_object *object) {
    if (!map || !map->contents || !object)
        return (sc_rect){0};
    sc_vec2 low = object->position, high = low;
    for (int i = 0; i < outline_length(object); i++) {
        sc_vec2 point = outline_point(map, object, i);
        low = i == 0 ? point : sc_v2(fminf(low.x, point.x), fminf(low.y, point.y));
        high = i == 0 ? point : sc_v2(fmaxf(high.x, point.x), fmaxf(high.y, point.y));
    }
    sc_vec2 offset = map_layer_offset(map, object->layer);
    return (sc_rect){low.x + offset.x, low.y + offset.y, high.x - low.x, high.y - low.y};
}

/* By the even-odd rule. */
static bool holds(const sc_map *map, const sc_map_object *object, sc_vec2 point) {
    int count = outline_length(object);
    if (count < 3 || object->shape == SC_MAP_POLYLINE)
        return false;
    bool is_inside = false;
    sc_vec2 from = outline_point(map, object, count - 1);
    for (int i = 0; i < count; i++) {
        sc_vec2 to = outline_point(map, object, i);
        if ((from.y > point.y) != (to.y > point.y))
            is_inside ^= point.x < sc_lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y));
        from = to;
    }
    return is_inside;
}

sc_map_object *sc_map_object_at(const sc_map *map, int layer_index, sc_vec2 point) {
    const sc_map_layer *layer = map_layer(map, layer_index);
    point = sc_vec2_sub(point, map_layer_offset(map, layer_index));
    for (int i = layer ? layer->object_count - 1 : -1; i >= 0; i--)
        if (holds(map, &layer->objects[i], point))
            return &layer->objects[i];
    return NULL;
}
