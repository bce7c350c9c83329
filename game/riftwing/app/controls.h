/* Keys and pads: the actions, their defaults, rebinding and rumble. */
#ifndef RIFTWING_CONTROLS_H
#define RIFTWING_CONTROLS_H

#include "../rules/world.h"

#include <scanout/scanout.h>

/* Those that a player can rebind come first. */
typedef enum action {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_CLIMB,
    ACTION_DIVE,
    ACTION_LASER,
    ACTION_MISSILE,
    ACTION_BOOST,
    ACTION_BRAKE,
    ACTION_ROLL,
    FLIGHT_ACTIONS,
    ACTION_MENU_LEFT = FLIGHT_ACTIONS,
    ACTION_MENU_RIGHT,
    ACTION_MENU_UP,
    ACTION_MENU_DOWN,
    ACTION_CONFIRM,
    ACTION_BACK,
    ACTION_PAUSE,
    ACTION_COUNT
} action;

/* Defines the actions, and loads the bindings that were saved. */
bool controls_open(sc_engine *engine, sc_error *error);
void controls_save(sc_engine *engine);

pilot_input controls_read_pilot(const sc_engine *engine, int seat, bool inverted);

/* For the menus' theme. */
extern const int controls_menu_actions[];

/* In this tick, by anyone. */
bool controls_confirm(const sc_engine *engine);
bool controls_quit(const sc_engine *engine);
bool controls_pause(const sc_engine *engine);
bool controls_tapped(const sc_engine *engine);
bool controls_any_pressed(const sc_engine *engine);
bool controls_in_use(const sc_engine *engine);

const char *controls_action_title(action which);

enum { RUMBLE_EVENTS = EVENT_HIT | EVENT_DESTROYED | EVENT_LAUNCHED | EVENT_ROLLED };

void controls_rumble(sc_engine *engine, int seat, uint32_t kinds);

#endif
