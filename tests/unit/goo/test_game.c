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

static void run_ticks(sc_engine *engine, int ticks) {
    while (ticks-- > 0) {
        sc_begin_tick(engine);
        description.update(engine, &play);
    }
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

static void change_picture(sc_engine *engine, int width, int height) {
    sc_picture picture = sc_get_picture(engine);
    picture.width = width;
    picture.height = height;
    assert_true(sc_set_picture(engine, &picture, NULL));
    run_frame(engine);
    assert_int_equal(sc_get_screen(engine)->height, height);
}

TEST(a_round_survives_a_change_of_screen_and_the_next_one_suits_it) {
    sc_engine *engine = open_game("160x120", MIN_BLOBS);
    run_frame(engine);
    uint64_t before = hash_world(&play.dish);
    change_picture(engine, 90, 240);
    assert_string_equal(screen_name(&play), "paused");
    assert_int_equal(hash_world(&play.dish), before);
    assert_true(play.paint.is_upright && play.paint.height > play.paint.width);

    float length = layout_of(&play).dish.height;
    assert_true(begin_game(&play, 1, NULL));
    assert_true(layout_of(&play).dish.height > 1.3f * length);
    close_game(engine);
}

TEST(a_tall_screen_is_drawn_at_its_full_size) {
    sc_engine *engine = open_game("90x1920", MIN_BLOBS);
    run_frame(engine);
    assert_int_equal(sc_get_screen(engine)->height, 1920);
    assert_string_equal(screen_name(&play), "playing");
    close_game(engine);
}

TEST(prompts_name_the_players_own_controls) {
    sc_engine *engine = open_game("64x48", MIN_BLOBS);
    play.dish.goos[0].covered = 1;
    assert_contains(message_for(&play).text, "Left Shift");
    sc_unbind(engine, 0, DO_CLENCH, (sc_control){SC_CONTROL_NONE, 0});
    sc_bind(engine, 0, DO_CLENCH, (sc_control){SC_CONTROL_KEY, SC_KEY_TAB}, NULL);
    assert_contains(message_for(&play).text, "Tab");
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
    close_game(engine);
}

/* Gives the ticks for which the result stayed. */
static int wait_out_result(sc_engine *engine) {
    int ticks = 0;
    for (; play.screen.state >= ROUND_WON && ticks < ROUND_TICKS; ticks++)
        run_ticks(engine, 1);
    run_frame(engine);
    return ticks;
}

TEST(results_time_out_and_rounds_go_through_the_arenas) {
    sc_engine *engine = open_game("90x160", MIN_BLOBS);
    for (int round = 1; round < ROUNDS; round++) {
        expect_verdict(engine, round - 1, 0, "round won");
        wait_out_result(engine);
        assert_int_equal(play.dish.ground.kind, round);
    }
    play.chosen.arena = GATES;
    expect_verdict(engine, 0, 0, "round won");
    wait_out_result(engine);
    assert_int_equal(play.dish.ground.kind, GATES);

    for (int winner = 0; winner < 2; winner++) {
        expect_verdict(engine, ROUNDS - 1, winner, winner ? "game lost" : "game won");
        assert_in_range(wait_out_result(engine), 20 * TICKS_PER_SECOND, 22 * TICKS_PER_SECOND);
        assert_string_equal(screen_name(&play), "title");
    }
    close_game(engine);
}

TEST(every_page_can_be_drawn) {
    sc_engine *engine = open_game("160x120", MIN_BLOBS);
    play.hand.has_touched = true;
    stderr_capture_begin();
    for (screen shown = 0; shown < SCREENS; shown++) {
        play.is_under_way = shown >= PLAYING;
        sc_go_to_state(&play.screen, shown);
        run_ticks(engine, TICKS_PER_SECOND + 1);
        run_frame(engine);
    }
    close_game(engine);
    assert_string_equal(stderr_capture_end(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losing_the_screen_pauses_the_game),
        cmocka_unit_test(a_round_survives_a_change_of_screen_and_the_next_one_suits_it),
        cmocka_unit_test(a_tall_screen_is_drawn_at_its_full_size),
        cmocka_unit_test(prompts_name_the_players_own_controls),
        cmocka_unit_test(the_largest_goo_wins_when_time_is_up),
        cmocka_unit_test(results_time_out_and_rounds_go_through_the_arenas),
        cmocka_unit_test(every_page_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
