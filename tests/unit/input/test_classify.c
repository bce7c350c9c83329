/* What devices are taken for. */
#include "tests/unit/input/rig.h"

#define STICK "ABS_X..ABS_Y:0:1023 "

TEST(devices_are_classified_by_what_they_can_do) {
    static const struct {
        const char *what;
        unsigned kinds;
        const char *description;
    } devices[] = {
        {"keyboard", KIF_KEYBOARD, KEYBOARD},
        {"keyboard that claims every code", KIF_KEYBOARD, "KEY_ESC..BTN_TRIGGER_HAPPY40"},
        {"keyboard with a trackball", KIF_KEYBOARD | KIF_MOUSE, KEYBOARD " " MOUSE},
        {"mouse that is named a keyboard", KIF_MOUSE, MOUSE " name:USB_Keyboard"},
        {"mouse with 32 buttons", KIF_MOUSE, "REL_X REL_Y BTN_LEFT..BTN_DEAD"},
        {"spinner", KIF_MOUSE, "REL_X"},
        {"virtual machine's tablet", KIF_MOUSE, STICK "BTN_LEFT..BTN_MIDDLE REL_WHEEL"},
        {"pen", KIF_MOUSE, STICK "BTN_TOOL_PEN BTN_TOUCH INPUT_PROP_DIRECT"},
        {"touchpad", KIF_MOUSE,
         STICK "BTN_LEFT BTN_TOUCH BTN_TOOL_FINGER ABS_MT_SLOT:0:1 "
               "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:99"},
        {"resistive screen", KIF_TOUCH, STICK "BTN_TOUCH"},
        {"screen with pressure only", KIF_TOUCH, STICK "ABS_PRESSURE:0:255"},
        {"screen that clicks", KIF_TOUCH, STICK "BTN_LEFT INPUT_PROP_DIRECT"},
        {"protocol A screen", KIF_TOUCH, "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:99"},
        {"protocol B screen", KIF_TOUCH, SLOTTED_SCREEN},
        {"gamepad", KIF_GAMEPAD, XBOX_PAD},
        {"joystick", KIF_GAMEPAD, STICK "BTN_TRIGGER BTN_THUMB"},
        {"gpio-keys", KIF_GAMEPAD, "id:19 BTN_SOUTH BTN_DPAD_UP KEY_VOLUMEUP"},
        {"gpio-keys with numbered buttons", KIF_GAMEPAD, "id:19 BTN_0..BTN_3"},
        {"adc-joystick", KIF_GAMEPAD, "id:19 " STICK},
        {"adc-joystick with two sticks", KIF_GAMEPAD, "id:19 " STICK "ABS_RX..ABS_RY:0:1023"},
        {"headset", 0,
         "KEY_VOLUMEUP KEY_VOLUMEDOWN BTN_0..BTN_SELECT ABS_MISC..ABS_MT_TOOL_Y:-128:127"},
        {"headset with one button", 0, "KEY_MUTE BTN_0 ABS_MISC:0:1"},
        {"headset jack", 0, "id:19 BTN_0..BTN_3 SW_HEADPHONE_INSERT"},
        {"pad's motion sensor", 0, STICK "INPUT_PROP_ACCELEROMETER"},
        {"old accelerometer", 0, "id:19 ABS_X..ABS_Z:-512:512"},
        {"old gyroscope", 0, "id:18 ABS_RX..ABS_RZ:-512:512"},
        {"power button", 0, "id:19 KEY_POWER"},
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        unsigned kinds = plug(devices[i].description)->abilities.kinds;
        if (kinds != devices[i].kinds)
            fail_msg("a %s has kinds %u, not %u", devices[i].what, kinds, devices[i].kinds);
    }
}

TEST(the_game_sees_the_list_of_devices) {
    kif_decoder *keyboard = plug(KEYBOARD);
    plug(XBOX_PAD);
    tick();
    assert_int_equal(sc_get_device(engine, 0)->player, -1);
    unplug(keyboard);
    tick();
    const sc_device *pad = sc_get_device(engine, 0);
    assert_string_equal(pad->name, "Box Pad");
    assert_true(pad->kinds == SC_DEVICE_GAMEPAD && pad->player == 0 && !sc_get_device(engine, 1));
    sc_event event;
    assert_true(sc_next_event(engine, &event) && event.type == SC_EVENT_DEVICES_CHANGED);
}

TEST(devices_past_the_limit_are_refused_aloud) {
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        plug("KEY_POWER");
    stderr_capture_begin();
    report(plug(KEYBOARD), "KEY_A=1 ;");
    assert_contains(stderr_capture_end(), "Keyboard is not used");
    assert_events("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(devices_are_classified_by_what_they_can_do),
        RIG_TEST(the_game_sees_the_list_of_devices),
        RIG_TEST(devices_past_the_limit_are_refused_aloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
