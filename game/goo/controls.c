#include "controls.h"

enum { POINTER_TICKS = 2 * TICKS_PER_SECOND };

static const sc_action_desc BINDINGS[ACTIONS] = {
    [GO_LEFT] = {"left", "pad:left_x- pad:left", .player = {"key:a", "key:left"}},
    [GO_RIGHT] = {"right", "pad:left_x+ pad:right", .player = {"key:d", "key:right"}},
    [GO_UP] = {"up", "pad:left_y- pad:up", .player = {"key:w", "key:up"}},
    [GO_DOWN] = {"down", "pad:left_y+ pad:down", .player = {"key:s", "key:down"}},
    [DO_CLENCH] = {"clench", "pad:east pad:west pad:left_trigger",
                   .player = {"key:left_shift key:z mouse:middle", "key:right_shift"}},
    [DO_SPREAD] = {"spread", "pad:south pad:right_trigger",
                   .player = {"key:space key:x mouse:right", "key:enter"}},
    [PAUSE] = {"pause", "pad:start", .player = {"key:p"}},
    /* Beside the menus' own controls. */
    [CONFIRM] = {"confirm", .everyone = "pad:start"},
    [CANCEL] = {"cancel", .player = {"key:backspace"}},
};

bool define_controls(sc_engine *engine, sc_error *error) {
    return sc_define_actions(engine, BINDINGS, ACTIONS, error);
}

static stance stance_for(bool clenching, bool spreading, stance otherwise) {
    return clenching ? CLENCHED : spreading ? SPREAD : otherwise;
}

steering read_steering(const sc_engine *engine, int player, int players) {
    int who = players == 1 ? SC_ANY_PLAYER : player;
    sc_vec2 direction = sc_v2(sc_action_axis(engine, who, GO_LEFT, GO_RIGHT),
                              sc_action_axis(engine, who, GO_UP, GO_DOWN));
    return (steering){at_most_unit(direction),
                      stance_for(sc_action_down(engine, who, DO_CLENCH),
                                 sc_action_down(engine, who, DO_SPREAD), RELAXED)};
}

/* ---- Touch and the mouse ---- */

static void point_at(pointing *hand, const layout *places, sc_vec2 point, bool is_new) {
    for (touch_button button = 0; button < TOUCH_BUTTONS; button++) {
        if (contains(places->buttons[button], point)) {
            hand->held[button] = true;
            return;
        }
    }
    hand->pause_tapped |= is_new && contains(places->clock, point);
    hand->is_pointing = true;
    hand->target = point;
}

/* The second player's keys and pad say nothing of what the first holds. */
static held_device device_in_use(const sc_engine *engine, int players, held_device before) {
    if (sc_get_touch(engine, 0))
        return TOUCH_SCREEN;
    sc_control_kind pressed = sc_pressed_control(engine, SC_ANY_PLAYER).kind;
    if (pressed == SC_CONTROL_MOUSE || pressed == SC_CONTROL_WHEEL)
        return MOUSE;
    bool is_pressed = players == 1 && pressed != SC_CONTROL_NONE;
    for (int action = 0; action < CONFIRM; action++)
        is_pressed |= sc_action_pressed(engine, 0, action);
    return is_pressed ? KEYS_OR_PAD : before;
}

void read_pointing(pointing *hand, const sc_engine *engine, const layout *places, int players) {
    sc_mouse mouse = sc_get_mouse(engine);
    bool is_clicked = sc_mouse_pressed(engine, SC_MOUSE_LEFT);
    bool is_held = is_clicked || sc_mouse_down(engine, SC_MOUSE_LEFT);
    *hand =
        (pointing){.has_touched = hand->has_touched,
                   .last_used = device_in_use(engine, players, hand->last_used),
                   .mouse_ticks_left = is_held || mouse.dx != 0 || mouse.dy != 0
                                           ? POINTER_TICKS
                                           : hand->mouse_ticks_left - (hand->mouse_ticks_left > 0)};
    if (is_held)
        point_at(hand, places, sc_v2(mouse.x, mouse.y), is_clicked);
    const sc_touch *finger;
    for (int i = 0; (finger = sc_get_touch(engine, i)); i++)
        point_at(hand, places, sc_v2(finger->x, finger->y), finger->pressed);
}

void add_pointing(steering *steer, const pointing *hand, sc_vec2 place, float radius) {
    if (hand->is_pointing)
        steer->direction =
            at_most_unit(sc_vec2_scale(sc_vec2_sub(hand->target, place), 1 / radius));
    steer->wanted = stance_for(hand->held[TOUCH_CLENCH], hand->held[TOUCH_SPREAD], steer->wanted);
}

/* ---- Rebinding ---- */

#define NO_CONTROL ((sc_control){SC_CONTROL_NONE, 0})

bindings bindings_of(const sc_engine *engine, int player) {
    bindings all;
    for (int action = 0; action < CONFIRM; action++)
        for (int i = 0; i < SC_MAX_BINDINGS; i++)
            all.of[action][i] = sc_get_binding(engine, player, action, i);
    return all;
}

sc_control mouse_button_of(const sc_engine *engine, int player, int action) {
    for (int i = 0; i < SC_MAX_BINDINGS; i++) {
        sc_control control = sc_get_binding(engine, player, action, i);
        if (control.kind == SC_CONTROL_MOUSE)
            return control;
    }
    return NO_CONTROL;
}

/* The first on the keyboard or the mouse, which the players share. */
static sc_control key_among(const sc_control controls[SC_MAX_BINDINGS]) {
    for (int i = 0; i < SC_MAX_BINDINGS; i++)
        if (controls[i].kind < SC_CONTROL_BUTTON)
            return controls[i];
    return NO_CONTROL;
}

static void restore_bindings(sc_engine *engine, int player, const bindings *before) {
    for (int action = 0; action < CONFIRM; action++) {
        sc_unbind(engine, player, action, NO_CONTROL);
        for (int i = 0; i < SC_MAX_BINDINGS && before->of[action][i].kind != SC_CONTROL_NONE; i++)
            sc_bind(engine, player, action, before->of[action][i], NULL);
    }
}

/* After a player took a key in place of `freed`: if the other player had it, they swap. */
static void swap_with_other_player(sc_engine *engine, int player, sc_control taken,
                                   sc_control freed) {
    int other = 1 - player;
    for (int action = 0; action < CONFIRM && taken.kind != SC_CONTROL_NONE; action++) {
        for (int i = 0; i < SC_MAX_BINDINGS; i++) {
            sc_control control = sc_get_binding(engine, other, action, i);
            if (control.kind != taken.kind || control.code != taken.code)
                continue;
            sc_unbind(engine, other, action, taken);
            if (freed.kind != SC_CONTROL_NONE)
                sc_bind(engine, other, action, freed, NULL);
            return;
        }
    }
}

bool settle_binding(sc_engine *engine, int player, int action, const bindings *before) {
    sc_control pressed = sc_pressed_control(engine, player);
    /* That button steers and works the menus, so a click gives up, as a touch does. */
    if (pressed.kind == SC_CONTROL_MOUSE && pressed.code == SC_MOUSE_LEFT) {
        restore_bindings(engine, player, before);
        return false;
    }
    const sc_control *earlier = before->of[action];
    sc_control freed = key_among(earlier);
    if (pressed.kind < SC_CONTROL_BUTTON)
        swap_with_other_player(engine, player, pressed, freed);
    /* The menu showed only the key, so a new key leaves the mouse its buttons. */
    bool is_key_for_key = pressed.kind == SC_CONTROL_KEY && freed.kind == SC_CONTROL_KEY;
    for (int i = 0; i < SC_MAX_BINDINGS && is_key_for_key; i++)
        if (earlier[i].kind == SC_CONTROL_MOUSE)
            sc_bind(engine, player, action, earlier[i], NULL);
    return true;
}
