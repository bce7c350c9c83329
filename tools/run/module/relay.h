/* Carries input from the host to the program, and the program's few requests back. */
#ifndef RUN_RELAY_H
#define RUN_RELAY_H

#include <scanout/scanout.h>

typedef enum message_kind {
    MESSAGE_INPUT,
    MESSAGE_FOCUS_LOST,
    MESSAGE_FOCUS_GAINED,
    MESSAGE_QUIT
} message_kind;

typedef struct message {
    message_kind kind;
    sc_event event; /* its x and y are in the window */
    sc_vec2 window_size;
    unsigned warps; /* that had been made by then */
} message;

enum { RELAYED_KEYS = 128 }; /* those that may type */

/* What changes only with the devices. */
typedef struct relay_setup {
    unsigned version;
    bool has_pad[SC_MAX_PLAYERS], has_touch;
    sc_device pads[SC_MAX_PLAYERS];
    uint32_t characters[RELAYED_KEYS]; /* that the keys are labelled with, or 0 */
} relay_setup;

/* ---- The host ---- */

/* Begins a tick, and passes its input on. */
void relay_tick(sc_engine *engine, bool is_scripted);

/* These need the lock. */
void relay_set_focus(bool has_focus);
void relay_quit(void);
void relay_requests(sc_engine *engine);

/* ---- The program ---- */

bool relay_take(message *taken);

/* Updates a copy, and says whether it had changed. */
bool relay_take_setup(relay_setup *copy);

/* Returns early if there is a message, or after relay_stir. */
void relay_wait(double seconds);
void relay_stir(void);

/* Returns the count of warps. */
unsigned relay_warp(sc_vec2 in_window);
void relay_rumble(int player, float heavy, float light);

#endif
