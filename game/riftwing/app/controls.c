/* The table of actions, and reading it. */
#include "controls.h"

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
    /* The menus know the arrows, the D-pad and the stick. The bindings file can add to those. */
    [ACTION_MENU_LEFT] = {.name = "menu_left"},
    [ACTION_MENU_RIGHT] = {.name = "menu_right"},
    [ACTION_MENU_UP] = {.name = "menu_up"},
    [ACTION_MENU_DOWN] = {.name = "menu_down"},
    /* They know Space and South too. Here, either would hold the action down for as long as it
       fires. */
    [ACTION_CONFIRM] = {"confirm", "pad:start", .player = {"key:enter key:keypad_enter"}},
    [ACTION_BACK] = {"back", "pad:east", .player = {"key:escape"}},
    [ACTION_PAUSE] = {"pause", "pad:start", .player = {"key:p key:pause"}},
};

static const sc_store_desc bindings_file = {.name = "bindings.txt", .folder = SC_STORE_CONFIG};

bool controls_open(sc_engine *engine, sc_error *error) {
    if (!sc_define_actions(engine, actions, ACTION_COUNT, error))
        return false;
    sc_load_stored_bindings(engine, &bindings_file, NULL);
    return true;
}

void controls_save(sc_engine *engine) {
    sc_save_stored_bindings(engine, &bindings_file, NULL);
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

const int controls_menu_actions[] = {ACTION_MENU_LEFT, ACTION_MENU_RIGHT, ACTION_MENU_UP,
                                     ACTION_MENU_DOWN, ACTION_CONFIRM,    ACTION_BACK};

bool controls_tapped(const sc_engine *engine) {
    const sc_touch *finger = sc_get_touch(engine, 0);
    return finger && finger->pressed;
}

bool controls_confirm(const sc_engine *engine) {
    return sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_CONFIRM) ||
           sc_key_pressed(engine, SC_KEY_SPACE) ||
           sc_button_pressed(engine, SC_ANY_PLAYER, SC_BUTTON_SOUTH) || controls_tapped(engine) ||
           sc_mouse_pressed(engine, SC_MOUSE_LEFT);
}

/* A thumb that backs out of the menus easily presses East once too often. */
bool controls_quit(const sc_engine *engine) {
    return sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_BACK) &&
           !sc_button_pressed(engine, SC_ANY_PLAYER, SC_BUTTON_EAST);
}

bool controls_pause(const sc_engine *engine) {
    return sc_action_pressed(engine, SC_ANY_PLAYER, ACTION_PAUSE) ||
           sc_key_pressed(engine, SC_KEY_ESCAPE);
}

bool controls_any_pressed(const sc_engine *engine) {
    return sc_pressed_control(engine, SC_ANY_PLAYER).kind != SC_CONTROL_NONE ||
           controls_tapped(engine);
}

bool controls_in_use(const sc_engine *engine) {
    sc_mouse mouse = sc_get_mouse(engine);
    return controls_any_pressed(engine) || mouse.dx != 0 || mouse.dy != 0;
}

const char *controls_action_title(action which) {
    static const char *const titles[FLIGHT_ACTIONS] = {
        "Turn left", "Turn right", "Climb", "Dive", "Laser", "Missile", "Boost", "Brake", "Roll"};
    return titles[which];
}

void controls_rumble(sc_engine *engine, int seat, uint32_t kinds) {
    if (kinds & EVENT_DESTROYED)
        sc_rumble(engine, seat, 1, 1, 0.8f);
    else if (kinds & EVENT_HIT)
        sc_rumble(engine, seat, 0.7f, 0.4f, 0.2f);
    else
        sc_rumble(engine, seat, 0, 0.5f, 0.15f);
}
