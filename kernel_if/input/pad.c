/* Decodes gamepads through a mapping. Models are named, and controls numbered and read, as SDL does
 * it, so that its mapping files mean the same here. */
#include <math.h>
#include <string.h>

#include "kernel_if/input/decoder.h"

enum { NO_CODE = -1, HAT_COUNT = 4 };

/* ---- Naming the model ---- */

/* CRC-16/ARC. */
static uint16_t checksum(const char *text) {
    unsigned sum = 0;
    for (; *text; text++) {
        sum ^= (uint8_t)*text;
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xa001 : 0);
    }
    return (uint16_t)sum;
}

static void put_word(kif_pad_model *model, int index, int value) {
    model->guid[2 * index] = (uint8_t)value;
    model->guid[2 * index + 1] = (uint8_t)(value >> 8);
}

static kif_pad_model model_of(const struct libevdev *device) {
    enum { BUS_WORD = 0, VENDOR_WORD = 2, PRODUCT_WORD = 4, VERSION_WORD = 6, NAME_OFFSET = 4 };
    const char *name = libevdev_get_name(device);
    kif_pad_model model = {.name_checksum = checksum(name)};
    put_word(&model, BUS_WORD, libevdev_get_id_bustype(device));
    if (libevdev_get_id_vendor(device) && libevdev_get_id_product(device)) {
        put_word(&model, VENDOR_WORD, libevdev_get_id_vendor(device));
        put_word(&model, PRODUCT_WORD, libevdev_get_id_product(device));
        put_word(&model, VERSION_WORD, libevdev_get_id_version(device));
    } else {
        memcpy(model.guid + NAME_OFFSET, name, strnlen(name, KIF_GUID_BYTES - NAME_OFFSET - 1));
    }
    return model;
}

/* ---- From SDL's numbers to evdev's codes ---- */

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

static int code_of(const struct libevdev *device, kif_pad_source source, int number) {
    switch (source) {
    case KIF_FROM_BUTTON:
        for (int i = 0; i < KEY_MAX; i++) {
            int code = (BTN_JOYSTICK + i) % KEY_MAX;
            if (kif_has_key(device, code) && number-- == 0)
                return code;
        }
        break;
    case KIF_FROM_AXIS:
        for (int code = 0; code < ABS_MAX; code++)
            if (kif_has_axis(device, code) && !is_in_digital_hat(device, code) && number-- == 0)
                return code;
        break;
    case KIF_FROM_HAT:
        for (int code = ABS_HAT0X; code < ABS_HAT0X + 2 * HAT_COUNT; code += 2)
            if (is_in_digital_hat(device, code) && number-- == 0)
                return code;
        break;
    }
    return NO_CODE;
}

/* Leaves out what this pad does not have. */
static void translate_numbers(const struct libevdev *device, kif_pad_mapping *mapping) {
    int kept = 0;
    for (int i = 0; i < mapping->count; i++) {
        kif_pad_binding binding = mapping->bindings[i];
        int code = code_of(device, binding.source, binding.number);
        binding.number = (uint16_t)code;
        if (code != NO_CODE)
            mapping->bindings[kept++] = binding;
    }
    mapping->count = kept;
}

void kif_pad_describe(kif_decoder *decoder) {
    kif_input_device *device = &decoder->device;
    kif_pad_mapping *mapping = &decoder->pad.mapping;
    device->model = model_of(decoder->evdev);
    device->built_in = kif_is_built_in(decoder->evdev);
    if (decoder->sink->find_mapping(decoder->sink, &device->model, mapping))
        translate_numbers(decoder->evdev, mapping);
    else
        kif_guess_pad_layout(decoder->evdev, mapping);

    device->controls = 0;
    for (int i = 0; i < mapping->count; i++)
        device->controls |= 1u << mapping->bindings[i].control;
}

bool kif_pad_uses_key(const kif_decoder *decoder, unsigned code) {
    const kif_pad_mapping *mapping = &decoder->pad.mapping;
    for (int i = 0; i < mapping->count; i++)
        if (mapping->bindings[i].source == KIF_FROM_BUTTON && mapping->bindings[i].number == code)
            return true;
    return false;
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

/* The value that a binding gives its control: 0 or 1 for a button. */
static float read_binding(const kif_decoder *decoder, const kif_pad_binding *binding) {
    bool to_axis = binding->control >= KIF_PAD_FIRST_AXIS;
    kif_travel input = binding->input, output = binding->output;
    if (binding->source != KIF_FROM_AXIS) {
        bool is_down = binding->source == KIF_FROM_BUTTON
                           ? kif_is_down(decoder, binding->number)
                           : read_hat(decoder->evdev, binding->number) & binding->directions;
        return !is_down ? 0 : to_axis ? output.to : 1;
    }
    float along =
        (read_axis(decoder->evdev, binding->number) - input.from) / (input.to - input.from);
    if (along < 0 || along > 1)
        return 0;
    return to_axis ? output.from + along * (output.to - output.from) : (float)(along >= 0.5f);
}

/* Until a pad first reports, the kernel says 0 for every axis, which for many is a corner. */
static bool has_reported(const struct libevdev *device) {
    for (unsigned code = 0; code < ABS_MISC; code++)
        if (libevdev_get_event_value(device, EV_ABS, code) != 0)
            return true;
    return false;
}

void kif_pad_send(kif_decoder *decoder) {
    kif_pad_decoder *pad = &decoder->pad;
    bool trust_axes = decoder->down != KIF_FOUND_DOWN || has_reported(decoder->evdev);
    float values[KIF_PAD_CONTROL_COUNT] = {0};
    for (int i = 0; i < pad->mapping.count; i++) {
        const kif_pad_binding *binding = &pad->mapping.bindings[i];
        if (values[binding->control] == 0 && (trust_axes || binding->source == KIF_FROM_BUTTON))
            values[binding->control] = read_binding(decoder, binding);
    }
    for (int control = 0; control < KIF_PAD_CONTROL_COUNT; control++) {
        if (values[control] == pad->sent[control])
            continue;
        float value = pad->sent[control] = values[control];
        bool is_axis = control >= KIF_PAD_FIRST_AXIS;
        kif_decoder_emit(
            decoder, (kif_input_event){is_axis ? KIF_INPUT_PAD_AXIS : KIF_INPUT_PAD_BUTTON,
                                       .code = control, .x = value,
                                       .press = kif_decoder_press(decoder, is_axis || value != 0)});
    }
}
