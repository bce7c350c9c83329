/* Repairing a console that some program left broken, with no record of how it was before. */
#ifndef KIF_SESSION_REPAIR_H
#define KIF_SESSION_REPAIR_H

#include "kernel_if/base/report.h"

typedef struct kif_repairs {
    int vt;
    bool keyboard, screen, switching, line; /* what was broken */
} kif_repairs;

/* Repairs VT `vt`, or for 0 the one in front. Unless `force` is set, it leaves the one in front
 * alone while a living program holds a display. */
bool kif_repair_terminal(int vt, bool force, kif_repairs *repairs, sc_error *error);

#endif
