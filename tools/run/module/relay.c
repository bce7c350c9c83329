#include "tools/run/module/relay.h"

#include <string.h>

#include "tools/run/module/host.h"
#include "tools/run/module/message_box.h"
#include "tools/run/module/stage.h"

enum { CAPACITY = 2048, MAX_HELD_BACK = 64 };
static const float LONGEST_RUMBLE = 30; /* SDL stops it when its time is up */

/* Under the host's lock. */
static struct {
    message items[CAPACITY];
    unsigned written, taken;
    bool is_stirred, has_overflowed, is_unfocused;
    relay_setup setup;
    unsigned warps_asked, warps_made;
    sc_vec2 warp_to;
    struct {
        bool is_new;
        float heavy, light;
    } rumbles[SC_MAX_PLAYERS];
} shared;

/* The host's: releases of a script's taps, which a program that polls would otherwise miss. */
static sc_event held_back[MAX_HELD_BACK];
static int held_back_count;

/* ---- The host ---- */

static void post(message added) {
    bool is_full = shared.written - shared.taken == CAPACITY;
    shared.has_overflowed |= is_full;
    shared.taken += is_full;
    shared.items[shared.written++ % CAPACITY] = added;
    host_signal();
}

static void post_event(sc_engine *engine, sc_event event) {
    bool is_mouse = event.type >= SC_EVENT_MOUSE_MOVE && event.type <= SC_EVENT_MOUSE_UP;
    if (is_mouse)
        stage_note_pointer();
    if (message_box_take(&event))
        return;
    sc_vec2 place = stage_to_window(engine, sc_v2(event.x, event.y));
    event.x = place.x;
    event.y = place.y;
    post((message){MESSAGE_INPUT, event, stage_window_size(engine), shared.warps_made});
}

static void post_held_back(sc_engine *engine) {
    for (int i = 0; i < held_back_count; i++)
        post_event(engine, held_back[i]);
    held_back_count = 0;
}

static bool ends_a_tap(const sc_engine *engine, const sc_event *event) {
    return (event->type == SC_EVENT_KEY_UP && sc_key_pressed(engine, event->key)) ||
           (event->type == SC_EVENT_MOUSE_UP && sc_mouse_pressed(engine, event->mouse_button)) ||
           (event->type == SC_EVENT_BUTTON_UP &&
            sc_button_pressed(engine, event->player, event->button));
}

/* Labels are capitals. Other alphabets than Latin would leave a game without its W, A, S and D. */
static uint32_t character_of(sc_label label) {
    const unsigned char *text = (const unsigned char *)label.text;
    uint32_t character = strlen(label.text) == 1 ? text[0] : 0;
    if (strlen(label.text) == 2 && (text[0] == 0xc2 || text[0] == 0xc3))
        character = (text[0] & 3u) << 6 | (text[1] & 0x3fu);
    bool is_capital = (character >= 'A' && character <= 'Z') ||
                      (character >= 0xc0 && character <= 0xde && character != 0xd7);
    return is_capital ? character + ('a' - 'A') : character;
}

static void survey_devices(const sc_engine *engine) {
    relay_setup *setup = &shared.setup;
    setup->version++;
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        setup->has_pad[player] = sc_gamepad_connected(engine, player);
        setup->pads[player] = (sc_device){.name = "Gamepad"};
    }
    const sc_device *device;
    for (int i = 0; (device = sc_get_device(engine, i)); i++) {
        setup->has_touch |= (device->kinds & SC_DEVICE_TOUCH) != 0;
        if (device->player >= 0 && !setup->pads[device->player].id)
            setup->pads[device->player] = *device;
    }
    for (int key = 0; key < RELAYED_KEYS; key++)
        setup->characters[key] =
            character_of(sc_control_label(engine, (sc_control){SC_CONTROL_KEY, key}));
}

void relay_tick(sc_engine *engine, bool is_scripted) {
    sc_begin_tick(engine);
    host_lock();
    bool has_new_devices = shared.setup.version == 0;
    post_held_back(engine);
    for (sc_event event; sc_next_event(engine, &event);) {
        has_new_devices |=
            event.type >= SC_EVENT_GAMEPAD_ADDED && event.type <= SC_EVENT_DEVICES_CHANGED;
        if (is_scripted && held_back_count < MAX_HELD_BACK && ends_a_tap(engine, &event)) {
            held_back[held_back_count++] = event;
            continue;
        }
        post_held_back(engine);
        post_event(engine, event);
    }
    if (has_new_devices)
        survey_devices(engine);
    host_unlock();
}

void relay_set_focus(bool has_focus) {
    if (has_focus == shared.is_unfocused)
        post((message){.kind = has_focus ? MESSAGE_FOCUS_GAINED : MESSAGE_FOCUS_LOST});
    shared.is_unfocused = !has_focus;
}

void relay_quit(void) {
    post((message){.kind = MESSAGE_QUIT});
}

void relay_requests(sc_engine *engine) {
    if (shared.warps_made != shared.warps_asked) {
        sc_vec2 place = stage_to_picture(engine, shared.warp_to);
        sc_move_pointer(engine, place.x, place.y);
        shared.warps_made = shared.warps_asked;
    }
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        if (shared.rumbles[player].is_new)
            sc_rumble(engine, player, shared.rumbles[player].heavy, shared.rumbles[player].light,
                      LONGEST_RUMBLE);
        shared.rumbles[player].is_new = false;
    }
}

/* ---- The program ---- */

/* A program that has not listened for long has lost releases, so all its keys are let go. */
bool relay_take(message *taken) {
    host_lock();
    bool has_one = shared.taken != shared.written;
    if (shared.has_overflowed) {
        *taken = (message){.kind = MESSAGE_FOCUS_LOST};
        shared.items[shared.taken % CAPACITY] = (message){.kind = MESSAGE_FOCUS_GAINED};
        shared.has_overflowed = false;
    } else if (has_one) {
        *taken = shared.items[shared.taken++ % CAPACITY];
    }
    host_unlock();
    return has_one;
}

bool relay_take_setup(relay_setup *copy) {
    host_lock();
    bool has_changed = copy->version != shared.setup.version;
    if (has_changed)
        *copy = shared.setup;
    host_unlock();
    return has_changed;
}

void relay_wait(double seconds) {
    host_lock();
    if (shared.taken == shared.written && !shared.is_stirred)
        host_wait(seconds);
    shared.is_stirred = false;
    host_unlock();
}

void relay_stir(void) {
    host_lock();
    shared.is_stirred = true;
    host_signal();
    host_unlock();
}

unsigned relay_warp(sc_vec2 in_window) {
    host_lock();
    shared.warp_to = in_window;
    unsigned warps = ++shared.warps_asked;
    host_signal();
    host_unlock();
    return warps;
}

void relay_rumble(int player, float heavy, float light) {
    host_lock();
    shared.rumbles[player].is_new = true;
    shared.rumbles[player].heavy = heavy;
    shared.rumbles[player].light = light;
    host_signal();
    host_unlock();
}
