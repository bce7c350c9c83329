/* Channels and 2D drawing, against what the headers promise. */
#include "tests/unit/render/checks.h"

enum { WIDTH = 200, HEIGHT = 100 };

static double channel_of(uint32_t color, int index) {
    return (color >> 8 * index & 255) / 255.0;
}

static uint32_t blended(uint32_t under, sc_color over, sc_blend blend) {
    uint32_t result = SC_BLACK;
    double alpha = channel_of(over, 3);
    for (int i = 0; i < 3; i++) {
        double old = channel_of(under, i), own = channel_of(over, i) * alpha;
        double value = blend == SC_BLEND_OPAQUE  ? own
                       : blend == SC_BLEND_ALPHA ? own + old * (1 - alpha)
                       : blend == SC_BLEND_ADD   ? fmin(own + old, 1)
                                                 : old * (own + 1 - alpha);
        result |= (uint32_t)lround(value * 255) << 8 * i;
    }
    return result;
}

TEST(undrawn_pixels_are_black_and_higher_channels_cover_lower) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_clear(offscreen_begin(screen), GREEN);
    offscreen_show(screen);

    sc_channel *low = offscreen_begin(screen);
    sc_rectangle(render_open_overlay(screen->engine.render), (sc_rect){0, 0, 5, 5}, SC_WHITE);
    sc_rectangle(sc_open_channel(&screen->engine, 2), (sc_rect){120.4f, 60.6f, 20, 10}, RED);
    sc_rectangle(low, (sc_rect){0, 0, 150, 90}, BLUE);
    sc_close_channel(low);
    sc_clear(low, GREEN);
    assert_null(sc_open_channel(&screen->engine, OFFSCREEN_CHANNELS));
    offscreen_show(screen);
    assert_box(screen, SC_WHITE, 0, 0, 5, 5);
    assert_box(screen, RED, 120, 61, 20, 10);
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT - 150 * 90);
    assert_null(sc_open_channel(&screen->engine, 0));
    offscreen_destroy(screen);
}

TEST(every_blend_follows_its_formula_for_shapes_and_sprites) {
    offscreen *screen = offscreen_create(3, 1);
    random_source random = {1};
    for (int trial = 0; trial < 200; trial++) {
        sc_color under = random_bits(&random) | SC_BLACK, over = random_bits(&random);
        sc_blend blend = SC_BLEND_OPAQUE + trial % 4;
        sc_texture texel = offscreen_texture(screen, 1, 1, &over);
        sc_texture white = offscreen_texture(screen, 1, 1, &(sc_color){SC_WHITE});
        sc_channel *view = offscreen_begin(screen);
        sc_clear(view, under);
        sc_set_blend(view, blend);
        sc_rectangle(view, (sc_rect){0, 0, 1, 1}, over);
        sc_sprite(view, texel, 1, 0);
        sc_draw_sprite(view, &(sc_sprite_desc){white, .x = 2, .tint = over});
        offscreen_show(screen);
        for (int x = 0; x < 3; x++)
            assert_pixel_near(screen, x, 0, blended(under, over, blend), 2);
    }
    offscreen_destroy(screen);
}

TEST(the_viewport_moves_the_origin_and_the_clip_stays_inside_it) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = offscreen_begin(screen);
    sc_set_viewport(view, (sc_rect){100, 50, 61, 30});
    assert_float_equal(sc_view_size(view).x, 61, 0);
    sc_clear(view, BLUE);
    sc_set_clip(view, (sc_rect){50, 10, 500, 7});
    sc_circle(view, sc_v2(0, 0), 1000, RED);
    sc_reset_clip(view);
    sc_rectangle(view, (sc_rect){-5, -5, 8, 9}, GREEN);
    offscreen_show(screen);
    assert_box(screen, RED, 150, 60, 11, 7);
    assert_box(screen, GREEN, 100, 50, 3, 4);
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT - 61 * 30);
    offscreen_destroy(screen);
}

TEST(the_camera_zooms_and_turns_about_the_middle) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera_2d(view, &(sc_camera_2d){{1000, 500}, .zoom = 2});
    sc_rectangle(view, (sc_rect){1010, 500, 10, 5}, RED);
    sc_set_camera_2d(view, &(sc_camera_2d){{1000, 500}, 2, .rotation = SC_PI / 2});
    sc_rectangle(view, (sc_rect){1010, 500, 10, 5}, GREEN);
    sc_vec2 world = sc_picture_to_world(view, sc_v2(100, 30));
    assert_float_equal(world.x, 1010, 0.01);
    assert_float_equal(world.y, 500, 0.01);
    offscreen_show(screen);
    assert_box(screen, RED, 120, 50, 20, 10);
    assert_box(screen, GREEN, 100, 10, 10, 20);
    offscreen_destroy(screen);
}

/* Red and green tell a texel's place, so a filtered colour tells where it was read. */
static sc_texture coordinate_texture(offscreen *screen) {
    sc_color pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        pixels[i] = SC_RGB(i % 16 * 16, i / 16 * 16, 255);
    return offscreen_texture(screen, 16, 16, pixels);
}

static int expected_channel(double share, bool flips, double first, double size, sc_filter filter) {
    double at = (flips ? 1 - share : share) * size;
    if (filter == SC_FILTER_BILINEAR)
        return (int)lround(16 * (first + fmin(fmax(at - 0.5, 0), size - 1)));
    return fabs(at - round(at)) < 0.01 ? -1 : 16 * (int)(first + floor(at));
}

/* An upright flip mirrors the pixels that the plain sprite covers. */
static int mirrored(int pixel, double at, double pivot, double size) {
    double low = at - pivot * size;
    return (int)(ceil(low - 0.5) + ceil(low + size - 0.5)) - 1 - pixel;
}

static int check_sprite(const offscreen *screen, const sc_sprite_desc *sprite) {
    int checked = 0;
    bool is_turned = sprite->rotation != 0;
    double cosine = cosf(sprite->rotation), sine = sinf(sprite->rotation);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int from_x = sprite->flip_x && !is_turned
                             ? mirrored(x, sprite->x, sprite->pivot.x, sprite->width)
                             : x;
            int from_y = sprite->flip_y && !is_turned
                             ? mirrored(y, sprite->y, sprite->pivot.y, sprite->height)
                             : y;
            double across = from_x + 0.5 - sprite->x, down = from_y + 0.5 - sprite->y;
            double u = (across * cosine + down * sine) / sprite->width + sprite->pivot.x;
            double v = (down * cosine - across * sine) / sprite->height + sprite->pivot.y;
            double inside = fmin(fmin(u, 1 - u), fmin(v, 1 - v));
            if (inside < -0.002)
                assert_pixel(screen, x, y, SC_BLACK);
            sc_rect source = sprite->source;
            int red = expected_channel(u, sprite->flip_x && is_turned, source.x, source.width,
                                       sprite->filter);
            int green = expected_channel(v, sprite->flip_y && is_turned, source.y, source.height,
                                         sprite->filter);
            if (inside > 0.002 && red >= 0 && green >= 0) {
                assert_pixel_near(screen, x, y, SC_RGB(red, green, 255), 1);
                checked++;
            }
        }
    return checked;
}

TEST(sprites_read_the_texels_that_geometry_says_and_none_outside_their_source) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_sprite_desc sprite = {.texture = coordinate_texture(screen)};
    random_source random = {2};
    int checked = 0;
    for (int trial = 0; trial < 24; trial++) {
        sprite.source.x = random_int(&random, 0, 6);
        sprite.source.y = random_int(&random, 0, 6);
        sprite.source.width = random_int(&random, 1, 10);
        sprite.source.height = random_int(&random, 1, 10);
        sprite.x = random_float(&random, 100, 150);
        sprite.y = random_float(&random, 40, 80);
        sprite.width = trial % 6 ? random_float(&random, 4, 120) : sprite.source.width;
        sprite.height = trial % 6 ? random_float(&random, 4, 80) : sprite.source.height;
        sprite.pivot.x = sprite.pivot.y = random_float(&random, 0, 1);
        sprite.rotation = trial % 2 ? random_float(&random, -7, 7) : 0;
        sprite.flip_x = random_one_in(&random, 3);
        sprite.flip_y = random_one_in(&random, 3);
        sprite.filter = trial / 4 % 2;
        sc_draw_sprite(offscreen_begin(screen), &sprite);
        offscreen_show(screen);
        checked += check_sprite(screen, &sprite);
    }
    assert_true(checked > 20000);
    offscreen_destroy(screen);
}

TEST(a_shrunken_sprite_uses_mipmaps_and_fading_thins_it) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color checks[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        checks[i] = (i + i / 32) % 2 ? SC_WHITE : SC_BLACK;
    sc_texture texture = sc_create_texture(
        &screen->engine, &(sc_texture_desc){32, 32, .pixels = checks, .mipmaps = true}, NULL);
    sc_channel *view = offscreen_begin(screen);
    sc_draw_sprite(view, &(sc_sprite_desc){texture, .scale = 0.25f});
    sc_draw_sprite(view, &(sc_sprite_desc){texture, .x = 50, .fade = 0.75f});
    offscreen_show(screen);
    assert_box(screen, SC_RGB(128, 128, 128), 0, 0, 8, 8);
    assert_pixel_near(screen, 51, 0, SC_RGB(64, 64, 64), 1);
    offscreen_destroy(screen);
}

TEST(smooth_shapes_cover_their_true_area) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    const sc_vec2 triangle[] = {{20.3f, 10.1f}, {180.2f, 30.7f}, {90.9f, 90.4f}};
    const sc_vec2 backwards[] = {triangle[2], triangle[1], triangle[1], triangle[0]};
    const double areas[] = {
        M_PI * 40 * 40, 2 * M_PI * 40 * 3, 100 * 5 + M_PI * 2.5 * 2.5, 100 * 0.25, 5692.8, 5692.8};
    for (size_t shape = 0; shape < COUNT_OF(areas); shape++) {
        sc_channel *view = offscreen_begin(screen);
        if (shape == 0)
            sc_circle(view, sc_v2(120.3f, 50.6f), 40, BLUE);
        else if (shape == 1)
            sc_ring(view, sc_v2(120.3f, 50.6f), 40, 3, BLUE);
        else if (shape < 4)
            sc_line(view, sc_v2(70, 20), sc_v2(150, 80), shape == 2 ? 5 : 0.25f, BLUE);
        else
            sc_polygon(view, shape == 4 ? triangle : backwards, (int)shape - 1, BLUE);
        offscreen_show(screen);
        assert_float_equal(blue_area(screen), areas[shape], 1 + areas[shape] * 0.005);
        assert_true(offscreen_count(screen, SC_BLACK) + offscreen_count(screen, BLUE) <
                    WIDTH * HEIGHT - 90);
    }
    sc_line(offscreen_begin(screen), sc_v2(-1e8f, 10.5f), sc_v2(1e8f, 10.5f), 1, RED);
    offscreen_show(screen);
    assert_box(screen, RED, 0, 10, WIDTH, 1);
    offscreen_destroy(screen);
}

TEST(a_gradient_mixes_its_four_corners) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int is_vertical = 0; is_vertical < 2; is_vertical++) {
        sc_color top_right = is_vertical ? RED : GREEN,
                 bottom_right = is_vertical ? BLUE : SC_WHITE;
        sc_gradient(offscreen_begin(screen), (sc_rect){0, 0, WIDTH, HEIGHT}, RED, top_right, BLUE,
                    bottom_right);
        offscreen_show(screen);
        for (int y = 0; y < HEIGHT; y += 9)
            for (int x = 0; x < WIDTH; x += 7) {
                float across = (x + 0.5f) / WIDTH, down = (y + 0.5f) / HEIGHT;
                sc_color expected = sc_mix_colors(sc_mix_colors(RED, top_right, across),
                                                  sc_mix_colors(BLUE, bottom_right, across), down);
                assert_pixel_near(screen, x, y, expected, 3);
            }
    }
    offscreen_destroy(screen);
}

TEST(a_tile_map_shows_its_cells_with_no_seam_at_any_zoom) {
    enum { SIDE = 300 };
    static uint16_t cells[SIDE * SIDE] = {2, 0, 1};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color tiles[8 * 4];
    for (int i = 0; i < 8 * 4; i++)
        tiles[i] = i % 8 < 4 ? RED : GREEN;
    sc_tile_map map = {offscreen_texture(screen, 8, 4, tiles), 4, 4, cells, SIDE, SIDE, .x = 10};
    sc_draw_tile_map(offscreen_begin(screen), &map);
    offscreen_show(screen);
    assert_box(screen, GREEN, 10, 0, 4, 4);
    assert_box(screen, RED, 18, 0, 4, 4);

    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = 1;
    random_source random = {3};
    for (int trial = 0; trial < 12; trial++) {
        sc_channel *view = offscreen_begin(screen);
        sc_camera_2d camera = {.center = {random_float(&random, 400, 800), 600.25f}};
        camera.zoom = trial < 2 ? 1 : random_float(&random, 0.9f, 5);
        camera.rotation = trial % 3 == 2 ? (float)trial : 0;
        map.filter = trial % 2;
        sc_set_camera_2d(view, &camera);
        sc_draw_tile_map(view, &map);
        offscreen_show(screen);
        assert_int_equal(offscreen_count(screen, RED), WIDTH * HEIGHT);
    }
    offscreen_destroy(screen);
}

TEST(each_senseless_order_draws_nothing_and_is_counted_once) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_texture good = offscreen_texture(screen, 1, 1, &(sc_color){RED});
    sc_texture stale = offscreen_texture(screen, 1, 1, &(sc_color){RED});
    sc_destroy_texture(&screen->engine, stale);
    sc_channel *view = offscreen_begin(screen);
    sc_rectangle(view, (sc_rect){NAN, 0, 9, 9}, RED);
    sc_rectangle(view, (sc_rect){9, 9, 0, 9}, RED);
    sc_rectangle(view, (sc_rect){0, 0, INFINITY, 9}, RED);
    sc_circle(view, sc_v2(9, 9), -1, RED);
    sc_line(view, sc_v2(0, 0), sc_v2(1e30f, 0), 1, RED);
    sc_polygon(view, NULL, 3, RED);
    sc_sprite(view, stale, 0, 0);
    sc_draw_sprite(view, &(sc_sprite_desc){good, .rotation = NAN});
    sc_draw_sprite(view, &(sc_sprite_desc){good, .source = {5, 5, 1, 1}});
    sc_draw_tile_map(view, &(sc_tile_map){good, 1, 1, &(uint16_t){2}, 1, .rows = 1});
    sc_text(view, NAN, 0, RED, "lost");
    sc_clear(NULL, RED);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_BLACK), WIDTH * HEIGHT);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 11);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undrawn_pixels_are_black_and_higher_channels_cover_lower),
        cmocka_unit_test(every_blend_follows_its_formula_for_shapes_and_sprites),
        cmocka_unit_test(the_viewport_moves_the_origin_and_the_clip_stays_inside_it),
        cmocka_unit_test(the_camera_zooms_and_turns_about_the_middle),
        cmocka_unit_test(sprites_read_the_texels_that_geometry_says_and_none_outside_their_source),
        cmocka_unit_test(a_shrunken_sprite_uses_mipmaps_and_fading_thins_it),
        cmocka_unit_test(smooth_shapes_cover_their_true_area),
        cmocka_unit_test(a_gradient_mixes_its_four_corners),
        cmocka_unit_test(a_tile_map_shows_its_cells_with_no_seam_at_any_zoom),
        cmocka_unit_test(each_senseless_order_draws_nothing_and_is_counted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
