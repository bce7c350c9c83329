/* Turns the events of many devices into those of one keyboard and a pad a player. */
#include "engine/input/input_system.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/base/utf8.h"

_Static_assert((int)SC_KEY_COUNT == KIF_KEY_COUNT &&
                   (int)SC_MOUSE_BUTTON_COUNT == KIF_MOUSE_BUTTON_COUNT &&
                   (int)SC_BUTTON_COUNT == KIF_PAD_FIRST_AXIS &&
                   (int)SC_BUTTON_COUNT + SC_AXIS_COUNT == KIF_PAD_CONTROL_COUNT,
               "controls are numbered alike on both sides");

static void post_message(input_intake *intake, const kif_input_event *cause,
                         input_message message) {
    if (cause && intake->hotkeys_only)
        return;
    message.time = cause ? cause->time : kif_now();
    if (cause) {
        message.slot = 1 + intake_find_device(intake, cause->device)->index;
        message.event.device = cause->device;
        message.is_found = cause->press == KIF_FOUND_DOWN;
        message.is_absolute = cause->type == KIF_INPUT_POINT;
    }
    pthread_mutex_lock(&intake->mailbox->lock);
    input_queue_push(&intake->mailbox->queue, &message);
    pthread_mutex_unlock(&intake->mailbox->lock);
    intake->news.has_events = true;
}

void intake_post(input_intake *intake, const kif_input_event *cause, sc_event event) {
    post_message(intake, cause, (input_message){.event = event});
}

/* Notes what one device holds. True if it is the first to press or the last to let go. */
static bool changes_merged(bool *held, uint8_t *holders, kif_press press) {
    bool is_down = press != KIF_UP;
    if (*held == is_down)
        return false;
    *held = is_down;
    *holders += is_down ? 1 : -1;
    return *holders == is_down;
}

/* ---- Keys ---- */

/* The VT that this key asks for, given what else is held; or 0. */
static int wanted_vt(const input_intake *intake, int key) {
    const merged_key *keys = intake->keys;
    if (!(keys[SC_KEY_LEFT_CTRL].holders + keys[SC_KEY_RIGHT_CTRL].holders) ||
        !(keys[SC_KEY_LEFT_ALT].holders + keys[SC_KEY_RIGHT_ALT].holders))
        return 0;
    if (key >= SC_KEY_F1 && key <= SC_KEY_F10)
        return key - SC_KEY_F1 + 1;
    return key == SC_KEY_F11 ? 11 : key == SC_KEY_F12 ? 12 : 0;
}

/* False if the game should not hear of it. */
static bool merge_key_change(input_intake *intake, tracked_device *device,
                             const kif_input_event *event) {
    merged_key *key = &intake->keys[event->code];
    if (event->press == KIF_REPEAT)
        return device->keys[event->code] && !key->is_found && !key->is_hidden;
    if (!changes_merged(&device->keys[event->code], &key->holders, event->press))
        return false;
    if (event->press != KIF_UP) {
        int vt = wanted_vt(intake, event->code);
        key->is_hidden = vt != 0;
        key->is_found = event->press == KIF_FOUND_DOWN;
        if (vt && !key->is_found)
            intake->news.switch_to_vt = vt;
    }
    return !key->is_hidden;
}

static sc_event typing_text_event(uint32_t character) {
    sc_event event = {.type = SC_EVENT_TEXT};
    kif_utf8_encode(character, event.text);
    return event;
}

int typing_key_events(kif_keymap *keymap, int key, kif_press press,
                      sc_event events[MAX_KEY_EVENTS]) {
    static const sc_event_type types[] = {[KIF_UP] = SC_EVENT_KEY_UP,
                                          [KIF_DOWN] = SC_EVENT_KEY_DOWN,
                                          [KIF_REPEAT] = SC_EVENT_KEY_REPEAT,
                                          [KIF_FOUND_DOWN] = SC_EVENT_KEY_DOWN};
    uint32_t typed[KIF_MAX_TYPED];
    int count = keymap ? kif_keymap_type(keymap, key, press, typed) : 0;
    /* All that these can type is an accent that was waiting, which belongs before them. */
    bool comes_last = key == SC_KEY_ENTER || key == SC_KEY_TAB || key == SC_KEY_ESCAPE;
    events[comes_last ? count : 0] = (sc_event){.type = types[press], .key = key};
    for (int i = 0; i < count; i++)
        events[!comes_last + i] = typing_text_event(typed[i]);
    return 1 + count;
}

static void post_key(input_intake *intake, const kif_input_event *cause, kif_keymap *keymap) {
    sc_event events[MAX_KEY_EVENTS];
    int count = typing_key_events(keymap, cause->code, cause->press, events);
    for (int i = 0; i < count; i++)
        intake_post(intake, cause, events[i]);
}

/* ---- The mouse and touch ---- */

static void post_mouse_button(input_intake *intake, const kif_input_event *cause) {
    intake_post(intake, cause,
                (sc_event){cause->press == KIF_UP ? SC_EVENT_MOUSE_UP : SC_EVENT_MOUSE_DOWN,
                           .mouse_button = cause->code});
}

static void post_position(input_intake *intake, const kif_input_event *cause, sc_event event) {
    const tracked_device *device = intake_find_device(intake, cause->device);
    int panel = device ? intake->panel_of[device->index] : NO_PANEL;
    const placement *place =
        panel == NO_PANEL ? &intake->on_display : &intake->panels.items[panel].on_display;
    if (panel != NO_PANEL && place->box.width == 0 && event.type != SC_EVENT_TOUCH_UP)
        return; /* its monitor has gone */
    sc_vec2 point = position_in_picture(place, &intake->calibration, (sc_vec2){cause->x, cause->y});
    event.x = point.x;
    event.y = point.y;
    intake_post(intake, cause, event);
}

static void post_contact(input_intake *intake, const tracked_device *device,
                         const kif_input_event *cause) {
    bool was_down = device->contacts[cause->code], is_down = cause->press != KIF_UP;
    if (!was_down && !is_down)
        return;
    sc_event_type type = !is_down   ? SC_EVENT_TOUCH_UP
                         : was_down ? SC_EVENT_TOUCH_MOVE
                                    : SC_EVENT_TOUCH_DOWN;
    post_position(intake, cause,
                  (sc_event){type, .touch = device->index * KIF_MAX_CONTACTS + cause->code});
}

/* ---- Gamepads ---- */

static void post_pad(input_intake *intake, const kif_input_event *cause, int player, float value) {
    sc_event event = {.player = player};
    if (cause->code >= KIF_PAD_FIRST_AXIS) {
        event.type = SC_EVENT_AXIS;
        event.axis = cause->code - KIF_PAD_FIRST_AXIS;
        event.value = value;
    } else {
        event.type = value != 0 ? SC_EVENT_BUTTON_DOWN : SC_EVENT_BUTTON_UP;
        event.button = cause->code;
    }
    intake_post(intake, cause, event);
}

/* Beside a part that has face buttons, an extra one takes the spare names that are left. */
static int place_extra_button(uint32_t taken, int button) {
    static const uint8_t spare[] = {SC_BUTTON_PADDLE_1, SC_BUTTON_PADDLE_2, SC_BUTTON_PADDLE_3,
                                    SC_BUTTON_PADDLE_4, SC_BUTTON_MISC,     SC_BUTTON_TOUCHPAD};
    if (!(taken >> SC_BUTTON_SOUTH & 1))
        return button;
    for (size_t i = 0; i < sizeof spare; i++)
        if (!(taken >> spare[i] & 1) && button-- == 0)
            return spare[i];
    return -1;
}

static void merge_pad(input_intake *intake, tracked_device *device, kif_input_event event) {
    bool is_axis = event.type == KIF_INPUT_PAD_AXIS;
    float value = event.press == KIF_UP ? 0 : is_axis ? event.x : 1;
    if (device->player == NO_PLAYER)
        return;
    if (device->about.is_extra && event.is_guess)
        event.code = place_extra_button(intake->slots[device->player].controls, event.code);
    if (event.code < 0 || device->pad[event.code] == value)
        return;
    device->pad[event.code] = value;
    if (!is_axis)
        intake->news.quit |= chord_take(&intake->chords, intake->mailbox, device->player, &event);
    post_pad(intake, &event, device->player, value);
}

/* ---- Raw controls ---- */

static void post_raw(input_intake *intake, const tracked_device *device,
                     const kif_input_event *cause, float value) {
    input_message message = raw_message(cause->code, value);
    message.event.player = device->player;
    message.raw.tag = device->tag;
    message.raw.is_named = device->raw_is_named[cause->code];
    message.raw.is_guess = cause->is_guess;
    for (int i = 0; device->player != NO_PLAYER && i < device->index; i++) {
        const tracked_device *part = intake->devices[i];
        if (part && part->player == device->player)
            message.raw.number_in_pad += part->about.raw_counts[kif_raw_source(cause->code)];
    }
    post_message(intake, cause, message);
}

static void merge_raw(input_intake *intake, tracked_device *device, const kif_input_event *event) {
    if (device->raw[event->code] == event->x)
        return;
    device->raw[event->code] = event->x;
    /* A pad's names need a player, and an extra button may have found none free. */
    bool has_names = device->player != NO_PLAYER &&
                     (!device->about.is_extra ||
                      place_extra_button(intake->slots[device->player].controls, event->code) >= 0);
    if (event->press != KIF_UP)
        device->raw_is_named[event->code] = event->is_named && has_names;
    post_raw(intake, device, event, event->x);
}

/* ---- All of them ---- */

static void merge_event(input_intake *intake, tracked_device *device,
                        const kif_input_event *event) {
    int code = event->code;
    switch (event->type) {
    case KIF_INPUT_KEY:
        if (merge_key_change(intake, device, event))
            post_key(intake, event, intake->source->keymap);
        break;
    case KIF_INPUT_TEXT:
        intake_post(intake, event, typing_text_event(code));
        break;
    case KIF_INPUT_MOUSE_BUTTON:
        if (device->mouse_buttons[code] != (event->press != KIF_UP))
            post_mouse_button(intake, event);
        device->mouse_buttons[code] = event->press != KIF_UP;
        break;
    case KIF_INPUT_MOTION:
        intake_post(intake, event, (sc_event){SC_EVENT_MOUSE_MOVE, .dx = event->x, .dy = event->y});
        break;
    case KIF_INPUT_POINT:
        post_position(intake, event, (sc_event){.type = SC_EVENT_MOUSE_MOVE});
        break;
    case KIF_INPUT_WHEEL:
        intake_post(intake, event, (sc_event){SC_EVENT_WHEEL, .dx = event->x, .dy = event->y});
        break;
    case KIF_INPUT_CONTACT:
        post_contact(intake, device, event);
        device->contacts[code] = event->press != KIF_UP;
        break;
    case KIF_INPUT_PAD_BUTTON:
    case KIF_INPUT_PAD_AXIS:
        merge_pad(intake, device, *event);
        break;
    case KIF_INPUT_RAW:
        merge_raw(intake, device, event);
        break;
    }
}

tracked_device *intake_find_device(const input_intake *intake, uint32_t id) {
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        if (intake->devices[i] && intake->devices[i]->about.id == id)
            return intake->devices[i];
    return NULL;
}

void merge_take_event(kif_input_sink *sink, const kif_input_event *event) {
    input_intake *intake = (input_intake *)sink;
    tracked_device *device = intake_find_device(intake, event->device);
    if (device)
        merge_event(intake, device, event);
}

input_news input_dispatch(input_system *input) {
    input_intake *intake = &input->intake;
    intake->source->ops->dispatch(intake->source);
    if (kif_eventfd_clear(intake->mailbox->wake_fd))
        intake_serve_requests(intake);
    if (intake->devices_changed)
        intake_publish_devices(intake);
    intake->news.quit |= chord_is_due(&intake->chords, intake->mailbox);
    input_news news = intake->news;
    intake->news = (input_news){0};
    return news;
}

static void release_each(input_intake *intake, tracked_device *device, kif_input_type type,
                         int first, int end) {
    kif_input_event release = {type, device->about.id, kif_now(), .press = KIF_UP};
    for (release.code = first; release.code < end; release.code++)
        merge_event(intake, device, &release);
}

void merge_release_pad(input_intake *intake, tracked_device *device) {
    release_each(intake, device, KIF_INPUT_PAD_BUTTON, 0, KIF_PAD_FIRST_AXIS);
    release_each(intake, device, KIF_INPUT_PAD_AXIS, KIF_PAD_FIRST_AXIS, KIF_PAD_CONTROL_COUNT);
}

void merge_release_device(input_intake *intake, tracked_device *device) {
    release_each(intake, device, KIF_INPUT_KEY, 0, KIF_KEY_COUNT);
    release_each(intake, device, KIF_INPUT_MOUSE_BUTTON, 0, KIF_MOUSE_BUTTON_COUNT);
    release_each(intake, device, KIF_INPUT_CONTACT, 0, KIF_MAX_CONTACTS);
    merge_release_pad(intake, device);
    release_each(intake, device, KIF_INPUT_RAW, 0, KIF_RAW_COUNT);
}

/* A finger that is still down afterwards stays unseen until it lands again. */
static void restate_device(input_intake *intake, const tracked_device *device, kif_press press) {
    kif_input_event cause = {.device = device->about.id, .time = kif_now(), .press = press};
    for (cause.code = 0; cause.code < KIF_KEY_COUNT; cause.code++)
        if (device->keys[cause.code] && !intake->keys[cause.code].is_hidden) {
            intake->keys[cause.code].is_found = true;
            post_key(intake, &cause, NULL);
        }
    for (cause.code = 0; cause.code < KIF_MOUSE_BUTTON_COUNT; cause.code++)
        if (device->mouse_buttons[cause.code])
            post_mouse_button(intake, &cause);
    for (cause.code = 0; press == KIF_UP && cause.code < KIF_MAX_CONTACTS; cause.code++)
        post_contact(intake, device, &cause);
    for (cause.code = 0; cause.code < KIF_PAD_CONTROL_COUNT; cause.code++)
        if (device->pad[cause.code] != 0)
            post_pad(intake, &cause, device->player, press == KIF_UP ? 0 : device->pad[cause.code]);
    for (cause.code = 0; cause.code < KIF_RAW_COUNT; cause.code++)
        if (device->raw[cause.code] != 0)
            post_raw(intake, device, &cause, press == KIF_UP ? 0 : device->raw[cause.code]);
}

void merge_restate(input_intake *intake, kif_press press) {
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        if (intake->devices[i])
            restate_device(intake, intake->devices[i], press);
}
