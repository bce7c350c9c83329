/* Integer geometry, which gives the same answers on every CPU. */
#ifndef RIFTWING_FIXED_H
#define RIFTWING_FIXED_H

#include <scanout/fixed.h>
#include <scanout/random.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    TICK_RATE = 60,
    METRE = 256,
    UNIT = SC_FIXED_ONE, /* 1.0 in a sine, a direction or a fraction */
    FULL_TURN = SC_FIXED_TURN,
    HALF_TURN = FULL_TURN / 2,
    QUARTER_TURN = FULL_TURN / 4,
    GOLDEN_ANGLE = 25033 /* steps of this never line up */
};

#define METRES(count) (METRE * (count))
#define METRES_A_SECOND(count) (METRES(count) / TICK_RATE)
#define SECONDS(count) (TICK_RATE * (count))
#define DEGREES(count) (FULL_TURN * (count) / 360)
#define DEGREES_A_SECOND(count) (DEGREES(count) / TICK_RATE)

/* x is east, y is up and z is south. Heading 0 is north, and headings grow to the right. */
typedef struct ivec3 {
    int32_t x, y, z;
} ivec3;

static inline int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return lesser(greater(value, low), high);
}

static inline int32_t magnitude(int32_t value) {
    return value < 0 ? -value : value;
}

/* Moves `value` towards `goal` by at most `step`. */
static inline int32_t approach(int32_t value, int32_t goal, int32_t step) {
    return value + clamp(goal - value, -step, step);
}

/* The same angle, from minus half a turn to just under half a turn. */
static inline int32_t wrap_angle(int32_t angle) {
    return ((angle + HALF_TURN) & (FULL_TURN - 1)) - HALF_TURN;
}

static inline ivec3 vector_add(ivec3 a, ivec3 b) {
    return (ivec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ivec3 vector_between(ivec3 from, ivec3 to) {
    return (ivec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline ivec3 vector_times(ivec3 v, int32_t factor) {
    return (ivec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline ivec3 vector_portion(ivec3 v, int32_t fraction) {
    return (ivec3){sc_fixed_multiply(v.x, fraction), sc_fixed_multiply(v.y, fraction),
                   sc_fixed_multiply(v.z, fraction)};
}

static inline int64_t vector_dot(ivec3 a, ivec3 b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

static inline bool within(ivec3 a, ivec3 b, int32_t range) {
    ivec3 gap = vector_between(a, b);
    return vector_dot(gap, gap) <= (int64_t)range * range;
}

int32_t vector_length(ivec3 v);
/* The same direction at another length. Zero stays zero. */
ivec3 vector_resize(ivec3 v, int32_t length);
ivec3 vector_from_angles(int32_t heading, int32_t pitch, int32_t length);
int32_t vector_heading(ivec3 v);
int32_t vector_pitch(ivec3 v);

/* A point in the box that reaches `across` to each side and `up` above and below. */
ivec3 roll_offset(sc_random *dice, int32_t across, int32_t up);

#endif
