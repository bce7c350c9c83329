/* Finds what changed since the frame before, by hashing small cells of the picture. */
#ifndef ENGINE_RENDER_DRAW_DAMAGE_H
#define ENGINE_RENDER_DRAW_DAMAGE_H

#include "engine/render/kernels/tile.h"
#include "engine/render/render.h"

typedef struct damage_cell {
    uint64_t hash;
    bool has_changed;
} damage_cell;

typedef struct damage_tracker {
    placement fit;
    kif_pixel_format format;
    bool is_tracking;
    bool has_baseline; /* the cells began as those of a whole frame, placed like this one */
    bool is_finished;
    int columns, rows;
    damage_cell *cells;
    size_t capacity;
} damage_tracker;

void damage_start(damage_tracker *damage, const render_target *target);
void damage_note(damage_tracker *damage, const tile *canvas); /* any worker */
void damage_finish(damage_tracker *damage);
int damage_list(const damage_tracker *damage, kif_box *boxes, int capacity);
void damage_free(damage_tracker *damage);

#endif
