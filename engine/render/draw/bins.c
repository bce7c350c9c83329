#include "engine/render/draw/bins.h"

#include <string.h>

#include "engine/render/draw/geometry.h"

enum { ARENA_ALIGNMENT = 32, SPARE_BYTES = 4096 };

static size_t aligned(size_t bytes) {
    return (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

void *arena_take(frame_arena *arena, size_t bytes) {
    size_t used = atomic_load_explicit(&arena->used, memory_order_relaxed);
    do {
        if (aligned(bytes) > arena->capacity - used)
            return NULL;
    } while (!atomic_compare_exchange_weak_explicit(&arena->used, &used, used + aligned(bytes),
                                                    memory_order_relaxed, memory_order_relaxed));
    return arena->memory + used;
}

void *bins_take(binner *bins, size_t bytes) {
    bytes = aligned(bytes);
    if (bytes > bins->spare_bytes) {
        size_t wanted = bytes > SPARE_BYTES ? bytes : SPARE_BYTES;
        bins->spare = arena_take(bins->arena, wanted);
        bins->spare_bytes = bins->spare ? wanted : 0;
        if (!bins->spare) {
            bins->refused++;
            return NULL;
        }
    }
    char *taken = bins->spare;
    bins->spare += bytes;
    bins->spare_bytes -= bytes;
    return taken;
}

/* Billboards are always painted directly, so opaque ones go with the cut-outs. */
static layer layer_of(const order *header) {
    if (header->kind == ORDER_BILLBOARD)
        return header->blend == SC_BLEND_OPAQUE ? LAYER_CUTOUT : LAYER_BLENDED;
    return header->kind == ORDER_SKY ? LAYER_OPAQUE : LAYER_FLAT;
}

static void list_orders(binner *bins, const segment *orders) {
    for (const char *next = (const char *)(orders + 1); next < orders->end;) {
        const order *header = (const order *)next;
        next += header->bytes;
        if (header->kind == ORDER_GEOMETRY) {
            geometry_bin(bins, (const geometry_order *)header);
        } else if (header->kind != ORDER_NOTE) {
            pixel_box area = header->area;
            *bins_add(bins, area.left, area.top, area.right - 1, area.bottom - 1) =
                (bin_entry){.item = header, .kind = header->kind, .layer = layer_of(header)};
        }
    }
}

static bool is_in_one_tile(const pending_entry *waiting) {
    return waiting->left == waiting->right && waiting->top == waiting->bottom;
}

static void count_entries(const binner *bins, uint32_t *counts, int columns) {
    for (const pending_entry *waiting = bins->pending; waiting < bins->next; waiting++) {
        uint32_t *row = counts + waiting->top * columns;
        if (is_in_one_tile(waiting)) {
            row[waiting->left]++;
            continue;
        }
        for (int y = waiting->top, right = waiting->right; y <= waiting->bottom;
             y++, row += columns)
            for (int x = waiting->left; x <= right; x++)
                row[x]++;
    }
}

/* Moves each tile's position from its start to its end. */
static void place_entries(const binner *bins, bin_entry *entries, uint32_t *positions,
                          int columns) {
    for (const pending_entry *next = bins->pending, *end = bins->next; next < end; next++) {
        pending_entry waiting = *next;
        uint32_t *row = positions + waiting.top * columns;
        if (is_in_one_tile(&waiting)) {
            memcpy(&entries[row[waiting.left]++], &next->entry, sizeof *entries);
            continue;
        }
        for (int y = waiting.top; y <= waiting.bottom; y++, row += columns)
            for (int x = waiting.left; x <= waiting.right; x++)
                memcpy(&entries[row[x]++], &next->entry, sizeof *entries);
    }
}

/* A counting sort, which keeps each tile's entries in their order. */
static void sort_by_tile(binner *bins, segment *orders, int columns, int tile_count) {
    uint32_t *starts = bins_take(bins, (tile_count + 1) * sizeof *starts);
    if (!starts)
        return;
    memset(starts, 0, (tile_count + 1) * sizeof *starts);
    uint32_t *positions = starts + 1, total = 0;
    count_entries(bins, positions, columns);
    for (int i = 0; i < tile_count; i++) {
        uint32_t count = positions[i];
        positions[i] = total;
        total += count;
    }
    bin_entry *entries = bins_take(bins, total * sizeof *entries);
    if (!entries)
        return;
    place_entries(bins, entries, positions, columns);
    orders->entries = entries;
    orders->tile_starts = starts;
}

void bins_fill(binner *bins, segment *orders, int picture_width, int picture_height) {
    bins->spare_bytes = 0;
    bins->refused = bins->invalid = 0;
    bins->next = bins->pending;
    orders->tile_starts = NULL;
    list_orders(bins, orders);
    int columns = tiles_across(picture_width);
    if (bins->next > bins->pending)
        sort_by_tile(bins, orders, columns, columns * tiles_down(picture_height));
}
