/* The loader thread surveys sectors; their meshes are made when they first come into view. */
#include "terrain.h"

#include "sector_mesh.h"

#include <math.h>
#include <time.h>

enum { STREAM_RADIUS = 5 };

#define SECTOR_METRES ((float)SECTOR_SIZE / METRE)
#define SECTOR_BOUND 235.0f /* a sphere round a sector and all that stands on it */
typedef struct sector {
    survey land;
    sector_meshes baked[DETAIL_COUNT], lit[DETAIL_COUNT];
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
    for (int level = 0; level < DETAIL_COUNT; level++) {
        sector_meshes_destroy(&((sector *)data)->baked[level], land->engine);
        sector_meshes_destroy(&((sector *)data)->lit[level], land->engine);
    }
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
    sc_color color = color_scaled(color_at_height(stage->weather->level_ground, 30), 0.85f);
    sc_vertex points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        ivec3 corner = {(cell.x + corners[i].x) * SECTOR_SIZE, 0,
                        (cell.y + corners[i].y) * SECTOR_SIZE};
        corner.y = clamp(landscape_height(stage->now.state->setup.landscape, corner.x, corner.z),
                         WATER_LEVEL, METRES(20));
        points[i] = (sc_vertex){.position = to_space(corner), .color = color};
    }
    sc_draw_triangle_strip(stage->view, NULL, points, COUNT_OF(points));
}

typedef struct sighting {
    sc_cell cell;
    float distance;
    bool is_shadowed; /* ships' and structures' shadows may fall on it */
} sighting;

static const sector_meshes *meshes_for(terrain *land, const scene *stage, sector *loaded,
                                       detail level) {
    bool lit = stage->level > QUALITY_LOW;
    sector_meshes *meshes = lit ? &loaded->lit[level] : &loaded->baked[level];
    if (!meshes->built)
        sector_meshes_build(meshes, land->engine, &loaded->land, level, lit);
    return meshes;
}

static void draw_layer(terrain *land, const scene *stage, sector *loaded, const sighting *seen,
                       terrain_layer layer) {
    static const scenery_name textures[] = {[LAYER_GROUND] = SCENERY_GROUND,
                                            [LAYER_CLIFF_FACING_X] = SCENERY_CLIFF,
                                            [LAYER_CLIFF_FACING_Z] = SCENERY_CLIFF,
                                            [LAYER_WATER] = SCENERY_WATER};
    float remoteness = seen->distance / stage->detail_distance;
    detail level = remoteness < 1 ? DETAIL_FINE : remoteness < 2 ? DETAIL_HALF : DETAIL_QUARTER;
    sc_mesh mesh = meshes_for(land, stage, loaded, level)->layers[layer];
    if (!mesh.id)
        return;
    /* The land's own shadows are in its meshes already. */
    sc_material material = {.filter = level == DETAIL_FINE ? stage->filter : SC_FILTER_NEAREST,
                            .unlit = stage->level == QUALITY_LOW,
                            .shading =
                                seen->is_shadowed ? SC_SHADING_PER_PIXEL : SC_SHADING_PER_VERTEX,
                            .casts_no_shadow = layer != LAYER_TREES};
    if (layer != LAYER_TREES)
        material.texture = stage->surroundings->textures[textures[layer]];
    if (layer == LAYER_WATER)
        material.scroll.y = fmodf(moment_seconds(stage->now) * 0.04f, 1);
    if (layer == LAYER_WATER && stage->level == QUALITY_HIGH) {
        material.shading = SC_SHADING_PER_PIXEL;
        material.specular = stage->weather->glitter;
        material.shininess = 40;
    }
    sc_draw_mesh(stage->view, mesh, &material, NULL);
}

static void draw_structure(const scene *stage, const structure *building) {
    sc_mat4 place = sc_mat4_translation(to_space(building->base));
    draw_model(stage, &stage->surroundings->structures[building->kind], &place, false);
}

static bool is_under_shadows(const scene *stage, sc_vec3 middle) {
    float east = fmaxf(fabsf(middle.x - stage->shadows.center.x) - SECTOR_METRES / 2, 0);
    float south = fmaxf(fabsf(middle.z - stage->shadows.center.z) - SECTOR_METRES / 2, 0);
    return sc_vec2_length(sc_v2(east, south)) < 1.15f * stage->shadows.radius;
}

/* Nearest first, so that the renderer can skip what the near cliffs hide. */
static int find_sectors_in_view(const scene *stage, sighting *found) {
    sc_vec3 eye = stage->camera.position;
    sc_cell home = cell_under(eye);
    int count = 0;
    for (int32_t y = home.y - STREAM_RADIUS; y <= home.y + STREAM_RADIUS; y++) {
        for (int32_t x = home.x - STREAM_RADIUS; x <= home.x + STREAM_RADIUS; x++) {
            sc_vec3 middle = {((float)x + 0.5f) * SECTOR_METRES, 110,
                              ((float)y + 0.5f) * SECTOR_METRES};
            bool is_shadowed = is_under_shadows(stage, middle);
            if (!is_shadowed && !sc_sphere_in_view(stage->view, middle, SECTOR_BOUND))
                continue;
            sighting seen = {{x, y}, distance_between(middle, eye), is_shadowed};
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
    for (const sighting *seen = found; seen < found + count; seen++) {
        sector *loaded = sc_get_cell(land->grid, seen->cell, NULL);
        if (!loaded) {
            draw_stand_in(stage, seen->cell);
            continue;
        }
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            scene_set_light(stage, layer == LAYER_WATER ? stage->weather->on_water
                                                        : stage->weather->on_land);
            draw_layer(land, stage, loaded, seen, layer);
        }
        scene_set_light(stage, stage->weather->on_ships);
        if (loaded->land.building.kind != STRUCTURE_NONE && seen->distance < stage->camera.far)
            draw_structure(stage, &loaded->land.building);
    }
}
