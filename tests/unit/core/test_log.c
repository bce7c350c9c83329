/* sc_game's `log`, and options that are set from code. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static pthread_t controller;
static char heard[1 << 16]; /* a line is "LEVEL KIND text" */

static void hear(const sc_log_line *line, void *user) {
    REQUIRE(pthread_equal(controller, pthread_self()) && user == heard);
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%d %d %s\n", line->level, line->kind,
             line->text);
    if (strcmp(line->text, "echo") == 0)
        sc_log(rig.engine, "from the hook");
}

static sc_game game;

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    controller = pthread_self();
    heard[0] = '\0';
    game = (sc_game){.name = "test", .user = heard, .log = hear};
    return unsetenv("SCANOUT_FRAMES");
}

TEST(the_hook_takes_every_kind_of_line_from_standard_error) {
    stderr_capture_begin();
    sc_engine *engine = rig_open(&game, "--verbose");
    sc_log_plain(engine, "100%\x1b");
    sc_open_channel(engine, 99);
    sc_load_texture(engine, "./absent.png", NULL);
    sc_quit_with_error_plain(engine, SC_ERROR_OTHER, "the %end");
    assert_int_equal(sc_close(engine), 1);
    sc_fail(NULL, "afterwards");
    assert_string_equal(stderr_capture_end(), "scanout: afterwards\n");
    assert_contains(heard, "0 0 connected to ");
    assert_contains(heard, "1 0 100%\\x1b\n2 0 sc_open_channel: ");
    assert_contains(heard, "3 2 cannot read ./absent.png");
    assert_contains(heard, "3 0 the %end\n");
    assert_contains(heard, "0 0 disconnected with");
}

TEST(what_the_hook_logs_itself_goes_to_standard_error) {
    sc_engine *engine = rig_open(&game, "");
    stderr_capture_begin();
    sc_log(engine, "echo");
    assert_string_equal(stderr_capture_end(), "test: from the hook\n");
    assert_string_equal(heard, "1 0 echo\n");
    sc_close(engine);
}

TEST(a_failure_to_open_comes_with_its_kind) {
    assert_null(rig_open(&game, "--frobnicate"));
    assert_null(rig_open(&game, "--input /no/such/script"));
    assert_contains(heard, "3 1 unknown option \"--frobnicate\"");
    assert_contains(heard, "3 2 cannot read /no/such/script");
}

static bool load_what_is_missing(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    return sc_load_texture(engine, "./absent.png", error).id;
}

TEST(a_failed_start_comes_with_its_kind_and_a_first_launch_says_nothing) {
    game.start = load_what_is_missing;
    sc_engine *engine = rig_open_with_path(&game, "--data-dir", scratch_path("empty"));
    sc_store_desc scores = {.name = "scores"};
    assert_int_equal(sc_load_stored(engine, &scores, NULL, NULL, NULL), SC_STORE_MISSING);
    assert_string_equal(heard, "");
    assert_int_equal(rig_run(engine), 1);
    assert_contains(heard, "3 2 cannot read ./absent.png");
}

TEST(closing_one_engine_leaves_the_others_hook_in_place) {
    game.engine_options = (const char *[]){"--headless", "--mode=1x1", NULL};
    for (int first_closed = 0; first_closed < 2; first_closed++) {
        sc_engine *older = sc_open(&game, 0, NULL, NULL), *newer = sc_open(&game, 0, NULL, NULL);
        sc_close(first_closed ? newer : older);
        sc_fail(NULL, "round %d", first_closed);
        sc_close(first_closed ? older : newer);
    }
    assert_string_equal(heard, "3 0 round 0\n3 0 round 1\n");
}

static void *log_and_exit(void *engine) {
    sc_log(engine, "last words");
    exit(3);
}

TEST(exit_on_another_thread_loses_no_line) {
    stderr_capture_begin();
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        pthread_t thread;
        rig.game_timeout = KIF_MILLISECOND;
        pthread_create(&thread, NULL, log_and_exit, rig_open(&game, ""));
        pthread_join(thread, NULL);
    }
    waitpid(child, NULL, 0);
    assert_contains(stderr_capture_end(), "test: last words\n");
}

static void *log_a_flood(void *engine) {
    for (int i = 0; i < 300; i++)
        sc_log(engine, "line %d", i);
    return NULL;
}

TEST(another_threads_lines_wait_for_the_next_frame_and_a_flood_is_counted) {
    sc_engine *engine = rig_open(&game, "");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, log_a_flood, engine), 0);
    pthread_join(thread, NULL);
    assert_string_equal(heard, "");
    begin_frame(engine);
    assert_contains(heard, "1 0 line 0\n1 0 line 1\n");
    assert_contains(heard, "1 0 line 255\n2 0 44 lines of the log were dropped");
    sc_close(engine);
}

static void switch_away_meanwhile(const sc_log_line *line, void *user) {
    (void)user;
    if (line->level != SC_LOG_INFO)
        return;
    rig_inject(KIF_SESSION_RELEASE);
    assert_eventually(rig.acknowledgements == 1);
}

TEST(a_hook_that_hangs_does_not_hold_up_a_switch) {
    game.log = switch_away_meanwhile;
    rig.game_timeout = KIF_MILLISECOND;
    sc_engine *engine = rig_open(&game, "--verbose");
    draw_plain_frame(engine, SC_WHITE);
    sc_log(engine, "now");
    assert_int_equal(rig.acknowledgements, 1);
    sc_close(engine);
}

/* ---- Options from code ---- */

TEST(code_sets_options_and_the_user_overrules_them) {
    game.engine_options = (const char *[]){"--headless",    "--mode",      "40x30", "--frames=7",
                                           "--renderers=1", "--rotate=90", NULL};
    sc_engine *engine = sc_open(&game, 0, NULL, NULL);
    assert_true(sc_is_headless(engine));
    assert_true(sc_get_screen(engine)->width == 30 && sc_frame_limit(engine) == 7);
    sc_close(engine);

    setenv("SCANOUT_FRAMES", "9", true);
    engine = sc_open(&game, 2, (char *[]){"test", "--rotate=0"}, NULL);
    assert_true(sc_get_screen(engine)->width == 40 && sc_frame_limit(engine) == 9);
    sc_close(engine);
}

static bool choose_options(sc_game *description, void *user, sc_error *error) {
    (void)user, (void)error;
    static const char *const words[] = {"--frames", "3", "--low-latency", NULL};
    description->engine_options = words;
    return true;
}

TEST(configure_may_choose_them) {
    game.configure = choose_options;
    sc_engine *engine = rig_open(&game, "");
    assert_int_equal(sc_frame_limit(engine), 3);
    assert_true(sc_get_game(engine)->low_latency && sc_get_game(engine)->tick_rate == 60);
    sc_close(engine);
}

TEST(a_wrong_one_says_where_it_is) {
    game.engine_options = (const char *[]){"--mdoe=1x1", NULL};
    assert_null(rig_open(&game, ""));
    assert_contains(heard, "engine_options: unknown option \"--mdoe=1x1\"; did you mean --mode?");
}

TEST(the_users_window_wins_over_the_codes_headless) {
    engine_options options = {.window = true};
    assert_true(options_read_from_code((const char *[]){"--headless", NULL}, &options, NULL));
    assert_false(options.headless);
}

TEST(rubbish_in_what_were_reserved_words_is_still_harmless) {
    size_t start = offsetof(sc_game, unused);
    memset((char *)&game + start, 0xa5, sizeof game - start);
    sc_engine *engine = rig_open(&game, "");
    stderr_capture_begin();
    sc_log(engine, "fine");
    assert_string_equal(stderr_capture_end(), "test: fine\n");
    assert_int_equal(sc_close(engine), 0);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(the_hook_takes_every_kind_of_line_from_standard_error),
        CASE(what_the_hook_logs_itself_goes_to_standard_error),
        CASE(a_failure_to_open_comes_with_its_kind),
        CASE(a_failed_start_comes_with_its_kind_and_a_first_launch_says_nothing),
        CASE(closing_one_engine_leaves_the_others_hook_in_place),
        CASE(exit_on_another_thread_loses_no_line),
        CASE(another_threads_lines_wait_for_the_next_frame_and_a_flood_is_counted),
        CASE(a_hook_that_hangs_does_not_hold_up_a_switch),
        CASE(code_sets_options_and_the_user_overrules_them),
        CASE(configure_may_choose_them),
        CASE(a_wrong_one_says_where_it_is),
        CASE(the_users_window_wins_over_the_codes_headless),
        CASE(rubbish_in_what_were_reserved_words_is_still_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
