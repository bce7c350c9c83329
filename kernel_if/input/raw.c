/* A device's buttons, axes and hats by number. They are numbered and read as SDL does it, so that
 * its mapping files mean the same here. */
#include <math.h>

#include "kernel_if/input/decoder.h"

_Static_assert(KEY_CNT <= KIF_FIRST_RAW_AXIS && ABS_CNT <= KIF_FIRST_RAW_HAT - KIF_FIRST_RAW_AXIS,
               "every code has room");

/* ---- Numbering ---- */

static bool is_three_way(const struct input_absinfo *axis) {
    return !axis || (axis->minimum == -1 && axis->maximum == 1);
}

static bool is_noiseless(const struct input_absinfo *axis) {
    return !axis || (!axis->fuzz && !axis->flat && !axis->resolution);
}

/* Some drivers put analog triggers on the hats' codes. */
static bool is_in_digital_hat(const struct libevdev *device, unsigned code) {
    if (code < ABS_HAT0X || code > ABS_HAT3Y)
        return false;
    const struct input_absinfo *x = libevdev_get_abs_info(device, code & ~1u);
    const struct input_absinfo *y = libevdev_get_abs_info(device, code | 1u);
    return (x || y) &&
           ((is_three_way(x) && is_three_way(y)) || (is_noiseless(x) && is_noiseless(y)));
}

static bool is_raw(const kif_decoder *decoder, unsigned type, unsigned code) {
    return kif_is_raw(decoder->evdev, decoder->abilities, type, code);
}

static void add_control(kif_decoder *decoder, kif_pad_source source, unsigned code) {
    decoder->raw[kif_first_raw(source) + decoder->device.raw_counts[source]++].code = code;
}

void kif_raw_describe(kif_decoder *decoder) {
    for (unsigned i = 0; i <= KEY_MAX; i++) {
        unsigned code = i == KEY_MAX ? i : (BTN_JOYSTICK + i) % KEY_MAX;
        if (is_raw(decoder, EV_KEY, code))
            add_control(decoder, KIF_FROM_BUTTON, code);
    }
    for (unsigned code = 0; code <= ABS_MAX; code++)
        if (is_raw(decoder, EV_ABS, code) && !is_in_digital_hat(decoder->evdev, code))
            add_control(decoder, KIF_FROM_AXIS, code);
    for (unsigned code = ABS_HAT0X; code <= ABS_HAT3X; code += 2)
        if (is_in_digital_hat(decoder->evdev, code) &&
            (is_raw(decoder, EV_ABS, code) || is_raw(decoder, EV_ABS, code + 1)))
            add_control(decoder, KIF_FROM_HAT, code);
}

int kif_raw_code(const kif_decoder *decoder, kif_pad_source source, int number) {
    return number < decoder->device.raw_counts[source]
               ? decoder->raw[kif_first_raw(source) + number].code
               : KIF_NO_CODE;
}

/* ---- Reading ---- */

/* From -1 to 1. The kernel does not keep a value within its range. */
static float read_axis(const struct libevdev *device, unsigned code) {
    const struct input_absinfo *axis = libevdev_get_abs_info(device, code);
    if (!axis || axis->minimum == axis->maximum)
        return 0;
    double span = (double)axis->maximum - axis->minimum;
    double offset = 2 * ((double)axis->value - axis->minimum) - span;
    /* A range such as 0 to 255 has no middle, so the two values beside it serve. */
    if (fabs(offset) == 1 && fabs(span) >= UINT8_MAX)
        return 0;
    return (float)fmin(fmax(offset / span, -1), 1);
}

static unsigned read_hat(const struct libevdev *device, unsigned code) {
    const float threshold = 1 / 3.f;
    float x = read_axis(device, code), y = read_axis(device, code + 1);
    return (y < -threshold ? KIF_HAT_UP : 0) | (x > threshold ? KIF_HAT_RIGHT : 0) |
           (y > threshold ? KIF_HAT_DOWN : 0) | (x < -threshold ? KIF_HAT_LEFT : 0);
}

float kif_raw_read(const kif_decoder *decoder, kif_pad_source source, unsigned code) {
    if (source == KIF_FROM_AXIS)
        return read_axis(decoder->evdev, code);
    return (float)(source == KIF_FROM_HAT ? read_hat(decoder->evdev, code)
                                          : kif_is_down(decoder, code));
}

/* For many a pad, 0 on every axis is a corner. */
bool kif_raw_has_axes(const kif_decoder *decoder) {
    if (decoder->down != KIF_FOUND_DOWN)
        return true;
    for (unsigned code = 0; code < ABS_MISC; code++)
        if (libevdev_get_event_value(decoder->evdev, EV_ABS, code) != 0)
            return true;
    return false;
}

static void send_control(kif_decoder *decoder, kif_pad_source source, int index) {
    kif_raw_control *control = &decoder->raw[index];
    float value = kif_raw_read(decoder, source, control->code);
    if (value == control->sent)
        return;
    control->sent = value;
    /* A pedal that the first report leaves at 0 has rested there all along. */
    bool was_so = source == KIF_FROM_AXIS && !decoder->trusts_axes &&
                  libevdev_get_event_value(decoder->evdev, EV_ABS, control->code) == 0;
    kif_decoder_emit(decoder,
                     (kif_input_event){KIF_INPUT_RAW, .code = index, .x = value,
                                       .press = was_so ? KIF_FOUND_DOWN : decoder->down,
                                       .is_guess = decoder->pad.guessed >> KIF_PAD_SOUTH & 1,
                                       .is_named = control->is_named});
}

void kif_raw_send(kif_decoder *decoder) {
    bool has_axes = kif_raw_has_axes(decoder);
    for (int source = 0; source < (has_axes ? KIF_PAD_SOURCE_COUNT : KIF_FROM_AXIS); source++)
        for (int i = 0; i < decoder->device.raw_counts[source]; i++)
            send_control(decoder, source, kif_first_raw(source) + i);
    decoder->trusts_axes |= has_axes;
}
