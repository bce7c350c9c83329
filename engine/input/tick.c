/* The controller's half of input: it takes in each tick's events, and answers the game's calls. */
#include <math.h>

#include "engine/base/util.h"
#include "engine/files/search.h"
#include "engine/input/input_system.h"
#include "engine/input/names.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/file/file.h"

#define MAX_DEAD_ZONE 0.9f
#define MAX_RUMBLE_SECONDS 30

/* ---- A tick ---- */

/* Actions follow each message, so that they too see a tap that is shorter than the tick. */
static void apply(input_system *input, input_message message, double seconds, double age) {
    input->last_event_time = fmax(input->last_event_time, seconds - fmax(age, 0));
    message.event.time = input->last_event_time;
    state_apply(&input->state, &message);
    if (message.event.type == SC_EVENT_MOUSE_MOVE || message.event.type == SC_EVENT_TOUCH_MOVE)
        return;
    do
        actions_follow(&input->actions, &input->state, seconds, message.is_found);
    while (state_release_wheel(&input->state));
}

static void take_mail(input_system *input, double seconds) {
    input_mailbox *mailbox = &input->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    input_queue full = mailbox->queue;
    mailbox->queue = (input_queue){input->taken.messages, .capacity = input->taken.capacity};
    input->taken = full;
    if (mailbox->setup_is_new)
        state_set_up(&input->state, &mailbox->setup);
    mailbox->setup_is_new = false;
    pthread_mutex_unlock(&mailbox->lock);

    int64_t now = kif_now();
    for (int i = 0; i < full.count; i++)
        apply(input, full.messages[i], seconds, (double)(now - full.messages[i].time) / KIF_SECOND);
}

/* A script's keys type as they do on a US keyboard, wherever it runs. */
static void play_key(input_system *input, const sc_event *event, double seconds) {
    bool is_down = input->state.keys[event->key] & SWITCH_DOWN;
    kif_press press = event->type == SC_EVENT_KEY_UP     ? KIF_UP
                      : event->type == SC_EVENT_KEY_DOWN ? KIF_DOWN
                                                         : KIF_REPEAT;
    if (press == (is_down ? KIF_DOWN : KIF_REPEAT))
        return;
    sc_event events[MAX_KEY_EVENTS];
    int count = typing_key_events(input->script_keymap, event->key, press, events);
    for (int i = 0; i < count; i++)
        apply(input, (input_message){.event = events[i]}, seconds, 0);
}

static bool asks_to_quit(const input_system *input, const sc_event *event) {
    if (event->type != SC_EVENT_BUTTON_DOWN)
        return event->type == SC_EVENT_NONE;
    uint32_t held = 0;
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        held |= (uint32_t)(input->state.pads[event->player].buttons[button] & SWITCH_DOWN)
                << button;
    /* Only this thread writes the chord, so it needs no lock to read it. */
    return completes_chord(input->mailbox.quit_chord, held, event->button);
}

static bool play_script(input_system *input, uint64_t tick, double seconds) {
    bool quits = false;
    for (const input_message *message; (message = script_next(&input->script, tick));) {
        if (message->event.key != SC_KEY_NONE)
            play_key(input, &message->event, seconds);
        else if (message->event.type != SC_EVENT_NONE)
            apply(input, *message, seconds, 0);
        quits |= asks_to_quit(input, &message->event);
    }
    return quits;
}

bool input_begin_tick(input_system *input, uint64_t tick, double seconds) {
    state_begin_tick(&input->state);
    actions_begin_tick(&input->actions, seconds);
    take_mail(input, seconds);
    return play_script(input, tick, seconds);
}

uint64_t input_next_busy_tick(input_system *input, uint64_t tick) {
    pthread_mutex_lock(&input->mailbox.lock);
    bool has_mail = input->mailbox.queue.count > 0;
    pthread_mutex_unlock(&input->mailbox.lock);
    uint64_t scripted = script_next_tick(&input->script);
    return has_mail || scripted < tick ? tick : scripted;
}

/* ---- Keys and text. A question changes nothing, so jobs may ask it too. ---- */

static const input_state *state_of(const sc_engine *engine) {
    return engine_is_open(engine) ? &engine->input->state : NULL;
}

/* 0 for a control or a player that does not exist. */
static input_switch switch_of(const sc_engine *engine, int player, sc_control_kind kind, int code) {
    sc_control control = {kind, code};
    player_range range = players_meant(player);
    input_switch merged = 0;
    const input_state *state = state_of(engine);
    for (int one = range.first; state && one < range.end && control_exists(control); one++)
        merged |= state_switch(state, one, control);
    return merged;
}

bool sc_key_down(const sc_engine *engine, sc_key key) {
    return switch_of(engine, 0, SC_CONTROL_KEY, key) & SWITCH_DOWN;
}

bool sc_key_pressed(const sc_engine *engine, sc_key key) {
    return switch_of(engine, 0, SC_CONTROL_KEY, key) & SWITCH_PRESSED;
}

bool sc_key_released(const sc_engine *engine, sc_key key) {
    return switch_of(engine, 0, SC_CONTROL_KEY, key) & SWITCH_RELEASED;
}

bool sc_key_repeated(const sc_engine *engine, sc_key key) {
    return switch_of(engine, 0, SC_CONTROL_KEY, key) & SWITCH_REPEATED;
}

unsigned sc_modifiers(const sc_engine *engine) {
    return state_of(engine) ? state_modifiers(state_of(engine)) : 0;
}

const char *sc_typed_text(const sc_engine *engine) {
    const input_state *state = state_of(engine);
    return state && state->text_length > 0 ? state->text : "";
}

/* ---- The mouse and touch ---- */

sc_mouse sc_get_mouse(const sc_engine *engine) {
    return state_of(engine) ? state_of(engine)->mouse : (sc_mouse){0};
}

bool sc_mouse_down(const sc_engine *engine, sc_mouse_button button) {
    return switch_of(engine, 0, SC_CONTROL_MOUSE, button) & SWITCH_DOWN;
}

bool sc_mouse_pressed(const sc_engine *engine, sc_mouse_button button) {
    return switch_of(engine, 0, SC_CONTROL_MOUSE, button) & SWITCH_PRESSED;
}

bool sc_mouse_released(const sc_engine *engine, sc_mouse_button button) {
    return switch_of(engine, 0, SC_CONTROL_MOUSE, button) & SWITCH_RELEASED;
}

void sc_show_pointer(sc_engine *engine, bool shown) {
    if (may_call(engine))
        engine->input->pointer_is_wanted = shown;
}

void sc_move_pointer(sc_engine *engine, float x, float y) {
    if (may_call(engine) && isfinite(x) && isfinite(y))
        state_place_pointers(&engine->input->state, (sc_vec2){x, y});
}

const sc_pointer *sc_get_pointer(const sc_engine *engine, int index) {
    const input_state *state = state_of(engine);
    if (!state || index < 0)
        return NULL;
    for (int i = 0; i < state->setup.device_count; i++)
        if ((state->setup.devices[i].kinds & SC_DEVICE_MOUSE) && index-- == 0)
            return &state->pointers[state->setup.slots[i]];
    return index == 0 && state->script_has_pointer ? &state->pointers[SCRIPT_SLOT] : NULL;
}

const sc_touch *sc_get_touch(const sc_engine *engine, int index) {
    const input_state *state = state_of(engine);
    return state && index >= 0 && index < state->touch_count ? &state->touches[index].touch : NULL;
}

/* ---- Gamepads ---- */

static input_switch plug_of(const sc_engine *engine, int player) {
    player_range range = players_meant(player);
    input_switch merged = 0;
    for (int one = range.first; state_of(engine) && one < range.end; one++)
        merged |= state_of(engine)->pads[one].plug;
    return merged;
}

bool sc_gamepad_connected(const sc_engine *engine, int player) {
    return plug_of(engine, player) & SWITCH_DOWN;
}

bool sc_gamepad_unplugged(const sc_engine *engine, int player) {
    return plug_of(engine, player) & SWITCH_RELEASED;
}

bool sc_button_down(const sc_engine *engine, int player, sc_button button) {
    return switch_of(engine, player, SC_CONTROL_BUTTON, button) & SWITCH_DOWN;
}

bool sc_button_pressed(const sc_engine *engine, int player, sc_button button) {
    return switch_of(engine, player, SC_CONTROL_BUTTON, button) & SWITCH_PRESSED;
}

bool sc_button_released(const sc_engine *engine, int player, sc_button button) {
    return switch_of(engine, player, SC_CONTROL_BUTTON, button) & SWITCH_RELEASED;
}

float sc_axis_value(const sc_engine *engine, int player, sc_axis axis) {
    if (!engine_is_open(engine))
        return 0;
    player_range range = players_meant(player);
    float furthest = 0;
    for (int one = range.first; one < range.end && (unsigned)axis < SC_AXIS_COUNT; one++) {
        float value = state_axis(&engine->input->state, one, axis);
        if (fabsf(value) > fabsf(furthest))
            furthest = value;
    }
    return furthest;
}

void sc_set_dead_zones(sc_engine *engine, float sticks, float triggers) {
    if (!may_call(engine))
        return;
    engine->input->state.stick_dead_zone = clamp_float(sticks, 0, MAX_DEAD_ZONE);
    engine->input->state.trigger_dead_zone = clamp_float(triggers, 0, MAX_DEAD_ZONE);
}

void sc_rumble(sc_engine *engine, int player, float heavy, float light, float seconds) {
    if (!is_player(player) || !sc_gamepad_connected(engine, player))
        return;
    input_mailbox *mailbox = &engine->input->mailbox;
    kif_rumble rumble = {clamp_float(heavy, 0, 1), clamp_float(light, 0, 1),
                         (int)lroundf(clamp_float(seconds, 0, MAX_RUMBLE_SECONDS) * 1000)};
    pthread_mutex_lock(&mailbox->lock);
    mailbox->requests.has_rumble[player] = true;
    mailbox->requests.rumbles[player] = rumble;
    pthread_mutex_unlock(&mailbox->lock);
    kif_eventfd_signal(mailbox->wake_fd);
}

void sc_set_quit_chord(sc_engine *engine, uint32_t buttons) {
    if (!may_call(engine))
        return;
    input_mailbox *mailbox = &engine->input->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->quit_chord = buttons;
    pthread_mutex_unlock(&mailbox->lock);
}

static bool hand_over_mappings(input_mailbox *mailbox, const mapping_table *table) {
    pthread_mutex_lock(&mailbox->lock);
    bool is_added = mappings_append(&mailbox->mappings, table);
    mailbox->requests.remap = true;
    pthread_mutex_unlock(&mailbox->lock);
    kif_eventfd_signal(mailbox->wake_fd);
    return is_added;
}

/* A file at the very path comes first, as it did before mappings could be assets. */
static bool read_mappings(sc_engine *engine, const char *name, mapping_table *table,
                          sc_error *error) {
    if (kif_is_file(name))
        return mappings_read_file(table, name, false, &engine->log, error);
    asset_file file;
    if (!search_open(engine->search, name, &file, error))
        return false;
    bool is_read =
        mappings_read_memory(table, file.name, file.bytes, file.size, false, &engine->log, error);
    asset_file_close(&file);
    return is_read;
}

bool sc_load_gamepad_mappings(sc_engine *engine, const char *path, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    if (!path)
        return fail_invalid(error, "sc_load_gamepad_mappings needs a path");
    mapping_table table = {0};
    bool is_loaded = read_mappings(engine, path, &table, error) &&
                     (hand_over_mappings(&engine->input->mailbox, &table) || fail_no_memory(error));
    mappings_free(&table);
    return is_loaded;
}

/* ---- Any device ---- */

const sc_device *sc_get_device(const sc_engine *engine, int index) {
    if (!engine_is_open(engine))
        return NULL;
    const input_setup *setup = &engine->input->state.setup;
    return index >= 0 && index < setup->device_count ? &setup->devices[index] : NULL;
}

bool sc_next_event(sc_engine *engine, sc_event *event) {
    if (!may_call(engine))
        return false;
    input_state *state = &engine->input->state;
    if (!event || state->events_read == state->event_count)
        return false;
    *event = state->events[state->events_read++];
    return true;
}

static pressed_control earlier_of(pressed_control one, pressed_control other) {
    return other.control.kind && (!one.control.kind || other.order < one.order) ? other : one;
}

sc_control sc_pressed_control(const sc_engine *engine, int player) {
    if (!engine_is_open(engine))
        return (sc_control){0};
    const pressed_control *pressed = engine->input->state.first_pressed;
    pressed_control first = pressed[KEYBOARD_AND_MOUSE];
    player_range range = players_meant(player);
    for (int one = range.first; one < range.end; one++)
        first = earlier_of(first, pressed[one]);
    if (is_player(player) && !sc_gamepad_connected(engine, player))
        first = earlier_of(first, pressed[SHARED_PADS]);
    return first.control;
}
