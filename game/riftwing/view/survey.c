/* Colour comes from height and slope, and shadows from looking towards the sun. */
#include "survey.h"

#include "space.h"

#include <math.h>

enum { BORDERED = SECTOR_POINTS + 2, PATCH_SHIFT = 14, LAYER_PATCH = 20 };

/* From 0, in full shadow, to 1. The edge is soft, which hides how far apart the points are. */
static float sunshine(landscape_kind land, ivec3 point) {
    static const float distances[] = {22, 34, 53, 82, 127, 197, 305};
    sc_vec3 sun = climate_of(land)->towards_sun;
    float least = 1;
    for (int i = 0; i < COUNT_OF(distances); i++) {
        float distance = distances[i];
        ivec3 along = {(int32_t)(sun.x * distance * METRE), (int32_t)(sun.y * distance * METRE),
                       (int32_t)(sun.z * distance * METRE)};
        ivec3 probe = vector_add(point, along);
        float clearance = to_metres(probe.y - landscape_height(land, probe.x, probe.z));
        least = fminf(least, 0.55f + 3.5f * clearance / distance);
    }
    return saturated(least);
}

static sc_color soil_color(const climate *weather, ivec3 point, sc_vec3 normal) {
    float patch = (float)landscape_noise(point.x, point.z, PATCH_SHIFT, LAYER_PATCH) / UNIT;
    float height = to_metres(point.y);
    sc_color soil = color_at_height(weather->level_ground, height * (1 + 0.35f * patch));
    if (height > 60)
        soil = sc_mix_colors(soil, weather->patches, 0.6f * smooth_step(0.2f, 0.8f, patch));
    return sc_mix_colors(soil, color_at_height(weather->steep_ground, height),
                         smooth_step(0.93f, 0.74f, normal.y));
}

static survey_point measure(landscape_kind land, ivec3 point, sc_vec3 normal) {
    const climate *weather = climate_of(land);
    return (survey_point){
        .height = to_metres(point.y),
        .normal = normal,
        .sunshine = sunshine(land, (ivec3){point.x, greater(point.y, WATER_LEVEL), point.z}),
        .land = soil_color(weather, point, normal),
        .water = color_at_height(weather->water, to_metres(point.y))};
}

static void plant_trees(landscape_kind land, survey *result, ivec3 corner) {
    enum { ATTEMPTS = 70, TREE_LINE = METRES(17) };
    sc_random dice = {sc_scramble((uint32_t)corner.x, (uint32_t)corner.z)};
    for (int i = 0; i < ATTEMPTS && result->tree_count < MOST_TREES; i++) {
        int32_t east = sc_random_int(&dice, 0, SECTOR_SIZE - 1);
        int32_t south = sc_random_int(&dice, 0, SECTOR_SIZE - 1);
        ivec3 foot = {corner.x + east, 0, corner.z + south};
        const survey_point *near =
            &result->points[south / LATTICE_STEP * SECTOR_POINTS + east / LATTICE_STEP];
        if (near->height < 4 || near->height > to_metres(TREE_LINE) ||
            landscape_noise(foot.x, foot.z, PATCH_SHIFT, LAYER_PATCH + 1) < 0)
            continue;
        foot.y = landscape_surface(land, foot.x, foot.z);
        result->trees[result->tree_count++] =
            (tree){.foot = to_space(foot),
                   .height = (float)sc_random_int(&dice, 7, 13),
                   .sunshine = near->sunshine,
                   .color = color_product(near->land, result->weather->trees)};
    }
}

void survey_sector(landscape_kind land, survey *result, sc_cell sector) {
    ivec3 corner = {sector.x * SECTOR_SIZE, WATER_LEVEL, sector.y * SECTOR_SIZE};
    int32_t heights[BORDERED][BORDERED];
    for (int row = 0; row < BORDERED; row++)
        for (int column = 0; column < BORDERED; column++)
            heights[row][column] = landscape_height(land, corner.x + (column - 1) * LATTICE_STEP,
                                                    corner.z + (row - 1) * LATTICE_STEP);
    for (int row = 0; row < SECTOR_POINTS; row++) {
        for (int column = 0; column < SECTOR_POINTS; column++) {
            ivec3 point = {corner.x + column * LATTICE_STEP, heights[row + 1][column + 1],
                           corner.z + row * LATTICE_STEP};
            ivec3 normal = {heights[row + 1][column] - heights[row + 1][column + 2],
                            2 * LATTICE_STEP,
                            heights[row][column + 1] - heights[row + 2][column + 1]};
            result->points[row * SECTOR_POINTS + column] =
                measure(land, point, sc_vec3_normalize(to_space(normal)));
        }
    }
    result->weather = climate_of(land);
    result->corner = to_space(corner);
    result->building = landscape_structure(land, sector.x, sector.y);
    plant_trees(land, result, corner);
}
