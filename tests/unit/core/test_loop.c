/* The two ways to drive the engine: sc_run, and a program's own loop. */
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "kernel_if/file/file.h"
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

static void assert_time(sc_engine *engine, double seconds) {
    if (fabs(sc_time(engine) - seconds) > 1e-6)
        fail_msg("the time is %.7f, not %.7f", sc_time(engine), seconds);
}

static void assert_file_contains(const char *path, const char *part) {
    kif_file file;
    assert_true(kif_read_file(path, 1 << 20, &file, NULL));
    assert_contains(file.bytes, part);
    free(file.bytes);
}

static sc_engine *open_with_path(const char *option, const char *path) {
    char options[256];
    snprintf(options, sizeof options, "%s %s", option, path);
    return rig_open(&game, options);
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
    calls[0] = '\0';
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
        kif_sleep_until(kif_now() + 400 * KIF_MILLISECOND);
}

TEST(in_real_time_catching_up_is_capped) {
    game.draw = stall_once;
    game.tick_rate = 50;
    sc_engine *engine = rig_open(&game, "--frames 2");
    engine->headless = engine->controller->clock.is_virtual = false;
    assert_int_equal(engine_run(engine), 0);
    assert_in_range(strspn(strchr(calls, 'd') + 1, "u"), 10, 11); /* of the 20 that were due */
}

TEST(virtual_time_is_a_tick_a_frame_or_what_was_slept) {
    sc_engine *engine = rig_open(&game, "");
    assert_time(engine, 0);
    for (int frame = 0; frame < 60; frame++)
        draw_plain_frame(engine, SC_WHITE);
    assert_true(sc_time(engine) == 1);

    for (int frame = 1; frame <= 50; frame++) {
        sc_sleep(engine, 1 + frame / 50.0 - sc_time(engine));
        draw_plain_frame(engine, SC_WHITE);
    }
    assert_time(engine, 2);
    sc_sleep(engine, NAN);
    sc_sleep(engine, -5);
    assert_time(engine, 2);
    sc_close(engine);
}

static void *wake_engine(void *engine) {
    sc_wake(engine);
    return NULL;
}

TEST(a_wait_ends_for_each_reason) {
    static const char script[] = "90 key a down\n";
    sc_engine *engine = open_with_path("--input", scratch_file("keys", script, strlen(script)));
    draw_plain_frame(engine, SC_WHITE);
    assert_int_equal(sc_wait(engine, 0.5, -1), SC_WOKE_TIMEOUT);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_INPUT);
    assert_time(engine, 91 / 60.0);
    sc_begin_tick(engine);
    assert_true(sc_key_pressed(engine, SC_KEY_A));

    pthread_t thread;
    pthread_create(&thread, NULL, wake_engine, engine);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_CALLED);
    pthread_join(thread, NULL);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(sc_wait(engine, 0.001, ends[0]), SC_WOKE_TIMEOUT);
    assert_int_equal(write(ends[1], "x", 1), 1);
    assert_int_equal(sc_wait(engine, -1, ends[0]), SC_WOKE_DESCRIPTOR);
    close(ends[0]);
    close(ends[1]);

    rig_inject(KIF_SESSION_RELEASE);
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_SCREEN);
    assert_string_equal(calls, "+-");
    sc_close(engine);
}

TEST(exit_in_mid_frame_still_writes_the_files) {
    const char *stats = scratch_path("exit.json");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        sc_engine *engine = open_with_path("--stats", stats);
        draw_plain_frame(engine, SC_WHITE);
        begin_frame(engine);
        sc_clear(sc_open_channel(engine, 0), SC_BLACK);
        exit(7);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 7);
    assert_file_contains(stats, "\"frames\": 1,");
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
    sc_engine *engine = open_with_path("--stats", path);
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
        CASE(exit_in_mid_frame_still_writes_the_files),
        CASE(callbacks_come_in_order),
        CASE(a_failed_start_is_reported_and_nothing_else_runs),
        CASE(nothing_runs_while_away),
        CASE(ticks_go_on_while_away_if_the_game_asks),
        CASE(in_real_time_catching_up_is_capped),
        CASE(virtual_time_is_a_tick_a_frame_or_what_was_slept),
        CASE(a_wait_ends_for_each_reason),
        CASE(two_engines_run_side_by_side),
        CASE(a_game_adds_stats_but_cannot_replace_the_engines),
        CASE(a_bad_description_names_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
