/* Turns the host's messages into SDL's events and state. SDL's calls to itself skip the table, so
 * the state that programs poll is mirrored here. As in SDL, the thread that pumps owns it. */
#ifndef RUN_EVENTS_H
#define RUN_EVENTS_H

#include "tools/run/module/relay.h"
#include "tools/run/module/table.h"

void events_deliver(void);

/* Unless the program has switched that kind off. */
void events_push(SDL_Event event);

/* For sdl2-compat. The second is false if SDL_PushEvent will do. */
bool compat_is_in_use(void);
bool compat_push(const SDL_Event *event);

/* Each `release` lets go of all that is held. Each `forget` is for when SDL has quit that part. */
void keyboard_set_up(const relay_setup *setup);
void keyboard_take(const sc_event *event);
void keyboard_release(void);
void keyboard_forget(void);

void mouse_take(const message *input);
void mouse_follow_finger(sc_vec2 place, bool is_down);
void mouse_release(void);
void mouse_forget(void);
bool mouse_is_relative(void);
SDL_Point mouse_place(void);
void cursor_refresh(void);
void cursor_forget(void);

void touch_set_up(const relay_setup *setup);
void touch_take(const message *input);
void touch_release(void);

/* At every delivery, since the joystick subsystem may start at any time. */
void pads_set_up(const relay_setup *setup);
void pads_take(const sc_event *event);
void pads_release(void);
void pads_forget(void);

#endif
