/* Carries out one tile's orders. */
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/scene.h"

/* A tile's orders lie far apart in their buffer. */
enum { LOOK_AHEAD = 2 };

static void draw_flat(tile *canvas, const order *header, order_kind kind) {
    switch (kind) {
    case ORDER_BLIT:
        flat_draw_blit(canvas, (const blit_order *)header);
        break;
    case ORDER_SPRITE:
        flat_draw_sprite(canvas, (const sprite_order *)header);
        break;
    case ORDER_GRADIENT:
        flat_draw_gradient(canvas, (const gradient_order *)header);
        break;
    case ORDER_STROKE:
        flat_draw_stroke(canvas, (const stroke_order *)header);
        break;
    case ORDER_POLYGON:
        flat_draw_polygon(canvas, (const polygon_order *)header);
        break;
    default: {
        tile_part part = tile_part_of(canvas, header->area);
        flat_fill(&part, ((const fill_order *)header)->color, header->blend);
    }
    }
}

static bool hides_tile(const tile *canvas, const bin_entry *entry) {
    if (!entry || entry->kind == ORDER_GEOMETRY)
        return false;
    const order *header = entry->item;
    bool is_box =
        entry->kind == ORDER_FILL || entry->kind == ORDER_BLIT || entry->kind == ORDER_SKY ||
        (entry->kind == ORDER_SPRITE && ((const sprite_order *)header)->sprite.shape.is_upright);
    return is_box && header->blend == SC_BLEND_OPAQUE && box_contains(header->area, canvas->area);
}

static void draw_tile(tile *canvas, bin_cursor cursor, bool starts_black) {
    if (starts_black && !hides_tile(canvas, bins_peek(&cursor))) {
        tile_part whole = tile_part_of(canvas, canvas->area);
        flat_fill(&whole, SC_BLACK, SC_BLEND_OPAQUE);
    }
    for (const bin_entry *entry; (entry = bins_peek(&cursor));) {
        if (entry->layer == LAYER_FLAT) {
            if (cursor.end - entry > LOOK_AHEAD)
                __builtin_prefetch(entry[LOOK_AHEAD].item);
            draw_flat(canvas, entry->item, entry->kind);
            cursor.next++;
        } else {
            scene_draw(canvas, &cursor);
        }
    }
}

const render_kernels SIMD_NAME(render_kernel_table) = {
    .import_row = SIMD_NAME(render_import_row),
    .transform_vertices = SIMD_NAME(render_transform_vertices),
    .draw_tile = draw_tile,
    .write_tile = SIMD_NAME(render_write_tile),
    .write_border = SIMD_NAME(render_write_border)};
