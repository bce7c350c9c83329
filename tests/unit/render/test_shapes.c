/* Pens, gradients, clips, transforms, blends and triangles. */
#include "tests/unit/render/checks.h"

enum { WIDTH = 300, HEIGHT = 150 };

#define HALF_BLUE SC_RGBA(0, 0, 255, 128)

static offscreen *screen;
static sc_channel *view;

#define DRAW(...)                       \
    do {                                \
        view = offscreen_begin(screen); \
        __VA_ARGS__;                    \
        offscreen_show(screen);         \
    } while (0)

#define assert_area(expected, tolerance, ...)                       \
    do {                                                            \
        DRAW(__VA_ARGS__);                                          \
        assert_float_equal(blue_area(screen), expected, tolerance); \
    } while (0)

static int open_screen(void **state) {
    (void)state;
    screen = offscreen_create(WIDTH, HEIGHT);
    return 0;
}

static int close_screen(void **state) {
    (void)state;
    offscreen_destroy(screen);
    return 0;
}

static void stroke(const char *svg, sc_pen pen) {
    sc_path path = sc_create_path(&screen->engine, svg, NULL);
    sc_begin_path(view);
    sc_add_path(view, path);
    sc_destroy_path(&screen->engine, path);
    sc_stroke(view, &pen, BLUE);
}

TEST(the_short_calls_have_their_areas) {
    sc_rect box = {20.3f, 10.6f, 200, 100};
    assert_area(20000 - (4 - M_PI) * 400, 10, sc_rounded_rectangle(view, box, 20, BLUE));
    assert_area(10000 + M_PI * 2500, 22, sc_rounded_rectangle(view, box, 1e9f, BLUE));
    assert_area(20000 - 190 * 90, 3, sc_outline(view, box, 0, 5, BLUE));
    assert_area(2900 - (4 - M_PI) * (400 - 225), 5, sc_outline(view, box, 20, 5, BLUE));
    assert_area(20000, 2, sc_outline(view, box, 0, 60, BLUE));
    assert_area(M_PI * 100 * 40, 30, sc_ellipse(view, sc_v2(150, 70), sc_v2(100, 40), BLUE));
    assert_area(50 * 2 * 10 + M_PI * 25, 5, sc_arc(view, sc_v2(150, 70), 50, 0, 2, 10, BLUE));
    assert_pixel(screen, 150, 120, BLUE);
    assert_area(50 * 2 * M_PI * 10, 8, sc_arc(view, sc_v2(150, 70), 50, 1, -99, 10, BLUE));
    assert_area(M_PI * 100, 5, sc_polyline(view, &(sc_vec2){50, 50}, 1, 20, BLUE));
    const sc_vec2 arrow[] = {{10, 10}, {110, 60}, {10, 110}, {50, 60}};
    assert_area(5000 - 2000, 3, sc_polygon(view, arrow, 4, BLUE));
    const sc_vec2 bow_tie[] = {{10, 10}, {110, 110}, {110, 10}, {10, 110}};
    assert_area(5000, 3, sc_polygon(view, bow_tie, 4, BLUE));
}

TEST(joins_and_caps_add_what_geometry_says) {
    const char *corner = "M30 30h100v80";
    assert_area(3600, 1, stroke(corner, (sc_pen){.width = 20}));
    assert_area(3550, 1, stroke(corner, (sc_pen){20, .join = SC_JOIN_BEVEL}));
    assert_area(3550, 1, stroke(corner, (sc_pen){20, .miter_limit = 1.4f}));
    assert_area(3500 + M_PI * 25, 2, stroke(corner, (sc_pen){20, .join = SC_JOIN_ROUND}));
    assert_area(4000, 1, stroke(corner, (sc_pen){20, .cap = SC_CAP_SQUARE}));
    assert_area(3600 + M_PI * 100, 5, stroke(corner, (sc_pen){20, .cap = SC_CAP_ROUND}));
    assert_area(120 * 100 - 80 * 60, 1, stroke("M30 30h100v80h-100z", (sc_pen){.width = 20}));
    assert_area(40 * 40, 1, stroke("M30 30h10v10h-10z", (sc_pen){.width = 30}));
    assert_area(400, 1, stroke("M30 30h0m50 0", (sc_pen){20, .cap = SC_CAP_SQUARE}));
    assert_area(2000, 1, stroke("M30 30h100h-60h0", (sc_pen){.width = 20}));
    assert_area(25, 1, stroke("M30 30.3h100", (sc_pen){.width = 0.25f}));
}

TEST(dashes_repeat_from_their_offset_and_go_round_corners) {
    sc_pen pen = {2, .dashes = {10, 5}, 2};
    assert_area(2 * 70, 1, stroke("M10 20h100", pen));
    assert_pixel(screen, 19, 20, BLUE);
    assert_pixel(screen, 20, 20, SC_BLACK);
    pen.dash_offset = -3;
    assert_area(2 * 67, 1, stroke("M10 20h100", pen));
    assert_pixel(screen, 12, 20, SC_BLACK);
    assert_area(2 * 50, 1, stroke("M10 20h100", (sc_pen){2, .dashes = {10}, 1}));
    assert_area(5 * 16, 1,
                stroke("M10 20h45", (sc_pen){4, .cap = SC_CAP_SQUARE, .dashes = {0, 10}, 2}));
    DRAW(stroke("M30 30h40v40h-40z", (sc_pen){8, .dashes = {20, 20}, 2, 10}));
    assert_int_equal(offscreen_count(screen, BLUE), 4 * 20 * 8);
    assert_pixel(screen, 26, 26, BLUE);
    assert_area(2 * 200, 2, stroke("M-90000 20h99000", (sc_pen){2, .dashes = {10, 5}, 2}));
}

/* Added, the shares of two neighbours make exactly one whole. */
TEST(a_gauge_made_of_arcs_has_neither_gaps_nor_overlaps) {
    sc_vec2 center = {150, 75};
    DRAW({
        sc_set_blend(view, SC_BLEND_ADD);
        for (int i = 0; i < 7; i++) {
            sc_begin_path(view);
            sc_add_arc(view, center, 50, (float)i * 2 * SC_PI / 7, 2 * SC_PI / 7);
            sc_stroke(view, &(sc_pen){.width = 36}, SC_RGB(0, 0, 200));
        }
    });
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (fabs(hypot(x + 0.5 - center.x, y + 0.5 - center.y) - 50) < 17)
                assert_pixel_near(screen, x, y, SC_RGB(0, 0, 200), 3);
}

TEST(gradients_mix_their_stops_and_move_with_the_shape) {
    const sc_color_stop stops[] = {{0.25f, RED}, {0.5f, GREEN}, {0.5f, BLUE}, {1, SC_TRANSPARENT}};
    DRAW({
        sc_set_linear_gradient(view, sc_v2(0.5f, 0), sc_v2(100.5f, 0), stops, 4);
        sc_translate(view, sc_v2(100, 0));
        sc_rectangle(view, (sc_rect){-20.4f, 0, 200, 20}, SC_WHITE);
        sc_circle(view, sc_v2(10, 50), 9, SC_RGB(128, 255, 255));
        sc_set_radial_gradient(view, sc_v2(0.5f, 110.5f), 40, stops, 4);
        sc_ellipse(view, sc_v2(0, 110), sc_v2(50, 35), SC_WHITE);
        sc_reset_gradient(view);
        sc_rounded_rectangle(view, (sc_rect){100, 100, 20, 20}, 4, SC_WHITE);
    });
    assert_pixel(screen, 79, 5, SC_BLACK);
    assert_pixel(screen, 80, 5, RED);
    assert_pixel_near(screen, 135, 5, SC_RGB(153, 102, 0), 2);
    assert_pixel_near(screen, 151, 5, SC_RGB(0, 0, 250), 2);
    assert_pixel_near(screen, 175, 5, SC_RGB(0, 0, 128), 2);
    assert_pixel(screen, 250, 5, SC_BLACK);
    assert_pixel_near(screen, 110, 50, SC_RGB(128, 0, 0), 1);
    assert_pixel_near(screen, 100 + 18, 110 - 24, SC_RGB(0, 0, 128), 2);
    assert_pixel(screen, 210, 110, SC_WHITE);
}

static void add_star(random_source random) {
    sc_begin_path(view);
    for (int i = 0; i < 7; i++) {
        float x = random_float(&random, -50, WIDTH + 50);
        sc_line_to(view, sc_v2(x, random_float(&random, -50, HEIGHT + 50)));
    }
}

/* However often it is painted over, and by whatever. */
TEST(a_clip_shows_as_much_as_its_fill_covers) {
    static uint32_t filled[WIDTH * HEIGHT];
    sc_texture texture = offscreen_texture(screen, 1, 1, &(sc_color){BLUE});
    for (uint64_t seed = 0; seed < 12; seed++) {
        DRAW(add_star((random_source){seed}), sc_fill(view, seed % 2, BLUE));
        memcpy(filled, screen->pixels, sizeof filled);
        DRAW({
            add_star((random_source){seed});
            sc_clip_path(view, seed % 2);
            sc_clear(view, RED);
            sc_reset_clip(view);
            sc_draw_sprite(view, &(sc_sprite_desc){texture, .scale = 400});
            if (seed % 3 == 0)
                sc_draw_sky(view, &(sc_sky){BLUE, BLUE, .ground = BLUE});
        });
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_pixel_near(screen, i % WIDTH, i / WIDTH, filled[i], 1);
    }
}

TEST(clips_nest_and_end_with_their_pop_target_or_channel) {
    sc_texture target = sc_create_texture(
        &screen->engine, &(sc_texture_desc){40, 40, .kind = SC_TEXTURE_TARGET}, NULL);
    sc_rect disc = {0, 0, 40, 40};
    assert_area(M_PI * 400 / 2, 6, {
        sc_push(view);
        sc_clip_rectangle(view, disc, 20);
        sc_clip_rectangle(view, (sc_rect){20, -50, 100, 150}, 5);
        sc_clear(view, BLUE);
        sc_pop(view);
        sc_rectangle(view, (sc_rect){200, 0, 9, 9}, RED);
        sc_clip_rectangle(view, (sc_rect){100, 0, 40, 40}, 20);
        sc_begin_target(view, target);
        sc_push(view);
        sc_clip_rectangle(view, disc, 20);
        sc_clear(view, GREEN);
        sc_end_target(view);
        sc_sprite(view, target, 110, 0);
        view = sc_open_channel(&screen->engine, 0);
        sc_rectangle(view, (sc_rect){100, 0, 2, 2}, RED);
    });
    assert_int_equal(offscreen_count(screen, RED), 85);
    assert_pixel(screen, 125, 20, GREEN);
    assert_pixel(screen, 112, 5, SC_BLACK);
    assert_pixel(screen, 138, 5, SC_BLACK);
}

TEST(a_full_buffer_still_ends_its_clips) {
    offscreen_destroy(screen);
    screen = offscreen_create_with(WIDTH, HEIGHT, kif_simd_best(), 4096);
    stderr_capture_begin();
    assert_area(M_PI * 400, 10, {
        sc_clip_rectangle(view, (sc_rect){0, 0, 40, 40}, 20);
        for (int i = 0; i < 1000; i++)
            sc_clear(view, BLUE);
    });
    assert_contains(stderr_capture_end(), "channel_bytes");
}

static void draw_a_bit_of_everything(sc_texture texture, sc_vec2 at) {
    sc_sprite(view, texture, at.x, at.y);
    sc_text(view, at.x + 10, at.y, SC_WHITE, "Moved");
    sc_circle(view, sc_v2(at.x, at.y + 30), 9, RED);
    sc_rounded_rectangle(view, (sc_rect){at.x + 20, at.y + 20, 30, 20}, 5, GREEN);
    sc_draw_tile_map(view,
                     &(sc_tile_map){texture, 1, 1, &(uint16_t){1}, 1, 1, at.x, .y = at.y + 9});
}

TEST(the_transform_moves_everything_and_a_pop_undoes_it) {
    sc_texture texture = offscreen_texture(screen, 2, 1, (sc_color[]){RED, BLUE});
    DRAW(draw_a_bit_of_everything(texture, sc_v2(120, 50)));
    uint64_t expected = offscreen_hash(screen);
    DRAW({
        sc_translate(view, sc_v2(100, 0));
        sc_push(view);
        sc_rotate(view, 1);
        sc_set_blend(view, SC_BLEND_ERASE);
        sc_pop(view);
        sc_scale(view, sc_v2(2, 4));
        sc_translate(view, sc_v2(10, 12.5f));
        sc_vec2 back = sc_picture_to_world(view, sc_v2(126, 58));
        assert_true(back.x == 3 && back.y == 2);
        sc_scale(view, sc_v2(0.5f, 0.25f));
        draw_a_bit_of_everything(texture, sc_v2(0, 0));
    });
    assert_int_equal(offscreen_hash(screen), expected);
    assert_area(M_PI * 60 * 20, 20, sc_scale(view, sc_v2(3, 1)),
                sc_circle(view, sc_v2(50, 50), 20, BLUE));
    DRAW(sc_transform(view, sc_v2(0, -10), sc_v2(-20, 0), sc_v2(50, 50)),
         sc_draw_sprite(view, &(sc_sprite_desc){texture, .flip_x = true}));
    assert_box(screen, BLUE, 30, 40, 20, 10);
    DRAW(sc_scale(view, sc_v2(0, 0)), draw_a_bit_of_everything(texture, sc_v2(9, 9)));
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 0);
}

static void draw_over_middle(int shape, sc_color color) {
    const sc_vec2 corners[] = {{0, 5}, {40, 5}, {20, 40}};
    if (shape == 0)
        sc_circle(view, sc_v2(20, 20), 9, color);
    if (shape == 1)
        sc_line(view, sc_v2(9, 20), sc_v2(30, 20), 6, color);
    if (shape == 2)
        sc_ring(view, sc_v2(20, 30), 10, 6, color);
    if (shape == 3)
        sc_polygon(view, corners, 3, color);
    if (shape == 4)
        sc_rounded_rectangle(view, (sc_rect){9, 9, 20, 20}, 4, color);
    if (shape == 5)
        sc_rectangle(view, (sc_rect){9, 9, 20, 20}, color);
    if (shape == 6)
        sc_draw_text(
            view,
            &(sc_text_style){
                .size = 60, color, .align = SC_ALIGN_CENTER, SC_ANCHOR_MIDDLE, .bold = true},
            20, 20, "I");
}

TEST(every_shape_can_replace_or_erase_what_is_under_it) {
    sc_texture target = sc_create_texture(
        &screen->engine, &(sc_texture_desc){40, 40, .kind = SC_TEXTURE_TARGET}, NULL);
    for (int round = 0; round < 14; round++) {
        DRAW({
            sc_clear(view, GREEN);
            sc_begin_target(view, target);
            sc_clear(view, RED);
            sc_set_blend(view, round % 2 ? SC_BLEND_ERASE : SC_BLEND_OPAQUE);
            draw_over_middle(round / 2, HALF_BLUE);
            sc_end_target(view);
            sc_sprite(view, target, 0, 0);
        });
        assert_pixel_near(screen, 20, 20, round % 2 ? SC_RGB(128, 128, 0) : SC_RGB(0, 128, 128), 2);
        assert_pixel(screen, 2, 38, RED);
    }
}

TEST(a_turned_sprite_can_have_smooth_edges) {
    sc_texture texture = offscreen_texture(screen, 2, 1, (sc_color[]){BLUE, SC_RGB(255, 0, 255)});
    assert_area(
        40 * 20, 1,
        sc_draw_sprite(view, &(sc_sprite_desc){texture, .x = 120, 60, .scale = 20, .rotation = 0.3f,
                                               .filter = SC_FILTER_SMOOTH_EDGES}));
    assert_pixel(screen, 122, 70, BLUE);
    assert_pixel(screen, 151, 79, SC_RGB(255, 0, 255));
    assert_in_range(WIDTH * HEIGHT - offscreen_count(screen, SC_BLACK), 850, 900);
}

TEST(turned_text_has_as_much_ink_at_every_offset) {
    sc_text_style style = {.size = 60, .color = BLUE};
    DRAW(sc_draw_text(view, &style, 100, 40, "-"));
    double upright = blue_area(screen);
    for (int i = 0; i < 4; i++)
        assert_area(upright, 1.5, sc_rotate(view, 0.005f),
                    sc_draw_text(view, &style, 100, 40 + i / 4.f, "-"));
    assert_in_range(offscreen_count(screen, BLUE), 1, upright - 5);
}

TEST(triangles_that_share_edges_paint_each_pixel_once) {
    enum { SIDE = 6 };
    random_source random = {5};
    for (int round = 0; round < 20; round++) {
        sc_vertex_2d grid[SIDE * SIDE];
        uint32_t indices[(SIDE - 1) * (SIDE - 1) * 6], *next = indices;
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            uint32_t column = i % SIDE, row = i / SIDE;
            float x = 70.f * (float)column - 25, y = 40.f * (float)row - 25;
            x += round % 2 ? random_float(&random, -9, 9) : (float)random_int(&random, -9, 9) / 2;
            y += round % 2 ? random_float(&random, -9, 9) : (float)random_int(&random, -9, 9) / 2;
            grid[i] = (sc_vertex_2d){{x, y}, .color = HALF_BLUE};
            const uint32_t pair[] = {i, i + 1, i + SIDE, i + 1, i + SIDE, i + SIDE + 1};
            if (column < SIDE - 1 && row < SIDE - 1)
                next = (uint32_t *)memcpy(next, pair, sizeof pair) + 6;
        }
        DRAW(sc_draw_triangles(
            view, &(sc_triangles){grid, SIDE * SIDE, indices, .index_count = COUNT_OF(indices)}));
        assert_int_equal(offscreen_count(screen, SC_RGB(0, 0, 128)), WIDTH * HEIGHT);
    }
}

TEST(triangles_mix_their_colours_and_show_a_texture_as_a_sprite_does) {
    const sc_vertex_2d shaded[] = {{{0.5f, 0.5f}, .color = RED},
                                   {{200.5f, 0.5f}, .color = GREEN},
                                   {{0.5f, 100.5f}, .color = 0}};
    DRAW(sc_draw_triangles(view, &(sc_triangles){shaded, .vertex_count = 3}));
    assert_pixel_near(screen, 140, 10, SC_RGB(51, 178, 0), 1);

    sc_color texels[12] = {RED, GREEN, SC_WHITE, BLUE, HALF_BLUE, 0x40ff8000, RED, SC_WHITE};
    sc_texture texture = offscreen_texture(screen, 4, 3, texels);
    const sc_color tint = SC_RGB(255, 128, 200);
    const sc_vertex_2d quad[] = {{{100, 40}, 0, 0, tint},
                                 {{164, 40}, 1, 0, tint},
                                 {{100, 88}, 0, 1, tint},
                                 {{164, 88}, 1, 1, tint}};
    static uint32_t expected[WIDTH * HEIGHT];
    for (sc_filter filter = 0; filter < 2; filter++) {
        DRAW(sc_draw_sprite(view, &(sc_sprite_desc){texture, .x = 100, 40, .scale = 16,
                                                    .tint = tint, .filter = filter}));
        memcpy(expected, screen->pixels, sizeof expected);
        DRAW(sc_draw_triangles(view, &(sc_triangles){quad, 4, (uint32_t[]){0, 1, 2, 3, 1, 2}, 6,
                                                     texture, .filter = filter}));
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_pixel_near(screen, i % WIDTH, i / WIDTH, expected[i], 4);
    }
}

#define assert_named(complaint, ...)                                           \
    do {                                                                       \
        uint64_t before = offscreen_counts(screen).orders_invalid;             \
        stderr_capture_begin();                                                \
        DRAW(__VA_ARGS__);                                                     \
        const char *said = stderr_capture_end();                               \
        assert_contains(said, complaint);                                      \
        assert_int_equal(offscreen_counts(screen).orders_invalid, before + 1); \
        assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH *HEIGHT);    \
    } while (0)

TEST(mistakes_draw_nothing_and_are_named) {
    sc_rect box = {9, 9, 50, 50};
    const sc_color_stop backwards[] = {{1, RED}, {0, BLUE}};
    assert_named("sc_fill: a point of the path is NaN", sc_add_rectangle(view, box, 0),
                 sc_line_to(view, sc_v2(NAN, 0)), sc_fill(view, 0, RED));
    assert_named("sc_stroke: a position", stroke("M0 0L1e12 9", (sc_pen){0}));
    assert_named("no length", stroke("M9 9h0", (sc_pen){.width = 9}));
    assert_named("not all 0", stroke("M0 9h99", (sc_pen){.dash_count = 2}));
    assert_named("over 500000 dashes", stroke("M0 9h99", (sc_pen){.dashes = {1e-6f}, 1}));
    assert_named("sc_add_path: the path is destroyed", sc_add_path(view, (sc_path){12345}));
    assert_named("sc_outline: the width", sc_outline(view, (sc_rect){9, 9, -1, 9}, 0, 1, RED));
    assert_named("in order", sc_set_radial_gradient(view, sc_v2(0, 0), 9, backwards, 2),
                 sc_rectangle(view, box, RED));
    assert_named("sc_pop: no sc_push", sc_pop(view));
    assert_named("sc_push: more than 64", for (int i = 0; i < 65; i++) sc_push(view);
                 for (int i = 0; i < 65; i++) sc_pop(view));
    assert_named("more than 8 shapes", for (int i = 0; i < 9; i++) sc_clip_rectangle(view, box, 4);
                 sc_clear(view, RED));
    const sc_vertex_2d corners[] = {
        {{0, 0}, 0, 0, RED}, {{99, 0}, 0, 0, RED}, {{0, 99}, 0, 0, RED}};
    assert_named("past the last vertex",
                 sc_draw_triangles(view, &(sc_triangles){corners, 3, (uint32_t[]){0, 1, 2, 0, 1, 3},
                                                         .index_count = 6}));
}

TEST(the_longest_path_is_drawn_and_a_longer_one_refused) {
    static sc_vec2 points[SC_MAX_PATH_SEGMENTS + 2];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = sc_v2((float)i * WIDTH / SC_MAX_PATH_SEGMENTS, 50);
    offscreen_destroy(screen);
    screen = offscreen_create_with(WIDTH, HEIGHT, kif_simd_best(), 16 << 20);
    assert_area(WIDTH * 4, 1, sc_polyline(view, points, SC_MAX_PATH_SEGMENTS + 1, 4, BLUE));
    assert_named("over 500000 segments", sc_polyline(view, points, COUNT_OF(points), 4, BLUE));
}

#define ON_SCREEN(test) cmocka_unit_test_setup_teardown(test, open_screen, close_screen)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_SCREEN(the_short_calls_have_their_areas),
        ON_SCREEN(joins_and_caps_add_what_geometry_says),
        ON_SCREEN(dashes_repeat_from_their_offset_and_go_round_corners),
        ON_SCREEN(a_gauge_made_of_arcs_has_neither_gaps_nor_overlaps),
        ON_SCREEN(gradients_mix_their_stops_and_move_with_the_shape),
        ON_SCREEN(a_clip_shows_as_much_as_its_fill_covers),
        ON_SCREEN(clips_nest_and_end_with_their_pop_target_or_channel),
        ON_SCREEN(a_full_buffer_still_ends_its_clips),
        ON_SCREEN(the_transform_moves_everything_and_a_pop_undoes_it),
        ON_SCREEN(every_shape_can_replace_or_erase_what_is_under_it),
        ON_SCREEN(a_turned_sprite_can_have_smooth_edges),
        ON_SCREEN(turned_text_has_as_much_ink_at_every_offset),
        ON_SCREEN(triangles_that_share_edges_paint_each_pixel_once),
        ON_SCREEN(triangles_mix_their_colours_and_show_a_texture_as_a_sprite_does),
        ON_SCREEN(mistakes_draw_nothing_and_are_named),
        ON_SCREEN(the_longest_path_is_drawn_and_a_longer_one_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
