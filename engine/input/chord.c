#include "engine/input/chord.h"

#include "kernel_if/base/clock.h"
#include "kernel_if/display/timer.h"

#define GUESSED_CHORD_HOLD (3 * KIF_SECOND)

static uint32_t chord_of(input_mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    uint32_t chord = mailbox->quit_chord;
    pthread_mutex_unlock(&mailbox->lock);
    return chord;
}

bool chord_take(chord_watch *watch, input_mailbox *mailbox, int player,
                const kif_input_event *event) {
    pad_chord *pad = &watch->pads[player];
    uint32_t bit = 1u << event->code, chord = chord_of(mailbox);
    pad->held = event->press == KIF_UP ? pad->held & ~bit : pad->held | bit;
    pad->guessed = event->is_guess ? pad->guessed | bit : pad->guessed & ~bit;
    if (pad->awaited & ~pad->held)
        pad->awaited = 0;
    if (event->press != KIF_DOWN || !completes_chord(chord, pad->held, event->code))
        return false;
    if (!(chord & pad->guessed))
        return true;
    pad->awaited = chord;
    pad->quits_at = event->time + GUESSED_CHORD_HOLD;
    watch->is_waiting = true;
    return false;
}

bool chord_is_due(chord_watch *watch, input_mailbox *mailbox) {
    if (!watch->is_waiting)
        return false;
    uint32_t chord = chord_of(mailbox);
    int64_t now = kif_now(), next = KIF_NEVER;
    bool is_due = false;
    for (pad_chord *pad = watch->pads; pad < watch->pads + SC_MAX_PLAYERS; pad++) {
        if (pad->awaited && pad->quits_at <= now) {
            is_due |= pad->awaited == chord;
            pad->awaited = 0;
        }
        if (pad->awaited && pad->quits_at < next)
            next = pad->quits_at;
    }
    kif_timer_set(watch->timer, next);
    watch->is_waiting = next != KIF_NEVER;
    return is_due;
}
