/* Times the benchmark's scenes, and finds the largest picture that keeps up with the display. */
#include "engine/base/util.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/display/names.h"
#include "tools/bench/staging.h"
#include "tools/bench/timing.h"
#include "tools/probe/selftest/selftest.h"

#define SCENES_TIME (8 * KIF_SECOND)
#define SLOW_FRAME (KIF_SECOND / 4) /* then one frame is measurement enough */
#define SCENE_SECONDS 0.4
#define DRAWING_SHARE 0.7 /* of a refresh; the rest is for the game, and for scaling */

static const char ADVISING_SCENE[] = "tunnel-bilinear";

/* The median time of a frame in milliseconds, or 0 after a failure or an interruption. */
static double time_scene(selftest *test, const char *name, int width, int height, check *result) {
    bench_stage stage = {.engine = open_headless(test, NULL, width, height, false, result)};
    if (!stage.engine)
        return 0;
    double milliseconds = 0;
    if (bench_scene_make(&stage.scene, name, 1) && bench_upload(&stage)) {
        int64_t began_at = kif_now();
        bench_show_frame(&stage);
        int64_t first = kif_now() - began_at;
        milliseconds = first > SLOW_FRAME
                           ? (double)first / KIF_MILLISECOND
                           : bench_time(bench_show_frame, &stage, SCENE_SECONDS).median_ms;
    } else {
        check_conclude(result, VERDICT_FAIL, "there is no memory for the scene %s", name);
    }
    test->is_interrupted |= sc_begin_frame(stage.engine) == SC_FRAME_QUIT;
    sc_close(stage.engine);
    bench_scene_free(&stage.scene);
    return test->is_interrupted ? 0 : milliseconds;
}

/* From small to large, so that a slow board is spared the large ones. */
void advise_render_size(selftest *test) {
    static const double divisors[] = {8, 6, 4, 3, 2, 1.5, 1};
    enum { SMALLEST_HEIGHT = 120 };
    check *result = &test->report.checks[CHECK_RENDER_SIZE];
    const sc_screen *screen = &test->screen;
    double budget = DRAWING_SHARE * 1000 / screen->refresh_hz, cost = 0;
    int width = 0, height = 0;
    for (size_t i = 0; i < COUNT_OF(divisors) && cost <= budget; i++) {
        int next_width = (int)(screen->width / divisors[i]);
        int next_height = (int)(screen->height / divisors[i]);
        if (min_int(next_width, next_height) < SMALLEST_HEIGHT && divisors[i] > 1)
            continue;
        double next_cost = time_scene(test, ADVISING_SCENE, next_width, next_height, result);
        if (next_cost == 0)
            return;
        if (next_cost > budget && width > 0)
            break;
        width = next_width;
        height = next_height;
        cost = next_cost;
    }
    check_figure(result, "width", width);
    check_figure(result, "height", height);
    check_figure(result, "frame_ms", cost);
    check_conclude(result, cost > budget ? VERDICT_NOTE : VERDICT_PASS,
                   "--render-size %dx%d, at which a 3D scene takes %.1f ms%s %.0f frames a second",
                   width, height, cost, cost > budget ? ": still too slow for" : ", and so keeps",
                   screen->refresh_hz);
}

void check_speed(selftest *test) {
    static const char *const scenes[] = {"sprites",       "tunnel-nearest",  "rotated-nearest",
                                         "small-nearest", "tunnel-bilinear", "rotated-bilinear",
                                         "small-bilinear"};
    check *result = &test->report.checks[CHECK_SPEED];
    kif_name_list times = {0};
    size_t done = 0;
    for (int64_t end = kif_now() + SCENES_TIME; done < COUNT_OF(scenes) && kif_now() < end;
         done++) {
        double milliseconds = time_scene(test, scenes[done], BENCH_WIDTH, BENCH_HEIGHT, result);
        if (milliseconds == 0)
            return;
        check_figure(result, scenes[done], milliseconds);
        kif_name_list_add(&times, "%s %.1f", scenes[done], milliseconds);
    }
    bool is_whole = done == COUNT_OF(scenes);
    check_conclude(result, is_whole ? VERDICT_PASS : VERDICT_NOTE, "ms a frame at %dx%d: %s%s",
                   BENCH_WIDTH, BENCH_HEIGHT, times.text, is_whole ? "" : "; no time for the rest");
}
