/* SDL's jump table. Every public SDL function goes through it, and SDL_DYNAMIC_API lets this module
 * fill it. The real SDL stays, on its dummy drivers; we replace a few entries. */
#ifndef RUN_TABLE_H
#define RUN_TABLE_H

#include <SDL.h>
#include <SDL_vulkan.h>

#include "tools/run/module/slots.h"

#define DECLARE_SLOT(name, slot) SLOT_##name = (slot),
#define DECLARE_CALL(name, slot) __typeof__(SDL_##name) *name; // NOLINT(bugprone-macro-parentheses)
enum { SDL_SLOTS(DECLARE_SLOT) };

/* SDL's own functions, with none of ours between. */
extern struct real_sdl { SDL_SLOTS(DECLARE_CALL) } real;

/* Puts the function `name` in SDL_name's place. Their types must be the same. */
void table_replace(int slot, void (*function)(void));
#define TAKE(name) table_replace(SLOT_##name, (void (*)(void))(__typeof__(real.name)[]){name}[0])

/* Each file takes its own entries. */
void windows_attach(void);
void displays_attach(void);
void renderer_attach(void);
void events_attach(void);
void keyboard_attach(void);
void mouse_attach(void);
void cursor_attach(void);
void touch_attach(void);
void audio_attach(void);
void message_box_attach(void);

#endif
