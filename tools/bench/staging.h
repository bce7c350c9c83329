/* One of the benchmark's scenes, drawn through the public API. */
#ifndef BENCH_STAGING_H
#define BENCH_STAGING_H

#include <scanout/scanout.h>

#include "tools/bench/scenes.h"

enum { BURST_FRAMES = 16 };

typedef struct bench_stage {
    bench_scene scene;
    bool antialias;
    int frame; /* each shifts the whole scene a little, so that no tile can be skipped; 0 does not
                */
    sc_engine *engine;
    sc_texture texture;
    sc_mesh mesh;
    sc_model *model;
    sc_pose pose;
} bench_stage;

/* Given the scene and the engine. */
bool bench_upload(bench_stage *stage);

/* For bench_time. In a burst, one frame is recorded while another is drawn, as in a game. */
bool bench_show_frame(void *stage);
bool bench_show_burst(void *stage);

void bench_set_camera(const bench_stage *stage, sc_channel *view);

/* crowd_staging.c, for the calls above. */
bool bench_upload_crowd(bench_stage *stage);
void bench_draw_crowd(const bench_stage *stage, sc_channel *view);

#endif
