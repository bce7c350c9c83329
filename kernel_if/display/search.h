/* Looks through every card for the best output, and then on its card for any others. */
#ifndef KIF_DISPLAY_SEARCH_H
#define KIF_DISPLAY_SEARCH_H

#include "kernel_if/display/prober.h"
#include "kernel_if/display/route.h"

typedef struct kif_search {
    const kif_display_config *config;
    const kif_card *held;     /* already open, or closed: the search leaves it as it is */
    const kif_routes *in_use; /* on that card; they win a tie */
    kif_thrift thrift;
    /* A running game must not end over a cable. So a missing card or connector is only absent,
     * and a mode or format that the new monitor lacks gives way to the monitor's own. */
    bool running;
    kif_prober *prober;
    int64_t deadline; /* for its answers */
} kif_search;

typedef struct kif_finding {
    kif_card card;       /* the best card, if it is not the held one; the caller closes it */
    kif_routes routes;   /* with KIF_DISPLAY_OK */
    sc_error compromise; /* a warning of what had to give way, or empty */
    bool is_pending;     /* ABSENT only because the prober is still at work */
} kif_finding;

/* Gives OK, ABSENT or FAILED. Even then it finds a card that can display, if there is one. */
kif_display_status kif_search_run(const kif_search *search, kif_finding *finding, sc_error *error);

/* Fails if there is no device node that a search could try. It opens nothing. */
bool kif_search_has_nodes(const kif_display_config *config, sc_error *error);

#endif
