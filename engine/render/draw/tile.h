/* A piece of the picture, in a worker's private memory while it is drawn. The grid of tiles does
 * not depend on the number of threads, and neither does the picture. */
#ifndef ENGINE_RENDER_TILE_H
#define ENGINE_RENDER_TILE_H

#include "engine/render/box.h"
#include "engine/simd/dispatch.h"

enum {
    TILE_WIDTH = 128,
    TILE_HEIGHT = 64,
    /* Kernels work in whole vectors, from any pixel. What passes the right edge lands here. */
    TILE_PITCH = TILE_WIDTH + 2 * SIMD_MAX_LANES,

    /* A row of colours is followed by two that only scenes use: see kernels/scene.h. */
    TILE_DEPTHS_AT = TILE_PITCH,
    TILE_PLACES_AT = 2 * TILE_PITCH,
    TILE_ROW_WORDS = 3 * TILE_PITCH
};

typedef struct tile {
    _Alignas(64) uint32_t words[TILE_HEIGHT * TILE_ROW_WORDS];
    pixel_box area; /* in the picture */
} tile;

/* Counted from the tile's corner. */
static inline uint32_t *tile_pixel(const tile *canvas, int x, int y) {
    return (uint32_t *)canvas->words + y * TILE_ROW_WORDS + x;
}

static inline int tiles_across(int width) {
    return (width + TILE_WIDTH - 1) / TILE_WIDTH;
}

static inline int tiles_down(int height) {
    return (height + TILE_HEIGHT - 1) / TILE_HEIGHT;
}

#endif
