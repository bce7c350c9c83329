/* The events that one change of a key gives: its own, and then those of the text that it types. */
#ifndef ENGINE_INPUT_TYPING_H
#define ENGINE_INPUT_TYPING_H

#include <scanout/input.h>

#include "kernel_if/input/keymap.h"

enum { MAX_KEY_EVENTS = 1 + KIF_MAX_TYPED };

/* Returns how many. Without a keymap there is no text. */
int typing_key_events(kif_keymap *keymap, int key, kif_press press,
                      sc_event events[MAX_KEY_EVENTS]);

sc_event typing_text_event(uint32_t character);

#endif
