#include "kernel_if/input/decoder.h"

#include <stdio.h>

#include "kernel_if/base/clock.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000, EVDEV_REPEAT = 2 };

void kif_decoder_emit(const kif_decoder *decoder, kif_input_event event) {
    event.device = decoder->device.id;
    event.time = decoder->time;
    decoder->sink->take(decoder->sink, &event);
}

float kif_position_of(const kif_decoder *decoder, unsigned axis, int value) {
    double minimum = libevdev_get_abs_minimum(decoder->evdev, axis);
    double steps = libevdev_get_abs_maximum(decoder->evdev, axis) - minimum + 1;
    return steps != 0 ? (float)((value - minimum) / steps) : 0;
}

float kif_position(const kif_decoder *decoder, unsigned axis) {
    return kif_position_of(decoder, axis, libevdev_get_event_value(decoder->evdev, EV_ABS, axis));
}

static bool is_keyboard_key(const kif_decoder *decoder, unsigned code) {
    return kif_is_key(code) && !decoder->keys_muted && !kif_pad_uses_key(decoder, code);
}

static void send_key(const kif_decoder *decoder, unsigned code, kif_press press) {
    kif_decoder_emit(decoder, (kif_input_event){KIF_INPUT_KEY, .code = code, .press = press});
}

static void send_every_key(const kif_decoder *decoder) {
    for (unsigned code = 0; code <= KEY_MAX; code++)
        if (kif_is_key(code) && kif_has_key(decoder->evdev, code)) {
            bool is_down = kif_is_down(decoder, code) && is_keyboard_key(decoder, code);
            send_key(decoder, code, kif_decoder_press(decoder, is_down));
        }
}

static void end_report(kif_decoder *decoder) {
    if (decoder->abilities.pointing)
        kif_mouse_send(decoder);
    if (decoder->abilities.touching)
        kif_touch_send(decoder);
    if (decoder->abilities.kinds & KIF_GAMEPAD)
        kif_pad_send(decoder);
    if (decoder->abilities.has_raw_controls)
        kif_raw_send(decoder);
    decoder->new_button = 0;
}

static void send_state(kif_decoder *decoder, kif_press down) {
    decoder->time = kif_now();
    decoder->down = down;
    send_every_key(decoder);
    end_report(decoder);
    decoder->down = KIF_DOWN;
}

static void copy_text(char *to, size_t size, const char *text, const char *otherwise) {
    snprintf(to, size, "%s", text && *text ? text : otherwise);
}

void kif_decoder_start(kif_decoder *decoder, const char *path) {
    kif_input_device *device = &decoder->device;
    device->kinds = decoder->abilities.kinds;
    copy_text(device->name, sizeof device->name, libevdev_get_name(decoder->evdev), path);
    copy_text(device->serial, sizeof device->serial, libevdev_get_uniq(decoder->evdev), "");
    copy_text(device->port, sizeof device->port, libevdev_get_phys(decoder->evdev), path);
    device->model = kif_model_of(decoder->evdev);
    device->is_attachment = decoder->abilities.is_motor;
    kif_raw_describe(decoder);
    if (device->kinds & KIF_GAMEPAD)
        kif_pad_describe(decoder);
    decoder->sink->add(decoder->sink, device);
    send_state(decoder, KIF_FOUND_DOWN);
}

void kif_decoder_resynchronise(kif_decoder *decoder) {
    decoder->mouse =
        (kif_mouse_decoder){.moved = true, .has_seen_tool = decoder->mouse.has_seen_tool};
    decoder->touch.listed_count = 0;
    decoder->touch.has_position = false;
    send_state(decoder, KIF_DOWN);
}

void kif_decoder_remap(kif_decoder *decoder) {
    if (decoder->abilities.kinds & KIF_GAMEPAD)
        kif_pad_describe(decoder);
    send_state(decoder, KIF_FOUND_DOWN);
}

static void record(kif_decoder *decoder, const struct input_event *event) {
    /* A new contact may replace the old in its slot, which libevdev would refuse. */
    if (event->type == EV_ABS && event->code == ABS_MT_TRACKING_ID && event->value >= 0 &&
        libevdev_get_slot_value(decoder->evdev, libevdev_get_current_slot(decoder->evdev),
                                ABS_MT_TRACKING_ID) >= 0)
        libevdev_set_event_value(decoder->evdev, EV_ABS, ABS_MT_TRACKING_ID, -1);
    if (event->type == EV_KEY || event->type == EV_ABS)
        libevdev_set_event_value(decoder->evdev, event->type, event->code, event->value);
}

static void decode_key(kif_decoder *decoder, const struct input_event *event) {
    if (is_keyboard_key(decoder, event->code))
        send_key(decoder, event->code,
                 event->value == EVDEV_REPEAT ? KIF_REPEAT
                                              : kif_decoder_press(decoder, event->value));
    else if (event->value)
        decoder->new_button = event->code;
    else if (event->code == decoder->new_button)
        end_report(decoder); /* early, or the tap would go unseen */
}

void kif_decode(kif_decoder *decoder, const struct input_event *event) {
    decoder->time = (int64_t)event->input_event_sec * KIF_SECOND +
                    (int64_t)event->input_event_usec * NANOSECONDS_PER_MICROSECOND;
    if (event->type == EV_KEY)
        decode_key(decoder, event);
    record(decoder, event);
    if (decoder->abilities.pointing)
        kif_mouse_decode(decoder, event);
    if (decoder->abilities.touching == KIF_TOUCHES_LISTED)
        kif_touch_decode(decoder, event);
    if (event->type == EV_SYN && event->code == SYN_REPORT)
        end_report(decoder);
}
