/* Built-in rows, for common pads and handhelds whose drivers only number their buttons. */
#include "kernel_if/input/decoder.h"

enum { MAX_MODELS = 6, MAX_BUTTONS = 17, MAX_AXES = 6, INVERTED = 0x80 };

/* Controls in short, and one up, so that 0 is none. */
enum {
    NONE,
    SOUTH = 1 + KIF_PAD_SOUTH,
    EAST,
    WEST,
    NORTH,
    SELECT,
    GUIDE,
    START,
    L3,
    R3,
    L1,
    R1,
    UP,
    DOWN,
    LEFT,
    RIGHT,
    MISC,
    TOUCHPAD = 1 + KIF_PAD_TOUCHPAD,
    LX,
    LY,
    RX,
    RY,
    L2,
    R2
};

typedef struct known_pad {
    uint32_t models[MAX_MODELS];  /* the vendor, and then the product */
    uint8_t buttons[MAX_BUTTONS]; /* by their raw numbers */
    uint8_t axes[MAX_AXES];
    bool has_no_stick; /* its first two axes are its direction pad */
    bool is_built_in;  /* though on USB */
} known_pad;

// clang-format off
static const known_pad known_pads[] = {
    /* DualShock 3 and the Navigation controller, before Linux 4.12 */
    {{0x054c0268, 0x054c042f},
     {SELECT, L3, R3, START, UP, RIGHT, DOWN, LEFT, L2, R2, L1, R1, NORTH, EAST, SOUTH, WEST, GUIDE},
     .axes = {LX, LY, RX, RY}},
    /* DualShock 4 before Linux 4.10, and DualSense before 5.12 */
    {{0x054c05c4, 0x054c09cc, 0x054c0ba0, 0x054c0ce6, 0x054c0df2},
     {WEST, SOUTH, EAST, NORTH, L1, R1, L2, R2, SELECT, START, L3, R3, GUIDE, TOUCHPAD, MISC},
     .axes = {LX, LY, RX, L2, R2, RY}},
    /* PlayStation Classic */
    {{0x054c0cda}, {NORTH, EAST, SOUTH, WEST, L2, R2, L1, R1, SELECT, START},
     .axes = {LX, LY}, .has_no_stick = true},
    /* Adapters for PlayStation 2 pads */
    {{0x08100001, 0x08100003}, {NORTH, EAST, SOUTH, WEST, L2, R2, L1, R1, SELECT, START, L3, R3},
     .axes = {LX, LY, RY, RX}},
    /* Switch Pro Controller, before Linux 5.16 */
    {{0x057e2009},
     {SOUTH, EAST, WEST, NORTH, L1, R1, L2, R2, SELECT, START, L3, R3, GUIDE, MISC},
     .axes = {LX, LY, RX, RY}},
    /* Wired Switch pads by HORI, PDP and PowerA */
    {{0x0f0d00c1, 0x0e6f0180, 0x20d6a711},
     {WEST, SOUTH, EAST, NORTH, L1, R1, L2, R2, SELECT, START, L3, R3, GUIDE, MISC},
     .axes = {LX, LY, RX, RY}},
    /* Logitech Dual Action and RumblePad 2, and F310, F510 and F710 when switched to D */
    {{0x046dc216, 0x046dc218, 0x046dc219},
     {WEST, SOUTH, EAST, NORTH, L1, R1, L2, R2, SELECT, START, L3, R3},
     .axes = {LX, LY, RX, RY}},
    /* Buffalo's SNES pad */
    {{0x05832060}, {EAST, SOUTH, NORTH, WEST, L1, R1, SELECT, START},
     .axes = {LX, LY}, .has_no_stick = true},
    /* Unbranded SNES pads */
    {{0x081fe401}, {NORTH, EAST, SOUTH, WEST, L1, R1, NONE, NONE, SELECT, START},
     .axes = {LX, LY}, .has_no_stick = true},
    /* Anbernic RG351P, RG351M and RG351V */
    {{0x12093100}, {EAST, SOUTH, NORTH, WEST, L1, R1, START, SELECT, L3, R3, L2, R2},
     .axes = {LX | INVERTED, LY | INVERTED, RX, RY}, .is_built_in = true},
};
// clang-format on

/* Handhelds that name their other buttons. These are theirs from BTN_TRIGGER_HAPPY1 on. */
enum { FUNCTION_BUTTONS = 6, GO_SUPER = 0x484b1100 };
static const uint8_t go_advance[FUNCTION_BUTTONS] = {SELECT, L2, L3, R3, R2, START};
static const uint8_t go_super[FUNCTION_BUTTONS] = {SELECT, START, L3, R3, GUIDE}; /* and the R36S */

static uint32_t model_number(const struct libevdev *device) {
    return (uint32_t)libevdev_get_id_vendor(device) << 16 |
           (uint32_t)libevdev_get_id_product(device);
}

static void bind(kif_decoder *decoder, unsigned entry, kif_pad_source source, int code,
                 kif_travel input) {
    if (entry == NONE || code == KIF_NO_CODE)
        return;
    kif_pad_control control = (entry & ~INVERTED) - 1;
    kif_pad_mapping *mapping = &decoder->pad.mapping;
    mapping->bindings[mapping->count++] =
        (kif_pad_binding){code, source, .control = control, .output = kif_whole_travel(control),
                          .input = entry & INVERTED ? (kif_travel){input.to, input.from} : input};
}

static void bind_row(kif_decoder *decoder, const known_pad *row) {
    const kif_travel whole = {-1, 1};
    /* Axes first, so that a trigger that is both reads as the finer. */
    for (int i = 0; i < MAX_AXES; i++)
        bind(decoder, row->axes[i], KIF_FROM_AXIS, kif_raw_code(decoder, KIF_FROM_AXIS, i), whole);
    for (int i = 0; i < MAX_BUTTONS; i++)
        bind(decoder, row->buttons[i], KIF_FROM_BUTTON, kif_raw_code(decoder, KIF_FROM_BUTTON, i),
             whole);
    for (unsigned way = UP; row->has_no_stick && way <= RIGHT; way++)
        bind(decoder, way, KIF_FROM_AXIS, kif_raw_code(decoder, KIF_FROM_AXIS, way < LEFT),
             (kif_travel){0, way == UP || way == LEFT ? -1 : 1});
    decoder->device.built_in |= row->is_built_in;
}

/* With the mainline driver the ODROID-GO Advance is one more gpio-keys, known only by its codes. */
static void bind_function_buttons(kif_decoder *decoder) {
    const struct libevdev *device = decoder->evdev;
    if (!kif_is_built_in(device) || !kif_has_key(device, BTN_SOUTH) ||
        kif_count_codes(device, EV_KEY, BTN_SELECT, BTN_START) > 0)
        return;
    bool is_super = model_number(device) == GO_SUPER;
    bool is_advance =
        !kif_has_right_stick(device) &&
        kif_count_codes(device, EV_KEY, BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY6) == FUNCTION_BUTTONS;
    for (int i = 0; (is_super || is_advance) && i < FUNCTION_BUTTONS; i++) {
        unsigned entry = is_super ? go_super[i] : go_advance[i];
        /* Its later revision has triggers of its own. */
        if (kif_has_key(device, BTN_TRIGGER_HAPPY1 + i) &&
            !(entry >= L2 && kif_has_key(device, BTN_TL2)))
            bind(decoder, entry, KIF_FROM_BUTTON, BTN_TRIGGER_HAPPY1 + i, (kif_travel){-1, 1});
    }
}

bool kif_find_known_pad(kif_decoder *decoder) {
    const struct libevdev *device = decoder->evdev;
    /* A later driver for the same pad names its buttons, and has neither of these. */
    bool is_numbered = kif_has_key(device, BTN_TRIGGER) || kif_has_key(device, BTN_C);
    uint32_t model = is_numbered ? model_number(device) : 0;
    for (size_t row = 0; model && row < sizeof known_pads / sizeof *known_pads; row++)
        for (int i = 0; i < MAX_MODELS; i++)
            if (known_pads[row].models[i] == model) {
                bind_row(decoder, &known_pads[row]);
                return true;
            }
    bind_function_buttons(decoder);
    return false;
}
