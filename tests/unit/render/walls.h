/* Simple things for tests of 3D drawing. */
#ifndef TESTS_RENDER_WALLS_H
#define TESTS_RENDER_WALLS_H

#include "tests/unit/render/checks.h"

/* At a distance of half the viewport's height, a unit is a pixel. */
static const sc_camera square_camera = {.field_of_view = SC_PI / 2};

static inline sc_channel *begin_scene(offscreen *screen) {
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &square_camera);
    return view;
}

/* A wall that faces the camera, and covers these pixels. */
static inline void draw_wall(sc_channel *view, sc_material material, sc_rect pixels,
                             float distance) {
    sc_vertex corners[4];
    sc_vec2 size = sc_view_size(view);
    for (int i = 0; i < 4; i++) {
        float u = i >= 2, v = i == 1 || i == 2, scale = distance / (size.y / 2);
        corners[i] = (sc_vertex){{(pixels.x + u * pixels.width - size.x / 2) * scale,
                                  (size.y / 2 - pixels.y - v * pixels.height) * scale, -distance},
                                 u,
                                 v,
                                 0};
    }
    sc_draw_face(view, &material, corners, 4);
}

static inline sc_mesh make_ball(offscreen *screen, int rings, bool is_flat) {
    int around = 2 * rings, count = 0;
    sc_vertex *vertices = test_calloc((rings + 1) * around, sizeof *vertices);
    uint32_t *indices = test_calloc(rings * around, 6 * sizeof *indices);
    for (int at = 0; at < (rings + 1) * around; at++) {
        int ring = at / around, next = ring * around + (at + 1) % around;
        float down = SC_PI * ring / rings, turn = 2 * SC_PI * (at % around) / around;
        vertices[at].position = sc_v3(sinf(down) * cosf(turn), cosf(down), sinf(down) * sinf(turn));
        const uint32_t quad[] = {at, next, at + around, next, next + around, at + around};
        for (int i = 0; ring < rings && i < 6; i++)
            indices[count++] = quad[i];
    }
    sc_mesh_desc desc = {vertices, (rings + 1) * around, NULL, indices, count, .flat = is_flat};
    sc_mesh ball = sc_create_mesh(&screen->engine, &desc, NULL);
    test_free(vertices);
    test_free(indices);
    return ball;
}

#endif
