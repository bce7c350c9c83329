#include "engine/render/draw/frame.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_if/base/memory.h"

/* An order of a few bytes can name thousands of triangles, so the arena may grow much larger than a
 * buffer. */
enum {
    FIRST_ARENA = 256 << 10,
    ARENA_BUFFERS = sizeof(void *) >= 8 ? 64 : 8,
    ARENA_BASE = 16 << 20
};

/* The phases after these are numbered as the targets' passes are. */
enum { BEFORE_PHASES = -2, BINNING_PHASE = -1, SHADOW_PHASE = 0 };

typedef struct worker_memory {
    tile canvas;
    binner bins;
} worker_memory;

bool frame_prepare(frame_drawing *drawing, const render_config *config) {
    drawing->kernels = SIMD_PICK(render_kernel_table, config->simd);
    drawing->worker_bytes = max_int(config->workers, 1) * sizeof(worker_memory);
    drawing->workers = kif_reserve_memory(drawing->worker_bytes);
    drawing->arena_limit = config->channel_bytes < SIZE_MAX / 4 / ARENA_BUFFERS
                               ? config->channel_bytes * ARENA_BUFFERS + ARENA_BASE
                               : SIZE_MAX / 4;
    if (drawing->arena_limit > MAX_ENTRY_DISTANCE)
        drawing->arena_limit = MAX_ENTRY_DISTANCE;
    drawing->arena.memory = kif_reserve_memory(FIRST_ARENA);
    drawing->arena.capacity = FIRST_ARENA;
    return drawing->workers && drawing->arena.memory;
}

void frame_release(frame_drawing *drawing) {
    kif_release_memory(drawing->workers, drawing->worker_bytes);
    kif_release_memory(drawing->arena.memory, drawing->arena.capacity);
    changes_free(&drawing->changes);
    for (int i = 0; i < BUFFER_COUNT; i++) {
        free(drawing->signatures[i].picture.cells);
        free(drawing->signatures[i].interface.cells);
    }
    taps_free(&drawing->taps);
    free(drawing->picture);
}

/* ---- Starting ---- */

/* Those that cast shadows count twice, as they are binned once more for the sun. */
static int count_segments(const recording *recorded) {
    int count = 0;
    for (size_t channel = 0; channel < COUNT_OF(recorded->last_segments); channel++)
        for (const segment *at = recorded->last_segments[channel]; at; at = at->previous)
            count += at->shadow ? 2 : 1;
    return count;
}

static size_t pass_count(const recording *recorded) {
    return recorded->target_count +
           2; /* the picture's is the first, and the interface's the last */
}

/* Lists the segment's shadow map if it is new, and returns what stands for the segment in the map's
 * pass. NULL if the arena is used up. */
static segment *link_casters(frame_drawing *drawing, const segment *casters) {
    shadow_map *map = casters->shadow;
    if (drawing->shadows != map) {
        map->pitch = tiles_across(map->size) * TILE_WIDTH + CACHE_LINE_BYTES / sizeof *map->texels;
        map->texels = arena_take(&drawing->arena, sizeof *map->texels * map->pitch * map->size);
        map->casters = NULL;
        map->next = drawing->shadows;
        drawing->shadows = map;
    }
    segment *proxy = map->texels ? arena_take(&drawing->arena, sizeof *proxy) : NULL;
    if (!proxy)
        return NULL;
    *proxy = (segment){.pass = casters->pass,
                       .target = casters->target,
                       .shadow = map,
                       .casters = casters,
                       .next_in_pass = map->casters};
    map->casters = proxy;
    return proxy;
}

/* Backwards, since that is how segments are linked, and so each pass's list comes out forwards. */
static void link_segments(frame_drawing *drawing) {
    const recording *recorded = drawing->recorded;
    memset(drawing->passes, 0, pass_count(recorded) * sizeof(segment *));
    int index = drawing->segment_count;
    for (int channel = COUNT_OF(recorded->last_segments) - 1; channel >= 0; channel--) {
        for (segment *at = recorded->last_segments[channel]; at; at = at->previous) {
            size_t pass = at->pass == INTERFACE_PASS ? pass_count(recorded) - 1 : at->pass;
            at->next_in_pass = drawing->passes[pass];
            drawing->passes[pass] = at;
            if (at->shadow)
                drawing->segments[--index] = link_casters(drawing, at);
            drawing->segments[--index] = at;
        }
    }
}

/* What it held is lost. It never settles for a smaller step, or a game would take more memory under
 * a higher limit, and might fail there. */
static bool grow_arena(frame_drawing *drawing) {
    frame_arena *arena = &drawing->arena;
    size_t limit = drawing->arena_limit;
    size_t wanted = arena->capacity < limit / 2 ? 2 * arena->capacity : limit;
    char *memory = wanted > arena->capacity ? kif_reserve_memory(wanted) : NULL;
    if (!memory) {
        drawing->shortages |= wanted > arena->capacity ? SHORT_OF_MEMORY : SHORT_OF_CAPACITY;
        return false;
    }
    kif_release_memory(arena->memory, arena->capacity);
    arena->memory = memory;
    arena->capacity = wanted;
    return true;
}

static void refuse_segment(frame_drawing *drawing, segment *orders) {
    orders->tile_starts = NULL;
    unsigned count = orders->casters != NULL;
    for (const char *next = (const char *)(orders + 1); !orders->casters && next < orders->end;) {
        const order *header = (const order *)next;
        count += header->kind != ORDER_NOTE;
        next += header->bytes;
    }
    drawing->orders_refused += count;
}

/* Empties the arena, and lists the segments in it. */
static void start_binning(frame_drawing *drawing) {
    const recording *recorded = drawing->recorded;
    drawing->arena.used = 0;
    drawing->invalid_so_far = 0;
    drawing->shadows = NULL;
    drawing->segment_count = count_segments(recorded);
    size_t pointers = (size_t)drawing->segment_count + pass_count(recorded);
    do
        drawing->segments = arena_take(&drawing->arena, pointers * sizeof(segment *));
    while (!drawing->segments && grow_arena(drawing));
    drawing->arena.has_run_out = false;
    if (drawing->segments) {
        drawing->passes = (const segment **)drawing->segments + drawing->segment_count;
        link_segments(drawing);
    } else {
        drawing->orders_refused += drawing->segment_count;
        drawing->segment_count = 0;
        changes_forget(&drawing->changes);
    }
}

static bool make_picture(frame_drawing *drawing) {
    int width = drawing->recorded->width, height = drawing->recorded->height;
    pixel_box had = drawing->picture ? image_area(drawing->picture) : (pixel_box){0};
    if (had.right != width || had.bottom != height) {
        free(drawing->picture);
        drawing->picture = image_create(width, height, false);
        drawing->changes.picture.key = 0;
    }
    return drawing->picture != NULL;
}

/* Short of memory, the picture is scaled plainly and the interface left out. */
static void plan_composition(frame_drawing *drawing) {
    const recording *recorded = drawing->recorded;
    const composition *plan = &recorded->composition;
    bool composes = recorded->has_interface ||
                    taps_differ_from_nearest(plan, recorded->width, recorded->height);
    drawing->has_picture = (composes || recorded->keeps_picture) && make_picture(drawing);
    drawing->is_composed = composes && drawing->has_picture &&
                           taps_prepare(&drawing->taps, plan, recorded->width, recorded->height);
    if (composes && !drawing->is_composed)
        drawing->shortages |= SHORT_OF_MEMORY;
    for (int i = 0; drawing->is_composed && i < drawing->output_count; i++)
        drawing->outputs[i].placement = drawing->outputs[i].composed;
}

void render_start(frame_drawing *drawing, int buffer, const render_target *targets, int count) {
    drawing->recorded = &drawing->recordings[buffer];
    memcpy(drawing->outputs, targets, count * sizeof *targets);
    drawing->output_count = count;
    drawing->phase = BEFORE_PHASES;
    drawing->is_rationed = false;
    if (!targets->targets_only) {
        plan_composition(drawing);
        const recording *recorded = drawing->recorded;
        const recorded_signatures *signs = &drawing->signatures[buffer];
        frame_signatures frame = {&signs->picture,
                                  recorded->width,
                                  recorded->height,
                                  drawing->has_picture,
                                  drawing->is_composed ? &recorded->composition : NULL,
                                  &signs->interface};
        changes_plan(&drawing->changes, &frame, drawing->outputs, count);
    }
    start_binning(drawing);
}

/* ---- Phases ---- */

static pixel_box composed_area(const frame_drawing *drawing) {
    const composition *plan = &drawing->recorded->composition;
    return (pixel_box){0, 0, plan->width, plan->height};
}

static pixel_box picture_of(const frame_drawing *drawing, const segment *orders) {
    if (orders && orders->casters)
        return orders->shadow->sun.header.area;
    if (orders && orders->target)
        return image_area(orders->target);
    if (orders && orders->pass == INTERFACE_PASS)
        return composed_area(drawing);
    return (pixel_box){0, 0, drawing->recorded->width, drawing->recorded->height};
}

static int tile_count(pixel_box picture) {
    return tiles_across(picture.right) * tiles_down(picture.bottom);
}

static int screen_phase(const frame_drawing *drawing) {
    return (int)drawing->recorded->target_count + 1;
}

static int last_phase(const frame_drawing *drawing) {
    if (drawing->outputs[0].targets_only)
        return screen_phase(drawing) - 1;
    return screen_phase(drawing) + drawing->is_composed;
}

static pixel_box area_of_phase(const frame_drawing *drawing) {
    return drawing->phase > screen_phase(drawing) ? composed_area(drawing)
                                                  : picture_of(drawing, drawing->pass);
}

static bool has_borders(const frame_drawing *drawing) {
    for (int i = 0; i < drawing->output_count && drawing->changes.needs_borders; i++) {
        const placement *fit = &drawing->outputs[i].placement;
        kif_box inner = placement_clip(fit, fit->box);
        if (inner.width < fit->surface_width || inner.height < fit->surface_height)
            return true;
    }
    return false;
}

static int shadow_tile_count(const shadow_map *map) {
    return map->texels ? tile_count(map->sun.header.area) : 0;
}

static int count_shadow_tiles(const frame_drawing *drawing) {
    int count = 0;
    for (const shadow_map *map = drawing->shadows; map; map = map->next)
        count += shadow_tile_count(map);
    return count;
}

static bool is_empty(const tile_mask *tiles) {
    return !tiles->is_whole && tiles->count == 0;
}

static const tile_mask *tiles_of_phase(const frame_drawing *drawing) {
    return drawing->phase > screen_phase(drawing) ? &drawing->changes.composed_tiles
                                                  : &drawing->changes.picture_tiles;
}

static bool has_nothing_to_draw(const frame_drawing *drawing) {
    const change_tracker *changes = &drawing->changes;
    return drawing->recorded->target_count == 0 &&
           (drawing->outputs[0].targets_only ||
            (is_empty(&changes->picture_tiles) &&
             (!drawing->is_composed || is_empty(&changes->composed_tiles))));
}

static int start_phase(frame_drawing *drawing) {
    int phase = drawing->phase, screen = screen_phase(drawing);
    if (has_nothing_to_draw(drawing) || (phase >= screen && is_empty(tiles_of_phase(drawing))))
        return 0;
    if (phase == BINNING_PHASE)
        return drawing->segment_count;
    if (phase == SHADOW_PHASE)
        return count_shadow_tiles(drawing);
    int pass = phase < screen ? phase : phase == screen ? 0 : screen;
    drawing->pass = drawing->segments ? drawing->passes[pass] : NULL;
    int tiles = tile_count(area_of_phase(drawing));
    if (phase < screen)
        return drawing->pass ? tiles : 0;
    return tiles + (phase == last_phase(drawing) && has_borders(drawing) ? BORDER_COUNT : 0);
}

/* Which segments missed out depends on timing, so all are binned again: in a larger arena, or else
 * in turn by one task. */
static int bin_again(frame_drawing *drawing) {
    drawing->is_rationed = !grow_arena(drawing);
    if (drawing->is_rationed)
        changes_forget(&drawing->changes);
    start_binning(drawing);
    return drawing->is_rationed ? 1 : drawing->segment_count;
}

int render_next_phase(frame_drawing *drawing) {
    if (drawing->phase == BINNING_PHASE) {
        if (drawing->arena.has_run_out)
            return bin_again(drawing);
        drawing->orders_invalid += drawing->invalid_so_far;
    }
    int tasks = 0;
    while (tasks == 0 && drawing->phase < last_phase(drawing)) {
        drawing->phase++;
        tasks = start_phase(drawing);
    }
    return tasks;
}

/* ---- Tasks ---- */

static void bin_segment(frame_drawing *drawing, segment *orders, binner *bins) {
    if (drawing->arena.has_run_out || (!orders->target && drawing->outputs[0].targets_only) ||
        (orders->pass == INTERFACE_PASS && !drawing->is_composed))
        return;
    pixel_box picture = picture_of(drawing, orders);
    bins->kernels = drawing->kernels;
    bins->arena = &drawing->arena;
    const tile_mask *wanted = orders->pass == INTERFACE_PASS ? &drawing->changes.composed_tiles
                                                             : &drawing->changes.picture_tiles;
    bins->wanted = orders->target || wanted->is_whole ? NULL : wanted;
    bins_fill(bins, orders, picture.right, picture.bottom);
    if (bins->invalid && !orders->casters)
        drawing->invalid_so_far += bins->invalid;
}

/* A segment that does not fit is dropped whole, and leaves its room to later ones. */
static void bin_what_fits(frame_drawing *drawing, binner *bins) {
    frame_arena *arena = &drawing->arena;
    arena->has_run_out = false;
    for (int i = 0; i < drawing->segment_count; i++) {
        if (!drawing->segments[i]) {
            drawing->orders_refused++;
            continue;
        }
        size_t used = arena->used;
        bin_segment(drawing, drawing->segments[i], bins);
        if (atomic_exchange(&arena->has_run_out, false)) {
            arena->used = used;
            refuse_segment(drawing, drawing->segments[i]);
        }
    }
}

static void copy_to_image(const tile *canvas, image *texture) {
    pixel_box area = canvas->area;
    for (int y = area.top; y < area.bottom; y++)
        memcpy(image_row(texture, y) + area.left, tile_pixel(canvas, 0, y - area.top),
               box_width(area) * sizeof(uint32_t));
}

static bool has_entries(bin_cursor cursor) {
    return bins_peek(&cursor) != NULL;
}

static void draw_target_tile(const frame_drawing *drawing, tile *canvas, bin_cursor cursor) {
    if (!has_entries(cursor))
        return;
    image *texture = drawing->pass->target;
    pixel_box area = canvas->area;
    size_t bytes = box_width(area) * sizeof(uint32_t);
    for (int y = area.top; y < area.bottom; y++)
        memcpy(tile_pixel(canvas, 0, y - area.top), image_row(texture, y) + area.left, bytes);
    drawing->kernels->draw_tile(canvas, cursor, false);
    copy_to_image(canvas, texture);
    image_finish_part(texture, area);
}

static void write_out(frame_drawing *drawing, const tile *canvas) {
    for (int i = 0; i < drawing->output_count && !drawing->changes.is_repeat; i++)
        drawing->kernels->write_tile(canvas, &drawing->outputs[i]);
}

static void draw_screen_tile(frame_drawing *drawing, tile *canvas, bin_cursor cursor) {
    drawing->kernels->draw_tile(canvas, cursor, true);
    if (drawing->has_picture)
        copy_to_image(canvas, drawing->picture);
    if (!drawing->is_composed)
        write_out(drawing, canvas);
}

static bool is_plain(const placement *fit) {
    return fit->rotation == 0 && fit->picture_width == fit->surface_width &&
           fit->picture_height == fit->surface_height && fit->box.x == 0 && fit->box.y == 0 &&
           fit->box.width == fit->surface_width && fit->box.height == fit->surface_height;
}

static void compose_tile(frame_drawing *drawing, tile *canvas, bin_cursor cursor) {
    bool goes_straight_out = !has_entries(cursor) && drawing->output_count == 1 &&
                             is_plain(&drawing->outputs[0].placement);
    drawing->kernels->scale_tile(canvas, drawing->picture, &drawing->taps,
                                 goes_straight_out ? drawing->outputs : NULL);
    if (goes_straight_out)
        return;
    drawing->kernels->draw_tile(canvas, cursor, false);
    write_out(drawing, canvas);
}

static void place_tile(tile *canvas, pixel_box picture, int index) {
    int columns = tiles_across(picture.right);
    int left = index % columns * TILE_WIDTH, top = index / columns * TILE_HEIGHT;
    canvas->area = box_within(picture, left, top, left + TILE_WIDTH, top + TILE_HEIGHT);
}

static void draw_shadow_tile(const frame_drawing *drawing, tile *canvas, int index) {
    const shadow_map *map = drawing->shadows;
    for (; index >= shadow_tile_count(map); map = map->next)
        index -= shadow_tile_count(map);
    place_tile(canvas, map->sun.header.area, index);
    map->sun.kernels->draw_shadow(canvas, (bin_cursor){.later = map->casters, .tile_index = index},
                                  map);
}

void render_run_task(frame_drawing *drawing, int task, int worker) {
    if (drawing->phase == BINNING_PHASE) {
        binner *bins = &drawing->workers[worker].bins;
        if (drawing->is_rationed)
            bin_what_fits(drawing, bins);
        else
            bin_segment(drawing, drawing->segments[task], bins);
        return;
    }
    tile *canvas = &drawing->workers[worker].canvas;
    if (drawing->phase == SHADOW_PHASE) {
        draw_shadow_tile(drawing, canvas, task);
        return;
    }
    pixel_box picture = area_of_phase(drawing);
    if (task >= tile_count(picture)) {
        for (int i = 0; i < drawing->output_count; i++)
            drawing->kernels->write_border(task - tile_count(picture), &drawing->outputs[i]);
        return;
    }
    if (drawing->phase >= screen_phase(drawing) && !tile_mask_has(tiles_of_phase(drawing), task))
        return;
    place_tile(canvas, picture, task);
    bin_cursor cursor = {.later = drawing->pass, .tile_index = task};
    if (drawing->phase > screen_phase(drawing))
        compose_tile(drawing, canvas, cursor);
    else if (drawing->phase == screen_phase(drawing))
        draw_screen_tile(drawing, canvas, cursor);
    else
        draw_target_tile(drawing, canvas, cursor);
}

bool render_is_repeat(const frame_drawing *drawing) {
    return drawing->changes.is_repeat;
}

bool render_drew_most(const frame_drawing *drawing) {
    const tile_mask *tiles = &drawing->changes.picture_tiles;
    return !drawing->changes.is_repeat && (tiles->is_whole || 2 * tiles->count >= tiles->most);
}

int render_damage(const frame_drawing *drawing, kif_box *boxes, int capacity) {
    return changes_list_damage(&drawing->changes, boxes, capacity);
}
