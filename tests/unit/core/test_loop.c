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

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    calls[0] = '\0';
    game = (sc_game){.name = "test",
                     .start = start,
                     .update = update,
                     .draw = draw,
                     .stop = stop,
                     .screen_connected = screen_connected};
    return 0;
}

TEST(callbacks_come_in_order) {
    assert_int_equal(engine_run(rig_open(&game, "--frames 3")), 0);
    assert_string_equal(calls, "[+ududud-]");
    assert_int_equal(rig.shows, 3);
}

TEST(a_failed_start_is_reported_and_nothing_else_runs) {
    game.user = "level 1 is missing";
    stderr_capture_begin();
    int status = engine_run(rig_open(&game, ""));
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

static void quit_soon(void) {
    kif_sleep_until(kif_now() + 20 * KIF_MILLISECOND);
    rig_inject(KIF_SESSION_QUIT);
}

TEST(nothing_runs_while_away) {
    game.update = leave_then_quit;
    rig.on_acknowledge = quit_soon;
    sc_engine *engine = rig_open(&game, "--low-latency");
    assert_int_equal(engine_run(engine), 0);
    assert_string_equal(strchr(calls, '-'), "-]");
}

TEST(ticks_go_on_while_away_if_the_game_asks) {
    game.update = leave_then_quit;
    game.ticks_while_away = true;
    assert_int_equal(engine_run(rig_open(&game, "--low-latency")), 0);
    assert_string_equal(strchr(calls, '-'), "-uuu]");
}

static void stall_once(sc_engine *engine, void *user) {
    draw(engine, user);
    float fraction = sc_tick_fraction(engine);
    assert_true(fraction >= 0 && fraction <= 1);
    if (strchr(calls, 'd')[1] == '\0')
        kif_sleep_until(kif_now() + 300 * KIF_MILLISECOND);
}

TEST(in_real_time_catching_up_is_capped) {
    game.draw = stall_once;
    game.tick_rate = 50;
    sc_engine *engine = rig_open(&game, "--frames 2");
    rig_use_real_time();
    assert_int_equal(engine_run(engine), 0);
    assert_in_range(strspn(strchr(calls, 'd') + 1, "u"), 10, 11); /* of the 15 that were due */
}

static void *quit_soon_from_outside(void *unused) {
    rig_wait_for_count(&rig.lends, 1);
    quit_soon();
    return unused;
}

static void give_up_after_a_frame(sc_engine *engine, void *user) {
    update(engine, user);
    if (strchr(calls, 'd'))
        sc_give_up_screen(engine);
}

TEST(catching_up_stops_when_a_tick_gives_up_the_screen) {
    game.update = give_up_after_a_frame;
    game.draw = stall_once;
    sc_engine *engine = rig_open(&game, "");
    rig_use_real_time();
    pthread_t player;
    assert_int_equal(pthread_create(&player, NULL, quit_soon_from_outside, NULL), 0);
    assert_int_equal(engine_run(engine), 0);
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
        CASE(in_real_time_catching_up_is_capped),
        CASE(catching_up_stops_when_a_tick_gives_up_the_screen),
        CASE(configure_may_change_the_name),
        CASE(two_engines_run_side_by_side),
        CASE(a_game_adds_stats_but_cannot_replace_the_engines),
        CASE(a_bad_description_names_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
