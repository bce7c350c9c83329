/* scanout-bench: times whole frames of a scene, drawn through the public API. */
#include <scanout/scanout.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "engine/base/json.h"
#include "tools/bench/scenes.h"
#include "tools/bench/timing.h"

enum { BURST_FRAMES = 16, MAX_LOAD = 40 };

typedef struct benchmark {
    const char *scene_name;
    int load;
    double seconds;
    bool wants_json;

    bench_scene scene;
    sc_engine *engine;
    sc_texture texture;
    sc_mesh mesh;
} benchmark;

static bool configure(sc_game *game, void *user, sc_error *error) {
    (void)game;
    benchmark *bench = user;
    return bench_scene_make(&bench->scene, bench->scene_name, bench->load) ||
           sc_fail(error, "there is no scene \"%s\"; try " BENCH_SCENE_NAMES, bench->scene_name);
}

static bool upload(benchmark *bench) {
    const bench_scene *scene = &bench->scene;
    sc_texture_desc texture = {
        .width = scene->texture_size, .height = scene->texture_size, .pixels = scene->texture};
    bench->texture = sc_create_texture(bench->engine, &texture, NULL);
    if (scene->kind != SCENE_MESH)
        return bench->texture.id != 0;
    sc_mesh_desc mesh = {.vertices = scene->vertices,
                         .vertex_count = scene->vertex_count,
                         .indices = scene->indices,
                         .index_count = scene->index_count};
    bench->mesh = sc_create_mesh(bench->engine, &mesh, NULL);
    return bench->texture.id && bench->mesh.id;
}

static void draw(const benchmark *bench, sc_channel *view) {
    const bench_scene *scene = &bench->scene;
    const bench_sprite *sprite = scene->sprites, *end = sprite + scene->sprite_count;
    sc_filter filter = scene->is_bilinear ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST;
    sc_clear(view, BENCH_BACKGROUND);
    switch (scene->kind) {
    case SCENE_SPRITES:
        for (; sprite < end; sprite++)
            sc_sprite(view, bench->texture, sprite->x, sprite->y);
        break;
    case SCENE_ROTATED:
        for (; sprite < end; sprite++)
            sc_draw_sprite(view, &(sc_sprite_desc){.texture = bench->texture,
                                                   .x = sprite->x,
                                                   .y = sprite->y,
                                                   .pivot = {0.5f, 0.5f},
                                                   .rotation = sprite->angle,
                                                   .scale = sprite->scale,
                                                   .filter = filter});
        break;
    case SCENE_MESH:
        sc_set_camera(view, &(sc_camera){.near = BENCH_NEAR, .far = BENCH_FAR});
        sc_draw_mesh(view, bench->mesh, &(sc_material){.texture = bench->texture, .filter = filter},
                     NULL);
    }
}

static bool show_frames(const benchmark *bench, int count) {
    for (int frame = 0; frame < count; frame++) {
        if (sc_begin_frame(bench->engine) != SC_FRAME_READY)
            return false;
        sc_channel *view = sc_open_channel(bench->engine, 0);
        draw(bench, view);
        sc_close_channel(view);
        sc_end_frame(bench->engine);
    }
    sc_finish_frames(bench->engine);
    return true;
}

static bool show_one_frame(void *context) {
    return show_frames(context, 1);
}

/* Here one frame is recorded while another is drawn, as in a game. */
static bool show_burst(void *context) {
    return show_frames(context, BURST_FRAMES);
}

static void measure(benchmark *bench) {
    timing single = bench_time(show_one_frame, bench, bench->seconds / 2);
    timing burst = bench_time(show_burst, bench, bench->seconds / 2);
    double rate = burst.runs ? BURST_FRAMES * 1000 / burst.best_ms : 0;
    if (!bench->wants_json) {
        printf("%s: best %.3f ms, median %.3f ms of %d frames; %.1f frames a second in a row\n",
               bench->scene_name, single.best_ms, single.median_ms, single.runs, rate);
        return;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    json_text(&json, "scene", bench->scene_name);
    json_number(&json, "best_ms", single.best_ms);
    json_number(&json, "median_ms", single.median_ms);
    json_integer(&json, "frames", single.runs);
    json_number(&json, "frames_per_second", rate);
    json_integer(&json, "peak_kib", usage.ru_maxrss);
    json_end_object(&json);
}

int main(int argc, char **argv) {
    benchmark bench = {.scene_name = "sprites", .load = 1, .seconds = 2};
    const sc_option options[] = {{"scene", "NAME", BENCH_SCENE_NAMES, .text = &bench.scene_name},
                                 {"load", "N", "draw N times as many sprites or triangles",
                                  .integer = &bench.load, .min = 1, .max = MAX_LOAD},
                                 {"seconds", "S", "measure for about this long (default 2)",
                                  .number = &bench.seconds, .max = 3600},
                                 {"json", NULL, "print JSON", .flag = &bench.wants_json},
                                 {0}};
    sc_game game = {.name = "scanout-bench",
                    .summary = "Times the renderer at 1920x1080, with no display.",
                    .user = &bench,
                    .configure = configure,
                    .options = options,
                    .engine_options = (const char *[]){"--headless", "--mode=1920x1080", NULL}};

    int status;
    bench.engine = sc_open(&game, argc, argv, &status);
    if (bench.engine) {
        if (upload(&bench))
            measure(&bench);
        else
            sc_quit_with_error(bench.engine, "the scene could not be loaded");
        status = sc_close(bench.engine);
    }
    bench_scene_free(&bench.scene);
    return status;
}
