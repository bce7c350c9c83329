/* From a place on the display to a place in the game's picture. */
#ifndef ENGINE_INPUT_COORDINATES_H
#define ENGINE_INPUT_COORDINATES_H

#include <scanout/math.h>

#include "engine/base/placement.h"

/* libinput's matrix, on positions from 0 to 1: x' = ax + by + c, and y' = dx + ey + f. */
typedef struct touch_calibration {
    float a, b, c, d, e, f;
} touch_calibration;

/* Six numbers, with spaces or commas between. NULL or nothing gives the matrix that changes none.
 */
bool calibration_parse(const char *text, touch_calibration *calibration, sc_error *error);

/* `position` goes from 0 to 1 across the device. The result may lie outside the picture. */
sc_vec2 position_in_picture(const placement *on_display, const touch_calibration *calibration,
                            sc_vec2 position);

/* These two change nothing while the picture has no size. */
sc_vec2 clamp_to_picture(const placement *on_display, sc_vec2 point);
/* How much of the picture one of the display's pixels covers. */
sc_vec2 display_pixel_size(const placement *on_display);

#endif
