/* A piece of the picture, in a worker's private memory while it is drawn. The grid of tiles does
 * not depend on the number of threads, and neither does the picture. */
#ifndef ENGINE_RENDER_KERNELS_TILE_H
#define ENGINE_RENDER_KERNELS_TILE_H

#include "engine/render/orders/orders.h"
#include "engine/simd/dispatch.h"

enum {
    TILE_WIDTH = 128,
    TILE_HEIGHT = 64,
    /* Kernels work in whole vectors, from any pixel. What passes the right edge lands here. */
    TILE_PITCH = TILE_WIDTH + 2 * SIMD_MAX_LANES,

    /* A row of colours is followed by two that only scenes use: see scene_tile.h. */
    TILE_DEPTHS_AT = TILE_PITCH,
    TILE_TEXCOORDS_AT = 2 * TILE_PITCH,
    TILE_ROW_WORDS = 3 * TILE_PITCH,

    CELL_WIDTH = 8,
    TILE_CELLS = TILE_WIDTH / CELL_WIDTH
};

typedef struct tile {
    _Alignas(64) uint32_t words[TILE_HEIGHT * TILE_ROW_WORDS];
    pixel_box area; /* in the picture */

    /* All zero between paths: see coverage.h. */
    _Alignas(64) uint32_t cell_areas[TILE_CELLS][TILE_HEIGHT][CELL_WIDTH];
    uint32_t cell_heights[TILE_CELLS][TILE_HEIGHT];

    /* The colours from before each clip began, and the points of its path. */
    uint32_t under_clips[SC_MAX_CLIPS][TILE_HEIGHT * TILE_WIDTH];
    const sc_vec2 *open_clips[SC_MAX_CLIPS];
} tile;

/* Counted from the tile's corner. */
static inline uint32_t *tile_pixel(const tile *canvas, int x, int y) {
    return (uint32_t *)canvas->words + y * TILE_ROW_WORDS + x;
}

/* A bit for each. */
static inline uint64_t rows_between(int first, int last) {
    _Static_assert(TILE_HEIGHT == 64, "a row is a bit");
    return (UINT64_MAX << first) & (UINT64_MAX >> (TILE_HEIGHT - 1 - last));
}

static inline int tiles_across(int width) {
    return (width + TILE_WIDTH - 1) / TILE_WIDTH;
}

static inline int tiles_down(int height) {
    return (height + TILE_HEIGHT - 1) / TILE_HEIGHT;
}

/* ---- What touches a tile, as draw/bins.h sorts it ---- */

typedef struct bin_entry {
    const void *item; /* an order; but a vertex_batch for geometry, and a path_tile for a path */
    uint8_t kind, layer;
    uint8_t corners[3]; /* clockwise on the screen */
    uint8_t open_edges; /* for smoothing: see draw/open_edges.h */
    bool hides_nothing; /* set if that is known, so that planning need not fetch the item */
} bin_entry;

/* In bytes. All of a frame's entries are this close, so that 32 bits can name each. */
#define MAX_ENTRY_DISTANCE (SIZE_MAX / 4 > INT32_MAX ? (size_t)INT32_MAX * 4 : SIZE_MAX / 4)

enum { PATH_SUBPIXELS = 256 };

/* In subpixels from the tile's corner. */
typedef struct path_vertex {
    uint16_t x, y;
} path_vertex;

/* Edges in a row. One that goes down adds 1 to the winding number on its right. */
typedef struct path_chain {
    const struct path_chain *next;
    int count;
    path_vertex vertices[];
} path_chain;

typedef struct path_tile {
    const path_order *path;
    const path_chain *chains;
    int winding; /* what the whole tile starts with */
} path_tile;

/* Walks through one tile's entries in a pass's segments. */
typedef struct bin_cursor {
    const bin_entry *next, *end;
    const segment *later;
    int tile_index;
} bin_cursor;

/* NULL at the end. Step on with `next++`. */
static inline const bin_entry *bins_peek(bin_cursor *cursor) {
    while (cursor->next == cursor->end) {
        const segment *orders = cursor->later;
        if (!orders)
            return NULL;
        cursor->later = orders->next_in_pass;
        if (orders->tile_starts) {
            cursor->next = orders->entries + orders->tile_starts[cursor->tile_index];
            cursor->end = orders->entries + orders->tile_starts[cursor->tile_index + 1];
        }
    }
    return cursor->next;
}

#endif
