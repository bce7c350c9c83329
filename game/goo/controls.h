/* Keyboard, gamepad, mouse and touch. */
#ifndef GOO_CONTROLS_H
#define GOO_CONTROLS_H

#include "layout.h"

/* Those before CONFIRM can be rebound. */
enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, DO_SPREAD, DO_CLENCH, PAUSE, CONFIRM, CANCEL, ACTIONS };

typedef enum held_device { KEYS_OR_PAD, MOUSE, TOUCH_SCREEN } held_device;

/* What the fingers, and the mouse with its left button down, did in this tick. */
typedef struct pointing {
    bool has_touched;      /* the buttons are shown from the first touch on */
    held_device last_used; /* which the prompts are for */
    int mouse_ticks_left;  /* for which the pointer is still shown */
    bool held[TOUCH_BUTTONS], pause_tapped;
    bool is_pointing;
    sc_vec2 target; /* of the one that is on no button, in the picture's pixels */
} pointing;

bool define_controls(sc_engine *engine, sc_error *error);

void read_pointing(pointing *hand, const sc_engine *engine, const layout *places, int players);

/* As seen in the picture. A lone player may use either half of the keyboard, and any pad. */
steering read_steering(const sc_engine *engine, int player, int players);

/* Adds the fingers: the goo, which is at `place` in the picture, flows to where one points. */
void add_pointing(steering *steer, const pointing *hand, sc_vec2 place, float radius);

/* The first of the action's, if it has any. */
sc_control mouse_button_of(const sc_engine *engine, int player, int action);

typedef struct bindings {
    sc_control of[CONFIRM][SC_MAX_BINDINGS];
} bindings;

bindings bindings_of(const sc_engine *engine, int player);

/* Adds Goo's own rules to a change that the menu has just made. False if they undo it. */
bool settle_binding(sc_engine *engine, int player, int action, const bindings *before);

#endif
