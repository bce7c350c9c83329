/* Turns one event node's events into a sink's. It makes no system call, so a recording can be
 * played through it. */
#ifndef KIF_INPUT_DECODER_H
#define KIF_INPUT_DECODER_H

#include "kernel_if/input/classify.h"
#include "kernel_if/input/input.h"

typedef struct kif_mouse_decoder {
    float motion_x, motion_y, wheel_x, wheel_y; /* in this report */
    bool moved;                                 /* an absolute axis, in this report */
    bool has_pointed, has_seen_tool;            /* ever */
    int fingers;                                /* on a touchpad, in the last report */
    float finger_x, finger_y;
} kif_mouse_decoder;

typedef struct kif_contact {
    bool present;
    int tracking_id; /* or -1, where the device does not track */
    float x, y;
} kif_contact;

typedef struct kif_touch_decoder {
    kif_contact contacts[KIF_MAX_CONTACTS]; /* as last sent */
    /* Protocol A: the report so far. */
    kif_contact listed[KIF_MAX_CONTACTS];
    int listed_count;
    bool has_position, is_lifting, all_lifted;
} kif_touch_decoder;

typedef struct kif_pad_decoder {
    kif_pad_mapping mapping; /* with evdev codes for numbers; a hat's is that of its x axis */
    uint32_t guessed;        /* a bit for each control whose place is a guess */
    bool is_known;           /* a built-in row names all that a player can work */
    float sent[KIF_PAD_CONTROL_COUNT];
} kif_pad_decoder;

typedef struct kif_raw_control {
    uint16_t code; /* a hat's is that of its x axis */
    bool is_named;
    float sent;
} kif_raw_control;

typedef struct kif_decoder {
    struct libevdev *evdev; /* holds the state of every key, axis and slot */
    kif_input_sink *sink;
    kif_input_device device;
    kif_abilities abilities;
    bool keys_muted; /* the terminal delivers them */

    int64_t time;        /* of the report being decoded */
    kif_press down;      /* KIF_FOUND_DOWN while the first state is sent, and then KIF_DOWN */
    unsigned new_button; /* the last that went down in this report */
    kif_mouse_decoder mouse;
    kif_touch_decoder touch;
    kif_pad_decoder pad;
    bool trusts_axes; /* they are no longer the kernel's first zeros */
    kif_raw_control raw[KIF_RAW_COUNT];
} kif_decoder;

/* Given the first five fields, of `device` only its id: adds the device to the sink, with whatever
 * it holds already. `path` tells apart devices that name no port. */
void kif_decoder_start(kif_decoder *decoder, const char *path);

/* Takes any event but SYN_DROPPED. */
void kif_decode(kif_decoder *decoder, const struct input_event *event);

/* After lost events, once libevdev has read the device's state afresh. */
void kif_decoder_resynchronise(kif_decoder *decoder);

void kif_decoder_remap(kif_decoder *decoder);

/* ---- Between the decoder's parts. Each `send` ends a report. ---- */

void kif_decoder_emit(const kif_decoder *decoder, kif_input_event event);

static inline kif_press kif_decoder_press(const kif_decoder *decoder, bool is_down) {
    return is_down ? decoder->down : KIF_UP;
}

static inline bool kif_is_down(const kif_decoder *decoder, unsigned code) {
    return libevdev_get_event_value(decoder->evdev, EV_KEY, code) != 0;
}

/* Where `value`, or the present value, lies on an axis: from 0 to just under 1. */
float kif_position_of(const kif_decoder *decoder, unsigned axis, int value);
float kif_position(const kif_decoder *decoder, unsigned axis);

void kif_mouse_decode(kif_decoder *decoder, const struct input_event *event);
void kif_mouse_send(kif_decoder *decoder);

void kif_touch_decode(kif_decoder *decoder, const struct input_event *event);
void kif_touch_send(kif_decoder *decoder);

/* Numbers the raw controls as SDL does, and counts them in `device`. */
void kif_raw_describe(kif_decoder *decoder);
/* The evdev code of a raw control, or KIF_NO_CODE. */
enum { KIF_NO_CODE = -1 };
int kif_raw_code(const kif_decoder *decoder, kif_pad_source source, int number);
/* A button is 0 or 1, an axis goes from -1 to 1, and a hat is a sum of its directions. */
float kif_raw_read(const kif_decoder *decoder, kif_pad_source source, unsigned code);
/* False while the axes may still be the zeros that the kernel gives until a first report. */
bool kif_raw_has_axes(const kif_decoder *decoder);
void kif_raw_send(kif_decoder *decoder);

kif_pad_model kif_model_of(const struct libevdev *device);

/* Fills in the gamepad's part of `device`, and chooses the mapping. */
void kif_pad_describe(kif_decoder *decoder);
bool kif_pad_uses_key(const kif_decoder *decoder, unsigned code);
/* Whether the game hears of it by a name: as a pad's, a mouse's or a keyboard's. */
bool kif_pad_names_button(const kif_decoder *decoder, unsigned code);
void kif_pad_send(kif_decoder *decoder);

/* Both add to `pad.mapping`: what a built-in row has, and then whatever is left to work out. */
bool kif_find_known_pad(kif_decoder *decoder);
void kif_guess_pad_layout(kif_decoder *decoder);

#endif
