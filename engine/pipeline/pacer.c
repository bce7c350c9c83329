#include "engine/pipeline/pacer.h"

#include <math.h>
#include <string.h>

#include "kernel_if/base/clock.h"

#define LEAST_LEAD (3 * KIF_MILLISECOND / 4)

enum {
    HURRIED_FRAMES = 8,   /* after a connection, a miss or a rest */
    LATEST_FRAMES = 16,   /* for so long, one dear frame is taken for the start of a load */
    FRESH_REFRESHES = 16, /* for so long, a vblank says where the next ones fall */
    HEADROOM = 16,        /* a frame may cost a sixteenth more than any before it */
    DRIFT = 2000,         /* while nothing is shown, the beat may stray by one part in so many */
    LEAD_MEMORY = 4096,   /* frames; each try at a shorter lead may cost a miss */
    CLOSER_CALLS = 4      /* so many frames that were shown with less to spare clear the lead */
};

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* ---- The display's beat ---- */

static int64_t period_of(const pacer *pace) {
    return llround(KIF_SECOND / cadence_measured_hz(&pace->beat));
}

static bool is_fresh(int64_t vblank, int64_t now, int64_t period) {
    return now - vblank <= FRESH_REFRESHES * period;
}

/* News of a vblank is late by more or less, but never early: so the promptest is the truest. */
static int64_t last_vblank(const pacer *pace, int64_t period) {
    int64_t newest = pace->vblanks[0], best = newest;
    for (int i = 1; i < pace->vblank_count && is_fresh(pace->vblanks[i], newest, period); i++) {
        int64_t refreshes = (newest - pace->vblanks[i] + period / 2) / period;
        best = earlier(best, pace->vblanks[i] + refreshes * period);
    }
    return best;
}

static void note_vblank(pacer *pace, int64_t heard_at) {
    cadence_note_frame(&pace->beat, heard_at, pace->vblank_count ? heard_at - pace->vblanks[0] : 0);
    memmove(pace->vblanks + 1, pace->vblanks, sizeof pace->vblanks - sizeof *pace->vblanks);
    pace->vblanks[0] = heard_at;
    pace->vblank_count += pace->vblank_count < PACER_VBLANKS;
    pace->taken_until = last_vblank(pace, period_of(pace));
}

/* ---- What frames cost ---- */

/* A lone hitch is soon forgiven. One that has come twice is expected again. */
static int64_t dearest_cost(const pacer *pace) {
    int64_t latest = 0, highest = 0, second = 0;
    for (int i = 0; i < pace->frame_count; i++) {
        int64_t exposure = pace->frames[i].exposure;
        second = later(second, earlier(highest, exposure));
        highest = later(highest, exposure);
        if (i < LATEST_FRAMES)
            latest = highest;
    }
    return later(latest, second);
}

static int64_t cheapest_cost(const pacer *pace) {
    int64_t cheapest = pace->frame_count < LATEST_FRAMES ? 0 : pace->frames[0].cost;
    for (int i = 1; i < LATEST_FRAMES; i++)
        cheapest = earlier(cheapest, pace->frames[i].cost);
    return cheapest;
}

/* However long a picture has stood still, the next frame may change all of it. Time is kept for
 * that, unless no start would be early enough. */
static void note_cost(pacer *pace, const frame_outcome *outcome) {
    if (outcome->drew_most)
        pace->full_drawing = outcome->drawing_time;
    int64_t cost = outcome->committed_at - pace->plan.start_at;
    int64_t full_cost = cost + later(pace->full_drawing - outcome->drawing_time, 0);
    memmove(pace->frames + 1, pace->frames, sizeof pace->frames - sizeof *pace->frames);
    pace->frames[0] = (paced_frame){
        .cost = cost,
        .exposure = full_cost < period_of(pace) ? full_cost : cost,
        .spare = outcome->is_repeat ? KIF_NEVER : outcome->shown_at - outcome->committed_at};
    pace->frame_count += pace->frame_count < PACER_FRAMES;
}

/* ---- The driver's lead, which only a miss reveals ---- */

/* If frames with less to spare were shown in time, something else held this one up. */
static bool was_too_close(const pacer *pace, int64_t spare) {
    int closer_calls = 0;
    for (int i = 0; i < pace->frame_count; i++)
        closer_calls += pace->frames[i].spare < spare;
    return spare > 0 && closer_calls < CLOSER_CALLS;
}

static void note_miss(pacer *pace, const frame_outcome *outcome) {
    const frame_plan *plan = &pace->plan;
    int64_t spare = plan->vblank_at - outcome->committed_at;
    pace->hurried_frames = HURRIED_FRAMES;
    if (is_fresh(pace->vblanks[0], plan->vblank_at, plan->period) && was_too_close(pace, spare)) {
        int64_t too_short = later(pace->lead, earlier(spare, 2 * pace->lead));
        pace->lead = earlier(too_short + too_short / 4, plan->period);
    }
}

/* ---- Frames ---- */

void pacer_connect(pacer *pace, double refresh_hz) {
    int64_t lead = refresh_hz == pace->beat.nominal_hz ? pace->lead : 0;
    *pace = (pacer){
        .beat = pace->beat, .lead = later(lead, LEAST_LEAD), .hurried_frames = HURRIED_FRAMES};
    cadence_set_rate(&pace->beat, refresh_hz);
}

frame_plan pacer_plan(pacer *pace, int64_t now) {
    pace->plan = (frame_plan){.start_at = now};
    pace->has_waited = pace->has_rested = false;
    if (pace->vblank_count == 0)
        return pace->plan;

    /* The aim is the first vblank that could be made at best, so waiting gives none up. */
    int64_t period = period_of(pace), vblank = last_vblank(pace, period);
    int64_t soonest = later(now, pace->taken_until);
    vblank += ((soonest + cheapest_cost(pace) - vblank) / period + 1) * period;

    int64_t cost = dearest_cost(pace), doubt = (vblank - pace->vblanks[0]) / DRIFT;
    int64_t latest = vblank - doubt - pace->lead - cost - cost / HEADROOM;
    pace->has_waited = pace->hurried_frames == 0 && latest > soonest;
    pace->hurried_frames -= pace->hurried_frames > 0;
    pace->taken_until = vblank;
    pace->plan = (frame_plan){pace->has_waited ? latest : soonest, vblank, period};
    return pace->plan;
}

void pacer_note_outcome(pacer *pace, const frame_outcome *outcome) {
    if (!outcome->is_at_vblank) {
        pace->vblank_count = 0;
        return;
    }
    if (pace->has_waited && outcome->shown_at > pace->plan.vblank_at + pace->plan.period / 2)
        note_miss(pace, outcome);
    else if (!outcome->is_repeat)
        pace->lead -= (pace->lead - LEAST_LEAD) / LEAD_MEMORY;
    if (!pace->has_rested)
        note_cost(pace, outcome);
    note_vblank(pace, outcome->shown_at);
}

/* A rest in the middle of a frame is not that frame's cost, nor its miss. */
void pacer_note_rest(pacer *pace) {
    pace->hurried_frames = HURRIED_FRAMES;
    pace->has_rested = true;
    pace->has_waited = false;
}
