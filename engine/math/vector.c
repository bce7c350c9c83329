/* Lengths of vectors. Doubles keep the squares from overflowing or vanishing. */
#include <scanout/math.h>

#include <math.h>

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
