/* A renderer with no engine around it, and a surface in plain memory. It needs no cmocka. */
#ifndef TESTS_OFFSCREEN_H
#define TESTS_OFFSCREEN_H

#include <scanout/scanout.h>

#include "engine/base/engine.h"
#include "engine/render/render.h"

enum { OFFSCREEN_CHANNELS = 3, OFFSCREEN_WORKERS = 5 };

typedef struct offscreen {
    sc_engine engine;
    render_target target;
    int width, height;
    uint32_t *pixels; /* the surface that `target` starts with */
    int threads;      /* 0 runs the tasks on the caller, and backwards */
    uint64_t frame, retired;
} offscreen;

offscreen *offscreen_create_with(int width, int height, kif_simd simd, size_t channel_bytes);
offscreen *offscreen_create(int width, int height);
void offscreen_destroy(offscreen *screen);

/* Starts the next frame, and opens channel 0. */
sc_channel *offscreen_begin(offscreen *screen);
/* Ends the recording, and draws it. */
void offscreen_show(offscreen *screen);
/* Draws a frame whose recording has ended. It does not touch `retired`. */
void offscreen_draw(offscreen *screen, uint64_t frame);

static inline uint32_t offscreen_pixel(const offscreen *screen, int x, int y) {
    return screen->pixels[y * screen->width + x];
}

int offscreen_count(const offscreen *screen, uint32_t color);
uint64_t offscreen_hash(const offscreen *screen);
render_counts offscreen_counts(const offscreen *screen);

sc_texture offscreen_texture(offscreen *screen, int width, int height, const sc_color *pixels);

/* The largest difference in red, green or blue. */
int color_distance(uint32_t a, uint32_t b);

#endif
