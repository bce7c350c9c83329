/* Raw controls, as the controller knows them: a list of those that are not at rest. */
#ifndef ENGINE_INPUT_RAW_H
#define ENGINE_INPUT_RAW_H

#include <scanout/actions.h>

#include "engine/input/queue.h"

/* A control's code is its number, and above that its device's tag, or 0 for the player's pad. */
enum { RAW_NUMBER_BITS = 10, RAW_TWIN_BITS = 4, RAW_MODEL_BITS = 16, HAT_DIRECTIONS = 4 };
enum { MAX_RAW_TWINS = (1 << RAW_TWIN_BITS) - 1 };

/* A tag outlasts a restart. `twin` counts devices of one model from 0. */
static inline uint32_t raw_tag(uint16_t model, int twin) {
    return (uint32_t)model << RAW_TWIN_BITS | (uint32_t)(twin + 1);
}

static inline uint32_t raw_tag_of(sc_control control) {
    return (uint32_t)control.code >> RAW_NUMBER_BITS;
}

static inline int raw_number_of(sc_control control) {
    return control.code & ((1 << RAW_NUMBER_BITS) - 1);
}

static inline bool control_is_raw(sc_control control) {
    return control.kind >= SC_CONTROL_RAW_BUTTON && control.kind <= SC_CONTROL_RAW_HAT;
}

typedef struct raw_state {
    uint32_t device;
    int slot, player;
    raw_origin origin;
    float value;
    uint8_t switches[HAT_DIRECTIONS]; /* a button has one, and an axis has its two halves */
} raw_state;

/* What to send when the control at `index` takes a value. The sender adds whose it is. */
input_message raw_message(int index, float value);

typedef struct input_state input_state;

/* False if the game should have no event of it. */
bool raw_apply(input_state *state, const input_message *message);
/* For a script's pad, when it is unplugged. */
void raw_release_scripted(input_state *state, int player);
void raw_begin_tick(input_state *state);

/* As state_switch and state_strength. */
uint8_t raw_switch(const input_state *state, int player, sc_control control);
float raw_strength(const input_state *state, int player, sc_control control);

#endif
