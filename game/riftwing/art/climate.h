/* How each landscape looks: its light, its air, and the colours of its ground and water. */
#ifndef RIFTWING_CLIMATE_H
#define RIFTWING_CLIMATE_H

#include "../rules/landscape.h"
#include "palette.h"

/* A surface takes `shade` wherever it is, and as much of `sun` as falls on it. */
typedef struct lighting {
    sc_color shade, sun;
} lighting;

/* Colours by height in metres. */
typedef struct height_ramp {
    const color_stop *stops;
    int count;
} height_ramp;

typedef struct climate {
    sc_vec3 towards_sun;
    sc_vec2 sun_in_panorama; /* the same direction, as u and v of the sky */
    sc_color sun_disc, haze;
    lighting on_land, on_water, on_ships;
    sc_color glitter; /* the sun's, on the water */

    height_ramp level_ground, steep_ground, water;
    sc_color patches; /* on high, level ground */
    bool has_facets;  /* cliffs are flat faces, and not curves */
    sc_color trees;   /* times the colour of the ground that they stand on */
    float tree_shade; /* how bright they are at the foot */
    float tree_width; /* for each metre of height */

    sc_vec3 towards_planet;
    float sun_size, planet_size, planet_tilt;
    int stars;
} climate;

const climate *climate_of(landscape_kind land);

static inline sc_color color_at_height(height_ramp ramp, float height) {
    return color_ramp(ramp.stops, ramp.count, height);
}

#endif
