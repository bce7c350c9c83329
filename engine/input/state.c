#include "engine/input/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/input/coordinates.h"

#define DEFAULT_STICK_DEAD_ZONE 0.15f
#define DEFAULT_TRIGGER_DEAD_ZONE 0.05f
/* Apart, so that a trembling thumb does not press again and again. */
#define AXIS_PRESS_LEVEL 0.5f
#define AXIS_RELEASE_LEVEL 0.4f

/* ---- Switches ---- */

bool switch_set(input_switch *state, bool is_down, bool is_found) {
    if (is_down == (*state & SWITCH_DOWN))
        return false;
    *state ^= SWITCH_DOWN;
    if (!is_down)
        *state |= SWITCH_RELEASED;
    else if (!is_found)
        *state |= SWITCH_PRESSED | SWITCH_REPEATED;
    return true;
}

float switch_level(input_switch state) {
    return state & SWITCH_DOWN ? AXIS_RELEASE_LEVEL : AXIS_PRESS_LEVEL;
}

void switches_forget_changes(input_switch *switches, int count) {
    for (int i = 0; i < count; i++)
        switches[i] &= SWITCH_DOWN;
}

static input_switch *find_switch(input_state *state, int player, sc_control control) {
    switch (control.kind) {
    case SC_CONTROL_MOUSE:
        return &state->mouse_buttons[control.code];
    case SC_CONTROL_WHEEL:
        return &state->wheel[control.code];
    case SC_CONTROL_BUTTON:
        return &state->pads[player].buttons[control.code];
    case SC_CONTROL_AXIS_POSITIVE:
        return &state->pads[player].positive[control.code];
    case SC_CONTROL_AXIS_NEGATIVE:
        return &state->pads[player].negative[control.code];
    default:
        return &state->keys[control.code];
    }
}

input_switch state_switch(const input_state *state, int player, sc_control control) {
    if (control_is_raw(control))
        return raw_switch(state, player, control);
    return *find_switch((input_state *)state, player, control);
}

void state_note_press(input_state *state, int owner, sc_control control) {
    pressed_control *first = &state->first_pressed[owner];
    if (first->control.kind == SC_CONTROL_NONE)
        *first = (pressed_control){control, state->event_count};
    if (owner != SHARED_PADS)
        state->last_player = is_player(owner) ? owner : 0;
    if (owner == 0 || owner == KEYBOARD_AND_MOUSE)
        state->prefers_keys = owner == KEYBOARD_AND_MOUSE;
}

static bool set_control(input_state *state, int owner, sc_control control, bool is_down,
                        bool is_found) {
    if (!switch_set(find_switch(state, owner, control), is_down, is_found))
        return false;
    if (is_down && !is_found)
        state_note_press(state, owner, control);
    return true;
}

/* ---- Keys and text ---- */

unsigned state_modifiers(const input_state *state) {
    const input_switch *keys = state->keys;
    return ((keys[SC_KEY_LEFT_SHIFT] | keys[SC_KEY_RIGHT_SHIFT]) & SWITCH_DOWN ? SC_MOD_SHIFT : 0) |
           ((keys[SC_KEY_LEFT_CTRL] | keys[SC_KEY_RIGHT_CTRL]) & SWITCH_DOWN ? SC_MOD_CTRL : 0) |
           ((keys[SC_KEY_LEFT_ALT] | keys[SC_KEY_RIGHT_ALT]) & SWITCH_DOWN ? SC_MOD_ALT : 0) |
           ((keys[SC_KEY_LEFT_META] | keys[SC_KEY_RIGHT_META]) & SWITCH_DOWN ? SC_MOD_META : 0);
}

static bool repeat_key(input_state *state, sc_key key) {
    if (!(state->keys[key] & SWITCH_DOWN))
        return false;
    state->keys[key] |= SWITCH_REPEATED;
    return true;
}

static bool add_text(input_state *state, const char *text) {
    size_t length = strlen(text);
    if (!array_reserve(&state->text, &state->text_capacity, state->text_length + length + 1, 1))
        return false;
    memcpy(state->text + state->text_length, text, length + 1);
    state->text_length += length;
    return true;
}

/* ---- The mouse ---- */

static void move_shared_pointer(input_state *state, sc_vec2 point) {
    point = clamp_to_picture(&state->setup.on_display, point);
    state->mouse.x = point.x;
    state->mouse.y = point.y;
    state->pointer_is_placed = true;
}

static void move_own_pointer(const input_state *state, sc_pointer *pointer, sc_vec2 point) {
    point = clamp_to_picture(&state->setup.on_display, point);
    pointer->x = point.x;
    pointer->y = point.y;
}

void state_place_pointers(input_state *state, sc_vec2 point) {
    move_shared_pointer(state, point);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (!state->pointers[slot].is_absolute)
            move_own_pointer(state, &state->pointers[slot], point);
}

static void follow_device(const input_state *state, sc_pointer *pointer,
                          const input_message *message) {
    const sc_event *event = &message->event;
    sc_vec2 step = display_pixel_size(&state->setup.on_display), from = {pointer->x, pointer->y};
    bool is_absolute = pointer->is_absolute = message->is_absolute;
    move_own_pointer(state, pointer,
                     is_absolute
                         ? (sc_vec2){event->x, event->y}
                         : (sc_vec2){from.x + event->dx * step.x, from.y + event->dy * step.y});
    pointer->dx += is_absolute ? (pointer->x - from.x) / step.x : event->dx;
    pointer->dy += is_absolute ? (pointer->y - from.y) / step.y : event->dy;
}

static void move_mouse(input_state *state, sc_event *event, bool is_absolute) {
    sc_mouse *mouse = &state->mouse;
    sc_vec2 step = display_pixel_size(&state->setup.on_display);
    if (is_absolute) {
        sc_vec2 from = {mouse->x, mouse->y};
        move_shared_pointer(state, (sc_vec2){event->x, event->y});
        event->dx = (mouse->x - from.x) / step.x;
        event->dy = (mouse->y - from.y) / step.y;
    } else {
        move_shared_pointer(
            state, (sc_vec2){mouse->x + event->dx * step.x, mouse->y + event->dy * step.y});
    }
    mouse->dx += event->dx;
    mouse->dy += event->dy;
}

static void count_notches(input_state *state, float *part, float turn, wheel_direction negative,
                          wheel_direction positive) {
    const float nearly_a_notch = 0.999f; /* fine steps need not add up exactly */
    *part = *part * turn < 0 ? turn : *part + turn;
    if (fabsf(*part) < nearly_a_notch)
        return;
    sc_control notch = {SC_CONTROL_WHEEL, *part < 0 ? negative : positive};
    set_control(state, KEYBOARD_AND_MOUSE, notch, true, false);
    *part = 0;
}

bool state_release_wheel(input_state *state) {
    bool was_down = false;
    for (int direction = 0; direction < WHEEL_DIRECTION_COUNT; direction++)
        was_down |= switch_set(&state->wheel[direction], false, false);
    return was_down;
}

/* The shared button is down while any device's is, and pressed whenever one's is. */
static bool click(input_state *state, sc_pointer *pointer, const input_message *message) {
    sc_control control = {SC_CONTROL_MOUSE, message->event.mouse_button};
    unsigned bit = 1u << control.code, held = 0;
    bool is_down = message->event.type == SC_EVENT_MOUSE_DOWN;
    if (is_down == ((pointer->down & bit) != 0))
        return false;
    pointer->down ^= bit;
    pointer->released |= is_down ? 0 : bit;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        held |= state->pointers[slot].down;
    set_control(state, KEYBOARD_AND_MOUSE, control, held & bit, message->is_found || !is_down);
    if (!is_down || message->is_found)
        return true;
    pointer->pressed |= bit;
    state->mouse_buttons[control.code] |= SWITCH_PRESSED;
    if (pointer->is_absolute)
        move_shared_pointer(state, (sc_vec2){pointer->x, pointer->y});
    return true;
}

static void turn_wheel(input_state *state, sc_pointer *pointer, const sc_event *event) {
    pointer->wheel_x += event->dx;
    pointer->wheel_y += event->dy;
    state->mouse.wheel_x += event->dx;
    state->mouse.wheel_y += event->dy;
    count_notches(state, &state->part_notch.x, event->dx, WHEEL_LEFT, WHEEL_RIGHT);
    count_notches(state, &state->part_notch.y, event->dy, WHEEL_DOWN, WHEEL_UP);
}

/* A gun's or a pen's event is where it points. A mouse's is at the shared pointer, as the arrow is.
 */
static bool apply_mouse(input_state *state, sc_event *event, const input_message *message) {
    sc_pointer *pointer = &state->pointers[message->slot];
    bool changed = true;
    if (event->type == SC_EVENT_MOUSE_MOVE) {
        follow_device(state, pointer, message);
        move_mouse(state, event, message->is_absolute);
    } else if (event->type == SC_EVENT_WHEEL) {
        turn_wheel(state, pointer, event);
    } else {
        changed = click(state, pointer, message);
    }
    event->x = pointer->is_absolute ? pointer->x : state->mouse.x;
    event->y = pointer->is_absolute ? pointer->y : state->mouse.y;
    state->mouse_was_used |= event->type != SC_EVENT_WHEEL; /* a knob needs no arrow */
    state->script_has_pointer |= message->slot == SCRIPT_SLOT;
    return changed;
}

/* ---- Touch ---- */

static sc_touch *find_touch(input_state *state, uint32_t finger) {
    for (int i = 0; i < state->touch_count; i++)
        if (state->touches[i].finger == finger && !state->touches[i].touch.released)
            return &state->touches[i].touch;
    return NULL;
}

static void forget_lifted_touches(input_state *state) {
    int kept = 0;
    for (int i = 0; i < state->touch_count; i++)
        if (!state->touches[i].touch.released)
            state->touches[kept++] = state->touches[i];
    state->touch_count = kept;
}

static sc_touch *add_touch(input_state *state, uint32_t finger, bool is_found) {
    int down = 0;
    for (int i = 0; i < state->touch_count; i++)
        down += !state->touches[i].touch.released;
    if (down == SC_MAX_TOUCHES)
        return NULL;
    if (state->touch_count == COUNT_OF(state->touches))
        forget_lifted_touches(state);
    state->last_touch_id = state->last_touch_id % UINT32_MAX + 1;
    touch_state *added = &state->touches[state->touch_count++];
    *added = (touch_state){{.id = state->last_touch_id, .pressed = !is_found}, finger};
    return &added->touch;
}

static bool apply_touch(input_state *state, sc_event *event, bool is_found) {
    sc_touch *touch = find_touch(state, event->touch);
    if (event->type == SC_EVENT_TOUCH_DOWN && touch)
        event->type = SC_EVENT_TOUCH_MOVE;
    if (event->type == SC_EVENT_TOUCH_DOWN)
        touch = add_touch(state, event->touch, is_found);
    if (!touch)
        return false;

    sc_vec2 point = clamp_to_picture(&state->setup.on_display, (sc_vec2){event->x, event->y});
    if (event->type == SC_EVENT_TOUCH_MOVE) {
        event->dx = point.x - touch->x;
        event->dy = point.y - touch->y;
    }
    touch->released = event->type == SC_EVENT_TOUCH_UP;
    if (!touch->released) {
        touch->x = point.x;
        touch->y = point.y;
    }
    event->touch = touch->id;
    event->x = touch->x;
    event->y = touch->y;
    return true;
}

/* ---- Gamepads ---- */

/* The other axis of its stick. A trigger is its own. */
static sc_axis partner_of(sc_axis axis) {
    return axis < SC_AXIS_LEFT_TRIGGER ? axis ^ 1 : axis;
}

float state_axis(const input_state *state, int player, sc_axis axis) {
    const float *axes = state->pads[player].axes;
    bool is_stick = partner_of(axis) != axis;
    float dead_zone = is_stick ? state->stick_dead_zone : state->trigger_dead_zone;
    float across = is_stick ? axes[partner_of(axis)] : 0;
    float length = sqrtf(axes[axis] * axes[axis] + across * across);
    if (length <= dead_zone)
        return 0;
    return clamp_float(axes[axis] / length * ((length - dead_zone) / (1 - dead_zone)), -1, 1);
}

float state_strength(const input_state *state, int player, sc_control control) {
    if (control_is_raw(control))
        return raw_strength(state, player, control);
    if (control.kind == SC_CONTROL_AXIS_POSITIVE)
        return fmaxf(state_axis(state, player, control.code), 0);
    if (control.kind == SC_CONTROL_AXIS_NEGATIVE)
        return fmaxf(-state_axis(state, player, control.code), 0);
    return state_switch(state, player, control) & SWITCH_DOWN;
}

static void update_axis_switches(input_state *state, int player, sc_axis axis, bool is_found) {
    for (int kind = SC_CONTROL_AXIS_POSITIVE; kind <= SC_CONTROL_AXIS_NEGATIVE; kind++) {
        sc_control half = {kind, axis};
        float level = switch_level(state_switch(state, player, half));
        set_control(state, player, half, state_strength(state, player, half) >= level, is_found);
    }
}

static bool move_axis(input_state *state, const sc_event *event, bool is_found) {
    float *value = &state->pads[event->player].axes[event->axis];
    if (*value == event->value)
        return false;
    *value = event->value;
    update_axis_switches(state, event->player, event->axis, is_found);
    update_axis_switches(state, event->player, partner_of(event->axis), is_found);
    return true;
}

/* ---- The whole ---- */

/* Completes the event too. False if it changes nothing. */
static bool apply_event(input_state *state, sc_event *event, const input_message *message) {
    switch (event->type) {
    case SC_EVENT_KEY_DOWN:
    case SC_EVENT_KEY_UP:
        return set_control(state, KEYBOARD_AND_MOUSE, (sc_control){SC_CONTROL_KEY, event->key},
                           event->type == SC_EVENT_KEY_DOWN, message->is_found);
    case SC_EVENT_KEY_REPEAT:
        return repeat_key(state, event->key);
    case SC_EVENT_TEXT:
        return add_text(state, event->text);
    case SC_EVENT_MOUSE_MOVE:
    case SC_EVENT_MOUSE_DOWN:
    case SC_EVENT_MOUSE_UP:
    case SC_EVENT_WHEEL:
        return apply_mouse(state, event, message);
    case SC_EVENT_TOUCH_DOWN:
    case SC_EVENT_TOUCH_MOVE:
    case SC_EVENT_TOUCH_UP:
        return apply_touch(state, event, message->is_found);
    case SC_EVENT_BUTTON_DOWN:
    case SC_EVENT_BUTTON_UP:
        return set_control(state, event->player, (sc_control){SC_CONTROL_BUTTON, event->button},
                           event->type == SC_EVENT_BUTTON_DOWN, message->is_found);
    case SC_EVENT_AXIS:
        return move_axis(state, event, message->is_found);
    case SC_EVENT_GAMEPAD_ADDED:
        return switch_set(&state->pads[event->player].plug, true, false);
    case SC_EVENT_GAMEPAD_REMOVED:
        raw_release_scripted(state, event->player);
        return switch_set(&state->pads[event->player].plug, false, false);
    case SC_EVENT_RAW_BUTTON_DOWN:
    case SC_EVENT_RAW_BUTTON_UP:
    case SC_EVENT_RAW_AXIS:
    case SC_EVENT_RAW_HAT:
        return raw_apply(state, message);
    default:
        return true;
    }
}

void state_apply(input_state *state, const input_message *message) {
    sc_event event = message->event;
    if (!apply_event(state, &event, message) || message->is_found)
        return;
    event.modifiers = state_modifiers(state);
    if (array_reserve(&state->events, &state->event_capacity, state->event_count + 1, sizeof event))
        state->events[state->event_count++] = event;
}

void state_begin_tick(input_state *state) {
    switches_forget_changes(state->keys, SC_KEY_COUNT);
    switches_forget_changes(state->mouse_buttons, SC_MOUSE_BUTTON_COUNT);
    switches_forget_changes(state->wheel, WHEEL_DIRECTION_COUNT);
    for (pad_state *pad = state->pads; pad < state->pads + SC_MAX_PLAYERS; pad++) {
        switches_forget_changes(&pad->plug, 1);
        switches_forget_changes(pad->buttons, SC_BUTTON_COUNT);
        switches_forget_changes(pad->positive, SC_AXIS_COUNT);
        switches_forget_changes(pad->negative, SC_AXIS_COUNT);
    }
    forget_lifted_touches(state);
    for (int i = 0; i < state->touch_count; i++)
        state->touches[i].touch.pressed = false;
    state->mouse = (sc_mouse){.x = state->mouse.x, .y = state->mouse.y};
    for (sc_pointer *own = state->pointers; own < state->pointers + SLOT_COUNT; own++)
        *own = (sc_pointer){own->device, own->x, own->y, .down = own->down,
                            .is_absolute = own->is_absolute};
    raw_begin_tick(state);
    memset(state->first_pressed, 0, sizeof state->first_pressed);
    state->event_count = state->events_read = state->text_length = 0;
}

void state_set_up(input_state *state, const input_setup *setup) {
    const placement *on_display = &setup->on_display;
    state->setup = *setup;
    for (int i = 0; i < setup->device_count; i++) {
        sc_pointer *own = &state->pointers[setup->slots[i]];
        own->is_absolute &= own->device == setup->devices[i].id;
        own->device = setup->devices[i].id;
    }
    for (sc_pointer *own = state->pointers; own < state->pointers + SLOT_COUNT; own++)
        move_own_pointer(state, own, (sc_vec2){own->x, own->y});
    if (state->pointer_is_placed)
        move_shared_pointer(state, (sc_vec2){state->mouse.x, state->mouse.y});
    else if (on_display->picture_width > 0)
        state_place_pointers(
            state, (sc_vec2){on_display->picture_width / 2.f, on_display->picture_height / 2.f});
}

void state_init(input_state *state) {
    state->stick_dead_zone = DEFAULT_STICK_DEAD_ZONE;
    state->trigger_dead_zone = DEFAULT_TRIGGER_DEAD_ZONE;
}

void state_free(input_state *state) {
    free(state->raws);
    free(state->events);
    free(state->text);
}
