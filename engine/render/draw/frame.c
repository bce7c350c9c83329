#include <string.h>

#include "engine/render/reserve.h"
#include "engine/render/state.h"

/* An order of a few bytes can name thousands of triangles, so the arena is much larger than a
 * buffer. Like a buffer it costs only what is used. */
enum { ARENA_BUFFERS = sizeof(void *) >= 8 ? 64 : 8, SMALLEST_ARENA = 16 << 20 };

/* The phases after binning are numbered as the targets' passes are. */
enum { BEFORE_PHASES = -1, BINNING_PHASE = 0 };

typedef struct worker_memory {
    tile canvas;
    binner bins;
} worker_memory;

static size_t worker_bytes(const renderer *render) {
    return max_int(render->config.workers, 1) * sizeof(worker_memory);
}

bool frame_prepare(renderer *render) {
    frame_drawing *drawing = &render->drawing;
    drawing->workers = reserve_memory(worker_bytes(render));
    frame_arena *arena = &drawing->arena;
    size_t wanted = render->config.channel_bytes < SIZE_MAX / 4 / ARENA_BUFFERS
                        ? render->config.channel_bytes * ARENA_BUFFERS + SMALLEST_ARENA
                        : SIZE_MAX / 4;
    for (; !arena->memory && wanted >= SMALLEST_ARENA; wanted /= 2) {
        arena->memory = reserve_memory(wanted);
        arena->capacity = wanted;
    }
    return drawing->workers && arena->memory;
}

void frame_release(renderer *render) {
    frame_drawing *drawing = &render->drawing;
    reserve_release(drawing->workers, worker_bytes(render));
    reserve_release(drawing->arena.memory, drawing->arena.capacity);
    damage_free(&drawing->damage);
}

/* ---- Starting ---- */

static int count_segments(const recording *recorded) {
    int count = 0;
    for (size_t channel = 0; channel < COUNT_OF(recorded->channels); channel++)
        for (const segment *at = recorded->channels[channel].last_segment; at; at = at->previous)
            count++;
    return count;
}

/* Backwards, since that is how segments are linked, and so each pass's list comes out forwards. */
static void link_segments(frame_drawing *drawing) {
    const recording *recorded = drawing->recorded;
    memset(drawing->passes, 0, (recorded->target_count + 1) * sizeof(segment *));
    int index = drawing->segment_count;
    for (int channel = COUNT_OF(recorded->channels) - 1; channel >= 0; channel--) {
        const char *end = recorded->channels[channel].end;
        for (segment *at = recorded->channels[channel].last_segment; at; at = at->previous) {
            at->end = end;
            end = (const char *)at;
            at->next_in_pass = drawing->passes[at->pass];
            drawing->passes[at->pass] = at;
            drawing->segments[--index] = at;
        }
    }
}

void render_start(renderer *render, int buffer, const render_target *target) {
    frame_drawing *drawing = &render->drawing;
    const recording *recorded = &render->recordings[buffer];
    drawing->recorded = recorded;
    drawing->target = *target;
    drawing->phase = BEFORE_PHASES;
    damage_start(&drawing->damage, target);

    atomic_store(&drawing->arena.used, 0);
    drawing->segment_count = count_segments(recorded);
    size_t pointers = (size_t)drawing->segment_count + recorded->target_count + 1;
    drawing->segments = arena_take(&drawing->arena, pointers * sizeof(segment *));
    if (drawing->segments) {
        drawing->passes = (const segment **)drawing->segments + drawing->segment_count;
        link_segments(drawing);
    } else {
        drawing->orders_refused += drawing->segment_count;
        drawing->segment_count = 0;
    }
}

/* ---- Phases ---- */

static pixel_box picture_of(const frame_drawing *drawing, const segment *orders) {
    if (orders && orders->target)
        return image_area(orders->target);
    return (pixel_box){0, 0, drawing->recorded->width, drawing->recorded->height};
}

static int tile_count(pixel_box picture) {
    return tiles_across(picture.right) * tiles_down(picture.bottom);
}

static int screen_phase(const frame_drawing *drawing) {
    return (int)drawing->recorded->target_count + 1;
}

static bool has_borders(const placement *place) {
    return place->box.width < place->surface_width || place->box.height < place->surface_height;
}

static int start_phase(frame_drawing *drawing) {
    if (drawing->phase == BINNING_PHASE)
        return drawing->segment_count;
    bool is_screen = drawing->phase == screen_phase(drawing);
    drawing->pass = drawing->segments ? drawing->passes[is_screen ? 0 : drawing->phase] : NULL;
    int tiles = tile_count(picture_of(drawing, drawing->pass));
    if (is_screen)
        return tiles + (has_borders(&drawing->target.placement) ? BORDER_COUNT : 0);
    return drawing->pass ? tiles : 0;
}

int render_next_phase(renderer *render) {
    frame_drawing *drawing = &render->drawing;
    int tasks = 0;
    while (tasks == 0 && drawing->phase < screen_phase(drawing)) {
        drawing->phase++;
        tasks = start_phase(drawing);
    }
    if (tasks == 0)
        damage_finish(&drawing->damage);
    return tasks;
}

/* ---- Tasks ---- */

static void bin_segment(renderer *render, segment *orders, binner *bins) {
    frame_drawing *drawing = &render->drawing;
    pixel_box picture = picture_of(drawing, orders);
    bins->kernels = render->kernels;
    bins->arena = &drawing->arena;
    bins_fill(bins, orders, picture.right, picture.bottom);
    if (bins->refused)
        drawing->orders_refused += bins->refused;
    if (bins->invalid)
        drawing->orders_invalid += bins->invalid;
}

static void draw_target_tile(const renderer *render, tile *canvas, bin_cursor cursor) {
    if (!bins_peek(&cursor))
        return;
    image *sheet = render->drawing.pass->target;
    pixel_box area = canvas->area;
    size_t bytes = box_width(area) * sizeof(uint32_t);
    for (int y = area.top; y < area.bottom; y++)
        memcpy(tile_pixel(canvas, 0, y - area.top), image_row(sheet, y) + area.left, bytes);
    render->kernels->draw_tile(canvas, cursor, false);
    for (int y = area.top; y < area.bottom; y++)
        memcpy(image_row(sheet, y) + area.left, tile_pixel(canvas, 0, y - area.top), bytes);
    image_finish_part(sheet, area);
}

static void draw_screen_tile(renderer *render, tile *canvas, bin_cursor cursor) {
    render->kernels->draw_tile(canvas, cursor, true);
    damage_note(&render->drawing.damage, canvas);
    render->kernels->write_tile(canvas, &render->drawing.target);
}

void render_run_task(renderer *render, int task, int worker) {
    frame_drawing *drawing = &render->drawing;
    if (drawing->phase == BINNING_PHASE) {
        bin_segment(render, drawing->segments[task], &drawing->workers[worker].bins);
        return;
    }
    pixel_box picture = picture_of(drawing, drawing->pass);
    if (task >= tile_count(picture)) {
        render->kernels->write_border(task - tile_count(picture), &drawing->target);
        return;
    }
    tile *canvas = &drawing->workers[worker].canvas;
    int columns = tiles_across(picture.right);
    int left = task % columns * TILE_WIDTH, top = task / columns * TILE_HEIGHT;
    canvas->area = box_within(picture, left, top, left + TILE_WIDTH, top + TILE_HEIGHT);
    bin_cursor cursor = {.later = drawing->pass, .tile_index = task};
    if (drawing->phase == screen_phase(drawing))
        draw_screen_tile(render, canvas, cursor);
    else
        draw_target_tile(render, canvas, cursor);
}

int render_damage(const renderer *render, kif_box *boxes, int capacity) {
    return damage_list(&render->drawing.damage, boxes, capacity);
}
