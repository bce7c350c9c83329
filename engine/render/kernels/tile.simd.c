/* Carries out one tile's orders. */
#include "engine/base/prefetch.h"
#include "engine/render/kernels/flat.h"
#include "engine/render/kernels/kernels.h"

/* A tile's orders lie far apart in their buffer. */
enum { LOOK_AHEAD = 5 };

static void draw_fill(tile *canvas, const fill_order *fill, pixel_box area) {
    tile_part part = tile_part_of(canvas, area);
    flat_fill(&part, fill->color, fill->header.blend);
}

static void draw_flat(tile *canvas, const void *item, order_kind kind) {
    switch (kind) {
    case ORDER_BLIT:
        flat_draw_blit(canvas, item, ((const order *)item)->area);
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
    default:
        draw_fill(canvas, item, ((const order *)item)->area);
    }
}

static void draw_shown_part(tile *canvas, const shown_part *part) {
    if (box_is_empty(part->area))
        return;
    if (part->cells)
        flat_draw_cells(canvas, part->entry->item, part->cells);
    else if (kind_is_blit(part->entry->kind))
        flat_draw_blit(canvas, part->entry->item, part->area);
    else
        draw_fill(canvas, part->entry->item, part->area);
}

/* A scout walks LOOK_AHEAD entries ahead of the drawing, and leaves a trail of those that it
 * passed. */
enum { TRAIL = 8 };
_Static_assert((int)LOOK_AHEAD < (int)TRAIL, "the trail reaches back to the drawing");

static inline const bin_entry *prefetch_order(bin_cursor *scout) {
    if (!bins_peek(scout))
        return NULL;
    prefetch_to_read(scout->next->item, 0);
    prefetch_to_read(scout->next->item, offsetof(blit_order, texture) - 1);
    return scout->next++;
}

static inline const path_tile *path_of(const bin_entry *entry) {
    return entry && entry->kind == ORDER_PATH ? entry->item : NULL;
}

/* Each link is fetched some entries before it is followed. */
ALWAYS_INLINE void prefetch_paths(const path_tile *next, const path_tile *later) {
    if (later) {
        prefetch_to_read(later->path, 0);
        prefetch_to_read(later->path, offsetof(path_order, details));
        prefetch_to_read(later->chains, 0);
        prefetch_to_read(later->chains, CACHE_LINE_BYTES);
    }
    if (next && next->chains) {
        prefetch_to_read(next->chains->next, 0);
        prefetch_to_read(next->chains->next, CACHE_LINE_BYTES);
    }
}

/* Returns how many of the plan's parts are left. */
static int draw_flat_run(tile *canvas, bin_cursor *cursor, const tile_plan *plan, int parts_left) {
    bin_cursor at = *cursor, scout = at;
    const bin_entry *trail[TRAIL];
    unsigned passed = 0;
    while (passed < LOOK_AHEAD)
        trail[passed++] = prefetch_order(&scout);
    for (const bin_entry *entry; (entry = bins_peek(&at)) && entry->layer == LAYER_FLAT;
         at.next++) {
        trail[passed++ % TRAIL] = prefetch_order(&scout);
        if (parts_left && plan->parts[parts_left - 1].entry == entry) {
            draw_shown_part(canvas, &plan->parts[--parts_left]);
        } else if (entry->kind == ORDER_LOW_BLIT) {
            flat_draw_blit(canvas, entry->item, ((const order *)entry->item)->area);
        } else {
            prefetch_paths(path_of(trail[(passed - LOOK_AHEAD) % TRAIL]),
                           path_of(trail[(passed - LOOK_AHEAD + 2) % TRAIL]));
            draw_flat(canvas, entry->item, entry->kind);
        }
    }
    *cursor = at;
    return parts_left;
}

static void draw_as_planned(tile *canvas, const tile_plan *plan, bool starts_black) {
    memset(canvas->open_clips, 0, sizeof canvas->open_clips);
    if (starts_black && !box_is_empty(plan->backdrop)) {
        tile_part backdrop = tile_part_of(canvas, plan->backdrop);
        flat_fill(&backdrop, SC_BLACK, SC_BLEND_OPAQUE);
    }
    bin_cursor cursor = plan->start;
    int parts_left = plan->part_count;
    for (const bin_entry *entry; (entry = bins_peek(&cursor));) {
        if (entry->layer == LAYER_FLAT)
            parts_left = draw_flat_run(canvas, &cursor, plan, parts_left);
        else
            ((const scene_item *)entry->item)->style->scene->kernels->draw(canvas, &cursor);
    }
}

static void draw_tile(tile *canvas, bin_cursor cursor, bool starts_black) {
    /* With the widest vectors, a short column is blended in less time than a branch takes to
     * find its end. */
    tile_plan plan;
    visibility_plan(&plan, canvas->area, cursor, CELL_VECTORS > 1);
    draw_as_planned(canvas, &plan, starts_black);
}

const render_kernels SIMD_NAME(render_kernel_table) = {
    .import_row = SIMD_NAME(render_import_row),
    .pose_meshlet = SIMD_NAME(render_pose_meshlet),
    .transform_vertices = SIMD_NAME(render_transform_vertices),
    .draw_tile = draw_tile,
    .draw_as_planned = draw_as_planned,
    .scale_tile = SIMD_NAME(render_scale_tile),
    .write_tile = SIMD_NAME(render_write_tile),
    .write_border = SIMD_NAME(render_write_border)};
