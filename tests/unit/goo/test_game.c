/* The whole game in a headless engine, where the sanitizers can watch it paint. */
#include <string.h>

#include "engine/kit/ui/ui.h"
#include "game/goo/game.h"
#include "tests/unit/support/testing.h"

static game play;
static sc_game description;

static sc_engine *open_with_script(const char *mode, int blobs, const char *script) {
    description = describe_game(&play);
    play.given.play = true;
    play.given.blobs = blobs;
    char *arguments[] = {"goo",     "--headless",
                         "--mode",  (char *)mode,
                         "--input", (char *)scratch_file("script", script, strlen(script))};
    sc_engine *engine = sc_open(&description, COUNT_OF(arguments), arguments, &(int){0});
    assert_true(engine && description.start(engine, &play, NULL));
    return engine;
}

static sc_engine *open_game(const char *mode, int blobs) {
    return open_with_script(mode, blobs, "scanout-input 1\n");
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

static void expect_headings(sc_engine *engine, const char *steer, const char *spread) {
    run_frame(engine);
    assert_string_equal(heading_for(&play, RELAXED).text, steer);
    assert_string_equal(heading_for(&play, SPREAD).text, spread);
}

TEST(help_is_for_each_players_device) {
    sc_engine *engine = open_with_script("64x48", MIN_BLOBS,
                                         "1 mouse to 40 30\n1 mouse left tap\n2 key q tap\n"
                                         "4 touch 0 tap 40 30\n5 key up tap\n6 key w tap\n");
    expect_headings(engine, "Steer: W A S D", "Spread: hold Space");
    expect_headings(engine, "Steer: hold Mouse Left", "Spread: hold Mouse Right");
    expect_headings(engine, "Steer: W A S D", "Spread: hold Space");
    assert_true(begin_game(&play, 2, NULL));
    const char *steer = "Steer: W A S D, or the arrows for Cherry";
    const char *spread = "Spread: Space, or Enter for Cherry";
    expect_headings(engine, steer, spread);
    for (int tick = 4; tick <= 5; tick++)
        expect_headings(engine, "Steer: a finger, or the arrows for Cherry",
                        "Spread: its button, or Enter for Cherry");
    expect_headings(engine, steer, spread);
    close_game(engine);
}

TEST(text_is_shrunk_until_it_fits) {
    sc_engine *engine = open_game("64x48", MIN_BLOBS);
    const char *text = "Clench: Left Shift, or Right Shift for Cherry";
    random_source random = {1};
    for (int trial = 0; trial < 200; trial++) {
        sc_vec2 room = {.x = random_float(&random, 160, 400)};
        room.y = random_float(&random, 12, 40);
        sc_text_style style = {.size = 14, .wrap_width = trial % 2 ? room.x : 0};
        style = shrunk_to_fit(engine, style, room, text);
        sc_vec2 taken = sc_measure_text_plain(engine, &style, text);
        assert_true(taken.x <= room.x && taken.y <= room.y);
        style.size++;
        taken = sc_measure_text_plain(engine, &style, text);
        assert_true(style.size > 14 || taken.x > room.x || taken.y > room.y);
    }
    close_game(engine);
}

TEST(two_players_game_goes_to_the_higher_score) {
    sc_engine *engine = open_game("64x48", MIN_BLOBS);
    assert_true(begin_game(&play, 2, NULL));
    sc_go_to_state(&play.screen, GAME_WON);
    assert_string_equal(verdict_of(&play).text, "A dead heat!");
    for (int leader = LIME; leader <= CHERRY; leader++) {
        play.banked[leader] = play.banked[1 - leader] + 1;
        play.dish.goos[1 - leader].blobs = play.dish.goos[leader].blobs + 1;
        assert_contains(verdict_of(&play).text, GOO_NAMES[leader]);
    }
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

static void expect_room_for_the_prompt(sc_engine *engine, const sc_ui *menu) {
    sc_text_style style = ui_text_style(menu, NODE_BINDING);
    float needed = sc_measure_text_plain(engine, &style, menu->theme.prompt).x;
    for (const node *at = menu->shown.nodes; at < menu->shown.nodes + menu->shown.count; at++)
        if (at->look.kind == NODE_BINDING)
            assert_true(needed <= ui_value_part(menu, &menu->shown, at).width);
}

/* Only the menu is drawn, which is what tells it the picture's size. */
static void expect_pages_to_fit(sc_engine *engine, int width, int height) {
    sc_picture picture = sc_get_picture(engine);
    picture.width = width;
    picture.height = height;
    assert_true(sc_set_picture(engine, &picture, NULL));
    while (sc_begin_frame(engine) == SC_FRAME_AWAY)
        sc_wait(engine, -1, -1);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_set_clip(view, (sc_rect){0, 0, 1, 1});
    for (screen shown = HELP; shown < SCREENS; shown++) {
        if (shown == PLAYING)
            continue;
        sc_go_to_state(&play.screen, shown);
        run_menu(&play);
        sc_draw_ui(view, play.menu);
        if (play.menu->shown.nodes[0].scroll_limit > 0)
            fail_msg("\"%s\" scrolls at %dx%d", screen_name(&play), width, height);
        expect_room_for_the_prompt(engine, play.menu);
    }
    sc_close_channel(view);
    sc_end_frame(engine);
}

TEST(no_page_scrolls_on_a_screen_of_240_pixels_or_more) {
    static const int SCREENS_IN_USE[][2] = {{320, 240}, {240, 320}, {480, 272}, {480, 320},
                                            {640, 480}, {800, 480}, {1024, 768}};
    sc_engine *engine = open_game("320x240", MIN_BLOBS);
    assert_true(begin_game(&play, 2, NULL));
    for (int i = 0; i < COUNT_OF(SCREENS_IN_USE); i++)
        expect_pages_to_fit(engine, SCREENS_IN_USE[i][0], SCREENS_IN_USE[i][1]);
    random_source random = {1};
    for (int trial = 0; trial < 100; trial++) {
        int width = random_int(&random, 240, 700);
        expect_pages_to_fit(engine, width, random_int(&random, 240, 500));
    }
    close_game(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losing_the_screen_pauses_the_game),
        cmocka_unit_test(a_round_survives_a_change_of_screen_and_the_next_one_suits_it),
        cmocka_unit_test(a_tall_screen_is_drawn_at_its_full_size),
        cmocka_unit_test(prompts_name_the_players_own_controls),
        cmocka_unit_test(help_is_for_each_players_device),
        cmocka_unit_test(text_is_shrunk_until_it_fits),
        cmocka_unit_test(two_players_game_goes_to_the_higher_score),
        cmocka_unit_test(the_largest_goo_wins_when_time_is_up),
        cmocka_unit_test(results_time_out_and_rounds_go_through_the_arenas),
        cmocka_unit_test(every_page_can_be_drawn),
        cmocka_unit_test(no_page_scrolls_on_a_screen_of_240_pixels_or_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
