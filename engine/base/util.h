/* Small things that every subsystem needs. */
#ifndef ENGINE_BASE_UTIL_H
#define ENGINE_BASE_UTIL_H

#include <scanout/base.h>

#include "kernel_if/base/report.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

/* Without the library call that fminf and fmaxf cost. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

/* NaN gives `low`. */
static inline float clamp_float(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

/* A number of up to four bytes, from a file. */
static inline uint32_t little_endian(const uint8_t *bytes, int count) {
    uint32_t number = 0;
    while (count-- > 0)
        number = number << 8 | bytes[count];
    return number;
}

/* Makes room for `needed` items in a growing array, given the address of its pointer. On failure
 * the array is as it was. */
bool array_reserve(void *array_pointer, size_t *capacity, size_t needed, size_t item_size);

#endif
