/* How blobs move and change sides. This is the part of a tick that runs on every core. */
#ifndef GOO_FLOW_H
#define GOO_FLOW_H

#include "world.h"

typedef struct nearest_place {
    sc_vec2 place;
    float closeness; /* 0 if there is none yet */
} nearest_place;

/* What is counted as the blobs move. */
typedef struct census {
    struct {
        int blobs, eaten;
        sc_vec2 position_sum;
        nearest_place face, food;
    } of[OWNERS];
} census;

float blob_size_for(stance pose);
sc_point point_of(sc_vec2 position);
sc_body body_of(const blob *drop);

/* Makes `blobs` and `bodies` from `earlier` and the collider's contacts. */
bool flow_blobs(world *dish, census *counted, sc_error *error);

#endif
