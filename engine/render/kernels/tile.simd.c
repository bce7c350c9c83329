/* Carries out one tile's orders. */
#include "engine/base/prefetch.h"
#include "engine/render/kernels/flat.h"
#include "engine/render/kernels/kernels.h"

/* A tile's orders lie far apart in their buffer. */
enum { LOOK_AHEAD = 4 };

static void prefetch_entries(bin_cursor cursor) {
    for (; bins_peek(&cursor); cursor.next = cursor.end) {
        size_t bytes = min_int((int)(cursor.end - cursor.next) * sizeof(bin_entry), PREFETCH_BYTES);
        for (size_t offset = 0; offset < bytes + CACHE_LINE_BYTES; offset += CACHE_LINE_BYTES)
            prefetch_to_read(cursor.next, offset);
    }
}

static void draw_flat(tile *canvas, const void *item, order_kind kind) {
    switch (kind) {
    case ORDER_BLIT:
        flat_draw_blit(canvas, item);
        break;
    case ORDER_SPRITE:
        flat_draw_sprite(canvas, item);
        break;
    case ORDER_MIRRORED:
    case ORDER_EFFECT:
        flat_draw_mirrored(canvas, item);
        break;
    case ORDER_GRADIENT:
        flat_draw_gradient(canvas, item);
        break;
    case ORDER_STROKE:
        flat_draw_stroke(canvas, item);
        break;
    case ORDER_POLYGON:
        flat_draw_polygon(canvas, item);
        break;
    case ORDER_PATH:
        flat_draw_path(canvas, item);
        break;
    case ORDER_TRIANGLE:
        flat_draw_triangle(canvas, item);
        break;
    default: {
        const fill_order *fill = item;
        tile_part part = tile_part_of(canvas, fill->header.area);
        flat_fill(&part, fill->color, fill->header.blend);
    }
    }
}

static inline void prefetch_order(bin_cursor *scout) {
    if (bins_peek(scout))
        prefetch_to_read(scout->next++->item, 0);
}

static inline void prefetch_path(const path_tile *part) {
    prefetch_to_read(part->path, 0);
    prefetch_to_read(part->chains, 0);
    prefetch_to_read(part->chains, CACHE_LINE_BYTES);
}

static void draw_flat_run(tile *canvas, bin_cursor *cursor) {
    bin_cursor scout = *cursor;
    for (int i = 0; i < LOOK_AHEAD; i++)
        prefetch_order(&scout);
    for (const bin_entry *entry; (entry = bins_peek(cursor)) && entry->layer == LAYER_FLAT;
         cursor->next++) {
        prefetch_order(&scout);
        if (entry->kind == ORDER_PATH && entry + 1 < cursor->end && entry[1].kind == ORDER_PATH)
            prefetch_path(entry[1].item);
        draw_flat(canvas, entry->item, entry->kind);
    }
}

static bool hides_tile(const tile *canvas, const bin_entry *entry) {
    if (!entry || entry->kind == ORDER_GEOMETRY)
        return false;
    const order *header = entry->item;
    bool is_sprite =
        entry->kind == ORDER_SPRITE || entry->kind == ORDER_MIRRORED || entry->kind == ORDER_EFFECT;
    bool is_box = entry->kind == ORDER_FILL || entry->kind == ORDER_BLIT ||
                  entry->kind == ORDER_SKY ||
                  (is_sprite && ((const sprite_order *)header)->sprite.shape.is_upright);
    return is_box && header->blend == SC_BLEND_OPAQUE && box_contains(header->area, canvas->area);
}

static void draw_tile(tile *canvas, bin_cursor cursor, bool starts_black) {
    prefetch_entries(cursor);
    memset(canvas->open_clips, 0, sizeof canvas->open_clips);
    if (starts_black && !hides_tile(canvas, bins_peek(&cursor))) {
        tile_part whole = tile_part_of(canvas, canvas->area);
        flat_fill(&whole, SC_BLACK, SC_BLEND_OPAQUE);
    }
    for (const bin_entry *entry; (entry = bins_peek(&cursor));) {
        if (entry->layer == LAYER_FLAT)
            draw_flat_run(canvas, &cursor);
        else
            ((const scene_item *)entry->item)->style->scene->kernels->draw(canvas, &cursor);
    }
}

const render_kernels SIMD_NAME(render_kernel_table) = {
    .import_row = SIMD_NAME(render_import_row),
    .pose_meshlet = SIMD_NAME(render_pose_meshlet),
    .transform_vertices = SIMD_NAME(render_transform_vertices),
    .draw_tile = draw_tile,
    .scale_tile = SIMD_NAME(render_scale_tile),
    .write_tile = SIMD_NAME(render_write_tile),
    .write_border = SIMD_NAME(render_write_border)};
