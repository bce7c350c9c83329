/* What a device is, judged by what it can report and never by its name. */
#ifndef KIF_INPUT_CLASSIFY_H
#define KIF_INPUT_CLASSIFY_H

#include <libevdev/libevdev.h>
#include <stdbool.h>

typedef enum kif_pointing {
    KIF_POINTS_NOWHERE,
    KIF_POINTS_IN_PLACE,    /* a knob, or a mouse's buttons alone */
    KIF_POINTS_BY_MOTION,   /* a mouse, a trackball or a spinner */
    KIF_POINTS_BY_POSITION, /* a pen, a light gun or a virtual machine's tablet */
    KIF_POINTS_BY_TOUCHPAD
} kif_pointing;

typedef enum kif_touching {
    KIF_TOUCHES_NONE,
    KIF_TOUCHES_SINGLE,
    KIF_TOUCHES_LISTED, /* multi-touch protocol A: every contact, in every report */
    KIF_TOUCHES_SLOTTED /* protocol B: the changes, by slot */
} kif_touching;

typedef struct kif_abilities {
    unsigned kinds; /* KIF_KEYBOARD and so on */
    bool has_keys;  /* even if too few for a keyboard */
    bool has_raw_controls;
    bool is_motor; /* built in, and nothing else */
    kif_pointing pointing;
    kif_touching touching;
} kif_abilities;

kif_abilities kif_classify(const struct libevdev *device);

static inline bool kif_is_useful(kif_abilities abilities) {
    return abilities.kinds || abilities.has_keys || abilities.has_raw_controls ||
           abilities.is_motor;
}

/* Whether a key or an axis is one of the device's raw controls. A gamepad's all are; of another
 * device, those that would reach the game in no other way. */
bool kif_is_raw(const struct libevdev *device, kif_abilities abilities, unsigned type,
                unsigned code);

/* One of the five buttons that a mouse's names cover. */
static inline bool kif_is_mouse_button(unsigned code) {
    return code >= BTN_LEFT && code <= BTN_BACK;
}

/* A key, as opposed to a button of a mouse, pen or pad. */
bool kif_is_key(unsigned code);

/* Wired to the board, and not on USB or Bluetooth. */
bool kif_is_built_in(const struct libevdev *device);

static inline bool kif_has_key(const struct libevdev *device, unsigned code) {
    return libevdev_has_event_code(device, EV_KEY, code);
}

static inline bool kif_has_axis(const struct libevdev *device, unsigned code) {
    return libevdev_has_event_code(device, EV_ABS, code);
}

bool kif_has_right_stick(const struct libevdev *device);

/* How many of the codes from `first` to `last` it has. */
int kif_count_codes(const struct libevdev *device, unsigned type, unsigned first, unsigned last);

#endif
