/* A cloud of triangles, large and small, under random joints and morph targets. */
#include "engine/render/record/meshes.h"
#include "tests/unit/render/busy_scene.h"

enum { VERTICES = 903, INFLUENCES = 3, JOINTS = 7, TARGETS = 2, POSES = 4 };

/* One at a time, since C leaves the order of arguments open. */
static sc_vec3 busy_vector(uint64_t *state, bool is_wild, float reach) {
    sc_vec3 vector;
    vector.x = busy_number(state, is_wild, -reach, reach);
    vector.y = busy_number(state, is_wild, -reach, reach);
    vector.z = busy_number(state, is_wild, -reach, reach);
    return vector;
}

static sc_mesh make_cloud(offscreen *screen, uint64_t *state) {
    sc_vertex vertices[VERTICES];
    influence influences[VERTICES * INFLUENCES];
    morph_offset offsets[TARGETS * VERTICES] = {0};
    sc_vec3 center = {0};
    for (int i = 0; i < VERTICES; i++) {
        center = i % 3 ? center : busy_vector(state, false, 2);
        vertices[i] = (sc_vertex){.position = sc_vec3_add(center, busy_vector(state, false, 0.1f))};
        vertices[i].color = busy_bits(state) | SC_BLACK;
        for (int k = 0; k < INFLUENCES; k++)
            influences[i * INFLUENCES + k] = (influence){(i / 30 + k) % JOINTS, k ? 0.25f : 0.5f};
        morph_offset *offset = &offsets[i / 20 % TARGETS * VERTICES + i];
        offset->position = busy_vector(state, false, 0.2f);
        offset->normal = busy_vector(state, false, 1);
    }
    sc_mesh cloud =
        sc_create_mesh(&screen->engine, &(sc_mesh_desc){vertices, .vertex_count = VERTICES}, NULL);
    render_rig_mesh(&screen->engine, cloud,
                    &(rig_desc){influences, INFLUENCES, JOINTS, offsets, TARGETS}, NULL);
    return cloud;
}

uint64_t busy_poses_hash(busy_scene scene, render_counts *counts) {
    uint64_t state = scene.seed;
    offscreen *screen = offscreen_create_with(300, 200, scene.simd, 1 << 20);
    screen->threads = scene.threads;
    sc_mesh cloud = make_cloud(screen, &state);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.position = {0, 0, 3}});
    sc_set_light(view, &(sc_light){{1, -1, -1}, SC_WHITE, .ambient = SC_RGB(60, 60, 60)});
    for (int pose = 0; pose < POSES; pose++) {
        bool is_wild = scene.is_wild && pose > 0;
        sc_mat4 matrices[JOINTS];
        for (int joint = 0; joint < JOINTS; joint++) {
            sc_quat turn = sc_quat_axis_angle(busy_vector(&state, false, 1), 0.5f);
            matrices[joint] = sc_mat4_place(busy_vector(&state, is_wild, 1), turn, 1);
        }
        sc_vec3 weights = busy_vector(&state, is_wild, 1);
        render_draw_mesh(view, __func__, cloud, NULL, NULL,
                         &(stance){matrices, (float[]){weights.x, weights.y}, JOINTS, TARGETS});
    }
    return busy_finish(screen, counts);
}
