/* Turns keys into text as the console would: by its keymap, with its locks, dead keys and
 * character numbers. */
#ifndef KIF_INPUT_KEYMAP_H
#define KIF_INPUT_KEYMAP_H

#include <stdbool.h>
#include <stdint.h>

typedef enum kif_press {
    KIF_UP,
    KIF_DOWN,
    KIF_REPEAT,
    KIF_FOUND_DOWN /* it went down before we were looking */
} kif_press;

enum { KIF_KEYMAP_KEYS = 256, KIF_MAX_TYPED = 2 };

typedef struct kif_keymap kif_keymap;

/* Starts with the US layout. NULL if memory is short. free() it. */
kif_keymap *kif_keymap_create(void);

/* Reads the layout through a VT, whose lock lights it then works until it is detached. If
 * `terminal` is no VT, it returns false and keeps the layout that it had. */
bool kif_keymap_attach(kif_keymap *keymap, int terminal);
void kif_keymap_detach(kif_keymap *keymap);

/* Takes every change of every key. Returns how many characters that typed: two, when an accent
 * does not fit the letter after it. */
int kif_keymap_type(kif_keymap *keymap, int key, kif_press press, uint32_t typed[KIF_MAX_TYPED]);

/* The character that is likely printed on a key, or 0. */
uint32_t kif_keymap_label(const kif_keymap *keymap, int key);

#endif
