/* Actions, rebinding, and bindings as text. */
#include "engine/input/names.h"
#include "tests/unit/input/rig.h"

enum { LEFT, RIGHT, FIRE, ACTION_COUNT };

static void define_actions(void) {
    static const sc_action_desc actions[ACTION_COUNT] = {
        [LEFT] = {"left", .everyone = "pad:left_x-", .player = {"key:a", "key:left"}},
        [RIGHT] = {"right", .everyone = "pad:left_x+", .player = {"key:d", "key:right"}},
        [FIRE] = {"fire", .everyone = "pad:south",
                  .player = {"key:f key:g wheel:up", "key:enter"}}};
    assert_true(sc_define_actions(engine, actions, ACTION_COUNT, NULL));
}

static bool load(const char *text, sc_error *error) {
    return sc_bindings_from_text(engine, "saved", text, strlen(text), error);
}

TEST(two_players_share_a_keyboard_and_have_their_own_pads) {
    define_actions();
    plug(XBOX_PAD);
    report(plug(XBOX_PAD), "BTN_A=1 ;");
    report(plug(KEYBOARD), "KEY_A=1 KEY_RIGHT=1 ;");
    tick();
    assert_near(sc_action_axis(engine, 0, LEFT, RIGHT), -1);
    assert_near(sc_action_axis(engine, 1, LEFT, RIGHT), 1);
    assert_true(sc_action_pressed(engine, 1, FIRE) && !sc_action_down(engine, 0, FIRE));
    assert_true(sc_action_down(engine, SC_ANY_PLAYER, FIRE));
    assert_false(sc_action_down(engine, 1, ACTION_COUNT) || sc_action_down(engine, 1, -1));
}

TEST(an_action_is_down_while_any_of_its_controls_is) {
    define_actions();
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_F=1 ;");
    tick();
    report(keyboard, "KEY_G=1 ; KEY_F=0 ;");
    tick();
    assert_true(sc_action_down(engine, 0, FIRE));
    assert_false(sc_action_pressed(engine, 0, FIRE) || sc_action_released(engine, 0, FIRE));
    unplug(keyboard);
    tick();
    assert_true(sc_action_released(engine, 0, FIRE));
}

TEST(a_tap_or_a_notch_counts_for_one_tick) {
    define_actions();
    report(plug(KEYBOARD), "KEY_A=1 ; KEY_A=0 ;");
    report(plug(MOUSE), "REL_WHEEL=1 ;");
    tick();
    assert_near(sc_action_value(engine, 0, LEFT), 1);
    assert_true(sc_action_pressed(engine, 0, FIRE) && !sc_action_down(engine, 0, FIRE));
    tick();
    assert_near(sc_action_value(engine, 0, LEFT), 0);
}

TEST(a_stick_gives_a_value_and_presses_without_chatter) {
    define_actions();
    sc_set_dead_zones(engine, 0, 0);
    kif_decoder *pad = plug(XBOX_PAD);
    report(pad, "ABS_X=-8192 ;");
    tick();
    assert_near(sc_action_axis(engine, 0, LEFT, RIGHT), -0.25f);
    assert_false(sc_action_down(engine, 0, LEFT));
    report(pad, "ABS_X=-17000 ; ABS_X=-15000 ; ABS_X=-17000 ;");
    tick();
    assert_true(sc_action_pressed(engine, 0, LEFT) && !sc_action_released(engine, 0, LEFT));
}

static int count_repeats_in_a_second(void) {
    int repeats = 0;
    for (int i = 0; i < RIG_TICK_RATE; i++) {
        tick();
        repeats += sc_action_repeated(engine, 0, FIRE);
    }
    return repeats;
}

TEST(a_held_action_repeats_unless_it_was_found_down) {
    define_actions();
    kif_decoder *pad = plug_holding(XBOX_PAD, "BTN_A=1");
    assert_int_equal(count_repeats_in_a_second(), 0);
    report(pad, "BTN_A=0 ; BTN_A=1 ;");
    assert_int_equal(count_repeats_in_a_second(), 1 + 6);
}

TEST(a_menu_can_capture_a_control_and_bind_it) {
    define_actions();
    kif_decoder *first = plug(XBOX_PAD), *second = plug(XBOX_PAD), *keyboard = plug(KEYBOARD);
    report(second, "BTN_B=1 ;");
    report(first, "ABS_RY=-3000 ; ABS_RY=-30000 ;");
    report(keyboard, "KEY_Z=1 ;");
    tick();
    assert_string_equal(sc_control_label(engine, sc_pressed_control(engine, 1)).text, "Pad East");
    assert_string_equal(sc_control_label(engine, sc_pressed_control(engine, 2)).text, "Z");
    sc_control captured = sc_pressed_control(engine, 0);
    assert_string_equal(sc_control_label(engine, captured).text, "Right Stick Up");

    sc_unbind(engine, 0, FIRE, (sc_control){0});
    assert_true(sc_bind(engine, 0, FIRE, captured, NULL));
    assert_true(sc_action_down(engine, 0, FIRE) && !sc_action_pressed(engine, 0, FIRE));
    assert_int_equal(sc_get_binding(engine, 0, FIRE, 1).kind, SC_CONTROL_NONE);
    tick();
    assert_int_equal(sc_pressed_control(engine, SC_ANY_PLAYER).kind, SC_CONTROL_NONE);
    sc_reset_bindings(engine, 0);
    assert_int_equal(sc_get_binding(engine, 0, FIRE, 0).code, SC_KEY_F);
}

TEST(every_control_has_a_label_and_a_name_that_reads_back) {
    tick();
    for (int kind = SC_CONTROL_KEY; kind <= SC_CONTROL_RAW_HAT; kind++)
        for (int code = 0; code < SC_KEY_COUNT; code++) {
            sc_control control = {kind, code}, back;
            assert_int_equal(*sc_control_label(engine, control).text != 0, control_exists(control));
            if (!control_exists(control))
                continue;
            assert_true(control_from_text(control_to_text(control).text, &back));
            assert_memory_equal(&back, &control, sizeof control);
        }
    sc_control shift = {SC_CONTROL_KEY, SC_KEY_LEFT_SHIFT}, up = {SC_CONTROL_BUTTON, SC_BUTTON_UP};
    assert_string_equal(sc_control_label(engine, shift).text, "Left Shift");
    assert_string_equal(sc_control_label(engine, up).text, "D-pad Up");
}

#define PAD_BY(vendor) "name:Pad id:3:" vendor ":9:1 BTN_A BTN_B BTN_X BTN_Y ABS_X..ABS_Y:-99:99"

TEST(buttons_are_called_what_is_printed_on_them) {
    plug(XBOX_PAD);
    plug(PAD_BY("054c"));
    plug(PAD_BY("057e"));
    tick();
    static const char *const expected[][2] = {{"Y", "RT"}, {"Triangle", "R2"}, {"X", "ZR"}};
    sc_control north = {SC_CONTROL_BUTTON, SC_BUTTON_NORTH}, up = {SC_CONTROL_BUTTON, SC_BUTTON_UP};
    sc_control trigger = {SC_CONTROL_AXIS_POSITIVE, SC_AXIS_RIGHT_TRIGGER};
    for (int player = 0; player < 3; player++) {
        assert_string_equal(sc_printed_label(engine, player, north).text, expected[player][0]);
        assert_string_equal(sc_printed_label(engine, player, trigger).text, expected[player][1]);
        assert_string_equal(sc_printed_label(engine, player, up).text, "D-pad Up");
    }
}

static void assert_prompts(const char *first, const char *second, const char *anyone) {
    tick();
    assert_string_equal(sc_action_label(engine, 0, FIRE).text, first);
    assert_string_equal(sc_action_label(engine, 1, FIRE).text, second);
    assert_string_equal(sc_action_label(engine, SC_ANY_PLAYER, FIRE).text, anyone);
}

TEST(a_prompt_follows_the_device_in_use) {
    define_actions();
    kif_decoder *keyboard = plug(KEYBOARD);
    assert_prompts("F", "Enter", "F");
    kif_decoder *first = plug(XBOX_PAD), *second = plug(PAD_BY("054c"));
    assert_prompts("A", "Cross", "A");
    report(keyboard, "KEY_Z=1 ;");
    assert_prompts("F", "Cross", "F");
    report(second, "BTN_B=1 ;");
    assert_prompts("F", "Cross", "Cross");
    report(first, "BTN_B=1 ;");
    assert_prompts("A", "Cross", "A");
    sc_unbind(engine, 0, FIRE, (sc_control){SC_CONTROL_BUTTON, SC_BUTTON_SOUTH});
    sc_unbind(engine, 1, FIRE, (sc_control){0});
    assert_prompts("F", "", "F");
}

TEST(changes_are_saved_and_loaded) {
    define_actions();
    sc_unbind(engine, 0, LEFT, (sc_control){0});
    sc_unbind(engine, 1, FIRE, (sc_control){SC_CONTROL_KEY, SC_KEY_ENTER});
    assert_true(sc_bind(engine, 1, FIRE, (sc_control){SC_CONTROL_MOUSE, SC_MOUSE_RIGHT}, NULL));
    const char *version_1 = "scanout-bindings 1\n0 left none\n1 fire pad:south mouse:right\n";
    assert_string_equal(sc_bindings_to_text(engine), version_1);

    assert_true(sc_save_bindings(engine, scratch_path("bindings"), NULL));
    assert_true(load("2 left key:x", NULL));
    assert_string_equal(sc_bindings_to_text(engine), "scanout-bindings 1\n2 left key:x\n");
    assert_true(sc_load_bindings(engine, scratch_path("bindings"), NULL));
    assert_string_equal(sc_bindings_to_text(engine), version_1);
}

TEST(bad_lines_are_reported_and_the_others_count) {
    define_actions();
    stderr_capture_begin();
    assert_true(load("\xef\xbb\xbfScanout-Bindings  1\r\n\r\n9 fire key:a\r\n0 jump key:a\r\n"
                     "0 fire key:a key:nope\r\n0 left\r\n\t1  FIRE  Key:Space  # mine\r\n"
                     "0 left pad:left_x",
                     NULL));
    const char *log = stderr_capture_end();
    assert_contains(log, "saved:3: \"9\" is no player");
    assert_contains(log, "saved:4: this game has no action \"jump\"");
    assert_contains(log, "saved:5: \"key:nope\" is no control");
    assert_contains(log, "saved:6: left has no controls");
    assert_contains(log, "saved:8: \"pad:left_x\" is no control");
    assert_string_equal(sc_bindings_to_text(engine), "scanout-bindings 1\n1 fire key:space\n");
}

TEST(a_newer_format_changes_nothing) {
    define_actions();
    sc_error error;
    assert_true(load("0 fire key:x", NULL));
    assert_false(load("0 left key:y\nscanout-bindings 3\n", &error));
    assert_contains(error.message, "saved:2: the format's version is \"3\"");
    assert_string_equal(sc_bindings_to_text(engine), "scanout-bindings 1\n0 fire key:x\n");
}

TEST(text_with_no_good_line_is_refused_so_that_its_file_is_kept) {
    define_actions();
    sc_error error;
    assert_true(load("", NULL));
    assert_true(load("0 fire key:x", NULL));
    stderr_capture_begin();
    bool is_loaded = load("a shopping list\n", &error);
    stderr_capture_end();
    assert_false(is_loaded);
    assert_contains(error.message, "saved holds no bindings");
    assert_contains(sc_bindings_to_text(engine), "0 fire key:x");
}

TEST(mistakes_in_code_are_named) {
    define_actions();
    sc_error error;
    assert_false(sc_define_actions(engine, (sc_action_desc[]){{.name = "two words"}}, 1, &error));
    assert_contains(error.message, "action 0 needs a name");
    assert_false(
        sc_define_actions(engine, (sc_action_desc[]){{.name = "a"}, {.name = "A"}}, 2, &error));
    assert_contains(error.message, "two actions are called");
    assert_false(sc_define_actions(engine, &(sc_action_desc){"a", .everyone = "space"}, 1, &error));
    assert_contains(error.message, "action \"a\": \"space\" is no control");
    assert_false(
        sc_bind(engine, 0, FIRE, (sc_control){SC_CONTROL_BUTTON, SC_BUTTON_COUNT}, &error));

    int key = SC_KEY_1;
    while (sc_bind(engine, 7, FIRE, (sc_control){SC_CONTROL_KEY, key}, &error))
        key++;
    assert_int_equal(key, SC_KEY_8);
    assert_contains(error.message, "at most 8 controls");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(two_players_share_a_keyboard_and_have_their_own_pads),
        RIG_TEST(an_action_is_down_while_any_of_its_controls_is),
        RIG_TEST(a_tap_or_a_notch_counts_for_one_tick),
        RIG_TEST(a_stick_gives_a_value_and_presses_without_chatter),
        RIG_TEST(a_held_action_repeats_unless_it_was_found_down),
        RIG_TEST(a_menu_can_capture_a_control_and_bind_it),
        RIG_TEST(every_control_has_a_label_and_a_name_that_reads_back),
        RIG_TEST(buttons_are_called_what_is_printed_on_them),
        RIG_TEST(a_prompt_follows_the_device_in_use),
        RIG_TEST(changes_are_saved_and_loaded),
        RIG_TEST(bad_lines_are_reported_and_the_others_count),
        RIG_TEST(a_newer_format_changes_nothing),
        RIG_TEST(text_with_no_good_line_is_refused_so_that_its_file_is_kept),
        RIG_TEST(mistakes_in_code_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
