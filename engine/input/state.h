/* What the game sees of its input during one tick. The controller owns it. */
#ifndef ENGINE_INPUT_STATE_H
#define ENGINE_INPUT_STATE_H

#include <scanout/actions.h>
#include <scanout/math.h>

#include "engine/input/mailbox.h"
#include "engine/input/raw.h"

/* Anything that is either down or up is a switch: a sum of these. */
enum { SWITCH_DOWN = 1, SWITCH_PRESSED = 2, SWITCH_RELEASED = 4, SWITCH_REPEATED = 8 };
typedef uint8_t input_switch;

typedef enum wheel_direction {
    WHEEL_UP,
    WHEEL_DOWN,
    WHEEL_LEFT,
    WHEEL_RIGHT,
    WHEEL_DIRECTION_COUNT
} wheel_direction;

typedef struct pad_state {
    input_switch plug;
    input_switch buttons[SC_BUTTON_COUNT];
    input_switch positive[SC_AXIS_COUNT], negative[SC_AXIS_COUNT];
    float axes[SC_AXIS_COUNT]; /* before the dead zones */
} pad_state;

typedef struct touch_state {
    sc_touch touch;
    uint32_t finger;
} touch_state;

/* These follow the players, as owners of controls. */
enum {
    KEYBOARD_AND_MOUSE = SC_MAX_PLAYERS, /* and whatever else has no player */
    SHARED_PADS,                         /* those that may have a second player's controls too */
    OWNER_COUNT
};

typedef struct pressed_control {
    sc_control control;
    size_t order; /* within the tick */
} pressed_control;

struct input_state {
    input_setup setup;
    float stick_dead_zone, trigger_dead_zone;

    input_switch keys[SC_KEY_COUNT];
    input_switch mouse_buttons[SC_MOUSE_BUTTON_COUNT];
    input_switch wheel[WHEEL_DIRECTION_COUNT];
    pad_state pads[SC_MAX_PLAYERS];

    raw_state *raws;
    size_t raw_count, raw_capacity;

    sc_mouse mouse;
    sc_pointer pointers[SLOT_COUNT];
    sc_vec2 part_notch; /* of a wheel with fine steps */
    bool pointer_is_placed, mouse_was_used, script_has_pointer;

    touch_state touches[2 * SC_MAX_TOUCHES]; /* room for as many again that lifted in this tick */
    int touch_count;
    uint32_t last_touch_id;

    pressed_control first_pressed[OWNER_COUNT]; /* in this tick */
    int last_player;   /* who pressed something last; the keyboard counts as 0 */
    bool prefers_keys; /* the keyboard or the mouse was used after pad 0 */

    sc_event *events;
    size_t event_count, event_capacity, events_read;
    char *text;
    size_t text_length, text_capacity;
};

/* True if that changed it. One that is found down is not pressed. */
bool switch_set(input_switch *state, bool is_down, bool is_found);
/* The strength from which it is down. */
float switch_level(input_switch state);
void switches_forget_changes(input_switch *switches, int count);

void state_init(input_state *state);
void state_free(input_state *state);
void state_begin_tick(input_state *state);
void state_set_up(input_state *state, const input_setup *setup);

/* Applies a message, and lists it as an event unless it changes nothing. */
void state_apply(input_state *state, const input_message *message);
/* A notch leaves its switch down for actions to see. This lifts it; false if there was none. */
bool state_release_wheel(input_state *state);
/* The shared pointer, and each device's that is not absolute. */
void state_place_pointers(input_state *state, sc_vec2 point);
void state_note_press(input_state *state, int owner, sc_control control);

unsigned state_modifiers(const input_state *state);
/* After the dead zone. */
float state_axis(const input_state *state, int player, sc_axis axis);

/* These two take a control that exists. The strength goes from 0 to 1. */
input_switch state_switch(const input_state *state, int player, sc_control control);
float state_strength(const input_state *state, int player, sc_control control);

/* The players that a game means by a number or SC_ANY_PLAYER: none, if it is out of range. */
typedef struct player_range {
    int first, end;
} player_range;

static inline bool is_player(int player) {
    return player >= 0 && player < SC_MAX_PLAYERS;
}

static inline player_range players_meant(int player) {
    if (player == SC_ANY_PLAYER)
        return (player_range){0, SC_MAX_PLAYERS};
    return is_player(player) ? (player_range){player, player + 1} : (player_range){0, 0};
}

#endif
