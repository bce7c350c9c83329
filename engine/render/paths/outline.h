/* From a path to the polygons whose winding numbers say what it covers. Any thread may do this. */
#ifndef ENGINE_RENDER_PATHS_OUTLINE_H
#define ENGINE_RENDER_PATHS_OUTLINE_H

#include "engine/render/paths/path.h"

typedef struct outline_sink outline_sink;
struct outline_sink {
    /* More points of the present polygon. After its last, the next call starts another. */
    void (*add)(outline_sink *sink, const sc_vec2 *points, int count, bool is_last);
    float tolerance; /* how far a chord may be from its curve */
    extent visible;  /* curves outside it need no care */
    bool has_failed; /* so that the rest may be left */
};

void outline_fill(const path_data *path, outline_sink *sink);

/* The pen has its defaults filled in, and makes sense. Fill the result by the non-zero rule. */
void outline_stroke(const path_data *path, const sc_pen *pen, outline_sink *sink);

/* How far the stroke can be from the path. */
float pen_reach(const sc_pen *pen);
/* The length after which its dashes repeat. */
double pen_period(const sc_pen *pen);

/* ---- Flattening a cubic, a run of chords at a time ---- */

enum { CHORDS_PER_RUN = 64, DEEPEST_SPLIT = 12 };

typedef struct cubic {
    sc_vec2 points[4];
} cubic;

typedef struct curve_walk {
    cubic waiting[DEEPEST_SPLIT + 1];
    uint8_t splits_left[DEEPEST_SPLIT + 1];
    int count;
    float tolerance;
    extent visible;
} curve_walk;

/* `points` are the four of the curve. It gets at most CHORDS_PER_RUN << `splits` chords. */
void curve_start(curve_walk *walk, const sc_vec2 *points, float tolerance, extent visible,
                 int splits);

/* Gives the number of chords, or 0 at the end, and writes where each ends. Unless it is NULL,
 * `tangents` gets one more: the curve's direction, of any length, at the start and at each end. */
int curve_next(curve_walk *walk, sc_vec2 *ends, sc_vec2 *tangents);

#endif
