/* Takes a scene through its layers, in one tile. */
#include "engine/render/kernels/edges.h"
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/scene_tile.h"

/* Nothing is nearer, so this keeps triangles inside the viewport at no cost. */
enum { BLOCKED_DEPTH = INT32_MAX & ~SAMPLER_BITS };

static const face_style *style_of(const bin_entry *entry) {
    return ((const scene_item *)entry->item)->style;
}

static void clear_depths(scene_tile *stage) {
    enum { VECTORS = 8 }; /* stay in registers, all the way down */
    pixel_box area = stage->area;
    for (int left = 0; left < TILE_WIDTH; left += VECTORS * SIMD_LANES) {
        simd_u32 pattern[VECTORS];
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            simd_i32 x = simd_lanes() + left + i * SIMD_LANES;
            pattern[i] = simd_select((x >= area.left) & (x < area.right),
                                     simd_splat(stage->far_depth), simd_splat(BLOCKED_DEPTH));
        }
        uint32_t *depths = tile_pixel(stage->canvas, left, area.top) + TILE_DEPTHS_AT;
        for (int y = area.top; y < area.bottom; y++, depths += TILE_ROW_WORDS)
#pragma GCC unroll 8
            for (ptrdiff_t i = 0; i < VECTORS; i++)
                simd_store(depths + i * SIMD_LANES, pattern[i]);
    }
}

static void begin_scene(scene_tile *stage, tile *canvas, const bin_entry *first) {
    const scene *drawn = style_of(first)->scene;
    pixel_box area = drawn->header.area, whole = canvas->area;
    float far_inverse_depth = viewpoint_inverse_depth(&drawn->eye, drawn->eye.far);
    stage->canvas = canvas;
    stage->scene = drawn;
    stage->area =
        box_within((pixel_box){0, 0, box_width(whole), box_height(whole)}, area.left - whole.left,
                   area.top - whole.top, area.right - whole.left, area.bottom - whole.top);
    stage->is_orthographic = drawn->eye.is_orthographic;
    stage->far_inverse_depth = far_inverse_depth;
    stage->far_depth = scene_depth_at(stage, far_inverse_depth);
    stage->first_entry = first;
    stage->has_cache = false;
    stage->culled_lights = NULL;
    stage->first_general = SAMPLER_BITS + 1;
    stage->needs_resolving = false;
    stage->sampler_count = FIRST_TEXTURED_SAMPLER;
    stage->samplers[SAMPLER_FOG_ONLY] = (sampler){0};
    stage->large_count = 0;
    for (int column = 0; column < BLOCK_COLUMNS; column++)
        for (int row = 0; row < BLOCK_ROWS; row += SIMD_LANES)
            simd_store_f32(&stage->occluders[column][row], simd_splat_f32(far_inverse_depth));
    clear_depths(stage);
}

static void finish_opaque(scene_tile *stage) {
    scene_draw_large_triangles(stage);
    if (stage->first_general <= SAMPLER_BITS)
        scene_shade(stage);
    if (stage->needs_resolving)
        scene_resolve(stage);
}

static void erase_sampler_numbers(scene_tile *stage) {
    for (int y = stage->area.top; y < stage->area.bottom; y++) {
        uint32_t *depths = tile_pixel(stage->canvas, 0, y) + TILE_DEPTHS_AT;
#pragma GCC unroll 16
        for (int x = 0; x < TILE_WIDTH; x += SIMD_LANES)
            simd_store(depths + x, simd_load(depths + x) & ~SAMPLER_BITS);
    }
}

/* Resolves what is there so far, after which the samplers' numbers can be used again. */
static void free_sampler_numbers(scene_tile *stage) {
    finish_opaque(stage);
    erase_sampler_numbers(stage);
    stage->sampler_count = FIRST_TEXTURED_SAMPLER;
    stage->first_general = SAMPLER_BITS + 1;
}

static void make_room_for_sampler(scene_tile *stage) {
    if ((uint32_t)stage->sampler_count == stage->first_general)
        free_sampler_numbers(stage);
}

static uint32_t general_number_for(scene_tile *stage, const face_style *style) {
    if (stage->first_general > SAMPLER_BITS ||
        stage->samplers[stage->first_general].style != style) {
        make_room_for_sampler(stage);
        stage->samplers[--stage->first_general].style = style;
    }
    return stage->first_general;
}

static uint32_t sampler_number_for(scene_tile *stage, const face_style *style) {
    if (style->is_general)
        return general_number_for(stage, style);
    if (!style->texture && !style_has_fog(style))
        return SAMPLER_FINISHED;
    stage->needs_resolving = true;
    if (!style->texture)
        return SAMPLER_FOG_ONLY;
    for (int number = stage->sampler_count - 1; number >= FIRST_TEXTURED_SAMPLER; number--) {
        const sampler *known = &stage->samplers[number];
        if (known->texture == style->texture && known->is_bilinear == style->is_bilinear)
            return number;
    }
    make_room_for_sampler(stage);
    stage->samplers[stage->sampler_count] = (sampler){style->texture, style->is_bilinear, NULL};
    return stage->sampler_count++;
}

/* Where a layer's entries start, and how many there are among the rest. */
typedef struct later_layer {
    bin_cursor start;
    int count;
} later_layer;

static void paint_layer(scene_tile *stage, later_layer *later, layer wanted) {
    for (; later->count > 0; later->start.next++) {
        const bin_entry *entry = bins_peek(&later->start);
        if (entry->layer != wanted)
            continue;
        later->count--;
        if (entry->kind == ORDER_BILLBOARD)
            scene_paint_billboard(stage, entry->item);
        else
            scene_paint_triangle(stage, entry);
    }
}

static bool is_in_scene(const bin_entry *entry, const scene *drawn) {
    return entry && entry->layer != LAYER_FLAT && style_of(entry)->scene == drawn;
}

static void draw_scene(tile *canvas, bin_cursor *cursor) {
    scene_tile stage;
    begin_scene(&stage, canvas, cursor->next);
    bin_cursor start = *cursor;
    later_layer later[LAYER_OUTLINE + 1] = {0};
    const sky_order *sky = NULL;
    for (const bin_entry *entry; is_in_scene(entry = bins_peek(cursor), stage.scene);) {
        if (entry->kind == ORDER_GEOMETRY && entry->layer == LAYER_OPAQUE) {
            uint32_t number = sampler_number_for(&stage, style_of(entry));
            cursor->next = scene_add_triangles(&stage, entry, cursor->end, number);
            continue;
        }
        if (entry->kind == ORDER_SKY)
            sky = entry->item;
        else if (later[entry->layer].count++ == 0)
            later[entry->layer].start = *cursor;
        cursor->next++;
    }

    finish_opaque(&stage);
    if (sky)
        scene_draw_sky(&stage, sky);
    paint_layer(&stage, &later[LAYER_CUTOUT], LAYER_CUTOUT);
    paint_layer(&stage, &later[LAYER_BLENDED], LAYER_BLENDED);
    if (!stage.scene->eye.is_antialiased)
        return;
    erase_sampler_numbers(&stage);
    edges_smooth(canvas, stage.area, start, bins_peek(cursor));
}

/* ---- Shadow maps ---- */

static uint16_t *shadow_row(const shadow_map *map, const tile *canvas, int y) {
    return map->texels + (ptrdiff_t)(canvas->area.top + y) * map->pitch + canvas->area.left;
}

/* Depths are rounded away from the sun, so that nothing shadows itself by that. */
static void store_shadow(const shadow_map *map, const tile *canvas) {
    float scale = SHADOW_FARTHEST / (2 * map->radius);
    float offset = SHADOW_FARTHEST + 1 - map->sun.eye.far * scale;
    for (int y = 0; y < box_height(canvas->area); y++) {
        const uint32_t *depths = tile_pixel(canvas, 0, y) + TILE_DEPTHS_AT;
        uint16_t *row = shadow_row(map, canvas, y);
        for (int x = 0; x < TILE_WIDTH; x += SIMD_LANES) {
            simd_f32 depth = simd_linear((simd_f32)~simd_load(depths + x), -scale, offset);
            simd_store_halves(row + x, (simd_u32)simd_truncate_within(depth, 0, SHADOW_FARTHEST));
        }
    }
}

static void draw_shadow(tile *canvas, bin_cursor cursor, const shadow_map *map) {
    if (!bins_peek(&cursor)) {
        for (int y = 0; y < box_height(canvas->area); y++)
            for (int x = 0; x < TILE_WIDTH; x += SIMD_LANES)
                simd_store_halves(shadow_row(map, canvas, y) + x, simd_splat(SHADOW_FARTHEST));
        return;
    }
    scene_tile stage;
    begin_scene(&stage, canvas, cursor.next);
    for (const bin_entry *entry; (entry = bins_peek(&cursor));) {
        if (entry->layer == LAYER_OPAQUE)
            cursor.next = scene_add_triangles(&stage, entry, cursor.end, SAMPLER_FINISHED);
        else
            scene_paint_triangle(&stage, cursor.next++);
    }
    scene_draw_large_triangles(&stage);
    store_shadow(map, canvas);
}

const scene_kernels SIMD_NAME(scene_kernel_table) = {draw_scene, draw_shadow};
