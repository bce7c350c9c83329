/* A proportional-integral controller, critically damped. It starts stiff, to find the drift before
 * the queue has moved by 5 ms, and then softens, so that jitter is not heard as vibrato. */
#include "engine/sound/rate_control.h"

#include <math.h>

static const double MOST_CHANGE = 0.03;
static const double STIFF = 2, SOFT = 0.25; /* radians a second */
static const double SOFTENING_SECONDS = 4;
static const double LOST_HOLD_SECONDS = 0.008;

static double limit(double change) {
    return fmax(-MOST_CHANGE, fmin(change, MOST_CHANGE));
}

double rate_control_step(rate_control *control, double pushed, double surplus) {
    double frequency = fmax(STIFF / (1 + control->age / SOFTENING_SECONDS), SOFT);
    double smoothing_seconds = 0.15 / frequency;
    control->surplus += (surplus - control->surplus) * pushed / (pushed + smoothing_seconds);
    control->age = fabs(control->surplus) > LOST_HOLD_SECONDS ? 0 : control->age + pushed;

    double change = control->drift + 2 * frequency * control->surplus;
    if (change == limit(change)) /* or a burst would be taken for drift */
        control->drift =
            limit(control->drift + frequency * frequency * control->surplus * fmin(pushed, 0.1));
    return limit(change);
}
