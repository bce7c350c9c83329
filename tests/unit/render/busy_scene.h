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

#endif
