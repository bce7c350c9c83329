/* Keyboard, gamepad and touch. */
#ifndef GOO_CONTROLS_H
#define GOO_CONTROLS_H

#include "world.h"

enum { MAX_PLAYERS = 2 };

enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, DO_CLENCH, DO_SPREAD, CONFIRM, PAUSE, ACTIONS };

typedef enum touch_button { TOUCH_CLENCH, TOUCH_SPREAD, TOUCH_PAUSE, TOUCH_BUTTONS } touch_button;

/* What the fingers did in this tick. */
typedef struct touch_controls {
    bool in_use; /* the buttons are shown from the first touch on */
    bool held[TOUCH_BUTTONS], pause_tapped;
    bool pointing, tapped;
    sc_vec2 finger; /* the one that is on no button, in the picture's pixels */
} touch_controls;

bool define_controls(sc_engine *engine, sc_error *error);

sc_vec2 touch_button_center(sc_vec2 picture, touch_button button);
float touch_button_radius(sc_vec2 picture, touch_button button);
void read_touches(touch_controls *touch, const sc_engine *engine, sc_vec2 picture);

/* A lone player may use either half of the keyboard, and any pad. */
steering read_steering(const sc_engine *engine, int player, int players);

/* Adds the fingers: the goo, which is at `place` in the picture, flows to where one points. */
void add_touch_steering(steering *steer, const touch_controls *touch, sc_vec2 place, float radius);

#endif
