/* A scrolling view of a small and of a huge map. It takes the engine's options. */
#include <stdlib.h>

#include <scanout/scanout.h>

#include "engine/base/json.h"
#include "tools/bench/timing.h"

enum { SMALL_SIDE = 128, HUGE_SIDE = 4096, FRAMES_OF_A_RUN = 20 };

/* A PNG of 32 by 16 grey pixels: two tiles. */
#define SHEET                                                                             \
    "iVBORw0KGgoAAAANSUhEUgAAACAAAAAQCAAAAABSayKFAAAAFElEQVR4nGNMZsAPmAjIjyoYVgoA7t0Agz/" \
    "IViAAAAAASUVORK5CYII="

static sc_engine *engine;
static sc_map *map;

static bool load_map(int side) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return false;
    fprintf(file,
            "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1' "
            "tilewidth='16' tileheight='16'><image><data>" SHEET "</data></image></tileset>"
            "<layer><data encoding='csv'>",
            side, side);
    for (int i = 0; i < side * side; i++)
        fputs(i % 3 ? "1," : "2,", file);
    fputs("</data></layer></map>", file);
    bool is_loaded = fclose(file) == 0 && sc_add_embedded_file(engine, "map", text, size, NULL) &&
                     (map = sc_load_map(engine, "map", NULL));
    sc_add_embedded_file(engine, "map", "", 0, NULL);
    free(text);
    return is_loaded;
}

static bool scroll(void *unused) {
    (void)unused;
    for (int frame = 0; frame < FRAMES_OF_A_RUN && sc_begin_frame(engine) == SC_FRAME_READY;
         frame++) {
        sc_channel *view = sc_open_channel(engine, 0);
        sc_set_camera_2d(view, &(sc_camera_2d){.center = {map->bounds.width / 2 + 7 * frame,
                                                          map->bounds.height / 2}});
        sc_draw_map(view, map, 0);
        sc_end_frame(engine);
    }
    sc_finish_frames(engine);
    return true;
}

int main(int argc, char **argv) {
    int status;
    if (!(engine = sc_open(&(sc_game){.name = "map"}, argc, argv, &status)))
        return status;
    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    for (int i = 0; i < 2 && load_map(i ? HUGE_SIDE : SMALL_SIDE); i++) {
        json_number(&json, i ? "huge" : "small",
                    bench_time(scroll, NULL, 0.5).best_ms / FRAMES_OF_A_RUN);
        sc_destroy_map(map);
    }
    json_end_object(&json);
    return sc_close(engine);
}
