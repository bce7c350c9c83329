/* The table of actions, and reading it. */
#include "controls.h"

#include <string.h>

/* Alone, player 1 has the left hand on Z to V. Sharing a keyboard, there are keys by the arrows. */
static const sc_action_desc actions[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left", "pad:left_x- pad:left", .player = {"key:left", "key:a"}},
    [ACTION_RIGHT] = {"right", "pad:left_x+ pad:right", .player = {"key:right", "key:d"}},
    [ACTION_CLIMB] = {"climb", "pad:left_y- pad:up", .player = {"key:up", "key:w"}},
    [ACTION_DIVE] = {"dive", "pad:left_y+ pad:down", .player = {"key:down", "key:s"}},
    [ACTION_LASER] = {"laser", "pad:south", .player = {"key:space key:right_ctrl", "key:f"}},
    [ACTION_MISSILE] = {"missile", "pad:east", .player = {"key:c key:comma", "key:g"}},
    [ACTION_BOOST] = {"boost", "pad:right_shoulder pad:right_trigger",
                      .player = {"key:x key:right_shift", "key:left_shift"}},
    [ACTION_BRAKE] = {"brake", "pad:left_shoulder pad:left_trigger",
                      .player = {"key:z key:period", "key:q"}},
    [ACTION_ROLL] = {"roll", "pad:west", .player = {"key:v key:slash", "key:e"}},
    [ACTION_MENU_LEFT] = {"menu_left", "pad:left_x- pad:left", .player = {"key:left"}},
    [ACTION_MENU_RIGHT] = {"menu_right", "pad:left_x+ pad:right", .player = {"key:right"}},
    [ACTION_MENU_UP] = {"menu_up", "pad:left_y- pad:up", .player = {"key:up"}},
    [ACTION_MENU_DOWN] = {"menu_down", "pad:left_y+ pad:down", .player = {"key:down"}},
    [ACTION_CONFIRM] = {"confirm", "pad:south pad:start",
                        .player = {"key:enter key:keypad_enter key:space"}},
    [ACTION_BACK] = {"back", "pad:east", .player = {"key:escape"}},
    [ACTION_PAUSE] = {"pause", "pad:start", .player = {"key:p key:pause"}},
};

static const sc_store_desc bindings_file = {
    .name = "bindings.txt", .folder = SC_STORE_CONFIG, .text = true};

static bool read_bindings(const void *bytes, size_t size, uint32_t version, void *engine,
                          sc_error *error) {
    (void)version;
    return sc_bindings_from_text(engine, bindings_file.name, bytes, size, error);
}

bool controls_open(sc_engine *engine, sc_error *error) {
    if (!sc_define_actions(engine, actions, ACTION_COUNT, error))
        return false;
    sc_load_stored(engine, &bindings_file, read_bindings, engine, NULL);
    return true;
}

void controls_save(sc_engine *engine) {
    const char *text = sc_bindings_to_text(engine);
    if (text)
        sc_save_stored(engine, &bindings_file, text, strlen(text), NULL);
}

pilot_input controls_read_pilot(const sc_engine *engine, int seat, bool inverted) {
    static const uint8_t buttons[FLIGHT_ACTIONS] = {[ACTION_LASER] = HOLD_LASER,
                                                    [ACTION_MISSILE] = HOLD_MISSILE,
                                                    [ACTION_BOOST] = HOLD_BOOST,
                                                    [ACTION_BRAKE] = HOLD_BRAKE,
                                                    [ACTION_ROLL] = HOLD_ROLL};
    float turn = sc_action_axis(engine, seat, ACTION_LEFT, ACTION_RIGHT);
    float climb = sc_action_axis(engine, seat, ACTION_DIVE, ACTION_CLIMB);
    pilot_input input = {.turn = (int8_t)(turn * STICK_TRAVEL),
                         .climb = (int8_t)(climb * (inverted ? -STICK_TRAVEL : STICK_TRAVEL))};
    for (int i = ACTION_LASER; i < FLIGHT_ACTIONS; i++)
        if (sc_action_down(engine, seat, i) || sc_action_pressed(engine, seat, i))
            input.buttons |= buttons[i];
    return input;
}

static int menu_axis(const sc_engine *engine, action negative, action positive) {
    return sc_action_repeated(engine, SC_ANY_PLAYER, positive) -
           sc_action_repeated(engine, SC_ANY_PLAYER, negative);
}

menu_keys controls_read_menu(const sc_engine *engine) {
    return (menu_keys){.across = menu_axis(engine, ACTION_MENU_LEFT, ACTION_MENU_RIGHT),
                       .down = menu_axis(engine, ACTION_MENU_UP, ACTION_MENU_DOWN),
                       .confirm = sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_CONFIRM),
                       .back = sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_BACK),
                       .pause = sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_PAUSE)};
}

const char *controls_action_name(action which) {
    return actions[which].name;
}

static bool is_on_pad(sc_control control) {
    return control.kind >= SC_CONTROL_BUTTON;
}

static sc_control first_binding(const sc_engine *engine, int seat, action which, bool on_pad) {
    for (int i = 0;; i++) {
        sc_control control = sc_get_binding(engine, seat, which, i);
        if (control.kind == SC_CONTROL_NONE || is_on_pad(control) == on_pad)
            return control;
    }
}

sc_label controls_label(const sc_engine *engine, int seat, action which, bool on_pad) {
    sc_control control = first_binding(engine, seat, which, on_pad);
    return control.kind == SC_CONTROL_NONE ? (sc_label){"-"} : sc_control_label(engine, control);
}

void controls_rebind(sc_engine *engine, int seat, action which, sc_control control) {
    for (int other = 0; other < FLIGHT_ACTIONS; other++)
        sc_unbind(engine, seat, other, control);
    sc_control old;
    while ((old = first_binding(engine, seat, which, is_on_pad(control))).kind != SC_CONTROL_NONE)
        sc_unbind(engine, seat, which, old);
    sc_bind(engine, seat, which, control, NULL);
}

void controls_rumble(sc_engine *engine, int seat, uint32_t kinds) {
    if (kinds & EVENT_DESTROYED)
        sc_rumble(engine, seat, 1, 1, 0.8f);
    else if (kinds & EVENT_HIT)
        sc_rumble(engine, seat, 0.7f, 0.4f, 0.2f);
    else
        sc_rumble(engine, seat, 0, 0.5f, 0.15f);
}
