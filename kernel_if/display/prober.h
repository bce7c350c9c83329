/* Has the kernel ask a card's connectors what is plugged in. That can take seconds with a bad cable
 * or a sleeping monitor, so it is an errand. The answers stay in the kernel, to be read at once. */
#ifndef KIF_DISPLAY_PROBER_H
#define KIF_DISPLAY_PROBER_H

#include "kernel_if/base/errand.h"
#include "kernel_if/display/card.h"

enum { KIF_MAX_PROBED_CARDS = 16 };

typedef struct kif_prober {
    int done_fd;        /* an eventfd, signalled when an errand is done */
    kif_errand *errand; /* or NULL */
    bool is_outdated;   /* something has happened since the errand began */
    kif_card guest;     /* the errand's card, if nobody else keeps us its master */
    int fresh_count;
    char fresh[KIF_MAX_PROBED_CARDS][KIF_CARD_PATH_BYTES];
} kif_prober;

/* With no errand left. False if there is no answer by the deadline. Ask again when `done_fd` is
 * readable. */
bool kif_prober_refresh(kif_prober *prober, const kif_card *card, int64_t deadline);

/* True if no errand is left by the deadline. */
bool kif_prober_settle(kif_prober *prober, int64_t deadline);

/* Takes over the card of a refresh that has just failed, and closes it in due course. */
void kif_prober_keep(kif_prober *prober, const kif_card *card);

/* Has every card probed again when it is next asked for. */
void kif_prober_forget(kif_prober *prober);

void kif_prober_close(kif_prober *prober);

#endif
