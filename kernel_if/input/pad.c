/* Decodes gamepads through a mapping. Models are named as SDL does it, so that its mapping files
 * mean the same here. */
#include <string.h>

#include "kernel_if/input/decoder.h"

/* Of a built-in node that has only numbered buttons. With two it is a development board's. */
enum { MOST_EXTRA_BUTTONS = 4, MOST_BUTTONS_OF_NO_PAD = 2 };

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

kif_pad_model kif_model_of(const struct libevdev *device) {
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

/* ---- Choosing the mapping ---- */

/* From SDL's numbers to evdev's codes. Leaves out what this pad does not have. */
static void translate_numbers(const kif_decoder *decoder, kif_pad_mapping *mapping) {
    int kept = 0;
    for (int i = 0; i < mapping->count; i++) {
        kif_pad_binding binding = mapping->bindings[i];
        int code = kif_raw_code(decoder, binding.source, binding.number);
        binding.number = (uint16_t)code;
        if (code != KIF_NO_CODE)
            mapping->bindings[kept++] = binding;
    }
    mapping->count = kept;
}

static bool is_bound(const kif_pad_mapping *mapping, kif_pad_source source, unsigned code) {
    for (int i = 0; i < mapping->count; i++)
        if (mapping->bindings[i].source == source && mapping->bindings[i].number == code)
            return true;
    return false;
}

static bool is_analog(const kif_pad_mapping *mapping, kif_pad_control control) {
    for (int i = 0; i < mapping->count; i++)
        if (mapping->bindings[i].control == control && mapping->bindings[i].source == KIF_FROM_AXIS)
            return true;
    return false;
}

bool kif_pad_names_button(const kif_decoder *decoder, unsigned code) {
    const kif_pad_mapping *mapping = &decoder->pad.mapping;
    /* An analog trigger may be a button as well. */
    if ((code == BTN_TL2 || code == BTN_TR2) &&
        is_analog(mapping, KIF_PAD_LEFT_TRIGGER + code - BTN_TL2))
        return true;
    return kif_is_key(code) || (decoder->abilities.pointing && kif_is_mouse_button(code)) ||
           is_bound(mapping, KIF_FROM_BUTTON, code);
}

static bool is_named(const kif_decoder *decoder, kif_pad_source source, unsigned code) {
    const kif_pad_mapping *mapping = &decoder->pad.mapping;
    if (source == KIF_FROM_BUTTON)
        return kif_pad_names_button(decoder, code);
    if (is_bound(mapping, source, code))
        return true;
    if (source == KIF_FROM_HAT)
        return is_bound(mapping, KIF_FROM_AXIS, code) || is_bound(mapping, KIF_FROM_AXIS, code + 1);
    /* A known pad's other axes are its sensors, and the pressure on its buttons. */
    return decoder->pad.is_known ||
           (decoder->abilities.pointing == KIF_POINTS_BY_POSITION && code <= ABS_Y);
}

static void note_what_is_named(kif_decoder *decoder) {
    for (int source = 0; source < KIF_PAD_SOURCE_COUNT; source++)
        for (int i = 0; i < decoder->device.raw_counts[source]; i++) {
            kif_raw_control *control = &decoder->raw[kif_first_raw(source) + i];
            control->is_named = is_named(decoder, source, control->code);
        }
}

void kif_pad_describe(kif_decoder *decoder) {
    kif_input_device *device = &decoder->device;
    kif_pad_decoder *pad = &decoder->pad;
    device->built_in = kif_is_built_in(decoder->evdev);
    pad->mapping.count = 0;
    pad->guessed = 0;
    /* First, since it also knows which pads on USB are built in. */
    pad->is_known = kif_find_known_pad(decoder);
    if (decoder->sink->find_mapping(decoder->sink, &device->model, &pad->mapping))
        translate_numbers(decoder, &pad->mapping);
    else
        kif_guess_pad_layout(decoder);
    note_what_is_named(decoder);

    device->controls = 0;
    for (int i = 0; i < pad->mapping.count; i++)
        device->controls |= 1u << pad->mapping.bindings[i].control;
    device->is_extra =
        device->built_in && pad->guessed && !(device->controls >> MOST_EXTRA_BUTTONS);
    device->is_attachment = device->is_extra && !(device->controls >> MOST_BUTTONS_OF_NO_PAD);
}

bool kif_pad_uses_key(const kif_decoder *decoder, unsigned code) {
    return is_bound(&decoder->pad.mapping, KIF_FROM_BUTTON, code);
}

/* ---- Reading ---- */

/* The value that a binding gives its control: 0 or 1 for a button. */
static float read_binding(const kif_decoder *decoder, const kif_pad_binding *binding) {
    bool to_axis = binding->control >= KIF_PAD_FIRST_AXIS;
    kif_travel input = binding->input, output = binding->output;
    float value = kif_raw_read(decoder, binding->source, binding->number);
    if (binding->source != KIF_FROM_AXIS) {
        bool is_down =
            binding->source == KIF_FROM_BUTTON ? value != 0 : (unsigned)value & binding->directions;
        return !is_down ? 0 : to_axis ? output.to : 1;
    }
    float along = (value - input.from) / (input.to - input.from);
    if (along < 0 || along > 1)
        return 0;
    return to_axis ? output.from + along * (output.to - output.from) : (float)(along >= 0.5f);
}

void kif_pad_send(kif_decoder *decoder) {
    kif_pad_decoder *pad = &decoder->pad;
    bool trust_axes = kif_raw_has_axes(decoder);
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
            decoder,
            (kif_input_event){is_axis ? KIF_INPUT_PAD_AXIS : KIF_INPUT_PAD_BUTTON, .code = control,
                              .x = value, .is_guess = pad->guessed >> control & 1,
                              .press = kif_decoder_press(decoder, is_axis || value != 0)});
    }
}
