/* Four floats at a time, in the compiler's own vectors, which become SSE2 or NEON. */
#ifndef GOO_QUADS_H
#define GOO_QUADS_H

#include "numbers.h"

enum { QUAD = 4 };

/* Either may be read and written at any address that suits its elements. */
typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t int_quad __attribute__((vector_size(16), aligned(4), may_alias));

#define QUAD_STEPS ((quad){0, 1, 2, 3})

static inline quad load_quad(const float *first) {
    return *(const quad *)first;
}

static inline void store_quad(float *first, quad values) {
    *(quad *)first = values;
}

/* Of the result of a comparison. */
static inline bool any_of(int_quad truths) {
    return truths[0] | truths[1] | truths[2] | truths[3];
}

static inline quad positive_part(quad values) {
    return (quad)((int_quad)values & (values > 0));
}

static inline quad saturate(quad values) {
    return 1 - positive_part(1 - positive_part(values));
}

static inline quad quad_root(quad values) {
    return (quad){sqrtf(values[0]), sqrtf(values[1]), sqrtf(values[2]), sqrtf(values[3])};
}

static inline int_quad to_ints(quad values) {
    return __builtin_convertvector(values, int_quad);
}

static inline quad to_floats(int_quad values) {
    return __builtin_convertvector(values, quad);
}

/* As `wave`. */
static inline quad quad_wave(quad turns) {
    quad phase = turns - to_floats(to_ints(turns)) - 0.5f;
    return 16 * phase * (0.5f - positive_part(phase) - positive_part(-phase));
}

#endif
