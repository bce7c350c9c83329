/* Gamepads with no mapping: layouts, axes, players, rumble and the quit chord. */
#include <math.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "tests/unit/input/rig.h"

#define SONY_PAD                                                                  \
    "id:3:54c:ce6:8111 BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL..BTN_THUMBR " \
    "ABS_X..ABS_RZ:0:255 "                                                        \
    "ABS_HAT0X..ABS_HAT0Y:-1:1"
#define GPIO_KEYS                                                                     \
    "name:gpio-keys id:19:1:1:100 BTN_SOUTH BTN_NORTH BTN_WEST BTN_SELECT BTN_START " \
    "BTN_DPAD_UP..BTN_DPAD_RIGHT KEY_VOLUMEUP"
#define ADC_JOYSTICK "name:adc-joystick id:19 ABS_X:1023:0 ABS_Y:0:1023"

TEST(buttons_come_out_by_position_on_every_kind_of_pad) {
    static const struct {
        const char *description, *south_west_start;
    } pads[] = {
        {XBOX_PAD, "BTN_A=1 ; BTN_X=1 ; BTN_START=1 ;"},
        {SONY_PAD, "BTN_SOUTH=1 ; BTN_WEST=1 ; BTN_START=1 ;"},
        {"id:5:57e:2009 BTN_SOUTH BTN_NORTH BTN_WEST BTN_Z BTN_START",
         "BTN_SOUTH=1 ; BTN_WEST=1 ; BTN_START=1 ;"},
        {GPIO_KEYS, "BTN_SOUTH=1 ; BTN_WEST=1 ; BTN_START=1 ;"},
        {"id:5:1:2 BTN_SOUTH..BTN_THUMBR", "BTN_A=1 ; BTN_X=1 ; BTN_START=1 ;"},
        {"id:3:1:3 BTN_SOUTH..BTN_MODE", "BTN_B=1 ; BTN_A=1 ; BTN_TR2=1 ;"},
        {"id:5:45e:2e0 BTN_SOUTH..BTN_TR2 ABS_X..ABS_RZ:0:1023", "BTN_A=1 ; BTN_C=1 ; BTN_TR=1 ;"},
        {"id:3:1:4 BTN_TRIGGER..BTN_BASE6", "BTN_THUMB2=1 ; BTN_TOP=1 ; BTN_BASE4=1 ;"},
        {"id:19 BTN_0..BTN_9", "BTN_0=1 ; BTN_2=1 ; BTN_9=1 ;"}};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        kif_decoder *pad = plug(pads[i].description);
        report(pad, pads[i].south_west_start);
        tick();
        assert_contains(events(), "+south@0");
        assert_true(sc_button_down(engine, 0, SC_BUTTON_WEST));
        assert_true(sc_button_pressed(engine, SC_ANY_PLAYER, SC_BUTTON_START));
        assert_false(sc_button_down(engine, 0, SC_BUTTON_NORTH));
        unplug(pad);
    }
}

TEST(the_right_stick_and_triggers_are_found_on_every_kind_of_pad) {
    static const struct {
        const char *description, *stick_down_and_left_trigger;
    } pads[] = {
        {XBOX_PAD, "ABS_RY=32767 ABS_Z=255 ;"},
        {"BTN_SOUTH..BTN_TR2 ABS_X..ABS_RZ:-9:9", "ABS_RY=9 ABS_Z=9 ;"},
        {"BTN_SOUTH..BTN_THUMBL ABS_X..ABS_RZ:-9:9", "ABS_RZ=9 BTN_TL=1 ;"},
        {"BTN_SOUTH..BTN_THUMBR ABS_X..ABS_Z:-9:9 ABS_RZ:-9:9 ABS_GAS..ABS_BRAKE:0:9",
         "ABS_RZ=9 ABS_BRAKE=9 ;"},
        {"BTN_SOUTH BTN_TL2 ABS_RX..ABS_RY:-9:9", "ABS_RY=9 BTN_TL2=1 ;"},
        {"BTN_SOUTH ABS_RX..ABS_RY:-9:9 ABS_HAT2X..ABS_HAT2Y:0:9", "ABS_RY=9 ABS_HAT2Y=9 ;"}};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        kif_decoder *pad = plug(pads[i].description);
        report(pad, pads[i].stick_down_and_left_trigger);
        tick();
        assert_near(sc_axis_value(engine, 0, SC_AXIS_RIGHT_Y), 1);
        assert_near(sc_axis_value(engine, 0, SC_AXIS_LEFT_TRIGGER), 1);
        unplug(pad);
    }
}

TEST(a_tap_within_one_report_is_seen) {
    report(plug(XBOX_PAD), "BTN_B=1 BTN_B=0 ;");
    assert_events("+pad@0 +east@0 -east@0");
}

TEST(the_direction_pad_may_be_a_hat_buttons_or_both) {
    kif_decoder *pad = plug(XBOX_PAD " BTN_DPAD_UP..BTN_DPAD_RIGHT");
    report(pad, "ABS_HAT0X=-1 ABS_HAT0Y=1 ; ABS_HAT0X=1 ; BTN_DPAD_UP=1 ;");
    assert_events("+pad@0 +down@0 +left@0 -left@0 +right@0 +up@0");
}

TEST(axes_are_scaled_clamped_and_given_a_round_dead_zone) {
    kif_decoder *pad = plug(SONY_PAD);
    assert_events("+pad@0"); /* not the corner that its zeros would mean */
    report(pad, "ABS_X=140 ABS_Y=115 ABS_RX=300 ABS_RY=128 ABS_Z=10 ABS_RZ=255 ;");
    tick();
    assert_true(sc_axis_value(engine, 0, SC_AXIS_LEFT_X) == 0);
    assert_true(sc_axis_value(engine, 0, SC_AXIS_LEFT_TRIGGER) == 0);
    assert_near(sc_axis_value(engine, 0, SC_AXIS_RIGHT_X), 1);
    assert_near(sc_axis_value(engine, 0, SC_AXIS_RIGHT_TRIGGER), 1);

    report(pad, "ABS_Y=0 ;");
    tick();
    assert_near(sc_axis_value(engine, 0, SC_AXIS_LEFT_X), 0.098f);
    sc_set_dead_zones(engine, 0.5f, 0);
    report(pad, "ABS_X=128 ABS_Y=32 ;");
    tick();
    assert_near(sc_axis_value(engine, SC_ANY_PLAYER, SC_AXIS_LEFT_Y), -0.498f);
    assert_near(sc_axis_value(engine, 0, SC_AXIS_LEFT_TRIGGER), 10 / 255.f);
}

TEST(a_handhelds_buttons_and_stick_are_one_pad) {
    kif_decoder *stick = plug(ADC_JOYSTICK), *usb = plug(XBOX_PAD), *keys = plug(GPIO_KEYS);
    report(stick, "ABS_X=1023 ABS_Y=1023 ;");
    report(keys, "BTN_DPAD_UP=1 ; KEY_VOLUMEUP=1 ;");
    report(usb, "BTN_A=1 ;");
    assert_events("+pad@0 +pad@1 left_x@0=-1.0 left_y@0=1.0 +up@0 +volume_up +south@1");
    assert_int_equal(player_of(plug(GPIO_KEYS)), 2);
    unplug(stick);
    assert_events("left_x@0=0.0 left_y@0=0.0");
}

TEST(unplugging_releases_and_is_announced) {
    kif_decoder *pad = plug(XBOX_PAD);
    report(pad, "BTN_A=1 ABS_RZ=255 ;");
    tick();
    unplug(pad);
    assert_events("-south@0 right_trigger@0=0.0 -pad@0");
    assert_true(sc_gamepad_unplugged(engine, 0) && !sc_gamepad_connected(engine, SC_ANY_PLAYER));
}

TEST(pads_get_their_places_back_in_any_order) {
    const char *descriptions[] = {XBOX_PAD " port:usb-1", XBOX_PAD " port:usb-2",
                                  SONY_PAD " serial:a", SONY_PAD " serial:b"};
    enum { COUNT = COUNT_OF(descriptions) };
    kif_decoder *pads[COUNT];
    for (int i = 0; i < COUNT; i++)
        pads[i] = plug(descriptions[i]);
    random_source random = {5};
    for (int round = 0; round < 150; round++) {
        int i = random_int(&random, 0, COUNT - 1);
        if (pads[i])
            unplug(pads[i]);
        pads[i] = pads[i] ? NULL : plug(descriptions[i]);
        if (pads[i])
            assert_int_equal(player_of(pads[i]), i);
    }
}

TEST(a_pad_keeps_its_place_in_another_port_and_a_new_one_fills_a_gap) {
    kif_decoder *first = plug(SONY_PAD), *second = plug(XBOX_PAD " port:usb-1");
    unplug(first);
    unplug(second);
    assert_int_equal(player_of(plug(XBOX_PAD " port:usb-9")), 1);
    assert_int_equal(player_of(plug(GPIO_KEYS)), 0);
}

TEST(a_vt_switch_unplugs_only_what_is_gone_on_return) {
    plug(XBOX_PAD);
    plug(SONY_PAD);
    tick();
    input_disconnect(engine->input);
    assert_events("");
    plug(GPIO_KEYS);
    plug(XBOX_PAD);
    assert_true(input_connect(engine->input, NULL, NULL));
    assert_events("+pad@2 -pad@1");
}

TEST(a_ninth_pad_gives_only_raw_controls) {
    for (int i = 0; i < SC_MAX_PLAYERS; i++)
        plug(XBOX_PAD);
    tick();
    stderr_capture_begin();
    kif_decoder *ninth = plug("BTN_A");
    assert_contains(stderr_capture_end(), "all 8 players have a gamepad");
    report(ninth, "BTN_A=1 ;");
    unplug(ninth);
    assert_events("+b0@-1 -b0@-1");
}

TEST(rumble_goes_to_the_players_pad_and_is_safe_against_unplugging) {
    kif_decoder *first = plug(XBOX_PAD), *second = plug(SONY_PAD);
    const kif_input *source = engine->input->intake.source;
    kif_rumble rumble;
    tick();
    sc_rumble(engine, 1, 2, NAN, 100);
    tick();
    assert_int_equal(kif_headless_input_last_rumble(source, &rumble), second->device.id);
    assert_true(rumble.heavy == 1 && rumble.light == 0 && rumble.milliseconds == 30000);
    sc_rumble(engine, 0, 1, 1, 1);
    sc_rumble(engine, SC_MAX_PLAYERS, 1, 1, 1);
    unplug(first);
    tick();
    assert_int_equal(kif_headless_input_last_rumble(source, &rumble), second->device.id);
}

TEST(the_quit_chord_needs_a_fresh_press_on_one_pad) {
    kif_decoder *held = plug_holding(XBOX_PAD, "BTN_START=1 BTN_SELECT=1"), *other = plug(SONY_PAD);
    report(held, "BTN_A=1 ; BTN_START=0 ;");
    report(other, "BTN_START=1 ;");
    assert_false(tick().quit);
    report(held, "BTN_START=1 ;");
    assert_true(input_dispatch(engine->input).quit); /* with no help from the game */

    sc_set_quit_chord(engine, 1u << SC_BUTTON_GUIDE);
    report(other, "BTN_SELECT=1 ;");
    assert_false(tick().quit);
    report(other, "BTN_MODE=1 ;");
    assert_true(tick().quit);
    sc_set_quit_chord(engine, 0);
    report(held, "BTN_MODE=1 ;");
    assert_false(tick().quit);
}

/* Presses an encoder's guessed Select and Start, as if some time ago. */
static void hold_guessed_chord(kif_decoder *pad, int64_t ago) {
    struct timespec then = kif_timespec(kif_now() - ago);
    struct input_event events[] = {{.type = EV_KEY, .code = BTN_BASE3, .value = 1},
                                   {.type = EV_KEY, .code = BTN_BASE4, .value = 1},
                                   {.type = EV_SYN}};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        events[i].input_event_sec = then.tv_sec;
        events[i].input_event_usec = then.tv_nsec / 1000;
        kif_decode(pad, &events[i]);
    }
}

TEST(a_guessed_chord_quits_only_when_held_for_three_seconds) {
    kif_decoder *pad = plug(ENCODER);
    hold_guessed_chord(pad, 0);
    assert_false(tick().quit);
    assert_string_equal(events(), "+pad@0 +select@0 +start@0");
    report(pad, "BTN_BASE3=0 BTN_BASE4=0 ;");
    hold_guessed_chord(pad, 4 * KIF_SECOND);
    report(pad, "BTN_BASE3=0 ; BTN_BASE4=0 ;");
    assert_false(tick().quit);

    /* No more events come, so the console thread must be woken. */
    int64_t began = kif_now(), ago = 2950 * KIF_MILLISECOND;
    hold_guessed_chord(pad, ago);
    int fds[INPUT_FD_COUNT];
    input_fds(engine->input, fds);
    while (!tick().quit)
        assert_true(kif_wait_readable(fds, INPUT_FD_COUNT, kif_now() + 60 * KIF_SECOND));
    assert_true(kif_now() - began + ago >= 3 * KIF_SECOND - KIF_MILLISECOND);
    assert_false(kif_wait_readable(fds, INPUT_FD_COUNT, 0));
}

TEST(a_chord_that_a_mapping_names_is_no_guess) {
    const char row[] = "03000000341200000900000000010000,Encoder,a:b0,back:b8,start:b9";
    assert_true(
        rig_restart((input_config){.mappings = scratch_file("row", row, strlen(row))}, NULL));
    hold_guessed_chord(plug(ENCODER), 0);
    assert_true(tick().quit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(buttons_come_out_by_position_on_every_kind_of_pad),
        RIG_TEST(the_right_stick_and_triggers_are_found_on_every_kind_of_pad),
        RIG_TEST(a_tap_within_one_report_is_seen),
        RIG_TEST(the_direction_pad_may_be_a_hat_buttons_or_both),
        RIG_TEST(axes_are_scaled_clamped_and_given_a_round_dead_zone),
        RIG_TEST(a_handhelds_buttons_and_stick_are_one_pad),
        RIG_TEST(unplugging_releases_and_is_announced),
        RIG_TEST(pads_get_their_places_back_in_any_order),
        RIG_TEST(a_pad_keeps_its_place_in_another_port_and_a_new_one_fills_a_gap),
        RIG_TEST(a_vt_switch_unplugs_only_what_is_gone_on_return),
        RIG_TEST(a_ninth_pad_gives_only_raw_controls),
        RIG_TEST(rumble_goes_to_the_players_pad_and_is_safe_against_unplugging),
        RIG_TEST(the_quit_chord_needs_a_fresh_press_on_one_pad),
        RIG_TEST(a_guessed_chord_quits_only_when_held_for_three_seconds),
        RIG_TEST(a_chord_that_a_mapping_names_is_no_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
