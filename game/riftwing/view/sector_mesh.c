/* A distant sector skips points, except along its edges: so any two neighbours share
 * all the points between them, and no crack can open. */
#include "sector_mesh.h"

#include "../art/palette.h"
#include "space.h"

#include <math.h>

enum {
    POINT_COUNT = SECTOR_POINTS * SECTOR_POINTS,
    MOST_TRIANGLES = 2 * SECTOR_SQUARES * SECTOR_SQUARES
};

/* Metres to one repeat of each texture. They divide a sector, so neighbours match. */
#define GROUND_REPEAT 64.0f
#define CLIFF_REPEAT 128.0f
#define WATER_REPEAT 64.0f

typedef struct triangle {
    uint16_t points[3];
    uint8_t layers; /* a bit for each that it is drawn in */
} triangle;

typedef struct tiling {
    const survey *land;
    triangle triangles[MOST_TRIANGLES];
    int count;
} tiling;

static sc_vec3 local_position(const survey *land, int point) {
    int row = point / SECTOR_POINTS, column = point % SECTOR_POINTS;
    return sc_v3(to_metres(column * LATTICE_STEP), land->points[point].height,
                 to_metres(row * LATTICE_STEP));
}

static void add_triangle(tiling *tiles, int first, int second, int third) {
    sc_vec3 a = local_position(tiles->land, first), b = local_position(tiles->land, second);
    sc_vec3 c = local_position(tiles->land, third);
    sc_vec3 normal = sc_vec3_cross(sc_vec3_sub(b, a), sc_vec3_sub(c, a));
    bool is_cliff = normal.x * normal.x + normal.z * normal.z > 0.5f * normal.y * normal.y;
    terrain_layer solid = !is_cliff                           ? LAYER_GROUND
                          : fabsf(normal.x) > fabsf(normal.z) ? LAYER_CLIFF_FACING_X
                                                              : LAYER_CLIFF_FACING_Z;
    bool dry = a.y > 0 || b.y > 0 || c.y > 0, wet = a.y <= 0 || b.y <= 0 || c.y <= 0;
    tiles->triangles[tiles->count++] =
        (triangle){{(uint16_t)first, (uint16_t)second, (uint16_t)third},
                   (uint8_t)(dry << solid | wet << LAYER_WATER)};
}

/* A fan from the north-west corner, as landscape_surface splits a square. */
static void add_square(tiling *tiles, int row, int column, int size) {
    const int south = SECTOR_POINTS, east = 1;
    const struct {
        int step;
        bool on_edge;
    } sides[] = {{south, column == 0},
                 {east, row + size == SECTOR_SQUARES},
                 {-south, column + size == SECTOR_SQUARES},
                 {-east, row == 0}};
    int rim[4 << DETAIL_QUARTER], count = 0, point = row * SECTOR_POINTS + column;
    for (int side = 0; side < COUNT_OF(sides); side++) {
        for (int i = 0; i < (sides[side].on_edge ? size : 1); i++)
            rim[count++] = point + sides[side].step * i;
        point += sides[side].step * size;
    }
    for (int i = 1; i + 1 < count; i++)
        add_triangle(tiles, rim[0], rim[i], rim[i + 1]);
}

static sc_vertex layer_vertex(const survey *land, int point, terrain_layer layer) {
    sc_vec3 at = local_position(land, point);
    sc_vertex vertex = {.position = sc_vec3_add(land->corner, at),
                        .color = land->points[point].land};
    if (layer == LAYER_GROUND) {
        vertex.u = at.x / GROUND_REPEAT;
        vertex.v = at.z / GROUND_REPEAT;
    } else if (layer == LAYER_WATER) {
        vertex.position.y = to_metres(WATER_LEVEL);
        vertex.u = at.x / WATER_REPEAT;
        vertex.v = at.z / WATER_REPEAT;
        vertex.color = land->points[point].water;
    } else {
        vertex.u = (layer == LAYER_CLIFF_FACING_X ? at.z : at.x) / CLIFF_REPEAT;
        vertex.v = -at.y / CLIFF_REPEAT;
    }
    return vertex;
}

/* A mesh that cannot be made is reported, and leaves a hole in the picture only. */
static sc_mesh create_mesh(sc_engine *engine, const sc_vertex *vertices, size_t vertex_count,
                           const uint32_t *indices, size_t index_count) {
    sc_mesh_desc desc = {.vertices = vertices,
                         .vertex_count = vertex_count,
                         .indices = indices,
                         .index_count = index_count};
    return index_count ? sc_create_mesh(engine, &desc, NULL) : (sc_mesh){0};
}

static sc_mesh build_layer(sc_engine *engine, const tiling *tiles, terrain_layer layer) {
    sc_vertex vertices[POINT_COUNT];
    uint32_t indices[3 * MOST_TRIANGLES], vertex_after[POINT_COUNT] = {0};
    size_t vertex_count = 0, index_count = 0;
    for (int i = 0; i < tiles->count; i++) {
        for (int corner = 0; corner < 3 && (tiles->triangles[i].layers >> layer & 1); corner++) {
            int point = tiles->triangles[i].points[corner];
            if (!vertex_after[point]) {
                vertices[vertex_count++] = layer_vertex(tiles->land, point, layer);
                vertex_after[point] = (uint32_t)vertex_count;
            }
            indices[index_count++] = vertex_after[point] - 1;
        }
    }
    return create_mesh(engine, vertices, vertex_count, indices, index_count);
}

/* Each tree is a four-sided spire, brightest at the tip and towards the sun. */
static sc_mesh build_trees(sc_engine *engine, const survey *land) {
    enum { SIDES = 4 };
    static const sc_vec3 skirt[SIDES] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    sc_vertex vertices[MOST_TREES * (SIDES + 1)];
    uint32_t indices[MOST_TREES * SIDES * 3];
    size_t vertex_count = 0, index_count = 0;
    for (const tree *each = land->trees; each < land->trees + land->tree_count; each++) {
        uint32_t tip = (uint32_t)vertex_count;
        vertices[vertex_count++] =
            (sc_vertex){.position = moved(each->foot, UP, each->height), .color = each->color};
        for (uint32_t side = 0; side < SIDES; side++) {
            float light = 0.62f + 0.4f * sc_vec3_dot(skirt[side], TOWARDS_SUN);
            vertices[vertex_count++] =
                (sc_vertex){.position = moved(each->foot, skirt[side], each->height * 0.3f),
                            .color = color_scaled(each->color, light)};
            indices[index_count++] = tip;
            indices[index_count++] = tip + 1 + side;
            indices[index_count++] = tip + 1 + (side + 1) % SIDES;
        }
    }
    return create_mesh(engine, vertices, vertex_count, indices, index_count);
}

void sector_meshes_build(sector_meshes *meshes, sc_engine *engine, const survey *land,
                         detail level) {
    tiling tiles = {.land = land};
    int size = 1 << level;
    for (int row = 0; row < SECTOR_SQUARES; row += size)
        for (int column = 0; column < SECTOR_SQUARES; column += size)
            add_square(&tiles, row, column, size);
    for (int layer = 0; layer < LAYER_TREES; layer++)
        meshes->layers[layer] = build_layer(engine, &tiles, layer);
    if (level == DETAIL_FINE)
        meshes->layers[LAYER_TREES] = build_trees(engine, land);
    meshes->built = true;
}

void sector_meshes_destroy(sector_meshes *meshes, sc_engine *engine) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        sc_destroy_mesh(engine, meshes->layers[layer]);
    *meshes = (sector_meshes){0};
}
