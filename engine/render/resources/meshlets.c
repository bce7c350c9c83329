#include "engine/render/resources/meshlets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/simd/dispatch.h"

/* The meshlet that is being gathered. */
typedef struct gatherer {
    const triangle_list *list;
    uint8_t *slot_hints; /* for each vertex of the list: its slot, if `sources` agrees */
    uint32_t *gaps;      /* for each too: 0 if its triangles close round it */
    size_t next_triangle;
    int vertex_count, triangle_count;
    uint32_t sources[MESHLET_VERTICES];
    sc_vec3 normals[MESHLET_VERTICES];
    uint8_t corners[3 * MESHLET_TRIANGLES];
} gatherer;

void meshlet_set_vertex(const meshlet *part, int index, const sc_vertex *vertex, sc_vec3 normal) {
    const float numbers[FIELD_COUNT] = {
        [FIELD_X] = vertex->position.x, [FIELD_Y] = vertex->position.y,
        [FIELD_Z] = vertex->position.z, [FIELD_U] = vertex->u,
        [FIELD_V] = vertex->v,          [FIELD_NORMAL_X] = normal.x,
        [FIELD_NORMAL_Y] = normal.y,    [FIELD_NORMAL_Z] = normal.z};
    uint32_t *to = part->fields + index;
    size_t stride = part->vertex_count;
#pragma GCC unroll 9
    for (int field = 0; field < FIELD_COUNT; field++)
        memcpy(to + field * stride, &numbers[field], sizeof *to);
    to[FIELD_COLOR * stride] = vertex->color ? vertex->color : SC_WHITE;
}

sc_vec3 meshlets_face_normal(const triangle_list *list, size_t triangle) {
    const uint32_t *corners = &list->corners[3 * triangle];
    return mesh_normal_of(list->vertices[corners[0]].position, list->vertices[corners[1]].position,
                          list->vertices[corners[2]].position);
}

static bool are_alike(sc_vec3 a, sc_vec3 b) {
    return sc_vec3_dot(a, b) > 0.99999f;
}

/* Flat triangles share a vertex only if they lie in one plane. */
static uint8_t slot_for(gatherer *part, uint32_t source, sc_vec3 face_normal) {
    const sc_vec3 *normals = part->list->normals;
    int slot = part->slot_hints[source];
    if (slot < part->vertex_count && part->sources[slot] == source &&
        (normals || are_alike(part->normals[slot], face_normal)))
        return slot;
    slot = part->vertex_count++;
    part->sources[slot] = source;
    part->normals[slot] = normals ? sc_vec3_normalize(normals[source]) : face_normal;
    return part->slot_hints[source] = slot;
}

static bool gather_next(gatherer *part) {
    const triangle_list *list = part->list;
    part->vertex_count = part->triangle_count = 0;
    while (part->next_triangle < list->triangle_count && part->triangle_count < MESHLET_TRIANGLES &&
           part->vertex_count <= MESHLET_VERTICES - 3) {
        size_t triangle = part->next_triangle++;
        sc_vec3 normal = {0};
        if (!list->normals)
            normal = sc_vec3_normalize(meshlets_face_normal(list, triangle));
        uint8_t *corners = &part->corners[3 * part->triangle_count++];
        for (int i = 0; i < 3; i++)
            corners[i] = slot_for(part, list->corners[3 * triangle + i], normal);
    }
    return part->triangle_count > 0;
}

static sphere bounds_of(const sc_vertex *vertices, const uint32_t *chosen, size_t count) {
    sc_vec3 low = vertices[chosen[0]].position, high = low;
    for (size_t i = 1; i < count; i++)
        mesh_enclose(&low, &high, vertices[chosen[i]].position);
    sc_vec3 center = sc_vec3_lerp(low, high, 0.5f);
    float farthest = 0;
    for (size_t i = 0; i < count; i++) {
        sc_vec3 offset = sc_vec3_sub(vertices[chosen[i]].position, center);
        farthest = max_float(farthest, sc_vec3_dot(offset, offset));
    }
    return (sphere){center, sqrtf(farthest)};
}

static size_t bytes_to_store(const gatherer *part) {
    return meshlet_bytes(part->vertex_count, part->triangle_count) +
           (part->vertex_count + 3) / 4 * 4 +
           (part->list->light_map_coords ? part->vertex_count * sizeof(sc_vec2) : 0);
}

/* Returns the memory after them. */
static void *store_light_map_coords(const gatherer *part, meshlet *stored, float *u) {
    float *v = u + part->vertex_count;
    for (int slot = 0; slot < part->vertex_count; slot++) {
        u[slot] = part->list->light_map_coords[part->sources[slot]].x;
        v[slot] = part->list->light_map_coords[part->sources[slot]].y;
    }
    stored->light_map_u = u;
    stored->light_map_v = v;
    return v + part->vertex_count;
}

static meshlet store(const gatherer *part, void *memory) {
    const sc_vertex *vertices = part->list->vertices;
    meshlet stored = {memory, part->vertex_count, part->triangle_count,
                      .bounds = bounds_of(vertices, part->sources, part->vertex_count)};
    for (int slot = 0; slot < part->vertex_count; slot++)
        meshlet_set_vertex(&stored, slot, &vertices[part->sources[slot]], part->normals[slot]);
    memcpy(meshlet_corners(&stored), part->corners, 3 * part->triangle_count);
    memory = (char *)memory + meshlet_bytes(part->vertex_count, part->triangle_count);
    if (part->list->light_map_coords)
        memory = store_light_map_coords(part, &stored, memory);
    uint8_t *is_inner = memory;
    for (int slot = 0; slot < part->vertex_count; slot++)
        is_inner[slot] = part->list->normals && part->gaps[part->sources[slot]] == 0;
    stored.is_inner = is_inner;
    return stored;
}

/* Gathers twice: to measure, and to store. */
static mesh *gather_all(gatherer *part) {
    int count = 0;
    uint64_t bytes = sizeof(mesh) + SIMD_MAX_BYTES, slots = 0;
    for (; gather_next(part); count++, slots += part->vertex_count)
        bytes += sizeof(meshlet) + bytes_to_store(part);
    bytes += slots * sizeof(uint32_t);
    mesh *built = bytes < SIZE_MAX ? calloc(1, bytes) : NULL;
    if (!built)
        return NULL;

    uint32_t *sources = (uint32_t *)&built->meshlets[count];
    char *memory = (char *)(sources + slots);
    built->sources = sources;
    built->source_count = part->list->vertex_count;
    built->is_flat = !part->list->normals;
    for (part->next_triangle = 0; gather_next(part); sources += part->vertex_count) {
        memcpy(sources, part->sources, part->vertex_count * sizeof *sources);
        built->meshlets[built->meshlet_count++] = store(part, memory);
        memory += bytes_to_store(part);
    }
    return built;
}

/* Round an inner vertex, each neighbour comes once before it and once after it. */
static void find_gaps(const triangle_list *list, uint32_t *gaps) {
    for (const uint32_t *at = list->corners; at < list->corners + 3 * list->triangle_count;
         at += 3) {
        gaps[at[0]] += at[1] - at[2];
        gaps[at[1]] += at[2] - at[0];
        gaps[at[2]] += at[0] - at[1];
    }
}

mesh *meshlets_build(const triangle_list *list) {
    gatherer part = {.list = list,
                     .slot_hints = calloc(list->vertex_count, 1),
                     .gaps = calloc(list->vertex_count, sizeof *part.gaps)};
    if (part.gaps)
        find_gaps(list, part.gaps);
    mesh *built = part.slot_hints && part.gaps ? gather_all(&part) : NULL;
    free(part.slot_hints);
    free(part.gaps);
    if (built)
        built->bounds = bounds_of(list->vertices, list->corners, 3 * list->triangle_count);
    return built;
}
