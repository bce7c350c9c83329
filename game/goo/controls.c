#include "controls.h"

static const sc_action_desc BINDINGS[ACTIONS] = {
    [GO_LEFT] = {"left", "pad:left_x- pad:left", .player = {"key:a", "key:left"}},
    [GO_RIGHT] = {"right", "pad:left_x+ pad:right", .player = {"key:d", "key:right"}},
    [GO_UP] = {"up", "pad:left_y- pad:up", .player = {"key:w", "key:up"}},
    [GO_DOWN] = {"down", "pad:left_y+ pad:down", .player = {"key:s", "key:down"}},
    [DO_CLENCH] = {"clench", "pad:east pad:west pad:left_trigger",
                   .player = {"key:left_shift key:z", "key:right_shift"}},
    [DO_SPREAD] = {"spread", "pad:south pad:right_trigger",
                   .player = {"key:space key:x", "key:enter"}},
    [CONFIRM] = {"confirm", .everyone = "pad:south pad:start key:enter key:space"},
    [PAUSE] = {"pause", .everyone = "pad:start key:p key:escape"},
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

/* ---- Touch ---- */

float touch_button_radius(sc_vec2 picture, touch_button button) {
    return smaller(picture.x, picture.y) * (button == TOUCH_PAUSE ? 0.06f : 0.11f);
}

/* Both stances are under the left thumb, which leaves the right hand to steer. */
sc_vec2 touch_button_center(sc_vec2 picture, touch_button button) {
    float inset = 1.2f * touch_button_radius(picture, button);
    if (button == TOUCH_PAUSE)
        return sc_v2(picture.x - inset, picture.y - inset);
    return sc_v2(inset, picture.y - inset * (button == TOUCH_SPREAD ? 1 : 3));
}

static touch_button button_under(sc_vec2 picture, sc_vec2 finger) {
    touch_button button = 0;
    while (button < TOUCH_BUTTONS &&
           sqrtf(distance_squared(finger, touch_button_center(picture, button))) >
               1.2f * touch_button_radius(picture, button))
        button++;
    return button;
}

void read_touches(touch_controls *touch, const sc_engine *engine, sc_vec2 picture) {
    *touch = (touch_controls){.in_use = touch->in_use || sc_get_touch(engine, 0)};
    const sc_touch *finger;
    for (int i = 0; (finger = sc_get_touch(engine, i)); i++) {
        touch_button button = button_under(picture, sc_v2(finger->x, finger->y));
        if (button < TOUCH_BUTTONS) {
            touch->held[button] = true;
            touch->pause_tapped |= button == TOUCH_PAUSE && finger->pressed;
        } else {
            touch->pointing = true;
            touch->tapped = finger->pressed;
            touch->finger = sc_v2(finger->x, finger->y);
        }
    }
}

void add_touch_steering(steering *steer, const touch_controls *touch, sc_vec2 place, float radius) {
    if (touch->pointing)
        steer->direction =
            at_most_unit(sc_vec2_scale(sc_vec2_sub(touch->finger, place), 1 / radius));
    steer->wanted = stance_for(touch->held[TOUCH_CLENCH], touch->held[TOUCH_SPREAD], steer->wanted);
}
