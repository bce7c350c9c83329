/* Says when a frame should start, so as to be ready just in time for a vblank. It serves one frame
 * in flight, and reads no clock: times go in, and a time comes out.
 *
 *   vblank            start                       committed          vblank
 *     |---- asleep -----|-- ticks, record, draw -----|---- spare -----|
 *                       |------- the dearest recent frame ------| lead|
 */
#ifndef ENGINE_PIPELINE_PACER_H
#define ENGINE_PIPELINE_PACER_H

#include <stdbool.h>

#include "engine/pipeline/cadence.h"

enum { PACER_FRAMES = 256, PACER_VBLANKS = 8 };

/* A frame belongs to the refresh that ends with the vblank that is to show it. */
typedef struct frame_plan {
    int64_t start_at;
    int64_t vblank_at, period; /* both 0 if no vblank is known */
} frame_plan;

/* What became of the frame that was planned last. */
typedef struct frame_outcome {
    int64_t drawing_time;
    bool drew_most;       /* of the picture, rather than finding it unchanged */
    bool is_repeat;       /* so it was not flipped, and says nothing of the driver */
    int64_t committed_at; /* given to the display */
    int64_t shown_at;     /* heard of, which is always a little late */
    bool is_at_vblank;    /* otherwise the display takes a frame whenever it comes */
} frame_outcome;

typedef struct paced_frame {
    int64_t cost;     /* from the planned start, so with any lateness in waking, to the commit */
    int64_t exposure; /* the same, had it had to draw everything */
    int64_t spare;    /* from the commit to the vblank that showed it; KIF_NEVER for a repeat */
} paced_frame;

/* Both lists have the newest first. */
typedef struct pacer {
    cadence beat;
    int64_t vblanks[PACER_VBLANKS];
    paced_frame frames[PACER_FRAMES];
    int vblank_count, frame_count;

    int64_t lead;         /* that the driver needs between a commit and its vblank */
    int64_t full_drawing; /* what the renderers took when they last drew most of the picture */
    int hurried_frames;   /* still to be started at once */

    frame_plan plan;
    int64_t taken_until; /* the end of the last frame's refresh, even if it was not shown */
    bool has_waited, has_rested;
} pacer;

/* For each new connection, and first of all on a zeroed pacer. */
void pacer_connect(pacer *pace, double refresh_hz);

/* Once for each frame, when the one before is shown or given up. */
frame_plan pacer_plan(pacer *pace, int64_t now);
void pacer_note_outcome(pacer *pace, const frame_outcome *outcome);

/* The game has slept until there was news, and so has something to show already. */
void pacer_note_rest(pacer *pace);

#endif
