/* Descriptions from the sc_default_ calls, and what an invalid call says. */
#include "tests/unit/render/checks.h"

static offscreen *screen;
static sc_texture red;

static int set_up(void **unused) {
    (void)unused;
    screen = offscreen_create(40, 30);
    sc_color pixels[10 * 4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = RED;
    red = offscreen_texture(screen, 10, 4, pixels);
    return 0;
}

static int tear_down(void **unused) {
    (void)unused;
    offscreen_destroy(screen);
    return 0;
}

/* How many pixels the call changes. It must not count as invalid. */
#define PIXELS_OF(...) \
    (view = offscreen_begin(screen), sc_clear(view, BLUE), __VA_ARGS__, finish_and_count())

static sc_channel *view;

static int finish_and_count(void) {
    offscreen_show(screen);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 0);
    return screen->width * screen->height - offscreen_count(screen, BLUE);
}

static sc_sprite_desc red_sprite(void) {
    sc_sprite_desc sprite = sc_default_sprite_desc();
    sprite.texture = red;
    return sprite;
}

TEST(a_bar_shrinks_steadily_to_nothing_by_its_source_its_width_or_its_scale) {
    for (int tenths = 100; tenths >= 0; tenths--) {
        float width = tenths / 10.f;
        int columns = (tenths + 4) / 10;
        sc_sprite_desc cut = red_sprite(), squeezed = cut, scaled = cut;
        cut.source.width = squeezed.width = width;
        scaled.scale = width / 10;
        assert_int_equal(PIXELS_OF(sc_draw_sprite(view, &cut)), 4 * columns);
        assert_int_equal(PIXELS_OF(sc_draw_sprite(view, &squeezed)), 4 * columns);
        assert_in_range(PIXELS_OF(sc_draw_sprite(view, &scaled)), tenths == 100 ? 40 : 0,
                        4 * columns);
    }
}

TEST(zeros_still_mean_the_defaults_without_the_constructor) {
    assert_int_equal(PIXELS_OF(sc_draw_sprite(view, &(sc_sprite_desc){.texture = red})), 40);
    assert_int_equal(
        PIXELS_OF(sc_draw_sprite(view, &(sc_sprite_desc){.texture = red, .literal = 1})), 40);
}

static void draw_everything(bool is_constructed) {
    sc_camera_2d flat = is_constructed ? sc_default_camera_2d() : (sc_camera_2d){0};
    sc_sprite_desc sprite = is_constructed ? sc_default_sprite_desc() : (sc_sprite_desc){0};
    sc_tile_map map = is_constructed ? sc_default_tile_map() : (sc_tile_map){0};
    sc_text_style style = is_constructed ? sc_default_text_style() : (sc_text_style){0};
    sc_camera camera = is_constructed ? sc_default_camera() : (sc_camera){0};
    sc_material material = is_constructed ? sc_default_material() : (sc_material){0};
    sc_billboard board = is_constructed ? sc_default_billboard() : (sc_billboard){.width = 1};
    sprite.texture = map.texture = material.texture = red;
    sprite.source.x = 2;
    map.cells = (uint16_t[]){1};
    map.columns = map.rows = 1;
    map.tile_width = map.tile_height = 4;
    map.y = 8;
    board.position = sc_v3(-1, 1, -4);

    sc_set_camera(view, &camera);
    sc_draw_billboards(view, &material, &board, 1);
    sc_set_camera_2d(view, &flat);
    sc_draw_sprite(view, &sprite);
    sc_draw_tile_map(view, &map);
    sc_draw_text(view, &style, -20, -4, "a b");
}

TEST(a_constructed_description_draws_as_a_zeroed_one_does) {
    assert_true(PIXELS_OF(draw_everything(false)) > 100);
    uint64_t zeroed = offscreen_hash(screen);
    PIXELS_OF(draw_everything(true));
    assert_int_equal(offscreen_hash(screen), zeroed);
}

/* The call draws something, and then nothing once the field is 0. */
#define assert_zero_hides(field, ...)                \
    do {                                             \
        __typeof__(field) before = (field);          \
        assert_true(PIXELS_OF(__VA_ARGS__) > 0);     \
        (field) = 0;                                 \
        assert_int_equal(PIXELS_OF(__VA_ARGS__), 0); \
        (field) = before;                            \
    } while (0)

TEST(each_literal_zero_draws_nothing) {
    sc_sprite_desc sprite = red_sprite();
    assert_zero_hides(sprite.tint, sc_draw_sprite(view, &sprite));
    assert_zero_hides(sprite.height, sc_draw_sprite(view, &sprite));
    assert_zero_hides(sprite.source.height, sc_draw_sprite(view, &sprite));

    sc_tile_map map = sc_default_tile_map();
    map.texture = red;
    map.cells = (uint16_t[]){1};
    map.columns = map.rows = map.tile_width = map.tile_height = 1;
    assert_zero_hides(map.scale, sc_draw_tile_map(view, &map));
    assert_zero_hides(map.tint, sc_draw_tile_map(view, &map));

    sc_text_style style = sc_default_text_style();
    assert_zero_hides(style.size, sc_draw_text_plain(view, &style, 0, 0, "H"));
    assert_zero_hides(style.color, sc_draw_text_plain(view, &style, 0, 0, "H"));

    sc_material material = sc_default_material();
    sc_billboard board = sc_default_billboard();
    board.position.z = -3;
    assert_zero_hides(material.color, sc_draw_billboards(view, &material, &board, 1));
    assert_zero_hides(board.width, sc_draw_billboards(view, &material, &board, 1));
    assert_zero_hides(board.height, sc_draw_billboards(view, &material, &board, 1));
    assert_zero_hides(board.color, sc_draw_billboards(view, &material, &board, 1));
}

TEST(plain_text_is_not_a_format) {
    PIXELS_OF(sc_text(view, 0, 0, RED, "%s", "%d%%"));
    uint64_t formatted = offscreen_hash(screen);
    assert_true(PIXELS_OF(sc_text_plain(view, 0, 0, RED, "%d%%")) > 0);
    assert_int_equal(offscreen_hash(screen), formatted);
    assert_true(sc_measure_text_plain(&screen->engine, NULL, "%%").x ==
                sc_measure_text(&screen->engine, NULL, "%%%%").x);
}

/* The call is made in two frames, and says one line in all. */
#define assert_says(complaint, ...)                       \
    do {                                                  \
        stderr_capture_begin();                           \
        for (int frame = 0; frame < 2; frame++) {         \
            view = offscreen_begin(screen);               \
            __VA_ARGS__;                                  \
            offscreen_show(screen);                       \
        }                                                 \
        assert_one_line(stderr_capture_end(), complaint); \
    } while (0)

static void assert_one_line(const char *said, const char *complaint) {
    assert_contains(said, complaint);
    assert_string_equal(strchr(said, '\n'), "\n");
}

TEST(an_invalid_flat_call_says_once_what_was_wrong) {
    sc_vec2 here = {1, 1}, nowhere = {NAN, 0};
    assert_says("sc_open_channel: there is no such", sc_open_channel(&screen->engine, -1));
    assert_says("sc_set_viewport: a side is longer",
                sc_set_viewport(view, (sc_rect){0, 0, 9000, 1}));
    assert_says("sc_set_clip: the rectangle is empty", sc_set_clip(view, (sc_rect){0}));
    assert_says("sc_begin_target: the texture is", sc_begin_target(view, red));
    assert_says("sc_end_target: no target", sc_end_target(view));
    assert_says("sc_set_camera_2d: the zoom", sc_set_camera_2d(view, &(sc_camera_2d){.zoom = -1}));
    assert_says("sc_rectangle: the rectangle is empty", sc_rectangle(view, (sc_rect){0}, RED));
    assert_says("sc_rectangle: a position", sc_set_camera_2d(view, &(sc_camera_2d){.rotation = 1}),
                sc_rectangle(view, (sc_rect){NAN, 0, 1, 1}, RED));
    assert_says("sc_gradient: the rectangle is", sc_gradient(view, (sc_rect){0}, 0, 0, 0, 0));
    assert_says("sc_line: a position", sc_line(view, here, nowhere, 1, RED));
    assert_says("sc_circle: the width or the radius", sc_circle(view, here, -1, RED));
    assert_says("sc_ring: the width or the radius", sc_ring(view, here, 1, 0, RED));
    assert_says("sc_polygon: it needs 3", sc_polygon(view, &here, 1, RED));
    assert_says("sc_sprite: the texture is destroyed",
                sc_set_camera_2d(view, &(sc_camera_2d){.zoom = 2}),
                sc_sprite(view, (sc_texture){77}, 0, 0));
    assert_says("sc_draw_sprite: the description is NULL", sc_draw_sprite(view, NULL));
    assert_says("sc_draw_sprite: the width, height or scale",
                sc_draw_sprite(view, &(sc_sprite_desc){red, .scale = -1}));
    assert_says("sc_draw_sprite: the source",
                sc_draw_sprite(view, &(sc_sprite_desc){red, .source = {50, 0, 2, 2}}));
    assert_says("sc_draw_tile_map: it needs `cells`",
                sc_draw_tile_map(view, &(sc_tile_map){.texture = red}));
    assert_says("sc_text: a position", sc_text(view, NAN, 0, RED, "x"));
    assert_says("sc_text_plain: the text is NULL", sc_text_plain(view, 0, 0, RED, NULL));
    assert_says("sc_draw_text: the font is destroyed",
                sc_draw_text(view, &(sc_text_style){.font = {red.id}}, 0, 0, "x"));
}

TEST(an_invalid_3d_call_says_once_what_was_wrong) {
    sc_vertex points[4] = {{.u = NAN}};
    sc_model model = {.parts = &(sc_model_part){0}, .part_count = 1};
    assert_says("sc_set_camera: the field of view",
                sc_set_camera(view, &(sc_camera){.field_of_view = 60}));
    assert_says("sc_set_light: the direction", sc_set_light(view, &(sc_light){.direction.x = NAN}));
    assert_says("sc_set_fog: `end` must be", sc_set_fog(view, &(sc_fog){0}));
    assert_says("sc_draw_sky: the texture is", sc_draw_sky(view, &(sc_sky){.texture = {77}}));
    assert_says("sc_draw_mesh: the mesh is destroyed",
                sc_draw_mesh(view, (sc_mesh){red.id}, NULL, NULL));
    assert_says("sc_draw_model: the mesh is destroyed", sc_draw_model(view, &model, NULL));
    assert_says("sc_draw_face: a point holds NaN", sc_draw_face(view, NULL, points, 3));
    assert_says("sc_draw_triangle_strip: it needs", sc_draw_triangle_strip(view, NULL, points, 2));
    assert_says("sc_draw_quad_strip: a point holds NaN", sc_draw_quad_strip(view, NULL, points, 4));
    assert_says("sc_draw_billboards: a width",
                sc_draw_billboards(view, NULL, &(sc_billboard){0}, 1));
    sc_vertex far_apart[3] = {
        {.position = {0, 0, -1}}, {.position = {1e30f, 0, -1}}, {.position = {0, 1, -1}}};
    assert_says("a vertex is too far away", sc_draw_face(view, NULL, far_apart, 3));
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(a_bar_shrinks_steadily_to_nothing_by_its_source_its_width_or_its_scale),
        CASE(zeros_still_mean_the_defaults_without_the_constructor),
        CASE(a_constructed_description_draws_as_a_zeroed_one_does),
        CASE(each_literal_zero_draws_nothing),
        CASE(plain_text_is_not_a_format),
        CASE(an_invalid_flat_call_says_once_what_was_wrong),
        CASE(an_invalid_3d_call_says_once_what_was_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
