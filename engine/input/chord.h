/* Spots the quit chord, on the console thread. Guessed buttons may really be the triggers, which
 * are held together in play, so they must be held for a while. */
#ifndef ENGINE_INPUT_CHORD_H
#define ENGINE_INPUT_CHORD_H

#include "engine/input/mailbox.h"

typedef struct pad_chord {
    uint32_t held, guessed; /* a bit for each button */
    uint32_t awaited;       /* the chord that is being held, or 0 */
    int64_t quits_at;
} pad_chord;

typedef struct chord_watch {
    int timer; /* polls readable when a wait is over */
    bool is_waiting;
    pad_chord pads[SC_MAX_PLAYERS];
} chord_watch;

/* Takes each change of a pad's button. Both give true if the game should quit. */
bool chord_take(chord_watch *watch, input_mailbox *mailbox, int player,
                const kif_input_event *event);
bool chord_is_due(chord_watch *watch, input_mailbox *mailbox);

#endif
