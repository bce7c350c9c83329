/* The two ways to drive the engine: sc_run, and a program's own loop. */
#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static char calls[4096]; /* a letter for each callback */

static void note(char letter) {
    size_t length = strlen(calls);
    if (length + 1 < sizeof calls)
        memcpy(calls + length, (char[]){letter, '\0'}, 2);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)engine;
    note('[');
    return !user || sc_fail(error, "%s", (const char *)user);
}

static void update(sc_engine *engine, void *user) {
    (void)engine, (void)user;
    note('u');
}

static void draw(sc_engine *engine, void *user) {
    (void)engine, (void)user;
    note('d');
}

static void stop(sc_engine *engine, void *user) {
    (void)engine, (void)user;
    note(']');
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)screen, (void)user;
    note(active ? '+' : '-');
}

static sc_game game;
static int64_t moved_time; /* negative: the engine's own */

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    calls[0] = '\0';
    moved_time = -1;
    game = (sc_game){.name = "test",
                     .start = start,
                     .update = update,
                     .draw = draw,
                     .stop = stop,
                     .screen_connected = screen_connected};
    return 0;
}

TEST(callbacks_come_in_order) {
    assert_int_equal(rig_run(rig_open(&game, "--frames 3")), 0);
    assert_string_equal(calls, "[+ududud-]");
    assert_int_equal(rig.shows, 3);
}

TEST(a_failed_start_is_reported_and_nothing_else_runs) {
    game.user = "level 1 is missing";
    stderr_capture_begin();
    int status = rig_run(rig_open(&game, ""));
    assert_string_equal(stderr_capture_end(), "test: level 1 is missing\n");
    assert_int_equal(status, 1);
    assert_string_equal(calls, "[");
}

static void leave_then_quit(sc_engine *engine, void *user) {
    update(engine, user);
    if (sc_ticks(engine) == 1)
        rig_inject(KIF_SESSION_RELEASE);
    if (strstr(calls, "-uuu"))
        sc_quit(engine);
}

/* A game that ticks on quits by itself. One that does not is seen to fall asleep while away. */
static void quit_once_asleep(void) {
    const struct controller *control = rig.engine->controller;
    while (!control->screen.is_quitting &&
           !(control->screen.view == VIEW_AWAY && control->signs.is_resting))
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    rig_inject(KIF_SESSION_QUIT);
}

TEST(nothing_runs_while_away) {
    game.update = leave_then_quit;
    rig.on_acknowledge = quit_once_asleep;
    sc_engine *engine = rig_open(&game, "--low-latency");
    assert_int_equal(rig_run(engine), 0);
    assert_int_equal(rig.acknowledgements, 1);
    assert_string_equal(strchr(calls, '-'), "-]");
}

TEST(ticks_go_on_while_away_if_the_game_asks) {
    game.update = leave_then_quit;
    game.ticks_while_away = true;
    assert_int_equal(rig_run(rig_open(&game, "--low-latency")), 0);
    assert_string_equal(strchr(calls, '-'), "-uuu]");
}

/* ---- The rules of real time, on a clock that the test moves. The linker sends its reads here.
 * ---- */

static float fractions[8];

int64_t __real_game_clock_now(game_clock *clock);
int64_t __wrap_game_clock_now(game_clock *clock);
int64_t __wrap_game_clock_now(game_clock *clock) {
    return moved_time < 0 ? __real_game_clock_now(clock) : moved_time;
}

static sc_engine *open_on_moved_time(const char *options) {
    sc_engine *engine = rig_open(&game, options);
    rig_use_real_time();
    moved_time = 0;
    return engine;
}

/* `user` holds the milliseconds that each frame takes. */
static void take_time(sc_engine *engine, void *user) {
    int frame = (int)engine->controller->frames;
    note('d');
    fractions[frame] = sc_tick_fraction(engine);
    moved_time += ((const int *)user)[frame] * KIF_MILLISECOND;
}

static void describe_uneven_frames(void) {
    static int milliseconds[] = {16, 4, 40, 1000, 0};
    game = (sc_game){.user = milliseconds, .update = update, .draw = take_time, .tick_rate = 64};
}

/* A tick is 15.625 ms, and the first falls half of one before 0. Of the stall's 64, 13 are left. */
static void assert_uneven_frames_ticked(void) {
    assert_string_equal(calls, "udud"
                               "d"
                               "uuuduuuuuuuuuuuuud");
    const float expected[] = {0.5f, 0.524f, 0.78f, 0.34f, 0.8f};
    for (int frame = 0; frame < 5; frame++)
        assert_float_equal(fractions[frame], expected[frame], 1e-4);
}

TEST(ticks_follow_the_clock_and_catching_up_is_capped) {
    describe_uneven_frames();
    assert_int_equal(rig_run(open_on_moved_time("--frames 5")), 0);
    assert_uneven_frames_ticked();
}

TEST(a_loop_of_ones_own_gets_the_same_ticks_and_fractions) {
    describe_uneven_frames();
    sc_engine *engine = open_on_moved_time("--frames 5");
    while (sc_begin_frame(engine) == SC_FRAME_READY) {
        while (sc_next_tick(engine))
            note('u');
        take_time(engine, game.user);
        sc_end_frame(engine);
    }
    assert_int_equal(sc_close(engine), 0);
    assert_uneven_frames_ticked();
}

static void *quit_once_lent(void *unused) {
    rig_wait_for_count(&rig.lends, 1);
    rig_inject(KIF_SESSION_QUIT);
    return unused;
}

static void give_up_after_a_frame(sc_engine *engine, void *user) {
    update(engine, user);
    if (strchr(calls, 'd'))
        sc_give_up_screen(engine);
}

TEST(catching_up_stops_when_a_tick_gives_up_the_screen) {
    game.update = give_up_after_a_frame;
    game.start = NULL;
    game.user = (int[]){300, 0};
    game.draw = take_time;
    sc_engine *engine = open_on_moved_time("");
    pthread_t player;
    assert_int_equal(pthread_create(&player, NULL, quit_once_lent, NULL), 0);
    assert_int_equal(rig_run(engine), 0);
    pthread_join(player, NULL);
    assert_string_equal(strchr(calls, 'd'), "du-]");
}

static bool rename_game(sc_game *description, void *user, sc_error *error) {
    (void)user, (void)error;
    description->name = "renamed";
    return true;
}

TEST(configure_may_change_the_name) {
    game.configure = rename_game;
    sc_engine *engine = rig_open(&game, "");
    assert_string_equal(engine->name, "renamed");
    assert_string_equal(engine->log.program, "renamed");
    sc_close(engine);
}

TEST(two_engines_run_side_by_side) {
    const char *paths[] = {scratch_path("red.ppm"), scratch_path("blue.ppm")};
    const sc_color colors[] = {SC_RGB('r', 'e', 'd'), SC_RGB('b', 'l', 'u')};
    sc_engine *engines[2];
    for (int i = 0; i < 2; i++) {
        char *argv[] = {"test", "--headless", "--mode=2x1", "--screenshot", (char *)paths[i]};
        engines[i] = sc_open(NULL, 5, argv, NULL);
    }
    for (int frame = 0; frame < 10; frame++)
        draw_plain_frame(engines[frame % 2], colors[frame % 2]);
    assert_int_equal(sc_close(engines[0]), 0);
    assert_int_equal(sc_close(engines[1]), 0);
    assert_file_contains(paths[0], "P6\n2 1\n255\nredred");
    assert_file_contains(paths[1], "P6\n2 1\n255\nblublu");
}

TEST(a_game_adds_stats_but_cannot_replace_the_engines) {
    const char *path = scratch_path("stats.json");
    sc_engine *engine = rig_open_with_path(&game, "--stats", path);
    sc_stat_text(engine, "score", "none yet");
    sc_stat_number(engine, "score", 2.5);
    sc_stat_text(engine, "pilot", "\"Ace\"\n");
    sc_stat_hash(engine, "state_hash", 0xabc);
    sc_stat_number(engine, "frames", 99);
    stderr_capture_begin();
    sc_close(engine);
    assert_contains(stderr_capture_end(), "\"frames\" is the engine's");
    assert_file_contains(path, "\"frames\": 0,");
    assert_file_contains(path, "\"frame_hash\": null,");
    assert_file_contains(path, "\"score\": 2.5,\n  \"pilot\": \"\\\"Ace\\\"\\u000a\",\n"
                               "  \"state_hash\": \"0000000000000abc\"\n}\n");
}

TEST(a_bad_description_names_its_field) {
    game.channels = 17;
    stderr_capture_begin();
    sc_engine *engine = rig_open(&game, "");
    assert_contains(stderr_capture_end(), "sc_game's channels is 17; set it to at most 16");
    assert_null(engine);
    assert_int_equal(rig.exit_status, 1);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(callbacks_come_in_order),
        CASE(a_failed_start_is_reported_and_nothing_else_runs),
        CASE(nothing_runs_while_away),
        CASE(ticks_go_on_while_away_if_the_game_asks),
        CASE(ticks_follow_the_clock_and_catching_up_is_capped),
        CASE(a_loop_of_ones_own_gets_the_same_ticks_and_fractions),
        CASE(catching_up_stops_when_a_tick_gives_up_the_screen),
        CASE(configure_may_change_the_name),
        CASE(two_engines_run_side_by_side),
        CASE(a_game_adds_stats_but_cannot_replace_the_engines),
        CASE(a_bad_description_names_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
