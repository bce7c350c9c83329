/* The painters of the landscapes' textures, and the noise that all painters use. Each gives the
 * colour at (u, v), where both run from 0 to 1. */
#ifndef RIFTWING_PAINTERS_H
#define RIFTWING_PAINTERS_H

#include "climate.h"

/* ---- Noise, from 0 to 1. It repeats with the texture, so its counts are powers of two. ---- */

float speckle(int column, int row, int layer);
float clouds(float u, float v, int columns, int rows, int octaves);

/* The piece of a shattered sheet that a point is on. */
typedef struct shard {
    float tone;     /* the same all over it */
    sc_vec2 offset; /* from its middle, and */
    float rim;      /* to its nearest edge, both in widths of a piece */
} shard;

shard shatter(float u, float v, int columns, int rows);

static inline sc_color grey(float brightness) {
    return color_scaled(SC_WHITE, brightness);
}

/* ---- Surfaces, which repeat, and take their colour from the vertices ---- */

sc_color paint_soil(float u, float v);
sc_color paint_sandstone(float u, float v);
sc_color paint_river(float u, float v);
sc_color paint_snow(float u, float v);
sc_color paint_ice(float u, float v);
sc_color paint_sea(float u, float v);

/* ---- Skies ---- */

sc_color paint_dusk(float u, float v);
sc_color paint_dusk_planet(float u, float v);
sc_color paint_aurora(float u, float v);
sc_color paint_night_planet(float u, float v);

#endif
