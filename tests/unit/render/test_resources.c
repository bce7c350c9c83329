/* Textures, targets and meshes: their formats, their errors, and their lives across frames. */
#include <pthread.h>

#include "tests/unit/render/checks.h"

enum { SIDE = 150 };

static sc_texture make_kind(offscreen *screen, sc_texture_kind kind, sc_pixel_format format,
                            int side) {
    return sc_create_texture(&screen->engine,
                             &(sc_texture_desc){side, side, kind, .format = format}, NULL);
}

static void stream_color(offscreen *screen, sc_texture texture, sc_color color) {
    size_t pitch;
    char *pixels = sc_lock_texture(&screen->engine, texture, &pitch, NULL);
    assert_non_null(pixels);
    int side = sc_texture_width(&screen->engine, texture);
    for (int i = 0; i < side * side; i++)
        memcpy(pixels + i / side * pitch + i % side * sizeof color, &color, sizeof color);
    sc_unlock_texture(&screen->engine, texture);
}

TEST(each_format_is_read_at_any_pitch) {
    offscreen *screen = offscreen_create(4, 8);
    const uint32_t words[] = {0x800000ff, 0, 0x00ff0000};
    const uint8_t halves[] = {0x1f, 0x00, 0, 0x00, 0xf8}, bytes[] = {1, 0, 0, 2};
    const sc_color palette[256] = {0, BLUE, RED};
    const void *pixels[] = {words, words, halves, bytes};
    sc_channel *view = offscreen_begin(screen);
    sc_clear(view, GREEN);
    for (int format = 0; format < 4; format++) {
        size_t pitch = format < 2 ? 8 : 3;
        sc_texture_desc desc = {1, 2, .format = format, pixels[format], pitch, .palette = palette};
        sc_sprite(view, sc_create_texture(&screen->engine, &desc, NULL), format, 0);
        desc.kind = SC_TEXTURE_STREAMING;
        desc.pixels = NULL;
        sc_texture streamed = sc_create_texture(&screen->engine, &desc, NULL);
        assert_true(sc_update_texture(&screen->engine, streamed, pixels[format], pitch, NULL));
        sc_sprite(view, streamed, format, 2);
    }
    offscreen_show(screen);
    for (int i = 0; i < 8; i++) {
        assert_pixel_near(screen, i % 4, i / 4 * 2, i % 4 ? BLUE : SC_RGB(0, 127, 128), 1);
        assert_pixel(screen, i % 4, i / 4 * 2 + 1, i % 4 ? RED : GREEN);
    }
    offscreen_destroy(screen);
}

TEST(a_drawing_call_shows_the_texture_as_it_was_then) {
    offscreen *screen = offscreen_create(4, 1);
    sc_texture direct = make_kind(screen, SC_TEXTURE_STREAMING, SC_PIXELS_XRGB8888, 1);
    sc_texture indexed = make_kind(screen, SC_TEXTURE_STREAMING, SC_PIXELS_PALETTE8, 1);
    assert_true(sc_update_texture(&screen->engine, indexed, &(uint8_t){9}, 0, NULL));
    sc_channel *view = offscreen_begin(screen);
    stream_color(screen, direct, 0x00ff0000);
    sc_sprite(view, direct, 0, 0);
    stream_color(screen, direct, GREEN);
    sc_sprite(view, direct, 1, 0);
    stream_color(screen, direct, BLUE);
    sc_sprite(view, indexed, 2, 0);
    assert_true(
        sc_set_texture_palette(&screen->engine, indexed, (sc_color[256]){[9] = BLUE}, NULL));
    sc_sprite(view, indexed, 3, 0);
    sc_destroy_texture(&screen->engine, direct);
    offscreen_show(screen);
    assert_memory_equal(screen->pixels, ((sc_color[]){RED, GREEN, SC_RGB(9, 9, 9), BLUE}), 16);
    offscreen_destroy(screen);
}

typedef struct flight {
    offscreen *screen;
    uint64_t frame;
} flight;

static void *draw_in_background(void *argument) {
    flight *shown = argument;
    offscreen_draw(shown->screen, shown->frame);
    return NULL;
}

static sc_color color_of_frame(uint64_t frame) {
    return SC_RGB(frame, 255 - frame, 7);
}

/* Everything that it draws is changed or destroyed straight afterwards. */
static void record_fleeting_frame(offscreen *screen, sc_texture streamed) {
    static const sc_vertex wall[] = {
        {.position = {0, -9, -1}}, {.position = {9, 0, -1}}, {.position = {0, 9, -1}}};
    sc_channel *view = offscreen_begin(screen);
    sc_color color = color_of_frame(screen->frame);
    stream_color(screen, streamed, color);
    sc_sprite(view, streamed, 0, 0);
    stream_color(screen, streamed, RED);
    sc_texture texel = offscreen_texture(screen, 1, 1, &color);
    sc_mesh shape = sc_create_mesh(&screen->engine, &(sc_mesh_desc){wall, .vertex_count = 3}, NULL);
    sc_draw_mesh(view, shape, &(sc_material){.texture = texel}, NULL);
    sc_destroy_mesh(&screen->engine, shape);
    sc_destroy_texture(&screen->engine, texel);
    render_end_recording(screen->engine.render);
}

TEST(resources_may_change_while_frames_are_in_flight_dropped_or_skipped) {
    offscreen *screen = offscreen_create(SIDE, SIDE / 2);
    sc_texture streamed = make_kind(screen, SC_TEXTURE_STREAMING, SC_PIXELS_XRGB8888, SIDE / 2);
    random_source random = {7};
    record_fleeting_frame(screen, streamed);
    for (int round = 0; round < 30; round++) {
        flight shown = {screen, screen->frame};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, draw_in_background, &shown), 0);
        record_fleeting_frame(screen, streamed);
        if (random_one_in(&random, 3)) {
            screen->frame += BUFFER_COUNT - 1;
            record_fleeting_frame(screen, streamed);
        }
        pthread_join(thread, NULL);
        screen->retired = shown.frame;
        assert_int_equal(offscreen_count(screen, color_of_frame(shown.frame)), SIDE * (SIDE / 2));
    }
    offscreen_destroy(screen);
}

TEST(targets_are_drawn_first_in_order_and_keep_their_pixels) {
    offscreen *screen = offscreen_create(SIDE, SIDE);
    sc_texture first = make_kind(screen, SC_TEXTURE_TARGET, SC_PIXELS_ARGB8888, SIDE);
    sc_texture second = make_kind(screen, SC_TEXTURE_TARGET, SC_PIXELS_ARGB8888, SIDE);
    sc_channel *view = offscreen_begin(screen), *later = sc_open_channel(&screen->engine, 1);
    sc_set_clip(view, (sc_rect){0, 0, 140, SIDE});
    sc_sprite(view, second, 0, 0);
    sc_begin_target(later, first);
    sc_rectangle(later, (sc_rect){120, 60, 20, 10}, RED);
    sc_end_target(later);
    sc_begin_target(view, second);
    sc_sprite(view, first, 5, 0);
    sc_end_target(view);
    sc_rectangle(view, (sc_rect){130, 0, 20, 2}, GREEN);
    offscreen_show(screen);
    assert_box(screen, RED, 125, 60, 15, 10);
    assert_box(screen, GREEN, 130, 0, 10, 2);

    view = offscreen_begin(screen);
    sc_begin_target(view, first);
    sc_clear(view, GREEN);
    render_end_recording(screen->engine.render);

    view = offscreen_begin(screen);
    sc_clear(view, BLUE);
    sc_sprite(view, first, 0, 0);
    offscreen_show(screen);
    assert_box(screen, RED, 120, 60, 20, 10);
    assert_int_equal(offscreen_count(screen, BLUE), SIDE * SIDE - 200);
    offscreen_destroy(screen);
}

TEST(a_misused_target_draws_nowhere) {
    offscreen *screen = offscreen_create(SIDE, SIDE);
    sc_texture target = make_kind(screen, SC_TEXTURE_TARGET, SC_PIXELS_ARGB8888, SIDE);
    sc_channel *view = offscreen_begin(screen);
    sc_begin_target(view, make_kind(screen, SC_TEXTURE_FIXED, SC_PIXELS_ARGB8888, 1));
    sc_reset_clip(view);
    sc_clear(view, RED);
    sc_end_target(view);
    sc_begin_target(view, target);
    sc_sprite(view, target, 0, 0);
    sc_begin_target(view, target);
    sc_clear(view, RED);
    sc_end_target(view);
    sc_end_target(view);
    sc_end_target(view);
    sc_sprite(view, target, 0, 0);
    sc_rectangle(view, (sc_rect){1, 1, 2, 2}, GREEN);
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_BLACK), SIDE * SIDE - 4);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 4);
    offscreen_destroy(screen);
}

TEST(the_widest_texture_keeps_every_texel) {
    static sc_color pixels[SC_MAX_TEXTURE_SIZE];
    for (int i = 0; i < SC_MAX_TEXTURE_SIZE; i++)
        pixels[i] = SC_BLACK + i;
    offscreen *screen = offscreen_create(16, 16);
    sc_texture_desc desc = {SC_MAX_TEXTURE_SIZE, 1, .pixels = pixels, .mipmaps = true};
    sc_material material = {sc_create_texture(&screen->engine, &desc, NULL),
                            .mapping = {{-1, 0, 0}, .u_axis = {8.f / SC_MAX_TEXTURE_SIZE, 0, 0}},
                            .scroll = {1 - 16.f / SC_MAX_TEXTURE_SIZE, 0}};
    const sc_vertex wall[] = {
        {.position = {-1, -1, -1}}, {.position = {3, -1, -1}}, {.position = {-1, 3, -1}}};
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.field_of_view = SC_PI / 2});
    sc_draw_face(view, &material, wall, 3);
    sc_sprite(view, material.texture, 16 - SC_MAX_TEXTURE_SIZE, 0);
    offscreen_show(screen);
    for (int i = 0; i < 32; i++)
        assert_pixel(screen, i % 16, i / 16, pixels[SC_MAX_TEXTURE_SIZE - 16 + i % 16]);
    offscreen_destroy(screen);
}

TEST(bad_descriptions_are_refused_with_their_cause) {
    offscreen *screen = offscreen_create(1, 1);
    sc_engine *engine = &screen->engine;
    sc_error error;
    const struct {
        sc_texture_desc desc;
        const char *cause;
    } textures[] = {{{0, .height = 1}, "cannot be 0x1"},
                    {{8193, .height = 1}, "from 1 to 8192"},
                    {{4, 1, .pitch = 4}, "less than a row's 16 bytes"},
                    {{1, 1, .format = 9}, "unknown"},
                    {{1, 1, SC_TEXTURE_TARGET, .mipmaps = true}, "only a fixed texture"}};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        assert_int_equal(sc_create_texture(engine, &textures[i].desc, &error).id, 0);
        assert_contains(error.message, textures[i].cause);
    }

    const sc_vertex points[5] = {[4] = {.u = NAN}};
    const struct {
        sc_mesh_desc desc;
        const char *cause;
    } meshes[] = {
        {{points, 3, .indices = (uint32_t[]){0, 1, 3}, .index_count = 3},
         "index 2 of the mesh is 3"},
        {{points, .vertex_count = 4}, "whole triangles"},
        {{points, 5, .topology = SC_TRIANGLE_STRIP}, "vertex 4"},
        {{points, 3, .topology = SC_QUAD_STRIP}, "pairs"},
        {{points, 4, .topology = SC_FACES, (uint8_t[]){7}, .face_count = 1}, "has 7 points"},
        {{points, 4, .topology = SC_FACES, (uint8_t[]){3}, .face_count = 1}, "need 3 points"},
        {{points, .vertex_count = SIZE_MAX}, "split this one"}};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        assert_int_equal(sc_create_mesh(engine, &meshes[i].desc, &error).id, 0);
        assert_contains(error.message, meshes[i].cause);
    }

    size_t pitch;
    assert_null(sc_lock_texture(engine, offscreen_texture(screen, 1, 1, NULL), &pitch, &error));
    assert_contains(error.message, "SC_TEXTURE_STREAMING");
    sc_texture streamed = make_kind(screen, SC_TEXTURE_STREAMING, SC_PIXELS_RGB565, 1);
    assert_non_null(sc_lock_texture(engine, streamed, &pitch, NULL));
    assert_false(sc_update_texture(engine, streamed, points, 0, &error));
    assert_contains(error.message, "locked");
    offscreen_destroy(screen);
}

TEST(a_frame_can_be_drawn_into_its_targets_alone) {
    offscreen *screen = offscreen_create(40, 40);
    renderer *render = screen->engine.render;
    screen->target.era = 1;
    render_want_damage(screen->engine.render, true);
    sc_texture target = sc_create_texture(
        &screen->engine, &(sc_texture_desc){4, 4, .kind = SC_TEXTURE_TARGET}, NULL);
    sc_rectangle(offscreen_begin(screen), (sc_rect){0, 0, 4, 4}, GREEN);
    offscreen_show(screen);

    render_target whole = screen->target;
    screen->target = (render_target){.targets_only = true};
    sc_channel *view = offscreen_begin(screen);
    sc_clear(view, RED);
    assert_false(render_has_drawn_into_target(render));
    sc_begin_target(view, target);
    sc_clear(view, GREEN);
    sc_end_target(view);
    assert_true(render_has_drawn_into_target(render));
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, RED), 0);

    screen->target = whole;
    sc_sprite(offscreen_begin(screen), target, 0, 0);
    assert_false(render_has_drawn_into_target(render));
    offscreen_show(screen);
    assert_box(screen, GREEN, 0, 0, 4, 4);
    kif_box damage; /* against the frame that was shown, not the one in between */
    assert_int_equal(render_damage(render_drawing(render), &damage, 1), 1);
    assert_true(damage.width < 40 && damage.height < 40);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_can_be_drawn_into_its_targets_alone),
        cmocka_unit_test(each_format_is_read_at_any_pitch),
        cmocka_unit_test(a_drawing_call_shows_the_texture_as_it_was_then),
        cmocka_unit_test(resources_may_change_while_frames_are_in_flight_dropped_or_skipped),
        cmocka_unit_test(targets_are_drawn_first_in_order_and_keep_their_pixels),
        cmocka_unit_test(a_misused_target_draws_nowhere),
        cmocka_unit_test(the_widest_texture_keeps_every_texel),
        cmocka_unit_test(bad_descriptions_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
