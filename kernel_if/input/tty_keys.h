/* The keyboard through the VT, for a user who may not read its event node. */
#ifndef KIF_INPUT_TTY_KEYS_H
#define KIF_INPUT_TTY_KEYS_H

#include "kernel_if/input/input.h"

typedef struct kif_tty_keys {
    kif_input_sink *sink;
    uint32_t device;
    int fd; /* in K_MEDIUMRAW mode */

    uint8_t sequence[3]; /* the bytes of one key so far */
    int length;
    kif_press keys[KIF_KEY_COUNT];
} kif_tty_keys;

/* Given the first three fields: adds the keyboard to the sink, with the modifiers that are held. */
void kif_tty_keys_start(kif_tty_keys *tty);

/* Decodes what is waiting. False means that the terminal has hung up. */
bool kif_tty_keys_read(kif_tty_keys *tty);

#endif
