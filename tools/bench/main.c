/* scanout-bench: times whole frames of a scene, drawn through the public API. */
#include <scanout/scanout.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "engine/base/json.h"
#include "tools/bench/staging.h"
#include "tools/bench/timing.h"

enum { MAX_LOAD = 40 };

typedef struct benchmark {
    const char *scene_name;
    int load;
    double seconds;
    bool wants_json;
    bench_stage stage;
} benchmark;

static bool configure(sc_game *game, void *user, sc_error *error) {
    (void)game;
    benchmark *bench = user;
    return bench_scene_make(&bench->stage.scene, bench->scene_name, bench->load) ||
           sc_fail(error, "there is no scene \"%s\"; try " BENCH_SCENE_NAMES, bench->scene_name);
}

static void measure(benchmark *bench) {
    timing single = bench_time(bench_show_frame, &bench->stage, bench->seconds / 2);
    timing burst = bench_time(bench_show_burst, &bench->stage, bench->seconds / 2);
    bench->stage.frame = 0; /* for the screenshot */
    bench_show_frame(&bench->stage);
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
    const sc_option options[] = {
        {"scene", "NAME", BENCH_SCENE_NAMES, .text = &bench.scene_name},
        {"load", "N", "draw N times as many sprites, shapes or triangles", .integer = &bench.load,
         .min = 1, .max = MAX_LOAD},
        {"seconds", "S", "measure for about this long (default 2)", .number = &bench.seconds,
         .max = 3600},
        {"antialias", NULL, "smooth the edges in 3D", .flag = &bench.stage.antialias},
        {"json", NULL, "print JSON", .flag = &bench.wants_json},
        {0}};
    sc_game game = {.name = "scanout-bench",
                    .summary = "Times the renderer at 1920x1080, with no display.",
                    .user = &bench,
                    .configure = configure,
                    .options = options,
                    .engine_options = (const char *[]){"--headless", "--mode=1920x1080", NULL}};

    int status;
    bench.stage.engine = sc_open(&game, argc, argv, &status);
    if (bench.stage.engine) {
        if (bench_upload(&bench.stage))
            measure(&bench);
        else
            sc_quit_with_error(bench.stage.engine, "the scene could not be loaded");
        status = sc_close(bench.stage.engine);
    }
    bench_scene_free(&bench.stage.scene);
    return status;
}
