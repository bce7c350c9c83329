/* Padding is left out of an identity, and so are addresses in the order buffers, which take turns:
 * what lies there counts instead. Any other address counts together with its resource's version. */
#include "engine/render/orders/signatures.h"

#include <stddef.h>
#include <string.h>

#include "engine/base/prefetch.h"

#define CELL_FACTOR UINT64_C(0xd1342543de82ef95)

/* A new field must become part of an identity. */
#define LISTED(type, bytes) \
    _Static_assert(sizeof(void *) != 8 || sizeof(type) == (bytes), "add the field below")
LISTED(blit_order, 40);
LISTED(sprite, 64);
LISTED(mirrored_order, 96);
LISTED(sprite_effects, 136);
LISTED(gradient_order, 64);
LISTED(stroke_order, 44);
LISTED(path_paint, 96);
LISTED(path_order, 88);
LISTED(triangle_order, 160);
LISTED(scene, 136);
LISTED(face_style, 256);
LISTED(sky_order, 40);
LISTED(billboard_order, 96);
LISTED(geometry_order, 120);

/* The identity of the note that was asked for last, which the next orders mostly share. */
typedef struct memo {
    const void *note;
    uint64_t identity;
} memo;

typedef struct reader {
    memo ramp, style, scene, lights;
    uint64_t scenes; /* so far: two that are alike still have a depth buffer each */
} reader;

static inline __attribute__((always_inline)) uint64_t with_bytes(uint64_t hash, const void *bytes,
                                                                 size_t size) {
    uint64_t pair[2];
    const char *next = bytes;
    for (; size >= sizeof pair; size -= sizeof pair, next += sizeof pair) {
        memcpy(pair, next, sizeof pair);
        hash = signature_mix(hash, pair[0], pair[1]);
    }
    if (size == 0)
        return hash;
    pair[0] = pair[1] = 0;
    memcpy(pair, next, size);
    return signature_mix(hash, pair[0], pair[1]);
}

static uint64_t with_array(uint64_t hash, const void *bytes, size_t size) {
    return with_bytes(signature_mix(hash, size, 0), bytes, size);
}

/* The fields from `first` to `last`, which have no padding between them. */
#define with_fields(hash, owner, first, last) \
    with_bytes(hash, &(owner)->first,         \
               (size_t)((const char *)(&(owner)->last + 1) - (const char *)&(owner)->first))

/* ---- Two dimensions ---- */

static inline uint64_t with_sprite(uint64_t hash, const sprite *drawn) {
    uint32_t reach;
    memcpy(&reach, &drawn->shape.reach, sizeof reach);
    hash = with_fields(hash, drawn, source, shape.height);
    return signature_mix(hash, (uint64_t)reach << 32 | drawn->tint,
                         drawn->shape.is_upright << 1 | drawn->is_bilinear);
}

static uint64_t with_mirrored(uint64_t hash, const mirrored_order *mirrored) {
    const int32_t axes[] = {mirrored->x.sum, mirrored->x.is_mirrored, mirrored->y.sum,
                            mirrored->y.is_mirrored};
    return with_bytes(with_sprite(hash, &mirrored->plain.sprite), axes, sizeof axes);
}

static uint64_t with_effects(uint64_t hash, const sprite_effects *effects) {
    hash = with_fields(signature_mix(hash, effects->flash, effects->is_sliced), &effects->lookup,
                       indices, swap_version);
    for (int i = 0; effects->is_sliced && i < 2; i++)
        hash = with_fields(hash, &effects->slices[i], along, repeats);
    return hash;
}

static uint64_t with_paint(uint64_t hash, reader *seen, paint_kind kind, const path_paint *paint) {
    hash = with_fields(hash, paint, u, v);
    if (kind == PAINT_SHADOW)
        return with_bytes(hash, &paint->shadow, sizeof paint->shadow);
    if (kind == PAINT_TEXTURE || kind == PAINT_EFFECT) {
        hash = with_sprite(hash, &paint->texture);
        return kind == PAINT_EFFECT ? with_effects(hash, paint->effects) : hash;
    }
    const color_ramp *ramp = paint->ramp;
    if (seen->ramp.note != ramp)
        seen->ramp = (memo){ramp, with_array(0, ramp->colors, ramp->count * sizeof *ramp->colors)};
    return signature_mix(hash, seen->ramp.identity, 0);
}

static uint64_t with_path(uint64_t hash, reader *seen, const path_order *path) {
    const path_data *data = &path->data;
    hash = signature_mix(hash, path->paint << 16 | path->clip_level << 8 | path->is_even_odd,
                         path->pen != NULL);
    hash = with_fields(hash, path, color, stretch);
    hash = with_array(hash, data->points, data->point_count * sizeof *data->points);
    hash = with_array(hash, data->verbs, data->verb_count);
    if (path->pen)
        hash = with_fields(hash, path->pen, width, dash_offset);
    return path->details ? with_paint(hash, seen, path->paint, path->details) : hash;
}

static uint64_t with_triangle(uint64_t hash, const triangle_order *triangle) {
    hash = with_bytes(hash, triangle->corners, sizeof triangle->corners);
    hash =
        with_sprite(signature_mix(hash, triangle->color, triangle->is_shaded), &triangle->texture);
    return triangle->is_shaded ? with_bytes(hash, triangle->channels, sizeof triangle->channels)
                               : hash;
}

/* ---- Three dimensions ---- */

static uint64_t with_image(uint64_t hash, const image *texture) {
    return signature_mix(hash, (uintptr_t)texture, texture ? texture->lifetime.version : 0);
}

static uint64_t with_shadow_map(uint64_t hash, const shadow_map *map) {
    if (!map)
        return signature_mix(hash, 0, 0);
    return with_fields(with_bytes(hash, &map->sun.eye, sizeof map->sun.eye), map, direction, depth);
}

static uint64_t style_identity(reader *seen, const face_style *style) {
    if (seen->scene.note != style->scene)
        seen->scene = (memo){style->scene, with_fields(++seen->scenes, style->scene, header, fog)};
    const light_set *lights = style->point_lights;
    if (lights && seen->lights.note != lights)
        seen->lights = (memo){lights, with_array(lights->per_vertex, lights->lights,
                                                 lights->count * sizeof *lights->lights)};
    uint64_t hash = signature_mix(0, seen->scene.identity, lights ? seen->lights.identity : 0);
    hash = with_shadow_map(with_shadow_map(hash, style->shadow), style->casts_into);
    hash = with_image(with_image(hash, style->texture), style->pixels.emission_texture);
    hash = with_image(hash, style->pixels.light_map);
    /* A style is cleared before it is filled in, padding and all. */
    hash = with_fields(hash, style, header, depth_scale);
    return with_fields(with_fields(hash, style, light, light), style, pixels.light, scroll);
}

static uint64_t with_style(uint64_t hash, reader *seen, const scene_item *item) {
    if (seen->style.note != item->style)
        seen->style = (memo){item->style, style_identity(seen, item->style)};
    return signature_mix(hash, seen->style.identity, 0);
}

static uint64_t with_sky(uint64_t hash, const sky_order *sky) {
    hash = with_fields(hash, sky, zenith, face_count);
    for (const cube_face *face = sky->faces; face < sky->faces + sky->face_count; face++)
        hash = with_bytes(with_image(hash + face->turn, face->texture), &face->texels,
                          sizeof face->texels);
    return hash;
}

static uint64_t with_posing(uint64_t hash, const posing *posed) {
    const mesh_rig *rig = posed->shape->rig;
    hash = with_array(hash, posed->matrices,
                      posed->is_skinned ? rig->joint_count * sizeof *posed->matrices : 0);
    return with_array(hash, posed->weights, rig->target_count * sizeof *posed->weights);
}

static uint64_t with_geometry(uint64_t hash, const geometry_order *geometry) {
    const meshlet *part = geometry->meshlets;
    if (geometry->mesh_version == 0) {
        const uint8_t *end = meshlet_corners(part) + 3 * part->triangle_count;
        return with_array(hash + part->vertex_count, part->fields,
                          (size_t)(end - (const uint8_t *)part->fields));
    }
    hash = with_fields(hash, geometry, meshlets, mesh_version);
    return geometry->posed ? with_posing(hash, geometry->posed) : hash;
}

/* ---- Any order ---- */

static uint64_t rarer_identity(reader *seen, const order *header) {
    uint64_t hash = with_bytes(0, header, sizeof *header);
    const void *whole = header;
    switch (header->kind) {
    case ORDER_FILL:
        return signature_mix(hash, ((const fill_order *)whole)->color, 0);
    case ORDER_SPRITE:
        return with_sprite(hash, &((const sprite_order *)whole)->sprite);
    case ORDER_MIRRORED:
        return with_mirrored(hash, whole);
    case ORDER_EFFECT:
        return with_effects(with_mirrored(hash, whole), ((const effect_order *)whole)->effects);
    case ORDER_GRADIENT: {
        const gradient_order *gradient = whole;
        hash = with_fields(hash, gradient, shape.u, shape.is_upright);
        return with_fields(hash, gradient, shape.reach, bottom_right);
    }
    case ORDER_STROKE:
        return with_fields(hash, (const stroke_order *)whole, color, reach);
    case ORDER_POLYGON: {
        const polygon_order *polygon = whole;
        return with_array(hash + polygon->color, polygon->edges,
                          polygon->edge_count * sizeof *polygon->edges);
    }
    case ORDER_PATH:
        return with_path(hash, seen, whole);
    case ORDER_TRIANGLE:
        return with_triangle(hash, whole);
    case ORDER_SKY:
        return with_sky(with_style(hash, seen, whole), whole);
    case ORDER_BILLBOARD: {
        const billboard_order *billboard = whole;
        hash = with_sprite(with_style(hash, seen, whole), &billboard->sprite);
        return with_fields(hash, billboard, distance, distance);
    }
    default:
        return with_geometry(with_style(hash, seen, whole), whole);
    }
}

/* Orders in a row that have one area, as a scene's have, go over their cells together. */
typedef struct order_run {
    pixel_box area;
    uint64_t sum, factor;
} order_run;

/* As in binning, two by two cells are the usual case, and are all written whether or not they
 * differ. */
static inline void add_run(const signature_grid *grid, order_run run) {
    int left = run.area.left >> grid->size.width_bits, top = run.area.top >> grid->size.height_bits;
    int right = (run.area.right - 1) >> grid->size.width_bits;
    int bottom = (run.area.bottom - 1) >> grid->size.height_bits;
    if (((right - left) | (bottom - top)) > 1) {
        for (int y = top; y <= bottom; y++)
            for (uint64_t *at = signature_row(grid, y) + left, *last = at + (right - left);
                 at <= last; at++)
                *at = *at * run.factor + run.sum;
        return;
    }
    uint64_t *upper = signature_row(grid, top), *lower = signature_row(grid, bottom);
    uint64_t before[4] = {upper[left], upper[right], lower[left], lower[right]};
    upper[left] = before[0] * run.factor + run.sum;
    upper[right] = before[1] * run.factor + run.sum;
    lower[left] = before[2] * run.factor + run.sum;
    lower[right] = before[3] * run.factor + run.sum;
}

void signatures_add(signature_grid *whole, const segment *first, uint32_t pass) {
    const signature_grid grid = *whole;
    reader seen = {0};
    for (const segment *orders = first; orders && grid.columns > 0; orders = orders->next_in_pass) {
        order_run run = {.area = {0, 0, 1, 1}, 0, 1};
        for (const char *next = (const char *)(orders + 1);
             orders->pass == pass && next < orders->end;) {
            const order *header = (const order *)next;
            prefetch_to_read(next, PREFETCH_BYTES);
            next += header->bytes;
            if (header->kind == ORDER_NOTE)
                continue;
            uint64_t identity = kind_is_blit(header->kind)
                                    ? with_bytes(0, header, offsetof(blit_order, texture))
                                    : rarer_identity(&seen, header);
            if (memcmp(&header->area, &run.area, sizeof run.area) == 0) {
                run = (order_run){run.area, run.sum * CELL_FACTOR + identity,
                                  run.factor * CELL_FACTOR};
            } else {
                add_run(&grid, run);
                run = (order_run){header->area, identity, CELL_FACTOR};
            }
        }
        add_run(&grid, run);
    }
}

static bool reshape(signature_grid *grid, grid_step size, int columns, int rows) {
    bool has_room =
        array_reserve(&grid->cells, &grid->capacity, (size_t)columns * rows, sizeof *grid->cells);
    *grid = (signature_grid){grid->cells, grid->capacity, size, has_room ? columns : 0,
                             has_room ? rows : 0};
    return grid->columns * grid->rows > 0;
}

void signatures_start(signature_grid *grid, grid_step size, int width, int height, uint64_t seed) {
    reshape(grid, size, ((width - 1) >> size.width_bits) + 1,
            ((height - 1) >> size.height_bits) + 1);
    for (int i = 0; i < grid->columns * grid->rows; i++)
        grid->cells[i] = seed;
}

void signatures_copy(signature_grid *to, const signature_grid *from) {
    if (reshape(to, from->size, from->columns, from->rows))
        memcpy(to->cells, from->cells, sizeof *to->cells * to->columns * to->rows);
}
