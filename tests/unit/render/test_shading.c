/* Examples of what the ray tracer of test_lighting.c does not cover. */
#include "tests/unit/render/walls.h"

enum { WIDTH = 200, HEIGHT = 120, MIDDLE_X = WIDTH / 2, MIDDLE_Y = HEIGHT / 2 };

static const sc_rect everything = {-10, -10, WIDTH + 20, HEIGHT + 20};

static int blue_at(const offscreen *screen, int x, int y) {
    return offscreen_pixel(screen, x, y) & 255;
}

/* ---- Cameras ---- */

TEST(a_ray_leads_to_what_is_drawn_at_its_point) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {3};
    for (int round = 0; round < 100; round++) {
        sc_channel *view = offscreen_begin(screen);
        sc_rect viewport = {random_int(&random, 0, 80), random_int(&random, 0, 50), 110, 60};
        sc_set_viewport(view, viewport);
        sc_camera camera = {{random_float(&random, -9, 9), 3, random_float(&random, -9, 9)},
                            .field_of_view = random_float(&random, 0.3f, 2),
                            .orthographic_height = round % 2 ? random_float(&random, 1, 20) : 0};
        sc_set_camera(view, &camera);
        sc_vec2 point = {viewport.x + random_int(&random, 2, 108),
                         viewport.y + random_int(&random, 2, 58)},
                pixel;
        sc_ray3 ray = sc_camera_ray(&camera, viewport, point);
        assert_float_equal(sc_vec3_length(ray.direction), 1, 1e-5f);
        sc_vec3 there =
            sc_vec3_add(ray.origin, sc_vec3_scale(ray.direction, random_float(&random, 1, 50)));
        assert_true(sc_project(view, there, &pixel) && sc_sphere_in_view(view, there, 0));
        assert_float_equal(pixel.x + viewport.x, point.x, 0.01f);
        assert_float_equal(pixel.y + viewport.y, point.y, 0.01f);
        ray = sc_camera_ray(&camera, viewport, sc_v2(viewport.x - 2, point.y));
        assert_false(sc_sphere_in_view(view, sc_vec3_add(ray.origin, ray.direction), 0));
        sc_draw_lines(view, NULL, (sc_vertex[]){{.position = there}, {.position = there}}, 2, 2);
        offscreen_show(screen);
        assert_box(screen, SC_WHITE, (int)point.x - 1, (int)point.y - 1, 2, 2);
    }
    offscreen_destroy(screen);
}

TEST(without_perspective_billboards_keep_their_size_and_their_depth) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.orthographic_height = HEIGHT / 10.f});
    const sc_billboard boards[] = {{{0, 0, -500}, 2, .color = RED},
                                   {{0, 0, -500.1f}, 2, .color = GREEN},
                                   {{5, 0, -1}, 2, .color = BLUE}};
    sc_draw_billboards(view, &(sc_material){.blend = SC_BLEND_OPAQUE}, boards, 3);
    offscreen_show(screen);
    assert_box(screen, RED, MIDDLE_X - 10, MIDDLE_Y - 10, 20, 20);
    assert_box(screen, BLUE, MIDDLE_X + 40, MIDDLE_Y - 10, 20, 20);
    offscreen_destroy(screen);
}

/* ---- Decals and mipmaps ---- */

static void draw_floor(sc_channel *view, sc_material material, float reach, float height) {
    sc_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (sc_vertex){
            .position = {i >= 2 ? reach : -reach, height, i == 1 || i == 2 ? reach : -reach}};
    sc_draw_face(view, &material, corners, 4);
}

TEST(a_biased_decal_shows_whole_on_its_floor) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {8};
    for (int round = 0; round < 60; round++) {
        sc_camera camera = {{random_float(&random, -9, 9), random_float(&random, 2, 9), 9},
                            .orthographic_height = round % 2 * 9};
        int counts[2];
        for (int has_floor = 0; has_floor < 2; has_floor++) {
            sc_channel *view = offscreen_begin(screen);
            sc_set_camera(view, &camera);
            draw_floor(view,
                       (sc_material){.color = RED,
                                     .shading = round % 3,
                                     .emission = round % 5 ? 0 : RED,
                                     .depth_bias = 1},
                       3, 0);
            if (has_floor)
                draw_floor(view, (sc_material){.color = BLUE, .emission = round % 7 ? 0 : BLUE},
                           300, 0);
            offscreen_show(screen);
            counts[has_floor] = offscreen_count(screen, RED);
        }
        assert_true(counts[0] > 100);
        assert_int_equal(counts[1], counts[0]);
    }
    offscreen_destroy(screen);
}

/* Its stripes are one texel wide, so its first level is black and white, and its second grey. */
static int brightest_of_stripes(sc_filter filter, sc_shading shading, float texels_per_pixel,
                                bool glows) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color stripes[64 * 64];
    for (size_t i = 0; i < COUNT_OF(stripes); i++)
        stripes[i] = i % 2 ? SC_WHITE : SC_BLACK;
    sc_texture texture = sc_create_texture(
        &screen->engine, &(sc_texture_desc){64, 64, .pixels = stripes, .mipmaps = true}, NULL);
    sc_material material = {
        texture, .filter = filter, .shading = shading,
        .mapping = {.u_axis = {1.f / 64, 0, 0}, .v_axis = {0, texels_per_pixel / 64, 0}}};
    if (glows) {
        material.texture = (sc_texture){0};
        material.color = SC_BLACK;
        material.emission_texture = texture;
    }
    sc_channel *view = begin_scene(screen);
    sc_set_light(view, &(sc_light){.ambient = SC_WHITE});
    draw_wall(view, material, everything, HEIGHT / 2.f);
    offscreen_show(screen);
    int brightest = max_int(blue_at(screen, 50, 50), blue_at(screen, 51, 50));
    offscreen_destroy(screen);
    return brightest;
}

TEST(trilinear_filtering_fades_from_one_level_to_the_next) {
    for (int step = -3; step <= 12; step++)
        for (int way = 0; way < 3; way++) {
            float level = step / 10.f + 0.05f;
            sc_shading shading = way ? SC_SHADING_PER_PIXEL : SC_SHADING_PER_VERTEX;
            assert_float_equal(
                brightest_of_stripes(SC_FILTER_TRILINEAR, shading, exp2f(level), way == 2),
                sc_lerp(255, 128, clamp_float(level, 0, 1)), 9);
            assert_float_equal(
                brightest_of_stripes(SC_FILTER_BILINEAR, shading, exp2f(level), way == 2),
                (level < 1 ? 255 : 128), 5);
        }
}

/* ---- Cube maps ---- */

enum { FACE = 16 };

/* Forwards, rightwards and upwards, for one who looks at each face. */
static const sc_vec3 face_axes[6][3] = {
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},  {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}};

static sc_color color_towards(sc_vec3 way) {
    way = sc_vec3_normalize(way);
    return SC_RGB(128 + 120 * way.x, 128 + 120 * way.y, 128 + 120 * way.z);
}

/* `cells` names the face in each, or is a space. A B is the back, upside down. */
static sc_texture paint_faces(offscreen *screen, const char *cells, int columns) {
    sc_color texels[12 * FACE * FACE] = {0};
    int width = columns * FACE, height = (int)strlen(cells) / columns * FACE;
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        char cell = cells[y / FACE * columns + x / FACE];
        if (cell == ' ')
            continue;
        const sc_vec3 *axes = face_axes[cell == 'B' ? 5 : cell - '0'];
        float turn = cell == 'B' ? -1 : 1;
        sc_vec3 right = sc_vec3_scale(axes[1], turn * ((x % FACE + 0.5f) * 2 / FACE - 1));
        sc_vec3 up = sc_vec3_scale(axes[2], turn * (1 - (y % FACE + 0.5f) * 2 / FACE));
        texels[i] = color_towards(sc_vec3_add(axes[0], sc_vec3_add(right, up)));
    }
    return offscreen_texture(screen, width, height, texels);
}

TEST(a_cube_sky_shows_each_direction_from_any_layout) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_cube_map cubes[] = {{{paint_faces(screen, "012345", 6)}, .filter = 0},
                           {{paint_faces(screen, "012345", 1)}, .filter = 0},
                           {{paint_faces(screen, "012345", 3)}, .filter = 0},
                           {{paint_faces(screen, " 2  1405 3  ", 4)}, .filter = 0},
                           {{paint_faces(screen, " 2 140 3  B ", 3)}, .filter = 0},
                           {.filter = 0}};
    for (int i = 0; i < 6; i++)
        cubes[5].faces[i] = paint_faces(screen, (char[]){(char)('0' + i), 0}, 1);
    for (int round = 0; round < 6 * 6 * 2; round++) {
        sc_cube_map *cube = &cubes[round % 6];
        cube->filter = round / 36;
        sc_channel *view = offscreen_begin(screen);
        sc_camera camera = {
            .target = face_axes[round / 6 % 6][0], .up = {1, 2, 3}, .field_of_view = 2};
        sc_set_camera(view, &camera);
        sc_draw_cube_sky(view, cube);
        static sc_color expected[WIDTH * HEIGHT];
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                expected[y * WIDTH + x] =
                    color_towards(sc_camera_ray(&camera, (sc_rect){0, 0, WIDTH, HEIGHT},
                                                sc_v2(x + 0.5f, y + 0.5f))
                                      .direction);
        offscreen_show(screen);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_pixel_near(screen, i % WIDTH, i / WIDTH, expected[i], cube->filter ? 5 : 9);
    }
    offscreen_destroy(screen);
}

/* ---- Shadows. The camera looks straight down at the ground, at ten pixels to a unit. ---- */

static sc_channel *begin_noon(offscreen *screen, sc_shadows shadows) {
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view,
                  &(sc_camera){{0, 5, 0}, .up = {0, 0, -1}, .orthographic_height = HEIGHT / 10.f});
    sc_set_light(view, &(sc_light){{0, -1, 0}, .color = SC_WHITE});
    sc_set_shadows(view, &shadows);
    draw_floor(view, (sc_material){0}, 99, 0);
    return view;
}

TEST(what_is_behind_the_camera_casts_a_soft_shadow_that_stands_still) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    const sc_vertex corners[] = {{.position = {-2, 0, -2}},
                                 {.position = {2, 0, -2}},
                                 {.position = {-2, 0, 2}},
                                 {.position = {2, 0, 2}}};
    sc_mesh roof = sc_create_mesh(&screen->engine,
                                  &(sc_mesh_desc){corners, 4, .topology = SC_TRIANGLE_STRIP}, NULL);
    sc_mat4 high = sc_mat4_translation(sc_v3(0, 90, 0));
    int first_edge[20];
    for (int round = 0; round < 5; round++) {
        /* A texel is about two pixels wide. */
        sc_channel *view = begin_noon(screen, (sc_shadows){{0.13f * round, 0, 0}, 12, .size = 128});
        sc_draw_mesh(view, roof, NULL, &high);
        offscreen_show(screen);
        int soft = 0;
        for (int i = 0; i < 20; i++) {
            int own = blue_at(screen, MIDDLE_X + 10 + i, MIDDLE_Y);
            first_edge[i] = round ? first_edge[i] : own;
            assert_in_range(own + 2, first_edge[i], first_edge[i] + 4);
            assert_true(i == 0 || first_edge[i] >= first_edge[i - 1]);
            soft += own > 0 && own < 255;
        }
        assert_int_equal(first_edge[5], 0);
        assert_int_equal(first_edge[15], 255);
        assert_in_range(soft, 5, 7);
    }
    offscreen_destroy(screen);
}

TEST(shadows_fade_out_beyond_their_sphere_and_belong_to_one_scene) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_noon(screen, (sc_shadows){.radius = 5});
    draw_floor(view, (sc_material){0}, 99, 9);
    offscreen_show(screen);
    assert_int_equal(blue_at(screen, MIDDLE_X + 49, MIDDLE_Y), 0);
    assert_in_range(blue_at(screen, MIDDLE_X + 52, MIDDLE_Y), 100, 200);
    assert_int_equal(blue_at(screen, MIDDLE_X + 54, MIDDLE_Y), 255);

    view = begin_noon(screen, (sc_shadows){.radius = 5});
    sc_rectangle(view, (sc_rect){0, 0, 1, 1}, SC_WHITE);
    draw_floor(view, (sc_material){0}, 99, 9);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_WHITE), WIDTH * HEIGHT);
    offscreen_destroy(screen);
}

TEST(a_ball_does_not_shadow_the_side_that_faces_the_sun) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_mesh ball = make_ball(screen, 20, false);
    static uint32_t plain[WIDTH * HEIGHT];
    for (int size = 0; size <= 4096; size = size ? 4 * size : 64) {
        sc_channel *view = offscreen_begin(screen);
        sc_set_camera(view, &(sc_camera){.position = {0, 0, 2.2f}});
        sc_set_light(view, &(sc_light){{2, -1, -1}, .color = SC_WHITE});
        sc_set_shadows(view, size ? &(sc_shadows){.radius = 2, .size = size} : NULL);
        sc_draw_mesh(view, ball, &(sc_material){.shading = SC_SHADING_PER_PIXEL}, NULL);
        offscreen_show(screen);
        if (!size)
            memcpy(plain, screen->pixels, sizeof plain);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_pixel_near(screen, i % WIDTH, i / WIDTH, plain[i],
                              (plain[i] & 255) < 20 ? 20 : 3);
    }
    offscreen_destroy(screen);
}

/* ---- Many things, and mistakes ---- */

TEST(a_tile_holds_any_number_of_styles_of_both_paths) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = begin_scene(screen);
    for (int i = 0; i < 900; i++) {
        sc_color own = SC_RGB(i % 30 * 8, i / 30 * 8, 9);
        sc_material material = {.color = SC_BLACK, .emission = own};
        if (i % 3 == 0)
            material = (sc_material){.texture = offscreen_texture(screen, 1, 1, &own)};
        int row = i / 30;
        draw_wall(view, material, (sc_rect){i % 30 * 2, row * 2, 2, 2}, 5);
    }
    offscreen_show(screen);
    for (int i = 0; i < 900; i++)
        assert_pixel(screen, i % 30 * 2, i / 30 * 2, SC_RGB(i % 30 * 8, i / 30 * 8, 9));
    offscreen_destroy(screen);
}

TEST(all_point_lights_shine_on_one_pixel_until_they_are_taken_away) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_point_light lights[SC_MAX_POINT_LIGHTS];
    for (int i = 0; i < SC_MAX_POINT_LIGHTS; i++)
        lights[i] = (sc_point_light){.color = SC_RGB(1, 2, 5), .range = 1e5f};
    sc_channel *view = begin_scene(screen);
    sc_push(view);
    sc_set_point_lights(view, lights, SC_MAX_POINT_LIGHTS);
    draw_wall(view, (sc_material){0}, everything, 5);
    sc_pop(view);
    draw_wall(view, (sc_material){0}, (sc_rect){0, 0, 9, 9}, 4);
    offscreen_show(screen);
    assert_pixel_near(screen, MIDDLE_X, MIDDLE_Y, SC_RGB(32, 64, 160), 1);
    assert_box(screen, SC_WHITE, 0, 0, 9, 9);
    offscreen_destroy(screen);
}

TEST(mistakes_are_counted_and_named) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    screen->engine.log.program = "test";
    const sc_point_light lights[SC_MAX_POINT_LIGHTS + 1] = {0};
    const sc_vertex ends[3] = {0};
    sc_channel *view = begin_scene(screen);
    stderr_capture_begin();
    sc_set_point_lights(view, lights, SC_MAX_POINT_LIGHTS + 1);
    sc_set_point_lights(view, &(sc_point_light){.range = -1}, 1);
    sc_set_point_lights(view, &(sc_point_light){.outer_angle = 45}, 1);
    sc_set_shadows(view, &(sc_shadows){0});
    sc_set_shadows(view, &(sc_shadows){.radius = 1, .size = 5000});
    sc_draw_lines(view, NULL, ends, 3, 1);
    sc_draw_lines(view, NULL, ends, 2, NAN);
    sc_draw_cube_sky(view,
                     &(sc_cube_map){.faces = {offscreen_texture(screen, 1, 1, &(sc_color){RED})}});
    draw_wall(view, (sc_material){.light_map = {99}}, everything, 5);
    sc_set_camera(view, &(sc_camera){.orthographic_height = -1});
    offscreen_show(screen);
    const char *log = stderr_capture_end();
    const char *parts[] = {
        "first 32", "range is negative", "radians", "the radius", "4096",
        "pairs",    "the width",         "4x3",     "texture is", "orthographic_height"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(log, parts[i]);
    assert_int_equal(offscreen_counts(screen).orders_invalid, COUNT_OF(parts));
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT);
    offscreen_destroy(screen);
}

TEST(rubbish_where_the_first_release_had_reserved_words_is_ignored) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_camera camera = square_camera;
    sc_material material = {.color = RED};
    const sc_vertex corners[3] = {0};
    sc_mesh_desc desc = {corners, .vertex_count = 3};
    memset((char *)&camera + offsetof(sc_camera, orthographic_height), 0x41, 5 * 4);
    memset((char *)&material + offsetof(sc_material, specular), 0x41, 7 * 4);
    memset((char *)&desc + offsetof(sc_mesh_desc, flat) + 4, 0x41, 8 * 4);
    assert_true(sc_create_mesh(&screen->engine, &desc, NULL).id);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &camera);
    draw_wall(view, material, (sc_rect){10.2f, 20, 30, 40}, 5);
    offscreen_show(screen);
    assert_box(screen, RED, 10, 20, 30, 40);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_leads_to_what_is_drawn_at_its_point),
        cmocka_unit_test(without_perspective_billboards_keep_their_size_and_their_depth),
        cmocka_unit_test(a_biased_decal_shows_whole_on_its_floor),
        cmocka_unit_test(trilinear_filtering_fades_from_one_level_to_the_next),
        cmocka_unit_test(a_cube_sky_shows_each_direction_from_any_layout),
        cmocka_unit_test(what_is_behind_the_camera_casts_a_soft_shadow_that_stands_still),
        cmocka_unit_test(shadows_fade_out_beyond_their_sphere_and_belong_to_one_scene),
        cmocka_unit_test(a_ball_does_not_shadow_the_side_that_faces_the_sun),
        cmocka_unit_test(a_tile_holds_any_number_of_styles_of_both_paths),
        cmocka_unit_test(all_point_lights_shine_on_one_pixel_until_they_are_taken_away),
        cmocka_unit_test(mistakes_are_counted_and_named),
        cmocka_unit_test(rubbish_where_the_first_release_had_reserved_words_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
