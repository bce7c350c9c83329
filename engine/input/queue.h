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
    INPUT_QUEUE_CAPACITY = 8192
};

typedef struct input_message {
    sc_event event;   /* its `touch` is a finger, below MAX_FINGERS, which is used again */
    int64_t time;     /* on kif_now's clock */
    bool is_found;    /* it was so before we were looking: state, but no event and no press */
    bool is_absolute; /* a mouse move gives x and y, and not dx and dy */
} input_message;

typedef struct input_queue {
    input_message *messages; /* room for INPUT_QUEUE_CAPACITY */
    int count;
} input_queue;

bool input_queue_init(input_queue *queue);
void input_queue_free(input_queue *queue);
void input_queue_push(input_queue *queue, const input_message *message);

#endif
