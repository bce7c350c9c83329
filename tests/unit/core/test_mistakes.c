/* What becomes of honest mistakes with the engine itself. tests/unit/api tries every call. */
#include <stdlib.h>

#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    return 0;
}

static void close_at_once(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)screen, (void)user;
    if (active)
        assert_int_equal(sc_close(engine), 0);
}

TEST(closing_in_a_callback_quits_instead) {
    sc_engine *engine = rig_open(&(sc_game){.screen_connected = close_at_once}, "");
    stderr_capture_begin();
    sc_frame_status status = sc_begin_frame(engine);
    const char *said = stderr_capture_end();
    assert_int_equal(status, SC_FRAME_QUIT);
    assert_contains(said, "sc_close: the engine is in use");
    assert_non_null(sc_get_game(engine));
    assert_int_equal(sc_close(engine), 0);
    assert_null(sc_get_game(engine));
}

static void fail_and_close(sc_engine *engine, void *calls) {
    ++*(int *)calls;
    sc_quit_with_error(engine, "as planned");
    assert_int_equal(sc_close(engine), 1);
}

TEST(closing_in_update_ends_the_run_with_that_status) {
    int calls = 0;
    sc_game game = {.update = fail_and_close, .draw = fail_and_close, .user = &calls};
    assert_int_equal(rig_run(rig_open(&game, "")), 1);
    assert_int_equal(calls, 1);
}

TEST(closing_twice_gives_the_same_status) {
    sc_engine *engine = rig_open(NULL, "");
    assert_int_equal(sc_close(engine), 0);
    sc_engine *next = rig_open(NULL, "");
    assert_int_equal(sc_close(engine), 0);
    draw_plain_frame(next, SC_WHITE);
    sc_close(next);
}

static void *end_frame(void *engine) {
    sc_end_frame(engine);
    sc_end_frame(engine);
    return NULL;
}

TEST(a_call_from_another_thread_does_nothing_and_is_named_once) {
    sc_engine *engine = rig_open(NULL, "");
    begin_frame(engine);
    stderr_capture_begin();
    pthread_t thread;
    pthread_create(&thread, NULL, end_frame, engine);
    pthread_join(thread, NULL);
    const char *said = stderr_capture_end();
    assert_contains(said, "sc_end_frame: only the thread that opened the engine");
    assert_ptr_equal(strchr(said, '\n'), strrchr(said, '\n'));
    assert_true(sc_is_in_frame(engine));
    sc_close(engine);
}

TEST(the_name_and_the_options_need_not_outlive_the_opening) {
    char name[] = "borrowed", path[512];
    snprintf(path, sizeof path, "%s", scratch_path("kept.json"));
    sc_engine *engine = rig_open_with_path(&(sc_game){.name = name}, "--stats", path);
    memset(name, 'x', strlen(name));
    path[strlen(path) - 1] = 'x';
    stderr_capture_begin();
    sc_log(engine, "line");
    assert_string_equal(stderr_capture_end(), "borrowed: line\n");
    assert_int_equal(sc_close(engine), 0);
    assert_file_contains(scratch_path("kept.json"), "\"frames\": 0,");
}

TEST(a_frame_that_a_switch_cancels_counts_as_dropped) {
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(NULL, "");
    draw_plain_frame(engine, SC_WHITE);
    begin_frame(engine);
    begin_frame(engine);
    assert_int_equal(sc_dropped_frames(engine), 1);
    rig_inject(KIF_SESSION_RELEASE);
    rig_wait_for_count(&rig.acknowledgements, 1);
    sc_end_frame(engine);
    assert_int_equal(sc_dropped_frames(engine), 2);
    sc_close(engine);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(closing_in_a_callback_quits_instead),
        CASE(closing_in_update_ends_the_run_with_that_status),
        CASE(closing_twice_gives_the_same_status),
        CASE(a_call_from_another_thread_does_nothing_and_is_named_once),
        CASE(the_name_and_the_options_need_not_outlive_the_opening),
        CASE(a_frame_that_a_switch_cancels_counts_as_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
