/* A seeded frame that uses every drawing call. It needs no cmocka, and is the same on every CPU. */
#ifndef TESTS_BUSY_SCENE_H
#define TESTS_BUSY_SCENE_H

#include "tests/unit/render/offscreen.h"

typedef struct busy_scene {
    uint64_t seed;
    bool is_wild; /* then some numbers are NaN, infinite or huge, and some handles stale */
    kif_simd simd;
    int threads;
} busy_scene;

/* Draws it, at a size, rotation and format that the seed picks. */
uint64_t busy_scene_hash(busy_scene scene, render_counts *counts);
/* The same for the calls of shapes.h. */
uint64_t busy_shapes_hash(busy_scene scene, render_counts *counts);
/* And for point lights, shadows and all else that is shaded for each pixel. */
uint64_t busy_lights_hash(busy_scene scene, render_counts *counts);
/* And for skins and morph targets. */
uint64_t busy_poses_hash(busy_scene scene, render_counts *counts);

/* For those. */
uint32_t busy_bits(uint64_t *state);
float busy_number(uint64_t *state, bool is_wild, float low, float high);
uint64_t busy_finish(offscreen *screen, render_counts *counts); /* draws, hashes and destroys */

#endif
