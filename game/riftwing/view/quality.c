/* The display tells only whether frames were late, never how much time was to spare. So the only
 * way up is to try, and each failure makes the next try wait longer. */
#include "quality.h"

const char *const quality_names[] = {[QUALITY_AUTO] = "auto",
                                     [QUALITY_LOW] = "low",
                                     [QUALITY_MEDIUM] = "medium",
                                     [QUALITY_HIGH] = "high",
                                     NULL};

#define USUAL_LEVEL QUALITY_MEDIUM

enum {
    /* A frame is late only once, however long it took, so that no one hitch costs a level. */
    LATE_FRAME = 50, /* in punctual frames: up to one in this many may be late for ever */
    CALM_STRAIN = 2 * LATE_FRAME,
    BREAKING_STRAIN = 6 * LATE_FRAME,
    FRAMES_IN_FLIGHT = 4, /* which were drawn before a change */
    LOADING_FRAMES = 30
};

static double seconds_before_trying(int failures) {
    static const double waits[] = {4, 60, 300, 1200};
    return waits[lesser(failures, COUNT_OF(waits) - 1)];
}

static void ignore_frames(governor *pacing, int count) {
    pacing->ignored_frames = greater(pacing->ignored_frames, count);
    pacing->strain = 0;
}

void governor_excuse(governor *pacing) {
    ignore_frames(pacing, LOADING_FRAMES);
}

/* More views cost more, so a new split starts no higher than any smaller one has got. */
static quality first_level(const governor *pacing, int views) {
    quality level = USUAL_LEVEL;
    for (const track_record *fewer = pacing->of_views; fewer < pacing->of_views + views - 1;
         fewer++)
        if (fewer->level != QUALITY_AUTO && fewer->level < level)
            level = fewer->level;
    return level;
}

static void change_level(governor *pacing, track_record *record, quality level) {
    record->level = level;
    record->calm_seconds = 0;
    ignore_frames(pacing, FRAMES_IN_FLIGHT);
}

static void judge_frames(governor *pacing, track_record *record, sc_timing timing) {
    int shown = (int)(timing.frames_shown - pacing->last.frames_shown);
    if (pacing->ignored_frames > 0) {
        pacing->ignored_frames -= shown;
        return;
    }
    bool late = timing.frames_missed > pacing->last.frames_missed;
    pacing->strain = clamp(pacing->strain + (late ? LATE_FRAME : -shown), 0, BREAKING_STRAIN);
    if (pacing->strain > CALM_STRAIN)
        record->calm_seconds = 0;
    else if (timing.refresh_hz > 0)
        record->calm_seconds += shown / timing.refresh_hz;

    if (pacing->strain == BREAKING_STRAIN && record->level > QUALITY_LOW) {
        record->failures[record->level]++;
        change_level(pacing, record, record->level - 1);
    } else if (record->level < QUALITY_HIGH &&
               record->calm_seconds >= seconds_before_trying(record->failures[record->level + 1])) {
        change_level(pacing, record, record->level + 1);
    }
}

quality governor_step(governor *pacing, sc_timing timing, int views, int pixels) {
    if (pixels != pacing->pixels)
        *pacing = (governor){.pixels = pixels};
    if (views != pacing->views)
        governor_excuse(pacing);
    track_record *record = &pacing->of_views[views - 1];
    if (record->level == QUALITY_AUTO)
        record->level = first_level(pacing, views);
    if (views == pacing->views)
        judge_frames(pacing, record, timing);
    pacing->views = views;
    pacing->last = timing;
    return pacing->level = record->level;
}

quality governor_choose(governor *pacing, sc_engine *engine, quality chosen, int views,
                        bool still) {
    if (chosen == QUALITY_AUTO && !still && !sc_is_headless(engine)) {
        const sc_screen *picture = sc_get_screen(engine);
        return governor_step(pacing, sc_get_timing(engine), views,
                             picture->width * picture->height);
    }
    pacing->views = 0; /* so that these frames are not held against the governor's level */
    return pacing->level = chosen == QUALITY_AUTO ? USUAL_LEVEL : chosen;
}
