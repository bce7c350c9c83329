#include "kernel_if/input/classify.h"

#include "kernel_if/input/input.h"

enum { LETTERS_OF_A_KEYBOARD = 20, KEYS_OF_A_REMOTE = 16 };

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

static int count_real_keys(const struct libevdev *device) {
    int count = 0;
    for (unsigned code = 0; code <= KEY_MAX; code++)
        count += kif_is_key(code) && kif_has_key(device, code);
    return count;
}

/* A keyboard, its node for media keys, or a remote control. */
static bool has_many_keys(const struct libevdev *device) {
    return count_real_keys(device) >= KEYS_OF_A_REMOTE;
}

static bool is_keyboard(const struct libevdev *device) {
    int letters = count_keys(device, KEY_Q, KEY_P) + count_keys(device, KEY_A, KEY_L) +
                  count_keys(device, KEY_Z, KEY_M);
    return letters >= LETTERS_OF_A_KEYBOARD;
}

static bool has_position(const struct libevdev *device) {
    return kif_has_axis(device, ABS_X) && kif_has_axis(device, ABS_Y);
}

static bool has_motion(const struct libevdev *device) {
    return kif_count_codes(device, EV_REL, REL_X, REL_Y) > 0;
}

bool kif_has_right_stick(const struct libevdev *device) {
    return (kif_has_axis(device, ABS_RX) && kif_has_axis(device, ABS_RY)) ||
           (kif_has_axis(device, ABS_Z) && kif_has_axis(device, ABS_RZ));
}

/* HID numbers the controls that it does not know one after another, straight through the codes
 * that mean "mouse", "gamepad", "pen" and "multi-touch". The unused code before each range gives
 * that away.
 */
static bool runs_into(const struct libevdev *device, unsigned type, unsigned first) {
    return libevdev_has_event_code(device, type, first - 1);
}

/* A keyboard's receiver may claim Start, Select and a direction pad, but nothing to fire with. */
static bool has_pad_buttons(const struct libevdev *device) {
    if (runs_into(device, EV_KEY, BTN_JOYSTICK))
        return false;
    if (count_keys(device, BTN_JOYSTICK, BTN_TR2) > 0)
        return true;
    int others = count_keys(device, BTN_SELECT, BTN_THUMBR) +
                 count_keys(device, BTN_DPAD_UP, BTN_DPAD_RIGHT);
    return others > 0 &&
           (kif_is_built_in(device) ? !has_many_keys(device) : count_real_keys(device) == 0);
}

static bool has_contacts(const struct libevdev *device) {
    return kif_has_axis(device, ABS_MT_POSITION_X) && kif_has_axis(device, ABS_MT_POSITION_Y) &&
           !runs_into(device, EV_ABS, ABS_MT_SLOT);
}

static bool is_direct(const struct libevdev *device) {
    return libevdev_has_property(device, INPUT_PROP_DIRECT);
}

/* The buttons on a tablet's frame claim a position and a pen's button, to be known as a tablet. */
static bool is_tablet_frame(const struct libevdev *device) {
    return kif_has_key(device, BTN_STYLUS) && !kif_has_key(device, BTN_TOOL_PEN) &&
           !kif_has_key(device, BTN_TOUCH);
}

static bool is_pen(const struct libevdev *device) {
    return (kif_has_key(device, BTN_TOOL_PEN) || kif_has_key(device, BTN_STYLUS)) &&
           !is_tablet_frame(device) && !runs_into(device, EV_KEY, BTN_DIGI);
}

/* Its fingers are not on the picture. */
static bool is_indirect(const struct libevdev *device) {
    return !is_direct(device) && (libevdev_has_property(device, INPUT_PROP_POINTER) ||
                                  libevdev_has_property(device, INPUT_PROP_BUTTONPAD) ||
                                  has_motion(device) || is_keyboard(device));
}

static bool is_touchpad(const struct libevdev *device) {
    if (!has_position(device) || is_direct(device) || is_pen(device) || has_motion(device) ||
        runs_into(device, EV_KEY, BTN_DIGI))
        return false;
    if (!kif_has_key(device, BTN_TOOL_FINGER))
        return (has_contacts(device) || kif_has_key(device, BTN_TOUCH)) && is_indirect(device) &&
               !has_pad_buttons(device);
    return kif_has_key(device, BTN_LEFT) || kif_has_key(device, BTN_TOOL_DOUBLETAP) ||
           is_indirect(device);
}

static kif_touching touching_of(const struct libevdev *device) {
    if (is_touchpad(device) || is_indirect(device) || has_pad_buttons(device))
        return KIF_TOUCHES_NONE;
    if (has_contacts(device))
        return kif_has_axis(device, ABS_MT_SLOT) ? KIF_TOUCHES_SLOTTED : KIF_TOUCHES_LISTED;
    bool feels = kif_has_key(device, BTN_TOUCH) ||
                 (kif_has_axis(device, ABS_PRESSURE) && !has_many_keys(device));
    bool is_screen = is_direct(device) || (feels && !kif_has_key(device, BTN_LEFT));
    return has_position(device) && is_screen && !is_pen(device) && !is_tablet_frame(device)
               ? KIF_TOUCHES_SINGLE
               : KIF_TOUCHES_NONE;
}

static kif_pointing pointing_of(const struct libevdev *device) {
    if (is_touchpad(device))
        return KIF_POINTS_BY_TOUCHPAD;
    /* Where there is motion as well, the position is that of a stick or of a finger. */
    bool aims = kif_has_key(device, BTN_LEFT) && !is_tablet_frame(device) &&
                !(has_motion(device) && (has_pad_buttons(device) || has_contacts(device)));
    if (has_position(device) && (is_pen(device) || aims))
        return KIF_POINTS_BY_POSITION;
    if (has_motion(device))
        return KIF_POINTS_BY_MOTION;
    bool clicks =
        count_keys(device, BTN_LEFT, BTN_BACK) > 0 && !runs_into(device, EV_KEY, BTN_MOUSE);
    return clicks || kif_count_codes(device, EV_REL, REL_Z, REL_MAX) > 0 ? KIF_POINTS_IN_PLACE
                                                                         : KIF_POINTS_NOWHERE;
}

/* Three axes of movement or of turning, or both, and nothing to press. */
static bool has_only_triples(const struct libevdev *device) {
    int moving = kif_count_codes(device, EV_ABS, ABS_X, ABS_Z);
    int turning = kif_count_codes(device, EV_ABS, ABS_RX, ABS_RZ);
    return moving + turning > 0 && moving % 3 == 0 && turning % 3 == 0 &&
           count_keys(device, 0, KEY_MAX) == 0;
}

/* Older drivers do not set the property. On USB, what looks the same is a set of pedals. */
static bool is_motion_sensor(const struct libevdev *device) {
    return libevdev_has_property(device, INPUT_PROP_ACCELEROMETER) ||
           (has_only_triples(device) && libevdev_get_id_bustype(device) != BUS_USB);
}

static bool is_gamepad(const struct libevdev *device, const kif_abilities *others) {
    if (others->touching || others->pointing == KIF_POINTS_BY_TOUCHPAD || is_pen(device) ||
        is_tablet_frame(device) || has_only_triples(device))
        return false;
    bool has_stick = has_position(device) || kif_has_axis(device, ABS_HAT0X) ||
                     (kif_has_axis(device, ABS_RX) && kif_has_axis(device, ABS_RY));
    if (has_pad_buttons(device))
        return has_stick || !is_keyboard(device) || kif_has_key(device, BTN_SOUTH);
    if (others->pointing > KIF_POINTS_IN_PLACE || has_many_keys(device) || has_contacts(device))
        return false;
    int numbered = count_keys(device, BTN_0, BTN_9) +
                   count_keys(device, BTN_TRIGGER_HAPPY, BTN_TRIGGER_HAPPY40);
    if (has_stick)
        return !others->has_keys || numbered > (kif_is_built_in(device) ? 0 : 1);
    /* A headset's jack has numbered buttons too, and a switch for its plug. */
    return numbered > 0 && libevdev_get_id_bustype(device) == BUS_HOST &&
           !libevdev_has_event_type(device, EV_SW);
}

bool kif_is_raw(const struct libevdev *device, kif_abilities abilities, unsigned type,
                unsigned code) {
    if (!libevdev_has_event_code(device, type, code))
        return false;
    if (abilities.kinds & KIF_GAMEPAD)
        return true;
    if (type == EV_KEY) {
        bool is_tool = code >= BTN_DIGI && code < BTN_WHEEL && !runs_into(device, EV_KEY, BTN_DIGI);
        bool is_click = kif_is_mouse_button(code) && (abilities.pointing || abilities.touching);
        return code != KEY_RESERVED && !kif_is_key(code) && !is_click && !is_tool;
    }
    if (abilities.touching || is_pen(device) || has_contacts(device) ||
        abilities.pointing == KIF_POINTS_BY_TOUCHPAD)
        return false;
    bool is_position = abilities.pointing == KIF_POINTS_BY_POSITION || is_tablet_frame(device);
    /* From ABS_MISC on lies whatever HID could not place. */
    return code < ABS_MISC && !(is_position && code <= ABS_Y);
}

static bool has_raw_controls(const struct libevdev *device, kif_abilities abilities) {
    for (unsigned code = 0; code <= KEY_MAX; code++)
        if (kif_is_raw(device, abilities, EV_KEY, code) ||
            (code <= ABS_MAX && kif_is_raw(device, abilities, EV_ABS, code)))
            return true;
    return false;
}

kif_abilities kif_classify(const struct libevdev *device) {
    kif_abilities abilities = {0};
    if (is_motion_sensor(device))
        return abilities;
    abilities.has_keys = count_real_keys(device) > 0;
    abilities.touching = touching_of(device);
    abilities.pointing = abilities.touching ? KIF_POINTS_NOWHERE : pointing_of(device);
    bool is_pad = is_gamepad(device, &abilities);
    /* Many a keyboard claims a wheel. It may turn, but that makes it no mouse. */
    bool is_mouse =
        abilities.pointing > KIF_POINTS_IN_PLACE || (abilities.pointing && !has_many_keys(device));
    abilities.kinds = (is_keyboard(device) ? KIF_KEYBOARD : 0) | (is_mouse ? KIF_MOUSE : 0) |
                      (abilities.touching ? KIF_TOUCH : 0) | (is_pad ? KIF_GAMEPAD : 0);
    abilities.has_raw_controls = has_raw_controls(device, abilities);
    abilities.is_motor = !kif_is_useful(abilities) && kif_is_built_in(device) &&
                         libevdev_has_event_type(device, EV_FF);
    return abilities;
}
