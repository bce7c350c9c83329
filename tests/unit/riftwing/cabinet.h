/* Riftwing's screens, with no art or sound, worked through an input script. Each step adds to the
 * script, and plays all of it again in a new engine. */
#ifndef TESTS_RIFTWING_CABINET_H
#define TESTS_RIFTWING_CABINET_H

#include "engine/kit/ui/ui.h"
#include "game/riftwing/app/screens.h"
#include "game/riftwing/app/session.h"
#include "tests/unit/support/testing.h"

typedef struct cabinet {
    const char *mode; /* default 320x240 */
    bool is_touched;  /* rather than clicked */
    int players;      /* if not 0, it begins in a match of so many, who have scored */
    bool has_old_scores;
    const char *listen; /* default: any port of loopback */
    const char *recent; /* the host that was last joined */

    char script[4096];
    int tick;
    app *game; /* of the last playing, which is still open */
} cabinet;

/* A line of a script, two ticks after the last. It plays, and then a few ticks more. */
void give_input(cabinet *box, const char *format, ...) SC_PRINTF(2);
void wait_ticks(cabinet *box, int ticks);
void switch_off(cabinet *box);

/* Points at the widget with that label, near its right end, where a value is. */
void point_at(cabinet *box, const char *label);

/* These go on in the open engine, and add nothing to the script. */
void run_ticks(cabinet *box, int ticks);
void run_until(cabinet *box, screen wanted);

/* The first widget on the top layer whose label begins so, or NULL. */
const node *widget_labelled(const cabinet *box, const char *label);

#endif
