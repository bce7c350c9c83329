/* Windows. The one that was last made, shown or raised fills the screen and has the focus. */
#ifndef RUN_WINDOWS_H
#define RUN_WINDOWS_H

#include "tools/run/module/stage.h"

SDL_Window *windows_create(int width, int height, Uint32 flags);
SDL_Window *windows_front(void);
Uint32 windows_front_id(void);
SDL_Point windows_corner(SDL_Window *window); /* on the desktop */
void windows_set_focus(bool has_focus);
void windows_note_mouse(void);

/* SDL has destroyed them all. */
void windows_forget(void);

/* Shows a window's surface; or, with a layout, these pixels in its place. */
void windows_present(SDL_Window *window, const stage_layout *layout, const SDL_Surface *pixels,
                     bool waits);

/* Makes the window this small if its program takes any size; 0 undoes that. */
void windows_shrink(SDL_Window *window, int width, int height);

/* ---- renderer.c ---- */

/* Draws what has been put off, before the window's surface changes or is read. */
void renderer_settle(SDL_Window *window);

/* The window's renderer has gone; with NULL, any window's. */
void renderer_forget(const SDL_Window *window);

/* ---- displays.c ---- */

SDL_DisplayMode displays_desktop_mode(void);

/* The mode of a full-screen window, or NULL when there is none. */
void displays_enter(const SDL_DisplayMode *mode);

#endif
