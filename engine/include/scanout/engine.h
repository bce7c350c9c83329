/* Starting the engine, the frame loop, the screen and time. */
#ifndef SCANOUT_ENGINE_H
#define SCANOUT_ENGINE_H

#include <scanout/base.h>

/* ---- Describing a game ---- */

/* With several outputs, all but the picture's size is the first one's. */
typedef struct sc_screen {
    int width, height;                 /* of the picture that the game draws */
    int display_width, display_height; /* of the display's mode, before any rotation */
    int rotation;                      /* clockwise degrees; the engine does the turning */
    float refresh_hz;
    char name[32]; /* the connector, such as "HDMI-A-1" */
    SC_RESERVED(8);
} sc_screen;

/* One of the monitors that show the picture: see --displays. */
typedef struct sc_output {
    sc_rect area; /* the part of the picture that it shows */
    int display_width, display_height, rotation;
    float refresh_hz;
    char name[32];
    SC_RESERVED(8);
} sc_output;

/* A command-line option of the program's own. Set exactly one of the five targets. It keeps its
 * value if the option is not given. */
typedef struct sc_option {
    const char *name;       /* "players" for --players */
    const char *value_name; /* "N", for --help */
    const char *help;
    bool *flag;
    int *integer;
    uint64_t *unsigned_integer;
    double *number;
    const char **text;
    double min, max; /* for `integer` and `number`; both 0 means any */
    SC_RESERVED(4);
} sc_option;

/* How a picture that is smaller than the screen is enlarged. Borders are black. */
typedef enum sc_scaling {
    SC_SCALE_FIT,     /* as large as fits, keeping its shape */
    SC_SCALE_INTEGER, /* by the largest whole number that fits */
    SC_SCALE_STRETCH  /* to the whole screen */
} sc_scaling;

typedef struct sc_game sc_game;
struct sc_game {
    const char *name;    /* copied; for messages, and for the game's data folders */
    const char *version; /* for --version */
    const char *summary; /* for --help */
    void *user;          /* passed to every callback */

    /* Called when the options are read, before any device is touched. It may change `game`.
     * Returning false means wrong usage: exit status 2. */
    bool (*configure)(sc_game *game, void *user, sc_error *error);
    /* sc_run only. `start` loads the game; returning false ends it with exit status 1. `update`
     * runs `tick_rate` times a second and `draw` once a frame. `stop` follows a good `start`. */
    bool (*start)(sc_engine *engine, void *user, sc_error *error);
    void (*update)(sc_engine *engine, void *user);
    void (*draw)(sc_engine *engine, void *user);
    void (*stop)(sc_engine *engine, void *user);
    /* The screen came or went: a VT switch, a cable, a new mode, the start or the end. Called
     * between frames, with true and false in turn. The size may differ from last time. */
    void (*screen_connected)(sc_engine *engine, bool active, const sc_screen *screen, void *user);

    const sc_option *options; /* ended by one with no name */
    const char *arguments;    /* such as "ROM...": take unknown arguments, see sc_argument */

    int width, height;  /* a fixed size to draw at; default: the screen's */
    int max_height;     /* or the screen's, divided by a whole number until it is this low */
    sc_scaling scaling; /* default: fit */
    float pixel_aspect; /* a pixel's width over its height: 5 / 6.f shows 320x200 as 4:3 */

    int tick_rate;        /* default 60 */
    int channels;         /* default 4, at most 16 */
    size_t channel_bytes; /* the capacity of one order buffer; default 16 MiB, reserved only */

    bool low_latency;      /* one frame in flight, started as late as is safe */
    bool ticks_while_away; /* keep `update` and the clock running, as network play must */
    bool sound_while_away; /* keep playing, and keep the sound card */
    uint32_t unused;       /* leave it zero */

    /* Takes the log in place of standard error, with the messages of this thread's calls that were
     * given no sc_error. It runs on this thread alone, so another's lines come at the next frame or
     * wait, and until sc_close or sc_run returns: after `stop` too. Of the engine's calls it may
     * make only those that any thread may. */
    void (*log)(const sc_log_line *line, void *user);
    /* Engine options as on a command line, ended by NULL, such as {"--headless", "--mode=320x240",
     * NULL}. The user's own win. */
    const char *const *engine_options;
    /* As `max_height`, but it limits the width of a screen that is taller than wide. */
    int max_short_side;
    SC_RESERVED(30 - 2 * sizeof(void *) / 4);
};

/* Runs a game from start to end. Returns the exit status: 0, 1 for a failure, 2 for wrong usage. */
SC_API int sc_run(const sc_game *game, int argc, char **argv);

/* Ends the game after this frame. Any thread or signal handler may call it. */
SC_API void sc_quit(sc_engine *engine);

/* The same, with a message in the log and exit status 1. Any thread. */
SC_API void sc_quit_with_error(sc_engine *engine, const char *format, ...) SC_PRINTF(2);
SC_API void sc_quit_with_error_plain(sc_engine *engine, sc_error_kind kind, const char *text);

/* ---- Owning the loop ---- */

typedef enum sc_frame_status {
    SC_FRAME_READY, /* draw, then call sc_end_frame */
    SC_FRAME_AWAY,  /* there is no screen: sc_wait sleeps until that changes */
    SC_FRAME_QUIT   /* call sc_close */
} sc_frame_status;

/* Reads the options and takes the console. NULL means that the program should exit with
 * *exit_status: a failure has been reported, or --help has been answered. */
SC_API sc_engine *sc_open(const sc_game *game, int argc, char **argv, int *exit_status);

/* Gives the console back, gives queued jobs ten seconds to end, writes the files that the options
 * asked for, frees everything that the engine made, and returns the exit status. A second call only
 * returns that again. Where the engine is in use, as in screen_connected or on another thread, it
 * acts as sc_quit and says so. Calling exit() instead is safe, even mid-frame. */
SC_API int sc_close(sc_engine *engine);

/* Waits for an empty buffer of every channel, and with `low_latency` until the frame must start to
 * make the next vblank. screen_connected is called from here, and from any later call that waits
 * between frames. By SC_FRAME_QUIT the console has been given back. */
SC_API sc_frame_status sc_begin_frame(sc_engine *engine);

/* Starts a tick: brings the input up to date. Call it after sc_begin_frame, for low latency. */
SC_API void sc_begin_tick(sc_engine *engine);

/* For a fixed tick rate, in place of sc_begin_tick: begins a tick and returns true if one is due.
 * Call it until it gives false, once a frame. At most 0.2 s of a stall are made up. Headless, one
 * tick is due each time, unless --mode names another rate. While the screen is away none is, but
 * for `ticks_while_away`. With `low_latency`, ticks keep step with a display of nearly their
 * rate. */
SC_API bool sc_next_tick(sc_engine *engine);

/* Sleeps as sc_sleep does, until a tick is due: for when there is no frame to draw. */
SC_API void sc_wait_for_tick(sc_engine *engine);

/* True from SC_FRAME_READY until the frame is ended, or dropped by sc_give_up_screen. */
SC_API bool sc_is_in_frame(const sc_engine *engine);

/* Hands the frame to the renderers. Outside a frame it does nothing. */
SC_API void sc_end_frame(sc_engine *engine);

/* How many frames were begun and then lost, with what they drew into targets: to sc_give_up_screen,
 * to a second sc_begin_frame, or to a switch that could not wait for their end. */
SC_API uint64_t sc_dropped_frames(const sc_engine *engine);

/* Waits until every ended frame is on the screen. */
SC_API void sc_finish_frames(sc_engine *engine);

/* ---- Time ---- */

/* Seconds since sc_open. The clock stands still while the screen is away. Headless and
 * without --real-time it is virtual: a frame takes one tick, or one refresh of a --mode that names
 * a rate, or as long as the program slept, if it did. */
SC_API double sc_time(const sc_engine *engine);

/* Sleeps on that clock. The screen coming or going, or a quit, cuts it short. */
SC_API void sc_sleep(sc_engine *engine, double seconds);

/* How many ticks have begun. */
SC_API uint64_t sc_ticks(const sc_engine *engine);

/* In `draw`, or after sc_next_tick: how far time has moved from the last tick towards the next,
 * from 0 to 1. Draw that far between the last two states. Headless, at a tick a frame, it is 1. */
SC_API float sc_tick_fraction(const sc_engine *engine);

/* ---- Idling, for kiosks and launchers ---- */

/* Between the beginning and the end of a frame: the picture is the same as the last, so draw
 * nothing. Returns false if the frame must be drawn after all: the screen is new, or the engine's
 * own pointer or overlay has changed. */
SC_API bool sc_keep_picture(sc_engine *engine);

typedef enum sc_wake_reason {
    SC_WOKE_TIMEOUT,
    SC_WOKE_INPUT,
    SC_WOKE_DESCRIPTOR,
    SC_WOKE_CALLED, /* by sc_wake */
    SC_WOKE_SCREEN  /* the screen came or went, or the game is quitting: begin a frame */
} sc_wake_reason;

/* Sleeps at no cost until something happens. Negative `seconds` means no time-out, and a negative
 * `fd` no descriptor to watch for reading. The ticks that were slept are not made up. */
SC_API sc_wake_reason sc_wait(sc_engine *engine, double seconds, int fd);

/* Ends the present or next sc_wait. Any thread or signal handler may call it. */
SC_API void sc_wake(sc_engine *engine);

/* Switches the display off or on. Input goes on; frames are accepted at the usual rate, and draw
 * into their targets alone. After switching on, sc_wait gives SC_WOKE_SCREEN. */
SC_API bool sc_set_display_power(sc_engine *engine, bool on, sc_error *error);

/* Sets the panel's backlight, from 0 to 1, until the program ends. */
SC_API bool sc_set_backlight(sc_engine *engine, float level, sc_error *error);

/* Gives up the console, display, input and sound card so that another program can run, and takes
 * them back. A frame that has been begun is dropped. */
SC_API void sc_give_up_screen(sc_engine *engine);
SC_API bool sc_take_back_screen(sc_engine *engine, sc_error *error);

/* ---- Asking and telling ---- */

/* The screen as screen_connected last described it. Before that it is the screen that was found
 * at the start, or all zero if there was no monitor. */
SC_API const sc_screen *sc_get_screen(const sc_engine *engine);

/* That screen's outputs, in the order of --connector, less any with no monitor; NULL past the
 * last. */
SC_API const sc_output *sc_get_output(const sc_engine *engine, int index);

/* The description as `configure` and the options have left it, with its defaults filled in. */
SC_API const sc_game *sc_get_game(const sc_engine *engine);

/* True under --headless. */
SC_API bool sc_is_headless(const sc_engine *engine);

/* The value of --frames, or 0. */
SC_API uint64_t sc_frame_limit(const sc_engine *engine);

/* The arguments that no option took, for a game that sets `arguments`; NULL past the last. */
SC_API const char *sc_argument(const sc_engine *engine, int index);

/* Adds a line to the log, with control characters made harmless. Without sc_game's `log`, that is
 * "name: line" on standard error. Any thread. */
SC_API void sc_log(const sc_engine *engine, const char *format, ...) SC_PRINTF(2);
SC_API void sc_log_plain(const sc_engine *engine, const char *text);

/* Add a key to the --stats file, or replace one that the game added. Hashes are written as 16
 * hexadecimal digits. */
SC_API void sc_stat_number(sc_engine *engine, const char *key, double value);
SC_API void sc_stat_text(sc_engine *engine, const char *key, const char *value);
SC_API void sc_stat_hash(sc_engine *engine, const char *key, uint64_t value);

/* A 64-bit hash that is the same on every machine and in every release. Chain calls through
 * `seed`. It is not for secrets. Any thread. */
SC_API uint64_t sc_hash(const void *bytes, size_t size, uint64_t seed);

/* ---- Objects of your own that behave as the engine's do, for libraries such as the kit ---- */

/* Frees what the object points to. The function's address also stands for the object's type. */
typedef void sc_release_object(void *object);

/* Zeroed memory of up to 64 KiB. If it is not destroyed before, sc_close does that while the engine
 * still runs. */
SC_API void *sc_create_object(sc_engine *engine, size_t size, sc_release_object *release,
                              sc_error *error);

/* Whether it may be used: false for NULL, for another type, once it is destroyed or being released,
 * and on any thread but the engine's. */
SC_API bool sc_is_object(const void *object, sc_release_object *release);

/* Releases and frees it, if sc_is_object. */
SC_API void sc_destroy_object(void *object, sc_release_object *release);

#endif
