/* The scene "crowd": many copies of one skinned character, textured and lit by the sun. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "tools/bench/scenes.h"

enum { CROWD_JOINTS = 24, CROWD_TRIANGLES = 5000, CROWD_VERTICES = 2751, CROWD_INFLUENCES = 4 };

#define CROWD_LIGHT \
    ((sc_light){{1, -2, -2}, .color = SC_RGB(160, 155, 140), .ambient = SC_RGB(90, 95, 110)})

typedef struct crowd_vertex {
    sc_vec3 position, normal;
    sc_vec2 coordinates;
    float weights[CROWD_INFLUENCES];
    uint8_t joints[CROWD_INFLUENCES];
} crowd_vertex;

/* Each is followed by all that hang on it. The first has none, and names itself. */
typedef struct crowd_joint {
    int parent;
    sc_vec3 place; /* in the model */
} crowd_joint;

typedef struct bench_crowd {
    int count;
    crowd_joint joints[CROWD_JOINTS];
    crowd_vertex vertices[CROWD_VERTICES];
    uint16_t indices[3 * CROWD_TRIANGLES];
} bench_crowd;

void crowd_make(bench_crowd *crowd, int load);

/* Every contender works these out again in each frame. */
sc_mat4 crowd_transform(const bench_crowd *crowd, int character);
sc_quat crowd_rotation(int character, int joint);
sc_vec3 crowd_offset(const bench_crowd *crowd, int joint); /* from its parent */

#endif
