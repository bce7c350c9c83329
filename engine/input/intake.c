#include "engine/input/intake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/input/input_system.h"

_Static_assert((int)SC_DEVICE_KEYBOARD == KIF_KEYBOARD && (int)SC_DEVICE_MOUSE == KIF_MOUSE &&
                   (int)SC_DEVICE_TOUCH == KIF_TOUCH && (int)SC_DEVICE_GAMEPAD == KIF_GAMEPAD &&
                   sizeof((sc_device){0}.name) == KIF_INPUT_NAME_BYTES,
               "a device is described alike on both sides");

/* ---- Telling the game what is plugged in ---- */

/* Devices close when we go away, but the game is told only if they are missing on our return. */
static void announce_players(input_intake *intake) {
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        player_slot *slot = &intake->slots[player];
        bool is_there = slot->parts > 0;
        if (is_there == slot->is_announced || (!is_there && intake->is_away))
            continue;
        slot->is_announced = is_there;
        intake_post(intake, NULL,
                    (sc_event){is_there ? SC_EVENT_GAMEPAD_ADDED : SC_EVENT_GAMEPAD_REMOVED,
                               .device = slot->pad.id, .player = player});
    }
}

/* A handheld's motor is a device of its own. */
static bool can_rumble(const input_intake *intake, const tracked_device *device) {
    for (int i = 0; device->player != NO_PLAYER && i < MAX_INPUT_DEVICES; i++) {
        const tracked_device *part = intake->devices[i];
        if (part && part->player == device->player && part->about.can_rumble)
            return true;
    }
    return device->about.can_rumble;
}

static sc_device describe(const input_intake *intake, const tracked_device *device) {
    const kif_input_device *about = &device->about;
    /* A board's lone button is no gamepad. */
    bool is_stray = about->is_attachment && device->player == NO_PLAYER;
    sc_device described = {about->id,
                           about->kinds & ~(is_stray ? KIF_GAMEPAD : 0),
                           device->player,
                           .can_rumble = can_rumble(intake, device),
                           .button_count = about->raw_counts[KIF_FROM_BUTTON],
                           .axis_count = about->raw_counts[KIF_FROM_AXIS],
                           .hat_count = about->raw_counts[KIF_FROM_HAT]};
    memcpy(described.name, about->name, sizeof described.name);
    return described;
}

void intake_publish_devices(input_intake *intake) {
    if (!intake->devices_changed || intake->is_away)
        return;
    intake->devices_changed = false;
    input_mailbox *mailbox = intake->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->setup.device_count = 0;
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        if (intake->devices[i]) {
            mailbox->setup.slots[mailbox->setup.device_count] = 1 + i;
            mailbox->setup.vendors[mailbox->setup.device_count] =
                kif_pad_vendor(&intake->devices[i]->about.model);
            mailbox->setup.devices[mailbox->setup.device_count++] =
                describe(intake, intake->devices[i]);
        }
    mailbox->setup_is_new = true;
    pthread_mutex_unlock(&mailbox->lock);
    intake_post(intake, NULL, (sc_event){.type = SC_EVENT_DEVICES_CHANGED});
}

static void publish_screen_and_keymap(input_intake *intake) {
    input_mailbox *mailbox = intake->mailbox;
    const kif_keymap *keymap = intake->source->keymap;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->setup.on_display = intake->on_display;
    for (int key = 0; keymap && key < KIF_KEYMAP_KEYS; key++)
        mailbox->setup.key_labels[key] = kif_keymap_label(keymap, key);
    mailbox->setup_is_new = true;
    pthread_mutex_unlock(&mailbox->lock);
}

static void assign_panels(input_intake *intake) {
    const kif_input_device *devices[MAX_INPUT_DEVICES];
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        devices[i] = intake->devices[i] ? &intake->devices[i]->about : NULL;
    panels_assign(&intake->panels, devices, MAX_INPUT_DEVICES, intake->panel_of);
}

static void report_panel(const input_intake *intake, int index) {
    const tracked_device *device = intake->devices[index];
    if (device && intake->panel_of[index] != NO_PANEL)
        kif_trace(intake->log, "%s at %s lies on %s", device->about.name, device->about.port,
                  intake->panels.items[intake->panel_of[index]].connector);
}

/* ---- The sink ---- */

/* The GUID is what a user needs to write a mapping. */
static void report_pad(const input_intake *intake, const tracked_device *pad) {
    char guid[2 * KIF_GUID_BYTES + 1];
    for (int i = 0; i < KIF_GUID_BYTES; i++)
        snprintf(guid + 2 * i, sizeof "00", "%02x", pad->about.model.guid[i]);
    if (pad->player == NO_PLAYER)
        kif_say(intake->log, "%s gives only raw controls: all %d players have a gamepad",
                pad->about.name, SC_MAX_PLAYERS);
    else
        kif_trace(intake->log, "player %d has %s, with GUID %s", pad->player, pad->about.name,
                  guid);
}

/* The model in 16 bits, less its version, which a firmware update changes. Saved bindings hold it,
 * so it can never be worked out in another way. */
static uint16_t model_digest(const kif_pad_model *model) {
    enum { BYTES_BEFORE_VERSION = 12, MULTIPLIER = 251 };
    uint16_t digest = model->name_checksum;
    for (int i = 0; i < BYTES_BEFORE_VERSION; i++)
        digest = (uint16_t)(digest * MULTIPLIER + model->guid[i]);
    return digest;
}

static bool is_tag_taken(const input_intake *intake, uint32_t tag) {
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        if (intake->devices[i] && intake->devices[i]->tag == tag)
            return true;
    return false;
}

static uint32_t choose_tag(const input_intake *intake, const kif_input_device *about) {
    uint16_t model = model_digest(&about->model);
    int twin = 0;
    while (twin < MAX_RAW_TWINS - 1 && is_tag_taken(intake, raw_tag(model, twin)))
        twin++;
    return raw_tag(model, twin);
}

static bool takes_a_seat(const kif_input_device *about) {
    return (about->kinds & KIF_GAMEPAD) && !about->is_attachment;
}

/* A handheld's nodes come and go in any order. Each may change whose the attachments are, and which
 * names are left for extra buttons. */
static void rejoin_parts(input_intake *intake, const kif_input_device *changed) {
    if (!changed->built_in && !changed->is_attachment)
        return;
    for (int i = 0; i < MAX_INPUT_DEVICES; i++) {
        tracked_device *part = intake->devices[i];
        if (part && part->about.is_extra)
            merge_release_pad(intake, part);
        if (part && part->about.is_attachment)
            part->player = players_find_built_in(intake->slots);
    }
}

static void add_device(kif_input_sink *sink, const kif_input_device *about) {
    input_intake *intake = (input_intake *)sink;
    int index = 0;
    while (index < MAX_INPUT_DEVICES && intake->devices[index])
        index++;
    tracked_device *device = index < MAX_INPUT_DEVICES ? malloc(sizeof *device) : NULL;
    if (!device) {
        kif_say(intake->log, "%s is not used: there is room for %d input devices", about->name,
                MAX_INPUT_DEVICES);
        return;
    }
    bool is_pad = takes_a_seat(about);
    *device = (tracked_device){*about, index, .tag = choose_tag(intake, about),
                               .player = is_pad ? players_seat(intake->slots, about) : NO_PLAYER};
    if (is_pad)
        report_pad(intake, device);
    intake->devices[index] = device;
    rejoin_parts(intake, about);
    assign_panels(intake);
    report_panel(intake, index);
    intake->devices_changed = true;
    announce_players(intake);
}

static void remove_device(kif_input_sink *sink, uint32_t id) {
    input_intake *intake = (input_intake *)sink;
    tracked_device *device = intake_find_device(intake, id);
    if (!device)
        return;
    merge_release_device(intake, device);
    if (device->player != NO_PLAYER && takes_a_seat(&device->about))
        players_unseat(&intake->slots[device->player], &device->about);
    intake->devices[device->index] = NULL;
    rejoin_parts(intake, &device->about);
    assign_panels(intake);
    free(device);
    intake->devices_changed = true;
    announce_players(intake);
}

static bool find_mapping(kif_input_sink *sink, const kif_pad_model *model, kif_pad_mapping *found) {
    input_mailbox *mailbox = ((input_intake *)sink)->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    const kif_pad_mapping *mapping = mappings_find(&mailbox->mappings, model);
    if (mapping)
        *found = *mapping;
    pthread_mutex_unlock(&mailbox->lock);
    return mapping != NULL;
}

void intake_init(input_intake *intake, input_mailbox *mailbox, const kif_log *log) {
    intake->sink = (kif_input_sink){add_device, remove_device, merge_take_event, find_mapping};
    intake->mailbox = mailbox;
    intake->log = log;
}

/* Also those that a test added behind the source's back. */
static void remove_all_devices(input_intake *intake) {
    intake->is_away = true;
    intake->source->ops->disconnect(intake->source);
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        if (intake->devices[i])
            remove_device(&intake->sink, intake->devices[i]->about.id);
}

void intake_free(input_intake *intake) {
    if (!intake->source)
        return;
    remove_all_devices(intake);
    intake->source->ops->close(intake->source);
}

/* ---- The console thread's calls ---- */

static input_requests take_requests(input_mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    input_requests requests = mailbox->requests;
    mailbox->requests = (input_requests){0};
    pthread_mutex_unlock(&mailbox->lock);
    return requests;
}

void intake_serve_requests(input_intake *intake) {
    kif_input *source = intake->source;
    input_requests requests = take_requests(intake->mailbox);
    if (requests.remap)
        source->ops->remap(source);
    for (int i = 0; i < MAX_INPUT_DEVICES; i++) {
        const tracked_device *device = intake->devices[i];
        if (device && device->player != NO_PLAYER && requests.has_rumble[device->player])
            source->ops->rumble(source, device->about.id, &requests.rumbles[device->player]);
    }
}

bool input_connect(input_system *input, kif_session *session, sc_error *error) {
    input_intake *intake = &input->intake;
    take_requests(intake->mailbox); /* they were for devices that have been closed since */
    if (!intake->source->ops->connect(intake->source, session, error))
        return false;
    intake->is_away = false;
    announce_players(intake);
    publish_screen_and_keymap(intake);
    intake_publish_devices(intake);
    return true;
}

void input_disconnect(input_system *input) {
    remove_all_devices(&input->intake);
}

void input_set_hotkeys_only(input_system *input, bool on) {
    input_intake *intake = &input->intake;
    if (on == intake->hotkeys_only)
        return;
    intake->hotkeys_only = false;
    merge_restate(intake, on ? KIF_UP : KIF_FOUND_DOWN);
    intake->hotkeys_only = on;
}

void input_set_placement(input_system *input, const placement *on_display) {
    input->intake.on_display = *on_display;
    publish_screen_and_keymap(&input->intake);
}

void input_set_panels(input_system *input, const input_panels *panels) {
    input->intake.panels = *panels;
    assign_panels(&input->intake);
    for (int i = 0; i < MAX_INPUT_DEVICES; i++)
        report_panel(&input->intake, i);
}
