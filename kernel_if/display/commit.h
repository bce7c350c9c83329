/* The two ways to set a mode. Every call returns 0 or an errno. */
#ifndef KIF_DISPLAY_COMMIT_H
#define KIF_DISPLAY_COMMIT_H

#include "kernel_if/display/route.h"

typedef struct kif_commit {
    kif_card *card;
    const kif_route *route;
    kif_display_layout layout;
    uint32_t framebuffer;
    bool dark; /* the output is switched off */
} kif_commit;

/* A modeset blocks until it is done. It sets everything that another program may have left behind,
 * and switches all other planes and outputs off. */
int kif_atomic_modeset(const kif_commit *commit);
int kif_legacy_modeset(const kif_commit *commit); /* it cannot scale */

/* Would the modeset succeed? */
int kif_atomic_test(const kif_commit *commit);

#endif
