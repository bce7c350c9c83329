/* Anti-aliased edges, against the same scenes drawn eight times as large; and lines. */
#include "tests/unit/render/walls.h"

enum { WIDTH = 272, HEIGHT = 140, FINER = 8 };

typedef enum subject { CRYSTALS, FINE_BALLS, GLASS, WIRES, SUBJECT_COUNT } subject;

/* Each thing is at a depth of its own, so that none cuts another. */
static offscreen *draw_things(subject shown, uint64_t seed, int scale, bool antialias) {
    offscreen *screen = offscreen_create(WIDTH * scale, HEIGHT * scale);
    random_source random = {seed};
    sc_mesh ball = make_ball(screen, shown == FINE_BALLS ? 30 : 3, shown != FINE_BALLS);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.position = {0, 0, 14},
                                     .field_of_view = 0.5f,
                                     .orthographic_height = seed % 2 ? 9 : 0,
                                     .antialias = antialias});
    sc_set_light(view,
                 &(sc_light){{1, -1, -2}, SC_RGB(130, 130, 130), .ambient = SC_RGB(120, 120, 120)});
    for (int i = 0; i < 8; i++) {
        sc_vertex ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = (sc_vertex){.position = {random_float(&random, -8, 8),
                                                 random_float(&random, -4, 4), -2.5f * i}};
        sc_material material = {.color = (random_bits(&random) | 0xff404040) &
                                         (shown == GLASS ? 0xc0ffffff : SC_WHITE),
                                .blend = shown == GLASS ? SC_BLEND_ALPHA : SC_BLEND_OPAQUE,
                                .shading = i % 2 ? SC_SHADING_PER_PIXEL : SC_SHADING_PER_VERTEX};
        sc_mat4 place =
            sc_mat4_place(ends[0].position, sc_quat_euler(ends[1].position.x, i, 0), 1.2f);
        if (shown == WIRES)
            sc_draw_lines(view, &material, ends, 2, (1 + i / 3.f) * scale);
        else
            sc_draw_mesh(view, ball, &material, &place);
    }
    offscreen_show(screen);
    return screen;
}

/* The sum of the squares of the differences in green. */
static double error_of(const offscreen *screen, const offscreen *fine) {
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double mean = 0;
            for (int i = 0; i < FINER * FINER; i++)
                mean +=
                    offscreen_pixel(fine, x * FINER + i % FINER, y * FINER + i / FINER) >> 8 & 255;
            sum += pow((offscreen_pixel(screen, x, y) >> 8 & 255) - mean / (FINER * FINER), 2);
        }
    return sum;
}

TEST(smooth_edges_are_far_nearer_to_a_finer_picture) {
    for (subject shown = 0; shown < SUBJECT_COUNT; shown++)
        for (uint64_t seed = 1; seed <= 4; seed++) {
            offscreen *fine = draw_things(shown, seed, FINER, false);
            offscreen *jagged = draw_things(shown, seed, 1, false),
                      *smooth = draw_things(shown, seed, 1, true);
            double share = error_of(smooth, fine) / error_of(jagged, fine);
            if (share > 0.25)
                fail_msg("subject %d, seed %d: %.2f of the error is left", shown, (int)seed, share);
            offscreen_destroy(fine);
            offscreen_destroy(jagged);
            offscreen_destroy(smooth);
        }
}

/* A floor that is cut by the near plane, and a wall with something hidden behind it. */
static uint64_t hash_of_unbroken_surfaces(bool antialias, bool is_floor) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color noise[16 * 16];
    random_source random = {5};
    for (size_t i = 0; i < COUNT_OF(noise); i++)
        noise[i] = random_bits(&random) | SC_BLACK;
    sc_material material = {offscreen_texture(screen, 16, 16, noise),
                            .mapping = {.u_axis = {1, 0, 0}, .v_axis = {0, 1, 1}}};
    sc_channel *view = offscreen_begin(screen);
    sc_camera camera = {.target = {0, is_floor ? -1 : 0, -1},
                        .field_of_view = SC_PI / 2.5f,
                        .antialias = antialias};
    sc_set_camera(view, &camera);
    const sc_vertex floor[] = {{.position = {-90, -2, -90}},
                               {.position = {-90, -2, 90}},
                               {.position = {90, -2, 90}},
                               {.position = {90, -2, -90}}};
    if (is_floor) {
        sc_draw_face(view, &material, floor, 4);
    } else {
        draw_wall(view, material, (sc_rect){-9, -9, WIDTH + 18, HEIGHT + 18}, 5);
        draw_wall(view, material, (sc_rect){50.3f, 40.3f, 70, 50}, 6);
    }
    offscreen_show(screen);
    uint64_t hash = offscreen_hash(screen);
    offscreen_destroy(screen);
    return hash;
}

TEST(shared_and_hidden_edges_blur_nothing) {
    for (int is_floor = 0; is_floor < 2; is_floor++)
        assert_int_equal(hash_of_unbroken_surfaces(true, is_floor),
                         hash_of_unbroken_surfaces(false, is_floor));
}

/* A fine, striped sheet that fills the picture. It takes several meshlets. */
static uint64_t hash_of_sheet(bool antialias) {
    enum { SIDE = 40 };
    static sc_vertex vertices[SIDE * SIDE];
    static uint32_t indices[6 * SIDE * SIDE];
    size_t count = 0;
    for (int at = 0; at < SIDE * SIDE; at++) {
        int x = at % SIDE, y = at / SIDE;
        vertices[at] =
            (sc_vertex){{7.5f * (x - 19.5f), 4.1f * (y - 19.5f), -HEIGHT / 2.f}, .v = 1.1f * y};
        const uint32_t quad[] = {at, at + 1, at + SIDE, at + 1, at + SIDE + 1, at + SIDE};
        for (int i = 0; x < SIDE - 1 && y < SIDE - 1 && i < 6; i++)
            indices[count++] = quad[i];
    }
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_mesh sheet = sc_create_mesh(
        &screen->engine,
        &(sc_mesh_desc){vertices, COUNT_OF(vertices), .indices = indices, .index_count = count},
        NULL);
    sc_material stripes = {.texture =
                               offscreen_texture(screen, 1, 3, (sc_color[]){RED, GREEN, BLUE})};
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.field_of_view = SC_PI / 2, .antialias = antialias});
    sc_draw_mesh(view, sheet, &stripes, NULL);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_BLACK), 0);
    uint64_t hash = offscreen_hash(screen);
    offscreen_destroy(screen);
    return hash;
}

TEST(nor_do_the_borders_of_meshlets) {
    assert_int_equal(hash_of_sheet(true), hash_of_sheet(false));
}

TEST(an_edge_between_two_tiles_is_smoothed_too) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.orthographic_height = HEIGHT, .antialias = true});
    /* Its top edge sinks from row 62 to row 66 within the first tile. */
    const sc_vertex slope[] = {
        {.position = {-126, 8, -1}}, {.position = {-126, -30, -1}}, {.position = {-26, 4, -1}}};
    sc_draw_face(view, &(sc_material){.color = BLUE}, slope, 3);
    offscreen_show(screen);
    for (int x = 20; x < 100; x++) {
        double covered = 0;
        for (int y = 60; y < 68; y++)
            covered += (offscreen_pixel(screen, x, y) & 255) / 255.;
        assert_float_equal(68 - covered, 62 + (x + 0.5 - 10) / 25, 0.02);
    }
    offscreen_destroy(screen);
}

/* ---- Lines ---- */

TEST(a_line_has_its_width_at_any_distance_and_is_hidden_by_what_is_nearer) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    const sc_vertex ends[] = {{.position = {-70, 0, -70}}, {.position = {350, 0, -350}}};
    sc_draw_lines(view, &(sc_material){.color = RED}, ends, 2, 4);
    offscreen_show(screen);
    assert_box(screen, RED, WIDTH / 2 - 72, HEIGHT / 2 - 2, 144, 4);

    view = begin_scene(screen);
    draw_wall(view, (sc_material){.color = BLUE}, (sc_rect){WIDTH / 2.f, 0, 100, HEIGHT}, 50);
    sc_draw_lines(view, &(sc_material){.color = RED}, ends, 2, 4);
    offscreen_show(screen);
    assert_box(screen, RED, WIDTH / 2 - 72, HEIGHT / 2 - 2, 72, 4);
    offscreen_destroy(screen);
}

TEST(a_line_that_passes_the_camera_is_cut_and_one_that_points_at_it_is_a_dot) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    const sc_vertex ends[] = {{{0, -1, 50}, .color = RED},  {{0, -1, -7}, .color = RED},
                              {{0, 0, -1}, .color = GREEN}, {{0, 0, -9}, .color = GREEN},
                              {{-1, 0, 1}, .color = BLUE},  {{1, 0, 2}, .color = BLUE}};
    sc_draw_lines(view, NULL, ends, 6, 2);
    offscreen_show(screen);
    assert_box(screen, RED, WIDTH / 2 - 1, HEIGHT / 2 + 9, 2, HEIGHT / 2 - 9);
    assert_box(screen, GREEN, WIDTH / 2 - 1, HEIGHT / 2 - 1, 2, 2);
    assert_int_equal(offscreen_count(screen, BLUE), 0);
    offscreen_destroy(screen);
}

TEST(every_one_of_many_lines_is_drawn) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.orthographic_height = HEIGHT});
    sc_vertex ends[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        ends[i] = (sc_vertex){.position = {(i & ~1) - WIDTH / 2.f + 0.5f, i % 2 ? 99 : -99, -1}};
    sc_draw_lines(view, NULL, ends, WIDTH, 1);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_WHITE), WIDTH / 2 * HEIGHT);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_edges_are_far_nearer_to_a_finer_picture),
        cmocka_unit_test(shared_and_hidden_edges_blur_nothing),
        cmocka_unit_test(nor_do_the_borders_of_meshlets),
        cmocka_unit_test(an_edge_between_two_tiles_is_smoothed_too),
        cmocka_unit_test(a_line_has_its_width_at_any_distance_and_is_hidden_by_what_is_nearer),
        cmocka_unit_test(a_line_that_passes_the_camera_is_cut_and_one_that_points_at_it_is_a_dot),
        cmocka_unit_test(every_one_of_many_lines_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
