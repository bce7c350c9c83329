/* The landscape as it is seen: sectors that stream in around the cameras. */
#ifndef RIFTWING_TERRAIN_H
#define RIFTWING_TERRAIN_H

#include "scene.h"

typedef struct terrain {
    sc_engine *engine;
    sc_grid *grid;
    landscape_kind kind; /* of every sector in the grid */
    int delay;           /* milliseconds added to each load, to imitate a slow disk */
} terrain;

/* `land` must stay where it is until it is closed. */
bool terrain_open(terrain *land, sc_engine *engine, int delay, sc_error *error);
void terrain_close(terrain *land);

/* Once a frame, with up to MAX_PILOTS cameras. Another kind of landscape starts afresh. */
void terrain_follow(terrain *land, landscape_kind kind, const sc_camera *cameras, int count);
void terrain_draw(terrain *land, const scene *stage);

#endif
