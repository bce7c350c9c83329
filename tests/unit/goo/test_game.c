/* The whole game in a headless engine, where the sanitizers can watch it paint. */
#include "game/goo/game.h"
#include "tests/unit/support/testing.h"

static game play;
static sc_game description;

static sc_engine *open_game(const char *mode, int blobs) {
    description = describe_game(&play);
    play.given.play = true;
    play.given.blobs = blobs;
    char *arguments[] = {"goo", "--headless", "--mode", (char *)mode};
    sc_engine *engine = sc_open(&description, COUNT_OF(arguments), arguments, &(int){0});
    assert_true(engine && description.start(engine, &play, NULL));
    return engine;
}

static void run_frame(sc_engine *engine) {
    while (sc_begin_frame(engine) == SC_FRAME_AWAY)
        sc_wait(engine, -1, -1);
    sc_begin_tick(engine);
    description.update(engine, &play);
    description.draw(engine, &play);
    sc_end_frame(engine);
}

static void close_game(sc_engine *engine) {
    description.stop(engine, &play);
    assert_int_equal(sc_close(engine), 0);
}

TEST(losing_the_screen_pauses_the_game) {
    sc_engine *engine = open_game("161x123", MIN_BLOBS);
    run_frame(engine);
    assert_string_equal(screen_name(&play), "playing");
    sc_give_up_screen(engine);
    assert_true(sc_take_back_screen(engine, NULL));
    run_frame(engine);
    assert_string_equal(screen_name(&play), "paused");
    assert_int_equal(play.dish.tick, 1);
    close_game(engine);
}

static void expect_verdict(sc_engine *engine, int round, int winner, const char *verdict) {
    assert_true(begin_game(&play, 1, NULL));
    play.round = round;
    play.dish.tick = ROUND_TICKS - 1;
    for (int i = 0; i < play.dish.blob_count; i++)
        if (play.dish.blobs[i].owner == WILD)
            play.dish.blobs[i].owner = winner;
    run_frame(engine);
    assert_string_equal(screen_name(&play), verdict);
}

TEST(the_largest_goo_wins_when_time_is_up) {
    sc_engine *engine = open_game("90x160", 600);
    expect_verdict(engine, 0, 0, "round won");
    expect_verdict(engine, 0, 1, "game lost");
    expect_verdict(engine, ROUNDS - 1, 0, "game won");
    sc_go_to_state(&play.screen, TITLE);
    run_frame(engine);
    close_game(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losing_the_screen_pauses_the_game),
        cmocka_unit_test(the_largest_goo_wins_when_time_is_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
