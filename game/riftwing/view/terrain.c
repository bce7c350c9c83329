/* The loader thread surveys sectors; their meshes are made when they first come into view. */
#include "terrain.h"

#include "../art/palette.h"
#include "sector_mesh.h"

#include <math.h>
#include <time.h>

enum { STREAM_RADIUS = 5 };

#define SECTOR_METRES ((float)SECTOR_SIZE / METRE)
#define SECTOR_BOUND 235.0f /* a sphere round a sector and all that stands on it */
typedef struct sector {
    survey land;
    sector_meshes meshes[DETAIL_COUNT];
} sector;

static sc_cell_status load_sector(void *user, sc_cell cell, void *data, sc_error *error) {
    const terrain *land = user;
    (void)error;
    if (land->delay)
        nanosleep(&(struct timespec){land->delay / 1000, land->delay % 1000 * 1000000L}, NULL);
    survey_sector(land->kind, &((sector *)data)->land, cell);
    return SC_CELL_READY;
}

static void evict_sector(void *user, sc_cell cell, void *data) {
    const terrain *land = user;
    (void)cell;
    for (int level = 0; level < DETAIL_COUNT; level++)
        sector_meshes_destroy(&((sector *)data)->meshes[level], land->engine);
}

static bool open_grid(terrain *land, sc_error *error) {
    land->grid = sc_create_grid(land->engine,
                                &(sc_grid_desc){.cell_bytes = sizeof(sector),
                                                .radius = STREAM_RADIUS,
                                                .viewpoints = MAX_PILOTS,
                                                .load = load_sector,
                                                .evicted = evict_sector,
                                                .user = land,
                                                .never_wait = land->delay > 0},
                                error);
    return land->grid != NULL;
}

bool terrain_open(terrain *land, sc_engine *engine, int delay, sc_error *error) {
    *land = (terrain){.engine = engine, .delay = delay};
    return open_grid(land, error);
}

void terrain_close(terrain *land) {
    sc_destroy_grid(land->grid);
    land->grid = NULL;
}

static sc_cell cell_under(sc_vec3 point) {
    return (sc_cell){(int32_t)floorf(point.x / SECTOR_METRES),
                     (int32_t)floorf(point.z / SECTOR_METRES)};
}

void terrain_follow(terrain *land, landscape_kind kind, const sc_camera *cameras, int count) {
    if (kind != land->kind) {
        terrain_close(land); /* which waits for the loader, the only other reader of `kind` */
        land->kind = kind;
        open_grid(land, NULL);
    }
    sc_cell viewpoints[MAX_PILOTS];
    for (int i = 0; i < count; i++)
        viewpoints[i] = cell_under(cameras[i].position);
    sc_update_grid(land->grid, viewpoints, count);
}

/* For a sector that is late: a plain slab through its corners, so that there is still ground. */
static void draw_stand_in(const scene *stage, sc_cell cell) {
    static const sc_cell corners[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    sc_vertex points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        ivec3 corner = {(cell.x + corners[i].x) * SECTOR_SIZE, 0,
                        (cell.y + corners[i].y) * SECTOR_SIZE};
        corner.y = clamp(landscape_height(stage->now.state->setup.landscape, corner.x, corner.z),
                         WATER_LEVEL, METRES(20));
        points[i] = (sc_vertex){.position = to_space(corner), .color = SC_RGB(206, 146, 104)};
    }
    sc_draw_triangle_strip(stage->view, NULL, points, COUNT_OF(points));
}

static void draw_sector(terrain *land, const scene *stage, sector *loaded, float distance) {
    static const texture_name textures[] = {[LAYER_GROUND] = TEXTURE_GROUND,
                                            [LAYER_CLIFF_FACING_X] = TEXTURE_CLIFF,
                                            [LAYER_CLIFF_FACING_Z] = TEXTURE_CLIFF,
                                            [LAYER_WATER] = TEXTURE_WATER};
    float remoteness = distance / stage->detail_distance;
    detail level = remoteness < 1 ? DETAIL_FINE : remoteness < 2 ? DETAIL_HALF : DETAIL_QUARTER;
    sector_meshes *meshes = &loaded->meshes[level];
    if (!meshes->built)
        sector_meshes_build(meshes, land->engine, &loaded->land, level);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        sc_material material = {.filter = level == DETAIL_FINE ? stage->filter : SC_FILTER_NEAREST,
                                .unlit = true};
        if (layer != LAYER_TREES)
            material.texture = stage->assets->textures[textures[layer]];
        if (layer == LAYER_WATER)
            material.scroll.y = fmodf(moment_seconds(stage->now) * 0.04f, 1);
        if (meshes->layers[layer].id)
            sc_draw_mesh(stage->view, meshes->layers[layer], &material, NULL);
    }
    const structure *building = &loaded->land.building;
    if (building->kind != STRUCTURE_NONE && distance < stage->camera.far) {
        sc_mat4 place = sc_mat4_translation(to_space(building->base));
        draw_model(stage, &stage->assets->structures[building->kind], &place, false);
    }
}

typedef struct sighting {
    sc_cell cell;
    float distance;
} sighting;

/* Nearest first, so that the renderer can skip what the near cliffs hide. */
static int find_sectors_in_view(const scene *stage, sighting *found) {
    sc_vec3 eye = stage->camera.position;
    sc_cell home = cell_under(eye);
    int count = 0;
    for (int32_t y = home.y - STREAM_RADIUS; y <= home.y + STREAM_RADIUS; y++) {
        for (int32_t x = home.x - STREAM_RADIUS; x <= home.x + STREAM_RADIUS; x++) {
            sc_vec3 middle = {((float)x + 0.5f) * SECTOR_METRES, 110,
                              ((float)y + 0.5f) * SECTOR_METRES};
            if (!sc_sphere_in_view(stage->view, middle, SECTOR_BOUND))
                continue;
            sighting seen = {{x, y}, distance_between(middle, eye)};
            int place = count++;
            for (; place > 0 && found[place - 1].distance > seen.distance; place--)
                found[place] = found[place - 1];
            found[place] = seen;
        }
    }
    return count;
}

void terrain_draw(terrain *land, const scene *stage) {
    sighting found[(2 * STREAM_RADIUS + 1) * (2 * STREAM_RADIUS + 1)];
    int count = find_sectors_in_view(stage, found);
    for (int i = 0; i < count; i++) {
        sector *loaded = sc_get_cell(land->grid, found[i].cell, NULL);
        if (loaded)
            draw_sector(land, stage, loaded, found[i].distance);
        else
            draw_stand_in(stage, found[i].cell);
    }
}
