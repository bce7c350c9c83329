/* What players call their controls. A question changes nothing, so jobs may ask it too. */
#include <string.h>

#include "engine/input/input_system.h"
#include "engine/input/names.h"
#include "kernel_if/base/utf8.h"

sc_label sc_control_label(const sc_engine *engine, sc_control control) {
    sc_label label = {""};
    if (!control_exists(control))
        return label;
    bool may_type =
        engine_is_open(engine) && control.kind == SC_CONTROL_KEY && control.code < KIF_KEYMAP_KEYS;
    uint32_t character = may_type ? engine->input->state.setup.key_labels[control.code] : 0;
    return character && kif_utf8_encode(character, label.text) ? label : control_label(control);
}

enum { XBOX, PLAYSTATION, NINTENDO, LETTERINGS };
typedef char printed_names[LETTERINGS][sizeof "Triangle"];

static const printed_names on_buttons[] = {
    [SC_BUTTON_SOUTH] = {"A", "Cross", "B"},
    [SC_BUTTON_EAST] = {"B", "Circle", "A"},
    [SC_BUTTON_WEST] = {"X", "Square", "Y"},
    [SC_BUTTON_NORTH] = {"Y", "Triangle", "X"},
    [SC_BUTTON_SELECT] = {"Select", "Share", "Minus"},
    [SC_BUTTON_GUIDE] = {"Guide", "PS", "Home"},
    [SC_BUTTON_START] = {"Start", "Options", "Plus"},
    [SC_BUTTON_LEFT_STICK] = {"LS", "L3", "L Stick"},
    [SC_BUTTON_RIGHT_STICK] = {"RS", "R3", "R Stick"},
    [SC_BUTTON_LEFT_SHOULDER] = {"LB", "L1", "L"},
    [SC_BUTTON_RIGHT_SHOULDER] = {"RB", "R1", "R"},
};
static const printed_names on_triggers[] = {{"LT", "L2", "ZL"}, {"RT", "R2", "ZR"}};

static int lettering_of(const input_setup *setup, int player) {
    for (int i = 0; i < setup->device_count; i++) {
        if (!is_player(player) || setup->devices[i].player != player)
            continue;
        if (setup->vendors[i] == KIF_VENDOR_SONY)
            return PLAYSTATION;
        if (setup->vendors[i] == KIF_VENDOR_NINTENDO)
            return NINTENDO;
    }
    return XBOX;
}

static int player_meant(const input_state *state, int player) {
    return player == SC_ANY_PLAYER ? state->last_player : player;
}

sc_label sc_printed_label(const sc_engine *engine, int player, sc_control control) {
    bool is_button = control.kind == SC_CONTROL_BUTTON && control.code <= SC_BUTTON_RIGHT_SHOULDER;
    bool is_trigger =
        control.kind == SC_CONTROL_AXIS_POSITIVE && control.code >= SC_AXIS_LEFT_TRIGGER;
    if (!engine_is_open(engine) || !control_exists(control) || !(is_button || is_trigger))
        return sc_control_label(engine, control);

    const input_state *state = &engine->input->state;
    const printed_names *names =
        is_button ? &on_buttons[control.code] : &on_triggers[control.code - SC_AXIS_LEFT_TRIGGER];
    sc_label label = {""};
    memcpy(label.text, (*names)[lettering_of(&state->setup, player_meant(state, player))],
           sizeof **names);
    return label;
}

sc_label sc_action_label(const sc_engine *engine, int player, int action) {
    if (!engine_is_open(engine))
        return (sc_label){""};
    const input_state *state = &engine->input->state;
    player = player_meant(state, player);
    bool uses_pad = sc_gamepad_connected(engine, player) && !(player == 0 && state->prefers_keys);
    for (int i = 0; i < SC_MAX_BINDINGS; i++) {
        sc_control control = sc_get_binding(engine, player, action, i);
        if (control.kind != SC_CONTROL_NONE && (control.kind >= SC_CONTROL_BUTTON) == uses_pad)
            return sc_printed_label(engine, player, control);
    }
    return sc_printed_label(engine, player, sc_get_binding(engine, player, action, 0));
}
