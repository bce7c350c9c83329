/* The parts of the input system, by the thread that owns them. */
#ifndef ENGINE_INPUT_INPUT_SYSTEM_H
#define ENGINE_INPUT_INPUT_SYSTEM_H

#include "engine/base/guards.h"
#include "engine/input/actions.h"
#include "engine/input/intake.h"
#include "engine/input/script.h"

/* All zero for a pointer that is not shown. */
typedef struct pointer_position {
    bool is_shown;
    int x, y;
} pointer_position;

struct input_system {
    input_mailbox mailbox;

    /* The console thread's. */
    input_intake intake;

    /* The controller's. */
    input_queue taken; /* changes places with the mailbox's queue */
    double last_event_time;
    input_state state;
    action_set actions;
    input_script script;
    kif_keymap *script_keymap;
    bool pointer_is_wanted;
    pointer_position drawn_pointer;
};

#endif
