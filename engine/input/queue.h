/* Events on their way from the console thread to the controller. A queue that fills, because the
 * game hangs, keeps only the last word about each control: so no release is lost, and the game
 * still arrives at the true state. */
#ifndef ENGINE_INPUT_QUEUE_H
#define ENGINE_INPUT_QUEUE_H

#include <scanout/input.h>

#include "kernel_if/input/input.h"

enum {
    MAX_INPUT_DEVICES = 64,
    MAX_FINGERS = MAX_INPUT_DEVICES * KIF_MAX_CONTACTS,
    SCRIPT_SLOT = 0, /* a device's slot is one more than its place among the others */
    SLOT_COUNT = MAX_INPUT_DEVICES + 1,
    INPUT_QUEUE_CAPACITY = 8192
};

/* What bindings need to know of a raw control. */
typedef struct raw_origin {
    uint32_t tag;           /* of its device: see raw_tag */
    uint16_t index;         /* below KIF_RAW_COUNT */
    uint16_t number_in_pad; /* counted on through the parts of a handheld's pad */
    bool is_named;          /* state, but no event, and not what a rebinding captures */
    bool is_guess;          /* its pad's layout is */
} raw_origin;

typedef struct input_message {
    sc_event event;   /* its `touch` is a finger, below MAX_FINGERS, which is used again */
    int64_t time;     /* on kif_now's clock */
    bool is_found;    /* it was so before we were looking: state, but no event and no press */
    bool is_absolute; /* a mouse move gives x and y, and not dx and dy */
    uint8_t slot;
    raw_origin raw;
} input_message;

typedef struct input_queue {
    input_message *messages;
    int count;
    int capacity; /* INPUT_QUEUE_CAPACITY, unless thousands of controls have moved in one hang */
} input_queue;

bool input_queue_init(input_queue *queue);
void input_queue_free(input_queue *queue);
void input_queue_push(input_queue *queue, const input_message *message);

#endif
