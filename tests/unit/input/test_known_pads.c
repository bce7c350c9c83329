/* Pads and handhelds whose drivers number their buttons, described as those drivers do it. */
#include "tests/unit/input/rig.h"

#define GPIO_PAD                                                                        \
    "name:gpio-keys id:19:1:1:100 BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL BTN_TR " \
    "BTN_DPAD_UP..BTN_DPAD_RIGHT "
#define FUNCTION_BUTTONS "BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY6 "
#define CHI_PAD GPIO_PAD "BTN_TL2..BTN_MODE"
#define CHI_KEYS "name:adc-keys id:19:1:1:100 BTN_TRIGGER_HAPPY1 BTN_TRIGGER_HAPPY2"
#define ADC_JOYSTICK "name:adc-joystick id:19 ABS_X..ABS_Y:-9:9"
#define VIBRATOR "name:pwm-vibrator id:19 FF_RUMBLE"
#define HAT " ABS_HAT0X..ABS_HAT0Y:-1:1"
#define RG351P "id:3:1209:3100:111 BTN_SOUTH..BTN_THUMBR ABS_Z..ABS_RZ:-9:9" HAT

TEST(known_pads_need_no_mapping_and_quit_at_once) {
    static const struct {
        const char *description, *south_select_start, *other, *gives;
    } pads[] = {
        {"id:3:54c:268 BTN_TRIGGER..BTN_DEAD BTN_TRIGGER_HAPPY1 ABS_X..ABS_Z:-9:9 ABS_RZ:-9:9 "
         "ABS_MISC:-9:9",
         "1/302=1 ; BTN_TRIGGER=1 ; BTN_TOP=1 ;", "BTN_TOP2=1 ABS_RZ=9 ABS_MISC=9 ;",
         "+up@0 right_y@0=1.0"},
        {"id:5:54c:268:8100 BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL..BTN_THUMBR",
         "BTN_SOUTH=1 ; BTN_SELECT=1 ; BTN_START=1 ;", "BTN_WEST=1 ;", "+west@0"},
        {"id:3:54c:ce6 BTN_SOUTH..BTN_THUMBR ABS_X..ABS_Z:-9:9 ABS_RX..ABS_RY:0:10 ABS_RZ:-9:9" HAT,
         "BTN_B=1 ; BTN_TL2=1 ; BTN_TR2=1 ;", "BTN_TL=1 ABS_RX=3 ABS_HAT0X=1 ;",
         "+right@0 left_trigger@0=0.3"},
        {"id:5:57e:2009 BTN_SOUTH..1/319", "BTN_A=1 ; BTN_TL2=1 ; BTN_TR2=1 ;", "BTN_C=1 ;",
         "+west@0"},
        {"id:3:46d:c216 BTN_TRIGGER..BTN_BASE6", "BTN_THUMB=1 ; BTN_BASE3=1 ; BTN_BASE4=1 ;",
         "BTN_TRIGGER=1 ;", "+west@0"},
        {"id:3:583:2060 BTN_TRIGGER..BTN_BASE2 ABS_X..ABS_Y:-9:9",
         "BTN_THUMB=1 ; BTN_BASE=1 ; BTN_BASE2=1 ;", "ABS_Y=-9 ;", "+up@0 left_y@0=-1.0"},
        {RG351P, "BTN_B=1 ; BTN_TR=1 ; BTN_TL=1 ;", "ABS_Z=9 ABS_RX=-9 ABS_RY=9 ;",
         "left_x@0=-1.0 left_y@0=1.0 right_x@0=1.0"},
        {GPIO_PAD FUNCTION_BUTTONS, "BTN_SOUTH=1 ; BTN_TRIGGER_HAPPY1=1 ; BTN_TRIGGER_HAPPY6=1 ;",
         "BTN_TRIGGER_HAPPY2=1 BTN_TRIGGER_HAPPY4=1 ;", "+right_stick@0 left_trigger@0=1.0"},
        {GPIO_PAD FUNCTION_BUTTONS "BTN_TL2 BTN_TR2",
         "BTN_SOUTH=1 ; BTN_TRIGGER_HAPPY1=1 ; BTN_TRIGGER_HAPPY6=1 ;",
         "BTN_TRIGGER_HAPPY2=1 BTN_TL2=1 ;", "+paddle_1@0 left_trigger@0=1.0"},
        {GPIO_PAD FUNCTION_BUTTONS "id:19:484b:1100",
         "BTN_SOUTH=1 ; BTN_TRIGGER_HAPPY1=1 ; BTN_TRIGGER_HAPPY2=1 ;", "BTN_TRIGGER_HAPPY5=1 ;",
         "+guide@0"}};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        kif_decoder *pad = plug(pads[i].description);
        tick();
        report(pad, pads[i].south_select_start);
        bool quits = tick().quit;
        assert_string_equal(events(), "+south@0 +select@0 +start@0");
        assert_true(quits);
        report(pad, pads[i].other);
        assert_events(pads[i].gives);
        unplug(pad);
    }
}

TEST(an_unknown_handhelds_spare_buttons_are_a_guess_at_select_and_start) {
    kif_decoder *pad = plug(GPIO_PAD "BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY3");
    report(pad, "BTN_TRIGGER_HAPPY1=1 ; BTN_TRIGGER_HAPPY2=1 ; BTN_TRIGGER_HAPPY3=1 ;");
    assert_false(tick().quit);
    assert_string_equal(events(), "+pad@0 +select@0 +start@0 +paddle_1@0");
}

TEST(a_handhelds_nodes_are_one_pad_in_any_order) {
    enum { KEYS, PAD, STICK, MOTOR, USB, NODES };
    const char *descriptions[NODES] = {CHI_KEYS, CHI_PAD, ADC_JOYSTICK, VIBRATOR, XBOX_PAD};
    random_source random = {6};
    for (int round = 0; round < 40; round++) {
        assert_true(rig_restart((input_config){0}, NULL));
        kif_decoder *nodes[NODES] = {0};
        for (int left = NODES; left > 0;) {
            int i = random_int(&random, 0, NODES - 1);
            left -= !nodes[i];
            nodes[i] = nodes[i] ? nodes[i] : plug(descriptions[i]);
        }
        int player = player_of(nodes[PAD]);
        for (int i = 0; i < NODES; i++)
            assert_int_equal(listed(nodes[i])->player, i == USB ? 1 - player : player);
        report(nodes[KEYS], "BTN_TRIGGER_HAPPY2=1 ;");
        assert_events(player ? "+paddle_2@1" : "+paddle_2@0");

        kif_rumble rumble;
        const kif_input *source = engine->input->intake.source;
        sc_rumble(engine, 1 - player, 1, 1, 1);
        tick();
        assert_int_equal(kif_headless_input_last_rumble(source, &rumble), nodes[USB]->device.id);
    }
}

TEST(a_pads_raw_numbers_go_on_through_its_parts) {
    assert_true(
        sc_define_actions(engine, &(sc_action_desc){"f2", .everyone = "raw:button_16"}, 1, NULL));
    kif_decoder *pad = plug(CHI_PAD);
    report(plug(CHI_KEYS), "BTN_TRIGGER_HAPPY2=1 ;");
    tick();
    assert_true(listed(pad)->button_count == 15 && sc_action_pressed(engine, 0, 0));
}

TEST(a_boards_lone_button_takes_no_players_place) {
    kif_decoder *button = plug("id:19 BTN_0");
    report(button, "BTN_0=1 ;");
    plug(XBOX_PAD);
    assert_events("+b0@-1 +pad@0");
    assert_int_equal(listed(button)->kinds, 0);
}

TEST(a_motor_of_its_own_rumbles_for_the_built_in_pad_even_on_usb) {
    kif_decoder *usb = plug(XBOX_PAD), *built_in = plug(RG351P), *motor = plug(VIBRATOR);
    assert_true(kif_is_useful(motor->abilities));
    assert_int_equal(player_of(motor), 1);
    assert_true(listed(built_in)->can_rumble && !listed(usb)->can_rumble);
    sc_rumble(engine, 1, 1, 1, 1);
    tick();
    kif_rumble rumble;
    assert_int_equal(kif_headless_input_last_rumble(engine->input->intake.source, &rumble),
                     motor->device.id);
    unplug(built_in);
    assert_int_equal(player_of(motor), -1);
    assert_string_equal(events(), "-pad@1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(known_pads_need_no_mapping_and_quit_at_once),
        RIG_TEST(an_unknown_handhelds_spare_buttons_are_a_guess_at_select_and_start),
        RIG_TEST(a_handhelds_nodes_are_one_pad_in_any_order),
        RIG_TEST(a_pads_raw_numbers_go_on_through_its_parts),
        RIG_TEST(a_boards_lone_button_takes_no_players_place),
        RIG_TEST(a_motor_of_its_own_rumbles_for_the_built_in_pad_even_on_usb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
