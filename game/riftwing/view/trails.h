/* Ribbons behind wing tips and engines. */
#ifndef RIFTWING_TRAILS_H
#define RIFTWING_TRAILS_H

#include "scene.h"

enum {
    TRAIL_POINTS = 12,
    TRAILED_SHIPS = 64 /* fighters take the lowest slots, so these are the ones that matter */
};

typedef struct trail {
    sc_vec3 points[TRAIL_POINTS]; /* the newest first */
    int count;
} trail;

typedef struct trails {
    trail of_ship[TRAILED_SHIPS][2]; /* a pilot has one for each wing; an enemy has one */
} trails;

void trails_step(trails *all, const world *state);
void trails_draw(const trails *all, const scene *stage);

#endif
