/* The lesser and greater of two floats, without the library call that fminf and fmaxf cost. */
#ifndef ENGINE_MATH_FLOATS_H
#define ENGINE_MATH_FLOATS_H

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

#endif
