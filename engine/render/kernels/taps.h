/* The output scaler's tables: which two of the picture's columns or rows each of a composition's is
 * mixed from. They are whole numbers, so every machine has the same. */
#ifndef ENGINE_RENDER_KERNELS_TAPS_H
#define ENGINE_RENDER_KERNELS_TAPS_H

#include "engine/base/placement.h"

enum { FULL_WEIGHT = 256 };

typedef struct axis_taps {
    uint32_t *firsts;  /* the second is the next one, and is read even with no weight */
    uint32_t *weights; /* the first's in the low half; both are 0 on the border */
} axis_taps;

/* Zero is empty. */
typedef struct scaler_taps {
    composition plan;
    int picture_width, picture_height;
    axis_taps across, down; /* with room for whole vectors */
} scaler_taps;

/* False if plain nearest scaling gives the same picture. */
bool taps_differ_from_nearest(const composition *plan, int picture_width, int picture_height);

/* False if memory is short. */
bool taps_prepare(scaler_taps *taps, const composition *plan, int picture_width,
                  int picture_height);
void taps_free(scaler_taps *taps);

#endif
