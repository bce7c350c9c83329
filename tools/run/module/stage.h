/* The stage: the program's latest picture, and how the host shows it. */
#ifndef RUN_STAGE_H
#define RUN_STAGE_H

#include <scanout/scanout.h>

#include "tools/run/module/table.h"

/* A window's contents: some pixels, stretched over `place` on a plain background. */
typedef struct stage_layout {
    int width, height;
    int window_width, window_height;
    SDL_Rect place;
    sc_color background;
    bool is_smooth;
} stage_layout;

typedef struct cursor_image {
    int width, height, hot_x, hot_y; /* with no size, it is the engine's arrow */
    struct cursor_image *next;
    sc_color pixels[];
} cursor_image;

/* ---- The program ---- */

/* Copies the pixels; or, unless the layout is new, just the `count` parts that are named. */
void stage_present(const stage_layout *layout, const SDL_Surface *surface, const SDL_Rect *parts,
                   int count, bool waits);

/* For the mouse, until something is presented. */
void stage_set_window_size(int width, int height);

/* NULL hides it. It must last until the next call. */
void stage_set_cursor(const cursor_image *cursor);

/* ---- The host ---- */

void stage_open(sc_engine *engine);

/* Before a frame, and in it. A refit makes the engine call screen_connected. */
void stage_fit_picture(sc_engine *engine);
bool stage_is_refitting(void);
void stage_draw(sc_engine *engine);

/* These need the lock. */
void stage_note_pointer(void);
sc_vec2 stage_to_window(const sc_engine *engine, sc_vec2 in_picture);
sc_vec2 stage_to_picture(const sc_engine *engine, sc_vec2 in_window);
sc_vec2 stage_window_size(const sc_engine *engine);

#endif
