/* Integer trigonometry, roots and dice. */
#include "fixed.h"

/* An odd polynomial of degree five, exact at the quarter turns and within 4 parts in UNIT. */
int32_t sine(int32_t angle) {
    enum { LINEAR = 25728, CUBIC = 10519, QUINTIC = UNIT - LINEAR + CUBIC };
    int32_t x = wrap_angle(angle);
    if (magnitude(x) > QUARTER_TURN)
        x = (x > 0 ? HALF_TURN : -HALF_TURN) - x;
    int32_t squared = x * x / UNIT;
    return x * (LINEAR - squared * (CUBIC - squared * QUINTIC / UNIT) / UNIT) / UNIT;
}

int32_t cosine(int32_t angle) {
    return sine(angle + QUARTER_TURN);
}

/* For slopes from 0 to UNIT: a straight line and a bulge, within a tenth of a degree. */
static int32_t angle_of_slope(int32_t slope) {
    enum { BULGE = 2552, BULGE_GROWTH = 692 };
    int32_t arch = slope * (UNIT - slope) / UNIT;
    return slope / 2 + arch * (BULGE + BULGE_GROWTH * slope / UNIT) / UNIT;
}

int32_t arc_tangent(int32_t opposite, int32_t adjacent) {
    int32_t rise = magnitude(opposite), run = magnitude(adjacent);
    int32_t longer = greater(rise, run);
    if (longer == 0)
        return 0;
    int32_t slope = (int32_t)((int64_t)lesser(rise, run) * UNIT / longer);
    int32_t angle = rise <= run ? angle_of_slope(slope) : QUARTER_TURN - angle_of_slope(slope);
    if (adjacent < 0)
        angle = HALF_TURN - angle;
    return opposite < 0 ? -angle : angle;
}

/* Newton's method from above, which ends on the root rounded down. */
int32_t square_root(uint64_t value) {
    if (value == 0)
        return 0;
    uint64_t root = (uint64_t)1 << (65 - __builtin_clzll(value)) / 2;
    for (;;) {
        uint64_t better = (root + value / root) / 2;
        if (better >= root)
            return (int32_t)root;
        root = better;
    }
}

int32_t vector_length(ivec3 v) {
    return square_root((uint64_t)vector_dot(v, v));
}

ivec3 vector_resize(ivec3 v, int32_t length) {
    int64_t present = greater(vector_length(v), 1), wanted = length;
    return (ivec3){(int32_t)(v.x * wanted / present), (int32_t)(v.y * wanted / present),
                   (int32_t)(v.z * wanted / present)};
}

ivec3 vector_from_angles(int32_t heading, int32_t pitch, int32_t length) {
    int32_t level = portion(length, cosine(pitch));
    return (ivec3){portion(level, sine(heading)), portion(length, sine(pitch)),
                   -portion(level, cosine(heading))};
}

int32_t vector_heading(ivec3 v) {
    return arc_tangent(v.x, -v.z);
}

int32_t vector_pitch(ivec3 v) {
    return arc_tangent(v.y, vector_length((ivec3){v.x, 0, v.z}));
}

int32_t roll(uint32_t *dice, int32_t low, int32_t high) {
    *dice += 1;
    uint64_t choices = (uint64_t)(high - low) + 1;
    return low + (int32_t)(scramble(*dice, 1) * choices >> 32);
}

ivec3 roll_offset(uint32_t *dice, int32_t across, int32_t up) {
    int32_t x = roll(dice, -across, across);
    int32_t y = roll(dice, -up, up);
    int32_t z = roll(dice, -across, across);
    return (ivec3){x, y, z};
}
