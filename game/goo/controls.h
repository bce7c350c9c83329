/* Keyboard, gamepad, mouse and touch. */
#ifndef GOO_CONTROLS_H
#define GOO_CONTROLS_H

#include "layout.h"

/* Those before CONFIRM can be rebound. */
enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, DO_SPREAD, DO_CLENCH, PAUSE, CONFIRM, CANCEL, ACTIONS };

/* What the fingers, and the mouse with its left button down, did in this tick. */
typedef struct pointing {
    bool has_touched;     /* the buttons are shown from the first touch on */
    bool is_by_touch;     /* no key or button has been pressed since the last one */
    int mouse_ticks_left; /* for which the pointer is still shown */
    bool held[TOUCH_BUTTONS], pause_tapped;
    bool is_pointing;
    sc_vec2 target; /* of the one that is on no button, in the picture's pixels */
} pointing;

bool define_controls(sc_engine *engine, sc_error *error);

void read_pointing(pointing *hand, const sc_engine *engine, const layout *places);

/* As seen in the picture. A lone player may use either half of the keyboard, and any pad. */
steering read_steering(const sc_engine *engine, int player, int players);

/* Adds the fingers: the goo, which is at `place` in the picture, flows to where one points. */
void add_pointing(steering *steer, const pointing *hand, sc_vec2 place, float radius);

/* The action's first control on the keyboard or the mouse, which the players share. */
sc_control key_of(const sc_engine *engine, int player, int action);

/* After a player took a key in place of `freed`: if the other player had it, they swap. */
void swap_with_other_player(sc_engine *engine, int player, sc_control taken, sc_control freed);

#endif
