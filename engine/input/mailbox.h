/* All that the console thread and the controller share. The lock is held only to copy in or out,
 * never around game code, a file or a device, so neither thread can hold up the other. */
#ifndef ENGINE_INPUT_MAILBOX_H
#define ENGINE_INPUT_MAILBOX_H

#include <pthread.h>

#include "engine/base/placement.h"
#include "engine/input/mappings.h"
#include "engine/input/queue.h"

/* What changes seldom, and so is handed over whole. */
typedef struct input_setup {
    placement on_display;
    sc_device devices[MAX_INPUT_DEVICES];
    uint8_t slots[MAX_INPUT_DEVICES]; /* of each of those */
    uint16_t vendors[MAX_INPUT_DEVICES];
    int device_count;
    uint32_t key_labels[KIF_KEYMAP_KEYS];
} input_setup;

/* The console thread takes these when `wake_fd` is signalled. */
typedef struct input_requests {
    bool remap;
    bool has_rumble[SC_MAX_PLAYERS];
    kif_rumble rumbles[SC_MAX_PLAYERS];
} input_requests;

typedef struct input_mailbox {
    pthread_mutex_t lock;
    int wake_fd;

    /* From the console thread. */
    input_queue queue;
    input_setup setup;
    bool setup_is_new;

    /* From the controller. */
    input_requests requests;
    uint32_t quit_chord;
    mapping_table mappings;
} input_mailbox;

/* True if `button`, which has just gone down, makes `held` hold the whole chord. */
static inline bool completes_chord(uint32_t chord, uint32_t held, sc_button button) {
    return (chord >> button & 1) && (held & chord) == chord;
}

#endif
