/* Gamepad mappings in SDL's format. */
#include <stdlib.h>

#include "tests/unit/input/rig.h"

#define GUID "03000000341200007856000010010000"
#define OTHER_VERSION "03000000341200007856000099990000"

static const char *file_of(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

static void use_mappings(const char *text) {
    assert_true(rig_restart((input_config){.mappings = file_of("pads.txt", text)}, NULL));
}

/* What the pad's first button does under these rows. */
static const char *first_button(const char *rows) {
    use_mappings(rows);
    kif_decoder *pad = plug(XBOX_PAD);
    tick();
    report(pad, "BTN_A=1 ;");
    tick();
    return events();
}

TEST(controls_are_numbered_as_sdl_numbers_them) {
    use_mappings(GUID ",Pad,a:b0,b:b1,x:b2,y:b3,leftx:a1,lefty:a2,dpup:h0.1,dpleft:h1.8,guide:b9");
    kif_decoder *pad =
        plug("id:3:1234:5678:110 KEY_BACK KEY_VOLUMEUP BTN_TRIGGER BTN_TRIGGER_HAPPY1 "
             "ABS_X:0:9 ABS_HAT0Y:-1:1 ABS_HAT1X:0:255:1:1 ABS_HAT2X:0:2 ABS_MISC:-9:9");
    tick();
    report(pad, "BTN_TRIGGER=1 ABS_HAT1X=255 ABS_HAT2X=1 ; BTN_TRIGGER_HAPPY1=1 ; KEY_VOLUMEUP=1 ; "
                "KEY_BACK=1 ; ABS_MISC=-9 ; ABS_HAT0Y=-1 ; ABS_HAT2X=0 ;");
    assert_events("+south@0 left_x@0=1.0 +east@0 +west@0 +north@0 left_y@0=-1.0 +up@0 +left@0");
}

TEST(halves_inversions_and_crossings_work) {
    use_mappings(GUID ",Pad,dpleft:-a0,dpright:+a0,lefty:a1~,-rightx:b0,+rightx:h0.2,"
                      "lefttrigger:b1,righttrigger:-a3,x:a2");
    kif_decoder *pad = plug(XBOX_PAD);
    tick();
    report(pad, "ABS_X=-10000 ABS_Y=32767 ; ABS_X=-20000 ; ABS_X=20000 ;");
    assert_events("left_y@0=-1.0 +left@0 -left@0 +right@0");
    report(pad,
           "BTN_A=1 ; BTN_A=0 ABS_HAT0X=1 ; BTN_B=1 ; ABS_RX=-16384 ; ABS_Z=100 ; ABS_Z=200 ;");
    assert_events("right_x@0=-1.0 right_x@0=1.0 left_trigger@0=1.0 right_trigger@0=0.5 +west@0");
}

TEST(the_best_row_is_chosen) {
    assert_string_equal(first_button(OTHER_VERSION ",Pad,x:b0"), "+west@0");
    assert_string_equal(first_button(OTHER_VERSION ",Pad,x:b0\n" GUID ",Pad,y:b0"), "+north@0");
    assert_string_equal(first_button(GUID ",Pad,y:b0\n" GUID ",Pad,b:b0"), "+east@0");
    assert_string_equal(first_button("default,Any,y:b0\nxinput,X,x:b0"), "+north@0");
    assert_string_equal(first_button(GUID ",Pad,y:b0,platform:Mac OS X,"), "+south@0");
    assert_string_equal(first_button(GUID ",Pad,y:b0,crc:1111"), "+south@0");
    assert_string_equal(
        first_button(GUID ",Pad,y:b0,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1\n" GUID
                          ",Pad,x:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1"),
        "+north@0");
}

TEST(a_pad_with_no_ids_goes_by_its_name_and_checksum) {
    /* bb3d is the published check value of CRC-16/ARC, for "123456789". */
    use_mappings("19003dbb313233343536373839000000,Named,y:b0");
    report(plug("name:123456789 id:19 BTN_SOUTH"), "BTN_SOUTH=1 ;");
    assert_events("+pad@0 +north@0");
}

TEST(case_spaces_and_line_ends_make_no_difference) {
    stderr_capture_begin();
    const char *result =
        first_button("\xef\xbb\xbf# pads\r\n\r\n  " GUID
                     " , Pad , Y : B0 ,, misc2:b3, guide:, PLATFORM: linux , \r\n");
    assert_string_equal(stderr_capture_end(), "");
    assert_string_equal(result, "+north@0");
}

TEST(bad_rows_are_reported_and_the_others_count) {
    stderr_capture_begin();
    const char *result = first_button("1234,Short,a:b0\n" GUID ",Pad,y:b0,jump:b1\n" GUID
                                      ",Pad,x:q0\n" GUID ",Pad,x\n" GUID "\n" GUID ",Pad,x:h0.99");
    const char *log = stderr_capture_end();
    assert_string_equal(result, "+north@0");
    assert_contains(log, "pads.txt:1: \"1234\" is not a GUID");
    assert_contains(log, "pads.txt:2: \"jump\" is no button or axis");
    assert_contains(log, "pads.txt:3: x is mapped to \"q0\"");
    assert_contains(log, "pads.txt:4: \"x\" has no colon");
    assert_contains(log, "pads.txt:5: the row maps nothing");
    assert_contains(log, "pads.txt:6: x is mapped to \"h0.99\"");
}

TEST(the_environment_wins_over_files) {
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", file_of("shared.txt", GUID ",Pad,b:b0"), true);
    assert_string_equal(first_button(OTHER_VERSION ",Pad,y:b0"), "+east@0");
    assert_string_equal(first_button(GUID ",Pad,x:b0"), "+west@0");
    setenv("SDL_GAMECONTROLLERCONFIG", "# two lines\n" GUID ",Pad,y:b0", true);
    assert_string_equal(first_button(GUID ",Pad,x:b0"), "+north@0");
}

TEST(a_games_mappings_reach_open_pads_but_lose_to_the_users) {
    const char *path = file_of("game.txt", GUID ",Pad,x:b0");
    kif_decoder *pad = plug_holding(XBOX_PAD, "BTN_A=1");
    assert_true(sc_load_gamepad_mappings(engine, path, NULL));
    kif_decoder_remap(pad);
    assert_events("+pad@0 -south@0");
    assert_true(sc_button_down(engine, 0, SC_BUTTON_WEST));

    use_mappings(OTHER_VERSION ",Pad,y:b0");
    assert_true(sc_load_gamepad_mappings(engine, path, NULL));
    report(plug(XBOX_PAD), "BTN_A=1 ;");
    assert_events("+pad@0 +north@0");
}

TEST(a_missing_file_is_an_error_unless_the_environment_named_it) {
    sc_error error;
    assert_false(rig_restart((input_config){.mappings = scratch_path("absent.txt")}, &error));
    assert_contains(error.message, "absent.txt");
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", scratch_path("absent.txt"), true);
    stderr_capture_begin();
    assert_true(rig_restart((input_config){0}, NULL));
    assert_contains(stderr_capture_end(), "absent.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(controls_are_numbered_as_sdl_numbers_them),
        RIG_TEST(halves_inversions_and_crossings_work),
        RIG_TEST(the_best_row_is_chosen),
        RIG_TEST(a_pad_with_no_ids_goes_by_its_name_and_checksum),
        RIG_TEST(case_spaces_and_line_ends_make_no_difference),
        RIG_TEST(bad_rows_are_reported_and_the_others_count),
        RIG_TEST(the_environment_wins_over_files),
        RIG_TEST(a_games_mappings_reach_open_pads_but_lose_to_the_users),
        RIG_TEST(a_missing_file_is_an_error_unless_the_environment_named_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
