/* 3D drawing, against geometry worked out in doubles. */
#include "tests/unit/render/walls.h"

enum { WIDTH = 200, HEIGHT = 120, MIDDLE_X = WIDTH / 2, MIDDLE_Y = HEIGHT / 2 };

/* With square_camera, a point at (x, y, -FOCAL) is x pixels right of the middle and y above it. */
#define FOCAL 60.f

static const sc_rect everything = {-10, -10, WIDTH + 20, HEIGHT + 20};

/* A bumpy ball, whose faces are seen from the inside. */
static sc_mesh make_shell(offscreen *screen, random_source *random, int rings) {
    int around = 2 * rings, count = 0;
    sc_vertex *vertices = test_calloc((rings + 1) * around, sizeof *vertices);
    uint32_t *indices = test_calloc(rings * around, 6 * sizeof *indices);
    for (int ring = 0; ring <= rings; ring++)
        for (int step = 0; step < around; step++) {
            bool is_pole = ring == 0 || ring == rings;
            float radius = is_pole ? 10 : 10 + random_float(random, -3, 3) / rings;
            float level = is_pole ? 0 : radius * sinf(SC_PI * ring / rings);
            float angle = 2 * SC_PI * step / around;
            int at = ring * around + step, next = ring * around + (step + 1) % around;
            vertices[at].position = sc_v3(level * cosf(angle), radius * cosf(SC_PI * ring / rings),
                                          level * sinf(angle));
            const uint32_t quad[] = {at, at + around, next, next, at + around, next + around};
            for (int i = 0; ring < rings && i < 6; i++)
                indices[count++] = quad[i];
        }
    sc_mesh_desc desc = {vertices, (rings + 1) * around, .indices = indices, .index_count = count};
    sc_mesh shell = sc_create_mesh(&screen->engine, &desc, NULL);
    test_free(vertices);
    test_free(indices);
    return shell;
}

TEST(a_closed_mesh_has_no_crack_and_no_pixel_drawn_twice) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {4};
    const sc_color faint = SC_RGB(40, 40, 40);
    for (int trial = 0; trial < 24; trial++) {
        sc_mesh shell = make_shell(screen, &random, trial % 3 == 0 ? 3 : trial % 3 == 1 ? 12 : 48);
        sc_camera camera = {.near = trial % 2 ? 0.01f : 1};
        camera.position.x = random_float(&random, -2, 2);
        camera.target.y = random_float(&random, -3, 3);
        camera.target.z = random_float(&random, -3, 3);
        camera.field_of_view = trial % 4 ? random_float(&random, 0.5f, 2) : 0.02f;
        for (sc_blend blend = SC_BLEND_OPAQUE; blend <= SC_BLEND_ADD; blend += 2) {
            sc_channel *view = offscreen_begin(screen);
            sc_set_camera(view, &camera);
            sc_draw_mesh(view, shell, &(sc_material){.color = faint, .blend = blend}, NULL);
            offscreen_show(screen);
            assert_int_equal(offscreen_count(screen, faint), WIDTH * HEIGHT);
        }
        sc_destroy_mesh(&screen->engine, shell);
    }
    offscreen_destroy(screen);
}

TEST(faces_whose_edges_pass_through_pixel_centres_share_them_exactly) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    sc_material adding = {.color = SC_RGB(0, 0, 100), .blend = SC_BLEND_ADD};
    for (int i = 0; i < 4; i++)
        draw_wall(view, adding, (sc_rect){90.5f + (i & 1) * 30, 30.5f + (i >> 1) * 30, 30, 30},
                  FOCAL);
    offscreen_show(screen);
    assert_box(screen, SC_RGB(0, 0, 100), 90, 30, 60, 60);
    offscreen_destroy(screen);
}

/* A floor from behind the camera to far ahead, in squares of `step`. */
static void draw_floor(sc_channel *view, const sc_material *material, int step) {
    for (int z = -24; z < 8; z += step)
        for (int x = -32; x < 32; x += step) {
            sc_vertex corners[4];
            for (int i = 0; i < 4; i++) {
                sc_vec3 at = {x + step * (i >= 2), -2, z + step * (i == 1 || i == 2)};
                corners[i] = (sc_vertex){at, at.x / 64 + 0.5f, at.z / 32 + 0.75f,
                                         SC_RGB(255, 255, 192 + 7 * at.z)};
            }
            sc_draw_face(view, material, corners, 4);
        }
}

TEST(textures_and_colours_are_in_true_perspective_through_the_near_plane) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color ramp[50 * 50];
    for (int i = 0; i < 50 * 50; i++)
        ramp[i] = SC_RGB(i % 50 * 5, i / 50 * 5, 255);
    sc_material material = {offscreen_texture(screen, 50, 50, ramp), .filter = SC_FILTER_BILINEAR};
    for (int trial = 0; trial < 6; trial++) {
        material.blend = trial % 3 == 2 ? SC_BLEND_ALPHA : SC_BLEND_OPAQUE;
        material.mapping = trial % 3 == 1
                               ? (sc_mapping){{-32, 0, -24}, {1 / 64.f, 0, 0}, {0, 0, 1 / 32.f}}
                               : (sc_mapping){0};
        draw_floor(begin_scene(screen), &material, trial < 3 ? 32 : 1);
        offscreen_show(screen);
        assert_pixel(screen, MIDDLE_X, MIDDLE_Y + 3, SC_BLACK);
        for (int y = MIDDLE_Y + 7; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                double distance = 2 * FOCAL / (y + 0.5 - MIDDLE_Y);
                double u = (x + 0.5 - MIDDLE_X) * distance / FOCAL / 64 + 0.5,
                       v = 0.75 - distance / 32;
                sc_color expected = SC_RGB(u * 250 - 2, v * 250 - 2, 192.5 - 7 * distance);
                assert_pixel_near(screen, x, y, expected, 3);
            }
    }
    offscreen_destroy(screen);
}

TEST(depth_hides_in_any_order_and_blended_faces_come_after) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int near_first = 0; near_first < 2; near_first++) {
        sc_channel *view = begin_scene(screen);
        sc_material glass = {.color = BLUE, .blend = SC_BLEND_ADD};
        draw_wall(view, glass, (sc_rect){0, 0, WIDTH, 30}, 400.5f);
        for (int i = 0; i < 2; i++)
            if (i == near_first)
                draw_wall(view, (sc_material){.color = GREEN}, everything, 401);
            else
                draw_wall(view, (sc_material){.color = RED}, (sc_rect){100, 20, 50, 60}, 400);
        draw_wall(view, glass, (sc_rect){110, 50, 10, 10}, 400);
        draw_wall(view, (sc_material){.color = SC_WHITE}, everything, 0.05f);
        offscreen_show(screen);
        assert_int_equal(offscreen_count(screen, RED), 50 * 60 - 100);
        assert_box(screen, RED | BLUE, 110, 50, 10, 10);
        assert_int_equal(offscreen_count(screen, GREEN | BLUE), WIDTH * 30 - 50 * 10);
    }
    offscreen_destroy(screen);
}

TEST(the_far_plane_the_viewport_and_a_new_scene_limit_what_shows) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    draw_wall(view, (sc_material){.color = GREEN}, everything, 1001);
    sc_set_viewport(view, (sc_rect){101, 33, 50, 40});
    sc_set_camera(view, &square_camera);
    draw_wall(view, (sc_material){.color = RED}, everything, 1);
    for (int y = -3; y < 45; y += 6)
        draw_wall(view, (sc_material){.color = RED}, (sc_rect){47, y, 6, 6}, 0.5f);
    sc_set_camera(view, &square_camera);
    draw_wall(view, (sc_material){.color = BLUE}, (sc_rect){5, 5, 10, 10}, 900);
    offscreen_show(screen);
    assert_box(screen, BLUE, 106, 38, 10, 10);
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT - 50 * 40);
    offscreen_destroy(screen);
}

TEST(every_topology_shows_its_front_and_a_mirror_keeps_it) {
    const sc_vertex strip[] = {{.position = {-9, -9, -FOCAL}}, {.position = {9, -9, -FOCAL}},
                               {.position = {-9, 0, -FOCAL}},  {.position = {9, 0, -FOCAL}},
                               {.position = {-9, 9, -FOCAL}},  {.position = {9, 9, -FOCAL}}};
    const sc_mesh_desc descs[] = {
        {strip, 6, .topology = SC_TRIANGLE_STRIP},
        {strip, 6, .topology = SC_QUAD_STRIP},
        {strip, 6, .indices = (uint32_t[]){0, 1, 5, 0, 5, 4}, .index_count = 6},
        {strip, 6, .indices = (uint32_t[]){0, 1, 3, 5, 4, 2}, 6, SC_FACES, (uint8_t[]){6},
         .face_count = 1}};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_mat4 mirror = sc_mat4_scaling(sc_v3(-1, 1, 1));
    sc_mat4 back = sc_mat4_place(sc_v3(0, 0, -2 * FOCAL), sc_quat_euler(SC_PI, 0, 0), 1);
    for (size_t i = 0; i < COUNT_OF(descs) * 4; i++) {
        sc_mesh shape = sc_create_mesh(&screen->engine, &descs[i / 4], NULL);
        const sc_mat4 *transforms[] = {NULL, &mirror, &back, &back};
        sc_draw_mesh(begin_scene(screen), shape, &(sc_material){.two_sided = i % 4 == 3},
                     transforms[i % 4]);
        offscreen_show(screen);
        assert_int_equal(offscreen_count(screen, SC_WHITE), i % 4 == 2 ? 0 : 18 * 18);
    }

    sc_vertex ribbon[2 * 301];
    for (int i = 0; i < 2 * 301; i++)
        ribbon[i] = (sc_vertex){.position = {(i >> 1) * 0.5f - 75, i % 2 ? -5 : 5, -FOCAL}};
    sc_draw_quad_strip(begin_scene(screen), NULL, ribbon, COUNT_OF(ribbon));
    offscreen_show(screen);
    assert_box(screen, SC_WHITE, 25, 55, 150, 10);
    offscreen_destroy(screen);
}

TEST(light_and_fog_follow_their_formulas) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    sc_set_light(
        view, &(sc_light){{0, -sqrtf(3), -1}, SC_RGB(200, 100, 0), .ambient = SC_RGB(20, 20, 20)});
    draw_wall(view, (sc_material){0}, (sc_rect){0, 0, 40, 40}, 5);
    draw_wall(view, (sc_material){.unlit = true}, (sc_rect){40, 0, 40, 40}, 5);
    sc_set_light(view, NULL);
    sc_set_fog(view, &(sc_fog){BLUE, 10, .end = 50});
    for (int small = 0; small < 2; small++) {
        float size = small ? 10 : 30, y = small ? 100 : 50;
        draw_wall(view, (sc_material){.color = RED}, (sc_rect){0, y, size, size}, 20);
        draw_wall(view, (sc_material){.color = RED}, (sc_rect){40, y, size, size}, 70);
        draw_wall(view, (sc_material){.color = RED, .no_fog = true}, (sc_rect){80, y, size, size},
                  70);
        draw_wall(view, (sc_material){.color = RED, .blend = small ? SC_BLEND_ADD : SC_BLEND_ALPHA},
                  (sc_rect){120, y, size, size}, 20);
    }
    offscreen_show(screen);
    assert_pixel_near(screen, 5, 5, SC_RGB(120, 70, 20), 1);
    assert_pixel(screen, 45, 5, SC_WHITE);
    for (int y = 55; y < HEIGHT; y += 50) {
        assert_pixel_near(screen, 5, y, SC_RGB(191, 0, 64), 2);
        assert_pixel(screen, 45, y, BLUE);
        assert_pixel(screen, 85, y, RED);
        assert_pixel_near(screen, 125, y, SC_RGB(191, 0, y > 100 ? 0 : 64), 2);
    }
    offscreen_destroy(screen);
}

TEST(textures_of_any_size_repeat_or_clamp_and_fade_to_their_mean) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color stripes[3 * 5], checks[60 * 36];
    for (int i = 0; i < 3 * 5; i++)
        stripes[i] = 0xff000000 | 0xffu << 8 * (i % 3);
    for (int i = 0; i < 60 * 36; i++)
        checks[i] = (i + i / 60) % 2 ? SC_WHITE : SC_BLACK;
    sc_material striped = {offscreen_texture(screen, 3, 5, stripes), .scroll = {-1 / 3.f, 0}};
    sc_texture_desc desc = {60, 36, .pixels = checks, .mipmaps = true};
    sc_material checked = {.texture = sc_create_texture(&screen->engine, &desc, NULL)};

    sc_channel *view = begin_scene(screen);
    draw_wall(view, striped, (sc_rect){0, 0, 90, 10}, 5);
    striped.clamp = true;
    draw_wall(view, striped, (sc_rect){0, 10, 90, 10}, 5);
    draw_wall(view, checked, (sc_rect){0, 30, 60, 36}, 5);
    draw_wall(view, checked, (sc_rect){100, 30, 28, 17}, 5);
    draw_wall(view, checked, (sc_rect){150, 30, 7, 4}, 5);
    offscreen_show(screen);
    for (int x = 0; x < 90; x++) {
        assert_pixel(screen, x, 5, x < 30 ? RED : x < 60 ? BLUE : GREEN);
        assert_pixel(screen, x, 15, x < 60 ? BLUE : GREEN);
    }
    assert_int_equal(offscreen_count(screen, SC_WHITE), 60 * 36 / 2);
    assert_int_equal(offscreen_count(screen, SC_RGB(128, 128, 128)), 28 * 17 + 7 * 4);
    offscreen_destroy(screen);
}

TEST(a_tile_may_hold_more_textures_than_it_has_numbers_for) {
    enum { COLUMNS = 30, COUNT = 600 };
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    draw_wall(view, (sc_material){.texture = offscreen_texture(screen, 1, 1, &(sc_color){RED})},
              everything, 9);
    for (int i = 0; i < COUNT; i++) {
        sc_material material = {.texture =
                                    offscreen_texture(screen, 1, 1, &(sc_color){SC_BLACK + i})};
        int column = i % COLUMNS, row = i / COLUMNS;
        draw_wall(view, material, (sc_rect){column * 3, row * 3, 3, 3}, 5);
    }
    offscreen_show(screen);
    for (int i = 0; i < COUNT; i++)
        assert_pixel(screen, i % COLUMNS * 3 + 1, i / COLUMNS * 3 + 1, SC_BLACK + i);
    assert_int_equal(offscreen_count(screen, RED), WIDTH * HEIGHT - 9 * COUNT);
    offscreen_destroy(screen);
}

TEST(cut_outs_have_holes_and_hide_what_is_blended_behind_them) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color halves[] = {SC_RGBA(255, 0, 0, 100), SC_RGBA(255, 0, 0, 160)};
    sc_material leaf = {offscreen_texture(screen, 2, 1, halves), .alpha_test = true};
    sc_channel *view = begin_scene(screen);
    draw_wall(view, (sc_material){.color = BLUE, .blend = SC_BLEND_ADD}, everything, 100);
    draw_wall(view, leaf, (sc_rect){0, 0, 40, 40}, 5);
    sc_draw_billboards(view, &leaf, &(sc_billboard){{0, 0, -FOCAL}, .width = 20}, 1);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, BLUE), WIDTH * HEIGHT - 20 * 40 - 10 * 20);
    assert_pixel_near(screen, 30, 20, RED, 1);
    assert_pixel_near(screen, MIDDLE_X + 5, MIDDLE_Y, RED, 1);
    offscreen_destroy(screen);
}

TEST(billboards_shrink_with_distance_and_are_drawn_back_to_front) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    const sc_billboard boards[] = {{{0, 0, -FOCAL}, 10, 6, .color = RED},
                                   {{0, 0, -2 * FOCAL}, 80, .color = GREEN},
                                   {{0, 0, FOCAL}, 900, .color = BLUE},
                                   {{0, 0, -4 * FOCAL}, 900, .color = BLUE}};
    sc_channel *view = begin_scene(screen);
    sc_draw_billboards(view, NULL, boards, COUNT_OF(boards));
    draw_wall(view, (sc_material){0}, everything, 3 * FOCAL);
    offscreen_show(screen);
    assert_box(screen, RED, MIDDLE_X - 5, MIDDLE_Y - 3, 10, 6);
    assert_int_equal(offscreen_count(screen, GREEN), 40 * 40 - 10 * 6);
    assert_int_equal(offscreen_count(screen, BLUE), 0);
    offscreen_destroy(screen);
}

TEST(the_sky_turns_with_the_camera_and_stays_behind_everything) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    const sc_color compass[] = {SC_WHITE, RED, RED, GREEN, GREEN, BLUE, BLUE, SC_WHITE};
    const sc_vec3 ways[] = {{0, 1, 0},  {1, 0, 0}, {0, -1, 0}, {-1, 0, 0},
                            {0, 0, -1}, {1, 0, 0}, {0, 0, 1}};
    const sc_color seen[] = {RED, GREEN, BLUE, RED, GREEN, BLUE, SC_WHITE};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        sc_channel *view = offscreen_begin(screen);
        sc_set_camera(view, &(sc_camera){.target = ways[i], .field_of_view = 0.3f});
        sc_texture panorama = i < 3 ? (sc_texture){0} : offscreen_texture(screen, 8, 1, compass);
        sc_draw_billboards(view, NULL,
                           &(sc_billboard){sc_vec3_scale(ways[i], 999), 5, .color = SC_BLACK}, 1);
        sc_draw_sky(view, &(sc_sky){RED, GREEN, BLUE, .texture = panorama});
        offscreen_show(screen);
        for (int x = 0; x < MIDDLE_X - 2; x++)
            assert_pixel_near(screen, x, MIDDLE_Y, seen[i], 8);
        assert_box(screen, SC_BLACK, MIDDLE_X - 1, MIDDLE_Y - 1, 2, 2);
    }
    offscreen_destroy(screen);
}

TEST(points_project_and_spheres_are_culled_as_they_are_drawn) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    sc_vec2 pixel;
    assert_true(sc_project(view, sc_v3(20, 10, -2 * FOCAL), &pixel));
    assert_float_equal(pixel.x, MIDDLE_X + 10, 0.01);
    assert_float_equal(pixel.y, MIDDLE_Y - 5, 0.01);
    assert_false(sc_project(view, sc_v3(0, 0, 1), &pixel));
    assert_true(sc_sphere_in_view(view, sc_v3(0, 12, -10), 1.5f));
    assert_false(sc_sphere_in_view(view, sc_v3(0, 12, -10), 1.3f));
    assert_false(sc_sphere_in_view(view, sc_v3(0, 0, -1002), 1));
    offscreen_destroy(screen);
}

static uint64_t hash_of_face(offscreen *screen, const sc_material *material) {
    static const sc_vertex face[] = {{{-1, -1, -2}, 0, .v = 1},
                                     {{1, -1, -2}, 1, .v = 1},
                                     {{1, 1, -2}, 1, .v = 0},
                                     {{-1, 1, -2}, 0, .v = 0}};
    sc_draw_face(offscreen_begin(screen), material, face, 4);
    offscreen_show(screen);
    return offscreen_hash(screen);
}

TEST(a_year_of_scrolling_changes_nothing_but_leaves_a_clamped_texture_behind) {
    static const float scrolls[] = {100.25f, 16000.5f, 86400.75f, -86400.25f, 31536000, 2e9f};
    offscreen *screen = offscreen_create(64, 64);
    sc_material material = {
        .texture = offscreen_texture(screen, 2, 2, (sc_color[]){RED, GREEN, BLUE, SC_WHITE})};
    for (int kind = 0; kind < 4; kind++)
        for (size_t i = 0; i < COUNT_OF(scrolls); i++) {
            material.filter = kind % 2;
            material.mapping = (sc_mapping){.u_axis.x = kind >= 2, .v_axis.y = kind >= 2};
            material.scroll = sc_v2(fmodf(scrolls[i], 1), -fmodf(scrolls[i], 1));
            uint64_t at_first = hash_of_face(screen, &material);
            material.scroll = sc_v2(scrolls[i], -scrolls[i]);
            assert_int_equal(hash_of_face(screen, &material), at_first);
        }
    hash_of_face(screen, &(sc_material){material.texture, .scroll = {10, 10}, .clamp = true});
    assert_int_equal(offscreen_count(screen, RED), 0);
    assert_true(offscreen_count(screen, SC_WHITE) > 0);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_of_scrolling_changes_nothing_but_leaves_a_clamped_texture_behind),
        cmocka_unit_test(a_closed_mesh_has_no_crack_and_no_pixel_drawn_twice),
        cmocka_unit_test(faces_whose_edges_pass_through_pixel_centres_share_them_exactly),
        cmocka_unit_test(textures_and_colours_are_in_true_perspective_through_the_near_plane),
        cmocka_unit_test(depth_hides_in_any_order_and_blended_faces_come_after),
        cmocka_unit_test(the_far_plane_the_viewport_and_a_new_scene_limit_what_shows),
        cmocka_unit_test(every_topology_shows_its_front_and_a_mirror_keeps_it),
        cmocka_unit_test(light_and_fog_follow_their_formulas),
        cmocka_unit_test(textures_of_any_size_repeat_or_clamp_and_fade_to_their_mean),
        cmocka_unit_test(a_tile_may_hold_more_textures_than_it_has_numbers_for),
        cmocka_unit_test(cut_outs_have_holes_and_hide_what_is_blended_behind_them),
        cmocka_unit_test(billboards_shrink_with_distance_and_are_drawn_back_to_front),
        cmocka_unit_test(the_sky_turns_with_the_camera_and_stays_behind_everything),
        cmocka_unit_test(points_project_and_spheres_are_culled_as_they_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
