/* The two ways to set a mode. Every call returns 0 or an errno. */
#ifndef KIF_DISPLAY_COMMIT_H
#define KIF_DISPLAY_COMMIT_H

#include "kernel_if/display/route.h"

typedef struct kif_commit {
    kif_card *card;
    const kif_routes *routes;
    kif_display_layout layouts[KIF_MAX_OUTPUTS];
    uint32_t framebuffers[KIF_MAX_OUTPUTS]; /* an output that has none yet is left out */
    bool dark;                              /* the outputs are switched off */
} kif_commit;

static inline bool kif_commit_scales(const kif_commit *commit) {
    bool scales = false;
    for (int i = 0; i < commit->routes->count; i++)
        scales |= commit->framebuffers[i] &&
                  kif_layout_scales(&commit->layouts[i], &commit->routes->items[i].output);
    return scales;
}

/* The routes that are not left out. */
static inline kif_routes kif_commit_routes(const kif_commit *commit) {
    kif_routes lit = {0};
    for (int i = 0; i < commit->routes->count; i++)
        if (commit->framebuffers[i])
            lit.items[lit.count++] = commit->routes->items[i];
    return lit;
}

/* A modeset blocks until it is done. It sets everything that another program may have left behind,
 * and switches all other planes and outputs off. */
int kif_atomic_modeset(const kif_commit *commit);
int kif_legacy_modeset(const kif_commit *commit); /* it cannot scale */

/* Would the modeset succeed? */
int kif_atomic_test(const kif_commit *commit);

#endif
