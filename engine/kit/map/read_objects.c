/* Objects, with their templates. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/kit/map/reader.h"

enum { MAX_OBJECTS = 1 << 20, MAX_POINTS = 1 << 16, MAX_TEMPLATES = 4096 };

/* ---- Shapes ---- */

/* TMX has them as "0,0 8,-2.5". */
static bool parse_points(const char *text, sc_vec2 *points, int count) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    bool is_valid = plain;
    for (int i = 0; is_valid && i < count; i++) {
        char *comma, *end;
        points[i].x = strtof_l(text, &comma, plain);
        points[i].y = strtof_l(comma + (*comma == ','), &end, plain);
        is_valid = comma > text && *comma == ',' && end > comma + 1 &&
                   fabsf(points[i].x) <= MAX_PLACE && fabsf(points[i].y) <= MAX_PLACE;
        text = end;
    }
    if (plain)
        freelocale(plain);
    return is_valid && !text[strspn(text, " ")];
}

/* `grid` is NULL for the shapes of a tile, which are never projected. */
static void read_points(map_reader *reader, const sc_data *list, const map_grid *grid,
                        sc_map_object *object) {
    const char *text = sc_data_text(list, "points", "");
    int count = is_xml(list) ? 0 : list->count;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    reader_check_limit(reader, count, MAX_POINTS, "points of one object");
    sc_vec2 *points = reader_allocate(reader, (size_t)count, sizeof *points);
    if (!points)
        return;
    if (is_xml(list) && !parse_points(text, points, count))
        reader_fail(reader, SC_ERROR_DAMAGED, "the points of object %d are not pairs of numbers",
                    object->id);
    for (int i = 0; i < count; i++) {
        if (!is_xml(list))
            points[i] = read_point(reader, &list->children[i], "x", "y", sc_v2(0, 0));
        if (grid)
            points[i] = grid_project(grid, points[i]);
    }
    object->points = points;
    object->point_count = count;
}

static void read_shape(map_reader *reader, const sc_data *node, const map_grid *grid,
                       sc_map_object *object) {
    static const char *const names[] = {
        [SC_MAP_ELLIPSE] = "ellipse", [SC_MAP_CAPSULE] = "capsule",   [SC_MAP_POINT] = "point",
        [SC_MAP_POLYGON] = "polygon", [SC_MAP_POLYLINE] = "polyline", [SC_MAP_TEXT] = "text"};
    for (sc_map_shape shape = SC_MAP_ELLIPSE; shape <= SC_MAP_TEXT; shape++) {
        const sc_data *found = sc_data_find(node, names[shape]);
        if (!found || found->kind == SC_DATA_NULL ||
            (found->kind == SC_DATA_BOOL && !found->number))
            continue;
        object->shape = shape;
        if (shape == SC_MAP_POLYGON || shape == SC_MAP_POLYLINE)
            read_points(reader, found, grid, object);
        if (shape == SC_MAP_TEXT)
            object->text = reader_copy(reader, sc_data_text(found, "text", found->text));
    }
}

/* Changes only what the node speaks of. The position stays as it is stored. */
static void overlay(map_reader *reader, const sc_data *node, const map_grid *grid,
                    sc_map_object *object) {
    object->id = read_int(reader, node, "id", 0, 0, INT32_MAX);
    object->name = read_name(reader, node, "name", object->name);
    object->class_name =
        read_name(reader, node, "class", read_name(reader, node, "type", object->class_name));
    object->properties =
        merge_properties(reader, read_properties(reader, node), object->properties);
    object->position = read_point(reader, node, "x", "y", object->position);
    object->size = read_point(reader, node, "width", "height", object->size);
    if (sc_data_find(node, "rotation"))
        object->rotation = read_float(reader, node, "rotation", 0) / 180 * SC_PI;
    object->opacity = read_float(reader, node, "opacity", object->opacity);
    object->gid =
        (uint32_t)(int64_t)read_number(reader, node, "gid", object->gid, INT32_MIN, UINT32_MAX);
    object->visible = read_flag(node, "visible", object->visible);
    read_shape(reader, node, grid, object);
}

/* ---- Templates ---- */

/* Its index, or -1. */
static int find_template(map_reader *reader, const sc_data *node) {
    const char *reference = sc_data_text(node, "template", "");
    if (!*reference)
        return -1;
    for (int i = 0; i < reader->template_count; i++)
        if (reader->templates[i].user == reader->file &&
            strcmp(reader->templates[i].reference, reference) == 0)
            return i;
    const char *file = reader_find_file(reader, reference);
    if (!reader_check_limit(reader, reader->template_count + 1, MAX_TEMPLATES, "templates") ||
        !reader_grow(reader, &reader->templates, reader->template_count, sizeof(object_template)))
        return -1;
    reader->templates[reader->template_count] =
        (object_template){reader->file, reader_copy(reader, reference),
                          .document = reader_open(reader, file, "template")};
    return reader->template_count++;
}

/* What an object is before it says anything itself. */
static sc_map_object start_object(map_reader *reader, int template, const map_grid *grid) {
    sc_map_object object = {.name = "",
                            .class_name = "",
                            .properties = read_properties(reader, NULL),
                            .text = "",
                            .layer = -1,
                            .opacity = 1,
                            .visible = true};
    if (template <0)
        return object;
    const char *user = reader->file;
    map_document document = reader->templates[template].document;
    reader->file = document.file;
    overlay(reader, sc_data_find(document.root, "object"), grid, &object);
    reader->file = user;
    return object;
}

/* A template numbers tiles in its own way. */
static uint32_t gid_in_map(map_reader *reader, int template, uint32_t gid) {
    const char *user = reader->file;
    map_document document = reader->templates[template].document;
    const sc_data *node = sc_data_find(document.root, "tileset");
    const tile_set *set = reader->templates[template].set;
    reader->file = document.file;
    uint32_t first_gid = (uint32_t)read_int(reader, node, "firstgid", 0, 1, SC_TILE_NUMBER);
    if (!set)
        set = require_tile_set(reader, node); /* which may move the templates */
    reader->templates[template].set = set;
    reader->file = user;
    return set ? (gid & ~SC_TILE_NUMBER) | ((gid - first_gid + set->first_gid) & SC_TILE_NUMBER)
               : 0;
}

/* ---- Lists of objects ---- */

static sc_map_object *make_objects(map_reader *reader, item_list items, int *count) {
    *count = count_items(items);
    reader_check_limit(reader, *count, MAX_OBJECTS, "objects of one layer");
    sc_map_object *objects = reader_allocate(reader, (size_t)*count, sizeof *objects);
    *count = objects ? *count : 0;
    return objects;
}

void read_collision_shapes(map_reader *reader, const sc_data *node, sc_map_tile *tile) {
    item_list items = items_of(node, "objects", "object");
    sc_map_object *shapes = make_objects(reader, items, &tile->shape_count);
    for (int i = 0; i < tile->shape_count; i++) {
        const sc_data *item = next_item(&items);
        shapes[i] = start_object(reader, find_template(reader, item), NULL);
        overlay(reader, item, NULL, &shapes[i]);
    }
    tile->shapes = shapes;
}

static void inherit_from_tile(map_reader *reader, sc_map_object *object) {
    const map_tile *tile = reader_find_tile(reader, object->gid);
    if (!tile)
        return;
    object->shape = SC_MAP_TILE;
    object->properties = merge_properties(reader, object->properties, tile->about.properties);
    if (!*object->class_name)
        object->class_name = tile->about.class_name;
    if (object->size.x == 0)
        object->size.x = tile->about.source.width;
    if (object->size.y == 0)
        object->size.y = tile->about.source.height;
}

/* While they are sorted, `layer` holds each one's place in the file, to keep equals in order. */
static int compare_top_down(const void *one, const void *other) {
    const sc_map_object *a = one, *b = other;
    return a->position.y == b->position.y  ? a->layer - b->layer
           : a->position.y < b->position.y ? -1
                                           : 1;
}

void read_objects(map_reader *reader, const sc_data *node, int index) {
    static const char *const orders[] = {"topdown", "index", NULL};
    const map_grid *grid = &reader->contents->grid;
    sc_map_layer *layer = &reader->map->layers[index];
    item_list items = items_of(node, "objects", "object");
    layer->objects = make_objects(reader, items, &layer->object_count);
    for (int i = 0; i < layer->object_count && !reader->has_failed; i++) {
        const sc_data *item = next_item(&items);
        int template = find_template(reader, item);
        sc_map_object object = start_object(reader, template, grid);
        if (object.gid)
            object.gid = gid_in_map(reader, template, object.gid);
        overlay(reader, item, grid, &object);
        inherit_from_tile(reader, &object);
        object.layer = i;
        layer->objects[i] = object;
    }
    if (read_choice(reader, node, "draworder", orders) == 0 && !reader->has_failed)
        qsort(layer->objects, (size_t)layer->object_count, sizeof(sc_map_object), compare_top_down);
    for (int i = 0; i < layer->object_count; i++) {
        sc_map_object *object = &layer->objects[i];
        object->layer = index;
        object->position = grid_project(grid, object->position);
        object->position.x += grid->origin_x;
    }
}
