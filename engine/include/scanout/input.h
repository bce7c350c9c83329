/* Keyboards, mice, touch screens and gamepads, as state to ask about and as a list of events.
 *
 * Input changes only when a tick begins, so read it in `update`. "Pressed" and "released" mean
 * "since the tick before"; a tap that is shorter than a tick sets both. What is already held when
 * the game starts or comes back from another VT is down, but was not pressed. */
#ifndef SCANOUT_INPUT_H
#define SCANOUT_INPUT_H

#include <scanout/base.h>
#include <scanout/keys.h>

/* ---- Keys and text. All keyboards act as one. ---- */

/* Whether a key is held now, went down since the tick before, or came up since then. */
SC_API bool sc_key_down(const sc_engine *engine, sc_key key);
SC_API bool sc_key_pressed(const sc_engine *engine, sc_key key);
SC_API bool sc_key_released(const sc_engine *engine, sc_key key);

/* Pressed, or repeated by the keyboard because it is held: for menus and for Backspace. */
SC_API bool sc_key_repeated(const sc_engine *engine, sc_key key);

enum { SC_MOD_SHIFT = 1, SC_MOD_CTRL = 2, SC_MOD_ALT = 4, SC_MOD_META = 8 };

/* Which of those are held, on either side of the keyboard. */
SC_API unsigned sc_modifiers(const sc_engine *engine);

/* What was typed since the tick before, as UTF-8 in the console's layout, without control
 * characters. It is never NULL, and lasts until the next tick. */
SC_API const char *sc_typed_text(const sc_engine *engine);

/* ---- The mouse. All mice, light guns, tablets and touchpads move one shared pointer. ---- */

typedef enum sc_mouse_button {
    SC_MOUSE_LEFT,
    SC_MOUSE_RIGHT,
    SC_MOUSE_MIDDLE,
    SC_MOUSE_BACK,
    SC_MOUSE_FORWARD,
    SC_MOUSE_BUTTON_COUNT
} sc_mouse_button;

typedef struct sc_mouse {
    float x, y;             /* the pointer, in the picture's pixels and never outside it */
    float dx, dy;           /* in this tick, in the mouse's own counts; it goes on at an edge */
    float wheel_x, wheel_y; /* notches in this tick: positive is right, and away from the user */
    SC_RESERVED(4);
} sc_mouse;

/* Where the pointer is, and how the mouse moved in this tick. */
SC_API sc_mouse sc_get_mouse(const sc_engine *engine);

/* As for keys. */
SC_API bool sc_mouse_down(const sc_engine *engine, sc_mouse_button button);
SC_API bool sc_mouse_pressed(const sc_engine *engine, sc_mouse_button button);
SC_API bool sc_mouse_released(const sc_engine *engine, sc_mouse_button button);

/* Has the engine draw an arrow over everything, once a mouse has been used. Off by default. */
SC_API void sc_show_pointer(sc_engine *engine, bool shown);

/* Puts the pointer somewhere else. It starts in the middle. */
SC_API void sc_move_pointer(sc_engine *engine, float x, float y);

/* What one device alone has done: for two light guns, two mice, or a spinner and a trackball. */
typedef struct sc_pointer {
    uint32_t device;                  /* an sc_device's id, or 0 for a script */
    float x, y, dx, dy;               /* as in sc_mouse */
    float wheel_x, wheel_y;           /* a knob's steps too */
    unsigned down, pressed, released; /* each a sum of `1u << button` */
    bool is_absolute;                 /* it last said where it points, as a gun or a pen does */
    SC_RESERVED(4);
} sc_pointer;

/* One for each SC_DEVICE_MOUSE, in the order of sc_get_device; NULL past the last. It lasts until
 * the next tick. sc_move_pointer also moves those that are not absolute. */
SC_API const sc_pointer *sc_get_pointer(const sc_engine *engine, int index);

/* ---- Touch ---- */

enum { SC_MAX_TOUCHES = 16 };

typedef struct sc_touch {
    uint32_t id; /* the same from landing to lifting, and never 0 */
    float x, y;  /* in the picture's pixels; a finger on the border is at the nearest edge */
    bool pressed, released;
    SC_RESERVED(4);
} sc_touch;

/* The fingers that are down or lifted in this tick, oldest first; NULL past the last. The pointer
 * lasts until the next tick. */
SC_API const sc_touch *sc_get_touch(const sc_engine *engine, int index);

/* ---- Gamepads. Each belongs to a player, counted from 0, and stays theirs if replugged. ---- */

enum { SC_MAX_PLAYERS = 8, SC_ANY_PLAYER = -1 };

/* By position, whatever is printed on them: SOUTH is A on an Xbox pad and B on a Nintendo one. */
typedef enum sc_button {
    SC_BUTTON_SOUTH,
    SC_BUTTON_EAST,
    SC_BUTTON_WEST,
    SC_BUTTON_NORTH,
    SC_BUTTON_SELECT,
    SC_BUTTON_GUIDE,
    SC_BUTTON_START,
    SC_BUTTON_LEFT_STICK,
    SC_BUTTON_RIGHT_STICK,
    SC_BUTTON_LEFT_SHOULDER,
    SC_BUTTON_RIGHT_SHOULDER,
    SC_BUTTON_UP,
    SC_BUTTON_DOWN,
    SC_BUTTON_LEFT,
    SC_BUTTON_RIGHT,
    SC_BUTTON_MISC, /* share, capture or microphone */
    SC_BUTTON_PADDLE_1,
    SC_BUTTON_PADDLE_2,
    SC_BUTTON_PADDLE_3,
    SC_BUTTON_PADDLE_4,
    SC_BUTTON_TOUCHPAD,
    SC_BUTTON_COUNT
} sc_button;

/* Sticks go from -1 to 1, positive to the right and downwards. Triggers go from 0 to 1. */
typedef enum sc_axis {
    SC_AXIS_LEFT_X,
    SC_AXIS_LEFT_Y,
    SC_AXIS_RIGHT_X,
    SC_AXIS_RIGHT_Y,
    SC_AXIS_LEFT_TRIGGER,
    SC_AXIS_RIGHT_TRIGGER,
    SC_AXIS_COUNT
} sc_axis;

/* Whether the player has a pad, and whether it went since the tick before: a time to pause. A VT
 * switch unplugs nothing. These and the next four calls take SC_ANY_PLAYER too. */
SC_API bool sc_gamepad_connected(const sc_engine *engine, int player);
SC_API bool sc_gamepad_unplugged(const sc_engine *engine, int player);

/* As for keys. */
SC_API bool sc_button_down(const sc_engine *engine, int player, sc_button button);
SC_API bool sc_button_pressed(const sc_engine *engine, int player, sc_button button);
SC_API bool sc_button_released(const sc_engine *engine, int player, sc_button button);

/* After the dead zone. For SC_ANY_PLAYER, the one that is furthest from 0. */
SC_API float sc_axis_value(const sc_engine *engine, int player, sc_axis axis);

/* How much of the travel reads as 0, from 0 to 0.9. The defaults are 0.15 and 0.05. A stick's dead
 * zone is round, and the rest of the travel is stretched so that no value is skipped. */
SC_API void sc_set_dead_zones(sc_engine *engine, float sticks, float triggers);

/* Runs the heavy and the light motor, each from 0 to 1, for up to 30 seconds, in place of any
 * earlier rumble. It does nothing if the player has no pad or the pad has no motor. */
SC_API void sc_rumble(sc_engine *engine, int player, float heavy, float light, float seconds);

/* The buttons that quit the game when held together on one pad, as a sum of `1u << button`.
 * The default is Start and Select; 0 means none. Where the engine had to guess which buttons those
 * are, they must be held for three seconds. */
SC_API void sc_set_quit_chord(sc_engine *engine, uint32_t buttons);

/* Adds mappings in the format of SDL's gamecontrollerdb.txt, also for pads that are plugged in
 * already. The user's own, from options and the environment, still win. Bad lines are logged and
 * skipped; the call fails only if the file cannot be read. With no file at `path`, it is looked for
 * as an asset is, so it can be embedded. */
SC_API bool sc_load_gamepad_mappings(sc_engine *engine, const char *path, sc_error *error);

/* ---- Devices ---- */

enum { SC_DEVICE_KEYBOARD = 1, SC_DEVICE_MOUSE = 2, SC_DEVICE_TOUCH = 4, SC_DEVICE_GAMEPAD = 8 };

typedef struct sc_device {
    uint32_t id;    /* new each time it is opened, and never 0 */
    unsigned kinds; /* a sum of the above; 0 for a few keys, such as volume buttons */
    int player;     /* for a gamepad or a part of one, or else -1 */
    bool can_rumble;
    char name[80];
    int button_count, axis_count, hat_count; /* its raw controls */
    SC_RESERVED(5);
} sc_device;

/* The devices in use; NULL past the last. The pointer lasts until the next tick. */
SC_API const sc_device *sc_get_device(const sc_engine *engine, int index);

/* ---- Raw controls: a device's own buttons, axes and hats, each counted from 0. A gamepad has all
 * of its controls here, numbered as in SDL's mappings; another device has those that are not keys
 * or a mouse's. `device` is an sc_device's id. What does not exist reads as at rest. ---- */

enum { SC_HAT_UP = 1, SC_HAT_RIGHT = 2, SC_HAT_DOWN = 4, SC_HAT_LEFT = 8 };

/* As for keys. */
SC_API bool sc_raw_button_down(const sc_engine *engine, uint32_t device, int number);
SC_API bool sc_raw_button_pressed(const sc_engine *engine, uint32_t device, int number);
SC_API bool sc_raw_button_released(const sc_engine *engine, uint32_t device, int number);

/* From -1 to 1, with no dead zone. A pedal or a trigger rests at one end. */
SC_API float sc_raw_axis(const sc_engine *engine, uint32_t device, int number);

/* A sum of SC_HAT_UP and so on. */
SC_API unsigned sc_raw_hat(const sc_engine *engine, uint32_t device, int number);

/* ---- Events: the same input, in the order in which it happened ---- */

/* Each names the fields that it fills, beside `time`, `device` and `modifiers`. */
typedef enum sc_event_type {
    SC_EVENT_NONE,
    SC_EVENT_KEY_DOWN,        /* key */
    SC_EVENT_KEY_REPEAT,      /* key */
    SC_EVENT_KEY_UP,          /* key */
    SC_EVENT_TEXT,            /* text: one character */
    SC_EVENT_MOUSE_MOVE,      /* x, y; dx, dy in counts */
    SC_EVENT_MOUSE_DOWN,      /* mouse_button, x, y; even if another device holds that button */
    SC_EVENT_MOUSE_UP,        /* mouse_button, x, y */
    SC_EVENT_WHEEL,           /* dx, dy in notches; x, y */
    SC_EVENT_TOUCH_DOWN,      /* touch, x, y */
    SC_EVENT_TOUCH_MOVE,      /* touch, x, y, dx, dy */
    SC_EVENT_TOUCH_UP,        /* touch, x, y */
    SC_EVENT_BUTTON_DOWN,     /* player, button */
    SC_EVENT_BUTTON_UP,       /* player, button */
    SC_EVENT_AXIS,            /* player, axis, value: before the dead zone */
    SC_EVENT_GAMEPAD_ADDED,   /* player */
    SC_EVENT_GAMEPAD_REMOVED, /* player */
    SC_EVENT_DEVICES_CHANGED, /* see sc_get_device */
    /* Only for a control that gives none of the above. `player` may be -1. */
    SC_EVENT_RAW_BUTTON_DOWN, /* player, number */
    SC_EVENT_RAW_BUTTON_UP,   /* player, number */
    SC_EVENT_RAW_AXIS,        /* player, number, value */
    SC_EVENT_RAW_HAT          /* player, number, directions */
} sc_event_type;

typedef struct sc_event {
    sc_event_type type;
    uint32_t device; /* an sc_device's id, or 0 for a script */
    double time;     /* on the clock of sc_time; it never goes back */
    unsigned modifiers;
    sc_key key;
    char text[8];
    sc_mouse_button mouse_button;
    uint32_t touch; /* an sc_touch's id */
    float x, y, dx, dy;
    int player;
    sc_button button;
    sc_axis axis;
    float value;
    int number;          /* of a raw control */
    unsigned directions; /* a sum of SC_HAT_UP and so on */
    SC_RESERVED(2);
} sc_event;

/* Gives this tick's next event, or returns false. Those left unread go with the tick. */
SC_API bool sc_next_event(sc_engine *engine, sc_event *event);

#endif
