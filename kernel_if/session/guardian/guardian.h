/* The game's side of the guardian: a process that restores the console if the game dies or stops.
 * There is one for each time that the console is taken. */
#ifndef KIF_SESSION_GUARDIAN_GUARDIAN_H
#define KIF_SESSION_GUARDIAN_GUARDIAN_H

#include "kernel_if/base/report.h"
#include "kernel_if/session/guardian/protocol.h"

typedef struct kif_guardian {
    int channel;                /* -1 with no guardian; readable once it has left its post */
    bool restored;              /* it has restored the console */
    kif_guardian_orders orders; /* the owner fills these in */
} kif_guardian;

/* Starts one that watches the calling thread, and waits until it does. */
bool kif_guardian_start(kif_guardian *guardian, sc_error *error);

/* Sends changed orders, and waits a moment for them to be in force. */
bool kif_guardian_update(kif_guardian *guardian);

/* Keep the guardian's list of open cards. Any other descriptor is passed over. */
void kif_guardian_add_device(kif_guardian *guardian, int fd);
void kif_guardian_remove_device(kif_guardian *guardian, int fd);

/* True if it was killed, or has restored the console while we were stopped. */
bool kif_guardian_has_left(kif_guardian *guardian);

/* Ends it and waits for that. If the console is still to be restored, it tries that first. */
void kif_guardian_dismiss(kif_guardian *guardian, bool console_is_restored);

#endif
