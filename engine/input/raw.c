#include "engine/input/raw.h"

#include <math.h>

#include "engine/base/util.h"
#include "engine/input/input_system.h"

_Static_assert((int)SC_HAT_UP == KIF_HAT_UP && (int)SC_HAT_RIGHT == KIF_HAT_RIGHT &&
                   (int)SC_HAT_DOWN == KIF_HAT_DOWN && (int)SC_HAT_LEFT == KIF_HAT_LEFT,
               "a hat is read alike on both sides");

static int number_at(int index) {
    return index - kif_first_raw(kif_raw_source(index));
}

input_message raw_message(int index, float value) {
    sc_event event = {SC_EVENT_RAW_AXIS, .value = value, .number = number_at(index)};
    if (kif_raw_source(index) == KIF_FROM_BUTTON) {
        event.type = value != 0 ? SC_EVENT_RAW_BUTTON_DOWN : SC_EVENT_RAW_BUTTON_UP;
    } else if (kif_raw_source(index) == KIF_FROM_HAT) {
        event.type = SC_EVENT_RAW_HAT;
        event.directions = (unsigned)value;
    }
    return (input_message){event, .raw = {.index = index, .number_in_pad = event.number}};
}

/* ---- A control's switches, each of which an action can bind ---- */

static int count_switches(const raw_state *raw) {
    static const int counts[] = {[KIF_FROM_BUTTON] = 1, [KIF_FROM_AXIS] = 2, [KIF_FROM_HAT] = 4};
    return counts[kif_raw_source(raw->origin.index)];
}

/* As a control of its player's pad, or else of its own device. */
static sc_control control_of(const raw_state *raw, int part, bool in_pad) {
    int number = in_pad ? raw->origin.number_in_pad : number_at(raw->origin.index);
    int tag = in_pad ? 0 : (int)(raw->origin.tag << RAW_NUMBER_BITS);
    switch (kif_raw_source(raw->origin.index)) {
    case KIF_FROM_BUTTON:
        return (sc_control){SC_CONTROL_RAW_BUTTON, tag | number};
    case KIF_FROM_AXIS:
        return (sc_control){SC_CONTROL_RAW_AXIS_POSITIVE + part, tag | number};
    default:
        return (sc_control){SC_CONTROL_RAW_HAT, tag | (HAT_DIRECTIONS * number + part)};
    }
}

static float strength_of(const input_state *state, const raw_state *raw, int part) {
    if (kif_raw_source(raw->origin.index) != KIF_FROM_AXIS)
        return (float)((unsigned)raw->value >> part & 1);
    float past = (part ? -raw->value : raw->value) - state->stick_dead_zone;
    return fmaxf(past / (1 - state->stick_dead_zone), 0);
}

static void offer_for_rebinding(input_state *state, const raw_state *raw, int part) {
    bool has_player = is_player(raw->player);
    if (!raw->origin.is_named)
        state_note_press(state, has_player ? raw->player : KEYBOARD_AND_MOUSE,
                         control_of(raw, part, has_player));
    if (raw->origin.is_guess)
        state_note_press(state, SHARED_PADS, control_of(raw, part, false));
}

static void set_value(input_state *state, raw_state *raw, float value, bool is_found) {
    raw->value = value;
    for (int part = 0; part < count_switches(raw); part++) {
        bool is_down = strength_of(state, raw, part) >= switch_level(raw->switches[part]);
        if (switch_set(&raw->switches[part], is_down, is_found) && is_down && !is_found)
            offer_for_rebinding(state, raw, part);
    }
}

/* ---- The list ---- */

static raw_state *find_or_add(input_state *state, const input_message *message) {
    const sc_event *event = &message->event;
    for (size_t i = 0; i < state->raw_count; i++) {
        raw_state *raw = &state->raws[i];
        /* A script's pads are all device 0. */
        if (raw->device == event->device && raw->origin.index == message->raw.index &&
            (event->device || raw->player == event->player))
            return raw;
    }
    if (!array_reserve(&state->raws, &state->raw_capacity, state->raw_count + 1,
                       sizeof *state->raws))
        return NULL;
    state->raws[state->raw_count] = (raw_state){.device = event->device};
    return &state->raws[state->raw_count++];
}

/* A queue that was thinned out may have lost the last word of a slot's earlier device. */
static void release_earlier(input_state *state, const input_message *message) {
    for (size_t i = 0; i < state->raw_count; i++) {
        raw_state *raw = &state->raws[i];
        if (raw->slot == message->slot && raw->device != message->event.device)
            set_value(state, raw, 0, false);
    }
}

bool raw_apply(input_state *state, const input_message *message) {
    release_earlier(state, message);
    raw_state *raw = find_or_add(state, message);
    if (!raw)
        return false;
    raw->slot = message->slot;
    raw->player = message->event.player;
    raw->origin = message->raw;
    bool changes = raw->value != message->event.value;
    set_value(state, raw, message->event.value, message->is_found);
    return changes && !raw->origin.is_named;
}

void raw_release_scripted(input_state *state, int player) {
    for (size_t i = 0; i < state->raw_count; i++)
        if (state->raws[i].slot == SCRIPT_SLOT && state->raws[i].player == player)
            set_value(state, &state->raws[i], 0, false);
}

void raw_begin_tick(input_state *state) {
    size_t kept = 0;
    for (size_t i = 0; i < state->raw_count; i++) {
        raw_state raw = state->raws[i];
        switches_forget_changes(raw.switches, HAT_DIRECTIONS);
        if (raw.value != 0)
            state->raws[kept++] = raw;
    }
    state->raw_count = kept;
}

/* ---- For actions ---- */

/* The switch of `raw` that this player means by `control`, or -1. */
static int part_meant(const raw_state *raw, int player, sc_control control) {
    bool in_pad = raw_tag_of(control) == 0;
    for (int part = 0; (!in_pad || raw->player == player) && part < count_switches(raw); part++) {
        sc_control own = control_of(raw, part, in_pad);
        if (own.kind == control.kind && own.code == control.code)
            return part;
    }
    return -1;
}

input_switch raw_switch(const input_state *state, int player, sc_control control) {
    input_switch merged = 0;
    for (size_t i = 0; i < state->raw_count; i++) {
        int part = part_meant(&state->raws[i], player, control);
        merged |= part < 0 ? 0 : state->raws[i].switches[part];
    }
    return merged;
}

float raw_strength(const input_state *state, int player, sc_control control) {
    float strongest = 0;
    for (size_t i = 0; i < state->raw_count; i++) {
        int part = part_meant(&state->raws[i], player, control);
        if (part >= 0)
            strongest = fmaxf(strongest, strength_of(state, &state->raws[i], part));
    }
    return strongest;
}

/* ---- The game's questions ---- */

static raw_state ask(const sc_engine *engine, uint32_t device, kif_pad_source source, int number) {
    const input_state *state = engine_is_open(engine) ? &engine->input->state : NULL;
    for (size_t i = 0; state && i < state->raw_count; i++) {
        const raw_state *raw = &state->raws[i];
        if (raw->device == device && kif_raw_source(raw->origin.index) == source &&
            number_at(raw->origin.index) == number)
            return *raw;
    }
    return (raw_state){0};
}

bool sc_raw_button_down(const sc_engine *engine, uint32_t device, int number) {
    return ask(engine, device, KIF_FROM_BUTTON, number).switches[0] & SWITCH_DOWN;
}

bool sc_raw_button_pressed(const sc_engine *engine, uint32_t device, int number) {
    return ask(engine, device, KIF_FROM_BUTTON, number).switches[0] & SWITCH_PRESSED;
}

bool sc_raw_button_released(const sc_engine *engine, uint32_t device, int number) {
    return ask(engine, device, KIF_FROM_BUTTON, number).switches[0] & SWITCH_RELEASED;
}

float sc_raw_axis(const sc_engine *engine, uint32_t device, int number) {
    return ask(engine, device, KIF_FROM_AXIS, number).value;
}

unsigned sc_raw_hat(const sc_engine *engine, uint32_t device, int number) {
    return (unsigned)ask(engine, device, KIF_FROM_HAT, number).value;
}
