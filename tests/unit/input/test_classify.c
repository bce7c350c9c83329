/* What devices are taken for. */
#include "tests/unit/input/rig.h"

#define STICK "ABS_X..ABS_Y:0:1023 "
#define FINGERS "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:99 "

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
        {"knob", KIF_MOUSE, "BTN_0 REL_DIAL"},
        {"rotary encoder", KIF_MOUSE, "id:19 REL_WHEEL"},
        {"foot switch", KIF_MOUSE, "BTN_LEFT"},
        {"keyboard with a wheel", KIF_KEYBOARD, KEYBOARD " REL_HWHEEL"},
        {"light gun with pad buttons", KIF_MOUSE | KIF_GAMEPAD, STICK "BTN_LEFT BTN_A BTN_START"},
        {"pad with a trackball", KIF_MOUSE | KIF_GAMEPAD, XBOX_PAD " " MOUSE},
        {"pad with a spinner", KIF_MOUSE | KIF_GAMEPAD, STICK "BTN_TRIGGER REL_DIAL"},
        {"pad whose buttons run into a pen's", KIF_GAMEPAD, STICK "BTN_SOUTH..BTN_STYLUS2"},
        {"keyboard encoder with a stick", KIF_KEYBOARD | KIF_GAMEPAD,
         KEYBOARD " " STICK "BTN_TRIGGER"},
        {"keyboard's receiver", KIF_KEYBOARD,
         KEYBOARD " BTN_0 BTN_SELECT BTN_START REL_HWHEEL ABS_X..ABS_PRESSURE:0:255"},
        {"keyboard's media keys", 0, STICK "KEY_MUTE..KEY_PHONE BTN_0 BTN_1 REL_HWHEEL"},
        {"keyboard's power keys", 0,
         STICK "KEY_POWER KEY_SLEEP BTN_0 BTN_SELECT BTN_START ABS_HAT0X..ABS_HAT0Y:-1:1"},
        {"remote control", 0, "id:19 KEY_MUTE..KEY_PHONE BTN_DPAD_UP..BTN_DPAD_RIGHT BTN_0"},
        {"tablet's frame", 0,
         "ABS_X..ABS_Y:0:1 ABS_WHEEL:0:71 BTN_0..BTN_9 BTN_A..BTN_Z BTN_STYLUS"},
        {"small tablet's frame", KIF_MOUSE, "ABS_X..ABS_Y:0:1 BTN_LEFT BTN_BACK BTN_STYLUS"},
        {"pen with its frame's buttons", KIF_MOUSE, STICK "BTN_TOOL_PEN BTN_TOUCH BTN_0 BTN_A"},
        {"pedals", 0, "ABS_X..ABS_Z:0:255"},
        {"mouse that feels fingers", KIF_MOUSE, MOUSE " ABS_MT_SLOT:0:9 " FINGERS},
        {"tablet's fingers", KIF_MOUSE,
         STICK FINGERS "BTN_TOUCH BTN_TOOL_FINGER BTN_TOOL_DOUBLETAP"},
        {"touchpad with no tool", KIF_MOUSE, STICK FINGERS "BTN_TOUCH INPUT_PROP_POINTER"},
        {"touchpad for one finger", KIF_MOUSE, STICK "BTN_TOUCH INPUT_PROP_POINTER"},
        {"touch strip", 0, FINGERS "INPUT_PROP_POINTER"},
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        kif_decoder *device = plug(devices[i].description);
        unsigned kinds = device->abilities.kinds;
        if (kinds != devices[i].kinds)
            fail_msg("a %s has kinds %u, not %u", devices[i].what, kinds, devices[i].kinds);
        assert_int_equal(player_of(device), kinds & KIF_GAMEPAD ? 0 : -1);
        unplug(device);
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
