/* Scripted input. */
#include "tests/unit/input/rig.h"

static bool try_script(const char *text, sc_error *error) {
    return rig_restart((input_config){.script = scratch_file("keys.txt", text, strlen(text))},
                       error);
}

static void use_script(const char *text) {
    assert_true(try_script(text, NULL));
}

TEST(every_command_of_version_1_plays) {
    use_script("scanout-input 1\n"
               "0 key left_shift down\n0 key a down\n0 key a repeat\n0 key left_shift up\n"
               "1 text \" ß#\"\n"
               "2 mouse to 10 20\n2 mouse left tap\n2 mouse move -3 4\n2 mouse wheel 0 -1\n"
               "3 touch 5 down 30 40\n3 touch 5 move 35 45\n3 touch 0 tap 1 2\n3 touch 5 up\n"
               "4 pad 0 plug\n4 pad 1 south down\n4 pad 1 left_x -0.5\n"
               "5 pad 1 unplug\n"
               "6 quit\n");
    assert_events("+left_shift +a 'A' *a 'A' -left_shift");
    assert_events("' ' 'ß' '#'");
    assert_string_equal(sc_typed_text(engine), " ß#");
    assert_events("move(10,20) +mouse_left -mouse_left move(7,24) wheel(0,-1)");
    assert_string_equal(sc_typed_text(engine), "");
    assert_events("+1(30,40) ~1(35,45) +2(1,2) -2(1,2) -1(35,45)");
    assert_events("+pad@0 +pad@1 +south@1 left_x@1=-0.5");
    assert_events("-south@1 left_x@1=0.0 -pad@1");
    assert_true(tick().quit);
}

TEST(lines_play_by_tick_and_then_in_the_files_order) {
    use_script("1 key up down\n0 key left tap\n+1 key up up\n");
    assert_events("+left -left");
    assert_events("+up -up");
}

TEST(a_skipped_tick_loses_nothing) {
    use_script("30 key up down\n40 key down down\n");
    assert_int_equal(input_next_busy_tick(engine->input, 31), 31);
    tick();
    assert_int_equal(input_next_busy_tick(engine->input, 1), 30);
    input_begin_tick(engine->input, 50, 1);
    assert_string_equal(events(), "+up +down");
    assert_int_equal(input_next_busy_tick(engine->input, 51), UINT64_MAX);
}

TEST(the_quit_chord_works_in_a_script) {
    use_script("0 pad 0 start down\n0 pad 1 select tap\n1 pad 0 select tap\n");
    assert_false(tick().quit);
    assert_true(tick().quit);
}

TEST(locks_and_the_keypad_type_as_on_a_us_keyboard) {
    use_script("0 key caps_lock tap\n0 key a tap\n0 key 1 tap\n0 key right_shift down\n"
               "0 key b tap\n0 key right_shift up\n0 key keypad_7 tap\n0 key num_lock tap\n"
               "0 key keypad_8 tap\n0 key keypad_plus tap\n0 key enter tap\n0 key space tap\n");
    tick();
    assert_string_equal(sc_typed_text(engine), "A1b7+ ");
}

TEST(bad_lines_are_reported_and_the_others_count) {
    stderr_capture_begin();
    use_script("soon key a tap\r\n0 jump\r\n0 key nope tap\r\n0 key a\r\n0 key a tap twice\r\n"
               "0 pad 8 south tap\r\n0 pad 0 left_trigger -1\r\n0 mouse to 1 nan\r\n"
               "0 text ab\xff\r\n\r\n-1 quit\r\n 0\tKEY  Up  Down # fine\r\n");
    const char *log = stderr_capture_end();
    assert_contains(log, "keys.txt:1: expected a tick");
    assert_contains(log, "keys.txt:2: expected key, text, mouse, touch, pad or quit, not \"jump\"");
    assert_contains(log, "keys.txt:3: expected a key");
    assert_contains(log, "keys.txt:4: expected down, up or tap at the end of the line");
    assert_contains(log, "keys.txt:5: expected the end of the line");
    assert_contains(log, "keys.txt:6: expected a player from 0 to 7");
    assert_contains(log, "keys.txt:7: expected a number from 0 to 1");
    assert_contains(log, "keys.txt:8: expected a number for y");
    assert_contains(log, "keys.txt:9: the text has a control character, or is not UTF-8");
    assert_contains(log, "keys.txt:11: expected a tick");
    assert_events("+up");
}

TEST(a_newer_or_missing_script_is_an_error) {
    sc_error error;
    assert_false(try_script("scanout-input 2\n", &error));
    assert_contains(error.message, "keys.txt:1: the format's version is \"2\"");
    assert_false(rig_restart((input_config){.script = scratch_path("absent")}, &error));
    assert_contains(error.message, "absent");
}

TEST(a_script_can_work_raw_controls_and_a_pointer) {
    use_script("0 pad 1 raw button 20 tap\n0 pad 1 raw axis 4 -1\n0 pad 1 raw hat 1 9\n"
               "1 pad 1 unplug\n1 mouse to 5 6\n");
    assert_events("+pad@1 +b20@1 -b20@1 a4@1=-1.0 h1@1=9");
    assert_true(sc_raw_hat(engine, 0, 1) == (SC_HAT_UP | SC_HAT_LEFT) &&
                !sc_get_pointer(engine, 0));
    tick();
    assert_true(sc_raw_hat(engine, 0, 1) == 0 && sc_get_pointer(engine, 0)->y == 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_command_of_version_1_plays),
        RIG_TEST(lines_play_by_tick_and_then_in_the_files_order),
        RIG_TEST(a_skipped_tick_loses_nothing),
        RIG_TEST(the_quit_chord_works_in_a_script),
        RIG_TEST(locks_and_the_keypad_type_as_on_a_us_keyboard),
        RIG_TEST(bad_lines_are_reported_and_the_others_count),
        RIG_TEST(a_newer_or_missing_script_is_an_error),
        RIG_TEST(a_script_can_work_raw_controls_and_a_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
