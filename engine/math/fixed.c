/* Integer trigonometry and roots. Replays depend on their every bit. */
#include <stdlib.h>

#include <scanout/fixed.h>

enum { ONE = SC_FIXED_ONE, HALF_TURN = SC_FIXED_TURN / 2, QUARTER_TURN = SC_FIXED_TURN / 4 };

/* An odd polynomial of degree five. */
static int32_t sine(uint32_t angle) {
    enum { LINEAR = 25728, CUBIC = 10519, QUINTIC = ONE - LINEAR + CUBIC };
    int32_t x = (int32_t)((angle + HALF_TURN) % SC_FIXED_TURN) - HALF_TURN;
    if (abs(x) > QUARTER_TURN)
        x = (x > 0 ? HALF_TURN : -HALF_TURN) - x;
    int32_t squared = x * x / ONE;
    return x * (LINEAR - squared * (CUBIC - squared * QUINTIC / ONE) / ONE) / ONE;
}

int32_t sc_fixed_sin(int32_t angle) {
    return sine((uint32_t)angle);
}

int32_t sc_fixed_cos(int32_t angle) {
    return sine((uint32_t)angle + QUARTER_TURN);
}

/* For a rise that is no longer than its run: a straight line and a bulge. */
static int32_t shallow_angle(int64_t rise, int64_t run) {
    enum { BULGE = 2552, BULGE_GROWTH = 692 };
    int32_t slope = run > 0 ? (int32_t)(rise * ONE / run) : 0;
    int32_t arch = slope * (ONE - slope) / ONE;
    return slope / 2 + arch * (BULGE + BULGE_GROWTH * slope / ONE) / ONE;
}

int32_t sc_fixed_atan2(int32_t y, int32_t x) {
    int64_t up = llabs(y), across = llabs(x);
    int32_t angle =
        up <= across ? shallow_angle(up, across) : QUARTER_TURN - shallow_angle(across, up);
    if (x < 0)
        angle = HALF_TURN - angle;
    return y < 0 ? -angle : angle;
}

/* Newton's method from above, which ends on the root rounded down. */
uint32_t sc_fixed_sqrt(uint64_t square) {
    if (square == 0)
        return 0;
    uint64_t root = (uint64_t)1 << (65 - __builtin_clzll(square)) / 2;
    for (;;) {
        uint64_t better = (root + square / root) / 2;
        if (better >= root)
            return (uint32_t)root;
        root = better;
    }
}
