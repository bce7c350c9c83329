/* Which tiles a frame must draw: those whose signatures are not yet in every place that they go to.
 * It all belongs to whoever draws. */
#ifndef ENGINE_RENDER_DRAW_CHANGES_H
#define ENGINE_RENDER_DRAW_CHANGES_H

#include "engine/render/kernels/tile.h"
#include "engine/render/orders/signatures.h"
#include "engine/render/render.h"

/* A cell for each tile, or smaller ones where the display is told what changed. */
#define TILE_CELL_SIZE ((grid_step){__builtin_ctz(TILE_WIDTH), __builtin_ctz(TILE_HEIGHT)})
#define DAMAGE_CELL_SIZE ((grid_step){5, 4})

/* What some memory holds. `key` stands for all but the orders, such as the placement. */
typedef struct holding {
    signature_grid grid;
    uint64_t key;
} holding;

/* Of one picture. If `is_whole`, the flags are not kept. */
typedef struct tile_mask {
    uint8_t *flags;
    size_t capacity;
    int columns, count, most;
    bool is_whole;
} tile_mask;

typedef struct change_tracker {
    holding surfaces[KIF_MAX_OUTPUTS][RENDER_SURFACES];
    holding picture;       /* the frame's own copy */
    holding last, earlier; /* the frame that is drawn, and the one before; mirrors hold that */
    placement fit;         /* of those on the first surface */
    signature_grid composed;
    tile_mask picture_tiles, composed_tiles;
    bool needs_borders;
    bool is_repeat; /* then no surface is written */
} change_tracker;

typedef struct frame_signatures {
    const signature_grid *picture;
    int width, height;
    bool is_kept;
    const composition *plan;         /* NULL unless the frame is composed */
    const signature_grid *interface; /* of the plan's size */
} frame_signatures;

/* From then on, the memory counts as holding this frame. */
void changes_plan(change_tracker *changes, const frame_signatures *frame,
                  const render_target *targets, int count);
/* For a frame that could not be drawn as it was planned: all of it is, and none is trusted. */
void changes_forget(change_tracker *changes);
void changes_free(change_tracker *changes);

static inline bool tile_mask_has(const tile_mask *tiles, int index) {
    return tiles->is_whole || tiles->flags[index];
}

bool tile_mask_touches(const tile_mask *tiles, pixel_box area);

/* damage.c */
int changes_list_damage(const change_tracker *changes, kif_box *boxes, int capacity);

#endif
