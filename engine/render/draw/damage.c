#include "engine/render/draw/damage.h"

#include <scanout/engine.h>

#include <stdlib.h>
#include <string.h>

#include "engine/render/kernels/layout.h"

enum { DAMAGE_WIDTH = 32, DAMAGE_HEIGHT = 16 };

void damage_start(damage_tracker *damage, const render_target *target) {
    const placement *fit = &target->placement;
    damage->has_baseline = damage->is_tracking && damage->is_finished && target->track_damage &&
                           damage->format == target->surface.format &&
                           memcmp(&damage->fit, fit, sizeof *fit) == 0;
    damage->fit = *fit;
    damage->format = target->surface.format;
    damage->is_finished = false;
    damage->columns = (fit->picture_width + DAMAGE_WIDTH - 1) / DAMAGE_WIDTH;
    damage->rows = (fit->picture_height + DAMAGE_HEIGHT - 1) / DAMAGE_HEIGHT;
    damage->is_tracking =
        target->track_damage && array_reserve(&damage->cells, &damage->capacity,
                                              damage->columns * damage->rows, sizeof(damage_cell));
}

static uint64_t hash_cell(const tile *canvas, pixel_box cell) {
    uint32_t pixels[DAMAGE_WIDTH * DAMAGE_HEIGHT], *next = pixels;
    for (int y = cell.top; y < cell.bottom; y++, next += box_width(cell))
        memcpy(next, tile_pixel(canvas, cell.left - canvas->area.left, y - canvas->area.top),
               box_width(cell) * sizeof *next);
    return sc_hash(pixels, (next - pixels) * sizeof *next, 0);
}

void damage_note(damage_tracker *damage, const tile *canvas) {
    pixel_box area = canvas->area;
    for (int y = area.top; damage->is_tracking && y < area.bottom; y += DAMAGE_HEIGHT)
        for (int x = area.left; x < area.right; x += DAMAGE_WIDTH) {
            damage_cell *cell =
                &damage->cells[y / DAMAGE_HEIGHT * damage->columns + x / DAMAGE_WIDTH];
            uint64_t hash =
                hash_cell(canvas, box_within(area, x, y, x + DAMAGE_WIDTH, y + DAMAGE_HEIGHT));
            *cell = (damage_cell){hash, !damage->has_baseline || hash != cell->hash};
        }
}

void damage_finish(damage_tracker *damage) {
    damage->is_finished = true;
}

static kif_box union_of(kif_box a, kif_box b) {
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (kif_box){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                     max_int(a.y + a.height, b.y + b.height) - y};
}

static int size_of(kif_box box) {
    return box.width * box.height;
}

/* Joins the box that it wastes least with, if that wastes nothing or the list is full. */
static int add_box(kif_box *boxes, int count, int capacity, kif_box added) {
    int best = 0, least_waste = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int waste = size_of(union_of(boxes[i], added)) - size_of(boxes[i]) - size_of(added);
        if (waste < least_waste) {
            best = i;
            least_waste = waste;
        }
    }
    if (least_waste > 0 && count < capacity) {
        boxes[count] = added;
        return count + 1;
    }
    boxes[best] = union_of(boxes[best], added);
    return count;
}

int damage_list(const damage_tracker *damage, kif_box *boxes, int capacity) {
    const placement *fit = &damage->fit;
    if (capacity < 1)
        return 0;
    if (!damage->has_baseline) {
        boxes[0] = (kif_box){0, 0, fit->surface_width, fit->surface_height};
        return 1;
    }
    pixel_box picture = {0, 0, fit->picture_width, fit->picture_height};
    int count = 0;
    for (int row = 0; row < damage->rows; row++) {
        const damage_cell *cells = &damage->cells[row * damage->columns];
        for (int first = 0, end; first < damage->columns; first = end + 1) {
            for (end = first; end < damage->columns && cells[end].has_changed;)
                end++;
            if (end == first)
                continue;
            kif_box run =
                layout_box(fit, box_within(picture, first * DAMAGE_WIDTH, row * DAMAGE_HEIGHT,
                                           end * DAMAGE_WIDTH, (row + 1) * DAMAGE_HEIGHT));
            if (size_of(run) > 0)
                count = add_box(boxes, count, capacity, run);
        }
    }
    return count;
}

void damage_free(damage_tracker *damage) {
    free(damage->cells);
}
