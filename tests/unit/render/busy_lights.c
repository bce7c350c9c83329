/* The seeded frame of lights, shadows, cameras, lines and cube skies. Each step's numbers are
 * rolled before it, since C leaves the order of arguments open. */
#include <math.h>

#include "engine/base/util.h"
#include "tests/unit/render/busy_scene.h"

enum { WIDTH = 290, HEIGHT = 150, STEPS = 70, TEXTURES = 4, POINTS = 6, GRID = 18 };

typedef struct roll {
    uint32_t choices[16];
    sc_color colors[4];
    float sizes[6]; /* from 0 to 1 */
    sc_vertex points[POINTS];
} roll;

typedef struct props {
    sc_texture textures[TEXTURES], cube, target;
    sc_mesh hills;
} props;

static roll next_roll(uint64_t *state, bool is_wild) {
    roll made;
    for (size_t i = 0; i < COUNT_OF(made.choices); i++)
        made.choices[i] = busy_bits(state);
    for (size_t i = 0; i < COUNT_OF(made.colors); i++)
        made.colors[i] = busy_bits(state) | 0x80000000;
    for (size_t i = 0; i < COUNT_OF(made.sizes); i++)
        made.sizes[i] = busy_number(state, is_wild, 0.05f, 1);
    for (int i = 0; i < POINTS; i++) {
        float numbers[5];
        for (size_t n = 0; n < COUNT_OF(numbers); n++)
            numbers[n] = busy_number(state, is_wild, -4, 4);
        made.points[i] = (sc_vertex){{numbers[0], numbers[1], numbers[2]},
                                     numbers[3],
                                     numbers[4],
                                     busy_bits(state) | 0xc0808080};
    }
    return made;
}

static sc_mesh make_hills(sc_engine *engine, uint64_t *state) {
    sc_vertex vertices[GRID * GRID];
    sc_vec2 coords[GRID * GRID];
    uint32_t indices[6 * GRID * GRID];
    size_t count = 0;
    for (int at = 0; at < GRID * GRID; at++) {
        int x = at % GRID, z = at / GRID;
        vertices[at] = (sc_vertex){{x / 3.f - 3, busy_number(state, false, 0, 0.4f), z / 3.f - 3},
                                   x / 4.f,
                                   z / 4.f,
                                   SC_WHITE};
        coords[at] = sc_v2((float)z / GRID, (float)x / GRID);
        const uint32_t corners[] = {at, at + GRID, at + 1, at + 1, at + GRID, at + GRID + 1};
        for (int i = 0; x < GRID - 1 && z < GRID - 1 && i < 6; i++)
            indices[count++] = corners[i];
    }
    return sc_create_mesh(engine,
                          &(sc_mesh_desc){vertices, COUNT_OF(vertices), NULL, indices, count,
                                          .light_map_coords = coords},
                          NULL);
}

static props make_props(sc_engine *engine, uint64_t *state) {
    sc_color texels[48 * 36];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = busy_bits(state) | (i % 7 > 2 ? SC_BLACK : 0);
    props made = {.hills = make_hills(engine, state)};
    for (int i = 0; i < TEXTURES; i++)
        made.textures[i] = sc_create_texture(
            engine, &(sc_texture_desc){1 + 15 * i, 36 - 9 * i, .pixels = texels, .mipmaps = i != 1},
            NULL);
    made.cube = sc_create_texture(engine, &(sc_texture_desc){48, 36, .pixels = texels}, NULL);
    made.target =
        sc_create_texture(engine, &(sc_texture_desc){70, 50, .kind = SC_TEXTURE_TARGET}, NULL);
    return made;
}

static void start_scene(sc_channel *view, const props *with, const roll *dice) {
    const uint32_t *choices = dice->choices;
    const sc_vertex *p = dice->points;
    sc_set_camera(view,
                  &(sc_camera){sc_vec3_add(p[0].position, sc_v3(0, 5, 4)),
                               .near = 3 * dice->sizes[0], .far = 9 + 30 * dice->sizes[1],
                               .orthographic_height = choices[0] % 3 ? 0 : 12 * dice->sizes[2],
                               .antialias = choices[1] % 2});
    sc_set_fog(view, choices[2] % 2 ? NULL : &(sc_fog){dice->colors[0], 4, .end = 20});
    sc_set_light(view, choices[3] % 8
                           ? &(sc_light){sc_vec3_sub(p[1].position, sc_v3(0, 4, 0)),
                                         dice->colors[1], .ambient = dice->colors[2] & 0x7f7f7f7f}
                           : NULL);
    sc_set_shadows(view, choices[4] % 4 ? &(sc_shadows){p[2].position, 14 * dice->sizes[3],
                                                        .size = 16 + (int)(choices[5] % 300)}
                                        : NULL);
    sc_cube_map cube = {{with->cube}, .filter = choices[6] % 2};
    for (int i = 0; choices[7] % 2 && i < 6; i++)
        cube.faces[i] = with->textures[i % TEXTURES];
    sc_draw_cube_sky(view, &cube);
}

static void set_point_lights(sc_channel *view, const roll *dice) {
    sc_point_light lights[POINTS];
    for (int i = 0; i < POINTS; i++)
        lights[i] = (sc_point_light){dice->points[i].position,
                                     dice->choices[i],
                                     3 * dice->sizes[i],
                                     8 * dice->sizes[POINTS - 1 - i],
                                     i % 2 ? dice->points[i - 1].position : sc_v3(0, 0, 0),
                                     dice->sizes[0],
                                     2 * dice->sizes[1],
                                     .per_vertex = dice->choices[i] % 4 == 0};
    sc_set_point_lights(view, lights, (int)(dice->choices[9] % (POINTS + 1)));
}

static sc_texture some_texture(const props *with, uint32_t choice, uint32_t chances) {
    return choice % chances < TEXTURES ? with->textures[choice % chances] : (sc_texture){0};
}

static void draw_something(sc_channel *view, const props *with, const roll *dice) {
    const uint32_t *choices = dice->choices;
    sc_material material = {.texture = some_texture(with, choices[0], 5),
                            .color = dice->colors[0] | 0x808080,
                            .filter = choices[1] % 4,
                            .blend = choices[2] % 12 > SC_BLEND_ERASE ? SC_BLEND_OPAQUE
                                                                      : choices[2] % 12,
                            .clamp = choices[3] % 4 == 0,
                            .alpha_test = choices[4] % 6 == 0,
                            .two_sided = choices[5] % 3 != 0,
                            .unlit = choices[6] % 8 == 0,
                            .specular = choices[7] % 2 ? dice->colors[1] : 0,
                            .emission = choices[8] % 4 ? 0 : dice->colors[2],
                            .emission_texture = some_texture(with, choices[9], 20),
                            .light_map = some_texture(with, choices[10], 16),
                            .shininess = (uint8_t)choices[11],
                            .shading = choices[12] % 3,
                            .depth_bias = choices[13] % 4 ? 0 : choices[13] >> 24,
                            .casts_no_shadow = choices[14] % 8 == 0};
    sc_mat4 place =
        sc_mat4_place(dice->points[0].position, sc_quat_euler(dice->points[1].u, dice->sizes[0], 0),
                      dice->sizes[1]);
    switch (choices[15] % 6) {
    case 0:
        sc_draw_lines(view, &material, dice->points, POINTS, 6 * dice->sizes[0]);
        break;
    case 1:
        sc_draw_face(view, &material, dice->points, 3);
        break;
    case 2:
        sc_draw_triangle_strip(view, &material, dice->points, 4);
        sc_draw_billboards(view, &material, &(sc_billboard){dice->points[5].position, .width = 1},
                           1);
        break;
    default:
        sc_draw_mesh(view, with->hills, &material, &place);
    }
}

uint64_t busy_lights_hash(busy_scene scene, render_counts *counts) {
    offscreen *screen = offscreen_create_with(WIDTH, HEIGHT, scene.simd, 1 << 20);
    screen->threads = scene.threads;
    uint64_t state = scene.seed;
    props with = make_props(&screen->engine, &state);
    sc_channel *view = offscreen_begin(screen);
    sc_begin_target(view, with.target);
    for (int step = 0; step < STEPS; step++) {
        roll dice = next_roll(&state, scene.is_wild);
        if (step == 10)
            sc_end_target(view);
        if (step == 50)
            sc_set_viewport(view, (sc_rect){101, 37, 150, 140});
        if (step == 0 || step == 10 || step == 50)
            start_scene(view, &with, &dice);
        else if (step % 8 == 3)
            set_point_lights(view, &dice);
        else
            draw_something(view, &with, &dice);
    }
    sc_sprite(view, with.target, 0, 0);
    return busy_finish(screen, counts);
}
