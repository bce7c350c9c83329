/* One sector of the landscape, measured and coloured. This is the loader thread's work. */
#ifndef RIFTWING_SURVEY_H
#define RIFTWING_SURVEY_H

#include "../art/climate.h"

enum {
    SECTOR_SQUARES = SECTOR_SIZE / LATTICE_STEP,
    SECTOR_POINTS = SECTOR_SQUARES + 1,
    MOST_TREES = 28
};

typedef struct survey_point {
    float height;
    sc_vec3 normal;
    float sunshine;       /* from 0, in the shadow of other land, to 1 */
    sc_color land, water; /* before any light */
} survey_point;

/* On the glacier, a splinter of ice. */
typedef struct tree {
    sc_vec3 foot;
    float height, sunshine;
    sc_color color;
} tree;

typedef struct survey {
    const climate *weather;
    sc_vec3 corner;                                     /* north-west, at the water's level */
    survey_point points[SECTOR_POINTS * SECTOR_POINTS]; /* row by row, southwards */
    structure building;
    tree trees[MOST_TREES];
    int tree_count;
} survey;

void survey_sector(landscape_kind land, survey *result, sc_cell sector);

#endif
