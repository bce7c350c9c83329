#include "engine/render/draw/changes.h"

#include <scanout/engine.h>
#include <stdlib.h>
#include <string.h>

/* A scaler reads at most this many of the picture's pixels past those that it covers. */
enum { SCALER_REACH = 2 };

/* ---- Sets of tiles ---- */

static void clear_mask(tile_mask *tiles, int width, int height) {
    size_t count = (size_t)tiles_across(width) * tiles_down(height);
    tiles->is_whole = !array_reserve(&tiles->flags, &tiles->capacity, count, 1);
    tiles->columns = tiles_across(width);
    tiles->count = 0;
    tiles->most = (int)count;
    if (!tiles->is_whole)
        memset(tiles->flags, 0, count);
}

bool tile_mask_touches(const tile_mask *tiles, pixel_box area) {
    for (int y = area.top / TILE_HEIGHT; y < tiles_down(area.bottom); y++)
        for (int x = area.left / TILE_WIDTH; x < tiles_across(area.right); x++)
            if (tile_mask_has(tiles, y * tiles->columns + x))
                return true;
    return false;
}

static bool is_comparable(const holding *held, const signature_grid *wanted, uint64_t key) {
    return key != 0 && held->key == key && signatures_are_comparable(&held->grid, wanted);
}

/* Adds the tiles in which the memory differs, and gives false if that is not known. */
static bool add_stale_tiles(tile_mask *tiles, const holding *held, const signature_grid *wanted,
                            uint64_t key) {
    bool is_known = is_comparable(held, wanted, key);
    tiles->is_whole |= !is_known;
    for (int row = 0; !tiles->is_whole && row < wanted->rows; row++) {
        const uint64_t *old = signature_row(&held->grid, row), *new = signature_row(wanted, row);
        uint8_t *flags =
            tiles->flags + (row << wanted->size.height_bits) / TILE_HEIGHT * tiles->columns;
        for (int column = 0; column < wanted->columns; column++) {
            uint8_t *flag = &flags[(column << wanted->size.width_bits) / TILE_WIDTH];
            tiles->count += !*flag && old[column] != new[column];
            *flag |= old[column] != new[column];
        }
    }
    tiles->is_whole |= tiles->count == tiles->most;
    return is_known;
}

static bool renew(tile_mask *tiles, holding *held, const signature_grid *wanted, uint64_t key) {
    bool was_known = add_stale_tiles(tiles, held, wanted, key);
    signatures_copy(&held->grid, wanted);
    held->key = key;
    return was_known;
}

/* ---- A composition's cells ---- */

typedef struct cell_range {
    int first, end;
} cell_range;

/* The picture's cells that one of the composition's is scaled from, along one axis. */
static cell_range sources_of(int cell, int bits, int box_start, int box_size, int picture_size) {
    int64_t from = max_int((cell << bits) - box_start, 0);
    int64_t to = min_int(((cell + 1) << bits) - box_start, box_size);
    if (from >= to)
        return (cell_range){0, 0};
    int first = max_int((int)(from * picture_size / box_size) - SCALER_REACH, 0);
    int last = min_int((int)(to * picture_size / box_size) + SCALER_REACH, picture_size - 1);
    return (cell_range){first >> bits, (last >> bits) + 1};
}

static void compose(signature_grid *composed, const frame_signatures *frame) {
    const signature_grid *picture = frame->picture;
    kif_box box = frame->plan->box;
    signatures_copy(composed, frame->interface);
    if (picture->columns == 0)
        composed->columns = composed->rows = 0;
    for (int row = 0; row < composed->rows; row++) {
        cell_range down =
            sources_of(row, picture->size.height_bits, box.y, box.height, frame->height);
        for (int column = 0; column < composed->columns; column++) {
            cell_range across =
                sources_of(column, picture->size.width_bits, box.x, box.width, frame->width);
            uint64_t *cell = &signature_row(composed, row)[column];
            for (int y = down.first; y < down.end; y++)
                for (int x = across.first; x < across.end; x++)
                    *cell = signature_mix(*cell, signature_row(picture, y)[x], 0);
        }
    }
}

/* ---- A frame ---- */

static uint64_t key_of(const frame_signatures *frame, const render_target *targets, int count) {
    uint64_t key = signature_mix(targets->era, (uint64_t)frame->width, (uint64_t)frame->height);
    if (frame->plan)
        key = sc_hash(frame->plan, sizeof *frame->plan, key);
    for (const render_target *target = targets; target < targets + count; target++)
        key = signature_mix(sc_hash(&target->placement, sizeof target->placement, key),
                            target->surface.format, (uintptr_t)target->mirror);
    return targets->era ? key | 1 : 0;
}

static void plan_surfaces(change_tracker *changes, tile_mask *tiles, const signature_grid *shown,
                          uint64_t key, const render_target *targets, int count) {
    holding spare = changes->earlier;
    changes->earlier = changes->last;
    changes->last = spare;
    signatures_copy(&changes->last.grid, shown);
    changes->last.key = key;
    changes->fit = targets->placement;
    changes->needs_borders = false;
    changes->is_repeat = is_comparable(&changes->earlier, shown, key) &&
                         memcmp(changes->earlier.grid.cells, shown->cells,
                                sizeof *shown->cells * shown->columns * shown->rows) == 0;
    for (int i = 0; i < count && !changes->is_repeat; i++) {
        holding *surface = &changes->surfaces[i][targets[i].surface_index];
        changes->needs_borders |= !renew(tiles, surface, shown, key);
        if (targets[i].mirror)
            changes->needs_borders |= !add_stale_tiles(tiles, &changes->earlier, shown, key);
    }
}

void changes_plan(change_tracker *changes, const frame_signatures *frame,
                  const render_target *targets, int count) {
    uint64_t key = key_of(frame, targets, count);
    clear_mask(&changes->picture_tiles, frame->width, frame->height);
    if (frame->is_kept)
        renew(&changes->picture_tiles, &changes->picture, frame->picture, key);
    if (!frame->plan) {
        plan_surfaces(changes, &changes->picture_tiles, frame->picture, key, targets, count);
        return;
    }
    compose(&changes->composed, frame);
    clear_mask(&changes->composed_tiles, frame->plan->width, frame->plan->height);
    plan_surfaces(changes, &changes->composed_tiles, &changes->composed, key, targets, count);
}

void changes_forget(change_tracker *changes) {
    for (int output = 0; output < KIF_MAX_OUTPUTS; output++)
        for (int i = 0; i < RENDER_SURFACES; i++)
            changes->surfaces[output][i].key = 0;
    changes->picture.key = changes->last.key = 0;
    changes->picture_tiles.is_whole = changes->composed_tiles.is_whole = true;
    changes->needs_borders = true;
    changes->is_repeat = false;
}

void changes_free(change_tracker *changes) {
    for (int output = 0; output < KIF_MAX_OUTPUTS; output++)
        for (int i = 0; i < RENDER_SURFACES; i++)
            free(changes->surfaces[output][i].grid.cells);
    free(changes->picture.grid.cells);
    free(changes->last.grid.cells);
    free(changes->earlier.grid.cells);
    free(changes->composed.cells);
    free(changes->picture_tiles.flags);
    free(changes->composed_tiles.flags);
}
