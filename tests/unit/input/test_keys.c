/* Keyboards: state, events, text and the VT chord. */
#include "kernel_if/base/clock.h"
#include "tests/unit/input/rig.h"

TEST(a_key_is_pressed_for_one_tick_and_down_until_released) {
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_LEFT=1 ;");
    assert_true(tick().has_events);
    assert_true(sc_key_down(engine, SC_KEY_LEFT) && sc_key_pressed(engine, SC_KEY_LEFT));
    assert_false(tick().has_events);
    assert_true(sc_key_down(engine, SC_KEY_LEFT) && !sc_key_pressed(engine, SC_KEY_LEFT));
    report(keyboard, "KEY_LEFT=0 ;");
    tick();
    assert_true(!sc_key_down(engine, SC_KEY_LEFT) && sc_key_released(engine, SC_KEY_LEFT));
}

TEST(a_tap_within_one_tick_is_seen) {
    report(plug(KEYBOARD), "KEY_A=1 ; KEY_A=0 ; KEY_UP=1 ;");
    assert_events("+a 'a' -a +up");
    assert_true(sc_key_pressed(engine, SC_KEY_A) && sc_key_released(engine, SC_KEY_A));
    assert_false(sc_key_down(engine, SC_KEY_A));
}

TEST(a_repeat_types_but_is_no_press) {
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_X=1 ;");
    tick();
    report(keyboard, "KEY_X=2 ;");
    assert_events("*x 'x'");
    assert_true(sc_key_repeated(engine, SC_KEY_X) && !sc_key_pressed(engine, SC_KEY_X));
}

TEST(two_keyboards_act_as_one) {
    kif_decoder *first = plug(KEYBOARD), *second = plug(KEYBOARD);
    report(first, "KEY_LEFTSHIFT=1 ;");
    report(second, "KEY_LEFTSHIFT=1 ; KEY_LEFTSHIFT=0 ; KEY_1=1 ;");
    assert_events("+left_shift +1 '!'");
    assert_int_equal(sc_modifiers(engine), SC_MOD_SHIFT);
    unplug(first);
    assert_events("-left_shift");
    assert_true(sc_key_down(engine, SC_KEY_1));
}

TEST(a_key_that_is_found_down_is_no_press_and_does_not_stick) {
    kif_decoder *keyboard = plug_holding(KEYBOARD, "KEY_ENTER=1 KEY_J=1");
    report(keyboard, "KEY_J=2 ;");
    assert_events("");
    assert_true(sc_key_down(engine, SC_KEY_ENTER) && !sc_key_pressed(engine, SC_KEY_ENTER));
    report(keyboard, "KEY_J=0 ; KEY_J=1 ; KEY_J=2 ; KEY_ENTER=0 ;");
    assert_events("-j +j 'j' *j 'j' -enter");
}

TEST(the_vt_chord_hides_its_function_key) {
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_RIGHTCTRL=1 ; KEY_LEFTALT=1 ; KEY_F12=1 ; KEY_F12=2 ;");
    assert_int_equal(tick().switch_to_vt, 12);
    assert_string_equal(events(), "+right_ctrl +left_alt");
    report(keyboard, "KEY_LEFTALT=0 ; KEY_F12=0 ; KEY_F12=1 ;");
    assert_int_equal(tick().switch_to_vt, 0);
    assert_string_equal(events(), "-left_alt +f12");
}

TEST(leaving_releases_keys_and_returning_reads_them_afresh) {
    report(plug(KEYBOARD), "KEY_LEFTCTRL=1 ; KEY_LEFTALT=1 ; KEY_F2=1 ;");
    tick();
    input_disconnect(engine->input);
    assert_events("-left_ctrl -left_alt");

    kif_decoder *keyboard = plug_holding(KEYBOARD, "KEY_LEFTCTRL=1 KEY_RIGHTALT=1 KEY_F1=1");
    assert_true(input_connect(engine->input, NULL, NULL));
    report(keyboard, "KEY_F1=2 ; KEY_F1=0 ;");
    assert_int_equal(tick().switch_to_vt, 0);
    assert_false(sc_key_pressed(engine, SC_KEY_F1));
    assert_int_equal(sc_modifiers(engine), SC_MOD_CTRL | SC_MOD_ALT);
    report(keyboard, "KEY_F3=1 ;");
    assert_int_equal(tick().switch_to_vt, 3);
}

TEST(with_hotkeys_only_the_game_hears_nothing_else) {
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_UP=1 ;");
    input_set_hotkeys_only(engine->input, true);
    report(keyboard, "KEY_A=1 ; KEY_A=0 ; KEY_LEFTCTRL=1 ; KEY_LEFTALT=1 ; KEY_F4=1 ;");
    assert_int_equal(tick().switch_to_vt, 4);
    assert_string_equal(events(), "+up -up");
    input_set_hotkeys_only(engine->input, false);
    assert_events("");
    assert_true(sc_key_down(engine, SC_KEY_UP) && !sc_key_down(engine, SC_KEY_F4));
}

TEST(ctrl_c_is_an_ordinary_key_that_types_nothing) {
    report(plug(KEYBOARD), "KEY_LEFTCTRL=1 ; KEY_C=1 ;");
    assert_false(tick().quit);
    assert_string_equal(events(), "+left_ctrl +c");
}

TEST(volume_and_power_keys_reach_the_game) {
    report(plug("id:19 KEY_VOLUMEUP KEY_POWER KEY_F13"), "KEY_VOLUMEUP=1 KEY_POWER=1 KEY_F13=1 ;");
    assert_events("+volume_up +power +code_183");
}

TEST(dropped_events_are_made_good) {
    kif_decoder *keyboard = plug(KEYBOARD);
    report(keyboard, "KEY_UP=1 ; KEY_LEFT=1 ;");
    tick();
    report_unseen(keyboard, "KEY_UP=0 KEY_DOWN=1");
    kif_decoder_resynchronise(keyboard);
    assert_events("-up +down");
}

TEST(event_times_are_on_the_games_clock_and_in_order) {
    kif_decoder *keyboard = plug(KEYBOARD);
    kif_input_event press = {KIF_INPUT_KEY, keyboard->device.id, kif_now() - 30 * KIF_SECOND,
                             SC_KEY_UP, .press = KIF_DOWN};
    keyboard->sink->take(keyboard->sink, &press);
    press.time -= 20 * KIF_SECOND;
    press.code = SC_KEY_DOWN;
    keyboard->sink->take(keyboard->sink, &press);
    input_begin_tick(engine->input, 0, 100);

    sc_event first = {0}, second = {0};
    assert_true(sc_next_event(engine, &first) && sc_next_event(engine, &second));
    assert_true(first.time > 60 && first.time <= 70 && second.time >= first.time);
    assert_int_equal(first.device, keyboard->device.id);
}

TEST(questions_out_of_range_are_answered_no) {
    report(plug(KEYBOARD), "KEY_A=1 ;");
    tick();
    assert_false(sc_key_down(engine, SC_KEY_COUNT) || sc_key_down(engine, (sc_key)-1));
    assert_false(sc_mouse_down(engine, SC_MOUSE_BUTTON_COUNT));
    assert_false(sc_button_down(engine, SC_MAX_PLAYERS, 0) || sc_button_down(engine, -2, 0));
    assert_false(sc_button_down(engine, 0, SC_BUTTON_COUNT) || sc_gamepad_connected(engine, 99));
    assert_near(sc_axis_value(engine, 0, SC_AXIS_COUNT), 0);
    assert_true(!sc_get_touch(engine, -1) && !sc_get_device(engine, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_key_is_pressed_for_one_tick_and_down_until_released),
        RIG_TEST(a_tap_within_one_tick_is_seen),
        RIG_TEST(a_repeat_types_but_is_no_press),
        RIG_TEST(two_keyboards_act_as_one),
        RIG_TEST(a_key_that_is_found_down_is_no_press_and_does_not_stick),
        RIG_TEST(the_vt_chord_hides_its_function_key),
        RIG_TEST(leaving_releases_keys_and_returning_reads_them_afresh),
        RIG_TEST(with_hotkeys_only_the_game_hears_nothing_else),
        RIG_TEST(ctrl_c_is_an_ordinary_key_that_types_nothing),
        RIG_TEST(volume_and_power_keys_reach_the_game),
        RIG_TEST(dropped_events_are_made_good),
        RIG_TEST(event_times_are_on_the_games_clock_and_in_order),
        RIG_TEST(questions_out_of_range_are_answered_no),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
