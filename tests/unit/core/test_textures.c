/* Parts of textures, reading back, and targets: in order, and between frames. */
#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

enum { SIDE = 16 };
static const sc_color RED = SC_RGB(255, 0, 0), GREEN = SC_RGB(0, 255, 0), BLUE = SC_RGB(0, 0, 255);

static sc_engine *open_readable(const char *options) {
    rig_reset();
    sc_engine *engine = rig_open(NULL, options);
    assert_true(sc_set_picture(engine, &(sc_picture){.readable = true}, NULL));
    return engine;
}

static sc_color picture_at(sc_engine *engine, int x, int y) {
    sc_color pixels[48][64];
    assert_true(sc_read_picture(engine, *pixels, 0, NULL));
    return pixels[y][x];
}

static sc_color texel_at(sc_engine *engine, sc_texture texture, int x, int y) {
    sc_color pixels[SIDE][SIDE + 3];
    assert_true(sc_read_texture(engine, texture, *pixels, sizeof *pixels, NULL));
    return pixels[y][x];
}

static sc_texture make_target(sc_engine *engine, bool in_order) {
    return sc_create_texture(
        engine, &(sc_texture_desc){SIDE, SIDE, SC_TEXTURE_TARGET, .in_order = in_order}, NULL);
}

TEST(parts_add_up_to_what_a_whole_update_gives_in_every_format) {
    enum { WIDTH = 300, HEIGHT = 9 };
    static const int sizes[] = {4, 4, 2, 1, 2};
    static uint8_t model[HEIGHT][WIDTH * 4], fresh[HEIGHT][WIDTH * 4];
    static sc_color got[HEIGHT][WIDTH], wanted[HEIGHT][WIDTH];
    random_source random = {15};
    sc_engine *engine = open_readable("");
    for (sc_pixel_format format = 0; format <= SC_PIXELS_XRGB1555; format++) {
        memset(model, 0, sizeof model);
        sc_texture_desc desc = {WIDTH,  HEIGHT, SC_TEXTURE_STREAMING,
                                format, model,  .pitch = sizeof *model};
        sc_texture patched = sc_create_texture(engine, &desc, NULL),
                   whole = sc_create_texture(engine, &desc, NULL);
        for (int step = 0; step < 30; step++) {
            int x = random_int(&random, 0, step % 2 ? WIDTH : 9),
                y = random_int(&random, 0, HEIGHT - 1);
            int width = random_int(&random, 0, WIDTH - x),
                height = random_int(&random, 0, HEIGHT - y);
            for (int row = 0; row < height; row++)
                for (int i = 0; i < width * sizes[format]; i++)
                    model[y + row][x * sizes[format] + i] = fresh[row][i] =
                        (uint8_t)random_bits(&random);
            assert_true(sc_update_texture_part(engine, patched, (sc_rect){x, y, width, height},
                                               fresh, sizeof *fresh, NULL));
            begin_frame(engine);
            if (step % 3)
                sc_sprite(sc_open_channel(engine, 0), patched, 0, 0);
            sc_end_frame(engine);
        }
        assert_true(sc_update_texture(engine, whole, model, sizeof *model, NULL));
        if (format == SC_PIXELS_PALETTE8)
            assert_true(sc_set_texture_palette(engine, patched, NULL, NULL));
        assert_true(sc_read_texture(engine, patched, *got, 0, NULL) &&
                    sc_read_texture(engine, whole, *wanted, 0, NULL));
        assert_memory_equal(got, wanted, sizeof got);
    }
    sc_close(engine);
}

TEST(a_call_shows_the_part_that_was_there_when_it_was_made) {
    sc_engine *engine = open_readable("");
    const uint16_t red = 0x7c00, green = 0x83e0, grey = 0x4210;
    sc_texture texture = sc_create_texture(
        engine, &(sc_texture_desc){SIDE, SIDE, SC_TEXTURE_STREAMING, .format = SC_PIXELS_XRGB1555},
        NULL);
    sc_error error;
    assert_false(sc_update_texture_part(engine, texture, (sc_rect){15, 0, 2, 1}, &red, 0, &error));
    assert_contains(error.message, "inside the 16x16 texture");
    assert_false(
        sc_update_texture_part(engine, texture, (sc_rect){0.5f, 0, 1, 1}, &red, 0, &error));
    begin_frame(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    const uint16_t *colors[] = {&red, &green, &grey};
    for (int i = 0; i < 3; i++) {
        assert_true(
            sc_update_texture_part(engine, texture, (sc_rect){2, 3, 1, 1}, colors[i], 0, NULL));
        sc_sprite(view, texture, (float)(i * SIDE), 0);
    }
    sc_end_frame(engine);
    assert_int_equal(picture_at(engine, 2, 3), RED);
    assert_int_equal(picture_at(engine, SIDE + 2, 3), GREEN);
    assert_int_equal(picture_at(engine, 2 * SIDE + 2, 3), SC_RGB(132, 132, 132));
    sc_close(engine);
}

/* Puts a dot of each colour into the target in turn, and shows the target after each. */
static void stamp(sc_engine *engine, sc_texture target, const sc_color *colors, int count) {
    begin_frame(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    for (int i = 0; i < count; i++) {
        sc_begin_target(view, target);
        sc_rectangle(view, (sc_rect){0, 0, 1, 1}, colors[i]);
        sc_rectangle(view, (sc_rect){(float)i + 1, 0, 1, 1}, colors[i]);
        sc_end_target(view);
        sc_sprite(view, target, 0, (float)i);
    }
}

TEST(a_target_in_order_shows_what_it_held_at_each_call) {
    const sc_color colors[] = {RED, GREEN, BLUE, RED, GREEN, BLUE, RED, GREEN, BLUE, SC_WHITE};
    for (int in_order = 0; in_order <= 1; in_order++) {
        sc_engine *engine = open_readable("");
        sc_texture target = make_target(engine, in_order);
        for (int frame = 0; frame < 4; frame++) {
            stamp(engine, target, colors, 10);
            sc_end_frame(engine);
        }
        for (int i = 0; i < 10; i++) {
            assert_int_equal(picture_at(engine, 0, i), in_order ? colors[i] : SC_WHITE);
            assert_int_equal(texel_at(engine, target, i + 1, 0), colors[i]);
        }
        assert_int_equal(texel_at(engine, target, 5, 5), 0);

        stamp(engine, target, (sc_color[]){BLUE, BLUE, GREEN}, 3); /* and this frame is lost */
        assert_int_equal(texel_at(engine, target, 0, 0), SC_WHITE);
        begin_frame(engine);
        sc_end_frame(engine);
        assert_int_equal(texel_at(engine, target, 0, 0), SC_WHITE);
        stamp(engine, target, colors, 3);
        sc_destroy_texture(engine, target);
        sc_end_frame(engine);
        assert_int_equal(picture_at(engine, 0, 1), in_order ? GREEN : BLUE);
        sc_close(engine);
    }
}

TEST(a_target_is_drawn_into_before_the_first_frame_and_while_away) {
    static const char *const options[] = {"--renderers 0", "--renderers 2"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        sc_engine *engine = open_readable(options[i]);
        sc_texture target = make_target(engine, false);
        stderr_capture_begin();
        sc_channel *view = sc_open_target(engine, target, NULL);
        assert_string_equal(stderr_capture_end(), "");
        assert_null(sc_open_channel(engine, 0));
        sc_texture dot = sc_create_texture(engine, &(sc_texture_desc){1, 1, .pixels = &RED}, NULL);
        sc_clear(view, SC_RGBA(0, 255, 0, 128));
        sc_sprite(view, dot, 1, 1);
        sc_destroy_texture(engine, dot);
        sc_close_channel(view);
        assert_int_equal(texel_at(engine, target, 1, 1), RED);
        assert_int_equal(texel_at(engine, target, 2, 2), SC_RGBA(0, 255, 0, 128));

        sc_clear(sc_open_target(engine, target, NULL), BLUE); /* left for the frame to finish */
        begin_frame(engine);
        sc_error error;
        assert_null(sc_open_target(engine, target, &error));
        assert_contains(error.message, "use sc_begin_target");
        sc_sprite(sc_open_channel(engine, 0), target, 0, 0);
        sc_end_frame(engine);
        sc_give_up_screen(engine);
        view = sc_open_target(engine, target, NULL);
        sc_clear(view, GREEN);
        sc_close_channel(view);
        assert_int_equal(picture_at(engine, 3, 3), BLUE);
        assert_int_equal(texel_at(engine, target, 3, 3), GREEN);
        sc_clear(sc_open_target(engine, target, NULL), RED);
        assert_int_equal(sc_close(engine), 0);
    }
}

TEST(a_picture_that_is_not_kept_says_how_to_keep_it) {
    sc_engine *engine = open_readable("");
    sc_color pixels[48][64];
    sc_error error;
    assert_false(sc_read_picture(engine, *pixels, 0, &error));
    assert_contains(error.message, "end a frame first");
    assert_true(sc_set_picture(engine, &(sc_picture){0}, NULL));
    draw_plain_frame(engine, RED);
    assert_false(sc_read_picture(engine, *pixels, 0, &error));
    assert_contains(error.message, "set `readable`");
    sc_close(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_add_up_to_what_a_whole_update_gives_in_every_format),
        cmocka_unit_test(a_call_shows_the_part_that_was_there_when_it_was_made),
        cmocka_unit_test(a_target_in_order_shows_what_it_held_at_each_call),
        cmocka_unit_test(a_target_is_drawn_into_before_the_first_frame_and_while_away),
        cmocka_unit_test(a_picture_that_is_not_kept_says_how_to_keep_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
