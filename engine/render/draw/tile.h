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
    TILE_PITCH = TILE_WIDTH + 2 * SIMD_MAX_LANES
};

typedef struct tile_row {
    _Alignas(64) uint32_t colors[TILE_PITCH];
    /* For scenes only: see kernels/scene.h. */
    uint32_t depths[TILE_PITCH];
    uint32_t places[TILE_PITCH];
} tile_row;

/* For kernels that walk down the rows with one pointer. */
enum {
    TILE_DEPTHS_AT = TILE_PITCH,
    TILE_PLACES_AT = 2 * TILE_PITCH,
    TILE_ROW_WORDS = sizeof(tile_row) / sizeof(uint32_t)
};

typedef struct tile {
    tile_row rows[TILE_HEIGHT];
    pixel_box area; /* in the picture */
} tile;

static inline int tiles_across(int width) {
    return (width + TILE_WIDTH - 1) / TILE_WIDTH;
}

static inline int tiles_down(int height) {
    return (height + TILE_HEIGHT - 1) / TILE_HEIGHT;
}

#endif
