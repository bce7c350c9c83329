/* Tiled maps: loaded, and then drawn, questioned and moved through. A zero byte in the input starts
 * the file "set", and a second one "template". */
#include <math.h>
#include <string.h>

#include <scanout/scanout.h>

#include "tests/fuzz/fuzz.h"

/* A PNG of 32 by 16 grey pixels. */
#define SHEET                                                                             \
    "iVBORw0KGgoAAAANSUhEUgAAACAAAAAQCAAAAABSayKFAAAAFElEQVR4nGNMZsAPmAjIjyoYVgoA7t0Agz/" \
    "IViAAAAAASUVORK5CYII="

static sc_engine *open_engine(void) {
    static const char *const options[] = {"--headless", "--mode=32x32", "--renderers=0", NULL};
    static void *sheet;
    sc_engine *engine = sc_open(&(sc_game){"fuzz", .engine_options = options}, 0, NULL, &(int){0});
    size_t size;
    sheet = sc_decode_base64("sheet", SHEET, &size, NULL);
    REQUIRE(sc_add_embedded_file(engine, "a.png", sheet, size, NULL));
    return engine;
}

static void use_layer(const sc_map *map, int index) {
    const sc_map_layer *layer = &map->layers[index];
    REQUIRE(layer->name && layer->properties && layer->group < index);
    for (int i = 0; i < layer->object_count; i++) {
        const sc_map_object *object = &layer->objects[i];
        REQUIRE(object->name && object->class_name && object->properties && object->layer == index);
        sc_map_object_bounds(map, object);
    }
    sc_map_object_at(map, index, sc_v2(5, 5));
    const sc_map_tile *tile = sc_map_tile_at(map, index, sc_v2(5, 5));
    REQUIRE(!tile || (tile->properties && tile->source.width >= 1));
    sc_rect box = sc_move_through_map(map, index, (sc_rect){-5, 1, 4, 4}, sc_v2(20, 20)).box;
    REQUIRE(isfinite(box.x) && isfinite(box.y));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"map", "set", "template"};
    static sc_engine *engine;
    engine = engine ? engine : open_engine();
    for (size_t i = 0, start = 0; i < 3; i++) {
        size_t length = strnlen((const char *)data + start, size - start);
        sc_add_embedded_file(engine, names[i], data + start, length, NULL);
        start += length + (start + length < size);
    }
    sc_error error = {""};
    sc_map *map = sc_load_map(engine, "map", &error);
    REQUIRE(map || error.message[0]);
    for (int i = 0; map && i < map->layer_count; i++)
        use_layer(map, i);
    sc_begin_frame(engine);
    sc_draw_map(sc_open_channel(engine, 0), map, 0.15);
    sc_end_frame(engine);
    sc_destroy_map(map);
    return 0;
}
