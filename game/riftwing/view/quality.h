/* How much work goes into the picture, and the governor that finds what this machine can afford. */
#ifndef RIFTWING_QUALITY_H
#define RIFTWING_QUALITY_H

#include "../rules/world.h"

#include <scanout/scanout.h>

typedef enum quality {
    QUALITY_AUTO,   /* a choice, never a level: the governor picks one of the others */
    QUALITY_LOW,    /* baked light only */
    QUALITY_MEDIUM, /* smooth edges, and light from shots, engines and explosions */
    QUALITY_HIGH,   /* shadows, and that light worked out for each pixel */
    QUALITY_COUNT
} quality;

/* For the menu, the settings file and the command line. NULL ends the list. */
extern const char *const quality_names[];

/* What the governor has learnt about drawing some number of views. */
typedef struct track_record {
    quality level;               /* QUALITY_AUTO until there have been that many */
    int failures[QUALITY_COUNT]; /* how often each level has been given up */
    double calm_seconds;         /* spent at `level` since it was last under strain */
} track_record;

/* All zeros is a governor that knows nothing yet. */
typedef struct governor {
    track_record of_views[MAX_PILOTS];
    quality level; /* of the last frame, for the menu and --stats */
    int views, pixels;
    sc_timing last;
    int strain;         /* rises with each late frame, and falls slowly with each punctual one */
    int ignored_frames; /* still to come */
} governor;

/* Once a frame: the level to draw it at. That is `chosen` itself, unless it is QUALITY_AUTO. Even
 * then it is always the same for a picture that must repeat: a headless one, or one that is
 * `still`. */
quality governor_choose(governor *pacing, sc_engine *engine, quality chosen, int views, bool still);

/* The same for QUALITY_AUTO, from the display's timing and the size of the picture. */
quality governor_step(governor *pacing, sc_timing timing, int views, int pixels);

/* The next moments say nothing about the machine: a match is loading, or the screen is back. */
void governor_excuse(governor *pacing);

#endif
