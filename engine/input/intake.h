/* The console thread's half of input: the sink that the devices speak to. It merges them into one
 * keyboard and a pad for each player, spots the hotkeys, and posts the rest. */
#ifndef ENGINE_INPUT_INTAKE_H
#define ENGINE_INPUT_INTAKE_H

#include "engine/input/chord.h"
#include "engine/input/coordinates.h"
#include "engine/input/input.h"
#include "engine/input/mailbox.h"
#include "engine/input/players.h"

typedef struct tracked_device {
    kif_input_device about;
    int index; /* in `devices` */
    int player;
    uint32_t tag; /* names it in bindings */
    /* What it holds. */
    bool keys[SC_KEY_COUNT];
    bool mouse_buttons[SC_MOUSE_BUTTON_COUNT];
    bool contacts[KIF_MAX_CONTACTS];
    float pad[KIF_PAD_CONTROL_COUNT];
    float raw[KIF_RAW_COUNT];
    bool raw_is_named[KIF_RAW_COUNT];
} tracked_device;

typedef struct merged_key {
    uint8_t holders;
    bool is_found;  /* it was down already, so its repeats are not the game's either */
    bool is_hidden; /* it asked for a VT switch */
} merged_key;

typedef struct input_intake {
    kif_input_sink sink;
    const kif_log *log;
    input_mailbox *mailbox;
    kif_input *source;
    touch_calibration calibration;
    placement on_display;
    input_panels panels;
    int panel_of[MAX_INPUT_DEVICES];
    input_news news;
    bool is_away, hotkeys_only, devices_changed;

    tracked_device *devices[MAX_INPUT_DEVICES];
    player_slot slots[SC_MAX_PLAYERS];
    merged_key keys[SC_KEY_COUNT];
    chord_watch chords;
} input_intake;

/* Makes `sink` ready for a source, which the caller then puts in `source`. */
void intake_init(input_intake *intake, input_mailbox *mailbox, const kif_log *log);
/* Closes the source too. */
void intake_free(input_intake *intake);

/* The events that one change of a key gives: its own, and with a keymap those of the text that it
 * types. Returns how many. Scripts use it too. */
enum { MAX_KEY_EVENTS = 1 + KIF_MAX_TYPED };
int typing_key_events(kif_keymap *keymap, int key, kif_press press,
                      sc_event events[MAX_KEY_EVENTS]);

/* ---- Between intake.c, which keeps the devices, and merge.c, which takes their events ---- */

/* `cause` may be NULL. */
void intake_post(input_intake *intake, const kif_input_event *cause, sc_event event);
tracked_device *intake_find_device(const input_intake *intake, uint32_t id);
void intake_publish_devices(input_intake *intake);
void intake_serve_requests(input_intake *intake);
void merge_take_event(kif_input_sink *sink, const kif_input_event *event);
void merge_release_device(input_intake *intake, tracked_device *device);
/* Only what it holds of its player's pad. */
void merge_release_pad(input_intake *intake, tracked_device *device);
/* Tells the game that all that is held is up, or was found down. The record of it stays. */
void merge_restate(input_intake *intake, kif_press press);

#endif
