/* Matrices that place things: three axes and a position. */
#include <scanout/math.h>

#include <math.h>

static sc_mat4 from_columns(sc_vec3 x, sc_vec3 y, sc_vec3 z, sc_vec3 position) {
    return (sc_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, position.x, position.y,
                      position.z, 1}};
}

static sc_vec3 column(const sc_mat4 *matrix, int index) {
    const float *values = &matrix->m[4 * index];
    return sc_v3(values[0], values[1], values[2]);
}

sc_mat4 sc_mat4_identity(void) {
    return sc_mat4_translation(sc_v3(0, 0, 0));
}

sc_mat4 sc_mat4_translation(sc_vec3 offset) {
    return from_columns(sc_v3(1, 0, 0), sc_v3(0, 1, 0), sc_v3(0, 0, 1), offset);
}

sc_mat4 sc_mat4_rotation(sc_quat rotation) {
    return sc_mat4_place(sc_v3(0, 0, 0), rotation, 1);
}

sc_mat4 sc_mat4_scaling(sc_vec3 factors) {
    return from_columns(sc_v3(factors.x, 0, 0), sc_v3(0, factors.y, 0), sc_v3(0, 0, factors.z),
                        sc_v3(0, 0, 0));
}

sc_mat4 sc_mat4_place(sc_vec3 position, sc_quat rotation, float scale) {
    float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    float square = x * x + y * y + z * z + w * w;
    float twice = square == 0 ? 0 : 2 * scale / square;
    return from_columns(
        sc_v3(scale - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)),
        sc_v3(twice * (x * y - z * w), scale - twice * (x * x + z * z), twice * (y * z + x * w)),
        sc_v3(twice * (x * z + y * w), twice * (y * z - x * w), scale - twice * (x * x + y * y)),
        position);
}

sc_mat4 sc_mat4_multiply(sc_mat4 second, sc_mat4 first) {
    return from_columns(sc_mat4_direction(&second, column(&first, 0)),
                        sc_mat4_direction(&second, column(&first, 1)),
                        sc_mat4_direction(&second, column(&first, 2)),
                        sc_mat4_point(&second, column(&first, 3)));
}

sc_mat4 sc_mat4_inverse(sc_mat4 matrix) {
    sc_vec3 x = column(&matrix, 0), y = column(&matrix, 1), z = column(&matrix, 2);
    float factor = 1 / sc_vec3_dot(x, sc_vec3_cross(y, z));
    if (!isfinite(factor))
        return sc_mat4_identity();

    sc_vec3 top = sc_vec3_scale(sc_vec3_cross(y, z), factor);
    sc_vec3 middle = sc_vec3_scale(sc_vec3_cross(z, x), factor);
    sc_vec3 bottom = sc_vec3_scale(sc_vec3_cross(x, y), factor);
    sc_vec3 back = sc_vec3_scale(column(&matrix, 3), -1);
    return from_columns(
        sc_v3(top.x, middle.x, bottom.x), sc_v3(top.y, middle.y, bottom.y),
        sc_v3(top.z, middle.z, bottom.z),
        sc_v3(sc_vec3_dot(top, back), sc_vec3_dot(middle, back), sc_vec3_dot(bottom, back)));
}

sc_vec3 sc_mat4_point(const sc_mat4 *matrix, sc_vec3 point) {
    return matrix ? sc_vec3_add(sc_mat4_direction(matrix, point), column(matrix, 3)) : point;
}

sc_vec3 sc_mat4_direction(const sc_mat4 *matrix, sc_vec3 direction) {
    if (!matrix)
        return direction;
    sc_vec3 sum = sc_vec3_add(sc_vec3_scale(column(matrix, 0), direction.x),
                              sc_vec3_scale(column(matrix, 1), direction.y));
    return sc_vec3_add(sum, sc_vec3_scale(column(matrix, 2), direction.z));
}
