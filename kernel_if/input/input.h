/* Input devices, behind one interface. A back end tells a sink what is plugged in and what it does,
 * in terms that hide the hardware. Only the console thread calls either. */
#ifndef KIF_INPUT_INPUT_H
#define KIF_INPUT_INPUT_H

#include "kernel_if/input/keymap.h"
#include "kernel_if/input/pad_mapping.h"
#include "kernel_if/session/session.h"

enum { KIF_KEY_COUNT = 768, KIF_MAX_CONTACTS = 16, KIF_INPUT_NAME_BYTES = 80 };

enum { KIF_KEYBOARD = 1, KIF_MOUSE = 2, KIF_TOUCH = 4, KIF_GAMEPAD = 8 };

/* A device's raw controls lie in one run of indices: its buttons, its axes, and its hats. */
enum {
    KIF_FIRST_RAW_AXIS = KIF_KEY_COUNT,
    KIF_FIRST_RAW_HAT = KIF_FIRST_RAW_AXIS + 64,
    KIF_RAW_COUNT = KIF_FIRST_RAW_HAT + 4
};

static inline int kif_first_raw(kif_pad_source source) {
    return source == KIF_FROM_BUTTON ? 0
           : source == KIF_FROM_AXIS ? KIF_FIRST_RAW_AXIS
                                     : KIF_FIRST_RAW_HAT;
}

static inline kif_pad_source kif_raw_source(int index) {
    return index < KIF_FIRST_RAW_AXIS  ? KIF_FROM_BUTTON
           : index < KIF_FIRST_RAW_HAT ? KIF_FROM_AXIS
                                       : KIF_FROM_HAT;
}

typedef struct kif_input_device {
    uint32_t id;    /* never 0, and never used twice */
    unsigned kinds; /* 0 if it has only a few keys */
    char name[KIF_INPUT_NAME_BYTES];

    uint16_t raw_counts[KIF_PAD_SOURCE_COUNT];

    /* These three tell one device from another; `serial` may be empty. */
    kif_pad_model model;
    char serial[32];
    char port[64];

    /* The rest is for gamepads and their parts. */
    uint32_t controls;  /* a bit for each kif_pad_control that it has */
    bool built_in;      /* it may be one part of a handheld's controls */
    bool is_extra;      /* a few numbered buttons, which give way to the other parts' */
    bool is_attachment; /* too little to play with: it joins the built-in pad, or has no player */
    bool can_rumble;
} kif_input_device;

typedef enum kif_mouse_button {
    KIF_MOUSE_LEFT,
    KIF_MOUSE_RIGHT,
    KIF_MOUSE_MIDDLE,
    KIF_MOUSE_BACK,
    KIF_MOUSE_FORWARD,
    KIF_MOUSE_BUTTON_COUNT
} kif_mouse_button;

/* Positions go from 0 to 1 across the display, before any rotation. */
typedef enum kif_input_type {
    KIF_INPUT_KEY,          /* code: Linux's key code; press */
    KIF_INPUT_TEXT,         /* code: a character, from a back end that has no keymap */
    KIF_INPUT_MOUSE_BUTTON, /* code: a kif_mouse_button; press */
    KIF_INPUT_MOTION,       /* x, y: in the mouse's counts */
    KIF_INPUT_POINT,        /* x, y: a position */
    KIF_INPUT_WHEEL,        /* x, y: notches to the right, and away from the user */
    KIF_INPUT_CONTACT,      /* code: below KIF_MAX_CONTACTS; press; x, y: a position */
    KIF_INPUT_PAD_BUTTON,   /* code: a kif_pad_control; press */
    KIF_INPUT_PAD_AXIS,     /* code: a kif_pad_control; x; press: DOWN or FOUND_DOWN */
    KIF_INPUT_RAW /* code: an index; x: 0 or 1, -1 to 1, or a hat's bits; press likewise */
} kif_input_type;

/* An event may restate what is so already. A contact moves by going down again elsewhere. */
typedef struct kif_input_event {
    kif_input_type type;
    uint32_t device;
    int64_t time; /* on kif_now's clock */
    int code;
    kif_press press;
    float x, y;
    bool is_guess; /* of a pad: its driver only numbers this control, and no mapping names it */
    bool is_named; /* of a raw control: the same change is sent under a name too */
} kif_input_event;

/* A device is added before its first event. Removing it lets go of whatever it held. */
typedef struct kif_input_sink kif_input_sink;
struct kif_input_sink {
    void (*add)(kif_input_sink *sink, const kif_input_device *device);
    void (*remove)(kif_input_sink *sink, uint32_t device);
    void (*take)(kif_input_sink *sink, const kif_input_event *event);
    /* False leaves the back end to work out the layout. */
    bool (*find_mapping)(kif_input_sink *sink, const kif_pad_model *model, kif_pad_mapping *found);
};

typedef struct kif_rumble {
    float heavy, light; /* from 0 to 1 */
    int milliseconds;   /* at most 32767; 0 stops it */
} kif_rumble;

typedef struct kif_input kif_input;

typedef struct kif_input_ops {
    /* Adds the devices that are there, and watches for more. */
    bool (*connect)(kif_input *input, kif_session *session, sc_error *error);
    /* Removes every device. */
    void (*disconnect)(kif_input *input);
    /* Call when `fd` is readable. It never waits. */
    void (*dispatch)(kif_input *input);
    /* A device that has gone is ignored. */
    void (*rumble)(kif_input *input, uint32_t device, const kif_rumble *rumble);
    /* Asks the sink for each gamepad's mapping again. */
    void (*remap)(kif_input *input);
    void (*close)(kif_input *input);
} kif_input_ops;

struct kif_input {
    const kif_input_ops *ops;
    int fd;             /* the same for its whole life, or -1 if there is never anything to read */
    kif_keymap *keymap; /* turns its keys into text; NULL if it sends text itself */
};

typedef struct kif_input_config {
    const kif_log *log;
    kif_input_sink *sink;
    void *context; /* the back end's */
} kif_input_config;

/* The event nodes in `folder`, which is /dev/input. It opens none until `connect`. */
kif_input *kif_evdev_input_open(const char *folder, kif_input_sink *sink, const kif_log *log,
                                sc_error *error);

/* Has no devices, and a US keymap. A test plays the devices' part by calling the sink. */
kif_input *kif_headless_input_open(const kif_input_config *config, sc_error *error);
/* The device that was last asked to rumble, or 0, and how. */
uint32_t kif_headless_input_last_rumble(const kif_input *input, kif_rumble *rumble);

#endif
