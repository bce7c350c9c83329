/* What each rival renderer implements. peer.c has the program around it. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "tools/bench/scenes.h"

/* `screen` is BENCH_WIDTH by BENCH_HEIGHT, in XRGB8888. False if the peer cannot draw the scene. */
bool peer_start(const bench_scene *scene, uint32_t *screen);
void peer_draw(const bench_scene *scene);
/* Brings the picture into `screen`, if it is not there yet. This is not timed. */
void peer_finish(uint32_t *screen);

#endif
