/* Small arithmetic that the whole game uses. All of it gives the same bits on every machine. */
#ifndef GOO_NUMBERS_H
#define GOO_NUMBERS_H

#include <math.h>

#include <scanout/scanout.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define FULL_TURN (2 * SC_PI)

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

/* `from`, and then `factor` times `step`. */
static inline sc_vec2 move_by(sc_vec2 from, sc_vec2 step, float factor) {
    return sc_vec2_add(from, sc_vec2_scale(step, factor));
}

static inline float distance_squared(sc_vec2 a, sc_vec2 b) {
    sc_vec2 offset = sc_vec2_sub(a, b);
    return sc_vec2_dot(offset, offset);
}

static inline sc_vec2 at_most_unit(sc_vec2 vector) {
    return sc_vec2_scale(vector, 1 / sqrtf(larger(sc_vec2_dot(vector, vector), 1)));
}

static inline sc_vec2 swapped_if(bool swaps, sc_vec2 vector) {
    return swaps ? sc_v2(vector.y, vector.x) : vector;
}

enum { CORNERS = 4 };

/* Corner 0 leaves it alone, and corner 1 is the opposite one. */
static inline sc_vec2 mirrored(sc_vec2 vector, int corner) {
    return sc_v2(corner == 1 || corner == 2 ? -vector.x : vector.x,
                 corner % 2 ? -vector.y : vector.y);
}

static inline sc_vec2 heading(float angle) {
    return sc_v2(sc_cos(angle), sc_sin(angle));
}

/* Nearly a sine, and far cheaper. `turns` must not be negative. */
static inline float wave(float turns) {
    float phase = turns - (float)(int)turns - 0.5f;
    return 16 * phase * (0.5f - fabsf(phase));
}

/* Point `index` of a sunflower's head, whose points have the area 1 each. */
static inline sc_vec2 sunflower(int index) {
    const double turns = index * 0.3819660112501051; /* the golden angle */
    return sc_vec2_scale(heading((float)(turns - floor(turns)) * FULL_TURN),
                         sqrtf(((float)index + 0.5f) / SC_PI));
}

#endif
