#include "engine/render/draw/bins.h"

#include <string.h>

#include "engine/render/draw/geometry.h"
#include "engine/render/draw/path_bins.h"

enum { ARENA_ALIGNMENT = 32, SPARE_BYTES = 4096 };

/* Small ARM cores have short pipelines: a branch that is guessed wrongly loses few cycles. */
#if defined(__aarch64__) || defined(__arm__)
#define MISSES_COST_LITTLE true
#else
#define MISSES_COST_LITTLE false
#endif

static size_t aligned(size_t bytes) {
    return (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

void *arena_take(frame_arena *arena, size_t bytes) {
    size_t used = atomic_load_explicit(&arena->used, memory_order_relaxed);
    do {
        if (aligned(bytes) > arena->capacity - used) {
            arena->has_run_out = true;
            return NULL;
        }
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
        if (!bins->spare)
            return NULL;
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

static bool is_wanted(const binner *bins, const order *header) {
    return !bins->wanted || tile_mask_touches(bins->wanted, header->area);
}

/* Returns a bit for each kind. */
static uint32_t list_orders(binner *bins, const segment *orders) {
    uint32_t kinds = 0;
    for (const char *next = (const char *)(orders + 1); next < orders->end;) {
        const order *header = (const order *)next;
        prefetch_to_read(next, PREFETCH_BYTES);
        next += header->bytes;
        if (header->kind == ORDER_NOTE || !is_wanted(bins, header))
            continue;
        kinds |= 1u << header->kind;
        if (header->kind == ORDER_GEOMETRY) {
            geometry_bin(bins, (const geometry_order *)header);
        } else if (header->kind == ORDER_PATH) {
            path_bin(bins, (const path_order *)header);
        } else {
            pixel_box area = header->area;
            *bins_add(bins, area.left, area.top, area.right - 1, area.bottom - 1) =
                (bin_entry){.item = header, .kind = header->kind, .layer = layer_of(header)};
        }
    }
    return kinds;
}

static void list_casters(binner *bins, const segment *orders) {
    bins->solid_caster = NULL;
    for (const char *next = (const char *)(orders + 1); next < orders->end;) {
        const order *header = (const order *)next;
        next += header->bytes;
        if (header->kind == ORDER_GEOMETRY && is_wanted(bins, header))
            geometry_bin_shadow(bins, (const geometry_order *)header);
    }
}

/* Steps the counter of each tile that the entry touches. With `entries`, the counters say where it
 * goes. Most touch at most two by two tiles: visiting all four, even if some are the same one,
 * is quicker than a branch that cannot be guessed. */
static inline void visit_tiles(const pending_entry *waiting, uint32_t *counters, int columns,
                               bin_entry *entries) {
    int left = waiting->left, top = waiting->top, right = waiting->right, bottom = waiting->bottom;
    if (MISSES_COST_LITTLE && left == right && top == bottom) {
        uint32_t count = counters[top * columns + left]++;
        if (entries)
            memcpy(&entries[count], &waiting->entry, sizeof *entries);
        return;
    }
    if (((right - left) | (bottom - top)) > 1) {
        for (int y = top; y <= bottom; y++)
            for (int x = left; x <= right; x++) {
                uint32_t count = counters[y * columns + x]++;
                if (entries)
                    entries[count] = waiting->entry;
            }
        return;
    }
    uint32_t *upper = &counters[top * columns], *lower = &counters[bottom * columns];
    uint32_t *corners[4] = {upper + left, upper + right, lower + left, lower + right};
    uint32_t counts[4] = {*corners[0], *corners[1], *corners[2], *corners[3]};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        *corners[i] = counts[i] + 1;
        if (entries)
            memcpy(&entries[counts[i]], &waiting->entry, sizeof *entries);
    }
}

/* A counting sort, which keeps each tile's entries in their order. */
static void sort_by_tile(binner *bins, segment *orders, int columns, int tile_count) {
    uint32_t *starts = bins_take(bins, (tile_count + 1) * sizeof *starts);
    if (!starts)
        return;
    memset(starts, 0, (tile_count + 1) * sizeof *starts);
    uint32_t *positions = starts + 1, total = 0;
    const pending_entry *end = bins->next;
    for (const pending_entry *waiting = bins->pending; waiting < end; waiting++)
        visit_tiles(waiting, positions, columns, NULL);
    for (int i = 0; i < tile_count; i++) {
        uint32_t count = positions[i];
        positions[i] = total;
        total += count;
    }
    bin_entry *entries = bins_take(bins, total * sizeof *entries);
    if (!entries)
        return;
    for (size_t offset = 0; offset < total * sizeof *entries; offset += CACHE_LINE_BYTES)
        prefetch_to_write(entries, offset);
    /* Each position moves on to where the next tile starts. */
    for (const pending_entry *waiting = bins->pending; waiting < end; waiting++)
        visit_tiles(waiting, positions, columns, entries);
    orders->entries = entries;
    orders->tile_starts = starts;
}

void bins_fill(binner *bins, segment *orders, int picture_width, int picture_height) {
    bins->spare_bytes = 0;
    bins->invalid = 0;
    bins->next = bins->pending;
    orders->tile_starts = NULL;
    orders->kinds = 0;
    if (orders->casters)
        list_casters(bins, orders->casters);
    else
        orders->kinds = list_orders(bins, orders);
    int columns = tiles_across(picture_width);
    if (bins->next > bins->pending)
        sort_by_tile(bins, orders, columns, columns * tiles_down(picture_height));
}
