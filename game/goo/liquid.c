/* The picture's memory, and the pass that makes its pixels. */
#include "liquid.h"

#include <stdlib.h>
#include <string.h>

enum { BAND_CELLS = 4, PLANES = OWNERS + 3 + NODE_VALUES };

#define TRANSLUCENCY 0.4f
#define MARK_WHITENESS 0.45f
#define BLOBS_ACROSS_FOR_CRISP_EDGE 110.f /* larger blobs slope more gently at the shore */

/* ---- Memory ---- */

static int round_up(int value, int step) {
    return (value + step - 1) / step * step;
}

static void share_out_planes(liquid *paint, int plane_floats) {
    float *plane = paint->memory + GRID_BORDER * paint->stride + GRID_BORDER;
    for (int owner = 0; owner < OWNERS; owner++, plane += plane_floats)
        paint->heights[owner] = plane;
    for (int value = 0; value < NODE_VALUES; value++, plane += plane_floats)
        paint->nodes[value] = plane;
    paint->total = plane;
    paint->surface = plane + plane_floats;
    paint->open = paint->surface + plane_floats;
}

bool set_stage(liquid *paint, sc_engine *engine, const stage *wanted, sc_error *error) {
    int width = wanted->width, height = wanted->height;
    arena_kind kind = wanted->ground ? wanted->ground->kind : ARENAS;
    if (paint->width == width && paint->height == height && paint->scale == wanted->scale &&
        paint->is_upright == wanted->is_upright && paint->painted == kind)
        return true;
    free_liquid(paint, engine);
    *paint = (liquid){width,         height,
                      wanted->scale, wanted->is_upright,
                      kind,          .across = sqrtf((float)width * (float)height * USUAL_SHAPE)};
    paint->cell = round_up((int)paint->across, QUAD * MOST_CELLS_ACROSS) / MOST_CELLS_ACROSS;
    paint->columns = round_up(width, paint->cell) / paint->cell + 1;
    paint->rows = round_up(height, paint->cell) / paint->cell + 1;
    paint->stride = round_up(paint->columns, QUAD) + 2 * GRID_BORDER;

    int plane_floats = paint->stride * (paint->rows + 2 * GRID_BORDER);
    paint->memory = calloc((size_t)PLANES * plane_floats, sizeof(float));
    paint->floor =
        calloc((size_t)floor_stride(paint) * (height + 2 * FLOOR_BORDER), sizeof(sc_color));
    if (!paint->memory || !paint->floor) {
        free_liquid(paint, engine);
        return sc_fail(error, "out of memory for the picture; try a smaller --render-size");
    }
    share_out_planes(paint, plane_floats);
    paint_floor(paint, engine, wanted->ground);
    sc_texture_desc picture = {.width = width,
                               .height = height,
                               .kind = SC_TEXTURE_STREAMING,
                               .format = SC_PIXELS_XRGB8888};
    paint->texture = sc_create_texture(engine, &picture, error);
    return paint->texture.id != 0;
}

void free_liquid(liquid *paint, sc_engine *engine) {
    sc_destroy_texture(engine, paint->texture);
    free(paint->memory);
    free(paint->floor);
    *paint = (liquid){0};
}

/* ---- Pixels ---- */

typedef struct canvas {
    const liquid *paint;
    char *pixels;
    size_t pitch;
    float sharpness; /* turns depth into pixels from the edge, roughly */
    float bending;   /* turns tilt into pixels by which the floor seems to move */
} canvas;

/* One node value for four pixels side by side, and its change from each row to the next. */
typedef struct ramp {
    quad value, step;
} ramp;

/* A strip is four pixels wide and one cell high. */
typedef struct strip {
    int node, rows;
    quad across; /* where its pixels lie in the cell, from 0 to 1 */
    const sc_color *floor;
    char *pixels;
} strip;

static inline ramp ramp_of(const liquid *paint, const strip *part, int value) {
    const float *upper = paint->nodes[value] + part->node, *lower = upper + paint->stride;
    quad top = upper[0] + (upper[1] - upper[0]) * part->across;
    quad bottom = lower[0] + (lower[1] - lower[0]) * part->across;
    return (ramp){top, (bottom - top) * (1 / (float)paint->cell)};
}

static inline quad next_of(ramp *slope) {
    quad value = slope->value;
    slope->value += slope->step;
    return value;
}

static inline int_quad pack(quad red, quad green, quad blue) {
    return to_ints(red) << 16 | to_ints(green) << 8 | to_ints(blue);
}

/* `light` is from 0 to 1. Red and blue are scaled together, as 16-bit halves. */
static inline int_quad dimmed(int_quad colors, quad light) {
    typedef uint16_t halves __attribute__((vector_size(sizeof(quad))));
    int_quad level = to_ints(light * 256);
    halves levels = (halves)(level | level << 16);
    return (int_quad)(((halves)colors & 0xff) * levels >> 8 |
                      (((halves)colors >> 8) * levels & 0xff00));
}

static void shade_strip(const canvas *out, strip part) {
    ramp shade = ramp_of(out->paint, &part, NODE_SHADE);
    int stride = floor_stride(out->paint);
    for (int y = 0; y < part.rows; y++, part.pixels += out->pitch, part.floor += stride)
        *(int_quad *)part.pixels = dimmed(*(const int_quad *)part.floor, 1 - next_of(&shade));
}

/* The floor, so many pixels away from four that lie side by side. */
static inline int_quad refracted(const sc_color *floor, int stride, quad right, quad down) {
    int_quad offsets = to_ints(down) * stride + to_ints(right);
    return (int_quad){(int32_t)floor[offsets[0]], (int32_t)floor[offsets[1] + 1],
                      (int32_t)floor[offsets[2] + 2], (int32_t)floor[offsets[3] + 3]};
}

/* The lamp's reflection, where the surface is tilted half-way towards it, and a fainter one from
 * the far side of the room. */
static inline quad glint(quad tilt_x, quad tilt_y) {
    quad facing = LAMP_X * tilt_x + LAMP_Y * tilt_y, aside = LAMP_Y * tilt_x - LAMP_X * tilt_y;
    quad narrowing = 13 * aside * aside, off_lamp = facing - 0.48f, off_room = facing + 0.72f;
    return saturate(2.2f - narrowing - 75 * off_lamp * off_lamp) +
           positive_part(0.55f - narrowing / 4 - 90 * off_room * off_room);
}

/* Inlined, so that the deep strips, which are most of them, do nothing for the shore. */
__attribute__((always_inline)) static inline void wet_strip(const canvas *out, strip part,
                                                            bool on_shore) {
    const liquid *paint = out->paint;
    ramp red = ramp_of(paint, &part, RED), green = ramp_of(paint, &part, GREEN);
    ramp blue = ramp_of(paint, &part, BLUE), depth = ramp_of(paint, &part, NODE_DEPTH);
    ramp tilt_x = ramp_of(paint, &part, NODE_TILT_X), tilt_y = ramp_of(paint, &part, NODE_TILT_Y);
    ramp shade = ramp_of(paint, &part, NODE_SHADE), mark = ramp_of(paint, &part, NODE_MARK);
    int stride = floor_stride(paint);
    size_t pitch = out->pitch;
    float sharpness = out->sharpness, bending = out->bending;

    for (int y = 0; y < part.rows; y++, part.pixels += pitch, part.floor += stride) {
        quad cover = on_shore ? saturate(next_of(&depth) * sharpness + 0.5f) : (quad){1, 1, 1, 1};
        quad x_tilt = next_of(&tilt_x), y_tilt = next_of(&tilt_y);
        int_quad floor =
            refracted(part.floor, stride, x_tilt * (cover * bending), y_tilt * (cover * bending));

        /* The floor's alpha is its brightness, and is never over half of full scale. */
        quad lit = 255 * (1 - TRANSLUCENCY) + 2 * TRANSLUCENCY * to_floats(floor >> 24);
        quad shine = 0.92f * glint(x_tilt, y_tilt);
        shine =
            cover * (shine + (MARK_WHITENESS - MARK_WHITENESS * shine) * saturate(next_of(&mark)));
        quad white = 255 * shine;
        quad wet = (cover - shine) * lit;
        int_quad color = pack(next_of(&red) * wet + white, next_of(&green) * wet + white,
                              next_of(&blue) * wet + white);
        if (on_shore)
            color += dimmed(floor & 0xffffff, (1 - cover) * (1 - next_of(&shade)));
        *(int_quad *)part.pixels = color;
    }
}

static quad corners_of(const liquid *paint, int value, int node) {
    const float *upper = paint->nodes[value] + node, *lower = upper + paint->stride;
    return (quad){upper[0], upper[1], lower[0], lower[1]};
}

typedef enum cell_kind { BARE, SHADED, SHORE, DEEP } cell_kind;

static cell_kind kind_of_cell(const canvas *out, int node) {
    quad depths = corners_of(out->paint, NODE_DEPTH, node) * out->sharpness;
    if (any_of(depths > -0.5f))
        return any_of(depths < 0.5f) ? SHORE : DEEP;
    return any_of(corners_of(out->paint, NODE_SHADE, node) > 0) ? SHADED : BARE;
}

static void paint_cells(const canvas *out, int row) {
    const liquid *paint = out->paint;
    int top = row * paint->cell;
    int rows = top + paint->cell <= paint->height ? paint->cell : paint->height - top;
    for (int y = top; y < top + rows; y++)
        memcpy(out->pixels + y * out->pitch, floor_at(paint, 0, y),
               paint->width * sizeof(sc_color));

    for (int column = 0; column < paint->columns - 1; column++) {
        int node = row * paint->stride + column, left = column * paint->cell;
        cell_kind kind = kind_of_cell(out, node);
        for (int x = left; kind != BARE && x < left + paint->cell && x < paint->width; x += QUAD) {
            strip part = {node, rows, (QUAD_STEPS + (float)(x - left)) / (float)paint->cell,
                          floor_at(paint, x, top),
                          out->pixels + top * out->pitch + x * sizeof(sc_color)};
            if (kind == DEEP)
                wet_strip(out, part, false);
            else if (kind == SHORE)
                wet_strip(out, part, true);
            else
                shade_strip(out, part);
        }
    }
}

static void paint_band(void *user, sc_chunk band) {
    for (int row = band.begin; row < band.end; row++)
        paint_cells(user, row);
}

bool paint_liquid(liquid *paint, sc_engine *engine, const puddle *shown, sc_error *error) {
    float rim = paint->across / 55;
    canvas out = {.paint = paint,
                  .sharpness =
                      rim * larger(BLOBS_ACROSS_FOR_CRISP_EDGE * paint->scale / paint->across, 1),
                  .bending = -smaller(rim / 2, FLOOR_BORDER - 1)};
    out.pixels = sc_lock_texture(engine, paint->texture, &out.pitch, error);
    if (!out.pixels)
        return false;
    sum_heights(paint, engine, shown);
    light_nodes(paint, engine, shown);
    sc_parallel_for(engine, paint->rows - 1, BAND_CELLS, paint_band, &out);
    sc_unlock_texture(engine, paint->texture);
    return true;
}
