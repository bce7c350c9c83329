/* A program that shows one of the pinned scenes, for the self-test and for the tests. */
#ifndef PROBE_SELFTEST_GALLERY_H
#define PROBE_SELFTEST_GALLERY_H

#include <scanout/scanout.h>

typedef struct gallery {
    const char *scene;
    sc_texture ball, checks, target, rings;
    sc_mesh cube;
} gallery;

sc_game gallery_game(gallery *art);

#endif
