/* A distant sector skips points, except along its edges: so any two neighbours share
 * all the points between them, and no crack can open. */
#include "sector_mesh.h"

#include "space.h"

#include <math.h>

enum {
    POINT_COUNT = SECTOR_POINTS * SECTOR_POINTS,
    MOST_TRIANGLES = 2 * SECTOR_SQUARES * SECTOR_SQUARES
};

/* Metres to one repeat of each texture. They divide a sector, so neighbours match. */
#define LEVEL_REPEAT 64.0f
#define CLIFF_REPEAT 128.0f
#define FACET_REPEAT 64.0f

typedef struct triangle {
    uint16_t points[3];
    uint8_t layers; /* a bit for each that it is drawn in */
    sc_vec3 normal; /* of any length */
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
                   (uint8_t)(dry << solid | wet << LAYER_WATER),
                   normal};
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

/* ---- Light ---- */

/* A mesh on its way. Its vertices hold either their light, or a normal for the engine to light. */
typedef struct draft {
    const climate *weather;
    lighting light;
    bool is_lit;
    sc_vertex vertices[3 * MOST_TRIANGLES];
    sc_vec3 normals[3 * MOST_TRIANGLES];
    uint32_t indices[3 * MOST_TRIANGLES];
    size_t vertex_count, index_count;
} draft;

static float facing_sun(const climate *weather, sc_vec3 normal) {
    return saturated(1.55f * sc_vec3_dot(normal, weather->towards_sun) + 0.1f);
}

/* The normal, turned until just `share` of the sun falls on it. The engine's light then gives the
 * same picture as the baked one, hills' shadows and all, and its own shadows and lamps add to it.
 */
static sc_vec3 bent_normal(sc_vec3 normal, sc_vec3 sun, float share) {
    sc_vec3 aside = sc_vec3_normalize(moved(normal, sun, -sc_vec3_dot(normal, sun)));
    return moved(sc_vec3_scale(sun, share), aside, sqrtf(1 - share * share));
}

static uint32_t add_vertex(draft *mesh, sc_vertex vertex, sc_vec3 normal, float share) {
    if (mesh->is_lit)
        mesh->normals[mesh->vertex_count] = bent_normal(normal, mesh->weather->towards_sun, share);
    else
        vertex.color = color_product(
            vertex.color, color_sum(mesh->light.shade, color_scaled(mesh->light.sun, share)));
    mesh->vertices[mesh->vertex_count] = vertex;
    return (uint32_t)mesh->vertex_count++;
}

/* A mesh that cannot be made is reported, and leaves a hole in the picture only. */
static sc_mesh finish_mesh(draft *mesh, sc_engine *engine) {
    sc_mesh_desc desc = {.vertices = mesh->vertices,
                         .vertex_count = mesh->vertex_count,
                         .normals = mesh->is_lit ? mesh->normals : NULL,
                         .indices = mesh->indices,
                         .index_count = mesh->index_count};
    mesh->vertex_count = mesh->index_count = 0;
    return desc.index_count ? sc_create_mesh(engine, &desc, NULL) : (sc_mesh){0};
}

/* ---- Layers ---- */

static sc_vertex ground_vertex(const survey *land, int point) {
    sc_vec3 at = local_position(land, point);
    return (sc_vertex){sc_vec3_add(land->corner, at), at.x / LEVEL_REPEAT, at.z / LEVEL_REPEAT,
                       land->points[point].land};
}

static uint32_t add_point(draft *mesh, const survey *land, int index, terrain_layer layer) {
    const survey_point *point = &land->points[index];
    sc_vertex vertex = ground_vertex(land, index);
    if (layer == LAYER_WATER) {
        vertex.position.y = to_metres(WATER_LEVEL);
        vertex.color = point->water;
        return add_vertex(mesh, vertex, UP, land->weather->towards_sun.y * point->sunshine);
    }
    if (layer != LAYER_GROUND) {
        sc_vec3 at = local_position(land, index);
        vertex.u = (layer == LAYER_CLIFF_FACING_X ? at.z : at.x) / CLIFF_REPEAT;
        vertex.v = -at.y / CLIFF_REPEAT;
    }
    return add_vertex(mesh, vertex, point->normal,
                      facing_sun(land->weather, point->normal) * point->sunshine);
}

/* A face of a crystal. The texture lies flat on it, and even in shade it has a tone of its own. */
static void add_facet(draft *mesh, const survey *land, const triangle *face) {
    sc_vec3 flat = sc_vec3_normalize(face->normal), sun = land->weather->towards_sun;
    sc_vec3 along = sc_vec3_normalize(sc_vec3_cross(UP, flat)), down = sc_vec3_cross(along, flat);
    float tone = 0.9f + 0.22f * sc_vec3_dot(flat, sc_v3(sun.z, 0.4f, -sun.x));
    for (int corner = 0; corner < 3; corner++) {
        const survey_point *point = &land->points[face->points[corner]];
        sc_vec3 at = local_position(land, face->points[corner]);
        sc_vertex vertex = {sc_vec3_add(land->corner, at), sc_vec3_dot(at, along) / FACET_REPEAT,
                            sc_vec3_dot(at, down) / FACET_REPEAT, color_scaled(point->land, tone)};
        sc_vec3 normal = sc_vec3_normalize(sc_vec3_lerp(flat, point->normal, 0.3f));
        mesh->indices[mesh->index_count++] =
            add_vertex(mesh, vertex, normal, facing_sun(land->weather, normal) * point->sunshine);
    }
}

static void add_layer(draft *mesh, const tiling *tiles, terrain_layer layer) {
    bool is_cliff = layer == LAYER_CLIFF_FACING_X || layer == LAYER_CLIFF_FACING_Z;
    uint32_t vertex_after[POINT_COUNT] = {0};
    for (const triangle *each = tiles->triangles; each < tiles->triangles + tiles->count; each++) {
        if (!(each->layers >> layer & 1))
            continue;
        if (is_cliff && mesh->weather->has_facets) {
            add_facet(mesh, tiles->land, each);
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            int point = each->points[corner];
            if (!vertex_after[point])
                vertex_after[point] = add_point(mesh, tiles->land, point, layer) + 1;
            mesh->indices[mesh->index_count++] = vertex_after[point] - 1;
        }
    }
}

/* A four-sided spire, brightest at the tip and towards the sun. */
static void add_tree(draft *mesh, const tree *plant) {
    enum { SIDES = 4 };
    static const sc_vec3 skirt[SIDES] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    sc_vertex top = {.position = moved(plant->foot, UP, plant->height), .color = plant->color};
    uint32_t tip = add_vertex(mesh, top, UP, 0.9f * plant->sunshine);
    for (uint32_t side = 0; side < SIDES; side++) {
        float light =
            mesh->weather->tree_shade + 0.4f * sc_vec3_dot(skirt[side], mesh->weather->towards_sun);
        sc_vertex foot = {
            .position = moved(plant->foot, skirt[side], plant->height * mesh->weather->tree_width),
            .color = color_scaled(plant->color, light)};
        add_vertex(mesh, foot, skirt[side], 0.9f * plant->sunshine);
        mesh->indices[mesh->index_count++] = tip;
        mesh->indices[mesh->index_count++] = tip + 1 + side;
        mesh->indices[mesh->index_count++] = tip + 1 + (side + 1) % SIDES;
    }
}

void sector_meshes_build(sector_meshes *meshes, sc_engine *engine, const survey *land, detail level,
                         bool lit) {
    tiling tiles = {.land = land};
    int size = 1 << level;
    for (int row = 0; row < SECTOR_SQUARES; row += size)
        for (int column = 0; column < SECTOR_SQUARES; column += size)
            add_square(&tiles, row, column, size);
    draft mesh = {.weather = land->weather, .is_lit = lit};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        mesh.light = layer == LAYER_WATER ? land->weather->on_water : land->weather->on_land;
        if (layer != LAYER_TREES)
            add_layer(&mesh, &tiles, layer);
        else if (level == DETAIL_FINE)
            for (int i = 0; i < land->tree_count; i++)
                add_tree(&mesh, &land->trees[i]);
        meshes->layers[layer] = finish_mesh(&mesh, engine);
    }
    meshes->built = true;
}

void sector_meshes_destroy(sector_meshes *meshes, sc_engine *engine) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        sc_destroy_mesh(engine, meshes->layers[layer]);
    *meshes = (sector_meshes){0};
}
