/* Actions: a game asks about "fire", and each player chooses what fires.
 *
 *     enum { LEFT, RIGHT, FIRE, ACTION_COUNT };
 *     static const sc_action_desc actions[ACTION_COUNT] = {
 *         [LEFT] = {.name = "left", .everyone = "pad:left_x-", .player = {"key:a", "key:left"}},
 *         [RIGHT] = {.name = "right", .everyone = "pad:left_x+", .player = {"key:d", "key:right"}},
 *         [FIRE] = {.name = "fire", .everyone = "pad:south", .player = {"key:f", "key:enter"}},
 *     };
 *     sc_define_actions(engine, actions, ACTION_COUNT, error);
 *     ...
 *     ship->turn = sc_action_axis(engine, player, LEFT, RIGHT);
 *
 * In text, a control is `key:`, `mouse:` or `pad:` and the end of its constant's name, such as
 * key:left_shift, mouse:right and pad:start. A stick's axis takes a direction, as in pad:left_y-;
 * the others are pad:left_trigger, pad:right_trigger and wheel:up, down, left and right.
 * The raw controls of the player's pad are like raw:button_20, raw:axis_4+ and raw:hat_1_up. */
#ifndef SCANOUT_ACTIONS_H
#define SCANOUT_ACTIONS_H

#include <scanout/input.h>
#include <scanout/store.h>

enum { SC_MAX_ACTIONS = 256, SC_MAX_BINDINGS = 8 /* for one action of one player */ };

typedef struct sc_action_desc {
    const char *name; /* in saved bindings: up to 31 letters, digits, '_', '-' and '.' */
    /* The default controls, with spaces between. A `pad:` is the player's own. */
    const char *everyone;
    const char *player[SC_MAX_PLAYERS];
    SC_RESERVED(4);
} sc_action_desc;

/* Replaces the game's actions with a copy of these. From then on an action is its index. */
SC_API bool sc_define_actions(sc_engine *engine, const sc_action_desc *actions, int count,
                              sc_error *error);

/* ---- Asking. These take SC_ANY_PLAYER too. ---- */

/* An action is down while any of its controls is. An axis is down from half of its travel. */
SC_API bool sc_action_down(const sc_engine *engine, int player, int action);
SC_API bool sc_action_pressed(const sc_engine *engine, int player, int action);
SC_API bool sc_action_released(const sc_engine *engine, int player, int action);

/* Pressed, and again ten times a second once it has been held for 0.4 s: for menus. */
SC_API bool sc_action_repeated(const sc_engine *engine, int player, int action);

/* From 0 to 1: the strongest of its controls. A tap shorter than a tick is 1 for that tick. */
SC_API float sc_action_value(const sc_engine *engine, int player, int action);

/* From -1 to 1: the value of `positive` less that of `negative`. */
SC_API float sc_action_axis(const sc_engine *engine, int player, int negative, int positive);

/* ---- Rebinding ---- */

typedef enum sc_control_kind {
    SC_CONTROL_NONE,
    SC_CONTROL_KEY,           /* the code is an sc_key */
    SC_CONTROL_MOUSE,         /* an sc_mouse_button */
    SC_CONTROL_WHEEL,         /* 0 to 3: up, down, left, right */
    SC_CONTROL_BUTTON,        /* an sc_button */
    SC_CONTROL_AXIS_POSITIVE, /* an sc_axis: right, down, or a trigger */
    SC_CONTROL_AXIS_NEGATIVE, /* an sc_axis: left or up */
    /* A raw control of the player's pad, by its number. sc_pressed_control may give a code past
     * 1023, which also says which other device it is on, and can be bound and saved as any. */
    SC_CONTROL_RAW_BUTTON,
    SC_CONTROL_RAW_AXIS_POSITIVE,
    SC_CONTROL_RAW_AXIS_NEGATIVE,
    SC_CONTROL_RAW_HAT /* four times its number, plus 0 to 3: up, right, down, left */
} sc_control_kind;

typedef struct sc_control {
    sc_control_kind kind;
    int code;
} sc_control;

/* For "press a key": the first control pressed in this tick on the keyboard, the mouse or this
 * player's pad (which may be SC_ANY_PLAYER's). Its kind is SC_CONTROL_NONE if there was none.
 * It is a raw one if it has no name, or is on a device that has no player. A player who has no pad
 * also gets those of any pad with a guessed layout, such as an encoder for two. */
SC_API sc_control sc_pressed_control(const sc_engine *engine, int player);

typedef struct sc_label {
    char text[32];
} sc_label;

/* What to call a control in a menu: "Left Shift", "Pad South", "Left Stick Up", or "" for none.
 * A key that types a character is called by it, in the console's layout. */
SC_API sc_label sc_control_label(const sc_engine *engine, sc_control control);

/* The same, but a pad's button is called what is printed on this player's pad: "A", "Cross" or
 * "ZR". A pad of no known make has an Xbox pad's letters. */
SC_API sc_label sc_printed_label(const sc_engine *engine, int player, sc_control control);

/* For a prompt: the printed label of the action's first control on the device in use. That is the
 * player's pad, unless there is none or this is player 0, who has used the keyboard or the mouse
 * since. SC_ANY_PLAYER means whoever last pressed something. */
SC_API sc_label sc_action_label(const sc_engine *engine, int player, int action);

/* An action's controls, in order; SC_CONTROL_NONE past the last. */
SC_API sc_control sc_get_binding(const sc_engine *engine, int player, int action, int index);

/* Adds a control to an action. One that is held at that moment does not count as a press. */
SC_API bool sc_bind(sc_engine *engine, int player, int action, sc_control control, sc_error *error);

/* Takes a control from an action. SC_CONTROL_NONE takes them all. */
SC_API void sc_unbind(sc_engine *engine, int player, int action, sc_control control);

/* Goes back to the defaults, for one player or, with SC_ANY_PLAYER, for all. */
SC_API void sc_reset_bindings(sc_engine *engine, int player);

/* ---- Keeping bindings ---- */

/* In the user's folders, as sc_load_settings and sc_save_settings keep settings. Define the actions
 * first. */
SC_API sc_store_status sc_load_stored_bindings(sc_engine *engine, const sc_store_desc *file,
                                               sc_error *error);
SC_API bool sc_save_stored_bindings(sc_engine *engine, const sc_store_desc *file, sc_error *error);

/* The bindings that differ from the defaults, as versioned text for a file of the game's own.
 * It lasts until the next call. NULL means that memory is short. */
SC_API const char *sc_bindings_to_text(sc_engine *engine);

/* Sets the bindings to the defaults and then applies such text. Bad lines are reported in the
 * log, under `name`, and skipped. It fails, changing nothing, if a newer version wrote the text
 * or if every line is bad. */
SC_API bool sc_bindings_from_text(sc_engine *engine, const char *name, const char *text,
                                  size_t size, sc_error *error);

/* The same through the file at `path`, which is replaced in one step or not at all. */
SC_API bool sc_save_bindings(sc_engine *engine, const char *path, sc_error *error);
SC_API bool sc_load_bindings(sc_engine *engine, const char *path, sc_error *error);

#endif
