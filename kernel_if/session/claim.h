/* Finding the VT to play on, and the right to change its modes. */
#ifndef KIF_SESSION_CLAIM_H
#define KIF_SESSION_CLAIM_H

#include "kernel_if/base/report.h"

/* False on a kernel without CONFIG_VT, and in a container that was given no console. */
bool kif_has_terminals(void);

/* Opens the VT that is our controlling terminal or our standard input, or gives -1. */
int kif_open_own_terminal(void);

/* True if kif_claim_terminal(0) can be expected to work. It touches no other terminal. */
bool kif_may_claim_terminal(void);

/* Opens VT `vt`; for 0 our own, or else a free one. Changes no mode. Gives -1 on failure. */
int kif_claim_terminal(int vt, sc_error *error);

/* Opens our VT afresh after a hang-up, and regains the right to it. Gives -1 and errno. */
int kif_reclaim_terminal(int vt);

/* Keeps other games off the VT, and waits for the guardian of one that has just died. */
bool kif_lock_terminal(int fd, sc_error *error);
void kif_unlock_terminal(int fd);

#endif
