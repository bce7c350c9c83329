/* One positional layout for all gamepads, and how a pad's own buttons and axes map onto it. */
#ifndef KIF_INPUT_PAD_MAPPING_H
#define KIF_INPUT_PAD_MAPPING_H

#include <stdint.h>

typedef enum kif_pad_control {
    KIF_PAD_SOUTH,
    KIF_PAD_EAST,
    KIF_PAD_WEST,
    KIF_PAD_NORTH,
    KIF_PAD_SELECT,
    KIF_PAD_GUIDE,
    KIF_PAD_START,
    KIF_PAD_LEFT_STICK,
    KIF_PAD_RIGHT_STICK,
    KIF_PAD_LEFT_SHOULDER,
    KIF_PAD_RIGHT_SHOULDER,
    KIF_PAD_UP,
    KIF_PAD_DOWN,
    KIF_PAD_LEFT,
    KIF_PAD_RIGHT,
    KIF_PAD_MISC,
    KIF_PAD_PADDLE_1,
    KIF_PAD_PADDLE_2,
    KIF_PAD_PADDLE_3,
    KIF_PAD_PADDLE_4,
    KIF_PAD_TOUCHPAD,
    KIF_PAD_LEFT_X,
    KIF_PAD_LEFT_Y,
    KIF_PAD_RIGHT_X,
    KIF_PAD_RIGHT_Y,
    KIF_PAD_LEFT_TRIGGER,
    KIF_PAD_RIGHT_TRIGGER,
    KIF_PAD_CONTROL_COUNT,
    KIF_PAD_FIRST_AXIS = KIF_PAD_LEFT_X
} kif_pad_control;

enum { KIF_GUID_BYTES = 16, KIF_MAX_PAD_BINDINGS = 48 };

/* As SDL names a model. The GUID's own place for the checksum is left zero. */
typedef struct kif_pad_model {
    uint8_t guid[KIF_GUID_BYTES];
    uint16_t name_checksum;
} kif_pad_model;

enum {
    KIF_VENDOR_MICROSOFT = 0x045e,
    KIF_VENDOR_SONY = 0x054c,
    KIF_VENDOR_NINTENDO = 0x057e,
    KIF_VENDOR_VALVE = 0x28de
};

static inline uint16_t kif_pad_vendor(const kif_pad_model *model) {
    return (uint16_t)(model->guid[4] | model->guid[5] << 8);
}

/* A stretch of an axis's travel, between two of -1, 0 and 1. */
typedef struct kif_travel {
    int8_t from, to;
} kif_travel;

typedef enum kif_pad_source { KIF_FROM_BUTTON, KIF_FROM_AXIS, KIF_FROM_HAT } kif_pad_source;
enum { KIF_PAD_SOURCE_COUNT = KIF_FROM_HAT + 1 };

enum { KIF_HAT_UP = 1, KIF_HAT_RIGHT = 2, KIF_HAT_DOWN = 4, KIF_HAT_LEFT = 8 };

typedef struct kif_pad_binding {
    uint16_t number;    /* of the button, axis or hat, as SDL counts them */
    uint8_t source;     /* a kif_pad_source */
    uint8_t directions; /* of a hat */
    kif_travel input;   /* of an axis */
    uint8_t control;    /* a kif_pad_control */
    kif_travel output;  /* if that is an axis */
} kif_pad_binding;

typedef struct kif_pad_mapping {
    int count;
    kif_pad_binding bindings[KIF_MAX_PAD_BINDINGS];
} kif_pad_mapping;

static inline kif_travel kif_whole_travel(kif_pad_control control) {
    return (kif_travel){control >= KIF_PAD_LEFT_TRIGGER ? 0 : -1, 1};
}

#endif
