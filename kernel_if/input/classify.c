#include "kernel_if/input/classify.h"

#include "kernel_if/input/input.h"

enum { LETTERS_OF_A_KEYBOARD = 20 };

bool kif_is_key(unsigned code) {
    bool is_button = (code >= BTN_MISC && code < KEY_OK) ||
                     (code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT) || code >= BTN_TRIGGER_HAPPY;
    return code != KEY_RESERVED && !is_button;
}

bool kif_is_built_in(const struct libevdev *device) {
    int bus = libevdev_get_id_bustype(device);
    return bus != BUS_USB && bus != BUS_BLUETOOTH;
}

int kif_count_codes(const struct libevdev *device, unsigned type, unsigned first, unsigned last) {
    int count = 0;
    for (unsigned code = first; code <= last; code++)
        count += libevdev_has_event_code(device, type, code);
    return count;
}

static int count_keys(const struct libevdev *device, unsigned first, unsigned last) {
    return kif_count_codes(device, EV_KEY, first, last);
}

static bool has_any_key(const struct libevdev *device) {
    for (unsigned code = 0; code <= KEY_MAX; code++)
        if (kif_is_key(code) && kif_has_key(device, code))
            return true;
    return false;
}

static bool is_keyboard(const struct libevdev *device) {
    int letters = count_keys(device, KEY_Q, KEY_P) + count_keys(device, KEY_A, KEY_L) +
                  count_keys(device, KEY_Z, KEY_M);
    return letters >= LETTERS_OF_A_KEYBOARD;
}

static bool has_position(const struct libevdev *device) {
    return kif_has_axis(device, ABS_X) && kif_has_axis(device, ABS_Y);
}

/* HID numbers the controls that it does not know one after another, straight through the codes
 * that mean "gamepad" and "multi-touch". The unused code before each range gives that away. */
static bool has_pad_buttons(const struct libevdev *device) {
    if (kif_has_key(device, BTN_JOYSTICK - 1))
        return false;
    return count_keys(device, BTN_JOYSTICK, BTN_THUMBR) > 0 ||
           count_keys(device, BTN_DPAD_UP, BTN_DPAD_RIGHT) > 0;
}

static bool has_contacts(const struct libevdev *device) {
    return kif_has_axis(device, ABS_MT_POSITION_X) && kif_has_axis(device, ABS_MT_POSITION_Y) &&
           !kif_has_axis(device, ABS_MT_SLOT - 1);
}

static bool is_direct(const struct libevdev *device) {
    return libevdev_has_property(device, INPUT_PROP_DIRECT);
}

static bool is_pen(const struct libevdev *device) {
    return kif_has_key(device, BTN_TOOL_PEN) || kif_has_key(device, BTN_STYLUS);
}

static bool is_touchpad(const struct libevdev *device) {
    return has_position(device) && kif_has_key(device, BTN_TOOL_FINGER) && !is_direct(device) &&
           !is_pen(device) &&
           (kif_has_key(device, BTN_LEFT) || libevdev_has_property(device, INPUT_PROP_POINTER));
}

static kif_touching touching_of(const struct libevdev *device) {
    if (is_touchpad(device) || has_pad_buttons(device))
        return KIF_TOUCHES_NONE;
    if (has_contacts(device))
        return kif_has_axis(device, ABS_MT_SLOT) ? KIF_TOUCHES_SLOTTED : KIF_TOUCHES_LISTED;
    bool feels = kif_has_key(device, BTN_TOUCH) || kif_has_axis(device, ABS_PRESSURE);
    bool is_screen = is_direct(device) || (feels && !kif_has_key(device, BTN_LEFT));
    return has_position(device) && is_screen && !is_pen(device) ? KIF_TOUCHES_SINGLE
                                                                : KIF_TOUCHES_NONE;
}

static kif_pointing pointing_of(const struct libevdev *device) {
    if (is_touchpad(device))
        return KIF_POINTS_BY_TOUCHPAD;
    if (has_position(device) && !has_pad_buttons(device) &&
        (is_pen(device) || kif_has_key(device, BTN_LEFT)))
        return KIF_POINTS_BY_POSITION;
    return kif_count_codes(device, EV_REL, REL_X, REL_Y) > 0 ? KIF_POINTS_BY_MOTION
                                                             : KIF_POINTS_NOWHERE;
}

/* Older drivers do not set the property, but give three axes of movement or turning, or both, and
 * nothing to press. */
static bool is_motion_sensor(const struct libevdev *device) {
    if (libevdev_has_property(device, INPUT_PROP_ACCELEROMETER))
        return true;
    int moving = kif_count_codes(device, EV_ABS, ABS_X, ABS_Z);
    int turning = kif_count_codes(device, EV_ABS, ABS_RX, ABS_RZ);
    return moving + turning > 0 && moving % 3 == 0 && turning % 3 == 0 &&
           count_keys(device, 0, KEY_MAX) == 0;
}

static bool is_gamepad(const struct libevdev *device, const kif_abilities *others) {
    if (others->touching || others->pointing > KIF_POINTS_BY_MOTION)
        return false;
    bool has_stick = has_position(device) || kif_has_axis(device, ABS_HAT0X) ||
                     (kif_has_axis(device, ABS_RX) && kif_has_axis(device, ABS_RY));
    if (has_pad_buttons(device))
        return has_stick || !is_keyboard(device) || kif_has_key(device, BTN_SOUTH);
    if (others->pointing || is_keyboard(device))
        return false;
    bool has_numbered_buttons = count_keys(device, BTN_0, BTN_9) > 0 ||
                                count_keys(device, BTN_TRIGGER_HAPPY, BTN_TRIGGER_HAPPY40) > 0;
    if (has_stick)
        return has_numbered_buttons || !others->has_keys;
    /* A headset's jack has numbered buttons too, and a switch for its plug. */
    return has_numbered_buttons && libevdev_get_id_bustype(device) == BUS_HOST &&
           !libevdev_has_event_type(device, EV_SW);
}

kif_abilities kif_classify(const struct libevdev *device) {
    kif_abilities abilities = {0};
    if (is_motion_sensor(device))
        return abilities;
    abilities.has_keys = has_any_key(device);
    abilities.touching = touching_of(device);
    abilities.pointing = abilities.touching ? KIF_POINTS_NOWHERE : pointing_of(device);
    abilities.kinds = (is_keyboard(device) ? KIF_KEYBOARD : 0) |
                      (abilities.pointing ? KIF_MOUSE : 0) | (abilities.touching ? KIF_TOUCH : 0) |
                      (is_gamepad(device, &abilities) ? KIF_GAMEPAD : 0);
    return abilities;
}
