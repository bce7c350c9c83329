/* A renderer with no engine around it, and a surface in plain memory. It needs no cmocka. */
#ifndef TESTS_EASEL_H
#define TESTS_EASEL_H

#include <scanout/scanout.h>

#include "engine/core/engine.h"
#include "engine/render/render.h"

enum { EASEL_CHANNELS = 3, EASEL_WORKERS = 5 };

typedef struct easel {
    sc_engine engine;
    render_target target;
    int width, height;
    uint32_t *pixels; /* the surface that `target` starts with */
    int threads;      /* 0 runs the tasks on the caller, and backwards */
    uint64_t frame, retired;
} easel;

easel *easel_create_with(int width, int height, kif_simd simd, size_t channel_bytes);
easel *easel_create(int width, int height);
void easel_destroy(easel *stand);

/* Starts the next frame, and opens channel 0. */
sc_channel *easel_begin(easel *stand);
/* Ends the recording, and draws it. */
void easel_show(easel *stand);
/* Draws a frame whose recording has ended. It does not touch `retired`. */
void easel_draw(easel *stand, uint64_t frame);

static inline uint32_t easel_pixel(const easel *stand, int x, int y) {
    return stand->pixels[y * stand->width + x];
}

int easel_count(const easel *stand, uint32_t color);
uint64_t easel_hash(const easel *stand);
render_counts easel_counts(const easel *stand);

sc_texture easel_texture(easel *stand, int width, int height, const sc_color *pixels);

/* The largest difference in red, green or blue. */
int color_distance(uint32_t a, uint32_t b);

#endif
