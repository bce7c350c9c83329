/* Drawing from another thread, and through a channel whose engine has gone. */
#include <pthread.h>

#include "engine/base/guards.h"
#include "tests/unit/render/checks.h"

typedef struct intruder {
    offscreen *screen;
    sc_channel *view;
    sc_texture texture;
    sc_error error;
    int successes;
} intruder;

static void draw_everything(sc_channel *view, sc_texture texture) {
    static const sc_vertex face[] = {
        {.position = {-1, -1, -3}}, {.position = {1, -1, -3}}, {.position = {0, 1, -3}}};
    sc_clear(view, RED);
    sc_sprite(view, texture, 0, 0);
    sc_text(view, 0, 0, RED, "Hello");
    sc_draw_face(view, NULL, face, 3);
    sc_set_camera_2d(view, &(sc_camera_2d){.zoom = 9});
    sc_set_blend(view, SC_BLEND_MULTIPLY);
    sc_set_viewport(view, (sc_rect){1, 1, 1, 1});
    sc_begin_target(view, texture);
    sc_close_channel(view);
}

static void *intrude(void *argument) {
    intruder *other = argument;
    sc_engine *engine = &other->screen->engine;
    for (int i = 0; i < 100; i++) {
        draw_everything(other->view, other->texture);
        sc_destroy_texture(engine, other->texture);
        other->successes +=
            (sc_open_channel(engine, 0) != NULL) + (sc_view_size(other->view).x > 0) +
            (sc_measure_text_plain(engine, NULL, "Hello").x > 0) +
            (sc_create_texture(engine, &(sc_texture_desc){1, .height = 1}, &other->error).id != 0);
    }
    return NULL;
}

TEST(another_thread_draws_nothing_and_is_told_once) {
    offscreen *screen = offscreen_create(32, 32);
    screen->engine.controller_thread = pthread_self();
    screen->engine.has_controller_thread = true;
    screen->engine.log.program = "test";
    intruder other = {screen, offscreen_begin(screen),
                      .texture = offscreen_texture(screen, 1, 1, &(sc_color){BLUE})};
    stderr_capture_begin();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, intrude, &other), 0);
    for (int frame = 0; frame < 20; frame++) {
        offscreen_show(screen);
        sc_sprite(offscreen_begin(screen), other.texture, 3, 4);
    }
    pthread_join(thread, NULL);
    sc_sprite(other.view, other.texture, 4, 4);
    offscreen_show(screen);
    const char *said = stderr_capture_end();

    assert_contains(said, "sc_clear: only the thread that opened the engine");
    assert_ptr_equal(strchr(said, '\n'), strrchr(said, '\n'));
    assert_contains(other.error.message, "sc_create_texture: only the thread");
    assert_int_equal(other.successes, 0);
    assert_box(screen, BLUE, 3, 4, 2, 1);
    assert_int_equal(offscreen_count(screen, SC_BLACK), 32 * 32 - 2);
    offscreen_destroy(screen);
}

TEST(a_channel_that_outlives_its_engine_draws_nothing) {
    offscreen *first = offscreen_create(8, 8);
    sc_channel *kept = offscreen_begin(first);
    offscreen_destroy(first);
    offscreen *second = offscreen_create(8, 8);
    offscreen_begin(second);
    draw_everything(kept, (sc_texture){0});
    assert_true(sc_view_size(kept).x == 0);
    offscreen_show(second);
    assert_int_equal(offscreen_count(second, SC_BLACK), 8 * 8);
    offscreen_destroy(second);
}

TEST(a_negative_pitch_is_an_error) {
    offscreen *screen = offscreen_create(8, 8);
    sc_error error;
    sc_texture_desc desc = {1, 2, .pixels = (sc_color[]){RED, RED}, .pitch = (size_t)-4};
    assert_int_equal(sc_create_texture(&screen->engine, &desc, &error).id, 0);
    assert_contains(error.message, "negative or huge");
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_thread_draws_nothing_and_is_told_once),
        cmocka_unit_test(a_channel_that_outlives_its_engine_draws_nothing),
        cmocka_unit_test(a_negative_pitch_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
