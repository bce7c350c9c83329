/* The boss's end. */
#ifndef RIFTWING_BLAST_H
#define RIFTWING_BLAST_H

#include "scene.h"

/* Draws nothing unless the boss has just blown up. After all that is solid. */
void blast_draw(const scene *stage);

#endif
