/* Binning: from a segment's orders to a list of what touches each tile. One pass lists the
 * orders and triangles with their boxes, and a counting sort groups them by tile. Segments are
 * binned side by side, and a tile later walks their lists in order, so no list is shared. */
#ifndef ENGINE_RENDER_DRAW_BINS_H
#define ENGINE_RENDER_DRAW_BINS_H

#include <stdatomic.h>

#include "engine/base/prefetch.h"
#include "engine/render/draw/changes.h"
#include "engine/render/draw/open_edges.h"
#include "engine/render/kernels/vertices.h"

/* Memory that lasts until the frame is drawn. Any worker takes from it. */
typedef struct frame_arena {
    char *memory;
    size_t capacity;
    atomic_size_t used;
    atomic_bool has_run_out;
} frame_arena;

/* NULL when it is used up. */
void *arena_take(frame_arena *arena, size_t bytes);

typedef struct pending_entry {
    bin_entry entry;
    uint8_t left, top, right, bottom; /* tiles, all included */
} pending_entry;

enum {
    MAX_CLIPPED_POINTS = 8,
    ENTRIES_PER_WEIGHT = MAX_CLIPPED_POINTS - 2,
    MAX_TILES_ACROSS = SC_MAX_TEXTURE_SIZE / TILE_WIDTH + 1, /* of one order */
    MAX_TILES_DOWN = SC_MAX_TEXTURE_SIZE / TILE_HEIGHT + 1,
    MAX_PENDING = MAX_SEGMENT_WEIGHT * ENTRIES_PER_WEIGHT
};

_Static_assert(MAX_PENDING >= MAX_TILES_ACROSS * MAX_TILES_DOWN,
               "a path may be a segment by itself");

/* What one path has left in a tile so far. */
typedef struct path_cell {
    const path_chain *chains;
    int crossings; /* of its top side: downwards, less upwards */
} path_cell;

/* A worker's, while it bins a segment. */
typedef struct binner {
    const struct render_kernels *kernels;
    frame_arena *arena;
    const tile_mask *wanted; /* NULL for all; what touches none of them may be left out */
    char *spare;             /* taken from the arena ahead, so that workers seldom meet there */
    size_t spare_bytes;
    unsigned invalid;
    pending_entry *next;
    const face_style *solid_caster; /* made at its first use in a segment */
    clip_space positions;
    edge_finder edges;
    posed_meshlet posed;
    pending_entry pending[MAX_PENDING];
    path_cell cells[(MAX_TILES_ACROSS + 1) * (MAX_TILES_DOWN + 1)];
} binner;

/* The caller sets `kernels`, `arena` and `wanted`, and reads `invalid` afterwards. If the arena
 * runs out, the bins are incomplete. */
void bins_fill(binner *bins, segment *orders, int picture_width, int picture_height);

/* As arena_take. */
void *bins_take(binner *bins, size_t bytes);

/* The bounds are in pixels, all included, and inside the picture. Fill in the entry. */
static inline bin_entry *bins_add(binner *bins, unsigned left, unsigned top, unsigned right,
                                  unsigned bottom) {
    pending_entry *added = bins->next++;
    added->left = left / TILE_WIDTH;
    added->top = top / TILE_HEIGHT;
    added->right = right / TILE_WIDTH;
    added->bottom = bottom / TILE_HEIGHT;
    return &added->entry;
}

#endif
