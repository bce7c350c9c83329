/* What the files of the SDL2 module share. */
#ifndef KIF_WINDOW_MODULE_H
#define KIF_WINDOW_MODULE_H

#include <SDL.h>

#include "kernel_if/back_end/back_end.h"
#include "kernel_if/window/keys.h"

/* Once attached, all of it is the console thread's. */
typedef struct kif_window {
    kif_window_config config;
    kif_session *session;
    SDL_Window *frame; /* NULL while the display is closed */
    SDL_Renderer *painter;
    SDL_Texture *picture;
    int width, height;
    bool is_away;
} kif_window;

/* display.c */
kif_display *window_open_display(const kif_display_config *config, sc_error *error);
void window_repaint(kif_window *window);

/* input.c */
kif_input *window_open_input(const kif_input_config *config, sc_error *error);

/* audio.c */
kif_audio_opener window_open_audio;

#endif
