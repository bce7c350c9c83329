/* One of the benchmark's scenes, drawn through the public API. */
#ifndef BENCH_STAGING_H
#define BENCH_STAGING_H

#include <scanout/scanout.h>

#include "tools/bench/scenes.h"

enum { BURST_FRAMES = 16 };

typedef struct bench_stage {
    bench_scene scene;
    sc_engine *engine;
    sc_texture texture;
    sc_mesh mesh;
} bench_stage;

/* Given the scene and the engine. */
bool bench_upload(bench_stage *stage);

/* For bench_time. In a burst, one frame is recorded while another is drawn, as in a game. */
bool bench_show_frame(void *stage);
bool bench_show_burst(void *stage);

#endif
