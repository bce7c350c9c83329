/* Decodes mice, knobs, tablets, light guns and touchpads. */
#include "kernel_if/input/decoder.h"

enum { FINE_STEPS_PER_NOTCH = 120, COUNTS_ACROSS_TOUCHPAD = 1200, TOUCHPAD_COUNTS_PER_NOTCH = 60 };

static bool has_relative(const kif_decoder *decoder, unsigned code) {
    return libevdev_has_event_code(decoder->evdev, EV_REL, code);
}

/* A wheel with fine steps reports each notch both ways. */
static float notches(const kif_decoder *decoder, const struct input_event *event, unsigned coarse,
                     unsigned fine) {
    if (has_relative(decoder, fine))
        return event->code == fine ? (float)event->value / FINE_STEPS_PER_NOTCH : 0;
    return event->code == coarse ? (float)event->value : 0;
}

/* A knob may be on any axis, and turns the wheel; beside a real wheel, it turns it sideways. What
 * moves in a plane has its other axes for the third dimension. */
static void decode_knob(kif_decoder *decoder, const struct input_event *event) {
    bool is_other = (event->code >= REL_Z && event->code <= REL_RZ) || event->code == REL_MISC;
    bool has_plane = has_relative(decoder, REL_X) && has_relative(decoder, REL_Y);
    if (event->code != REL_DIAL && (!is_other || has_plane))
        return;
    if (has_relative(decoder, REL_WHEEL))
        decoder->mouse.wheel_x += (float)event->value;
    else
        decoder->mouse.wheel_y += (float)event->value;
}

void kif_mouse_decode(kif_decoder *decoder, const struct input_event *event) {
    kif_mouse_decoder *mouse = &decoder->mouse;
    if (event->type == EV_ABS && (event->code == ABS_X || event->code == ABS_Y))
        mouse->moved = true;
    if (event->type != EV_REL)
        return;
    mouse->motion_x += event->code == REL_X ? (float)event->value : 0;
    mouse->motion_y += event->code == REL_Y ? (float)event->value : 0;
    mouse->wheel_x += notches(decoder, event, REL_HWHEEL, REL_HWHEEL_HI_RES);
    mouse->wheel_y += notches(decoder, event, REL_WHEEL, REL_WHEEL_HI_RES);
    decode_knob(decoder, event);
}

static int count_fingers(const kif_decoder *decoder) {
    if (!kif_is_down(decoder, BTN_TOUCH))
        return 0;
    return kif_is_down(decoder, BTN_TOOL_DOUBLETAP) ? 2 : 1;
}

/* One finger moves the pointer and two scroll. When their number changes the position jumps, so
 * that report moves nothing. */
static void follow_touchpad(kif_decoder *decoder) {
    kif_mouse_decoder *mouse = &decoder->mouse;
    float x = kif_position(decoder, ABS_X) * COUNTS_ACROSS_TOUCHPAD;
    /* Scaled as x is, so that a circle stays round. */
    float y =
        kif_position_of(decoder, ABS_X, libevdev_get_event_value(decoder->evdev, EV_ABS, ABS_Y)) *
        COUNTS_ACROSS_TOUCHPAD;
    int fingers = count_fingers(decoder);
    if (fingers == 1 && mouse->fingers == 1) {
        mouse->motion_x += x - mouse->finger_x;
        mouse->motion_y += y - mouse->finger_y;
    } else if (fingers == 2 && mouse->fingers == 2) {
        mouse->wheel_x += (x - mouse->finger_x) / TOUCHPAD_COUNTS_PER_NOTCH;
        mouse->wheel_y -= (y - mouse->finger_y) / TOUCHPAD_COUNTS_PER_NOTCH;
    }
    mouse->fingers = fingers;
    mouse->finger_x = x;
    mouse->finger_y = y;
}

static void send_buttons(const kif_decoder *decoder) {
    static const uint16_t codes[KIF_MOUSE_BUTTON_COUNT][2] = {
        [KIF_MOUSE_LEFT] = {BTN_LEFT, BTN_TOUCH},
        [KIF_MOUSE_RIGHT] = {BTN_RIGHT, BTN_STYLUS},
        [KIF_MOUSE_MIDDLE] = {BTN_MIDDLE, BTN_STYLUS2},
        [KIF_MOUSE_BACK] = {BTN_SIDE, BTN_BACK},
        [KIF_MOUSE_FORWARD] = {BTN_EXTRA, BTN_FORWARD}};
    /* A pen's tip clicks, but a finger on a touchpad or on a mouse's shell does not. */
    bool has_tip = decoder->abilities.pointing == KIF_POINTS_BY_POSITION;
    for (int button = 0; button < KIF_MOUSE_BUTTON_COUNT; button++) {
        bool is_down = kif_is_down(decoder, codes[button][0]) ||
                       ((has_tip || kif_is_mouse_button(codes[button][1])) &&
                        kif_is_down(decoder, codes[button][1]));
        kif_decoder_emit(decoder, (kif_input_event){KIF_INPUT_MOUSE_BUTTON, .code = button,
                                                    .press = kif_decoder_press(decoder, is_down)});
    }
}

static void send_pair(const kif_decoder *decoder, kif_input_type type, float x, float y) {
    kif_decoder_emit(decoder, (kif_input_event){type, .x = x, .y = y});
}

/* A pen that has left reports a corner. Some devices claim a tool and never report one. */
static bool is_in_range(kif_decoder *decoder) {
    bool has_tool = false;
    for (unsigned tool = BTN_TOOL_PEN; tool <= BTN_TOOL_LENS; tool++)
        has_tool |= kif_is_down(decoder, tool);
    decoder->mouse.has_seen_tool |= has_tool;
    return has_tool || !decoder->mouse.has_seen_tool;
}

static void follow_position(kif_decoder *decoder) {
    kif_mouse_decoder *mouse = &decoder->mouse;
    /* A gun may fire before it has moved, from where it aimed when it was opened. */
    bool has_aim = libevdev_get_event_value(decoder->evdev, EV_ABS, ABS_X) != 0 ||
                   libevdev_get_event_value(decoder->evdev, EV_ABS, ABS_Y) != 0;
    bool fires_unseen = decoder->new_button && !mouse->has_pointed && has_aim;
    if (!is_in_range(decoder) || !(mouse->moved || fires_unseen))
        return;
    mouse->has_pointed = true;
    send_pair(decoder, KIF_INPUT_POINT, kif_position(decoder, ABS_X), kif_position(decoder, ABS_Y));
}

/* The pointer moves first, so that a click lands where it was aimed. */
void kif_mouse_send(kif_decoder *decoder) {
    kif_mouse_decoder *mouse = &decoder->mouse;
    if (decoder->abilities.pointing == KIF_POINTS_BY_TOUCHPAD)
        follow_touchpad(decoder);
    if (decoder->abilities.pointing == KIF_POINTS_BY_POSITION)
        follow_position(decoder);
    if (mouse->motion_x != 0 || mouse->motion_y != 0)
        send_pair(decoder, KIF_INPUT_MOTION, mouse->motion_x, mouse->motion_y);
    send_buttons(decoder);
    if (mouse->wheel_x != 0 || mouse->wheel_y != 0)
        send_pair(decoder, KIF_INPUT_WHEEL, mouse->wheel_x, mouse->wheel_y);
    mouse->motion_x = mouse->motion_y = mouse->wheel_x = mouse->wheel_y = 0;
    mouse->moved = false;
}
