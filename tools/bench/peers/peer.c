/* PEER SCENE SECONDS [PICTURE]: times a rival renderer, and prints JSON as scanout-bench does.
 * PEER SCENE --frames N: only draws, for whoever counts its instructions. */
#include "tools/bench/peers/peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/files/image_file.h"
#include "tools/bench/timing.h"

static bool draw_frame(void *scene) {
    peer_draw(scene);
    return true;
}

int main(int argc, char **argv) {
    static _Alignas(4096) uint32_t screen[BENCH_WIDTH * BENCH_HEIGHT];
    static bench_scene scene;
    if (argc < 3 || !bench_scene_make(&scene, argv[1], 1)) {
        fprintf(stderr, "usage: %s SCENE SECONDS [PICTURE]\nscenes: " BENCH_SCENE_NAMES "\n",
                *argv);
        return 2;
    }
    if (!peer_start(&scene, screen)) {
        fprintf(stderr, "%s cannot draw %s\n", *argv, argv[1]);
        return 1;
    }
    if (argc > 3 && strcmp(argv[2], "--frames") == 0) {
        for (long left = strtol(argv[3], NULL, 10); left > 0; left--)
            draw_frame(&scene);
        return 0;
    }
    timing result = bench_time(draw_frame, &scene, strtod(argv[2], NULL));
    printf("{\"best_ms\": %.4f, \"median_ms\": %.4f}\n", result.best_ms, result.median_ms);
    peer_finish(screen);
    image_view picture = {screen, BENCH_WIDTH, BENCH_HEIGHT, false};
    return argc > 3 && !image_file_write(argv[3], &picture, NULL);
}
