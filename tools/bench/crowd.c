#include "tools/bench/crowd.h"

#include <math.h>

#include "engine/base/util.h"

enum { CHARACTERS = 100, COLUMNS = 20, SIDES = 20, LIMB_JOINTS = 4 };

/* A closed tube along a chain of joints. */
typedef struct limb {
    sc_vec3 from, to;
    float radius;
    int bands, parent;
} limb;

static const limb limbs[CROWD_JOINTS / LIMB_JOINTS] = {
    {{0, 0.7f, 0}, {0, 1.5f, 0}, 0.22f, 25, 0},
    {{0, 1.42f, 0}, {0, 1.8f, 0}, 0.16f, 16, 3},
    {{0.1f, 1.4f, 0}, {0.6f, 0.85f, 0}, 0.07f, 18, 3},
    {{-0.1f, 1.4f, 0}, {-0.6f, 0.85f, 0}, 0.07f, 18, 3},
    {{0.09f, 0.95f, 0}, {0.2f, 0, 0}, 0.1f, 24, 0},
    {{-0.09f, 0.95f, 0}, {-0.2f, 0, 0}, 0.1f, 24, 0}};

/* Every vertex hangs on all four joints of its limb, by Bernstein's weights. */
static crowd_vertex vertex_of(int index, float along, float round) {
    const limb *tube = &limbs[index];
    sc_vec3 axis = sc_vec3_normalize(sc_vec3_sub(tube->to, tube->from));
    sc_vec3 outwards = sc_quat_rotate(sc_quat_axis_angle(axis, 2 * SC_PI * round), sc_v3(0, 0, 1));
    float girth = sqrtf(max_float(sc_sin(SC_PI * along), 0)), tip = 2 * along - 1;
    sc_vec3 normal =
        sc_vec3_add(sc_vec3_scale(outwards, girth), sc_vec3_scale(axis, tip * tip * tip));
    float t = sc_lerp(0.02f, 0.98f, along), s = 1 - t;
    uint8_t first = (uint8_t)(index * LIMB_JOINTS);
    return (crowd_vertex){sc_vec3_add(sc_vec3_lerp(tube->from, tube->to, along),
                                      sc_vec3_scale(outwards, girth * tube->radius)),
                          sc_vec3_normalize(normal),
                          {round / 4, (along + (float)index) / 4},
                          {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t},
                          {first, first + 1, first + 2, first + 3}};
}

void crowd_make(bench_crowd *crowd, int load) {
    crowd->count = CHARACTERS * load;
    int vertex = 0, corner = 0;
    for (int index = 0; index < (int)COUNT_OF(limbs); index++) {
        const limb *tube = &limbs[index];
        for (int i = 0, joint = index * LIMB_JOINTS; i < LIMB_JOINTS; i++, joint++)
            crowd->joints[joint] =
                (crowd_joint){i ? joint - 1 : tube->parent,
                              sc_vec3_lerp(tube->from, tube->to, (float)i / LIMB_JOINTS)};
        for (int band = 0; band <= tube->bands; band++) {
            for (int side = 0; side <= SIDES; side++, vertex++) {
                static const int quad[] = {0, 1, SIDES + 2, 0, SIDES + 2, SIDES + 1};
                crowd->vertices[vertex] =
                    vertex_of(index, (float)band / (float)tube->bands, (float)side / SIDES);
                for (int i = 0; band < tube->bands && side < SIDES && i < 6; i++)
                    crowd->indices[corner++] = (uint16_t)(vertex + quad[i]);
            }
        }
    }
}

/* Five terraces, all in view. A greater load stands in the gaps. */
sc_mat4 crowd_transform(const bench_crowd *crowd, int character) {
    int columns = COLUMNS * crowd->count / CHARACTERS, row = character / columns;
    float distance = 8 + (float)row,
          across = ((float)(character % columns) + 0.5f) / (float)columns;
    sc_vec3 place = {(across - 0.5f) * 1.85f * distance, 1.85f * (float)row - 4.2f, -distance};
    return sc_mat4_place(place, sc_quat_axis_angle(sc_v3(0, 1, 0), sc_sin((float)character)), 1);
}

sc_quat crowd_rotation(int character, int joint) {
    float phase = 1.7f * (float)character + 0.9f * (float)joint;
    float reach = joint < 2 * LIMB_JOINTS ? 0.12f : 0.45f;
    return sc_quat_axis_angle(sc_v3(1, 0, sc_cos(3 * phase)), reach * sc_sin(phase));
}

sc_vec3 crowd_offset(const bench_crowd *crowd, int joint) {
    const crowd_joint *own = &crowd->joints[joint];
    return joint ? sc_vec3_sub(own->place, crowd->joints[own->parent].place) : own->place;
}
