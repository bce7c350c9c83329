/* Works out where a pad's controls are when no mapping names it, from the codes that it has. */
#include "kernel_if/input/decoder.h"

typedef struct layout {
    const struct libevdev *device;
    kif_pad_mapping *mapping;
    uint32_t bound, guessed; /* a bit for each control */
} layout;

/* The first source that a control is given, of those that the pad has, is the one that it keeps. */
static void bind(layout *pad, kif_pad_control control, kif_pad_binding binding) {
    if (pad->bound & 1u << control)
        return;
    pad->bound |= 1u << control;
    binding.control = control;
    binding.input = (kif_travel){-1, 1};
    binding.output = kif_whole_travel(control);
    pad->mapping->bindings[pad->mapping->count++] = binding;
}

static void bind_button(layout *pad, kif_pad_control control, unsigned code) {
    if (kif_has_key(pad->device, code))
        bind(pad, control, (kif_pad_binding){.source = KIF_FROM_BUTTON, .number = code});
}

/* Two axes at once, for this control and the next. */
static bool bind_axes(layout *pad, kif_pad_control first, unsigned code, unsigned next_code) {
    if (!kif_has_axis(pad->device, code) || !kif_has_axis(pad->device, next_code))
        return false;
    bind(pad, first, (kif_pad_binding){.source = KIF_FROM_AXIS, .number = code});
    bind(pad, first + 1, (kif_pad_binding){.source = KIF_FROM_AXIS, .number = next_code});
    return true;
}

static bool has_six_axes(const struct libevdev *device) {
    return kif_count_codes(device, EV_ABS, ABS_X, ABS_RZ) == 6;
}

static bool is_xpad(const struct libevdev *device) {
    return kif_has_key(device, BTN_SOUTH) && !kif_has_key(device, BTN_TL2) && has_six_axes(device);
}

/* BTN_X and BTN_NORTH are one code. Xbox-like pads mean the X that is printed on their west button;
 * the other drivers mean north. */
static bool follows_xbox_letters(const struct libevdev *device) {
    int vendor = libevdev_get_id_vendor(device);
    if (vendor == KIF_VENDOR_SONY || vendor == KIF_VENDOR_NINTENDO ||
        libevdev_get_id_bustype(device) == BUS_HOST)
        return false;
    return vendor == KIF_VENDOR_MICROSOFT || vendor == KIF_VENDOR_VALVE || is_xpad(device) ||
           kif_has_key(device, BTN_C);
}

static void bind_named_buttons(layout *pad) {
    static const uint16_t codes[][2] = {
        {KIF_PAD_SOUTH, BTN_SOUTH},        {KIF_PAD_EAST, BTN_EAST},
        {KIF_PAD_SELECT, BTN_SELECT},      {KIF_PAD_GUIDE, BTN_MODE},
        {KIF_PAD_START, BTN_START},        {KIF_PAD_LEFT_STICK, BTN_THUMBL},
        {KIF_PAD_RIGHT_STICK, BTN_THUMBR}, {KIF_PAD_LEFT_SHOULDER, BTN_TL},
        {KIF_PAD_RIGHT_SHOULDER, BTN_TR},  {KIF_PAD_LEFT_TRIGGER, BTN_TL2},
        {KIF_PAD_RIGHT_TRIGGER, BTN_TR2}};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        bind_button(pad, codes[i][0], codes[i][1]);
    bool by_letter = follows_xbox_letters(pad->device);
    bind_button(pad, KIF_PAD_WEST, by_letter ? BTN_X : BTN_WEST);
    bind_button(pad, KIF_PAD_NORTH, by_letter ? BTN_Y : BTN_NORTH);
    if (libevdev_get_id_vendor(pad->device) == KIF_VENDOR_NINTENDO)
        bind_button(pad, KIF_PAD_MISC, BTN_Z);
    /* No button has this code by name, so the driver has only counted them. */
    if (kif_has_key(pad->device, BTN_THUMBR + 1))
        pad->guessed = UINT32_MAX;
}

/* For buttons that are only numbered, from `first`. After the four on the face, nearly all such
 * pads agree. */
static void bind_numbered_buttons(layout *pad, unsigned first, const uint8_t face[4]) {
    static const uint8_t others[] = {
        KIF_PAD_LEFT_SHOULDER, KIF_PAD_RIGHT_SHOULDER, KIF_PAD_LEFT_TRIGGER,
        KIF_PAD_RIGHT_TRIGGER, KIF_PAD_SELECT,         KIF_PAD_START,
        KIF_PAD_LEFT_STICK,    KIF_PAD_RIGHT_STICK,    KIF_PAD_GUIDE};
    for (unsigned i = 0; i < 4 + sizeof others; i++)
        bind_button(pad, i < 4 ? face[i] : others[i - 4], first + i);
    pad->guessed = UINT32_MAX;
}

/* The generic HID driver names a pad's buttons in order, whatever they are. Pads that are made for
 * Android fill the whole range, and so make the names true. */
static bool has_misnamed_buttons(const struct libevdev *device) {
    return !kif_is_built_in(device) && !kif_has_key(device, BTN_THUMBR) &&
           kif_count_codes(device, EV_KEY, BTN_SOUTH, BTN_TR2) == BTN_TR2 - BTN_SOUTH + 1;
}

/* Xbox pads with older firmware, and those that imitate them over Bluetooth: ten such buttons. */
static bool is_misnamed_xbox_pad(const struct libevdev *device) {
    return has_misnamed_buttons(device) && !kif_has_key(device, BTN_SELECT) && has_six_axes(device);
}

static void bind_xbox_order(layout *pad) {
    static const uint8_t order[] = {
        KIF_PAD_SOUTH,         KIF_PAD_EAST,           KIF_PAD_WEST,   KIF_PAD_NORTH,
        KIF_PAD_LEFT_SHOULDER, KIF_PAD_RIGHT_SHOULDER, KIF_PAD_SELECT, KIF_PAD_START,
        KIF_PAD_LEFT_STICK,    KIF_PAD_RIGHT_STICK};
    for (unsigned i = 0; i < sizeof order; i++)
        bind_button(pad, order[i], BTN_SOUTH + i);
    bind_button(pad, KIF_PAD_GUIDE, KEY_MENU);
    if (libevdev_get_id_vendor(pad->device) != KIF_VENDOR_MICROSOFT)
        pad->guessed = UINT32_MAX;
}

static void bind_buttons(layout *pad) {
    static const uint8_t in_order[] = {KIF_PAD_SOUTH, KIF_PAD_EAST, KIF_PAD_WEST, KIF_PAD_NORTH};
    static const uint8_t from_west[] = {KIF_PAD_WEST, KIF_PAD_SOUTH, KIF_PAD_EAST, KIF_PAD_NORTH};
    static const uint8_t from_north[] = {KIF_PAD_NORTH, KIF_PAD_EAST, KIF_PAD_SOUTH, KIF_PAD_WEST};
    /* Older kernels count a joystick's buttons on, into those of a gamepad. */
    if (kif_has_key(pad->device, BTN_TRIGGER) && kif_has_key(pad->device, BTN_DEAD))
        bind_numbered_buttons(pad, BTN_TRIGGER, from_north);
    else if (is_misnamed_xbox_pad(pad->device))
        bind_xbox_order(pad);
    else if (has_misnamed_buttons(pad->device))
        bind_numbered_buttons(pad, BTN_SOUTH, from_west);
    else if (kif_count_codes(pad->device, EV_KEY, BTN_SOUTH, BTN_THUMBR) > 0)
        bind_named_buttons(pad);
    else if (kif_has_key(pad->device, BTN_TRIGGER))
        bind_numbered_buttons(pad, BTN_TRIGGER,
                              kif_has_key(pad->device, BTN_BASE4) ? from_north : in_order);
    else
        bind_numbered_buttons(pad, kif_has_key(pad->device, BTN_0) ? BTN_0 : BTN_TRIGGER_HAPPY,
                              in_order);
}

static void bind_sticks_and_triggers(layout *pad, kif_pointing pointing) {
    /* A light gun's position is its aim. With a second stick it may be either. */
    if (pointing != KIF_POINTS_BY_POSITION || kif_has_right_stick(pad->device))
        bind_axes(pad, KIF_PAD_LEFT_X, ABS_X, ABS_Y);
    bind_axes(pad, KIF_PAD_LEFT_TRIGGER, ABS_BRAKE, ABS_GAS);
    bool is_generic = kif_has_key(pad->device, BTN_TRIGGER) ||
                      (has_misnamed_buttons(pad->device) && !is_misnamed_xbox_pad(pad->device));
    if (is_generic && bind_axes(pad, KIF_PAD_RIGHT_X, ABS_Z, ABS_RZ))
        return;
    bool has_right_stick = bind_axes(pad, KIF_PAD_RIGHT_X, ABS_RX, ABS_RY);
    bind_axes(pad, has_right_stick ? KIF_PAD_LEFT_TRIGGER : KIF_PAD_RIGHT_X, ABS_Z, ABS_RZ);
    bind_axes(pad, KIF_PAD_RIGHT_X, ABS_Z, ABS_RX); /* an encoder with two sticks */
    if (libevdev_get_abs_minimum(pad->device, ABS_HAT2X) == 0)
        bind_axes(pad, KIF_PAD_LEFT_TRIGGER, ABS_HAT2Y, ABS_HAT2X);
}

/* Buttons, a hat, or both. */
static void bind_direction_pad(layout *pad, bool may_take_keys) {
    static const struct {
        uint16_t control, hat, button, xpad_button, key;
    } directions[] = {
        {KIF_PAD_UP, KIF_HAT_UP, BTN_DPAD_UP, BTN_TRIGGER_HAPPY3, KEY_UP},
        {KIF_PAD_DOWN, KIF_HAT_DOWN, BTN_DPAD_DOWN, BTN_TRIGGER_HAPPY4, KEY_DOWN},
        {KIF_PAD_LEFT, KIF_HAT_LEFT, BTN_DPAD_LEFT, BTN_TRIGGER_HAPPY1, KEY_LEFT},
        {KIF_PAD_RIGHT, KIF_HAT_RIGHT, BTN_DPAD_RIGHT, BTN_TRIGGER_HAPPY2, KEY_RIGHT}};
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        kif_pad_control control = directions[i].control;
        bind_button(pad, control, directions[i].button);
        if (is_xpad(pad->device))
            bind_button(pad, control, directions[i].xpad_button);
        if (may_take_keys)
            bind_button(pad, control, directions[i].key);
        pad->bound &= ~(1u << control);
        if (kif_has_axis(pad->device, ABS_HAT0X))
            bind(pad, control,
                 (kif_pad_binding){ABS_HAT0X, KIF_FROM_HAT, .directions = directions[i].hat});
    }
}

/* Buttons that have no name yet take the names that are left, for games that know no others. */
static void bind_spare_buttons(layout *pad, const kif_decoder *decoder) {
    static const uint8_t names[] = {KIF_PAD_SELECT,   KIF_PAD_START,    KIF_PAD_PADDLE_1,
                                    KIF_PAD_PADDLE_2, KIF_PAD_PADDLE_3, KIF_PAD_PADDLE_4,
                                    KIF_PAD_MISC,     KIF_PAD_TOUCHPAD};
    size_t name = 0;
    for (int i = 0; i < decoder->device.raw_counts[KIF_FROM_BUTTON]; i++) {
        unsigned code = kif_raw_code(decoder, KIF_FROM_BUTTON, i);
        while (name < sizeof names && (pad->bound >> names[name] & 1))
            name++;
        if (name == sizeof names || kif_pad_names_button(decoder, code))
            continue;
        bind_button(pad, names[name], code);
        pad->guessed |= 1u << names[name];
    }
}

void kif_guess_pad_layout(kif_decoder *decoder) {
    layout pad = {.device = decoder->evdev, .mapping = &decoder->pad.mapping};
    for (int i = 0; i < pad.mapping->count; i++)
        pad.bound |= 1u << pad.mapping->bindings[i].control;
    bool may_take_keys = !(decoder->abilities.kinds & KIF_KEYBOARD);
    if (!decoder->pad.is_known) {
        bind_sticks_and_triggers(&pad, decoder->abilities.pointing);
        bind_buttons(&pad);
    }
    bind_direction_pad(&pad, may_take_keys);
    if (may_take_keys) {
        bind_button(&pad, KIF_PAD_SELECT, KEY_BACK);
        bind_button(&pad, KIF_PAD_GUIDE, KEY_HOMEPAGE);
        bind_button(&pad, KIF_PAD_MISC, KEY_RECORD);
    }
    /* A node with no face buttons is one part of a pad, whose names the others may need. */
    if (!decoder->pad.is_known && (pad.bound >> KIF_PAD_SOUTH & 1))
        bind_spare_buttons(&pad, decoder);
    decoder->pad.guessed = pad.guessed;
}
