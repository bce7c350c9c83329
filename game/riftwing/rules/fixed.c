/* Lengths and directions of integer vectors. */
#include "fixed.h"

int32_t vector_length(ivec3 v) {
    return (int32_t)sc_fixed_sqrt((uint64_t)vector_dot(v, v));
}

ivec3 vector_resize(ivec3 v, int32_t length) {
    int64_t present = greater(vector_length(v), 1), wanted = length;
    return (ivec3){(int32_t)(v.x * wanted / present), (int32_t)(v.y * wanted / present),
                   (int32_t)(v.z * wanted / present)};
}

ivec3 vector_from_angles(int32_t heading, int32_t pitch, int32_t length) {
    int32_t level = sc_fixed_multiply(length, sc_fixed_cos(pitch));
    return (ivec3){sc_fixed_multiply(level, sc_fixed_sin(heading)),
                   sc_fixed_multiply(length, sc_fixed_sin(pitch)),
                   -sc_fixed_multiply(level, sc_fixed_cos(heading))};
}

int32_t vector_heading(ivec3 v) {
    return sc_fixed_atan2(v.x, -v.z);
}

int32_t vector_pitch(ivec3 v) {
    return sc_fixed_atan2(v.y, vector_length((ivec3){v.x, 0, v.z}));
}

ivec3 roll_offset(sc_random *dice, int32_t across, int32_t up) {
    int32_t x = sc_random_int(dice, -across, across);
    int32_t y = sc_random_int(dice, -up, up);
    int32_t z = sc_random_int(dice, -across, across);
    return (ivec3){x, y, z};
}
