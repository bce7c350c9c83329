/* Trigonometry, colour mixing and lengths, from operations that round alike on every machine. */
#define SC_INLINE SC_API extern inline /* here the header's inline functions get their symbols */
#include <scanout/fixed.h>
#include <scanout/math.h>
#include <scanout/random.h>

#include <math.h>

#include "engine/base/util.h"

enum { SINE_TERMS = 7, ARCTANGENT_TERMS = 10 };

/* The sine of a number of whole turns, by Taylor's series on the nearest quarter. */
static float sine_of_turns(double turns) {
    if (!(fabs(turns) < 0x1p30))
        return isfinite(turns) ? 0 : NAN;
    turns -= (int32_t)(turns + copysign(0.5, turns));
    if (fabs(turns) > 0.25)
        turns = copysign(0.5, turns) - turns;

    static const double factors[SINE_TERMS] = {
        1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1};
    double angle = turns * (2 * M_PI), sum = 0;
    for (int term = 0; term < SINE_TERMS; term++)
        sum = sum * (angle * angle) + factors[term];
    return (float)(sum * angle);
}

float sc_sin(float angle) {
    return sine_of_turns(angle * (0.5 / M_PI));
}

float sc_cos(float angle) {
    return sine_of_turns(angle * (0.5 / M_PI) + 0.25);
}

/* For a ratio from 0 to 1. Halving the angle first makes the series converge quickly. */
static double arctangent(double ratio) {
    double half = ratio / (1 + sqrt(1 + ratio * ratio)), sum = 0;
    for (int term = ARCTANGENT_TERMS - 1; term >= 0; term--)
        sum = 1.0 / (2 * term + 1) - sum * (half * half);
    return 2 * half * sum;
}

float sc_atan2(float y, float x) {
    double across = fabsf(x), up = fabsf(y);
    double angle = up == 0       ? 0
                   : up > across ? M_PI_2 - arctangent(across / up)
                                 : arctangent(up / across);
    return (float)copysign(signbit(x) ? M_PI - angle : angle, y);
}

static sc_color never_default(sc_color color) {
    return color ? color : SC_TRANSPARENT;
}

sc_color sc_mix_colors(sc_color from, sc_color to, float amount) {
    amount = clamp_float(amount, 0, 1);
    sc_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float channel = sc_lerp(from >> shift & 255, to >> shift & 255, amount);
        mixed |= (sc_color)(channel + 0.5f) << shift;
    }
    return never_default(mixed);
}

sc_color sc_with_opacity(sc_color color, float opacity) {
    float alpha = (float)(color >> 24) * clamp_float(opacity, 0, 1);
    return never_default((sc_color)(alpha + 0.5f) << 24 | (color & 0xffffff));
}

/* ---- Lengths. Doubles keep the squares from overflowing or vanishing. ---- */

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

float sc_vec2_length(sc_vec2 vector) {
    return (float)length_of(vector.x, vector.y, 0);
}

float sc_vec3_length(sc_vec3 vector) {
    return (float)length_of(vector.x, vector.y, vector.z);
}

sc_vec2 sc_vec2_normalize(sc_vec2 vector) {
    sc_vec3 unit = sc_vec3_normalize(sc_v3(vector.x, vector.y, 0));
    return sc_v2(unit.x, unit.y);
}

sc_vec3 sc_vec3_normalize(sc_vec3 vector) {
    double length = length_of(vector.x, vector.y, vector.z);
    if (length == 0)
        return vector;
    double factor = 1 / length;
    return sc_v3(vector.x * factor, vector.y * factor, vector.z * factor);
}
