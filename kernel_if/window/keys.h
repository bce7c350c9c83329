/* From SDL's names for physical keys to Linux's. The module of scanout-run has this too. */
#ifndef KIF_WINDOW_KEYS_H
#define KIF_WINDOW_KEYS_H

#include <SDL.h>

/* Linux's code for a key, or 0. */
int window_key_code(SDL_Scancode scancode);

#endif
